//! Creating, changing and listing orders.

use chrono::{DateTime, NaiveDate, Utc};
use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::rust::double_option;
use std::collections::BTreeSet;
use std::num::NonZeroU32;
use uuid::Uuid;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct OrderId(Uuid);

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct CustomerId(Uuid);

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Pending,
    #[serde(alias = "dispatched", alias = "sent")]
    Shipped,
    Cancelled,
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    sku: String,
    quantity: NonZeroU32,
    unit_price: Decimal,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Order {
    id: OrderId,
    customer: CustomerId,
    status: Status,
    lines: Vec<Line>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    tags: BTreeSet<String>,
    created_at: DateTime<Utc>,
    deliver_on: Option<NaiveDate>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CreateOrder {
    #[serde(default = "Uuid::new_v4")]
    idempotency_key: Uuid,
    customer: CustomerId,
    lines: Vec<Line>,
    #[serde(default = "euro", skip_serializing_if = "is_euro")]
    currency: String,
    #[serde(default = "five", skip_serializing_if = "is_five")]
    priority: u8,
    /// A missing key reads as 0, but it is 1 that is left out.
    #[serde(default, skip_serializing_if = "is_one")]
    parcels: u16,
}

fn euro() -> String {
    "EUR".into()
}

fn is_euro(currency: &str) -> bool {
    currency == "EUR"
}

fn five() -> u8 {
    5
}

fn is_five(priority: &u8) -> bool {
    *priority == 5
}

fn is_one(parcels: &u16) -> bool {
    *parcels == 1
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PatchOrder {
    #[serde(default, with = "double_option", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    note: Option<Option<String>>,
    #[serde(default, with = "double_option", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<NaiveDate>")]
    deliver_on: Option<Option<NaiveDate>>,
    #[serde(default, with = "double_option", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Line>")]
    gift: Option<Option<Line>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Status>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Cursor {
    after: String,
    remaining: Option<u32>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct OrderPage {
    orders: Vec<Order>,
    #[serde(flatten)]
    cursor: Option<Cursor>,
    total: u64,
}
