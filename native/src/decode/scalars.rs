//! Null, booleans, numbers, strings and constants.

use pyo3::prelude::*;

use super::Decoder;
use crate::floats;
use crate::object::{self, new_float, new_integer, Object};
use crate::reader::Text;
use crate::stop::{require, Step, Stop};
use crate::table::{Choice, Int, NodeId, Open, Scalars};

#[inline(always)]
pub fn new_string<'py>(py: Python<'py>, text: Text<'_>) -> Step<Object<'py>> {
    if text.is_ascii {
        object::str_from_latin1(py, text.bytes)
    } else {
        object::str_from_utf8(py, text.bytes)
    }
}

impl<'a, 'py: 'a> Decoder<'a, 'py> {
    pub(super) fn null(&mut self) -> Step<Object<'py>> {
        self.reader.peek();
        require(self.reader.take(b"null"), Stop::Refused)?;
        Ok(object::none(self.py))
    }

    pub(super) fn boolean(&mut self) -> Step<Object<'py>> {
        self.reader.peek();
        let is_true = self.reader.take(b"true");
        require(is_true || self.reader.take(b"false"), Stop::Refused)?;
        Ok(object::boolean(self.py, is_true))
    }

    #[inline(always)]
    pub(super) fn string(&mut self) -> Step<Object<'py>> {
        new_string(self.py, self.reader.string()?)
    }

    #[inline(never)]
    pub(super) fn character(&mut self) -> Step<Object<'py>> {
        let text = self.string()?;
        require(matches!(text.len(), Ok(1)), Stop::Refused).map(|()| text)
    }

    #[inline(never)]
    pub(super) fn integer(&mut self, range: &Int) -> Step<Object<'py>> {
        let number = self.reader.number()?;
        let magnitude = number.magnitude().ok_or(Stop::Refused)?;
        require(range.holds(number.is_negative, magnitude), Stop::Refused)?;
        new_integer(self.py, number.is_negative, magnitude)
    }

    #[inline(never)]
    pub(super) fn double(&mut self) -> Step<Object<'py>> {
        new_float(self.py, self.reader.number()?.float()?)
    }

    /// Decode an integer as an int, and any other number as a float.
    #[inline(never)]
    pub(super) fn any_number(&mut self, keeps_integers: bool) -> Step<Object<'py>> {
        let number = self.reader.number()?;
        let range = if keeps_integers {
            &Int::WITHIN_128_BITS
        } else {
            &Int::WITHIN_64_BITS
        };
        match number
            .magnitude()
            .filter(|&magnitude| range.holds(number.is_negative, magnitude))
        {
            Some(magnitude) => new_integer(self.py, number.is_negative, magnitude),
            // `json.loads` takes `-0` for an integer.
            None if keeps_integers && (number.is_integer || number.text == b"-0") => {
                Err(Stop::Unsure)
            }
            None => new_float(self.py, number.float()?),
        }
    }

    /// Decode an integer shape. One that is spelled as a float is rare, and is left to Python.
    #[inline(never)]
    pub(super) fn whole(&mut self, inner: NodeId) -> Step<Object<'py>> {
        let start = self.reader.at;
        if matches!(self.reader.peek(), b'-' | b'0'..=b'9') {
            let number = self.reader.number()?;
            require(
                number.is_integer || number.float()?.fract() != 0.0,
                Stop::Unsure,
            )?;
        }
        self.reader.at = start;
        self.value(inner)
    }

    #[inline(never)]
    pub(super) fn single(&mut self) -> Step<Object<'py>> {
        let rounded = self.reader.number()?.single()?;
        require(rounded.is_finite(), Stop::Refused)?;
        new_float(self.py, floats::shortest(rounded)?)
    }

    /// Take a scalar and return what it stands for. None means an unknown string among strings,
    /// or an unknown integer among integers. Any other value is refused.
    #[inline(always)]
    pub(super) fn scalar<'t, T>(&mut self, known: &'t Scalars<T>) -> Step<Option<&'t T>> {
        if self.reader.peek() != b'"' {
            return self.unquoted_scalar(known);
        }
        require(known.has_strings, Stop::Refused)?;
        let text = self.reader.string()?;
        match known.strings.get(text.bytes) {
            None => text.check().map(|()| None),
            found => Ok(found),
        }
    }

    #[inline(never)]
    fn unquoted_scalar<'t, T>(&mut self, known: &'t Scalars<T>) -> Step<Option<&'t T>> {
        let start = self.reader.at;
        if self.reader.take(b"true") || self.reader.take(b"false") {
            return known
                .others
                .get(self.reader.since(start))
                .map(Some)
                .ok_or(Stop::Refused);
        }
        let number = self.reader.number()?;
        let found = known.others.get(number.text);
        if found.is_none() {
            require(number.is_integer && !known.has_strings, Stop::Refused)?;
            number.magnitude().ok_or(Stop::Unsure)?;
        }
        Ok(found)
    }

    #[inline(never)]
    pub(super) fn choice(&mut self, choice: &Choice) -> Step<Object<'py>> {
        let start = self.reader.at;
        if let Some(member) = self.scalar(&choice.known)? {
            return Ok(self.held(member.value));
        }
        let Some(open) = &choice.open else {
            return choice
                .other
                .map(|other| self.held(other))
                .ok_or(Stop::Refused);
        };
        self.reader.at = start;
        let text = self.string()?;
        self.unknown_member(open, text)
    }

    pub(super) fn unknown_member(&mut self, open: &Open, text: Object<'py>) -> Step<Object<'py>> {
        let (py, table) = (self.py, self.table);
        match open {
            Open::Python(make) => {
                object::call(self.callable(*make), &text).map_err(|_| table.verdict(py))
            }
            Open::Member { class, keys, name } => {
                let member = class.call(py, [object::share(&text)])?;
                object::setattr(&member, table.get(py, keys[0]), table.get(py, *name))?;
                object::setattr(&member, table.get(py, keys[1]), &text)?;
                Ok(member)
            }
        }
    }
}
