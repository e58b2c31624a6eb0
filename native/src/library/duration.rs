//! `std::time::Duration`, as a `timedelta`.

use pyo3::prelude::*;
use pyo3::types::PyType;

use super::{Form, Library};
use crate::memory::{Grow, StackLimit};
use crate::numbers::write_integer;
use crate::object::{self, has_class, new_integer, unsigned, Any, Constructor, Getter, Object};
use crate::raw::Attribute;
use crate::reader::Reader;
use crate::stop::{require, Step, Stop};

const DAY: u64 = 86_400;
/// The most seconds that a `timedelta` holds.
const LONGEST: u64 = 1_000_000_000 * DAY - 1;

/// The class `timedelta`.
pub struct Timedelta {
    class: Constructor,
    parts: [Getter; 3],
}

impl Timedelta {
    pub fn new(class: &Bound<'_, PyType>) -> PyResult<Self> {
        let getter = |name| Getter::new(class, name);
        Ok(Self {
            class: Constructor::new(class)?,
            parts: [getter("days")?, getter("seconds")?, getter("microseconds")?],
        })
    }

    pub fn of_seconds<'py>(&self, py: Python<'py>, seconds: i32) -> Step<Object<'py>> {
        let seconds = new_integer(py, seconds < 0, seconds.unsigned_abs().into())?;
        self.class.call(py, [new_integer(py, false, 0)?, seconds])
    }

    /// Return an instance's whole seconds, and the microseconds past them.
    pub fn split(&self, object: &Any<'_>) -> Step<(i64, u32)> {
        let mut parts = [0; 3];
        for (part, getter) in parts.iter_mut().zip(&self.parts) {
            let value = getter.get(object)?;
            let value = object::sign_and_magnitude(value.cast().map_err(|_| Stop::Unsure)?)?;
            *part = value.1 as i64 * if value.0 { -1 } else { 1 };
        }
        Ok((parts[0] * DAY as i64 + parts[1], parts[2] as u32))
    }
}

pub struct Duration {
    plain: Timedelta,
    /// The runtime's subclass, with its attributes for what `timedelta` has no room for.
    precise: Constructor,
    nanoseconds: Attribute,
    excess_seconds: Attribute,
}

impl Duration {
    pub fn new(plain: &Bound<'_, PyType>, precise: &Bound<'_, PyType>) -> PyResult<Self> {
        Ok(Self {
            plain: Timedelta::new(plain)?,
            precise: Constructor::new(precise)?,
            nanoseconds: Attribute::new(precise, "nanoseconds")?,
            excess_seconds: Attribute::new(precise, "excess_seconds")?,
        })
    }
}

/// Read an object that has the keys `secs` and `nanos`, in either order, and no other.
fn members(text: &[u8]) -> Step<[Option<u128>; 2]> {
    let (mut reader, mut found) = (Reader::new(text, 0, StackLimit::new()), [None; 2]);
    let mut has_more = reader.open(b'{', b'}')?;
    while has_more {
        let place = match reader.string()?.bytes {
            b"secs" => &mut found[0],
            b"nanos" => &mut found[1],
            _ => return Err(Stop::Unsure),
        };
        reader.colon()?;
        let number = reader.number()?;
        require(place.is_none() && !number.is_negative, Stop::Unsure)?;
        *place = Some(number.magnitude().ok_or(Stop::Unsure)?);
        has_more = reader.has_more(b'}')?;
    }
    Ok(found)
}

impl Library for Duration {
    /// Seconds and nanoseconds.
    type Value = (u64, u32);
    const FORM: Form = Form::Json;

    fn parse(&self, text: &[u8]) -> Option<(u64, u32)> {
        match members(text) {
            Ok([Some(seconds), Some(nanos @ ..1_000_000_000)]) => {
                Some((seconds.try_into().ok()?, nanos as u32))
            }
            _ => None,
        }
    }

    fn spell(&self, &(seconds, nanos): &(u64, u32), out: &mut Vec<u8>) -> Step {
        out.add_all(br#"{"secs":"#)?;
        write_integer(out, (false, seconds.into()))?;
        out.add_all(br#","nanos":"#)?;
        write_integer(out, (false, nanos.into()))?;
        out.add(b'}')
    }

    fn make<'py>(&self, py: Python<'py>, (seconds, nanos): (u64, u32)) -> Step<Object<'py>> {
        let int = |number: u64| new_integer(py, false, number.into());
        let (held, nanos) = (seconds.min(LONGEST), u64::from(nanos));
        let arguments = [int(held / DAY)?, int(held % DAY)?, int(nanos / 1000)?];
        let extras = [
            (&self.nanoseconds, nanos % 1000),
            (&self.excess_seconds, seconds - held),
        ];
        if extras.iter().all(|extra| extra.1 == 0) {
            return self.plain.class.call(py, arguments);
        }
        let made = self.precise.call(py, arguments)?;
        for (attribute, amount) in extras.into_iter().filter(|extra| extra.1 != 0) {
            attribute.set(&made, int(amount)?)?;
        }
        Ok(made)
    }

    fn take(&self, object: &Any<'_>) -> Step<Option<(u64, u32)>> {
        let extras = if has_class(object, self.plain.class.class()) {
            (Some(0), Some(0))
        } else if has_class(object, self.precise.class()) {
            let excess = unsigned::<u64>(&*self.excess_seconds.get(object)?)?;
            (excess, unsigned::<u32>(&*self.nanoseconds.get(object)?)?)
        } else {
            return Ok(None);
        };
        let ((seconds @ 0.., micros), (Some(excess), Some(nanos @ ..1000))) =
            (self.plain.split(object)?, extras)
        else {
            return Ok(None);
        };
        let seconds = excess.checked_add(seconds as u64);
        Ok(seconds.map(|seconds| (seconds, micros * 1000 + nanos)))
    }

    fn sort_key(&self, (seconds, nanos): &(u64, u32), out: &mut Vec<u8>) -> Step {
        out.add_all(&seconds.to_be_bytes())?;
        out.add_all(&nanos.to_be_bytes())
    }
}
