//! Sequences, maps, and `serde_json::Value`.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use super::Encoder;
use crate::lookup::Lookup;
use crate::stop::{require, Step, Stop};
use crate::table::{Json, Map, NodeId, Order};
use crate::{raw, Object};

fn key_text<'k>(key: &'k Object<'_>) -> Step<&'k str> {
    Ok(key
        .cast_exact::<PyString>()
        .map_err(|_| Stop::Unsure)?
        .to_str()?)
}

impl<'py> Encoder<'_, 'py> {
    /// Write a list or a tuple. PyO3's iterator copes with a list that changes meanwhile.
    #[inline(always)]
    fn array(
        &mut self,
        value: &Object<'py>,
        mut write: impl FnMut(&mut Self, &Object<'py>) -> Step,
    ) -> Step {
        let list = match value.cast_exact::<PyList>() {
            Ok(list) => list,
            Err(_) => &value
                .cast_exact::<PyTuple>()
                .map_err(|_| self.mismatch(value))?
                .to_list(),
        };
        self.nested(b"[]", |this| {
            for item in list {
                // Spare room is never touched, so it costs nothing. A buffer that ends nearly full
                // makes glibc return its pages, and the next large call must fault them in again.
                this.out.reserve(this.out.len() / 2);
                this.out.push(b',');
                write(this, &item)?;
            }
            Ok(())
        })
    }

    #[inline(never)]
    pub(super) fn list(&mut self, node: NodeId, value: &Object<'py>) -> Step {
        self.array(value, |this, item| this.value(node, item))
    }

    #[inline(never)]
    pub(super) fn tuple(&mut self, nodes: &[NodeId], value: &Object<'py>) -> Step {
        let mut rest = nodes.iter();
        self.array(value, |this, item| {
            this.value(*rest.next().ok_or(Stop::Refused)?, item)
        })?;
        require(rest.len() == 0, Stop::Refused)
    }

    /// Return a dict's items in the order in which they are written.
    fn ordered(
        &self,
        dict: &Bound<'py, PyDict>,
        order: Order,
    ) -> Step<Vec<(Object<'py>, Object<'py>)>> {
        let mut items = raw::items(dict);
        match order {
            _ if items.len() < 2 => {}
            Order::Insertion => {}
            Order::Text => {
                // UTF-8 sorts as code points do. The first pass shows that every key has that form.
                items
                    .iter()
                    .try_for_each(|(key, _)| key_text(key).map(drop))?;
                items.sort_unstable_by(|a, b| key_text(&a.0).ok().cmp(&key_text(&b.0).ok()));
            }
            Order::Python(sort) => {
                items.clear();
                for key in self.table.get(self.py, sort).call1((dict,))?.try_iter()? {
                    let key = key?;
                    let value = dict.get_item(&key)?.ok_or(Stop::Unsure)?;
                    items.push((key, value));
                }
            }
        }
        Ok(items)
    }

    #[inline(never)]
    pub(super) fn map(&mut self, map: &Map, value: &Object<'py>) -> Step {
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
        for (key, value) in self.ordered(dict, map.order)? {
            if let Some(taken) = taken.filter(|_| !key.is_exact_instance_of::<PyInt>()) {
                let text = key.cast::<PyString>().map_err(|_| Stop::Unsure)?.to_str()?;
                require(taken.get(text.as_bytes()).is_none(), Stop::Refused)?;
            }
            self.out.push(b',');
            let start = self.out.len();
            self.any_node(&self.table.nodes[map.key], &key)?;
            if self.out.get(start) != Some(&b'"') {
                self.out.insert(start, b'"');
                self.out.push(b'"');
            }
            self.out.push(b':');
            self.value(map.value, &value)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn json(&mut self, json: Json, value: &Object<'py>) -> Step {
        if value.is_exact_instance_of::<PyInt>() || value.is_exact_instance_of::<PyFloat>() {
            self.any_number(json.keeps_integers, value)
        } else if value.is_exact_instance_of::<PyBool>() {
            self.boolean(value)
        } else if value.is_none() {
            self.text(b"null")
        } else if let Ok(dict) = value.cast_exact::<PyDict>() {
            let order = if json.sorts_keys {
                Order::Text
            } else {
                Order::Insertion
            };
            self.nested(b"{}", |this| {
                for (key, item) in this.ordered(dict, order)? {
                    this.out.push(b',');
                    this.string(&key)?;
                    this.out.push(b':');
                    this.json(json, &item)?;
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
