//! Making, reading and releasing Python objects. Decoding and encoding use these functions in place
//! of PyO3's, which panic when memory runs out and lack the protection of `guarded`.
//!
//! If a function returns `Stop::Raised`, Python's exception is still set.

mod built_in;
mod containers;
mod counting;
pub mod guarded;
mod numbers;

use std::ffi::c_int;
use std::mem::ManuallyDrop;
use std::ptr::null;

use pyo3::exceptions::PyUnicodeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyNone, PyString, PyTuple};
use pyo3::{ffi, PyTypeInfo};

use crate::stop::{require, Step, Stop};
pub use built_in::{Constructor, Getter};
pub use containers::*;
pub use numbers::*;

pub type Any<'py> = Bound<'py, PyAny>;

/// A reference that the core owns. If it is the last one, releasing it may run Python code.
pub struct Object<'py>(ManuallyDrop<Any<'py>>);

impl<'py> Object<'py> {
    #[inline(always)]
    pub fn into_bound(self) -> Any<'py> {
        // SAFETY: The wrapper is never dropped or used again.
        unsafe { ManuallyDrop::take(&mut ManuallyDrop::new(self).0) }
    }
}

impl<'py, T> From<Bound<'py, T>> for Object<'py> {
    #[inline(always)]
    fn from(bound: Bound<'py, T>) -> Self {
        Self(ManuallyDrop::new(bound.into_any()))
    }
}

impl<'py> std::ops::Deref for Object<'py> {
    type Target = Any<'py>;

    #[inline(always)]
    fn deref(&self) -> &Any<'py> {
        &self.0
    }
}

impl Drop for Object<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: The object is alive, and nothing else releases our reference.
        unsafe { counting::release(self.as_ptr()) }
    }
}

/// Take over the result of a C function.
///
/// # Safety
/// `pointer` must be a new reference, or null with an exception set.
#[inline(always)]
pub unsafe fn owned(py: Python<'_>, pointer: *mut ffi::PyObject) -> Step<Object<'_>> {
    let bound = Bound::from_owned_ptr_or_opt(py, pointer);
    bound.map(Object::from).ok_or(Stop::Raised)
}

/// Take a reference to what a C function or a slot has lent.
///
/// # Safety
/// `pointer` must be null or an object that is alive.
#[inline(always)]
pub unsafe fn borrowed(py: Python<'_>, pointer: *mut ffi::PyObject) -> Option<Object<'_>> {
    let bound = Bound::from_owned_ptr_or_opt(py, pointer)?;
    counting::retain(pointer);
    Some(bound.into())
}

/// Return a further reference to an object.
#[inline(always)]
pub fn share<'py>(object: &Any<'py>) -> Object<'py> {
    // SAFETY: The object is alive, so the pointer is not null.
    unsafe { borrowed(object.py(), object.as_ptr()).unwrap_unchecked() }
}

#[inline(always)]
pub fn none(py: Python<'_>) -> Object<'_> {
    share(&PyNone::get(py))
}

#[inline(always)]
pub fn boolean(py: Python<'_>, is_true: bool) -> Object<'_> {
    share(&PyBool::new(py, is_true))
}

#[inline(always)]
pub fn has_class(value: &Any<'_>, class: &Py<PyAny>) -> bool {
    value.get_type_ptr().cast() == class.as_ptr()
}

/// Tell whether a value has exactly one of the built-in types that stand for JSON.
pub fn is_built_in(value: &Any<'_>) -> bool {
    value.is_exact_instance_of::<PyString>()
        || value.is_exact_instance_of::<PyInt>()
        || value.is_exact_instance_of::<PyFloat>()
        || value.is_exact_instance_of::<PyBool>()
        || value.is_exact_instance_of::<PyList>()
        || value.is_exact_instance_of::<PyTuple>()
        || value.is_exact_instance_of::<PyDict>()
        || value.is_none()
}

/// Read the status that a C function returns: negative for an exception, or else a boolean.
#[inline(always)]
pub fn status(code: c_int) -> Step<bool> {
    require(code >= 0, Stop::Raised).map(|()| code > 0)
}

/// Clear the exception that is set if it has the given class, and tell whether it had.
#[cold]
pub fn catch(class: &Any<'_>) -> bool {
    // SAFETY: `class` is alive, and shows that this thread holds the GIL.
    unsafe {
        let is_caught = ffi::PyErr_ExceptionMatches(class.as_ptr()) != 0;
        if is_caught {
            guarded::PyErr_Clear();
        }
        is_caught
    }
}

/// Judge the exception that is set. Only an `Expected` one leaves the call to Python.
#[cold]
pub fn unsure_if<Expected: PyTypeInfo>(py: Python<'_>) -> Stop {
    if catch(&py.get_type::<Expected>()) {
        Stop::Unsure
    } else {
        Stop::Raised
    }
}

#[inline(always)]
pub fn call<'py>(callable: &Any<'py>, argument: &Any<'py>) -> Step<Object<'py>> {
    let (py, callable) = (callable.py(), callable.as_ptr());
    // SAFETY: Both objects are alive, and the function returns a new reference.
    unsafe {
        owned(
            py,
            guarded::PyObject_CallOneArg(callable, argument.as_ptr()),
        )
    }
}

pub fn getattr<'py>(object: &Any<'py>, name: &Any<'py>) -> Step<Object<'py>> {
    let (py, object) = (object.py(), object.as_ptr());
    // SAFETY: Both objects are alive, and the function returns a new reference.
    unsafe { owned(py, guarded::PyObject_GetAttr(object, name.as_ptr())) }
}

/// Set an attribute as `object.__setattr__` does, which a frozen dataclass allows.
pub fn setattr(object: &Any<'_>, name: &Any<'_>, value: &Any<'_>) -> Step {
    let (object, name) = (object.as_ptr(), name.as_ptr());
    // SAFETY: All three objects are alive, and the function takes over no reference.
    status(unsafe { guarded::PyObject_GenericSetAttr(object, name, value.as_ptr()) }).map(drop)
}

/// Return `str(object)`.
pub fn to_str<'py>(object: &Any<'py>) -> Step<Object<'py>> {
    // SAFETY: The object is alive, and the function returns a new reference.
    unsafe { owned(object.py(), guarded::PyObject_Str(object.as_ptr())) }
}

