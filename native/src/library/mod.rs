//! Library types, such as UUIDs and times.
//!
//! Each takes only its common spellings, and values of exactly its usual classes. It answers None
//! to anything else, and the runtime's own code then judges that one value.

mod bytes;
mod calendar;
mod decimal;
mod duration;
mod numbers;
mod times;
mod uuid;

use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::object::{self, Any, Object};
use crate::stop::{Step, Stop};
pub use bytes::{Base64, RawValue};
pub use decimal::Decimal;
pub use duration::Duration;
pub use numbers::{FloatText, IntegerText};
pub use times::Temporal;
pub use uuid::Uuid;

/// Which JSON values a type reads.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Its text is the content of a string, and needs no escapes.
    String,
    /// The same, but it also reads a number.
    StringOrNumber,
    /// Its text is that of a whole JSON value.
    Json,
}

/// The four steps between a type's text and its Python object.
pub trait Library: Send + Sync + 'static {
    type Value;
    const FORM: Form = Form::String;

    fn parse(&self, text: &[u8]) -> Option<Self::Value>;
    fn spell(&self, value: &Self::Value, out: &mut Vec<u8>) -> Step;
    fn make<'py>(&self, py: Python<'py>, value: Self::Value) -> Step<Object<'py>>;
    fn take(&self, object: &Any<'_>) -> Step<Option<Self::Value>>;

    /// Write bytes that sort as the value does. See `encode::ordering`.
    fn sort_key(&self, value: &Self::Value, out: &mut Vec<u8>) -> Step;

    /// Tell whether Python is certain to refuse a text that `parse` does not take.
    fn refuses(&self, _text: &[u8]) -> bool {
        false
    }
}

/// A `Library` with its steps joined, so that a table can hold any of them.
pub trait Converter: Send + Sync {
    fn form(&self) -> Form;
    fn decode<'py>(&self, py: Python<'py>, text: &[u8]) -> Step<Object<'py>>;
    fn encode(&self, object: &Any<'_>, out: &mut Vec<u8>) -> Step;
    fn write_sort_key(&self, object: &Any<'_>, out: &mut Vec<u8>) -> Step;
}

impl<L: Library> Converter for L {
    fn form(&self) -> Form {
        L::FORM
    }

    fn decode<'py>(&self, py: Python<'py>, text: &[u8]) -> Step<Object<'py>> {
        match self.parse(text) {
            Some(value) => self.make(py, value),
            None if self.refuses(text) => Err(Stop::Refused),
            None => Err(Stop::Odd),
        }
    }

    fn encode(&self, object: &Any<'_>, out: &mut Vec<u8>) -> Step {
        self.spell(&self.take(object)?.ok_or(Stop::Odd)?, out)
    }

    fn write_sort_key(&self, object: &Any<'_>, out: &mut Vec<u8>) -> Step {
        self.sort_key(&self.take(object)?.ok_or(Stop::Odd)?, out)
    }
}

/// A library type that Python holds as its text, without the setting `rich_types`.
pub struct AsText<L>(pub L);

impl<L: Library> Library for AsText<L> {
    type Value = L::Value;
    const FORM: Form = L::FORM;

    fn parse(&self, text: &[u8]) -> Option<L::Value> {
        self.0.parse(text)
    }

    fn spell(&self, value: &L::Value, out: &mut Vec<u8>) -> Step {
        self.0.spell(value, out)
    }

    fn make<'py>(&self, py: Python<'py>, value: L::Value) -> Step<Object<'py>> {
        let mut text = Vec::new();
        self.spell(&value, &mut text)?;
        object::str_from_latin1(py, &text)
    }

    fn take(&self, object: &Any<'_>) -> Step<Option<L::Value>> {
        match object.cast_exact::<PyString>() {
            Ok(text) => Ok(self.parse(object::utf8(text)?)),
            Err(_) => Ok(None),
        }
    }

    fn sort_key(&self, value: &L::Value, out: &mut Vec<u8>) -> Step {
        self.0.sort_key(value, out)
    }

    fn refuses(&self, text: &[u8]) -> bool {
        self.0.refuses(text)
    }
}
