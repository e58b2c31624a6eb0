use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What a customer asked for.
///
/// It has a second paragraph.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Order {
    /// Counted from one.
    #[serde(alias = "no", alias = "nr")]
    pub order_number: u32,
    pub price: money::Price,
    #[serde(skip)]
    pub cache: Option<std::fs::File>,
    #[serde(rename = "a \"quoted\" key")]
    pub r#type: bool,
    wrapping: Wrapping,
    #[serde(with = "RateDef")]
    pub tax: money::Rate,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "money::Rate")]
struct RateDef { #[serde(getter = "money::Rate::percent")] percent: u8 }

impl From<RateDef> for money::Rate {
    fn from(rate: RateDef) -> Self { Self { percent: rate.percent } }
}

#[derive(Serialize, Deserialize)]
struct Wrapping {
    #[serde(default = "layers")]
    layers: u8,
}

fn layers() -> u8 { 2 }
fn three() -> u8 { 3 }
fn is_three(number: &u8) -> bool { *number == 3 }
fn is_unlimited(number: &i32) -> bool { *number == -1 }
fn ticket() -> u64 {
    static NEXT: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
    NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed)
}

#[derive(Serialize, Deserialize)]
pub struct Delivery {
    #[serde(default = "three", skip_serializing_if = "is_three")]
    tries: u8,
    #[serde(default, skip_serializing_if = "is_unlimited")]
    limit: i32,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    note: String,
}

#[derive(Serialize, Deserialize)]
pub struct Queued {
    #[serde(default = "ticket")]
    ticket: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Paging { size: u16, order: String, after: Option<u32> }

impl Default for Paging {
    fn default() -> Self { Self { size: 50, order: "newest".into(), after: None } }
}

#[derive(Serialize, Deserialize)]
pub struct Account {
    #[serde(rename(serialize = "userName", deserialize = "user"))]
    name: String,
    #[serde(skip_serializing)]
    password: String,
    #[serde(skip_deserializing)]
    visits: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename = "receipt")]
pub struct Receipt { total: u32 }

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Proof { Receipt(Receipt), Number(u32) }

/// Rust writes the tag, and refuses it as an unknown key.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename(serialize = "refund", deserialize = "back"), deny_unknown_fields)]
pub struct Refund { total: u32 }

#[derive(Serialize, Deserialize)]
pub struct Line(
    String,
    #[serde(default = "three")] u8,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<bool>,
);

#[derive(Serialize, Deserialize)]
#[serde(default = "unit_box", crate = "::serde")]
pub struct Extent(u8, u8);

fn unit_box() -> Extent { Extent(1, 2) }

#[derive(Serialize, Deserialize)]
#[serde(default = "first_aisle", rename_all(serialize = "UPPERCASE", deserialize = "camelCase"))]
#[serde(bound(serialize = "", deserialize = ""))]
pub struct Aisle {
    #[serde(serialize_with = "crate::variants::as_text::serialize")]
    #[serde(deserialize_with = "crate::variants::as_text::deserialize")]
    aisle_number: u8,
    #[serde(bound = "", rename(serialize = "sign"))]
    name: String,
    #[serde(deserialize_with = "null_as_empty", skip_serializing_if = "Vec::is_empty")]
    shelves: Vec<u8>,
}

fn first_aisle() -> Aisle { Aisle { aisle_number: 1, name: "first".into(), shelves: vec![] } }

fn null_as_empty<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Sku { code: String, #[serde(skip)] checked: bool }

#[derive(Serialize, Deserialize)]
pub struct Nothing;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING-KEBAB-CASE")]
pub enum Status {
    /// Not paid yet.
    #[serde(alias = "new")]
    StillOpen,
    #[serde(skip)]
    Internal,
    Shipped,
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum Event {
    #[serde(alias = "made")]
    Placed { order_number: u32 },
    #[serde(rename_all = "UPPERCASE")]
    Paid { in_full: bool },
    Sealed(Seal),
    #[serde(other)]
    Other,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seal { by: String }

#[derive(Serialize, Deserialize)]
pub struct Parcel {
    first: u8,
    #[serde(flatten)]
    paging: Paging,
    last: u8,
    #[serde(flatten)]
    rest: BTreeMap<String, u8>,
}

#[derive(Serialize, Deserialize)]
pub struct Envelope { first: u8, #[serde(flatten)] sender: Option<Sender> }

#[derive(Serialize, Deserialize)]
struct Sender { street: String, floor: Option<u8> }

#[derive(Serialize, Deserialize)]
#[serde(from = "(u8, u8)", into = "(u8, u8)")]
#[derive(Clone)]
pub struct Shelf { row: u8, column: u8 }

impl From<(u8, u8)> for Shelf {
    fn from((row, column): (u8, u8)) -> Self { Self { row, column } }
}

impl From<Shelf> for (u8, u8) {
    fn from(shelf: Shelf) -> Self { (shelf.row, shelf.column) }
}

#[derive(Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Percent(u32);

impl TryFrom<u32> for Percent {
    type Error = &'static str;
    fn try_from(number: u32) -> Result<Self, Self::Error> {
        if number <= 100 { Ok(Self(number)) } else { Err("over 100") }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Label {
    first: u8,
    #[serde(flatten)]
    rest: BTreeMap<String, u8>,
    last: u8,
}

/// Rust cannot read this, since the one key fills only one of the two fields.
#[derive(Serialize, Deserialize)]
pub struct Twice { first: u8, #[serde(flatten)] label: Label }
