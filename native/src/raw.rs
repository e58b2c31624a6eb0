//! Direct access to slots, the garbage collector and vector instructions, behind safe functions.

use std::ffi::{c_void, CStr};

use pyo3::exceptions::PyAttributeError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::object::{self, guarded, owned, Any, Object};
use crate::stop::{Step, Stop};

/// Keeps the garbage collector off while it lives. Drop it before any Python code runs.
pub struct CollectorPause<'py>(#[allow(dead_code)] Python<'py>);

impl<'py> CollectorPause<'py> {
    /// Return None if the collector is off already, so that it stays off.
    pub fn start(py: Python<'py>) -> Option<Self> {
        // SAFETY: `py` shows that this thread holds the GIL.
        (unsafe { ffi::PyGC_Disable() } != 0).then(|| Self(py))
    }
}

impl Drop for CollectorPause<'_> {
    fn drop(&mut self) {
        // SAFETY: The token inside shows that this thread still holds the GIL.
        unsafe { ffi::PyGC_Enable() };
    }
}

/// An attribute of one class's instances.
pub struct Attribute {
    name: Py<PyString>,
    class: Py<PyType>,
    /// Where an instance of exactly that class holds the attribute, if it is a plain slot.
    offset: Option<usize>,
}

impl Attribute {
    pub fn new(class: &Bound<'_, PyType>, name: &str) -> PyResult<Self> {
        Ok(Self {
            name: PyString::intern(class.py(), name).unbind(),
            class: class.clone().unbind(),
            offset: slot_offset(class, name)?,
        })
    }

    pub fn class(&self) -> &Py<PyAny> {
        self.class.as_any()
    }

    #[inline(always)]
    fn slot(&self, instance: &Any<'_>) -> Option<*mut *mut ffi::PyObject> {
        let is_exact = instance.get_type_ptr().cast() == self.class.as_ptr();
        let offset = self.offset.filter(|_| is_exact)?;
        Some(instance.as_ptr().wrapping_byte_add(offset).cast())
    }

    #[inline(always)]
    pub fn get<'py>(&self, instance: &Any<'py>) -> Step<Object<'py>> {
        let Some(slot) = self.slot(instance) else {
            let py = instance.py();
            return object::getattr(instance, self.name.bind(py))
                .map_err(|_| object::unsure_if::<PyAttributeError>(py));
        };
        // SAFETY: The instance has exactly the class that has this slot. The slot holds a
        // reference, or null if the attribute was deleted.
        unsafe { object::borrowed(instance.py(), *slot) }.ok_or(Stop::Unsure)
    }

    #[inline(always)]
    pub fn set<'py>(&self, instance: &Any<'py>, value: Object<'py>) -> Step {
        if let Some(slot) = self.slot(instance) {
            // SAFETY: As in `get`. The slot takes over our reference, and any that it held is
            // released only afterwards.
            let previous = unsafe {
                Bound::from_owned_ptr_or_opt(
                    instance.py(),
                    slot.replace(value.into_bound().into_ptr()),
                )
            };
            drop(previous.map(Object::from));
            return Ok(());
        }
        object::setattr(instance, self.name.bind(instance.py()), &value)
    }
}

pub fn type_slot(class: &Bound<'_, PyType>, slot: std::ffi::c_int) -> *mut c_void {
    // SAFETY: Since Python 3.10 this takes any type, and callers pass only `Py_tp_` constants.
    unsafe { ffi::PyType_GetSlot(class.as_type_ptr(), slot) }
}

/// Return an attribute, if there is one. A metaclass or a descriptor may run Python code for it.
fn lookup<'py>(owner: &Any<'py>, name: &str) -> PyResult<Option<Object<'py>>> {
    let py = owner.py();
    match object::getattr(owner, &PyString::intern(py, name)) {
        Ok(found) => Ok(Some(found)),
        Err(_) if object::catch(&py.get_type::<PyAttributeError>()) => Ok(None),
        Err(_) => Err(PyErr::fetch(py)),
    }
}

/// Find a writable slot that the class declares or inherits, and that nothing has replaced.
fn slot_offset(class: &Bound<'_, PyType>, name: &str) -> PyResult<Option<usize>> {
    let Some(found) = lookup(class, name)? else {
        return Ok(None);
    };
    if found.get_type_ptr() != &raw mut ffi::PyMemberDescr_Type
        || !found.getattr("__name__")?.eq(name)?
    {
        return Ok(None);
    }
    let owner = found.getattr("__objclass__")?.cast_into::<PyType>()?;
    // SAFETY: Both are classes. Unlike `issubclass`, the function asks no metaclass.
    if unsafe { ffi::PyType_IsSubtype(class.as_type_ptr(), owner.as_type_ptr()) } == 0 {
        return Ok(None);
    }
    let mut next: *const ffi::PyMemberDef = type_slot(&owner, ffi::Py_tp_members).cast();
    // SAFETY: `tp_members` is null, or an array that lives as long as the class and ends with an
    // entry whose name is null. Every other name is a C string.
    unsafe {
        while let Some(member) = next.as_ref().filter(|member| !member.name.is_null()) {
            if CStr::from_ptr(member.name).to_bytes() == name.as_bytes() {
                let is_plain = member.type_code == ffi::Py_T_OBJECT_EX && member.flags == 0;
                return Ok(usize::try_from(member.offset).ok().filter(|_| is_plain));
            }
            next = next.add(1);
        }
    }
    Ok(None)
}

/// A class of which the core makes empty instances, as `object.__new__` does.
pub struct Class {
    class: Py<PyType>,
    /// `object.__new__`, unless it would do nothing but allocate zeroed memory.
    new: Option<Py<PyAny>>,
}

impl Class {
    pub fn new(class: &Bound<'_, PyType>) -> PyResult<Self> {
        let object = class.py().get_type::<PyAny>();
        let inherits = |slot| type_slot(class, slot) == type_slot(&object, slot);
        let is_plain = inherits(ffi::Py_tp_new)
            && inherits(ffi::Py_tp_alloc)
            && lookup(class, "__dictoffset__")?.map_or(Ok(false), |offset| offset.eq(0))?;
        let new = (!is_plain).then(|| object.getattr("__new__")).transpose()?;
        let class = class.clone().unbind();
        Ok(Self {
            class,
            new: new.map(Bound::unbind),
        })
    }

    pub fn object(&self) -> &Py<PyAny> {
        self.class.as_any()
    }

    #[inline(always)]
    pub fn instantiate<'py>(&self, py: Python<'py>) -> Step<Object<'py>> {
        if let Some(new) = &self.new {
            return object::call(new.bind(py), self.class.bind(py));
        }
        // SAFETY: The class is made and allocated as `object` is, and this is `object`'s
        // allocator. It returns a new reference whose slots are all empty, which is a valid state.
        unsafe {
            owned(
                py,
                guarded::PyType_GenericAlloc(self.class.as_ptr().cast(), 0),
            )
        }
    }
}

/// Return a bit for each byte that JSON must escape, and a bit for each that is not ASCII.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn classify(block: &[u8; 16]) -> (u32, u32) {
    use std::arch::x86_64::*;
    // SAFETY: Every x86-64 processor has SSE2, and the unaligned load reads just the 16 bytes.
    unsafe {
        let bytes = _mm_loadu_si128(block.as_ptr().cast());
        let equal = |byte: u8| _mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte as i8));
        let control = _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8(0x1f)), bytes);
        let special = _mm_or_si128(_mm_or_si128(equal(b'"'), equal(b'\\')), control);
        (
            _mm_movemask_epi8(special) as u32,
            _mm_movemask_epi8(bytes) as u32,
        )
    }
}
