use serde::{Deserialize, Serialize, Serializer};
/// JSON has no key for a unit, so the map is always empty.
#[derive(Serialize, Deserialize)]
pub struct Switch { pub global: std::collections::HashMap<(), ()> }

#[derive(Serialize, Deserialize)]
pub struct Commands { pub commands: Vec<String> }
/// Writes one key twice, and can read no input.
#[derive(Serialize, Deserialize)]
pub struct Registration { pub commands: Vec<String>, #[serde(flatten)] pub rest: Commands }

fn joined<S: Serializer>(lines: &[String], s: S) -> Result<S::Ok, S::Error> { s.serialize_str(&lines.join("\n")) }
/// No lines and one empty line are the same text, and only the first is left out.
#[derive(Serialize)]
pub struct Import { #[serde(serialize_with = "joined", skip_serializing_if = "Vec::is_empty")] pub changes: Vec<String> }
