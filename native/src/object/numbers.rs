//! Ints and floats. Making one never starts the garbage collector, so most calls need no guard.

use std::io::Write;
use std::ptr::null_mut;

use pyo3::exceptions::PyOverflowError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use super::{guarded, owned, status, unsure_if, Any, Object};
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
    let (mut text, sign) = ([0u8; 34], if is_negative { '-' } else { '+' });
    write!(&mut text[..33], "{sign}{magnitude:x}").map_err(|_| Stop::Unsure)?;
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
    Ok((overflow < 0, wide_magnitude(integer)?))
}

#[inline(never)]
fn wide_magnitude(integer: &Any<'_>) -> Step<u128> {
    require(integer.is_exact_instance_of::<PyInt>(), Stop::Unsure)?;
    let (py, half) = (integer.py(), new_integer(integer.py(), false, 64)?);
    // SAFETY: All objects are exactly ints, and the arithmetic returns new references.
    unsafe {
        let shifted = |int: &Any| owned(py, ffi::PyNumber_Rshift(int.as_ptr(), half.as_ptr()));
        let bits = |int: &Any| u128::from(ffi::PyLong_AsUnsignedLongLongMask(int.as_ptr()));
        let whole = owned(py, ffi::PyNumber_Absolute(integer.as_ptr()))?;
        let high = shifted(&whole)?;
        let is_wider = status(ffi::PyObject_IsTrue(shifted(&high)?.as_ptr()))?;
        require(!is_wider, Stop::Unsure).map(|()| bits(&high) << 64 | bits(&whole))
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
