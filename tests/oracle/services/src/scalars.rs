//! Library types that JSON holds as strings or numbers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::base64::{Base64, Standard, UrlSafe};
use serde_with::formats::Unpadded;
use serde_with::{serde_as, DisplayFromStr};
use std::num::{NonZeroI16, NonZeroU64};
use std::time::Duration;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct ChronoTimes {
    utc: Option<chrono::DateTime<chrono::Utc>>,
    offset: Option<chrono::DateTime<chrono::FixedOffset>>,
    naive: Option<chrono::NaiveDateTime>,
    date: Option<chrono::NaiveDate>,
    time: Option<chrono::NaiveTime>,
}

/// schemars does not know the crate `time`, so services describe its types by hand.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct TimeTimes {
    #[serde(with = "time::serde::rfc3339")]
    #[schemars(with = "String")]
    at: time::OffsetDateTime,
    #[schemars(with = "Option<String>")]
    date: Option<time::Date>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct JiffTimes {
    stamp: Option<jiff::Timestamp>,
    civil: Option<jiff::civil::DateTime>,
    date: Option<jiff::civil::Date>,
    time: Option<jiff::civil::Time>,
}

#[serde_as]
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Blobs {
    #[serde_as(as = "Base64")]
    #[schemars(with = "String")]
    standard: Vec<u8>,
    #[serde_as(as = "Base64<Standard, Unpadded>")]
    #[schemars(with = "String")]
    unpadded: Vec<u8>,
    #[serde_as(as = "Base64<UrlSafe>")]
    #[schemars(with = "String")]
    url_safe: Vec<u8>,
    #[serde_as(as = "Base64<UrlSafe, Unpadded>")]
    #[schemars(with = "String")]
    token: Vec<u8>,
}

#[serde_as]
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Numbers {
    #[serde_as(as = "DisplayFromStr")]
    snowflake: u64,
    #[serde_as(as = "Option<DisplayFromStr>")]
    offset: Option<i16>,
    #[serde_as(as = "Option<DisplayFromStr>")]
    ratio: Option<f64>,
    #[serde_as(as = "Option<DisplayFromStr>")]
    weight: Option<f32>,
    amount: Option<rust_decimal::Decimal>,
    count: Option<NonZeroU64>,
    step: Option<NonZeroI16>,
    timeout: Option<Duration>,
}
