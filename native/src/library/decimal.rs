//! `rust_decimal::Decimal`, as a `decimal.Decimal`.

use pyo3::prelude::*;

use super::{Form, Library};
use crate::memory::Grow;
use crate::numbers::{digits_of, parse};
use crate::object::{self, has_class, Any, Constructor, Object};
use crate::stop::{Step, Stop};

const MOST_PLACES: u32 = 28;
const MANTISSA_LIMIT: u128 = 1 << 96;

pub struct Decimal(pub Constructor);

/// A number that the crate holds. Zero is never negative.
pub struct Parts {
    is_negative: bool,
    mantissa: u128,
    places: u32,
}

impl Parts {
    /// Write the number at the end of a buffer, which is quicker than in a vector.
    #[inline(always)]
    fn text<'b>(&self, buffer: &'b mut [u8; 32]) -> &'b [u8] {
        let (mut digits, places) = (itoa::Buffer::new(), self.places as usize);
        let mut digits = digits_of(&mut digits, self.mantissa).iter().rev();
        let (count, mut start) = (digits.len().max(places + 1), buffer.len());
        let mut put = |byte: u8| {
            start -= 1;
            buffer[start] = byte;
        };
        for written in 1..=count {
            put(digits.next().copied().unwrap_or(b'0'));
            if written == places {
                put(b'.');
            }
        }
        if self.is_negative {
            put(b'-');
        }
        &buffer[start..]
    }
}

/// Add the digits that `text` starts with to a mantissa, and return how many there were.
#[inline(always)]
fn take_digits(text: &mut &[u8], mantissa: &mut u128) -> Option<usize> {
    let length = text.len();
    while let [digit @ b'0'..=b'9', rest @ ..] = *text {
        (*text, *mantissa) = (rest, *mantissa * 10 + u128::from(digit - b'0'));
        if *mantissa >= MANTISSA_LIMIT {
            return None;
        }
    }
    Some(length - text.len()).filter(|&count| count > 0)
}

impl Library for Decimal {
    type Value = Parts;
    const FORM: Form = Form::StringOrNumber;

    #[inline(always)]
    fn parse(&self, text: &[u8]) -> Option<Parts> {
        let (mut rest, mut mantissa) = (text.strip_prefix(b"-").unwrap_or(text), 0);
        let (is_negative, mut places) = (rest.len() < text.len(), 0);
        take_digits(&mut rest, &mut mantissa)?;
        if let Some(fraction) = rest.strip_prefix(b".") {
            rest = fraction;
            places = take_digits(&mut rest, &mut mantissa)? as i64;
        }
        match rest {
            [] => {}
            [b'e' | b'E', exponent @ ..] if exponent.len() <= 3 => {
                places -= parse::<i64>(exponent)?
            }
            _ => return None,
        }
        if places < 0 {
            mantissa = mantissa.checked_mul(10u128.checked_pow(-places as u32)?)?;
        }
        (places <= MOST_PLACES.into() && mantissa < MANTISSA_LIMIT).then_some(Parts {
            is_negative: is_negative && mantissa != 0,
            mantissa,
            places: places.max(0) as u32,
        })
    }

    #[inline(always)]
    fn spell(&self, value: &Parts, out: &mut Vec<u8>) -> Step {
        out.add_all(value.text(&mut [0; 32]))
    }

    fn make<'py>(&self, py: Python<'py>, value: Parts) -> Step<Object<'py>> {
        let text = object::str_from_latin1(py, value.text(&mut [0; 32]))?;
        self.0.call(py, [text])
    }

    #[inline(always)]
    fn take(&self, object: &Any<'_>) -> Step<Option<Parts>> {
        if !has_class(object, self.0.class()) {
            return Ok(None);
        }
        let text = object::to_str(object)?;
        let text = text.cast_exact().map_err(|_| Stop::Unsure)?;
        Ok(self.parse(object::utf8(text)?))
    }

    fn sort_key(&self, value: &Parts, out: &mut Vec<u8>) -> Step {
        let unit = 10u128.pow(value.places);
        let fraction = value.mantissa % unit * 10u128.pow(MOST_PLACES - value.places);
        out.add(u8::from(!value.is_negative))?;
        for part in [value.mantissa / unit, fraction] {
            out.add_all(&if value.is_negative { !part } else { part }.to_be_bytes())?;
        }
        Ok(())
    }
}
