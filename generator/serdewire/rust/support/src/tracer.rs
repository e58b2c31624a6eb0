//! A `Deserializer` that reads a tree as serde_json reads text, and notes what it is asked for.

use crate::dice::Dice;
use crate::tree::{Error, Json, Node, RAW_TEXT};
use serde::de::{self, value::MapDeserializer, DeserializeSeed, Visitor};
use std::any::type_name;

type Outcome<T> = Result<T, Error>;
type Names = &'static [&'static str];

pub struct Tracer<'a> {
    node: &'a mut Node,
    dice: &'a mut Dice,
    depth: usize,
    is_key: bool,
}

fn has_failure(node: &mut Node) -> bool {
    node.failed || node.children().into_iter().any(has_failure)
}

/// Runs a reader on a node, and marks the node if the reader fails there.
pub fn trace<T>(
    node: &mut Node,
    dice: &mut Dice,
    read: impl FnOnce(Tracer) -> Outcome<T>,
) -> Outcome<T> {
    let outcome = read(Tracer { node, dice, depth: 0, is_key: false });
    node.failed = outcome.is_err() && !has_failure(node);
    outcome
}

impl Tracer<'_> {
    fn read<S: DeserializeSeed<'static>>(self, seed: S) -> Outcome<S::Value> {
        self.node.types.push(type_name::<S::Value>());
        let outcome = seed.deserialize(Tracer { node: self.node, dice: self.dice, ..self });
        self.node.failed = outcome.is_err() && !has_failure(self.node);
        outcome
    }

    /// Notes a call, fills a hole, and refuses a value of another JSON type than is asked for.
    fn ask(&mut self, call: &'static str, names: Names, rust: &'static str) -> Outcome<Json> {
        let node = &mut *self.node;
        (node.call, node.names) = (call, names);
        // Any visitor may make any type. One that knows names is likely to be the type's own.
        if !names.is_empty() {
            node.types.push(rust);
        }
        if node.json == Json::Hole && self.is_key {
            node.json = self.dice.key(call, names);
        } else if node.json == Json::Hole {
            node.json = self.dice.invent(call, names, self.depth);
        }
        let is_number = call.ends_with(|last: char| last.is_ascii_digit()); // As in "u8" and "f64".
        let json = match node.json {
            Json::Text(key) if self.is_key && is_number => Json::Integer(key),
            Json::Text(key) if self.is_key && call == "bool" => Json::Bool(key == "true"),
            Json::Array(_) => Json::Array(Vec::new()),
            Json::Object(_) => Json::Object(Vec::new()),
            ref scalar => scalar.clone(),
        };
        let fits = match json {
            Json::Missing | Json::Verbatim(_) => false,
            _ if matches!(call, "any" | "ignored") => true,
            Json::Hole | Json::Null => call == "unit",
            Json::Bool(_) => call == "bool",
            Json::Integer(_) | Json::Float(_) => is_number,
            Json::Text(_) => matches!(call, "str" | "char" | "bytes" | "enum"),
            Json::Array(_) => matches!(call, "seq" | "tuple" | "bytes" | "struct"),
            Json::Object(_) => matches!(call, "map" | "struct" | "enum"),
        };
        fits.then_some(json).ok_or(Error::WrongType)
    }

    fn visit<V: Visitor<'static>>(
        mut self,
        call: &'static str,
        names: Names,
        visitor: V,
    ) -> Outcome<V::Value> {
        match self.ask(call, names, type_name::<V::Value>())? {
            _ if call == "ignored" => visitor.visit_unit(),
            Json::Hole | Json::Missing | Json::Verbatim(_) | Json::Null => visitor.visit_unit(),
            Json::Bool(flag) => visitor.visit_bool(flag),
            Json::Integer(digits) => visit_integer(digits, call, visitor),
            Json::Float(number) => visitor.visit_f64(number),
            Json::Text(text) if call == "bytes" => visitor.visit_borrowed_bytes(text.as_bytes()),
            // serde_json cannot lend a string that it had to unescape.
            Json::Text(text) if text.contains(|c| matches!(c, '"' | '\\' | '\0'..='\x1f')) => {
                visitor.visit_str(text)
            }
            Json::Text(text) => visitor.visit_borrowed_str(text),
            Json::Array(_) => self.members(|members| visitor.visit_seq(members)),
            Json::Object(_) => self.members(|members| visitor.visit_map(members)),
        }
    }

    /// Lets a visitor read a container, and refuses one that it does not read to its end.
    fn members<T>(self, visit: impl FnOnce(&mut Members) -> Outcome<T>) -> Outcome<T> {
        let rest = self.node.children().into_iter();
        let mut members = Members { rest, dice: self.dice, depth: self.depth + 1 };
        let value = visit(&mut members)?;
        members.rest.next().map_or(Ok(value), |_| Err(Error::Refused))
    }
}

fn visit_integer<V: Visitor<'static>>(digits: &str, call: &str, visitor: V) -> Outcome<V::Value> {
    let refused = |_| Error::Refused;
    match (call, digits.parse(), digits.parse()) {
        ("u128", ..) => visitor.visit_u128(digits.parse().map_err(refused)?),
        ("i128", ..) => visitor.visit_i128(digits.parse().map_err(refused)?),
        (_, Ok(unsigned), _) => visitor.visit_u64(unsigned),
        (_, _, Ok(signed)) => visitor.visit_i64(signed),
        _ => visitor.visit_f64(digits.parse().map_err(|_| Error::WrongType)?),
    }
}

