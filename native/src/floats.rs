//! Holding an f32 as the runtime does: as the f64 of its shortest decimal.

use std::io::{Cursor, Write};

use crate::numbers::parse;
use crate::stop::{require, Step, Stop};

/// Return the shortest decimal that names a finite f32.
pub fn shortest(number: f32) -> Step<f64> {
    check(number)?;
    read(zmij::Buffer::new().format_finite(number))
}

/// Leave an f32 to Python if Python might find another decimal for it.
///
/// The runtime tries each decimal by way of an f64. Far from 1, a handful of short decimals lie so
/// near the middle between two f32s that this rounds them the other way.
pub fn check(number: f32) -> Step {
    if number == 0.0 || (1e-4..1e16).contains(&number.abs()) {
        return Ok(());
    }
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
