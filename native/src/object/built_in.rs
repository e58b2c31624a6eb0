//! The classes that CPython implements in C, such as `datetime` and `Decimal`.
//!
//! The stable ABI has no functions for them. It does give out a class's slots, and calling those
//! saves the look-ups of an ordinary call.

use std::ffi::c_void;
use std::mem::transmute;

use pyo3::exceptions::PyTypeError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::{guarded, new_tuple, owned, Any, Object};
use crate::raw::type_slot;
use crate::stop::Step;

/// Makes instances of a class as `base.__new__(class, ...)` does, for its nearest built-in base.
pub struct Constructor {
    class: Py<PyType>,
    new: ffi::newfunc,
}

impl Constructor {
    pub fn new(class: &Bound<'_, PyType>) -> PyResult<Self> {
        let mut base = class.as_type_ptr();
        // SAFETY: A class keeps its bases alive, and the last of them, `object`, is immutable.
        // The slot `tp_new` is null or a function of this type.
        let new = unsafe {
            while ffi::PyType_GetFlags(base) & ffi::Py_TPFLAGS_IMMUTABLETYPE == 0 {
                base = ffi::PyType_GetSlot(base, ffi::Py_tp_base).cast();
            }
            transmute::<*mut c_void, Option<ffi::newfunc>>(ffi::PyType_GetSlot(
                base,
                ffi::Py_tp_new,
            ))
        };
        Ok(Self {
            class: class.clone().unbind(),
            new: new.ok_or_else(|| PyTypeError::new_err("the class has no constructor"))?,
        })
    }

    pub fn class(&self) -> &Py<PyAny> {
        self.class.as_any()
    }

    #[inline(always)]
    pub fn call<'py, const N: usize>(
        &self,
        py: Python<'py>,
        arguments: [Object<'py>; N],
    ) -> Step<Object<'py>> {
        let arguments = new_tuple(py, arguments.into_iter())?;
        let class = self.class.as_ptr().cast();
        // SAFETY: The class derives from the one that the function belongs to, with no other C
        // class between them. The function returns a new reference.
        unsafe { owned(py, guarded::call_new(self.new, class, arguments.as_ptr())) }
    }
}

/// Reads an attribute that a built-in class computes, such as `datetime.year`.
pub struct Getter {
    descriptor: Py<PyAny>,
    get: ffi::descrgetfunc,
}

impl Getter {
    pub fn new(class: &Bound<'_, PyType>, name: &str) -> PyResult<Self> {
        let descriptor = class.getattr(name)?;
        let slot = type_slot(&descriptor.get_type(), ffi::Py_tp_descr_get);
        // SAFETY: The slot is null or a function of this type.
        let get = unsafe { transmute::<*mut c_void, Option<ffi::descrgetfunc>>(slot) };
        Ok(Self {
            descriptor: descriptor.unbind(),
            get: get.ok_or_else(|| PyTypeError::new_err("the attribute is no descriptor"))?,
        })
    }

    #[inline(always)]
    pub fn get<'py>(&self, instance: &Any<'py>) -> Step<Object<'py>> {
        let (py, descriptor) = (instance.py(), self.descriptor.as_ptr());
        // SAFETY: The function is the descriptor's own, and checks the instance's class. It
        // returns a new reference.
        unsafe {
            owned(
                py,
                guarded::call_get(self.get, descriptor, instance.as_ptr()),
            )
        }
    }
}
