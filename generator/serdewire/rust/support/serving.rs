//! Answers questions about the registered places, one on each line.
//!
//! This file is a module of the program, and not of the library, because it uses serde_json.

use serde_json::{json, Value as Message};
use serdewire_support::{guarded, leak, Entry, Format, Json, Node, Registry, Value};
use std::collections::HashMap;
use std::io::{BufRead, Write};

pub struct SerdeJson;

impl Format for SerdeJson {
    fn read<T: serde::Deserialize<'static>>(input: &'static [u8]) -> Result<T, String> {
        serde_json::from_slice(input).map_err(|error| error.to_string())
    }

    fn write<T: serde::Serialize>(value: &T) -> Result<String, String> {
        serde_json::to_string(value).map_err(|error| error.to_string())
    }
}

/// Serves until the input ends. The first argument starts each answer's line, since the crate may
/// print too. The second is a JSON file with the id of the place that each type's name stands for.
pub fn serve(registry: &Registry) -> std::io::Result<()> {
    // A panic is an answer, and printing a backtrace for each would be slow.
    std::panic::set_hook(Box::new(|_| {}));
    let mut arguments = std::env::args().skip(1);
    let mark = arguments.next().unwrap_or_default();
    let ids: HashMap<String, String> = match arguments.next() {
        Some(file) => serde_json::from_slice(&std::fs::read(file)?)?,
        None => HashMap::new(),
    };
    for line in std::io::stdin().lock().lines() {
        let question: Message = serde_json::from_str(&line?)?;
        let name = question["type"].as_str().unwrap_or_default();
        let answer = match registry.get(ids.get(name).map_or(name, String::as_str)) {
            _ if question["offer"].is_string() => readers_of(registry, &question),
            Some(entry) => Asked { registry, entry }.answer(&question),
            None => json!({ "error": format!("no Rust type for {name}") }),
        };
        std::io::stdout().write_all(format!("\n{mark}{answer}\n").as_bytes())?;
    }
    Ok(())
}

/// Returns those of the `types` that read the text `offer`.
fn readers_of(registry: &Registry, question: &Message) -> Message {
    let input = leak(question["offer"].as_str().unwrap_or_default()).as_bytes();
    let reads = |id: &&Message| {
        let read = id.as_str().and_then(|id| registry.get(id)?.read);
        read.is_some_and(|read| matches!(guarded(|| read(input)), Some(Ok(_))))
    };
    json!({ "types": items(&question["types"]).iter().filter(reads).collect::<Vec<_>>() })
}

fn items(message: &Message) -> &[Message] {
    message.as_array().map_or(&[], Vec::as_slice)
}

/// Runs the crate's code, and turns a panic into an error with its message.
fn attempt(run: impl FnOnce() -> Result<Message, String>) -> Message {
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run));
    let outcome = outcome.unwrap_or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(panic.downcast_ref::<&str>().copied());
        Err(format!("panicked: {}", message.unwrap_or("no message")))
    });
    outcome.unwrap_or_else(|error| json!({ "error": error }))
}

struct Asked<'r> {
    registry: &'r Registry,
    entry: &'r Entry,
}

