//! Making, reading and releasing Python objects. Decoding and encoding use these functions in place
//! of PyO3's, which panic when memory runs out and lack the protection of `guarded`.
//!
//! If a function returns `Stop::Raised`, Python's exception is still set.

pub mod guarded;
mod numbers;

use std::ffi::c_int;
use std::mem::ManuallyDrop;
use std::ptr::{null, null_mut};
use std::vec::Drain;

use pyo3::exceptions::{PyIndexError, PyUnicodeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use pyo3::{ffi, PyTypeInfo};

use crate::memory::Grow;
use crate::stop::{require, Step, Stop};
pub use numbers::{new_float, new_integer, rounded, sign_and_magnitude};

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
        unsafe { guarded::Py_DecRef(self.as_ptr()) }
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

pub fn is_instance(object: &Any<'_>, class: &Py<PyAny>) -> Step<bool> {
    // SAFETY: Both objects are alive.
    status(unsafe { guarded::PyObject_IsInstance(object.as_ptr(), class.as_ptr()) })
}

pub fn equal(left: &Any<'_>, right: &Any<'_>) -> Step<bool> {
    // SAFETY: All objects are alive, and the comparison returns a new reference.
    unsafe {
        let result = guarded::PyObject_RichCompare(left.as_ptr(), right.as_ptr(), ffi::Py_EQ);
        status(guarded::PyObject_IsTrue(owned(left.py(), result)?.as_ptr()))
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

#[inline(always)]
pub fn new_list<'py>(py: Python<'py>, items: Drain<'_, Object<'py>>) -> Step<Object<'py>> {
    // SAFETY: The list is new and has a place for each item, whose reference it takes over.
    unsafe {
        let list = owned(py, guarded::PyList_New(items.len() as ffi::Py_ssize_t))?;
        for (at, item) in (0..).zip(items) {
            ffi::PyList_SetItem(list.as_ptr(), at, item.into_bound().into_ptr());
        }
        Ok(list)
    }
}

pub fn new_tuple<'py>(py: Python<'py>, items: Drain<'_, Object<'py>>) -> Step<Object<'py>> {
    // SAFETY: The tuple is new and has a place for each item, whose reference it takes over.
    unsafe {
        let tuple = owned(py, guarded::PyTuple_New(items.len() as ffi::Py_ssize_t))?;
        for (at, item) in (0..).zip(items) {
            ffi::PyTuple_SetItem(tuple.as_ptr(), at, item.into_bound().into_ptr());
        }
        Ok(tuple)
    }
}

/// Return a list's item, or None if Python code has made the list too short meanwhile.
#[inline(always)]
pub fn list_item<'py>(list: &Bound<'py, PyList>, at: usize) -> Step<Option<Object<'py>>> {
    // SAFETY: The list is alive, and the borrowed result becomes an owned one at once.
    let item = unsafe {
        Bound::from_borrowed_ptr_or_opt(
            list.py(),
            guarded::PyList_GetItem(list.as_ptr(), at as ffi::Py_ssize_t),
        )
    };
    require(
        item.is_some() || catch(&list.py().get_type::<PyIndexError>()),
        Stop::Raised,
    )?;
    Ok(item.map(Object::from))
}

pub fn to_list<'py>(sequence: &Any<'py>) -> Step<Object<'py>> {
    // SAFETY: The object is alive, and the function returns a new reference.
    unsafe { owned(sequence.py(), guarded::PySequence_List(sequence.as_ptr())) }
}

#[inline(always)]
pub fn new_dict(py: Python<'_>) -> Step<Object<'_>> {
    // SAFETY: The function returns a new reference.
    unsafe { owned(py, guarded::PyDict_New()) }
}

#[inline(always)]
pub fn set_item(dict: &Any<'_>, key: &Any<'_>, value: &Any<'_>) -> Step {
    // SAFETY: All three objects are alive, and the function checks that the first is a dict.
    status(unsafe { guarded::PyDict_SetItem(dict.as_ptr(), key.as_ptr(), value.as_ptr()) })
        .map(drop)
}

/// Return the value of a key. If the dict no longer has it, the call is left to Python.
pub fn get_item<'py>(dict: &Bound<'py, PyDict>, key: &Any<'py>) -> Step<Object<'py>> {
    // SAFETY: Both objects are alive, and the borrowed result becomes an owned one at once.
    unsafe {
        let value = guarded::PyDict_GetItemWithError(dict.as_ptr(), key.as_ptr());
        match Bound::from_borrowed_ptr_or_opt(dict.py(), value) {
            Some(value) => Ok(value.into()),
            None if ffi::PyErr_Occurred().is_null() => Err(Stop::Unsure),
            None => Err(Stop::Raised),
        }
    }
}

/// Return a dict's items. No Python code runs meanwhile, so the dict cannot change.
#[inline(always)]
pub fn items<'py>(dict: &Bound<'py, PyDict>) -> Step<Vec<(Object<'py>, Object<'py>)>> {
    let mut items = Vec::new();
    items
        .try_reserve_exact(dict.len())
        .map_err(|_| Stop::Unsure)?;
    let (mut position, mut key, mut value) = (0, null_mut(), null_mut());
    // SAFETY: `dict` is a dict, and each borrowed reference becomes an owned one at once.
    unsafe {
        while ffi::PyDict_Next(dict.as_ptr(), &mut position, &mut key, &mut value) != 0 {
            let own = |pointer| Bound::from_borrowed_ptr(dict.py(), pointer).into();
            items.add((own(key), own(value)))?;
        }
    }
    Ok(items)
}
