//! Booleans, numbers, strings and constants.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyString};

use super::{has_class, Encoder};
use crate::numbers::{write_integer, Signed};
use crate::object::{self, sign_and_magnitude, Any};
use crate::stop::{require, Step, Stop};
use crate::table::{Choice, Int, Member};
use crate::{floats, strings};

impl<'py> Encoder<'_, 'py> {
    pub(super) fn boolean(&mut self, value: &Any<'py>) -> Step {
        match value.cast_exact::<PyBool>() {
            Ok(flag) if flag.is_true() => self.text(b"true"),
            Ok(_) => self.text(b"false"),
            Err(_) => Err(Stop::Refused),
        }
    }

    #[inline(always)]
    pub(super) fn string(&mut self, value: &Any<'py>) -> Step {
        let text = value
            .cast_exact::<PyString>()
            .or_else(|_| value.cast::<PyString>());
        let text = object::utf8(text.map_err(|_| self.mismatch(value))?)?;
        strings::write(&mut self.out, text)
    }

    #[inline(never)]
    pub(super) fn character(&mut self, value: &Any<'py>) -> Step {
        if !value.is_exact_instance_of::<PyString>() {
            return Err(self.mismatch(value));
        }
        require(matches!(value.len(), Ok(1)), Stop::Refused)?;
        self.string(value)
    }

    #[inline(always)]
    pub(super) fn in_range(&self, range: &Int, value: &Any<'py>) -> Step<Signed> {
        let integer = value.cast_exact().map_err(|_| self.mismatch(value))?;
        let (is_negative, magnitude) = sign_and_magnitude(integer)?;
        require(range.holds(is_negative, magnitude), Stop::Refused)
            .map(|()| (is_negative, magnitude))
    }

    #[inline(never)]
    pub(super) fn integer(&mut self, range: &Int, value: &Any<'py>) -> Step {
        let number = self.in_range(range, value)?;
        write_integer(&mut self.out, number)
    }

    /// Return the value of a float or an int, rounded to an f64.
    #[inline(always)]
    pub(super) fn float(&self, value: &Any<'py>) -> Step<f64> {
        let number = match value.cast_exact::<PyFloat>() {
            Ok(float) => float.value(),
            Err(_) => object::rounded(value.cast_exact().map_err(|_| self.mismatch(value))?)?,
        };
        require(number.is_finite(), Stop::Refused).map(|()| number)
    }

    #[inline(never)]
    pub(super) fn double(&mut self, value: &Any<'py>) -> Step {
        let number = self.float(value)?;
        self.text(zmij::Buffer::new().format_finite(number).as_bytes())
    }

    /// Write an int as an integer, and a float as a float.
    #[inline(never)]
    pub(super) fn any_number(&mut self, keeps_integers: bool, value: &Any<'py>) -> Step {
        if !value.is_exact_instance_of::<PyInt>() {
            self.double(value)
        } else if keeps_integers {
            match self.integer(&Int::WITHIN_128_BITS, value) {
                Err(Stop::Refused) => Err(Stop::Unsure),
                result => result,
            }
        } else {
            match self.integer(&Int::WITHIN_64_BITS, value) {
                Err(Stop::Refused) => self.double(value),
                result => result,
            }
        }
    }

    #[inline(always)]
    pub(super) fn rounded_to_f32(&self, value: &Any<'py>) -> Step<f32> {
        let rounded = if let Ok(integer) = value.cast_exact::<PyInt>() {
            let (is_negative, magnitude) = sign_and_magnitude(integer)?;
            let magnitude = i128::try_from(magnitude).map_err(|_| Stop::Unsure)?;
            (if is_negative { -magnitude } else { magnitude }) as f32
        } else {
            self.float(value)? as f32
        };
        require(rounded.is_finite(), Stop::Refused).map(|()| rounded)
    }

    #[inline(never)]
    pub(super) fn single(&mut self, value: &Any<'py>) -> Step {
        let rounded = self.rounded_to_f32(value)?;
        floats::check(rounded)?;
        self.text(zmij::Buffer::new().format_finite(rounded).as_bytes())
    }

    /// Write a member of an enum, or the plain value of a member or a constant.
    #[inline(never)]
    pub(super) fn choice(&mut self, choice: &Choice, value: &Any<'py>) -> Step {
        let class = choice.class.map(|class| &self.table.objects[class.0]);
        let is_member = class.is_some_and(|class| has_class(value, class));
        if choice.open.is_some() || is_member && choice.known.has_strings {
            return self.string(value);
        }
        if let Ok(text) = value.cast_exact::<PyString>() {
            let member = choice.known.strings.get(object::utf8(text)?);
            require(member.is_some_and(|member| !member.is_alias), Stop::Refused)?;
            return self.string(value);
        }
        let start = self.out.len();
        if value.is_exact_instance_of::<PyBool>() {
            self.boolean(value)?;
        } else if is_member || value.is_exact_instance_of::<PyInt>() {
            write_integer(
                &mut self.out,
                sign_and_magnitude(value.cast().map_err(|_| Stop::Unsure)?)?,
            )?;
        } else {
            return Err(self.mismatch(value));
        }
        let member = choice.known.others.get(&self.out[start..]);
        require(
            is_member || member.is_some_and(|member| !member.is_alias),
            Stop::Refused,
        )
    }

    /// Return the member that a value is written as, or None for an open enum's other strings.
    pub(super) fn member<'c>(
        &mut self,
        choice: &'c Choice,
        value: &Any<'py>,
    ) -> Step<Option<&'c Member>> {
        let (start, class) = (
            self.out.len(),
            choice.class.map(|class| &self.table.objects[class.0]),
        );
        let is_plain = value.is_exact_instance_of::<PyString>()
            || class.is_some_and(|class| has_class(value, class));
        let found = match value.cast::<PyString>() {
            Ok(text) if is_plain => choice.known.strings.get(object::utf8(text)?),
            Ok(_) => return Err(Stop::Unsure),
            Err(_) => {
                self.choice(choice, value)?;
                let found = choice.known.others.get(&self.out[start..]);
                self.out.truncate(start);
                found
            }
        };
        let found = found.filter(|member| !member.is_alias);
        require(found.is_some() || choice.open.is_some(), Stop::Odd).map(|()| found)
    }
}
