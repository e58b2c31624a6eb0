//! A tree as JSON text, and its notes as other JSON text of the same structure.

use crate::registry::Registry;
use crate::tree::{Json, Node};

fn push_string(out: &mut String, text: &str) {
    out.push('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => out.extend(['\\', letter]),
            '\0'..='\x1f' => out.push_str(&format!("\\u{:04x}", letter as u32)),
            _ => out.push(letter),
        }
    }
    out.push('"');
}

fn push_all<T>(
    out: &mut String,
    [open, close]: [char; 2],
    items: impl IntoIterator<Item = T>,
    push: impl Fn(&mut String, T),
) {
    out.push(open);
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        push(out, item);
    }
    out.push(close);
}

/// Writes an array or an object with what `push` writes for each member, and any other value as it is.
fn push_json(out: &mut String, json: &Json, push: &dyn Fn(&mut String, &Node)) {
    match json {
        Json::Hole | Json::Missing | Json::Null => out.push_str("null"),
        Json::Bool(flag) => out.push_str(if *flag { "true" } else { "false" }),
        Json::Integer(text) | Json::Verbatim(text) => out.push_str(text),
        Json::Float(number) => out.push_str(&format!("{number:?}")),
        Json::Text(text) => push_string(out, text),
        Json::Array(items) => push_all(out, ['[', ']'], items, push),
        Json::Object(members) => push_all(out, ['{', '}'], members, |out, (key, value)| {
            push_string(out, key.as_key().unwrap_or_default());
            out.push(':');
            push(out, value);
        }),
    }
}

impl Node {
    pub fn to_text(&self) -> String {
        let mut out = String::new();
        self.push_text(&mut out);
        out
    }

    fn push_text(&self, out: &mut String) {
        push_json(out, &self.json, &|out, member| member.push_text(out));
    }

    /// Returns the call and the ids of the types, and then the notes of the members.
    pub fn to_notes(&self, registry: &Registry) -> String {
        let mut out = String::new();
        self.push_notes(&mut out, registry);
        out
    }

    fn push_notes(&self, out: &mut String, registry: &Registry) {
        out.push('[');
        push_string(out, self.call);
        out.push(',');
        let ids = self.types.iter().filter_map(|name| registry.id_of(name));
        push_all(out, ['[', ']'], ids, push_string);
        out.push(',');
        push_json(out, &self.json, &|out, member| member.push_notes(out, registry));
        out.push(']');
    }
}
