//! A `Serializer` that writes what serde_json would, and notes each call.

use crate::tree::{leak, Error, Json, Node, RAW_TEXT};
use serde::ser::{self, Serialize};
use std::any::type_name;

type Outcome<T = Node> = Result<T, Error>;

pub struct Recorder;

/// Records a value under the name of its type.
pub fn record<T: Serialize + ?Sized>(value: &T) -> Outcome {
    Ok(typed(value.serialize(Recorder)?, type_name::<T>()))
}

fn typed(mut node: Node, name: &'static str) -> Node {
    node.types.insert(0, name.trim_start_matches('&'));
    node
}

fn in_variant(variant: Option<&'static str>, content: Node) -> Node {
    match variant {
        Some(name) => Node::new("variant", Json::Object(vec![(Node::text(name), content)])),
        None => content,
    }
}

fn float(call: &'static str, number: f64) -> Outcome {
    Ok(Node::new(call, if number.is_finite() { Json::Float(number) } else { Json::Null }))
}

macro_rules! integers {
    ($($method:ident: $type:ident),*) => {$(
        fn $method(self, number: $type) -> Outcome {
            Ok(Node::new(stringify!($type), Json::Integer(leak(number.to_string()))))
        }
    )*};
}

impl ser::Serializer for Recorder {
    type Ok = Node;
    type Error = Error;
    type SerializeSeq = Container;
    type SerializeTuple = Container;
    type SerializeTupleStruct = Container;
    type SerializeTupleVariant = Container;
    type SerializeMap = Container;
    type SerializeStruct = Container;
    type SerializeStructVariant = Container;

    integers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    integers!(serialize_i128: i128, serialize_u128: u128);

    fn serialize_bool(self, flag: bool) -> Outcome {
        Ok(Node::new("bool", Json::Bool(flag)))
    }

    fn serialize_f32(self, number: f32) -> Outcome {
        // An f32 is written as its own shortest decimal, which is not that of the f64.
        float("f32", number.to_string().parse().unwrap_or(f64::NAN))
    }

    fn serialize_f64(self, number: f64) -> Outcome {
        float("f64", number)
    }

    fn serialize_char(self, letter: char) -> Outcome {
        Ok(Node::new("char", Json::Text(leak(letter))))
    }

    fn serialize_str(self, text: &str) -> Outcome {
        Ok(Node::new("str", Json::Text(leak(text))))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Outcome {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        record(value)
    }

    fn serialize_unit(self) -> Outcome {
        Ok(Node::new("unit", Json::Null))
    }

    fn serialize_unit_struct(self, _: &'static str) -> Outcome {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, name: &'static str) -> Outcome {
        self.serialize_str(name)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Outcome {
        record(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        value: &T,
    ) -> Outcome {
        Ok(in_variant(Some(name), record(value)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Outcome<Container> {
        Container::open("seq", None)
    }

    fn serialize_tuple(self, _: usize) -> Outcome<Container> {
        Container::open("tuple", None)
    }

    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Outcome<Container> {
        Container::open("tuple", None)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Outcome<Container> {
        Container::open("tuple", Some(name))
    }

    fn serialize_map(self, _: Option<usize>) -> Outcome<Container> {
        Container::open("map", None)
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Outcome<Container> {
        Container::open(if name.starts_with(RAW_TEXT) { "raw" } else { "struct" }, None)
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Outcome<Container> {
        Container::open("struct", Some(name))
    }
}

/// An array or an object that is being written. An array has no keys.
pub struct Container {
    call: &'static str,
    variant: Option<&'static str>,
    keys: Vec<Node>,
    values: Vec<Node>,
}

impl Container {
    fn open(call: &'static str, variant: Option<&'static str>) -> Outcome<Self> {
        Ok(Self { call, variant, keys: Vec::new(), values: Vec::new() })
    }

    fn add(&mut self, value: Outcome) -> Outcome<()> {
        self.values.push(value?);
        Ok(())
    }

    fn close(self) -> Outcome {
        let json = match (self.call, self.values.first().map(|value| &value.json)) {
            ("raw", Some(&Json::Text(text))) => Json::Verbatim(text),
            ("seq" | "tuple", _) => Json::Array(self.values),
            _ => Json::Object(self.keys.into_iter().zip(self.values).collect()),
        };
        Ok(in_variant(self.variant, Node::new(self.call, json)))
    }
}

macro_rules! containers {
    ($($trait:ident::$method:ident($($key:ident)?)),*) => {$(
        impl ser::$trait for Container {
            type Ok = Node;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(
                &mut self,
                $($key: &'static str,)?
                value: &T,
            ) -> Outcome<()> {
                $(self.keys.push(Node::text($key));)?
                self.add(record(value))
            }

            fn end(self) -> Outcome {
                self.close()
            }
        }
    )*};
}

containers!(
    SerializeSeq::serialize_element(),
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(key),
    SerializeStructVariant::serialize_field(key)
);

impl ser::SerializeMap for Container {
    type Ok = Node;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome<()> {
        let text = record(key)?.as_key().ok_or(Error::WrongType)?;
        self.keys.push(Node::text(text));
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
        self.add(record(value))
    }

    fn end(self) -> Outcome {
        self.close()
    }
}
