//! Sequences, maps, and `serde_json::Value`.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};

use super::{any_number, mismatch, single, text_of};
use crate::decode::containers::numeric_key;
use crate::decode::Decoder;
use crate::memory::Grow;
use crate::object::{self, share, Any, Array, Object};
use crate::reader::MAX_DEPTH;
use crate::stop::{require, Step, Stop};
use crate::table::{Map, Node, NodeId, Set};

/// Return a key's text. Python takes or refuses a key of any other class.
#[inline(always)]
pub fn key_text<'k>(key: &'k Any<'_>) -> Step<&'k [u8]> {
    object::utf8(key.cast_exact().map_err(|_| Stop::Unsure)?)
}

impl<'a, 'py: 'a> Decoder<'a, 'py> {
    /// Go one level down. The limit on depth also ends any cycle.
    #[inline(always)]
    fn descend(&mut self) -> Step {
        require(self.reader.depth < MAX_DEPTH, Stop::Unsure)?;
        self.reader.depth += 1;
        self.reader.stack.check()
    }

    /// Add the items of a list or a tuple to `self.items`, and return where they start.
    #[inline(always)]
    fn each_item(
        &mut self,
        data: &Any<'py>,
        mut convert: impl FnMut(&mut Self, &Any<'py>) -> Step<Object<'py>>,
    ) -> Step<usize> {
        let (array, start) = (
            Array::of(data).ok_or_else(|| mismatch(data))?,
            self.items.len(),
        );
        self.descend()?;
        self.reader.at += array.len;
        self.items.make_room(array.len)?;
        array.each(
            #[inline(always)]
            |item| {
                let value = convert(self, &item)?;
                self.items.add(value)
            },
        )?;
        self.reader.depth -= 1;
        Ok(start)
    }

    /// Visit the members of exactly a dict.
    #[inline(always)]
    pub(super) fn each_member(
        &mut self,
        data: &Any<'py>,
        mut visit: impl FnMut(&mut Self, Object<'py>, &Any<'py>) -> Step,
    ) -> Step {
        let dict = data.cast_exact::<PyDict>().map_err(|_| mismatch(data))?;
        self.descend()?;
        let size = dict.len();
        self.reader.at += size;
        for (key, item) in object::members(dict).take(size) {
            visit(self, key, &item)?;
        }
        self.reader.depth -= 1;
        Ok(())
    }

    #[inline(never)]
    pub(super) fn convert_list(&mut self, node: NodeId, data: &Any<'py>) -> Step<Object<'py>> {
        let start = self.each_item(
            data,
            #[inline(always)]
            |this, item| this.convert(node, item),
        )?;
        self.finish_list(start)
    }

    #[inline(never)]
    pub(super) fn convert_tuple(&mut self, nodes: &[NodeId], data: &Any<'py>) -> Step<Object<'py>> {
        let mut rest = nodes.iter();
        let start = self.each_item(
            data,
            #[inline(always)]
            |this, item| {
                let node = *rest.next().ok_or(Stop::Refused)?;
                match this.table.nodes[node] {
                    Node::F32 => single(item),
                    _ => this.convert(node, item),
                }
            },
        )?;
        require(rest.len() == 0, Stop::Refused)?;
        object::new_tuple(self.py, self.items.drain(start..))
    }

    #[inline(never)]
    pub(super) fn convert_set(&mut self, set: &Set, data: &Any<'py>) -> Step<Object<'py>> {
        let start = self.each_item(data, |this, item| this.convert(set.item, item))?;
        self.finish_set(set, start)
    }

    #[inline(never)]
    pub(super) fn convert_map(&mut self, map: &Map, data: &Any<'py>) -> Step<Object<'py>> {
        let dict = object::new_dict(self.py)?;
        self.each_member(data, |this, key, item| {
            this.convert_entry(map, &dict, key, item)
        })?;
        Ok(dict)
    }

    #[inline(never)]
    pub(super) fn convert_entry(
        &mut self,
        map: &Map,
        dict: &Any<'py>,
        key: Object<'py>,
        item: &Any<'py>,
    ) -> Step {
        let text = key_text(&key)?;
        if !map.takes(text) {
            return self.copy(true, item).map(drop);
        }
        let key = match &self.table.nodes[map.key] {
            Node::String => key,
            node => numeric_key(self.py, &self.table.nodes, map.key, text)
                .unwrap_or_else(|| self.convert_node(node, &key))?,
        };
        let value = self.convert(map.value, item)?;
        self.insert(dict, key, value)
    }

    /// Return a copy of any JSON.
    #[inline(never)]
    pub(super) fn copy(&mut self, keeps_integers: bool, data: &Any<'py>) -> Step<Object<'py>> {
        if data.is_exact_instance_of::<PyString>() {
            text_of(data).map(|_| share(data))
        } else if data.is_none() || data.is_exact_instance_of::<PyBool>() {
            Ok(share(data))
        } else if data.is_exact_instance_of::<PyDict>() {
            let dict = object::new_dict(self.py)?;
            self.each_member(data, |this, key, item| {
                key_text(&key)?;
                object::set_item(&dict, &key, &*this.copy(keeps_integers, item)?)
            })?;
            Ok(dict)
        } else if Array::of(data).is_some() {
            let start = self.each_item(data, |this, item| this.copy(keeps_integers, item))?;
            self.finish_list(start)
        } else {
            any_number(keeps_integers, data)
        }
    }
}
