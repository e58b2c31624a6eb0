use serde::{Deserialize, Serialize};
use serde_with::{base64::Base64, serde_as, skip_serializing_none, DisplayFromStr};
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

#[derive(Serialize, Deserialize)]
pub struct Standard {
    shared: std::sync::Arc<str>,
    text: std::borrow::Cow<'static, str>,
    path: std::path::PathBuf,
    queue: VecDeque<std::num::NonZeroU8>,
    set: BTreeSet<i16>,
    by_number: HashMap<u16, bool>,
    by_level: BTreeMap<Level, u8>,
    wait: std::time::Duration,
    span: std::ops::Range<u8>,
    outcome: Result<u8, String>,
    address: std::net::Ipv4Addr,
    marker: std::marker::PhantomData<std::fs::File>,
}

#[derive(Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level { Low, High }

#[derive(Serialize, Deserialize)]
pub struct Stamped {
    id: uuid::Uuid,
    at: chrono::DateTime<chrono::Utc>,
    day: chrono::NaiveDate,
    #[serde(with = "chrono::serde::ts_seconds")]
    seen: chrono::DateTime<chrono::Utc>,
}

#[serde_as]
#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub struct Adapted {
    #[serde_as(as = "DisplayFromStr")]
    big: u64,
    #[serde_as(as = "Option<Vec<DisplayFromStr>>")]
    many: Option<Vec<i8>>,
    #[serde_as(as = "Base64")]
    blob: Vec<u8>,
    #[serde_as(as = "Vec<(_, _)>")]
    pairs: BTreeMap<u8, bool>,
    #[serde_as(as = "serde_with::Seq<(_, DisplayFromStr)>")]
    #[serde(default, skip_serializing_if = "HashMap::is_empty")]
    by_place: HashMap<(u8, bool), u8>,
    #[serde(default, with = "::serde_with::rust::double_option")]
    patch: Option<Option<u8>>,
}

/// The forms of most of these are found by asking, while the others are still unknown.
#[serde_as]
#[derive(Serialize, Deserialize)]
pub struct Converted {
    #[serde_as(as = "serde_with::BoolFromInt")]
    paid: bool,
    #[serde_as(as = "BTreeMap<DisplayFromStr, _>")]
    stock: BTreeMap<u8, bool>,
    #[serde_as(as = "serde_with::DurationSeconds<u64>")]
    wait: std::time::Duration,
    #[serde(with = "chrono::serde::ts_seconds_option")]
    seen: Option<chrono::DateTime<chrono::Utc>>,
    made: std::time::SystemTime,
    grid: [[u8; 2]; 2],
    nickname: Nickname,
}

#[derive(Serialize, Deserialize)]
pub struct Nickname(Option<String>);

#[derive(Serialize, Deserialize)]
pub enum Never {}

#[derive(Serialize, Deserialize)]
pub struct Faults(Vec<Never>);

#[serde_as]
#[derive(Serialize)]
pub struct Recipients(#[serde_as(as = "serde_with::OneOrMany<_>")] Vec<Level>);

#[derive(serde_repr::Serialize_repr, serde_repr::Deserialize_repr)]
#[repr(i8)]
pub enum Priority { Low = -1, Normal, Urgent = 9 }

#[derive(serde_with::SerializeDisplay, serde_with::DeserializeFromStr)]
pub enum Size { Small, Large }

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self { Self::Small => "S", Self::Large => "L" })
    }
}

impl std::str::FromStr for Size {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text { "S" | "tiny" => Ok(Self::Small), "L" => Ok(Self::Large), _ => Err("no such size") }
    }
}
