//! Seeded choices, and the values that the tracer offers where its input has a hole.

use crate::tree::{leak, Json, Node};

/// The keys of maps that we make up. No field is likely to have such a name.
pub const KEYS: [&str; 3] = ["qz", "zq", "qzq"];
const NUMBERS: [&str; 12] =
    ["1", "0", "2", "7", "3", "12", "100", "255", "-1", "2001", "65535", "8"];
const FLOATS: [f64; 5] = [0.5, 1.5, 0.0, -0.5, 2.0];
const ANY_CALLS: [&str; 7] = ["unit", "bool", "u64", "f64", "str", "seq", "map"];
/// Below this many levels, containers are empty and options are `None`.
const DEEPEST: usize = 3;

pub struct Dice {
    state: u64,
    /// The strings to offer, each in its turn, so that a strict reader meets all of them.
    texts: Vec<&'static str>,
    turn: usize,
    /// Those of the texts that are integers, which have the numbers of the source among them.
    numbers: Vec<&'static str>,
    /// Whether some keys come from the texts, for a map that may take only certain keys.
    pub has_odd_keys: bool,
}

impl Dice {
    pub fn new(seed: usize, texts: Vec<&'static str>) -> Self {
        let numbers = texts.iter().filter_map(|text| text.parse::<i128>().ok());
        let numbers = numbers.map(|number| leak(number.to_string())).collect();
        Self { state: seed as u64, texts, turn: 0, numbers, has_odd_keys: false }
    }

    /// Returns a number below `limit`, by the generator SplitMix64.
    pub fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) % limit.max(1) as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub fn takes_optional(&mut self, depth: usize) -> bool {
        depth < DEEPEST && self.below(4) > 0
    }

    /// Returns a value of the kind that a reader asks for, with holes for its parts.
    pub fn invent(&mut self, call: &str, names: &[&'static str], depth: usize) -> Json {
        let count = if depth < DEEPEST { self.pick(&[0, 1, 1, 2, 3]) } else { 0 };
        let member = |name| (Node::text(name), Node::default());
        match call {
            "any" => {
                let call = self.pick(&ANY_CALLS);
                self.invent(call, names, depth)
            }
            "unit" | "ignored" => Json::Null,
            "bool" => Json::Bool(self.below(2) == 0),
            "f32" | "f64" => Json::Float(self.pick(&FLOATS)),
            "char" => Json::Text("q"),
            "str" | "bytes" => Json::Text(self.text()),
            "seq" => Json::Array(vec![Node::default(); count]),
            "map" => Json::Object(vec![Default::default(); count]),
            "struct" => {
                let is_full = depth < DEEPEST && self.below(2) == 0;
                let taken = names.iter().filter(|_| is_full || self.takes_optional(depth + 1));
                Json::Object(taken.copied().map(member).collect())
            }
            "enum" if names.is_empty() => Json::Null,
            "enum" => Json::Object(vec![member(self.pick(names))]),
            _ => Json::Integer(self.number()),
        }
    }

    pub fn key(&mut self, call: &str, names: &[&'static str]) -> Json {
        Json::Text(match call {
            "any" | "str" | "bytes" if !self.has_odd_keys || self.below(3) > 0 => self.pick(&KEYS),
            "any" | "str" | "bytes" => self.text(),
            "enum" if !names.is_empty() => self.pick(names),
            _ => Node::new("", self.invent(call, names, DEEPEST)).as_key().unwrap_or_default(),
        })
    }

    fn text(&mut self) -> &'static str {
        self.turn += 1;
        self.texts[(self.turn - 1) % self.texts.len()]
    }

    fn number(&mut self) -> &'static str {
        if self.numbers.is_empty() || self.below(2) == 0 {
            return self.pick(&NUMBERS);
        }
        let index = self.below(self.numbers.len());
        self.numbers[index]
    }
}
