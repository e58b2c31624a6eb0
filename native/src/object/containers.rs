//! Lists, tuples, sets and dicts.

use std::ptr::null_mut;

use pyo3::exceptions::PyIndexError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use super::{borrowed, catch, guarded, owned, status, Any, Object};
use crate::memory::Grow;
use crate::stop::{require, Step, Stop};

#[inline(always)]
pub fn new_list<'py>(
    py: Python<'py>,
    items: impl ExactSizeIterator<Item = Object<'py>>,
) -> Step<Object<'py>> {
    // SAFETY: The list is new and has a place for each item, whose reference it takes over.
    unsafe {
        let list = owned(py, guarded::PyList_New(items.len() as ffi::Py_ssize_t))?;
        for (at, item) in (0..).zip(items) {
            ffi::PyList_SetItem(list.as_ptr(), at, item.into_bound().into_ptr());
        }
        Ok(list)
    }
}

#[inline(always)]
pub fn new_tuple<'py>(
    py: Python<'py>,
    items: impl ExactSizeIterator<Item = Object<'py>>,
) -> Step<Object<'py>> {
    // SAFETY: The tuple is new and has a place for each item, whose reference it takes over.
    unsafe {
        let tuple = owned(py, guarded::PyTuple_New(items.len() as ffi::Py_ssize_t))?;
        for (at, item) in (0..).zip(items) {
            ffi::PyTuple_SetItem(tuple.as_ptr(), at, item.into_bound().into_ptr());
        }
        Ok(tuple)
    }
}

pub fn new_set<'py>(py: Python<'py>, items: &[Object<'py>]) -> Step<Object<'py>> {
    // SAFETY: The set is new, and takes over no reference.
    unsafe {
        let set = owned(py, guarded::PySet_New(null_mut()))?;
        for item in items {
            status(guarded::PySet_Add(set.as_ptr(), item.as_ptr()))?;
        }
        Ok(set)
    }
}

pub fn to_list<'py>(items: &Any<'py>) -> Step<Object<'py>> {
    // SAFETY: The object is alive, and the function returns a new reference.
    unsafe { owned(items.py(), guarded::PySequence_List(items.as_ptr())) }
}

/// Exactly a list or a tuple. Python code may change a list while its items are being read.
pub struct Array<'a, 'py> {
    object: &'a Any<'py>,
    is_list: bool,
    /// The length that it had at first.
    pub len: usize,
}

impl<'a, 'py> Array<'a, 'py> {
    #[inline(always)]
    pub fn of(object: &'a Any<'py>) -> Option<Self> {
        let is_list = object.is_exact_instance_of::<PyList>();
        (is_list || object.is_exact_instance_of::<PyTuple>()).then(|| Self {
            object,
            is_list,
            // SAFETY: Both types start with the header that holds a size.
            len: unsafe { ffi::Py_SIZE(object.as_ptr()) } as usize,
        })
    }

    /// Return an item, or None if the list has become too short.
    #[inline(always)]
    pub fn get(&self, at: usize) -> Step<Option<Object<'py>>> {
        let (py, object, at) = (self.object.py(), self.object.as_ptr(), at as isize);
        // SAFETY: Each function checks the index, and the item that it lends is alive.
        let item = unsafe {
            match self.is_list {
                true => borrowed(py, guarded::PyList_GetItem(object, at)),
                false => borrowed(py, guarded::PyTuple_GetItem(object, at)),
            }
        };
        let is_past_the_end = || catch(&py.get_type::<PyIndexError>());
        require(item.is_some() || is_past_the_end(), Stop::Raised).map(|()| item)
    }

    /// Visit each item in turn.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(Object<'py>) -> Step) -> Step {
        for at in 0..self.len {
            let Some(item) = self.get(at)? else { break };
            visit(item)?;
        }
        Ok(())
    }
}

#[inline(always)]
pub fn new_dict(py: Python<'_>) -> Step<Object<'_>> {
    // SAFETY: The function returns a new reference.
    unsafe { owned(py, guarded::PyDict_New()) }
}

#[inline(always)]
pub fn copy_dict<'py>(dict: &Any<'py>) -> Step<Object<'py>> {
    // SAFETY: The function checks that the object is a dict, and returns a new reference.
    unsafe { owned(dict.py(), guarded::PyDict_Copy(dict.as_ptr())) }
}

#[inline(always)]
pub fn set_item(dict: &Any<'_>, key: &Any<'_>, value: &Any<'_>) -> Step {
    // SAFETY: All three objects are alive, and the function checks that the first is a dict.
    status(unsafe { guarded::PyDict_SetItem(dict.as_ptr(), key.as_ptr(), value.as_ptr()) })
        .map(drop)
}

pub fn get_item<'py>(dict: &Bound<'py, PyDict>, key: &Any<'py>) -> Step<Option<Object<'py>>> {
    // SAFETY: Both objects are alive, and so is the value that the function lends.
    unsafe {
        let value = guarded::PyDict_GetItemWithError(dict.as_ptr(), key.as_ptr());
        let is_answered = !value.is_null() || ffi::PyErr_Occurred().is_null();
        require(is_answered, Stop::Raised).map(|()| borrowed(dict.py(), value))
    }
}

/// Yield a dict's items. If Python code changes the dict meanwhile, some may be missed or repeated.
#[inline(always)]
pub fn members<'a, 'py>(
    dict: &'a Bound<'py, PyDict>,
) -> impl Iterator<Item = (Object<'py>, Object<'py>)> + 'a {
    let (py, mut position) = (dict.py(), 0);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let (mut key, mut value) = (null_mut(), null_mut());
            // SAFETY: The function checks the position, and what it lends is alive.
            unsafe {
                if ffi::PyDict_Next(dict.as_ptr(), &mut position, &mut key, &mut value) == 0 {
                    return None;
                }
                Some((borrowed(py, key)?, borrowed(py, value)?))
            }
        },
    )
}

/// Return a dict's items. No Python code runs meanwhile, so the dict cannot change.
#[inline(always)]
pub fn items<'py>(dict: &Bound<'py, PyDict>) -> Step<Vec<(Object<'py>, Object<'py>)>> {
    let mut items = Vec::new();
    items.make_room(dict.len())?;
    members(dict).try_for_each(|item| items.add(item))?;
    Ok(items)
}
