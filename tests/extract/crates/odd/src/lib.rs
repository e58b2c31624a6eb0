use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::collections::*;
use std::net::Ipv4Addr;

pub mod old {
    use money_old::*;

    #[derive(serde::Serialize, serde::Deserialize)]
    pub struct OldOrder {
        pub price: Price,
    }
}

#[derive(Serialize, Deserialize)]
pub struct NewOrder {
    pub price: money::Price,
}

#[derive(Serialize, Deserialize)]
pub struct Aliased {
    pub id: ids::UserId,
    pub name: ids::MaybeName,
}

#[derive(Serialize, Deserialize)]
pub struct Conditions {
    #[cfg(tenant_api)]
    pub tenant: u8,
    #[cfg(any(windows, doc))]
    pub windows: u8,
    #[cfg(not(doc))]
    pub hidden: BTreeMap<String, money_old::Price>,
    #[cfg(debug_assertions)]
    pub trace: bool,
}

pub fn shadow() {
    #[derive(Serialize)]
    #[serde(rename_all = "UPPERCASE")]
    #[allow(dead_code)]
    struct Aliased {
        id: u8,
    }
}

#[derive(Serialize, Deserialize, Default)]
pub struct Meta {
    pub etag: String,
}

#[derive(Serialize, Deserialize)]
pub struct FlatIn {
    pub a: u8,
    #[serde(flatten, skip_deserializing)]
    pub meta: Meta,
}

#[derive(Serialize, Deserialize)]
pub struct FlatOut {
    pub a: u8,
    #[serde(flatten, skip_serializing)]
    pub meta: Option<Meta>,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Clear {
    #[serde(skip_serializing, default)]
    pub cache: u8,
    pub text: String,
}

pub struct PortDefault;

impl PortDefault {
    fn default() -> u16 {
        8080
    }
}

#[derive(Serialize, Deserialize)]
pub struct Port {
    #[serde(default = "PortDefault::default")]
    #[serde(rename(deserialize = "port", deserialize = "p"))]
    pub port: u16,
}

#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub struct Early {
    pub a: Option<u8>,
}

#[derive(Serialize, Deserialize)]
#[skip_serializing_none]
pub enum Late {
    One {
        a: Option<u8>,
    },
    Two {
        #[serde(skip_serializing_if = "Option::is_none")]
        a: Option<u8>,
    },
}

pub const LEN: usize = 1 + 1;

#[derive(Serialize, Deserialize)]
pub struct Row<const N: usize>(
    #[serde(bound(serialize = "[u8; N]: Serialize", deserialize = "[u8; N]: Deserialize<'de>"))]
    pub [u8; N],
);

#[derive(Serialize, Deserialize)]
pub struct Lists {
    pub row: Row<LEN>,
    pub small: SmallVec<Option<String>, 2>,
}

#[derive(Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    High = 3,
    Low = 1,
    Middle = 2,
}

#[derive(Serialize, Deserialize)]
pub struct Sorted {
    pub priorities: BTreeSet<Priority>,
    pub falling: BTreeSet<Reverse<u8>>,
    pub hosts: BTreeMap<Ipv4Addr, u8>,
}
