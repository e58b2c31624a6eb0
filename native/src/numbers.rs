//! A JSON number, and the values that it can be read as.

use crate::stop::{require, Step, Stop};

const TWO_TO_53: f64 = (1u64 << 53) as f64;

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

    pub fn float(&self) -> Step<f64> {
        const POWERS: [f64; 16] = [
            1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
        ];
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
