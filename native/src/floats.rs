//! Holding an f32 as the runtime does: as the f64 of its shortest decimal.

use std::io::{Cursor, Write};

use crate::numbers::{parse, POWERS};
use crate::stop::{require, Step, Stop};

/// Return the shortest decimal that names a finite f32.
#[inline(always)]
pub fn shortest(number: f32) -> Step<f64> {
    by_rounding(number).map_or_else(|| by_way_of_text(number), Ok)
}

/// Find the decimal by arithmetic, as `to_f32` in the runtime does. That explains why it works.
#[inline(always)]
fn by_rounding(number: f32) -> Option<f64> {
    /// Adding this to a small f64 leaves no room for a fraction.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    // The next f32 is 2^-bits away.
    let bits = 150u32.wrapping_sub(number.to_bits() >> 23 & 0xff);
    let is_power_of_two = number.to_bits() << 9 == 0;
    if !(1..=39).contains(&bits) || is_power_of_two {
        return None;
    }
    let places = ((bits * 1233) >> 12) as usize; // 1233 / 4096 is log10(2).
    let rounded = |scale: f64| (f64::from(number) * scale + ROUNDER - ROUNDER) / scale;
    let candidates = [rounded(POWERS[places + 1]), rounded(POWERS[places])];
    Some(candidates[usize::from(candidates[1] as f32 == number)])
}

#[inline(never)]
fn by_way_of_text(number: f32) -> Step<f64> {
    check(number)?;
    read(zmij::Buffer::new().format_finite(number))
}

/// Leave an f32 to Python if Python might find another decimal for it.
///
/// The runtime tries each decimal by way of an f64. Far from 1, a handful of short decimals lie so
/// near the middle between two f32s that this rounds them the other way.
#[inline(always)]
pub fn check(number: f32) -> Step {
    if number == 0.0 || (1e-4..1e16).contains(&number.abs()) {
        return Ok(());
    }
    check_far_from_one(number)
}

#[inline(never)]
fn check_far_from_one(number: f32) -> Step {
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format_finite(number);
    require(read(text)? as f32 == number, Stop::Unsure)?;
    let mantissa = text
        .split('e')
        .next()
        .unwrap_or(text)
        .trim_matches(['-', '0', '.']);
    match mantissa
        .bytes()
        .filter(u8::is_ascii_digit)
        .count()
        .checked_sub(2)
    {
        Some(decimals) => {
            let mut shorter = Cursor::new([0; 32]);
            write!(shorter, "{number:.decimals$e}").map_err(|_| Stop::Unsure)?;
            let text = &shorter.get_ref()[..shorter.position() as usize];
            require(
                parse::<f64>(text).is_some_and(|read| read as f32 != number),
                Stop::Unsure,
            )
        }
        None => Ok(()),
    }
}

fn read(text: &str) -> Step<f64> {
    text.parse().map_err(|_| Stop::Unsure)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `F32_STEP=1 cargo test --release` tries every f32 that the arithmetic takes.
    #[test]
    fn rounding_finds_the_decimal_that_serde_json_writes() {
        let step = std::env::var("F32_STEP").map_or(1009, |step| step.parse().unwrap());
        let all = (1e-5f32.to_bits()..1e7f32.to_bits()).step_by(step);
        let mut count = 0;
        for number in all.map(f32::from_bits) {
            if let Some(found) = by_rounding(number) {
                let written = read(zmij::Buffer::new().format_finite(number));
                assert!(Ok(found) == written, "{number}");
                count += step;
            }
        }
        assert!(count > 38 << 23);
    }
}
