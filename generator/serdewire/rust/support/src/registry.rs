//! What can be done with each type and field, with the types themselves erased.

use crate::builder::Builder;
use crate::dice::Dice;
use crate::places::Parts;
use crate::tracer::{trace, Tracer};
use crate::tree::{Error, Json, Node};
use serde::{Deserialize, Serialize};
use std::any::{Any, TypeId};
use std::cell::OnceCell;
use std::collections::HashMap;
use std::panic::{catch_unwind, AssertUnwindSafe};

pub type Value = Box<dyn Any>;
type Action<F> = Option<Box<F>>;

const MOST_INPUTS: usize = 48;
const SEARCHES: usize = 160;
const REPAIRS: usize = 24;

/// The real JSON library, which only the program itself links.
pub trait Format: 'static {
    fn read<T: Deserialize<'static>>(input: &'static [u8]) -> Result<T, String>;
    fn write<T: Serialize>(value: &T) -> Result<String, String>;
}

/// The places of one module. Its impl stands in that module, and so sees what is private there.
pub trait Module {
    fn register<F: Format>(registry: &mut Registry);
}

/// Runs a crate's own code, for which a panic counts as a refusal.
pub fn guarded<T>(run: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(run)).ok()
}

#[derive(Default)]
pub struct Entry {
    pub id: &'static str,
    pub read: Option<fn(&'static [u8]) -> Result<Value, String>>,
    pub write: Option<fn(&dyn Any) -> Result<String, String>>,
    pub(crate) trace: Action<dyn Fn(Tracer) -> Result<Value, Error>>,
    pub(crate) record: Action<dyn Fn(&dyn Any) -> Result<Node, Error>>,
    pub(crate) open: Action<dyn Fn(&dyn Any, &mut Parts)>,
    /// One constructor for a struct, and one for each variant of an enum.
    pub(crate) constructors: Vec<Box<dyn Fn(&mut Builder) -> Option<Value>>>,
    /// The type's own constants, which count among its values.
    pub(crate) constants: Vec<Box<dyn Fn() -> Value>>,
    pub default: Action<dyn Fn() -> Value>,
    pub skips: Action<dyn Fn(&dyn Any) -> bool>,
    pub is_hand_written: bool,
    /// Whether users can call the constructors too, so that the type guards no invariant.
    pub(crate) is_public: bool,
    /// The literals near its code, which are tried as inputs.
    pub(crate) texts: &'static [&'static str],
    pub(crate) accepted: OnceCell<Vec<Node>>,
}

impl Entry {
    pub fn can_trace(&self) -> bool {
        self.trace.is_some()
    }

    pub fn can_record(&self) -> bool {
        self.record.is_some()
    }

    /// Reads a tree, and leaves the tracer's notes on it.
    pub fn trace(&self, node: &mut Node) -> Result<Value, Error> {
        self.trace_with(node, &mut Dice::new(0, vec!["q"]))
    }

    fn trace_with(&self, node: &mut Node, dice: &mut Dice) -> Result<Value, Error> {
        let read = self.trace.as_ref().ok_or(Error::Refused)?;
        node.clear();
        guarded(|| trace(node, dice, read)).unwrap_or(Err(Error::Refused))
    }

    pub fn record(&self, value: &dyn Any) -> Option<Node> {
        guarded(|| self.record.as_ref()?(value).ok())?
    }

