//! `uuid.UUID`.

use pyo3::prelude::*;
use pyo3::types::PyType;

use super::Library;
use crate::memory::Grow;
use crate::numbers::hexadecimal;
use crate::object::{self, has_class, Any, Object};
use crate::raw::{Attribute, Class};
use crate::stop::Step;

/// Where each group of digits starts and ends among the 32, without the hyphens.
const GROUPS: [(usize, usize); 5] = [(0, 8), (8, 12), (12, 16), (16, 20), (20, 32)];

/// The value of each hexadecimal digit, and 255 for any other byte.
const DIGITS: [u8; 256] = {
    let (mut values, mut byte) = ([255; 256], 0);
    while byte < 256 {
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            values[byte] = value as u8;
        }
        byte += 1;
    }
    values
};

pub struct Uuid {
    class: Class,
    int: Attribute,
    is_safe: Attribute,
    /// `SafeUUID.unknown`.
    unknown: Py<PyAny>,
}

impl Uuid {
    pub fn new(class: &Bound<'_, PyType>, unknown: Py<PyAny>) -> PyResult<Self> {
        Ok(Self {
            class: Class::new(class)?,
            int: Attribute::new(class, "int")?,
            is_safe: Attribute::new(class, "is_safe")?,
            unknown,
        })
    }
}

impl Library for Uuid {
    type Value = u128;

    #[inline(always)]
    fn parse(&self, text: &[u8]) -> Option<u128> {
        let mut digits = [0; 32];
        match text.len() {
            32 => digits.copy_from_slice(text),
            36 if [8, 13, 18, 23].iter().all(|&at| text[at] == b'-') => {
                for (hyphens, (start, end)) in GROUPS.into_iter().enumerate() {
                    digits[start..end].copy_from_slice(&text[start + hyphens..end + hyphens]);
                }
            }
            _ => return None,
        }
        let (mut bytes, mut all) = ([0; 16], 0);
        for (byte, pair) in bytes.iter_mut().zip(digits.chunks_exact(2)) {
            let (high, low) = (DIGITS[usize::from(pair[0])], DIGITS[usize::from(pair[1])]);
            (*byte, all) = (high << 4 | low, all | high | low);
        }
        (all < 16).then_some(u128::from_be_bytes(bytes))
    }

    #[inline(always)]
    fn spell(&self, value: &u128, out: &mut Vec<u8>) -> Step {
        let (digits, mut text) = (hexadecimal(*value), [b'-'; 36]);
        for (hyphens, (start, end)) in GROUPS.into_iter().enumerate() {
            text[start + hyphens..end + hyphens].copy_from_slice(&digits[start..end]);
        }
        out.add_all(&text)
    }

    fn make<'py>(&self, py: Python<'py>, value: u128) -> Step<Object<'py>> {
        let made = self.class.instantiate(py)?;
        self.int
            .set(&made, object::new_integer(py, false, value)?)?;
        self.is_safe
            .set(&made, object::share(self.unknown.bind(py)))?;
        Ok(made)
    }

    #[inline(always)]
    fn take(&self, object: &Any<'_>) -> Step<Option<u128>> {
        if !has_class(object, self.class.object()) {
            return Ok(None);
        }
        object::unsigned(&*self.int.get(object)?)
    }

    fn sort_key(&self, value: &u128, out: &mut Vec<u8>) -> Step {
        out.add_all(&value.to_be_bytes())
    }

    /// The two other spellings have braces, or `urn:uuid:` in front.
    fn refuses(&self, text: &[u8]) -> bool {
        !matches!(text.len(), 38 | 45)
    }
}
