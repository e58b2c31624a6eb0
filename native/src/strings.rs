//! JSON strings: finding the bytes that need an escape, and reading and writing escapes.

use crate::memory::Grow;
use crate::stop::{require, Step, Stop};

#[cfg(target_arch = "x86_64")]
use crate::raw::classify;
#[cfg(not(target_arch = "x86_64"))]
use classify_portably as classify;

const BLOCK: usize = 16;

#[inline(always)]
fn is_special(byte: u8) -> bool {
    byte < 0x20 || byte == b'"' || byte == b'\\'
}

/// Do what `raw::classify` does, with eight bytes to an integer in place of vector instructions.
#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn classify_portably(block: &[u8; BLOCK]) -> (u32, u32) {
    const ONES: u64 = u64::MAX / 255;
    // The sum carries into a byte's top bit unless that byte is below the limit.
    let below = |word: u64, limit: u64| !(((word & (ONES * 0x7f)) + ONES * (0x80 - limit)) | word);
    let top_bits =
        |word: u64| (((word >> 7) & ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
    let half = |word: u64| {
        let equal = |byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
        (
            top_bits(below(word, 0x20) | equal(b'"') | equal(b'\\')),
            top_bits(word),
        )
    };
    let whole = u128::from_le_bytes(*block);
    let (low, high) = (half(whole as u64), half((whole >> 64) as u64));
    (low.0 | high.0 << 8, low.1 | high.1 << 8)
}

/// Return how many bytes come before the first that needs an escape, and whether all are ASCII.
#[inline(always)]
pub fn plain_run(bytes: &[u8]) -> (usize, bool) {
    let (mut rest, mut wide) = (bytes, 0);
    while let Some((block, after)) = rest.split_first_chunk::<BLOCK>() {
        let (special, high) = classify(block);
        if special != 0 {
            wide |= high & (special ^ (special - 1));
            let length = bytes.len() - rest.len() + special.trailing_zeros() as usize;
            return (length, wide == 0);
        }
        (rest, wide) = (after, wide | high);
    }
    let Some(block) = bytes.last_chunk::<BLOCK>() else {
        let length = bytes.iter().take_while(|&&byte| !is_special(byte)).count();
        return (length, bytes[..length].is_ascii());
    };
    // The last block overlaps bytes that are known to be plain.
    let (special, high) = classify(block);
    let special = special | 1 << BLOCK;
    wide |= high & (special ^ (special - 1));
    (
        bytes.len() - BLOCK + special.trailing_zeros() as usize,
        wide == 0,
    )
}

/// Write a string with its quotes, and with the escapes that serde_json uses.
#[inline(always)]
pub fn write(out: &mut Vec<u8>, bytes: &[u8]) -> Step {
    out.add(b'"')?;
    let start = out.len();
    let is_copied = match bytes.len() {
        4..8 => copy_ends::<4>(out, bytes)?,
        8..BLOCK => copy_ends::<8>(out, bytes)?,
        _ => copy_blocks(out, bytes)?,
    };
    if !is_copied {
        write_with_escapes(out, &bytes[out.len() - start..])?;
    }
    out.add(b'"')
}

/// Copy a short string as two pieces that overlap, unless it needs an escape.
/// Copies of a fixed size need no call to `memcpy`.
#[inline(always)]
fn copy_ends<const N: usize>(out: &mut Vec<u8>, bytes: &[u8]) -> Step<bool> {
    let (Some(first), Some(last)) = (bytes.first_chunk::<N>(), bytes.last_chunk::<N>()) else {
        return Ok(false);
    };
    let mut block = [b' '; BLOCK];
    block[..N].copy_from_slice(first);
    block[N..2 * N].copy_from_slice(last);
    let is_plain = classify(&block).0 == 0;
    if is_plain {
        let end = out.len() + bytes.len();
        out.add_all(first)?;
        out.truncate(end - N);
        out.add_all(last)?;
    }
    Ok(is_plain)
}

/// Copy blocks until one needs an escape, and tell whether the whole string was copied.
#[inline(always)]
fn copy_blocks(out: &mut Vec<u8>, bytes: &[u8]) -> Step<bool> {
    let Some(last) = bytes.last_chunk::<BLOCK>() else {
        return Ok(false);
    };
    let (mut rest, end) = (bytes, out.len() + bytes.len());
    while let Some((block, after)) = rest.split_first_chunk::<BLOCK>() {
        if classify(block).0 != 0 {
            return Ok(false);
        }
        out.add_all(block)?;
        rest = after;
    }
    let is_plain = classify(last).0 == 0;
    if is_plain {
        out.truncate(end - BLOCK);
        out.add_all(last)?;
    }
    Ok(is_plain)
}

/// Text that is written often. A short one is padded, so that copying it needs no `memcpy`.
pub struct Snippet {
    pub text: Box<[u8]>,
    padded: [u8; 2 * BLOCK],
}

impl Snippet {
    pub fn new(text: Vec<u8>) -> Self {
        let padded = std::array::from_fn(|at| text.get(at).copied().unwrap_or(0));
        Self {
            text: text.into(),
            padded,
        }
    }

    #[inline(always)]
    pub fn write(&self, out: &mut Vec<u8>) -> Step {
        if self.text.len() > self.padded.len() {
            return out.add_all(&self.text);
        }
        let end = out.len() + self.text.len();
        out.add_all(&self.padded)?;
        out.truncate(end);
        Ok(())
    }
}

#[inline(never)]
fn write_with_escapes(out: &mut Vec<u8>, mut bytes: &[u8]) -> Step {
    loop {
        let (plain, rest) = bytes.split_at(plain_run(bytes).0);
        out.add_all(plain)?;
        let Some((&byte, after)) = rest.split_first() else {
            return Ok(());
        };
        let letter = match byte {
            b'"' | b'\\' => byte,
            0x08 => b'b',
            0x0c => b'f',
            b'\n' => b'n',
            b'\r' => b'r',
            b'\t' => b't',
            _ => b'u',
        };
        out.add_all(&[b'\\', letter])?;
        if letter == b'u' {
            let digit = |value: u8| b"0123456789abcdef"[usize::from(value)];
            out.add_all(&[b'0', b'0', digit(byte >> 4), digit(byte & 15)])?;
        }
        bytes = after;
    }
}

/// Read the escape that `text` starts with. Return its character and its length.
#[inline(always)]
pub fn read_escape(text: &[u8]) -> Step<(char, usize)> {
    let character = match text {
        [b'\\', b'"', ..] => '"',
        [b'\\', b'\\', ..] => '\\',
        [b'\\', b'/', ..] => '/',
        [b'\\', b'b', ..] => '\x08',
        [b'\\', b'f', ..] => '\x0c',
        [b'\\', b'n', ..] => '\n',
        [b'\\', b'r', ..] => '\r',
        [b'\\', b't', ..] => '\t',
        _ => {
            let first = code_unit(text)?;
            if let Some(character) = char::from_u32(first) {
                return Ok((character, 6));
            }
            let second = code_unit(&text[6..])?;
            require(
                first < 0xdc00 && (0xdc00..0xe000).contains(&second),
                Stop::Unsure,
            )?;
            let code = 0x10000 + ((first - 0xd800) << 10) + (second - 0xdc00);
            return Ok((char::from_u32(code).ok_or(Stop::Unsure)?, 12));
        }
    };
    Ok((character, 2))
}

#[inline(always)]
fn code_unit(text: &[u8]) -> Step<u32> {
    let Some([b'\\', b'u', digits @ ..]) = text.first_chunk::<6>() else {
        return Err(Stop::Unsure);
    };
    digits.iter().try_fold(0, |unit, &digit| {
        Ok(unit << 4 | char::from(digit).to_digit(16).ok_or(Stop::Unsure)?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_classifiers_flag_each_byte_at_each_place() {
        for filler in [b'a', b'"', 0x00, 0x20, 0xff] {
            for (byte, place) in (0..=255).flat_map(|byte| (0..BLOCK).map(move |at| (byte, at))) {
                let mut block = [filler; BLOCK];
                block[place] = byte;
                let bits = |test: fn(u8) -> bool| {
                    (0..BLOCK).map(|at| u32::from(test(block[at])) << at).sum()
                };
                let expected = (bits(is_special), bits(|byte| !byte.is_ascii()));
                assert_eq!(classify(&block), expected);
                assert_eq!(classify_portably(&block), expected);
            }
        }
    }
}
