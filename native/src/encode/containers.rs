//! Sequences, maps, and `serde_json::Value`.

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use super::Encoder;
use crate::lookup::Lookup;
use crate::memory::Grow;
use crate::object::{self, Any, Object};
use crate::stop::{require, Step, Stop};
use crate::table::{Held, Json, Map, NodeId, Order};

type Entries<'py> = Vec<(Object<'py>, Object<'py>)>;

fn key_text<'k>(key: &'k Any<'_>) -> Step<&'k [u8]> {
    object::utf8(key.cast_exact().map_err(|_| Stop::Unsure)?)
}

/// Return a dict's items, in its own order or in that of their keys' text.
#[inline(always)]
fn entries_of<'py>(dict: &Bound<'py, PyDict>, is_sorted: bool) -> Step<Entries<'py>> {
    let mut items = object::items(dict)?;
    if is_sorted && items.len() > 1 {
        // UTF-8 sorts as code points do. The first pass shows that every key has that form.
        items
            .iter()
            .try_for_each(|(key, _)| key_text(key).map(drop))?;
        items.sort_unstable_by(|a, b| key_text(&a.0).ok().cmp(&key_text(&b.0).ok()));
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
        let copy;
        let list = match value.cast_exact::<PyList>() {
            Ok(list) => list,
            Err(_) if value.is_exact_instance_of::<PyTuple>() => {
                copy = object::to_list(value)?;
                copy.cast_exact().map_err(|_| Stop::Unsure)?
            }
            Err(_) => return Err(self.mismatch(value)),
        };
        self.nested(b"[]", |this| {
            for at in 0..list.len() {
                let Some(item) = object::list_item(list, at)? else {
                    break;
                };
                // Spare room is never touched, so it costs nothing. A buffer that ends nearly full
                // makes glibc return its pages, and the next large call must fault them in again.
                this.out.make_room(this.out.len() / 2)?;
                this.out.add(b',')?;
                write(this, &item)?;
            }
            Ok(())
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
            let value = object::get_item(dict, &key)?;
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
        let entries = match map.order {
            Order::Python(sort) if dict.len() > 1 => self.sorted_in_python(sort, map.key, dict)?,
            order => entries_of(dict, matches!(order, Order::Text))?,
        };
        for (key, value) in entries {
            if let Some(taken) = taken.filter(|_| !key.is_exact_instance_of::<PyInt>()) {
                let text = object::utf8(key.cast::<PyString>().map_err(|_| Stop::Unsure)?)?;
                require(taken.get(text).is_none(), Stop::Refused)?;
            }
            self.out.add(b',')?;
            let start = self.out.len();
            self.any_node(&self.table.nodes[map.key], &key)?;
            if self.out.get(start) != Some(&b'"') {
                self.out.make_room(1)?;
                self.out.insert(start, b'"');
                self.out.add(b'"')?;
            }
            self.out.add(b':')?;
            self.value(map.value, &value)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn json(&mut self, json: Json, value: &Any<'py>) -> Step {
        if value.is_exact_instance_of::<PyInt>() || value.is_exact_instance_of::<PyFloat>() {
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
