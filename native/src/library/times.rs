//! `date`, `time` and `datetime`, as the crates chrono, time and jiff have them.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyType};

use super::calendar::{Clock, Date, Moment};
use super::duration::Timedelta;
use super::Library;
use crate::memory::Grow;
use crate::object::{self, has_class, unsigned, Any, Constructor, Getter, Object};
use crate::raw::Attribute;
use crate::stop::{require, Step, Stop};

/// The first moment that `jiff::Timestamp` does not have.
const END_OF_JIFF: (Date, Clock) = (
    Date {
        year: 9999,
        month: 12,
        day: 30,
    },
    Clock {
        hour: 22,
        minute: 0,
        second: 1,
        nanos: 0,
    },
);

/// A date, a time of day, or both. With both it may have an offset too.
pub struct Temporal {
    class: Constructor,
    date: Option<[Getter; 3]>,
    clock: Option<ClockParts>,
    zones: Option<Zones>,
    is_chrono: bool,
    is_jiff: bool,
}

struct ClockParts {
    numbers: [Getter; 4],
    tzinfo: Getter,
    /// The runtime's subclass, with its attributes for what Python's class has no room for.
    precise: Constructor,
    nanosecond: Attribute,
    is_leap_second: Attribute,
}

struct Zones {
    moves_to_utc: bool,
    utc: Py<PyAny>,
    timezone: Constructor,
    timedelta: Timedelta,
    utcoffset: Py<PyAny>,
}

type Class<'py> = Bound<'py, PyType>;

impl Temporal {
    /// `precise` is given if there is a time of day. `zones` is given if there is an offset, and
    /// has whether it moves to UTC, and the classes `timezone` and `timedelta`.
    pub fn new(
        origin: &str,
        class: &Class<'_>,
        precise: Option<Class<'_>>,
        zones: Option<(bool, Class<'_>, Class<'_>)>,
    ) -> PyResult<Self> {
        let getter = |name| Getter::new(class, name);
        let date = || PyResult::Ok([getter("year")?, getter("month")?, getter("day")?]);
        let clock = |precise: Class<'_>| {
            PyResult::Ok(ClockParts {
                numbers: [
                    getter("hour")?,
                    getter("minute")?,
                    getter("second")?,
                    getter("microsecond")?,
                ],
                tzinfo: getter("tzinfo")?,
                precise: Constructor::new(&precise)?,
                nanosecond: Attribute::new(&precise, "nanosecond")?,
                is_leap_second: Attribute::new(&precise, "is_leap_second")?,
            })
        };
        let zones = zones.map(|(moves_to_utc, timezone, timedelta)| {
            PyResult::Ok(Zones {
                moves_to_utc,
                utc: timezone.getattr("utc")?.unbind(),
                timezone: Constructor::new(&timezone)?,
                timedelta: Timedelta::new(&timedelta)?,
                utcoffset: class.getattr("utcoffset")?.unbind(),
            })
        });
        Ok(Self {
            class: Constructor::new(class)?,
            date: class.hasattr("year")?.then(date).transpose()?,
            clock: precise.map(clock).transpose()?,
            zones: zones.transpose()?,
            is_chrono: origin == "chrono",
            is_jiff: origin == "jiff",
        })
    }

    /// Return a moment as the crate holds it, if it does.
    #[inline(always)]
    fn held(&self, moment: Moment) -> Option<Moment> {
        if moment.clock.second == 60 && !self.is_chrono {
            return None;
        }
        let Some(zones) = &self.zones else {
            return Some(moment);
        };
        if self.is_jiff {
            moment
                .in_utc()
                .filter(|utc| (utc.date, utc.clock) < END_OF_JIFF)?;
        }
        if zones.moves_to_utc {
            moment.in_utc()
        } else {
            Some(moment)
        }
    }
}

impl Zones {
    fn of_offset<'py>(&self, py: Python<'py>, minutes: i32) -> Step<Object<'py>> {
        if minutes == 0 {
            return Ok(object::share(self.utc.bind(py)));
        }
        self.timezone
            .call(py, [self.timedelta.of_seconds(py, minutes * 60)?])
    }

    /// Return the offset of a datetime, if it has one of whole minutes.
    fn offset(&self, datetime: &Any<'_>) -> Step<Option<i32>> {
        let offset = object::call(self.utcoffset.bind(datetime.py()), datetime)?;
        if offset.is_none() {
            return Ok(None);
        }
        let (seconds, micros) = self.timedelta.split(&offset)?;
        Ok((seconds % 60 == 0 && micros == 0).then_some((seconds / 60) as i32))
    }
}

#[inline(always)]
fn numbers<const N: usize>(getters: &[Getter; N], object: &Any<'_>) -> Step<[u32; N]> {
    let mut numbers = [0; N];
    for (number, getter) in numbers.iter_mut().zip(getters) {
        *number = unsigned(&*getter.get(object)?)?.ok_or(Stop::Unsure)?;
    }
    Ok(numbers)
}

