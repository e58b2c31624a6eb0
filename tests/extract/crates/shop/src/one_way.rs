//! Types that the gate cannot take as they are.

use serde::{Deserialize, Serialize};

fn port() -> u16 { 8080 }

#[derive(Deserialize)]
pub struct Config {
    #[serde(default = "port")]
    pub port: u16,
    #[serde(default = "port")]
    hidden_port: u16,
}

#[derive(Serialize)]
pub struct Summary { lines: &'static [u32], secret: Secret }

struct Secret;

impl Serialize for Secret {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str("***")
    }
}

#[derive(Serialize, Deserialize)]
pub struct Borrowed<'a> { name: &'a str, #[serde(borrow)] nick: std::borrow::Cow<'a, str> }

#[derive(Serialize, Deserialize)]
pub struct Owning<'a> { name: std::borrow::Cow<'a, str> }
