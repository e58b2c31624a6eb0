//! All of the crate's `unsafe` code, behind safe functions. It uses only CPython's stable ABI.

use std::ffi::{c_void, CStr};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};
use pyo3::{ffi, intern};

use crate::stop::{Step, Stop};
use crate::Object;

/// Take over the result of a C function.
///
/// # Safety
/// `pointer` must be a new reference, or null with an exception set.
#[inline(always)]
unsafe fn owned(py: Python<'_>, pointer: *mut ffi::PyObject) -> Step<Object<'_>> {
    // SAFETY: The caller promises it.
    unsafe { Bound::from_owned_ptr_or_opt(py, pointer) }.ok_or_else(|| pending_error(py))
}

#[cold]
fn pending_error(py: Python<'_>) -> Stop {
    PyErr::fetch(py).into()
}

/// Make a `str` from UTF-8. Python checks that the bytes are valid.
#[inline(always)]
pub fn str_from_utf8<'py>(py: Python<'py>, bytes: &[u8]) -> Step<Object<'py>> {
    let (start, size) = (bytes.as_ptr().cast(), bytes.len() as ffi::Py_ssize_t);
    // SAFETY: The pointer and size are a slice's, and the function returns a new reference.
    unsafe { owned(py, ffi::PyUnicode_DecodeUTF8(start, size, std::ptr::null())) }
}

/// Make a `str` in which each byte is one character.
#[inline(always)]
pub fn str_from_latin1<'py>(py: Python<'py>, bytes: &[u8]) -> Step<Object<'py>> {
    let (start, size) = (bytes.as_ptr().cast(), bytes.len() as ffi::Py_ssize_t);
    // SAFETY: The pointer and size are a slice's, and the function returns a new reference.
    unsafe {
        owned(
            py,
            ffi::PyUnicode_DecodeLatin1(start, size, std::ptr::null()),
        )
    }
}

/// Return a dict's items. No Python code runs meanwhile, so the dict cannot change.
pub fn items<'py>(dict: &Bound<'py, PyDict>) -> Vec<(Object<'py>, Object<'py>)> {
    let mut items = Vec::with_capacity(dict.len());
    let (mut position, mut key, mut value) = (0, std::ptr::null_mut(), std::ptr::null_mut());
    // SAFETY: `dict` is a dict, and each borrowed reference becomes an owned one at once.
    unsafe {
        while ffi::PyDict_Next(dict.as_ptr(), &mut position, &mut key, &mut value) != 0 {
            let own = |pointer| Bound::from_borrowed_ptr(dict.py(), pointer);
            items.push((own(key), own(value)));
        }
    }
    items
}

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
    fn slot(&self, instance: &Object<'_>) -> Option<*mut *mut ffi::PyObject> {
        let is_exact = instance.get_type_ptr().cast() == self.class.as_ptr();
        let offset = self.offset.filter(|_| is_exact)?;
        Some(instance.as_ptr().wrapping_byte_add(offset).cast())
    }

    #[inline(always)]
    pub fn get<'py>(&self, instance: &Object<'py>) -> Step<Object<'py>> {
        let Some(slot) = self.slot(instance) else {
            return Ok(instance.getattr(&self.name)?);
        };
        // SAFETY: The instance has exactly the class that declares this slot. The slot holds a
        // reference, or null if the attribute was deleted.
        unsafe { Bound::from_borrowed_ptr_or_opt(instance.py(), *slot) }.ok_or(Stop::Unsure)
    }

    /// Set the attribute as `object.__setattr__` does, which a frozen dataclass allows.
    #[inline(always)]
    pub fn set<'py>(&self, instance: &Object<'py>, value: Object<'py>) -> Step {
        if let Some(slot) = self.slot(instance) {
            // SAFETY: As in `get`. The slot takes over our reference, and any that it held is
            // released only afterwards.
            unsafe { ffi::Py_XDECREF(slot.replace(value.into_ptr())) };
            return Ok(());
        }
        let (target, name) = (instance.as_ptr(), self.name.as_ptr());
        // SAFETY: All three objects are alive, and the function takes over no reference.
        match unsafe { ffi::PyObject_GenericSetAttr(target, name, value.as_ptr()) } {
            0 => Ok(()),
            _ => Err(pending_error(instance.py())),
        }
    }
}

fn type_slot(class: &Bound<'_, PyType>, slot: std::ffi::c_int) -> *mut c_void {
    // SAFETY: Since Python 3.10 this takes any type, and callers pass only `Py_tp_` constants.
    unsafe { ffi::PyType_GetSlot(class.as_type_ptr(), slot) }
}

/// Find a writable slot that the class itself declares, and that nothing has replaced.
fn slot_offset(class: &Bound<'_, PyType>, name: &str) -> PyResult<Option<usize>> {
    let py = class.py();
    let Some(found) = class.getattr_opt(name)? else {
        return Ok(None);
    };
    let descriptor = py.import("types")?.getattr("MemberDescriptorType")?;
    if !found.get_type().is(descriptor)
        || !found.getattr(intern!(py, "__objclass__"))?.is(class)
        || !found.getattr(intern!(py, "__name__"))?.eq(name)?
    {
        return Ok(None);
    }
    let mut next: *const ffi::PyMemberDef = type_slot(class, ffi::Py_tp_members).cast();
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
    /// Whether `object.__new__` would do nothing but allocate zeroed memory.
    is_plain: bool,
}

impl Class {
    pub fn new(class: &Bound<'_, PyType>) -> PyResult<Self> {
        let object = class.py().get_type::<PyAny>();
        let inherits = |slot| type_slot(class, slot) == type_slot(&object, slot);
        let is_plain = inherits(ffi::Py_tp_new)
            && inherits(ffi::Py_tp_alloc)
            && class.getattr("__dictoffset__")?.eq(0)?;
        let class = class.clone().unbind();
        Ok(Self { class, is_plain })
    }

    pub fn object(&self) -> &Py<PyAny> {
        self.class.as_any()
    }

    #[inline(always)]
    pub fn instantiate<'py>(&self, py: Python<'py>) -> Step<Object<'py>> {
        if !self.is_plain {
            let object = py.get_type::<PyAny>();
            return Ok(object.call_method1(intern!(py, "__new__"), (&self.class,))?);
        }
        // SAFETY: The class is made and allocated as `object` is, and this is `object`'s
        // allocator. It returns a new reference whose slots are all empty, which is a valid state.
        unsafe { owned(py, ffi::PyType_GenericAlloc(self.class.as_ptr().cast(), 0)) }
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
