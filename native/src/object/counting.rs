//! Counting references.
//!
//! The stable ABI of Python 3.11 lets an extension change a count in place, as that version's own
//! macros do, and PyO3 makes a call for it instead. Later versions mark an immortal object with a
//! huge count, which is left to them.

use pyo3::ffi::{self, PyObject};

use super::guarded;

/// Change a count, unless it is huge or would reach zero. Tell whether it was changed.
#[cfg(all(Py_LIMITED_API, not(Py_3_12)))]
#[inline(always)]
unsafe fn change_in_place(object: *mut PyObject, change: isize) -> bool {
    let count = (*object).ob_refcnt.wrapping_add(change);
    let is_ordinary = (1..1 << 28).contains(&count);
    if is_ordinary {
        (*object).ob_refcnt = count;
    }
    is_ordinary
}

#[cfg(not(all(Py_LIMITED_API, not(Py_3_12))))]
unsafe fn change_in_place(_: *mut PyObject, _: isize) -> bool {
    false
}

/// # Safety
/// The object must be alive, and the thread must hold the GIL.
#[inline(always)]
pub unsafe fn retain(object: *mut PyObject) {
    if !change_in_place(object, 1) {
        ffi::Py_INCREF(object);
    }
}

/// # Safety
/// The caller must own a reference, and the thread must hold the GIL.
#[inline(always)]
pub unsafe fn release(object: *mut PyObject) {
    #[inline(never)]
    unsafe fn through_python(object: *mut PyObject) {
        guarded::Py_DecRef(object);
    }
    if !change_in_place(object, -1) {
        through_python(object);
    }
}