pub fn is_instance(object: &Any<'_>, class: &Py<PyAny>) -> Step<bool> {
    // SAFETY: Both objects are alive.
    status(unsafe { guarded::PyObject_IsInstance(object.as_ptr(), class.as_ptr()) })
}

pub fn is_true(object: &Any<'_>) -> Step<bool> {
    // SAFETY: The object is alive.
    status(unsafe { guarded::PyObject_IsTrue(object.as_ptr()) })
}

pub fn equal(left: &Any<'_>, right: &Any<'_>) -> Step<bool> {
    // SAFETY: All objects are alive, and the comparison returns a new reference.
    unsafe {
        let result = guarded::PyObject_RichCompare(left.as_ptr(), right.as_ptr(), ffi::Py_EQ);
        is_true(&*owned(left.py(), result)?)
    }
}

/// Make a `str` from UTF-8. Python checks that the bytes are valid.
#[inline(always)]
pub fn str_from_utf8<'py>(py: Python<'py>, bytes: &[u8]) -> Step<Object<'py>> {
    let (start, size) = (bytes.as_ptr().cast(), bytes.len() as ffi::Py_ssize_t);
    // SAFETY: The pointer and size are a slice's, and the function returns a new reference.
    unsafe { owned(py, guarded::PyUnicode_DecodeUTF8(start, size, null())) }
        .map_err(|_| unsure_if::<PyUnicodeError>(py))
}

/// Make a `str` in which each byte is one character.
#[inline(always)]
pub fn str_from_latin1<'py>(py: Python<'py>, bytes: &[u8]) -> Step<Object<'py>> {
    let (start, size) = (bytes.as_ptr().cast(), bytes.len() as ffi::Py_ssize_t);
    // SAFETY: The pointer and size are a slice's, and the function returns a new reference.
    unsafe { owned(py, ffi::PyUnicode_DecodeLatin1(start, size, null())) }
}

/// Return a string's UTF-8. One with a lone surrogate has none.
#[inline(always)]
pub fn utf8<'a>(text: &'a Bound<'_, PyString>) -> Step<&'a [u8]> {
    let mut size = 0;
    // SAFETY: The function returns null, or `size` bytes that live as long as the string.
    unsafe {
        let start = guarded::PyUnicode_AsUTF8AndSize(text.as_ptr(), &mut size);
        if start.is_null() {
            return Err(unsure_if::<PyUnicodeError>(text.py()));
        }
        Ok(std::slice::from_raw_parts(start.cast(), size as usize))
    }
}

#[inline(always)]
pub fn new_bytes<'py>(py: Python<'py>, bytes: &[u8]) -> Step<Object<'py>> {
    let (start, size) = (bytes.as_ptr().cast(), bytes.len() as ffi::Py_ssize_t);
    // SAFETY: The pointer and size are a slice's, and the function returns a new reference.
    unsafe { owned(py, ffi::PyBytes_FromStringAndSize(start, size)) }
}
