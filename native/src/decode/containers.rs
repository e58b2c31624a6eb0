//! Sequences, maps, and `serde_json::Value`.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};

use super::scalars::new_string;
use super::Decoder;
use crate::encode;
use crate::memory::Grow;
use crate::numbers::parse_integer;
use crate::object::{self, new_integer, Any, Object};
use crate::stop::{require, Step, Stop};
use crate::table::{Int, Map, Node, NodeId, Set, ShortTuple};

/// Tell whether hashing or comparing a value is sure to run no Python code.
#[inline(always)]
pub fn is_simple(value: &Any<'_>) -> bool {
    value.is_exact_instance_of::<PyString>() || value.is_exact_instance_of::<PyInt>()
}

fn integer_key<'py>(py: Python<'py>, range: &Int, text: &[u8]) -> Step<Object<'py>> {
    let (is_negative, magnitude) = parse_integer(text).ok_or(Stop::Refused)?;
    require(range.holds(is_negative, magnitude), Stop::Refused)?;
    new_integer(py, is_negative, magnitude)
}

/// Return a map's key, if its shape is one that reads the string as a number.
#[inline(never)]
pub fn numeric_key<'py>(
    py: Python<'py>,
    nodes: &[Node],
    key: NodeId,
    text: &[u8],
) -> Option<Step<Object<'py>>> {
    match &nodes[key] {
        Node::Int(range) => Some(integer_key(py, range, text)),
        Node::Subclassed { class, inner } => match &nodes[*inner] {
            Node::Int(range) => {
                Some(integer_key(py, range, text).and_then(|number| class.call(py, [number])))
            }
            _ => None,
        },
        _ => None,
    }
}

impl<'a, 'py: 'a> Decoder<'a, 'py> {
    /// Add an array's items to `self.items`, and return where they start.
    #[inline(always)]
    fn array(&mut self, mut read: impl FnMut(&mut Self) -> Step<Object<'py>>) -> Step<usize> {
        let start = self.items.len();
        let mut has_more = self.reader.open(b'[', b']')?;
        if has_more && self.items.capacity() == 0 {
            self.items.make_room(32)?;
        }
        while has_more {
            let item = read(self)?;
            self.items.add(item)?;
            has_more = self.reader.has_more(b']')?;
        }
        Ok(start)
    }

    pub(super) fn finish_list(&mut self, start: usize) -> Step<Object<'py>> {
        object::new_list(self.py, self.items.drain(start..))
    }

    #[inline(never)]
    pub(super) fn list(&mut self, item: NodeId) -> Step<Object<'py>> {
        let start = self.array(|this| this.value(item))?;
        self.finish_list(start)
    }

    #[inline(never)]
    pub(super) fn tuple(&mut self, items: &[NodeId]) -> Step<Object<'py>> {
        let mut rest = items.iter();
        let start = self.array(|this| this.value(*rest.next().ok_or(Stop::Refused)?))?;
        require(rest.len() == 0, Stop::Refused)?;
        object::new_tuple(self.py, self.items.drain(start..))
    }

    #[inline(never)]
    pub(super) fn short_tuple(&mut self, tuple: &'a ShortTuple) -> Step<Object<'py>> {
        let mut rest = tuple.items.iter();
        let start = self.array(|this| this.value(*rest.next().ok_or(Stop::Refused)?))?;
        let unused = tuple
            .defaults
            .len()
            .checked_sub(rest.len())
            .ok_or(Stop::Refused)?;
        for (node, text) in rest.zip(&tuple.defaults[unused..]) {
            let item = self.substitute(*node, text)?;
            self.items.add(item)?;
        }
        object::new_tuple(self.py, self.items.drain(start..))
    }

    #[inline(never)]
    pub(super) fn set(&mut self, set: &Set) -> Step<Object<'py>> {
        let start = self.array(|this| this.value(set.item))?;
        self.finish_set(set, start)
    }

    /// Under `lossless`, Python decides whether items that become one were the same in the input.
    pub(super) fn finish_set(&mut self, set: &Set, start: usize) -> Step<Object<'py>> {
        let items = &self.items[start..];
        if !items.iter().all(|item| is_simple(item)) {
            self.pause = None;
        }
        let made = if set.is_set {
            object::new_set(self.py, items)?
        } else {
            let kept = encode::distinct(self.py, self.table, self.reader.stack, set, items)?;
            object::new_list(self.py, kept.iter().map(|&at| object::share(&items[at])))?
        };
        require(
            !self.table.is_lossless || made.len().ok() == Some(items.len()),
            Stop::Odd,
        )?;
        self.items.truncate(start);
        Ok(made)
    }

    #[inline(never)]
    pub(super) fn map(&mut self, map: &Map) -> Step<Object<'py>> {
        let mut has_more = self.reader.open(b'{', b'}')?;
        let dict = object::new_dict(self.py)?;
        while has_more {
            self.entry(map, &dict)?;
            has_more = self.reader.has_more(b'}')?;
        }
        Ok(dict)
    }

    /// Read one key and its value into a dict. A key that comes twice keeps its last value.
    #[inline(never)]
    pub(super) fn entry(&mut self, map: &Map, dict: &Any<'py>) -> Step {
        require(self.reader.peek() == b'"', Stop::Unsure)?;
        let start = self.reader.at;
        let text = self.reader.string()?;
        if !map.takes(text.bytes) {
            text.check()?;
            // Skipping does not notice a repeated key.
            require(!self.table.is_lossless, Stop::Unsure)?;
            return self.reader.colon().and_then(|()| self.reader.skip());
        }
        let key = if let Node::String = self.table.nodes[map.key] {
            new_string(self.py, text)?
        } else if let Some(key) = numeric_key(self.py, &self.table.nodes, map.key, text.bytes) {
            key?
        } else {
            self.reader.at = start;
            self.any_node(&self.table.nodes[map.key])?
        };
        self.reader.colon()?;
        let value = self.value(map.value)?;
        self.insert(dict, key, value)
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, dict: &Any<'py>, key: Object<'py>, value: Object<'py>) -> Step {
        if !is_simple(&key) {
            self.pause = None;
        }
        let size = self.reader.is_lossless.then(|| dict.len().ok());
        object::set_item(dict, &key, &value)?;
        require(size.is_none_or(|size| dict.len().ok() > size), Stop::Unsure)
    }

    #[inline(never)]
    pub(super) fn json(&mut self, keeps_integers: bool) -> Step<Object<'py>> {
        match self.reader.peek() {
            b'"' => self.string(),
            b'n' => self.null(),
            b't' | b'f' => self.boolean(),
            b'[' => {
                let start = self.array(|this| this.json(keeps_integers))?;
                self.finish_list(start)
            }
            b'{' => {
                let mut has_more = self.reader.open(b'{', b'}')?;
                let dict = object::new_dict(self.py)?;
                while has_more {
                    let key = self.string()?;
                    self.reader.colon()?;
                    let value = self.json(keeps_integers)?;
                    self.insert(&dict, key, value)?;
                    has_more = self.reader.has_more(b'}')?;
                }
                Ok(dict)
            }
            _ => self.any_number(keeps_integers),
        }
    }
}
