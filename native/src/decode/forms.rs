//! Library types, and what hand-written Rust adds to the reading of a shape.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::containers::is_simple;
use super::Decoder;
use crate::library::{Converter, Form};
use crate::memory::Grow;
use crate::numbers::{parse_integer, without_trailing_zeros};
use crate::object::{self, Any, Constructor, Object};
use crate::rules::Rule;
use crate::stop::{require, Step, Stop};
use crate::table::{JsonType, NodeId, ShortForm};

/// Tell whether a constant could be the JSON value that starts with a byte.
fn may_start_with(constant: &Any<'_>, first: u8) -> bool {
    match first {
        b'{' => constant.is_exact_instance_of::<PyDict>(),
        b'[' => constant.is_exact_instance_of::<PyList>(),
        _ => (first == b'"') == constant.is_exact_instance_of::<PyString>(),
    }
}

impl<'a, 'py: 'a> Decoder<'a, 'py> {
    #[inline(always)]
    pub(super) fn library(&mut self, converter: &dyn Converter, form: Form) -> Step<Object<'py>> {
        if self.reader.peek() == b'"' && form != Form::Json {
            return converter.decode(self.py, self.reader.string()?.bytes);
        }
        converter.decode(self.py, self.unquoted_text(form)?)
    }

    #[inline(never)]
    fn unquoted_text(&mut self, form: Form) -> Step<&'a [u8]> {
        let start = self.reader.at;
        match form {
            Form::String => Err(Stop::Refused),
            Form::Json => self.reader.skip().map(|()| self.reader.since(start)),
            Form::StringOrNumber => {
                let text = self.reader.number()?.text;
                let has_exponent = text.iter().any(u8::is_ascii_alphabetic);
                // Under `lossless`, a decimal remembers that it had no quotes.
                require(!has_exponent && !self.table.is_lossless, Stop::Odd)?;
                Ok(without_trailing_zeros(text))
            }
        }
    }

    #[inline(never)]
    pub(super) fn subclassed(
        &mut self,
        class: &Constructor,
        read: impl FnOnce(&mut Self) -> Step<Object<'py>>,
    ) -> Step<Object<'py>> {
        class.call(self.py, [self.indirectly(read)?])
    }

    #[inline(never)]
    pub(super) fn checked(
        &mut self,
        rule: &Rule,
        read: impl FnOnce(&mut Self) -> Step<Object<'py>>,
    ) -> Step<Object<'py>> {
        let value = self.indirectly(read)?;
        if matches!(rule, Rule::TryFrom { excluded, .. } if !excluded.is_empty())
            && !is_simple(&value)
        {
            self.pause = None;
        }
        rule.check(self.table, &value).map(|()| value)
    }

    #[inline(never)]
    pub(super) fn short_forms(
        &mut self,
        inner: NodeId,
        forms: &'a [ShortForm],
    ) -> Step<Object<'py>> {
        let first = self.reader.peek();
        let start = self.mark();
        let found = match first {
            b'{' => Some(JsonType::Object),
            b'"' => Some(JsonType::String),
            b'-' | b'0'..=b'9' => {
                let number = self.reader.number()?;
                require(
                    !number.is_integer || number.magnitude().is_some(),
                    Stop::Odd,
                )?;
                self.reader.at = start.at;
                number.is_integer.then_some(JsonType::Integer)
            }
            _ => None,
        };
        for form in forms {
            match form {
                ShortForm::Constant { value, text } => {
                    let constant = self.table.get(self.py, *value);
                    if may_start_with(constant, first) {
                        let data = self.json(true)?;
                        if data.get_type_ptr() == constant.get_type_ptr()
                            && object::equal(&data, constant)?
                        {
                            return self.substitute(inner, text);
                        }
                        self.rewind(start)?;
                    }
                }
                ShortForm::Template(kind, before, after) if found == Some(*kind) => {
                    return self.between(inner, before, after);
                }
                ShortForm::Respelled(JsonType::Integer) if found == Some(JsonType::Integer) => {
                    return self.between(inner, "\"", "\"");
                }
                ShortForm::Respelled(kind) if found == Some(*kind) => {
                    self.reader.string()?;
                    let quoted = self.reader.since(start.at);
                    let digits = &quoted[1..quoted.len() - 1];
                    parse_integer(digits).ok_or(Stop::Odd)?;
                    return self.rewritten(&self.table.nodes[inner], digits);
                }
                _ => {}
            }
        }
        self.value(inner)
    }

    /// Decode the next value as if it stood between two texts.
    fn between(&mut self, node: NodeId, before: &str, after: &str) -> Step<Object<'py>> {
        let (start, mut text) = (self.reader.at, Vec::new());
        self.reader.skip()?;
        let own = self.reader.since(start);
        self.allowance = self.allowance.checked_sub(own.len()).ok_or(Stop::Unsure)?;
        [before.as_bytes(), own, after.as_bytes()]
            .iter()
            .try_for_each(|part| text.add_all(part))?;
        self.rewritten(&self.table.nodes[node], &text)
    }
}