macro_rules! asks {
    ($($method:ident: $call:literal),*) => {$(
        fn $method<V: Visitor<'static>>(self, visitor: V) -> Outcome<V::Value> {
            self.visit($call, &[], visitor)
        }
    )*};
}

impl de::Deserializer<'static> for Tracer<'_> {
    type Error = Error;

    asks!(deserialize_any: "any", deserialize_ignored_any: "ignored", deserialize_unit: "unit");
    asks!(deserialize_i8: "i8", deserialize_i16: "i16", deserialize_i32: "i32");
    asks!(deserialize_u8: "u8", deserialize_u16: "u16", deserialize_u32: "u32");
    asks!(deserialize_i64: "i64", deserialize_i128: "i128", deserialize_f32: "f32");
    asks!(deserialize_u64: "u64", deserialize_u128: "u128", deserialize_f64: "f64");
    asks!(deserialize_str: "str", deserialize_string: "str", deserialize_identifier: "str");
    asks!(deserialize_bytes: "bytes", deserialize_byte_buf: "bytes", deserialize_char: "char");
    asks!(deserialize_bool: "bool", deserialize_seq: "seq", deserialize_map: "map");

    fn deserialize_option<V: Visitor<'static>>(self, visitor: V) -> Outcome<V::Value> {
        if self.node.json == Json::Hole && !self.dice.takes_optional(self.depth) {
            self.node.json = Json::Null;
        }
        match self.node.json {
            Json::Missing | Json::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'static>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Outcome<V::Value> {
        self.visit("unit", &[], visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'static>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Outcome<V::Value> {
        if self.node.json == Json::Missing {
            return Err(Error::WrongType);
        }
        if !name.starts_with(RAW_TEXT) {
            return visitor.visit_newtype_struct(self);
        }
        if self.node.json == Json::Hole {
            self.node.json = self.dice.invent("any", &[], usize::MAX);
        }
        self.node.call = "raw";
        visitor.visit_map(MapDeserializer::new(std::iter::once((name, self.node.to_text()))))
    }

    fn deserialize_tuple<V: Visitor<'static>>(
        self,
        length: usize,
        visitor: V,
    ) -> Outcome<V::Value> {
        if self.node.json == Json::Hole {
            self.node.json = Json::Array(vec![Node::default(); length]);
        }
        self.visit("tuple", &[], visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'static>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Outcome<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'static>>(
        self,
        _: &'static str,
        fields: Names,
        visitor: V,
    ) -> Outcome<V::Value> {
        self.visit("struct", fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'static>>(
        mut self,
        _: &'static str,
        variants: Names,
        visitor: V,
    ) -> Outcome<V::Value> {
        self.ask("enum", variants, type_name::<V::Value>())?;
        visitor.visit_enum(self)
    }
}

/// The items of an array, or the keys and values of an object in turn.
struct Members<'a> {
    rest: std::vec::IntoIter<&'a mut Node>,
    dice: &'a mut Dice,
    depth: usize,
}

impl Members<'_> {
    fn next(&mut self, is_key: bool) -> Option<Tracer<'_>> {
        Some(Tracer { node: self.rest.next()?, dice: self.dice, depth: self.depth, is_key })
    }
}

impl de::SeqAccess<'static> for Members<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'static>>(
        &mut self,
        seed: S,
    ) -> Outcome<Option<S::Value>> {
        self.next(false).map(|item| item.read(seed)).transpose()
    }
}

impl de::MapAccess<'static> for Members<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'static>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        self.next(true).map(|key| key.read(seed)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'static>>(&mut self, seed: S) -> Outcome<S::Value> {
        self.next(false).ok_or(Error::Refused)?.read(seed)
    }
}

impl<'a> de::EnumAccess<'static> for Tracer<'a> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'static>>(self, seed: S) -> Outcome<(S::Value, Self)> {
        let mut name = match &self.node.json {
            Json::Text(name) => Node::text(name),
            Json::Object(members) if members.len() == 1 => members[0].0.clone(),
            _ => return Err(Error::Refused),
        };
        Ok((trace(&mut name, self.dice, |tracer| tracer.read(seed))?, self))
    }
}

impl<'a> Tracer<'a> {
    /// Returns the data of the variant that is being read.
    fn content(self) -> Outcome<Tracer<'a>> {
        let node = self.node.children().pop().ok_or(Error::WrongType)?;
        Ok(Tracer { node, dice: self.dice, depth: self.depth + 1, is_key: false })
    }
}

impl de::VariantAccess<'static> for Tracer<'_> {
    type Error = Error;

    fn unit_variant(self) -> Outcome<()> {
        match &self.node.json {
            Json::Object(members) if members[0].1.json == Json::Hole => {
                self.node.json = members[0].0.json.clone();
                Ok(())
            }
            Json::Object(members) if members[0].1.json != Json::Null => Err(Error::WrongType),
            _ => Ok(()),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'static>>(self, seed: S) -> Outcome<S::Value> {
        self.content()?.read(seed)
    }

    fn tuple_variant<V: Visitor<'static>>(self, length: usize, visitor: V) -> Outcome<V::Value> {
        de::Deserializer::deserialize_tuple(self.content()?, length, visitor)
    }

    fn struct_variant<V: Visitor<'static>>(self, fields: Names, visitor: V) -> Outcome<V::Value> {
        self.content()?.visit("struct", fields, visitor)
    }
}
