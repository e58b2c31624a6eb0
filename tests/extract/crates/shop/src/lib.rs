#![allow(dead_code)]

mod attributes;
pub mod by_hand;
pub mod generics;
pub mod libraries;
pub mod one_way;
pub mod variants;

pub use attributes::*;
pub use money::Currency;

pub mod v1 {
    #[derive(serde::Serialize, serde::Deserialize)]
    pub struct Item { pub id: u8 }
}

pub mod v2 {
    #[derive(serde::Serialize, serde::Deserialize)]
    pub struct Item { pub id: String, pub old: Option<super::v1::Item> }
}

#[cfg(feature = "gifts")]
#[cfg_attr(feature = "gifts", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub struct Gift { pub wrapping_paper: bool }

/// Without the feature `serde-human-readable`, each of these is a tuple or a number.
#[cfg(feature = "gifts")]
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Birthday {
    day: time::Date,
    hour: time::Time,
    local: time::PrimitiveDateTime,
    moment: time::OffsetDateTime,
    zone: time::UtcOffset,
    lasts: time::Duration,
    month: time::Month,
}
