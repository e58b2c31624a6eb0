//! A JSON value with notes on how serde read or wrote each part of it.

use serde::{de, ser};
use std::fmt::{self, Display};

/// Strings are leaked, so that types which borrow from their input can be read too.
pub fn leak(text: impl Into<String>) -> &'static str {
    Box::leak(text.into().into_boxed_str())
}

/// serde_json passes a `RawValue`, or a number of arbitrary precision, as a struct whose name starts
/// in this way, and whose one field has that name and holds the JSON text.
pub const RAW_TEXT: &str = "$serde_json::private::";

#[derive(Clone, Default, PartialEq)]
pub enum Json {
    /// The tracer puts a value here once it knows what the reader asks for.
    #[default]
    Hole,
    /// What serde gives a reader in the place of a key that a struct lacks.
    Missing,
    Null,
    Bool(bool),
    /// The digits, since an integer may need all of an `i128` or of a `u128`.
    Integer(&'static str),
    Float(f64),
    Text(&'static str),
    /// JSON text that is written as it is.
    Verbatim(&'static str),
    Array(Vec<Node>),
    Object(Vec<(Node, Node)>),
}

#[derive(Clone, Default)]
pub struct Node {
    pub json: Json,
    /// The last method that was called here, such as `u64` for `serialize_u64`.
    pub call: &'static str,
    /// The Rust types that were read or written here, from the outermost to the innermost.
    pub types: Vec<&'static str>,
    /// The fields or variants that a reader said it knows.
    pub names: &'static [&'static str],
    /// Whether reading failed here, and not further inside.
    pub failed: bool,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.json == other.json
    }
}

impl Node {
    pub fn new(call: &'static str, json: Json) -> Self {
        Self { json, call, ..Self::default() }
    }

    pub fn text(text: &'static str) -> Self {
        Self::new("", Json::Text(text))
    }

    /// Returns the nodes directly inside this one, keys included.
    pub fn children(&mut self) -> Vec<&mut Node> {
        match &mut self.json {
            Json::Array(items) => items.iter_mut().collect(),
            Json::Object(members) => members.iter_mut().flat_map(|(k, v)| [k, v]).collect(),
            _ => Vec::new(),
        }
    }

    /// Forgets the notes of an earlier reading or writing.
    pub fn clear(&mut self) {
        *self = Self::new("", std::mem::take(&mut self.json));
        self.children().into_iter().for_each(Node::clear);
    }

    /// Returns this value as the key of an object, if JSON allows that.
    pub fn as_key(&self) -> Option<&'static str> {
        match self.json {
            Json::Text(text) | Json::Integer(text) => Some(text),
            Json::Bool(flag) => Some(leak(flag.to_string())),
            Json::Float(number) => Some(leak(format!("{number:?}"))),
            _ => None,
        }
    }
}

/// Why a value was refused. serde's constructors tell the kinds apart, so no message is parsed.
#[derive(Debug, PartialEq)]
pub enum Error {
    WrongType,
    Missing(&'static str),
    Repeated(&'static str),
    UnknownName(&'static [&'static str]),
    Refused,
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

impl ser::Error for Error {
    fn custom<T: Display>(_: T) -> Self {
        Self::Refused
    }
}

impl de::Error for Error {
    fn custom<T: Display>(_: T) -> Self {
        Self::Refused
    }

    fn invalid_type(_: de::Unexpected, _: &dyn de::Expected) -> Self {
        Self::WrongType
    }

    fn unknown_variant(_: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownName(known)
    }

    fn unknown_field(_: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownName(known)
    }

    fn missing_field(name: &'static str) -> Self {
        Self::Missing(name)
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::Repeated(name)
    }
}
