//! Impls whose form shows only when they run.

use serde::{de::Error, Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{json, Value};
use std::collections::BTreeMap;

/// Writes both impls for a type that passes through another one.
macro_rules! through {
    ($name:ty, $wire:ty, $write:expr, $read:expr) => {
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let write: fn(&Self) -> $wire = $write;
                write(self).serialize(serializer)
            }
        }
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read: fn($wire) -> Option<Self> = $read;
                read(<$wire>::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("refused"))
            }
        }
    };
}

pub enum Carrier { Post, Bike, Other(String) }

through!(
    Carrier,
    String,
    |carrier| match carrier {
        Carrier::Post => "royal/mail".into(),
        Carrier::Bike => "bike".into(),
        Carrier::Other(name) => name.clone(),
    },
    |name| Some(match name.as_str() {
        "royal/mail" => Carrier::Post,
        "bike" => Carrier::Bike,
        _ => Carrier::Other(name),
    })
);

pub struct Flags(u8);

through!(Flags, u8, |flags| flags.0, |bits| (bits < 16).then_some(Flags(bits)));

/// Such as "SHOP-12".
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Coupon(u16);

through!(
    Coupon,
    String,
    |coupon| format!("SHOP-{}", coupon.0),
    |text| text.strip_prefix("SHOP-")?.parse().ok().map(Coupon)
);

pub struct Corner { x: i16, y: i16 }

through!(Corner, (i16, i16), |corner| (corner.x, corner.y), |(x, y)| Some(Corner { x, y }));

enum Side { Left, Right }

through!(
    Side,
    String,
    |side| if matches!(side, Side::Left) { "port" } else { "starboard" }.into(),
    |text| match text.as_str() { "port" => Some(Side::Left), "starboard" => Some(Side::Right), _ => None }
);

#[derive(Serialize, Deserialize)]
pub struct Berth { side: Side, other_side: Side }

#[derive(Serialize, Deserialize)]
pub struct Text { words: String }

#[derive(Serialize, Deserialize)]
pub struct Photo { width: u16 }

pub enum Block { Text(Text), Photo(Photo), Unknown(Value) }

through!(
    Block,
    Value,
    |block| match block {
        Block::Text(text) => json!({"is": "text", "words": text.words}),
        Block::Photo(photo) => json!({"is": "photo", "width": photo.width}),
        Block::Unknown(value) => value.clone(),
    },
    |value| match value.get("is")?.as_str()? {
        "text" => serde_json::from_value(value).ok().map(Block::Text),
        "photo" => serde_json::from_value(value).ok().map(Block::Photo),
        _ => Some(Block::Unknown(value)),
    }
);

fn text_or_lines<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Text>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Form { Short(String), Full(Vec<Text>) }
    Ok(match Form::deserialize(deserializer)? {
        Form::Short(words) => vec![Text { words }],
        Form::Full(lines) => lines,
    })
}

#[derive(Serialize, Deserialize)]
pub struct Review {
    #[serde(deserialize_with = "text_or_lines")]
    lines: Vec<Text>,
}

pub struct Outline(Vec<[u8; 2]>);

through!(
    Outline,
    Vec<u8>,
    |outline| outline.0.concat(),
    |flat| (flat.len() % 2 == 0).then(|| Outline(flat.chunks(2).map(|p| [p[0], p[1]]).collect()))
);

fn only_extensions<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, Value>, D::Error> {
    let mut all = BTreeMap::<String, Value>::deserialize(deserializer)?;
    all.retain(|key, _| key.starts_with("ext:"));
    Ok(all)
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Tags { List(Vec<String>), Map(BTreeMap<String, String>) }

impl Default for Tags {
    fn default() -> Self { Self::List(Vec::new()) }
}

fn has_no_tags(tags: &Tags) -> bool {
    match tags { Tags::List(list) => list.is_empty(), Tags::Map(map) => map.is_empty() }
}

#[derive(Serialize, Deserialize)]
pub struct Listing {
    #[serde(default, skip_serializing_if = "has_no_tags")]
    pub tags: Tags,
    #[serde(flatten, deserialize_with = "only_extensions")]
    extensions: BTreeMap<String, Value>,
    #[serde(flatten)]
    state: State,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "state")]
enum State {
    Draft,
    /// serde reads a struct from an empty list too, but that is no second empty value.
    Live { #[serde(default, skip_serializing_if = "Notes::is_empty")] notes: Notes },
}

#[derive(Serialize, Deserialize, Default)]
pub struct Notes { #[serde(default, skip_serializing_if = "Vec::is_empty")] lines: Vec<u8> }

impl Notes {
    fn is_empty(&self) -> bool { self.lines.is_empty() }
}

#[derive(Serialize, Deserialize)]
pub struct Discounts {
    #[serde(alias = "all")]
    general: u8,
    #[serde(flatten)]
    by_coupon: BTreeMap<Coupon, u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<u8>,
}

/// A `Value` keeps only the last of a repeated key.
fn through_a_value<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Photo, D::Error> {
    serde_json::from_value(Value::deserialize(deserializer)?).map_err(D::Error::custom)
}

#[derive(Serialize, Deserialize)]
pub struct Relayed { #[serde(deserialize_with = "through_a_value")] photo: Photo }
