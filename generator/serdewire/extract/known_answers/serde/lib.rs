//! Stands in for serde, and for a dependency whose types are used.

pub use serde_derive::Serde;

pub trait Serialize {
    fn serialize(&self, serializer: ());
}

pub trait Deserialize<'de> {
    fn deserialize(deserializer: ());
}

pub type Id = u16;
