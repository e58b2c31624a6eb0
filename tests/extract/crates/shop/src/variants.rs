//! Each attribute of a variant, under each way of tagging.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::{BTreeMap, HashSet};

#[derive(Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[serde(rename_all(serialize = "UPPERCASE", deserialize = "lowercase"))]
pub enum Colour {
    #[serde(skip_deserializing)]
    Faded,
    Red,
    #[serde(rename(serialize = "ROSY"), alias = "pink")]
    Rose,
    Blue,
    #[serde(skip_serializing)]
    Any,
}

#[derive(Serialize, Deserialize)]
pub struct Palette { stock: BTreeMap<Colour, u8>, seen: HashSet<Colour> }

#[derive(Serialize, Deserialize)]
#[serde(rename_all_fields(serialize = "UPPERCASE", deserialize = "camelCase"))]
pub enum Command {
    #[serde(rename(serialize = "stopped", deserialize = "stop"))]
    Stop,
    #[serde(rename(serialize = "painted", deserialize = "paint"))]
    Paint { new_colour: Colour },
    #[serde(rename_all(serialize = "kebab-case"))]
    Wrap { with_bow: bool },
    Move(u8, #[serde(default)] u8),
    #[serde(skip_deserializing)]
    Report(u8),
    #[serde(skip_serializing)]
    Login { password: String },
    #[serde(with = "as_text")]
    Count(u8),
    #[serde(serialize_with = "as_text::serialize", deserialize_with = "as_text::deserialize")]
    Weigh(u8),
    #[serde(untagged)]
    Number(i8),
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "is", rename_all(serialize = "snake_case"))]
pub enum Notice {
    #[serde(skip_deserializing)]
    Made,
    SoldOut { colour: Colour },
    Restocked(Palette),
    #[serde(other)]
    Other,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "to")]
pub enum Audience { Staff, All }

#[derive(Serialize, Deserialize)]
pub struct Bulletin { #[serde(flatten)] audience: Audience, #[serde(flatten)] notice: Notice }

#[derive(Serialize, Deserialize)]
#[serde(tag = "t", content = "c", deny_unknown_fields, expecting = "an answer")]
pub enum Answer<'a, T = u8> {
    #[serde(rename(serialize = "yes"))]
    Yes,
    #[serde(rename(deserialize = "no"), borrow)]
    No(std::borrow::Cow<'a, str>),
    #[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
    Some(T, T),
}

/// The borrowed text is copied, so that the gate can hold the value.
#[derive(Serialize, Deserialize)]
pub struct Answered(#[serde(deserialize_with = "owned")] Answer<'static, u8>);

fn owned<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Answer<'static>, D::Error> {
    Ok(match Answer::deserialize(deserializer)? {
        Answer::Yes => Answer::Yes,
        Answer::No(why) => Answer::No(why.into_owned().into()),
        Answer::Some(a, b) => Answer::Some(a, b),
    })
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Amount {
    #[serde(skip_deserializing)]
    Exact(f64),
    Whole(u8),
    #[serde(skip_serializing)]
    Words(String),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Width { Fixed(u8), #[serde(with = "automatic")] Automatic }

mod automatic {
    use super::*;

    #[derive(Serialize, Deserialize)]
    enum Word { Auto }

    pub fn serialize<S: Serializer>(serializer: S) -> Result<S::Ok, S::Error> {
        Word::Auto.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
        Word::deserialize(deserializer).map(drop)
    }
}

#[derive(Deserialize)]
#[serde(variant_identifier, rename_all = "lowercase")]
enum Verb { Get, Put }

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Column { Name, Other(String) }

/// Identifiers only deserialise, so these are written by hand.
macro_rules! written_as {
    ($name:ty, $text:expr) => {
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let text: fn(&Self) -> &str = $text;
                serializer.serialize_str(text(self))
            }
        }
    };
}

written_as!(Verb, |verb| if matches!(verb, Verb::Get) { "get" } else { "put" });
written_as!(Column, |column| if let Column::Other(name) = column { name } else { "name" });

#[derive(Serialize, Deserialize)]
pub struct Query { verb: Verb, column: Column }

pub(crate) mod as_text {
    use super::*;

    pub fn serialize<S: Serializer>(number: &u8, serializer: S) -> Result<S::Ok, S::Error> {
        print!("A crate may print while it works, and leave the line open: ");
        serializer.collect_str(number)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
