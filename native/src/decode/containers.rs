//! Sequences, maps, and `serde_json::Value`.

use pyo3::prelude::*;

use super::Decoder;
use crate::memory::Grow;
use crate::numbers::parse;
use crate::object::{self, new_integer, Any, Object};
use crate::stop::{require, Step, Stop};
use crate::table::{Int, Map, Node, NodeId};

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

    fn finish_list(&mut self, start: usize) -> Step<Object<'py>> {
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
        let key = match &self.table.nodes[map.key] {
            Node::String => self.string()?,
            Node::Int(range) => self.integer_key(range)?,
            node => {
                self.pause = None; // Hashing such a key may run Python code.
                self.any_node(node)?
            }
        };
        self.reader.colon()?;
        let value = self.value(map.value)?;
        self.insert(dict, key, value)
    }

    fn integer_key(&mut self, range: &Int) -> Step<Object<'py>> {
        let (is_negative, digits) = match self.reader.string()?.bytes {
            digits @ (b"0" | [b'1'..=b'9', ..]) => (false, digits),
            [b'-', digits @ ..] if matches!(digits, [b'1'..=b'9', ..]) => (true, digits),
            _ => return Err(Stop::Refused),
        };
        let magnitude = parse(digits).ok_or(Stop::Refused)?;
        require(range.holds(is_negative, magnitude), Stop::Refused)?;
        new_integer(self.py, is_negative, magnitude)
    }

    #[inline(always)]
    fn insert(&self, dict: &Any<'py>, key: Object<'py>, value: Object<'py>) -> Step {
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
