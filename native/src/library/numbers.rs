//! Numbers in strings, as serde_with's `DisplayFromStr` has them.

use pyo3::prelude::*;
use pyo3::types::PyFloat;

use super::Library;
use crate::encode::ordering::{float_key, integer_key};
use crate::floats;
use crate::memory::Grow;
use crate::numbers::{parse, parse_integer, without_trailing_zeros, write_integer, Signed};
use crate::object::{self, Any, Object};
use crate::stop::{Step, Stop};
use crate::table::Int;

pub struct IntegerText(pub Int);

impl Library for IntegerText {
    type Value = Signed;

    fn parse(&self, text: &[u8]) -> Option<Signed> {
        parse_integer(text).filter(|value| self.0.holds(value.0, value.1))
    }

    fn spell(&self, value: &Signed, out: &mut Vec<u8>) -> Step {
        write_integer(out, *value)
    }

    fn make<'py>(&self, py: Python<'py>, value: Signed) -> Step<Object<'py>> {
        object::new_integer(py, value.0, value.1)
    }

    fn take(&self, object: &Any<'_>) -> Step<Option<Signed>> {
        let value = object.cast_exact().ok().map(object::sign_and_magnitude);
        Ok(value
            .transpose()?
            .filter(|value| self.0.holds(value.0, value.1)))
    }

    fn sort_key(&self, value: &Signed, out: &mut Vec<u8>) -> Step {
        integer_key(out, *value)
    }
}

pub struct FloatText {
    pub is_single: bool,
}

/// Write a float's JSON text as `Display` does: with no exponent, and no zeros to end a fraction.
fn write_positional(out: &mut Vec<u8>, text: &str) -> Step {
    let Some((mantissa, exponent)) = text.split_once('e') else {
        return out.add_all(without_trailing_zeros(text.as_bytes()));
    };
    let exponent: isize = exponent.parse().map_err(|_| Stop::Unsure)?;
    let digits = || mantissa.bytes().filter(u8::is_ascii_digit);
    let zeros = |count: isize| std::iter::repeat_n(b'0', count.max(0) as usize);
    if mantissa.starts_with('-') {
        out.add(b'-')?;
    }
    if exponent < 0 {
        out.add_all(b"0.")?;
    }
    let (before, after) = (-exponent - 1, exponent + 1 - digits().count() as isize);
    let mut all = zeros(before).chain(digits()).chain(zeros(after));
    all.try_for_each(|digit| out.add(digit))
}

impl Library for FloatText {
    type Value = f64;

    fn parse(&self, text: &[u8]) -> Option<f64> {
        if !self.is_single {
            return parse(text);
        }
        match parse::<f32>(text)? {
            number if number.is_finite() => floats::shortest(number).ok(),
            number => Some(number.into()),
        }
    }

    fn spell(&self, &value: &f64, out: &mut Vec<u8>) -> Step {
        let mut buffer = zmij::Buffer::new();
        if !value.is_finite() {
            out.add_all(buffer.format(value).as_bytes())
        } else if self.is_single {
            floats::check(value as f32)?;
            write_positional(out, buffer.format_finite(value as f32))
        } else {
            write_positional(out, buffer.format_finite(value))
        }
    }

    fn make<'py>(&self, py: Python<'py>, value: f64) -> Step<Object<'py>> {
        object::new_float(py, value)
    }

    fn take(&self, object: &Any<'_>) -> Step<Option<f64>> {
        let value = object
            .cast_exact::<PyFloat>()
            .ok()
            .map(|float| float.value());
        let overflows = |value: f64| value.is_finite() && (value as f32).is_infinite();
        Ok(value.filter(|&value| !(self.is_single && overflows(value))))
    }

    fn sort_key(&self, value: &f64, out: &mut Vec<u8>) -> Step {
        float_key(out, *value)
    }
}
