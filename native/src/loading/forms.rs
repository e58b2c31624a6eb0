//! Loading library types, and what hand-written Rust adds to a shape.

use pyo3::prelude::*;

use super::{integer, malformed, split, Loader};
use crate::library::{self, AsText, Converter, Library};
use crate::object::{Any, Constructor};
use crate::rules::Rule;
use crate::table::*;

/// `is_text` says that Python holds the value as a string.
fn node_of(library: impl Library, is_text: bool) -> Node {
    let converter: Box<dyn Converter> = match is_text {
        true => Box::new(AsText(library)),
        false => Box::new(library),
    };
    let form = converter.form();
    Node::Library(converter, form)
}

pub fn library(entry: &Any<'_>) -> PyResult<Node> {
    let (entry, is_text) = entry.extract()?;
    let (kind, rest) = split(&entry)?;
    let constructor = || Constructor::new(&rest.get_item(0)?.cast_into()?);
    Ok(match kind.as_str() {
        "uuid" => {
            let (class, unknown) = rest.extract()?;
            node_of(library::Uuid::new(&class, unknown)?, is_text)
        }
        "time" => {
            let (origin, class, precise, zones): (String, _, _, _) = rest.extract()?;
            node_of(
                library::Temporal::new(&origin, &class, precise, zones)?,
                is_text,
            )
        }
        "base64" => {
            let (is_url_safe, is_padded) = rest.extract()?;
            node_of(library::Base64::new(is_url_safe, is_padded), is_text)
        }
        "duration" => {
            let (plain, precise) = rest.extract()?;
            node_of(library::Duration::new(&plain, &precise)?, false)
        }
        "decimal" => node_of(library::Decimal(constructor()?), is_text),
        "raw" => node_of(library::RawValue(constructor()?), false),
        "int" => node_of(library::IntegerText(integer(&rest)?), false),
        "f32" | "f64" => node_of(
            library::FloatText {
                is_single: kind == "f32",
            },
            false,
        ),
        _ => return Err(malformed("library type")),
    })
}

fn json_type(name: &str) -> PyResult<JsonType> {
    match name {
        "object" => Ok(JsonType::Object),
        "string" => Ok(JsonType::String),
        "integer" => Ok(JsonType::Integer),
        _ => Err(malformed("JSON type")),
    }
}

impl Loader {
    pub(super) fn rule(&mut self, entry: &Any<'_>) -> PyResult<Rule> {
        let (kind, rest) = split(entry)?;
        let mut hold_all =
            |values: Vec<Any>| values.into_iter().map(|value| self.hold(value)).collect();
        Ok(match kind.as_str() {
            "try from" => {
                let (chunks, excluded) = rest.extract()?;
                Rule::TryFrom {
                    chunks,
                    excluded: hold_all(excluded),
                }
            }
            "unsent" => Rule::Unsent(hold_all(rest.get_item(0)?.extract()?)),
            "time" => {
                let (is_date, is_duration, has_offset) = rest.extract()?;
                Rule::Time {
                    is_date,
                    is_duration,
                    has_offset,
                }
            }
            _ => return Err(malformed("check")),
        })
    }

    pub(super) fn short_form(&mut self, entry: &Any<'_>) -> PyResult<ShortForm> {
        let (kind, rest) = split(entry)?;
        Ok(match kind.as_str() {
            "constant" => {
                let (value, text) = rest.extract()?;
                ShortForm::Constant {
                    value: self.hold(value),
                    text,
                }
            }
            _ if rest.is_empty()? => ShortForm::Respelled(json_type(&kind)?),
            _ => {
                let (before, after) = rest.extract()?;
                ShortForm::Template(json_type(&kind)?, before, after)
            }
        })
    }
}
