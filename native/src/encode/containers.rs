//! Sequences, maps, and `serde_json::Value`.

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use super::Encoder;
use crate::lookup::Lookup;
use crate::memory::Grow;
use crate::object::{self, Any, Array, Object};
use crate::stop::{require, Step, Stop};
use crate::table::{Held, Json, Map, NodeId, Order, Set};

type Entries<'py> = Vec<(Object<'py>, Object<'py>)>;

fn key_text<'k>(key: &'k Any<'_>) -> Step<&'k [u8]> {
    object::utf8(key.cast_exact().map_err(|_| Stop::Unsure)?)
}

/// Sort items by a string that each has. UTF-8 sorts as code points do.
#[inline(always)]
pub fn sort_by_text<'py, T>(items: &mut [T], text: impl Fn(&T) -> &Object<'py>) -> Step {
    // The first pass shows that every string has that form, and often that they are in order.
    let (mut previous, mut is_sorted): (&[u8], _) = (b"", true);
    for item in &*items {
        let next = key_text(text(item))?;
        (is_sorted, previous) = (is_sorted && previous <= next, next);
    }
    if !is_sorted {
        items.sort_unstable_by(|a, b| key_text(text(a)).ok().cmp(&key_text(text(b)).ok()));
    }
    Ok(())
}

/// Return a dict's items, in its own order or in that of their keys' text.
#[inline(always)]
pub fn entries_of<'py>(dict: &Bound<'py, PyDict>, is_sorted: bool) -> Step<Entries<'py>> {
    let mut items = object::items(dict)?;
    if is_sorted && items.len() > 1 {
        sort_by_text(&mut items, |item| &item.0)?;
    }
    Ok(items)
}

