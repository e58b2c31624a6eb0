//! Ints and floats. Making one never starts the garbage collector, so most calls need no guard.

use std::ptr::null_mut;

use pyo3::exceptions::PyOverflowError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};

use super::{guarded, owned, share, unsure_if, Any, Object};
use crate::numbers::hexadecimal;
use crate::stop::{require, Step, Stop};

#[inline(always)]
pub fn new_float(py: Python<'_>, value: f64) -> Step<Object<'_>> {
    // SAFETY: The function returns a new reference.
    unsafe { owned(py, ffi::PyFloat_FromDouble(value)) }
}

#[inline(always)]
pub fn new_integer(py: Python<'_>, is_negative: bool, magnitude: u128) -> Step<Object<'_>> {
    // SAFETY: Each function returns a new reference.
    unsafe {
        let integer = match (u64::try_from(magnitude), is_negative) {
            (Ok(small), false) => ffi::PyLong_FromUnsignedLongLong(small),
            (Ok(small), true) if small <= 1 << 63 => {
                ffi::PyLong_FromLongLong((small as i64).wrapping_neg())
            }
            _ => return new_wide_integer(py, is_negative, magnitude),
        };
        owned(py, integer)
    }
}

#[inline(never)]
fn new_wide_integer(py: Python<'_>, is_negative: bool, magnitude: u128) -> Step<Object<'_>> {
    let mut text = [0u8; 34];
    text[0] = if is_negative { b'-' } else { b'+' };
    text[1..33].copy_from_slice(&hexadecimal(magnitude));
    // SAFETY: The text ends with a zero byte, and the function returns a new reference.
    unsafe {
        owned(
            py,
            ffi::PyLong_FromString(text.as_ptr().cast(), null_mut(), 16),
        )
    }
}

/// Return an int's sign and its distance from zero. One of more than 128 bits is left to Python.
#[inline(always)]
pub fn sign_and_magnitude(integer: &Bound<'_, PyInt>) -> Step<(bool, u128)> {
    let mut overflow = 0;
    // SAFETY: The object is an int, so the function cannot fail.
    let small = unsafe { ffi::PyLong_AsLongLongAndOverflow(integer.as_ptr(), &mut overflow) };
    if overflow == 0 {
        return Ok((small < 0, small.unsigned_abs().into()));
    }
    Ok((overflow < 0, wide_magnitude(integer, overflow < 0)?))
}

#[inline(never)]
fn wide_magnitude(integer: &Any<'_>, is_negative: bool) -> Step<u128> {
    require(integer.is_exact_instance_of::<PyInt>(), Stop::Unsure)?;
    let (py, half) = (integer.py(), new_integer(integer.py(), false, 64)?);
    // SAFETY: All objects are exactly ints, and the arithmetic returns new references.
    unsafe {
        let whole = match is_negative {
            true => owned(py, ffi::PyNumber_Absolute(integer.as_ptr()))?,
            false => share(integer),
        };
        let high = owned(py, ffi::PyNumber_Rshift(whole.as_ptr(), half.as_ptr()))?;
        // The first function is much the quicker one.
        let high = match size_of::<usize>() {
            8 => guarded::PyLong_AsSize_t(high.as_ptr()) as u64,
            _ => guarded::PyLong_AsUnsignedLongLong(high.as_ptr()),
        };
        if high == u64::MAX && !ffi::PyErr_Occurred().is_null() {
            return Err(unsure_if::<PyOverflowError>(py));
        }
        let low = ffi::PyLong_AsUnsignedLongLongMask(whole.as_ptr());
        Ok(u128::from(high) << 64 | u128::from(low))
    }
}

/// Return the value of exactly an int, if it is one that `T` holds.
#[inline(always)]
pub fn unsigned<T: TryFrom<u128>>(value: &Any<'_>) -> Step<Option<T>> {
    let Ok(integer) = value.cast_exact() else {
        return Ok(None);
    };
    let (is_negative, magnitude) = sign_and_magnitude(integer)?;
    Ok(T::try_from(magnitude).ok().filter(|_| !is_negative))
}

/// Return an instance of a subclass of int or float as a plain one, and any other value as it is.
pub fn plain_number<'py>(value: &Any<'py>) -> Step<Object<'py>> {
    if let Ok(float) = value.cast::<PyFloat>() {
        new_float(value.py(), float.value())
    } else if value.is_instance_of::<PyInt>() {
        // SAFETY: For an int, the function calls no method, and returns a new reference.
        unsafe { owned(value.py(), ffi::PyNumber_Index(value.as_ptr())) }
    } else {
        Ok(share(value))
    }
}

/// Round an int to a float. One that is too large for that is left to Python.
pub fn rounded(integer: &Bound<'_, PyInt>) -> Step<f64> {
    // SAFETY: The object is alive, and shows that this thread holds the GIL.
    unsafe {
        let number = guarded::PyLong_AsDouble(integer.as_ptr());
        if number == -1.0 && !ffi::PyErr_Occurred().is_null() {
            return Err(unsure_if::<PyOverflowError>(integer.py()));
        }
        Ok(number)
    }
}
