//! Enums that tolerate variants which they do not know, or know by an older name.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Payment {
    #[serde(alias = "credit_card")]
    Card { last_digits: String },
    Invoice { days: u8 },
    Cash,
    #[serde(other)]
    Unsupported,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "event", content = "data", rename_all = "kebab-case")]
pub enum Event {
    Paid(Payment),
    #[serde(alias = "delayed")]
    Late { hours: u32 },
    Closed,
    #[serde(other)]
    Ignored,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Delivery {
    #[serde(alias = "collect")]
    Pickup,
    #[serde(alias = "post")]
    Courier { name: String },
    Locker(u16),
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind")]
pub enum Refund {
    #[serde(alias = "Whole")]
    Full,
    #[serde(alias = "Part")]
    Partial { cents: u64 },
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Envelope {
    topic: String,
    payload: Box<RawValue>,
}
