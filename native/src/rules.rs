//! The checks that hand-written Rust adds to a shape. They look at a value in its Python form.

use crate::object::{self, Any, Array};
use crate::stop::{require, Step, Stop};
use crate::table::{Held, Table};

pub enum Rule {
    /// A list whose length is a multiple of `chunks`, or a value that is not `excluded`.
    TryFrom { chunks: usize, excluded: Vec<Held> },
    /// Values that are read but never written. If none is listed, that holds for all.
    Unsent(Vec<Held>),
    /// The numbers of a type of the time crate. Python takes those that Rust would change or refuse.
    Time {
        is_date: bool,
        is_duration: bool,
        has_offset: bool,
    },
}

fn is_among(table: &Table, value: &Any<'_>, listed: &[Held]) -> Step<bool> {
    for &held in listed {
        if object::equal(value, table.get(value.py(), held))? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Return the integer at a place that is counted from the start, or from the end if it is negative.
fn part(parts: &Array<'_, '_>, place: isize) -> Step<i128> {
    let at = if place < 0 {
        parts.len.wrapping_add_signed(place)
    } else {
        place as usize
    };
    let item = parts.get(at)?.ok_or(Stop::Odd)?;
    let (is_negative, magnitude) =
        object::sign_and_magnitude(item.cast_exact().map_err(|_| Stop::Odd)?)?;
    let magnitude = i128::try_from(magnitude).map_err(|_| Stop::Odd)?;
    Ok(if is_negative { -magnitude } else { magnitude })
}

fn have_one_sign(numbers: &[i128]) -> bool {
    numbers.iter().all(|&number| number >= 0) || numbers.iter().all(|&number| number <= 0)
}

impl Rule {
    /// Check a value that was read.
    pub fn check(&self, table: &Table, value: &Any<'_>) -> Step {
        let array = || Array::of(value).ok_or(Stop::Odd);
        match *self {
            Self::Unsent(_) => Ok(()),
            Self::TryFrom {
                chunks,
                ref excluded,
            } => {
                require(chunks <= 1 || array()?.len % chunks == 0, Stop::Refused)?;
                require(!is_among(table, value, excluded)?, Stop::Refused)
            }
            Self::Time {
                is_date,
                is_duration,
                has_offset,
            } => {
                let parts = array()?;
                let part = |place| part(&parts, place);
                if is_date && part(1)? == 366 {
                    let year = part(0)?;
                    require(
                        year % 4 == 0 && (year % 100 != 0 || year % 400 == 0),
                        Stop::Odd,
                    )?;
                }
                if is_duration {
                    let is_carried = part(1)?.abs() >= 1_000_000_000;
                    require(
                        !is_carried && have_one_sign(&[part(0)?, part(1)?]),
                        Stop::Odd,
                    )?;
                }
                require(
                    !has_offset || have_one_sign(&[part(-3)?, part(-2)?, part(-1)?]),
                    Stop::Odd,
                )
            }
        }
    }

    /// Check a value that was written.
    pub fn check_written(&self, table: &Table, value: &Any<'_>) -> Step {
        match self {
            Self::Unsent(values) => require(
                !values.is_empty() && !is_among(table, value, values)?,
                Stop::Refused,
            ),
            _ => self.check(table, value),
        }
    }
}
