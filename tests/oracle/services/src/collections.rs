//! Each kind of set and map, since each has an order of its own.

use indexmap::{IndexMap, IndexSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use uuid::Uuid;

/// The variants are not in alphabetical order, and schemars moves a documented one last.
#[derive(Serialize, Deserialize, JsonSchema, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[serde(rename_all = "lowercase")]
pub enum Region {
    /// Where the shop began.
    West,
    North,
    East,
}

/// As the key of a map, schemars writes this enum as closed `properties`.
#[derive(Serialize, Deserialize, JsonSchema, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Size {
    Small,
    Medium,
    Large,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Sets {
    sorted: BTreeSet<String>,
    numbers: BTreeSet<i32>,
    regions: BTreeSet<Region>,
    pairs: BTreeSet<(u8, String)>,
    hashed: HashSet<String>,
    ids: Option<HashSet<Uuid>>,
    inserted: IndexSet<String>,
    plain: Vec<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Maps {
    sorted: BTreeMap<String, u8>,
    hashed: HashMap<String, u8>,
    inserted: IndexMap<String, u8>,
    by_number: HashMap<u16, bool>,
    by_region: BTreeMap<Region, u32>,
    by_size: BTreeMap<Size, u32>,
    hashed_by_size: HashMap<Size, Vec<u8>>,
    by_id: BTreeMap<Uuid, String>,
    nested: HashMap<String, BTreeSet<u8>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Labels {
    name: String,
    #[serde(flatten)]
    rest: HashMap<String, String>,
    version: u8,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Headers {
    host: String,
    #[serde(flatten)]
    rest: IndexMap<String, String>,
}
