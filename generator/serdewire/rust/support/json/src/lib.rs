//! Lends `Value` to the copy of a crate that has generic types and does not use serde_json.

pub use serde_json::Value;