impl ClockParts {
    #[inline(always)]
    fn take(&self, object: &Any<'_>, is_precise: bool) -> Step<Clock> {
        let [hour, minute, mut second, micros] = numbers(&self.numbers, object)?;
        let mut nanos = 0;
        if is_precise {
            nanos = unsigned(&*self.nanosecond.get(object)?)?.ok_or(Stop::Unsure)?;
            let flag = self.is_leap_second.get(object)?;
            let is_leap = flag
                .cast_exact::<PyBool>()
                .map_err(|_| Stop::Unsure)?
                .is_true();
            require(nanos < 1000 && (second == 59 || !is_leap), Stop::Unsure)?;
            second += u32::from(is_leap);
        }
        Ok(Clock {
            hour: hour as u8,
            minute: minute as u8,
            second: second as u8,
            nanos: micros * 1000 + nanos,
        })
    }
}

impl Library for Temporal {
    type Value = Moment;

    fn parse(&self, mut text: &[u8]) -> Option<Moment> {
        let mut moment = Moment::default();
        if self.date.is_some() {
            moment.date = Date::parse(&mut text)?;
        }
        if self.clock.is_some() {
            if self.date.is_some() {
                text = text.strip_prefix(b"T")?;
            }
            moment.clock = Clock::parse(&mut text)?;
        }
        if self.zones.is_some() {
            moment.offset = Moment::parse_offset(&mut text)?;
        }
        self.held(moment).filter(|_| text.is_empty())
    }

    fn spell(&self, moment: &Moment, out: &mut Vec<u8>) -> Step {
        if self.date.is_some() {
            moment.date.spell(out)?;
        }
        if self.clock.is_some() {
            if self.date.is_some() {
                out.add(b'T')?;
            }
            moment
                .clock
                .spell(if self.is_chrono { 3 } else { 1 }, out)?;
        }
        if self.zones.is_some() {
            moment.spell_offset(out)?;
        }
        Ok(())
    }

    /// The classes are quickest to make from the bytes that they are pickled as.
    fn make<'py>(&self, py: Python<'py>, moment: Moment) -> Step<Object<'py>> {
        let Moment { date, clock, .. } = moment;
        let ([a, b], [_, c, d, e]) = (date.year.to_be_bytes(), (clock.nanos / 1000).to_be_bytes());
        let second = clock.second.min(59);
        let state = [
            a,
            b,
            date.month,
            date.day,
            clock.hour,
            clock.minute,
            second,
            c,
            d,
            e,
        ];
        let Some(parts) = &self.clock else {
            return self.class.call(py, [object::new_bytes(py, &state[..4])?]);
        };
        let state = object::new_bytes(py, &state[if self.date.is_some() { 0 } else { 4 }..])?;
        let zone = match &self.zones {
            Some(zones) => zones.of_offset(py, moment.offset)?,
            None => object::none(py),
        };
        let (nanosecond, is_leap) = (clock.nanos % 1000, clock.second == 60);
        if nanosecond == 0 && !is_leap {
            return self.class.call(py, [state, zone]);
        }
        let made = parts.precise.call(py, [state, zone])?;
        if nanosecond != 0 {
            parts
                .nanosecond
                .set(&made, object::new_integer(py, false, nanosecond.into())?)?;
        }
        if is_leap {
            parts.is_leap_second.set(&made, object::boolean(py, true))?;
        }
        Ok(made)
    }

    fn take(&self, object: &Any<'_>) -> Step<Option<Moment>> {
        let is_precise = |parts: &ClockParts| has_class(object, parts.precise.class());
        if !has_class(object, self.class.class()) && !self.clock.as_ref().is_some_and(is_precise) {
            return Ok(None);
        }
        let mut moment = Moment::default();
        if let Some(getters) = &self.date {
            let [year, month, day] = numbers(getters, object)?;
            moment.date = Date {
                year: year as u16,
                month: month as u8,
                day: day as u8,
            };
        }
        if let Some(parts) = &self.clock {
            moment.clock = parts.take(object, is_precise(parts))?;
            let zone = parts.tzinfo.get(object)?;
            match &self.zones {
                None if zone.is_none() => {}
                None => return Ok(None),
                Some(zones) if zone.is(&zones.utc) => {}
                Some(zones) => {
                    let Some(offset) = zones.offset(object)? else {
                        return Ok(None);
                    };
                    moment.offset = offset;
                    moment.has_zone_rules = !has_class(&zone, zones.timezone.class());
                }
            }
        }
        Ok(self.held(moment))
    }

    fn sort_key(&self, moment: &Moment, out: &mut Vec<u8>) -> Step {
        require(!moment.has_zone_rules, Stop::Odd)?;
        let Moment { date, clock, .. } = moment.in_utc().ok_or(Stop::Odd)?;
        out.add_all(&date.year.to_be_bytes())?;
        out.add_all(&[date.month, date.day, clock.hour, clock.minute, clock.second])?;
        out.add_all(&clock.nanos.to_be_bytes())
    }
}