impl Asked<'_> {
    fn answer(&self, question: &Message) -> Message {
        let has = |key| question.get(key).is_some();
        if let Some(number) = question["build"].as_u64() {
            attempt(|| self.build(number as usize))
        } else if has("describe") {
            self.describe()
        } else if has("outputs") {
            let built = (0..self.entry.values()).map(|number| attempt(|| self.build(number)));
            json!({ "outputs": built.filter_map(|mut a| a.get_mut("output").map(Message::take)).collect::<Vec<_>>() })
        } else if has("recorded") {
            self.recorded()
        } else if has("show") {
            self.show()
        } else if has("trace") {
            self.trace(tree_of(&question["trace"]))
        } else if has("default") {
            let value = self.entry.default.as_ref().and_then(guarded);
            value.map_or(json!({ "error": "no default" }), |value| self.shown(&value))
        } else {
            attempt(|| self.round_trip(question))
        }
    }

    fn round_trip(&self, case: &Message) -> Result<Message, String> {
        let input = match case["input"].as_str() {
            Some(text) => text.as_bytes().to_vec(),
            None => from_base64(case["input_b64"].as_str().unwrap_or_default()),
        };
        let value = self.entry.read.ok_or("the type does not deserialise")?(input.leak())?;
        Ok(match self.entry.write {
            Some(write) => json!({ "output": write(&*value)? }),
            None => json!({ "read": true }),
        })
    }

    fn describe(&self) -> Message {
        let (entry, values) = (self.entry, self.entry.values());
        let is_built = |number| attempt(|| self.build(number)).get("output").is_some();
        let values = if entry.write.is_some() && (0..values).any(is_built) { values } else { 0 };
        json!({ "reads": entry.read.is_some(), "writes": entry.write.is_some(), "values": values })
    }

    fn build(&self, number: usize) -> Result<Message, String> {
        let write = self.entry.write.ok_or("the type does not serialise")?;
        let value = self.entry.build(self.registry, number).ok_or("no value could be built")?;
        let output = write(&*value)?;
        let (_, skipped) = self.entry.parts(&*value, self.registry);
        if self.entry.is_hand_written || skipped.is_empty() || !output.starts_with('{') {
            return Ok(json!({ "output": output }));
        }
        let member = |(key, node): &(&str, Node)| format!("{}:{}", json!(key), node.to_text());
        let mut members: Vec<String> = skipped.iter().map(member).collect();
        members
            .extend(Some(output[1..output.len() - 1].to_owned()).filter(|rest| !rest.is_empty()));
        Ok(json!({ "output": output, "input": format!("{{{}}}", members.join(",")) }))
    }

    fn values(&self) -> impl Iterator<Item = Value> + '_ {
        (0..self.entry.values()).filter_map(|number| self.entry.build(self.registry, number))
    }

    /// Returns all that a place shows by itself: what it writes, and the inputs that it accepts.
    fn show(&self) -> Message {
        let accepted = self.entry.accepted(self.registry).iter();
        let mut answer = json!({ "reads": self.entry.can_trace() });
        answer["built"] = self.values().map(|value| self.shown(&value)).collect();
        answer["accepted"] = accepted.map(|input| self.trace(input.clone())).collect();
        answer
    }

    /// Returns just the texts of what `show` has as outputs.
    fn recorded(&self) -> Message {
        let accepted = self.entry.accepted(self.registry).iter();
        let read = accepted.filter_map(|input| self.entry.trace(&mut input.clone()).ok());
        let nodes = self.values().chain(read).filter_map(|value| self.entry.record(&*value));
        json!({ "outputs": nodes.map(|node| node.to_text()).collect::<Vec<_>>() })
    }

    fn trace(&self, mut input: Node) -> Message {
        match self.entry.trace(&mut input) {
            Ok(value) => {
                let mut answer = self.shown(&value);
                answer["input"] = self.with_notes(&input);
                answer
            }
            Err(error) => json!({ "error": error.to_string() }),
        }
    }

    fn shown(&self, value: &Value) -> Message {
        let (variant, fields) = self.entry.parts(&**value, self.registry);
        let skipped = self.entry.skips.as_ref().and_then(|skips| guarded(|| skips(&**value)));
        let mut answer = json!({ "variant": variant, "skipped": skipped });
        answer["fields"] = fields.iter().map(|(name, node)| (*name, node.to_text())).collect();
        answer["output"] = self.entry.record(&**value).map(|node| self.with_notes(&node)).into();
        answer
    }

    fn with_notes(&self, node: &Node) -> Message {
        vec![node.to_text(), node.to_notes(self.registry)].into()
    }
}

/// Reads a value that is spelled so that serde_json keeps its order of keys and all of its digits.
fn tree_of(message: &Message) -> Node {
    let text = |message: &Message| leak(message.as_str().unwrap_or_default());
    let member = |pair: &Message| (Node::text(text(&pair[0])), tree_of(&pair[1]));
    let json = match message {
        Message::Bool(flag) => Json::Bool(*flag),
        Message::String(_) => Json::Text(text(message)),
        Message::Array(items) => Json::Array(items.iter().map(tree_of).collect()),
        _ if message["missing"] == true => Json::Missing,
        _ if message["integer"].is_string() => Json::Integer(text(&message["integer"])),
        _ if message["float"].is_string() => {
            Json::Float(text(&message["float"]).parse().unwrap_or(0.0))
        }
        Message::Object(_) => Json::Object(items(&message["members"]).iter().map(member).collect()),
        _ => Json::Null,
    };
    Node::new("", json)
}

fn from_base64(text: &str) -> Vec<u8> {
    const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let (mut bytes, mut bits, mut count) = (Vec::new(), 0usize, 0);
    for digit in text.chars().filter_map(|c| DIGITS.find(c)) {
        bits = (bits << 6 | digit) & 0xffff;
        count += 6;
        if count >= 8 {
            count -= 8;
            bytes.push((bits >> count) as u8);
        }
    }
    bytes
}
