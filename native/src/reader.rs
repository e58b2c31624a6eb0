//! A cursor over JSON text. It takes only what the runtime's parser takes.

use crate::lookup::same;
use crate::memory::{Grow, StackLimit};
use crate::numbers::Number;
use crate::stop::{require, Step, Stop};
use crate::strings::{plain_run, read_escape};

/// How deeply arrays and objects may nest, as in serde_json.
pub const MAX_DEPTH: usize = 127;

pub struct Reader<'a> {
    text: &'a [u8],
    pub at: usize,
    pub depth: usize,
    pub stack: StackLimit,
    /// Whether text is odd if parsing would lose a part of it, such as a digit or a repeated key.
    pub is_lossless: bool,
    /// The content of the last string that had escapes.
    unescaped: Vec<u8>,
}

/// A string's content. It may be invalid UTF-8, which whoever uses or drops it must find out.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub bytes: &'a [u8],
    pub is_ascii: bool,
}

impl Text<'_> {
    #[inline(always)]
    pub fn check(self) -> Step {
        require(
            self.is_ascii || std::str::from_utf8(self.bytes).is_ok(),
            Stop::Unsure,
        )
    }
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a [u8], depth: usize, stack: StackLimit) -> Self {
        Self {
            text,
            at: 0,
            depth,
            stack,
            is_lossless: false,
            unescaped: Vec::new(),
        }
    }

    #[inline(always)]
    fn byte(&self) -> u8 {
        self.text.get(self.at).copied().unwrap_or(0)
    }

    /// Pass any white space, and return the next byte without taking it. At the end that is 0.
    #[inline(always)]
    pub fn peek(&mut self) -> u8 {
        loop {
            let byte = self.byte();
            if byte > b' ' || !matches!(byte, b' ' | b'\n' | b'\r' | b'\t') {
                return byte;
            }
            self.at += 1;
        }
    }

    pub fn since(&self, start: usize) -> &'a [u8] {
        &self.text[start..self.at]
    }

    pub fn finish(&mut self) -> Step {
        self.peek();
        require(self.at == self.text.len(), Stop::Unsure)
    }

    /// Take `word` if it comes next.
    #[inline(always)]
    pub fn take(&mut self, word: &[u8]) -> bool {
        let next = self.text.get(self.at..self.at + word.len());
        let is_next = next.is_some_and(|next| same(next, word));
        if is_next {
            self.at += word.len();
        }
        is_next
    }

    #[inline(always)]
    pub fn colon(&mut self) -> Step {
        require(self.peek() == b':', Stop::Unsure)?;
        self.at += 1;
        Ok(())
    }

    /// Enter an array or an object, or refuse any other value. Tell whether it has members.
    #[inline(always)]
    pub fn open(&mut self, opening: u8, closing: u8) -> Step<bool> {
        require(self.peek() == opening, Stop::Refused)?;
        require(self.depth < MAX_DEPTH, Stop::Unsure)?;
        self.at += 1;
        let has_members = self.peek() != closing;
        if has_members {
            self.stack.check()?;
            self.depth += 1;
        } else {
            self.at += 1;
        }
        Ok(has_members)
    }

    /// Take what follows a member, and tell whether another one comes.
    #[inline(always)]
    pub fn has_more(&mut self, closing: u8) -> Step<bool> {
        let byte = self.peek();
        self.at += 1;
        if byte == b',' {
            return Ok(true);
        }
        self.depth -= 1;
        require(byte == closing, Stop::Unsure).map(|()| false)
    }

    /// Take a string, or refuse any other value.
    #[inline(always)]
    pub fn string(&mut self) -> Step<Text<'_>> {
        require(self.peek() == b'"', Stop::Refused)?;
        let rest = &self.text[self.at + 1..];
        let (length, is_ascii) = plain_run(rest);
        self.at += length + 2;
        if rest.get(length) == Some(&b'"') {
            return Ok(Text {
                bytes: &rest[..length],
                is_ascii,
            });
        }
        let is_ascii = self.unescape(rest, length)? && is_ascii;
        Ok(Text {
            bytes: &self.unescaped,
            is_ascii,
        })
    }

    /// Finish a string whose first `length` bytes are plain, and tell whether the rest is ASCII.
    #[inline(never)]
    fn unescape(&mut self, mut rest: &[u8], mut length: usize) -> Step<bool> {
        let mut is_ascii = true;
        self.unescaped.clear();
        self.unescaped.make_room(256)?;
        loop {
            self.unescaped.add_all(&rest[..length])?;
            rest = &rest[length..];
            if rest.first() == Some(&b'"') {
                self.at = self.text.len() - rest.len() + 1;
                return Ok(is_ascii);
            }
            let (character, size) = read_escape(rest)?;
            if character.is_ascii() {
                self.unescaped.add(character as u8)?;
            } else {
                let mut buffer = [0; 4];
                self.unescaped
                    .add_all(character.encode_utf8(&mut buffer).as_bytes())?;
                is_ascii = false;
            }
            rest = &rest[size..];
            let run = plain_run(rest);
            (length, is_ascii) = (run.0, is_ascii && run.1);
        }
    }

    /// Take a string without keeping its content.
    #[inline(always)]
    fn skip_string(&mut self) -> Step {
        require(self.peek() == b'"', Stop::Unsure)?;
        self.at += 1;
        loop {
            let rest = &self.text[self.at..];
            let (length, is_ascii) = plain_run(rest);
            Text {
                bytes: &rest[..length],
                is_ascii,
            }
            .check()?;
            if rest.get(length) == Some(&b'"') {
                self.at += length + 1;
                return Ok(());
            }
            self.at += length + read_escape(&rest[length..])?.1;
        }
    }

    /// Take one or more digits, add them to `value`, and return how many there were.
    #[inline(always)]
    fn digits(&mut self, value: &mut u64) -> Step<usize> {
        let start = self.at;
        while let digit @ b'0'..=b'9' = self.byte() {
            *value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            self.at += 1;
        }
        require(self.at > start, Stop::Unsure).map(|()| self.at - start)
    }

    /// Take a number, or refuse any other value.
    #[inline(always)]
    pub fn number(&mut self) -> Step<Number<'a>> {
        let first = self.peek();
        require(matches!(first, b'-' | b'0'..=b'9'), Stop::Refused)?;
        let (start, is_negative) = (self.at, first == b'-');
        self.at += usize::from(is_negative);
        let starts_with_zero = self.byte() == b'0';
        let (mut value, mut decimals) = (0, 0);
        let whole = self.digits(&mut value)?;
        require(!starts_with_zero || whole == 1, Stop::Unsure)?;
        if self.byte() == b'.' {
            self.at += 1;
            decimals = self.digits(&mut value)?;
        }
        let has_exponent = matches!(self.byte(), b'e' | b'E');
        if has_exponent {
            self.at += 1;
            self.at += usize::from(matches!(self.byte(), b'+' | b'-'));
            self.digits(&mut 0)?;
        }
        let number = Number {
            text: self.since(start),
            is_negative,
            is_integer: decimals == 0 && !has_exponent && !(is_negative && starts_with_zero),
            digits: (whole + decimals <= 19 && !has_exponent).then_some(value),
            decimals,
        };
        if self.is_lossless {
            number.check_lossless()?;
        }
        Ok(number)
    }

    /// Take any value. It is checked as strictly as one that is kept.
    pub fn skip(&mut self) -> Step {
        match self.peek() {
            b'"' => self.skip_string()?,
            b'[' => {
                let mut has_more = self.open(b'[', b']')?;
                while has_more {
                    self.skip()?;
                    has_more = self.has_more(b']')?;
                }
            }
            b'{' => {
                let mut has_more = self.open(b'{', b'}')?;
                while has_more {
                    self.skip_string()?;
                    self.colon()?;
                    self.skip()?;
                    has_more = self.has_more(b'}')?;
                }
            }
            b'-' | b'0'..=b'9' => {
                let number = self.number()?;
                if number.digits.is_none() {
                    number.float()?;
                }
            }
            _ => require(
                self.take(b"null") || self.take(b"true") || self.take(b"false"),
                Stop::Unsure,
            )?,
        }
        Ok(())
    }
}
