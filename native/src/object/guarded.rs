//! The C functions of CPython that can run Python code, made safe for a daemon thread.
//!
//! Before 3.14, Python ends a daemon thread with `pthread_exit` if it asks for the GIL during
//! shutdown. glibc then unwinds the thread's stack, which aborts the process when it reaches Rust.
//! These wrappers put such a thread to sleep for good instead, as Python 3.14 and PyO3 do.
//!
//! Python code runs in more places than calls: releasing an object may run a finalizer, and on 3.11
//! so may making a container or an exception, since that can start the garbage collector.
#![allow(non_snake_case)]

use std::ffi::{c_char, c_int};
use std::hint::black_box;
use std::mem::{forget, transmute};
use std::ptr::null_mut;
use std::time::Duration;

use pyo3::ffi::{self, PyTypeObject, Py_ssize_t};

type Pointer = *mut ffi::PyObject;

/// It is dropped only by unwinding, which it stops before any other destructor runs.
struct Sleeper;

impl Drop for Sleeper {
    #[cold]
    fn drop(&mut self) {
        loop {
            std::thread::sleep(Duration::from_secs(3600));
        }
    }
}

/// Call a function that PyO3 declares as one that never unwinds. `black_box` hides which function
/// it is, or else the optimizer would believe that declaration and remove the `Sleeper`.
macro_rules! call {
    ($function:expr, ($($argument:expr),*) as $($signature:tt)*) => {{
        type Declared = unsafe extern "C" $($signature)*;
        type Actual = unsafe extern "C-unwind" $($signature)*;
        let function = black_box(transmute::<Declared, Actual>($function));
        let sleeper = Sleeper;
        let result = function($($argument),*);
        forget(sleeper);
        result
    }};
}

macro_rules! guard {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {$(
        /// # Safety
        /// The rules are those of CPython's function of this name.
        #[inline(always)]
        pub unsafe fn $name($($argument: $kind),*) $(-> $result)? {
            call!(ffi::$name, ($($argument),*) as fn($($kind),*) $(-> $result)?)
        }
    )*};
}

guard! {
    fn Py_DecRef(object: Pointer);
    fn PyDict_GetItemWithError(dict: Pointer, key: Pointer) -> Pointer;
    fn PyDict_Copy(dict: Pointer) -> Pointer;
    fn PyDict_New() -> Pointer;
    fn PyDict_SetItem(dict: Pointer, key: Pointer, value: Pointer) -> c_int;
    fn PyErr_Clear();
    fn PyList_GetItem(list: Pointer, at: Py_ssize_t) -> Pointer;
    fn PyList_New(size: Py_ssize_t) -> Pointer;
    fn PyLong_AsDouble(integer: Pointer) -> f64;
    fn PyLong_AsSize_t(integer: Pointer) -> usize;
    fn PyLong_AsUnsignedLongLong(integer: Pointer) -> u64;
    fn PyObject_GenericSetAttr(object: Pointer, name: Pointer, value: Pointer) -> c_int;
    fn PyObject_GetAttr(object: Pointer, name: Pointer) -> Pointer;
    fn PyObject_IsInstance(object: Pointer, class: Pointer) -> c_int;
    fn PyObject_IsTrue(object: Pointer) -> c_int;
    fn PyObject_RichCompare(left: Pointer, right: Pointer, operator: c_int) -> Pointer;
    fn PyObject_Str(object: Pointer) -> Pointer;
    fn PySet_Add(set: Pointer, item: Pointer) -> c_int;
    fn PySet_New(items: Pointer) -> Pointer;
    fn PySequence_List(object: Pointer) -> Pointer;
    fn PyTuple_GetItem(tuple: Pointer, at: Py_ssize_t) -> Pointer;
    fn PyTuple_New(size: Py_ssize_t) -> Pointer;
    fn PyType_GenericAlloc(class: *mut PyTypeObject, items: Py_ssize_t) -> Pointer;
    fn PyUnicode_AsUTF8AndSize(text: Pointer, size: *mut Py_ssize_t) -> *const c_char;
    fn PyUnicode_DecodeUTF8(start: *const c_char, size: Py_ssize_t, errors: *const c_char) -> Pointer;
}

/// # Safety
/// Both objects must be alive, and the thread must hold the GIL.
#[inline(always)]
pub unsafe fn PyObject_CallOneArg(callable: Pointer, argument: Pointer) -> Pointer {
    let end: Pointer = null_mut();
    call!(
        ffi::PyObject_CallFunctionObjArgs,
        (callable, argument, end) as fn(Pointer, ...) -> Pointer
    )
}

/// # Safety
/// The rules are those of the slot `tp_new`.
#[inline(always)]
pub unsafe fn call_new(new: ffi::newfunc, class: *mut PyTypeObject, arguments: Pointer) -> Pointer {
    call!(
        new,
        (class, arguments, null_mut()) as fn(*mut PyTypeObject, Pointer, Pointer) -> Pointer
    )
}

/// # Safety
/// The rules are those of the slot `tp_descr_get`.
#[inline(always)]
pub unsafe fn call_get(get: ffi::descrgetfunc, descriptor: Pointer, instance: Pointer) -> Pointer {
    call!(
        get,
        (descriptor, instance, null_mut()) as fn(Pointer, Pointer, Pointer) -> Pointer
    )
}
