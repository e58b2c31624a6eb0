//! A JSON number, and the values that it can be read as.

use crate::memory::Grow;
use crate::stop::{require, Step, Stop};

const TWO_TO_53: f64 = (1u64 << 53) as f64;

/// Powers of ten that an f64 holds exactly.
pub const POWERS: [f64; 20] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19,
];

/// An integer's sign, which is true if it is negative, and its distance from zero.
pub type Signed = (bool, u128);

pub struct Number<'a> {
    pub text: &'a [u8],
    pub is_negative: bool,
    /// Whether it has neither a fraction nor an exponent. As in serde_json, `-0` is a float.
    pub is_integer: bool,
    /// The digits as one integer, if there are at most 19 and there is no exponent.
    pub digits: Option<u64>,
    pub decimals: usize,
}

impl Number<'_> {
    /// Return an integer's distance from zero, if that fits.
    #[inline(always)]
    pub fn magnitude(&self) -> Option<u128> {
        match self.digits {
            _ if !self.is_integer => None,
            Some(digits) => Some(digits.into()),
            None => parse(&self.text[usize::from(self.is_negative)..]),
        }
    }

    /// Return an integer that serde_json holds exactly, as an i64 or a u64.
    #[inline(always)]
    pub fn within_64_bits(&self) -> Option<i128> {
        let magnitude = i128::from(u64::try_from(self.magnitude()?).ok()?);
        let value = if self.is_negative {
            -magnitude
        } else {
            magnitude
        };
        (value >= i64::MIN.into()).then_some(value)
    }

    /// Leave a number to Python unless an int or a float is sure to hold all of it.
    #[inline(never)]
    pub fn check_lossless(&self) -> Step {
        if self.is_integer {
            return self.magnitude().map(drop).ok_or(Stop::Unsure);
        }
        let mantissa = self.text.split(|byte| matches!(byte, b'e' | b'E')).next();
        let digits = mantissa
            .unwrap_or(self.text)
            .iter()
            .filter(|byte| byte.is_ascii_digit());
        let is_held = match digits.skip_while(|&&digit| digit == b'0').count() {
            0 => self.text != b"-0",
            // Past 2^53, the last of 17 digits may not be the float's own.
            count => count <= 17 && (f64::MIN_POSITIVE..TWO_TO_53).contains(&self.float()?.abs()),
        };
        require(is_held, Stop::Unsure)
    }

    /// Round as serde_json does for an f32: an integer at once, and any other by way of an f64.
    #[inline(always)]
    pub fn single(&self) -> Step<f32> {
        if let Some(integer) = self.within_64_bits() {
            return Ok(integer as f32);
        }
        if let (Some(digits), Some(power)) = (self.digits, POWERS.get(self.decimals)) {
            // This is within two steps of the right f64. Both round to the same f32, unless the
            // 29 bits that are dropped are nearly half a step of that.
            let near = digits as f64 / power;
            if (near.to_bits() % (1 << 29)).abs_diff(1 << 28) > 4 {
                return Ok(if self.is_negative { -near } else { near } as f32);
            }
        }
        Ok(self.float()? as f32)
    }

    pub fn float(&self) -> Step<f64> {
        // Where both operands are exact, one division rounds correctly.
        if let (Some(digits @ ..0x20_0000_0000_0000), Some(power)) =
            (self.digits, POWERS.get(self.decimals))
        {
            let value = digits as f64 / power;
            return Ok(if self.is_negative { -value } else { value });
        }
        parse(self.text)
            .filter(|value: &f64| value.is_finite())
            .ok_or(Stop::Unsure)
    }
}

pub fn parse<T: std::str::FromStr>(text: &[u8]) -> Option<T> {
    std::str::from_utf8(text).ok()?.parse().ok()
}

/// Read an integer in its one usual spelling, with no plus sign and no leading zero.
pub fn parse_integer(text: &[u8]) -> Option<Signed> {
    match text {
        b"0" | [b'1'..=b'9', ..] => Some((false, parse(text)?)),
        [b'-', digits @ ..] if matches!(digits, [b'1'..=b'9', ..]) => Some((true, parse(digits)?)),
        _ => None,
    }
}

#[inline(always)]
pub fn digits_of(buffer: &mut itoa::Buffer, magnitude: u128) -> &[u8] {
    match u64::try_from(magnitude) {
        Ok(small) => buffer.format(small).as_bytes(),
        Err(_) => buffer.format(magnitude).as_bytes(),
    }
}

#[inline(always)]
pub fn write_integer(out: &mut Vec<u8>, (is_negative, magnitude): Signed) -> Step {
    if is_negative {
        out.add(b'-')?;
    }
    out.add_all(digits_of(&mut itoa::Buffer::new(), magnitude))
}

#[inline(always)]
pub fn hexadecimal(number: u128) -> [u8; 32] {
    let mut text = [0; 32];
    for (pair, byte) in text.chunks_exact_mut(2).zip(number.to_be_bytes()) {
        pair[0] = b"0123456789abcdef"[usize::from(byte >> 4)];
        pair[1] = b"0123456789abcdef"[usize::from(byte & 15)];
    }
    text
}

/// Drop the zeros that end a fraction, and then its point if nothing is left of it.
pub fn without_trailing_zeros(mut text: &[u8]) -> &[u8] {
    if text.contains(&b'.') {
        while let [rest @ .., b'0'] = text {
            text = rest;
        }
    }
    text.strip_suffix(b".").unwrap_or(text)
}
