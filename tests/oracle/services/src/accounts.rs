//! Fields that travel one way, or under two names.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::net::IpAddr;
use url::Url;
use uuid::Uuid;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Login {
    user: String,
    #[serde(skip_serializing)]
    #[allow(dead_code)]
    password: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Account {
    #[serde(rename(serialize = "displayName", deserialize = "display_name"))]
    name: String,
    #[serde(rename(serialize = "mail", deserialize = "email"))]
    email: Option<String>,
    #[serde(skip_serializing, default)]
    #[allow(dead_code)]
    api_token: Option<String>,
    #[serde(skip_deserializing)]
    login_count: u32,
    #[serde(alias = "tz")]
    zone: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Session {
    user: String,
    #[serde(skip_deserializing, default = "Uuid::new_v4")]
    id: Uuid,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Webhook {
    target: Url,
    fallback: Option<Url>,
    allowed: Vec<IpAddr>,
}