    /// Returns which variant a value is, and its fields.
    pub fn parts(
        &self,
        value: &dyn Any,
        registry: &Registry,
    ) -> (Option<usize>, Vec<(&'static str, Node)>) {
        let mut parts = Parts { registry, variant: None, fields: Vec::new() };
        if let Some(open) = &self.open {
            guarded(|| open(value, &mut parts));
        }
        (parts.variant, parts.fields)
    }

    /// Returns inputs that the reader accepts, which the tracer finds by trial.
    pub fn accepted(&self, registry: &Registry) -> &[Node] {
        self.accepted.get_or_init(|| {
            let (first, later) = registry.texts.split_at(registry.texts.len().min(4));
            let mut dice = Dice::new(0, [first, self.texts, later].concat());
            dice.has_odd_keys = self.is_hand_written;
            let mut found = Vec::new();
            for _ in 0..if self.can_trace() { SEARCHES } else { 0 } {
                match self.search(&mut dice) {
                    Some(node) if !found.contains(&node) => found.push(node),
                    _ => {}
                }
                if found.len() == MOST_INPUTS {
                    break;
                }
            }
            found
        })
    }

    fn search(&self, dice: &mut Dice) -> Option<Node> {
        let mut node = Node::default();
        for _ in 0..REPAIRS {
            match self.trace_with(&mut node, dice) {
                Ok(_) => return Some(node),
                Err(error) if repair(&mut node, &error, dice) => {}
                Err(_) => node = Node::default(),
            }
        }
        None
    }
}

/// Changes the one part of an input that was refused, so that it does not spoil its neighbours.
fn repair(node: &mut Node, error: &Error, dice: &mut Dice) -> bool {
    if !node.failed {
        return node.children().into_iter().any(|child| repair(child, error, dice));
    }
    let is_named = |key: &Node, name| key.json == Json::Text(name);
    match (&mut node.json, error) {
        (Json::Object(members), Error::Missing(name))
            if !members.iter().any(|m| is_named(&m.0, name)) =>
        {
            members.push((Node::text(name), Node::default()));
        }
        (Json::Object(members), Error::Repeated(name))
            if members.iter().any(|m| is_named(&m.0, name)) =>
        {
            members.retain(|member| !is_named(&member.0, name));
        }
        (Json::Text(text), Error::UnknownName(names)) if !names.is_empty() => {
            *text = dice.pick(names)
        }
        (json, _) => *json = Json::Hole,
    }
    true
}

pub struct Registry {
    entries: Vec<Entry>,
    by_id: HashMap<&'static str, usize>,
    by_type: HashMap<TypeId, usize>,
    by_type_name: HashMap<&'static str, usize>,
    texts: &'static [&'static str],
}

impl Registry {
    /// `texts` are the strings that every reader is offered.
    pub fn new(texts: &'static [&'static str]) -> Self {
        let (by_id, by_type, by_type_name) = Default::default();
        let mut registry = Self { entries: Vec::new(), by_id, by_type, by_type_name, texts };
        crate::primitives::register(&mut registry);
        registry
    }

    pub fn get(&self, id: &str) -> Option<&Entry> {
        self.by_id.get(id).map(|&index| &self.entries[index])
    }

    /// Returns the id of the type that has this `std::any::type_name`.
    pub fn id_of(&self, type_name: &str) -> Option<&'static str> {
        let found = self.by_type_name.get(type_name).map(|&index| self.entries[index].id);
        found.filter(|id| !id.is_empty())
    }

    pub(crate) fn alias(&mut self, id: &'static str, rust: TypeId) {
        self.by_id.insert(id, self.by_type[&rust]);
    }

    pub(crate) fn of_type(&self, rust: TypeId) -> Option<&Entry> {
        self.by_type.get(&rust).map(|&index| &self.entries[index])
    }

    /// Returns the entry with an id, which is made if there is none. A field has no type of its own.
    pub(crate) fn entry(
        &mut self,
        id: &'static str,
        rust: Option<(TypeId, &'static str)>,
    ) -> &mut Entry {
        let known = rust.and_then(|(rust, _)| self.by_type.get(&rust)).or(self.by_id.get(id));
        let index = known.copied().unwrap_or(self.entries.len());
        if index == self.entries.len() {
            self.entries.push(Entry { id, ..Entry::default() });
        }
        if !id.is_empty() {
            self.by_id.insert(id, index);
            self.entries[index].id = id;
        }
        if let Some((rust, name)) = rust {
            self.by_type.insert(rust, index);
            self.by_type_name.insert(name.trim_start_matches('&'), index);
        }
        &mut self.entries[index]
    }
}
