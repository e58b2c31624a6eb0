//! Dates, times of day and offsets, in the strict spelling of RFC 3339.
//!
//! Each `parse` takes its part off the front of a text.

use crate::memory::Grow;
use crate::stop::Step;

const MINUTES_IN_A_DAY: i32 = 24 * 60;

/// Take text that matches a pattern, in which `0` stands for any digit. Return each two digits.
#[inline(always)]
fn take_pairs<const N: usize, const M: usize>(
    text: &mut &[u8],
    pattern: &[u8; N],
) -> Option<[u8; M]> {
    let (head, rest) = text.split_first_chunk::<N>()?;
    let (mut pairs, mut count) = ([0; M], 0);
    for (&byte, &wanted) in head.iter().zip(pattern) {
        if wanted == b'0' && byte.is_ascii_digit() {
            pairs[count / 2] = pairs[count / 2] * 10 + (byte - b'0');
            count += 1;
        } else if byte != wanted {
            return None;
        }
    }
    *text = rest;
    Some(pairs)
}

#[inline(always)]
fn pair(number: u8) -> [u8; 2] {
    [b'0' + number / 10, b'0' + number % 10]
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

impl Date {
    #[inline(always)]
    pub fn parse(text: &mut &[u8]) -> Option<Self> {
        let [century, year, month, day] = take_pairs(text, b"0000-00-00")?;
        let year = u16::from(century) * 100 + u16::from(year);
        let date = Self { year, month, day };
        let is_real = year > 0 && (1..=12).contains(&month);
        (is_real && (1..=date.days_in_month()).contains(&day)).then_some(date)
    }

    #[inline(always)]
    pub fn spell(self, out: &mut Vec<u8>) -> Step {
        let ([a, b], [c, d]) = (pair((self.year / 100) as u8), pair((self.year % 100) as u8));
        let ([e, f], [g, h]) = (pair(self.month), pair(self.day));
        out.add_all(&[a, b, c, d, b'-', e, f, b'-', g, h])
    }

    fn days_in_month(self) -> u8 {
        let is_leap_year = self.year % 4 == 0 && (self.year % 100 != 0 || self.year % 400 == 0);
        match self.month {
            2 => 28 + u8::from(is_leap_year),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }

    /// Move by a day or none, unless that leaves the years that Python has.
    fn moved(self, days: i32) -> Option<Self> {
        let Self { year, month, day } = self;
        let (year, month, day) = match i32::from(day) + days {
            0 if month == 1 => (year - 1, 12, 31),
            0 => (
                year,
                month - 1,
                Self {
                    month: month - 1,
                    ..self
                }
                .days_in_month(),
            ),
            day if day <= self.days_in_month().into() => (year, month, day as u8),
            _ if month == 12 => (year + 1, 1, 1),
            _ => (year, month + 1, 1),
        };
        (1..=9999)
            .contains(&year)
            .then_some(Self { year, month, day })
    }
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Clock {
    pub hour: u8,
    pub minute: u8,
    /// This is 60 in a leap second.
    pub second: u8,
    pub nanos: u32,
}

impl Clock {
    #[inline(always)]
    pub fn parse(text: &mut &[u8]) -> Option<Self> {
        let [hour @ ..24, minute @ ..60, second @ ..=60] = take_pairs(text, b"00:00:00")? else {
            return None;
        };
        let mut nanos = 0;
        if let Some(fraction) = text.strip_prefix(b".") {
            let count = fraction
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
            if !(1..=9).contains(&count) {
                return None;
            }
            let digits = fraction[..count].iter();
            nanos = digits.fold(0, |nanos, digit| nanos * 10 + u32::from(digit - b'0'));
            (nanos, *text) = (nanos * 10u32.pow(9 - count as u32), &fraction[count..]);
        }
        Some(Self {
            hour,
            minute,
            second,
            nanos,
        })
    }

    /// Write as few decimals as are needed, but a multiple of `step`.
    #[inline(always)]
    pub fn spell(self, step: usize, out: &mut Vec<u8>) -> Step {
        let ([a, b], [c, d], [e, f]) = (pair(self.hour), pair(self.minute), pair(self.second));
        out.add_all(&[a, b, b':', c, d, b':', e, f])?;
        if self.nanos != 0 {
            let (mut text, mut rest) = ([b'.'; 10], self.nanos);
            for digit in text[1..].iter_mut().rev() {
                (*digit, rest) = (b'0' + (rest % 10) as u8, rest / 10);
            }
            let needed = text.iter().rposition(|&digit| digit != b'0').unwrap_or(0);
            let end = out.len() + 1 + needed.next_multiple_of(step);
            out.add_all(&text)?;
            out.truncate(end);
        }
        Ok(())
    }
}

/// A type that lacks some of the parts leaves them zero.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub date: Date,
    pub clock: Clock,
    /// The minutes by which it is ahead of UTC, less than a day either way.
    pub offset: i32,
    /// Whether the offset comes from a zone with rules. Python compares such times by the clock.
    pub has_zone_rules: bool,
}

impl Moment {
    #[inline(always)]
    pub fn parse_offset(text: &mut &[u8]) -> Option<i32> {
        let (&sign, rest) = text.split_first()?;
        *text = rest;
        if sign == b'Z' {
            return Some(0);
        }
        match (sign, take_pairs(text, b"00:00")?) {
            (b'+' | b'-', [hours @ ..24, minutes @ ..60]) => {
                let minutes = i32::from(hours) * 60 + i32::from(minutes);
                Some(if sign == b'-' { -minutes } else { minutes })
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn spell_offset(self, out: &mut Vec<u8>) -> Step {
        if self.offset == 0 {
            return out.add(b'Z');
        }
        let (sign, minutes) = (if self.offset < 0 { b'-' } else { b'+' }, self.offset.abs());
        let ([a, b], [c, d]) = (pair((minutes / 60) as u8), pair((minutes % 60) as u8));
        out.add_all(&[sign, a, b, b':', c, d])
    }

    #[inline(always)]
    pub fn in_utc(mut self) -> Option<Self> {
        if self.offset != 0 {
            let clock = &mut self.clock;
            let minutes = i32::from(clock.hour) * 60 + i32::from(clock.minute) - self.offset;
            let of_the_day = minutes.rem_euclid(MINUTES_IN_A_DAY);
            (clock.hour, clock.minute) = ((of_the_day / 60) as u8, (of_the_day % 60) as u8);
            self.date = self.date.moved(minutes.div_euclid(MINUTES_IN_A_DAY))?;
            self.offset = 0;
        }
        Some(self)
    }
}