impl<'py> Encoder<'_, 'py> {
    /// Write a list or a tuple. A list may change meanwhile.
    #[inline(always)]
    fn array(
        &mut self,
        value: &Any<'py>,
        mut write: impl FnMut(&mut Self, &Any<'py>) -> Step,
    ) -> Step {
        let array = Array::of(value).ok_or_else(|| self.mismatch(value))?;
        self.nested(
            b"[]",
            #[inline(always)]
            |this| {
                array.each(
                    #[inline(always)]
                    |item| {
                        // Spare room is never touched, so it costs nothing. A buffer that ends nearly full
                        // makes glibc return its pages, and the next large call must fault them in again.
                        this.out.make_room(this.out.len() / 2)?;
                        this.out.add(b',')?;
                        write(this, &item)
                    },
                )
            },
        )
    }

    #[inline(never)]
    pub(super) fn set(&mut self, set: &Set, value: &Any<'py>) -> Step {
        let items = self.ordered_items(set, value)?;
        self.nested(b"[]", |this| {
            items
                .iter()
                .try_for_each(|item| this.out.add(b',').and_then(|()| this.value(set.item, item)))
        })
    }

    #[inline(never)]
    pub(super) fn list(&mut self, node: NodeId, value: &Any<'py>) -> Step {
        self.array(value, |this, item| this.value(node, item))
    }

    #[inline(never)]
    pub(super) fn tuple(&mut self, nodes: &[NodeId], value: &Any<'py>) -> Step {
        let mut rest = nodes.iter();
        self.array(value, |this, item| {
            this.value(*rest.next().ok_or(Stop::Refused)?, item)
        })?;
        require(rest.len() == 0, Stop::Refused)
    }

    /// Return a dict's items in the order that a function of the runtime gives its keys.
    fn sorted_in_python(
        &mut self,
        sort: Held,
        key: NodeId,
        dict: &Bound<'py, PyDict>,
    ) -> Step<Entries<'py>> {
        let keys = object::call(self.table.get(self.py, sort), dict)
            .map_err(|_| self.failed_sort(key, dict))?;
        let keys = keys.cast_exact::<PyList>().map_err(|_| Stop::Unsure)?;
        let mut items = Vec::new();
        items.make_room(keys.len())?;
        for key in keys.iter().map(Object::from) {
            let value = object::get_item(dict, &key)?.ok_or(Stop::Unsure)?;
            items.add((key, value))?;
        }
        Ok(items)
    }

    /// Judge the exception of a sort. A key of the wrong type can cause any error, and Python then
    /// words it. If every key is right, the exception is not ours.
    #[cold]
    fn failed_sort(&mut self, node: NodeId, dict: &Bound<'py, PyDict>) -> Stop {
        let error = PyErr::fetch(self.py);
        if error.is_instance_of::<PyException>(self.py) {
            let write_keys =
                |items: Entries<'py>| items.iter().try_for_each(|(key, _)| self.value(node, key));
            match object::items(dict).and_then(write_keys) {
                Ok(()) => {}
                Err(Stop::Raised) => return Stop::Raised,
                Err(_) => return Stop::Unsure,
            }
        }
        error.restore(self.py);
        Stop::Raised
    }

    #[inline(never)]
    pub(super) fn map(&mut self, map: &Map, value: &Any<'py>) -> Step {
        let dict = value
            .cast_exact::<PyDict>()
            .map_err(|_| self.mismatch(value))?;
        self.nested(b"{}", |this| this.entries(map, dict, None))
    }

    /// Write a dict's members. `taken` has the keys of the struct that they are added to, if any.
    #[inline(never)]
    pub(super) fn entries(
        &mut self,
        map: &Map,
        dict: &Bound<'py, PyDict>,
        taken: Option<&Lookup<usize>>,
    ) -> Step {
        for (key, value) in self.ordered_entries(map, dict, taken)? {
            self.out.add(b',')?;
            self.key(map.key, &key)?;
            self.out.add(b':')?;
            self.value(map.value, &value)?;
        }
        Ok(())
    }

    /// Return a dict's items in the order in which they are written, unless a key is not allowed.
    #[inline(always)]
    pub(super) fn ordered_entries(
        &mut self,
        map: &Map,
        dict: &Bound<'py, PyDict>,
        taken: Option<&Lookup<usize>>,
    ) -> Step<Entries<'py>> {
        let entries = match map.order {
            Order::Python(sort) if dict.len() > 1 => self.sorted_in_python(sort, map.key, dict)?,
            Order::Keys(sort) if dict.len() > 1 => match self.sorted_by_key(map.key, dict) {
                Err(Stop::Odd) => self.sorted_in_python(sort, map.key, dict)?,
                entries => entries?,
            },
            order => entries_of(dict, matches!(order, Order::Text))?,
        };
        if taken.is_some() || map.prefix.is_some() {
            for (key, _) in entries
                .iter()
                .filter(|entry| !entry.0.is_exact_instance_of::<PyInt>())
            {
                let text = object::utf8(key.cast::<PyString>().map_err(|_| Stop::Unsure)?)?;
                let is_taken = taken.is_some_and(|taken| taken.get(text).is_some());
                require(!is_taken && map.takes(text), Stop::Refused)?;
            }
        }
        Ok(entries)
    }

    #[inline(never)]
    fn sorted_by_key(&mut self, node: NodeId, dict: &Bound<'py, PyDict>) -> Step<Entries<'py>> {
        let (unsorted, mut entries) = (object::items(dict)?, Vec::new());
        entries.make_room(unsorted.len())?;
        for item in self.ranked(unsorted.len(), |this, at| {
            this.sort_key(node, &unsorted[at].0)
        })? {
            let (key, value) = &unsorted[item.at];
            entries.add((object::share(key), object::share(value)))?;
        }
        Ok(entries)
    }

    /// Write a map's key, with quotes if it is a number.
    #[inline(always)]
    pub(super) fn key(&mut self, node: NodeId, key: &Any<'py>) -> Step {
        let start = self.out.len();
        self.any_node(&self.table.nodes[node], key)?;
        if self.out.get(start) != Some(&b'"') {
            self.out.make_room(1)?;
            self.out.insert(start, b'"');
            self.out.add(b'"')?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn json(&mut self, json: Json, value: &Any<'py>) -> Step {
        let is_tiny = |float: &Bound<PyFloat>| float.value().abs() < 1e-4;
        if json.uses_repr && value.cast_exact().is_ok_and(is_tiny) {
            // Only here do the two spellings differ.
            let text = object::to_str(value)?;
            self.text(key_text(&text)?)
        } else if value.is_exact_instance_of::<PyInt>() || value.is_exact_instance_of::<PyFloat>() {
            self.any_number(json.keeps_integers, value)
        } else if value.is_exact_instance_of::<PyBool>() {
            self.boolean(value)
        } else if value.is_none() {
            self.text(b"null")
        } else if value.is_exact_instance_of::<PyDict>() {
            let dict = value.cast_exact().map_err(|_| Stop::Unsure)?;
            self.nested(b"{}", |this| {
                for (key, item) in &entries_of(dict, json.sorts_keys)? {
                    this.out.add(b',')?;
                    this.string(key)?;
                    this.out.add(b':')?;
                    this.json(json, item)?;
                }
                Ok(())
            })
        } else if value.is_exact_instance_of::<PyList>() || value.is_exact_instance_of::<PyTuple>()
        {
            self.array(value, |this, item| this.json(json, item))
        } else {
            self.string(value)
        }
    }
}
