//! The order of sets and of maps' keys, which is that of `sort_key` in the runtime.
//!
//! A value's sort key is a string of bytes. No key is the start of another, so keys can be joined.
//! They are written after the text so far, and taken back once they are compared.

use std::mem::replace;
use std::ops::Range;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyFrozenSet, PyInt, PySet, PyString};

use super::forms::without_constants;
use super::Encoder;
use crate::memory::Grow;
use crate::numbers::Signed;
use crate::object::{self, sign_and_magnitude, Any, Array, Object};
use crate::stop::{require, Step, Stop};
use crate::table::{Choice, Enum, Node, NodeId, Set, Skip, Struct};

pub fn bytes_key(out: &mut Vec<u8>, bytes: &[u8]) -> Step {
    for (at, part) in bytes.split(|&byte| byte == 0).enumerate() {
        if at > 0 {
            out.add_all(&[0, 1])?;
        }
        out.add_all(part)?;
    }
    out.add_all(&[0, 0])
}

pub fn integer_key(out: &mut Vec<u8>, (is_negative, magnitude): Signed) -> Step {
    out.add(u8::from(!is_negative))?;
    out.add_all(&if is_negative { !magnitude } else { magnitude }.to_be_bytes())
}

pub fn float_key(out: &mut Vec<u8>, number: f64) -> Step {
    require(!number.is_nan(), Stop::Odd)?;
    let bits = (number + 0.0).to_bits(); // The sum has no negative zero.
    out.add_all(&if number < 0.0 { !bits } else { bits | 1 << 63 }.to_be_bytes())
}

/// An item's position, and where its sort key stands.
pub struct Ranked {
    pub at: usize,
    key: Range<usize>,
    /// Whether it equals the item before it.
    is_repeat: bool,
}

impl<'a, 'py> Encoder<'a, 'py> {
    /// Return the items of anything that may stand for a set.
    pub(super) fn items_of_set(&self, value: &Any<'py>) -> Step<Vec<Object<'py>>> {
        let is_set =
            value.is_exact_instance_of::<PySet>() || value.is_exact_instance_of::<PyFrozenSet>();
        let list = if is_set {
            object::to_list(value)?
        } else {
            object::share(value)
        };
        let (array, mut items) = (
            Array::of(&list).ok_or_else(|| self.mismatch(value))?,
            Vec::new(),
        );
        items.make_room(array.len)?;
        array.each(|item| items.add(item)).map(|()| items)
    }

    /// Write the sort keys of some items, and return the items in order. Equal ones keep theirs.
    fn with_keys(
        &mut self,
        count: usize,
        mut write_key: impl FnMut(&mut Self, usize) -> Step,
    ) -> Step<Vec<Ranked>> {
        let mut items = Vec::new();
        items.make_room(count)?;
        for at in 0..count {
            let start = self.out.len();
            write_key(self, at)?;
            items.add(Ranked {
                at,
                key: start..self.out.len(),
                is_repeat: false,
            })?;
        }
        let key = |item: &Ranked| &self.out[item.key.clone()];
        items.sort_unstable_by(|a, b| (key(a), a.at).cmp(&(key(b), b.at)));
        for at in 1..count {
            items[at].is_repeat = key(&items[at]) == key(&items[at - 1]);
        }
        Ok(items)
    }

    /// Return some items in order. If one is not a plain value of its shape, Python must sort them.
    pub(super) fn ranked(
        &mut self,
        count: usize,
        write_key: impl FnMut(&mut Self, usize) -> Step,
    ) -> Step<Vec<Ranked>> {
        let (start, waste, is_nested) = (
            self.out.len(),
            self.waste,
            replace(&mut self.is_sorting, true),
        );
        let items = self.with_keys(count, write_key);
        self.is_sorting = is_nested;
        // A key may hold a value's text, for which the sets inside it are sorted again.
        if is_nested && items.is_ok() {
            self.discard(start)?;
        } else if !is_nested {
            self.waste = waste;
        }
        self.out.truncate(start);
        items.map_err(|stop| {
            if stop == Stop::Refused {
                Stop::Odd
            } else {
                stop
            }
        })
    }

    /// Return the positions of the items that a set keeps, in its order. Of equal items that is
    /// the first, but of pairs with equal keys it is the last, in the place of the first.
    pub(super) fn distinct(&mut self, set: &Set, items: &[Object<'py>]) -> Step<Vec<usize>> {
        let mut ranked = self.ranked_items(set, items)?;
        // Each item that stays takes the position of what is kept for it as the start of its key.
        ranked.iter_mut().for_each(|item| item.key.start = item.at);
        ranked.dedup_by(|later, first| {
            if later.is_repeat && set.key.is_some() {
                first.key.start = later.at;
            }
            later.is_repeat
        });
        if !set.is_sorted {
            ranked.sort_unstable_by_key(|item| item.at);
        }
        let mut kept = Vec::new();
        ranked
            .iter()
            .try_for_each(|item| kept.add(item.key.start))
            .map(|()| kept)
    }

    fn ranked_items(&mut self, set: &Set, items: &[Object<'py>]) -> Step<Vec<Ranked>> {
        self.ranked(items.len(), |this, at| match set.key {
            None => this.sort_key(set.item, &items[at]),
            Some(node) => {
                let key = Array::of(&items[at]).ok_or(Stop::Odd)?.get(0)?;
                this.sort_key(node, &*key.ok_or(Stop::Odd)?)
            }
        })
    }

    /// Return the items of a set in the order in which they are written. Python takes repeats.
    pub(super) fn ordered_items(&mut self, set: &Set, value: &Any<'py>) -> Step<Vec<Object<'py>>> {
        let mut items = self.items_of_set(value)?;
        let are_strings = matches!(self.table.nodes[set.item], Node::String)
            && value.is_exact_instance_of::<PySet>();
        if are_strings
            && set.is_sorted
            && items
                .iter()
                .all(|item| item.is_exact_instance_of::<PyString>())
        {
            super::containers::sort_by_text(&mut items, |item| item)?;
        } else if items.len() > 1 {
            let ranked = self.ranked_items(set, &items)?;
            require(!ranked.iter().any(|item| item.is_repeat), Stop::Odd)?;
            if set.is_sorted {
                let unsorted = std::mem::take(&mut items);
                ranked
                    .iter()
                    .try_for_each(|item| items.add(object::share(&unsorted[item.at])))?;
            }
        }
        Ok(items)
    }

    pub(super) fn sort_key(&mut self, node: NodeId, value: &Any<'py>) -> Step {
        self.indirectly(|this| this.key_of_node(&this.table.nodes[node], value))
    }

    fn key_of_node(&mut self, node: &'a Node, value: &Any<'py>) -> Step {
        match node {
            Node::Bool => {
                let flag = value.cast_exact::<PyBool>().map_err(|_| Stop::Odd)?;
                self.out.add(flag.is_true().into())
            }
            Node::String | Node::Char => bytes_key(
                &mut self.out,
                object::utf8(value.cast_exact().map_err(|_| Stop::Odd)?)?,
            ),
            Node::Int(_) => integer_key(
                &mut self.out,
                sign_and_magnitude(value.cast_exact().map_err(|_| Stop::Odd)?)?,
            ),
            Node::F32 | Node::F64 | Node::Number => {
                let number = match value.cast_exact::<PyInt>() {
                    Ok(integer) => {
                        Some(object::rounded(integer)?).filter(|number| number.abs() < 1e15)
                    }
                    Err(_) => value
                        .cast_exact::<PyFloat>()
                        .ok()
                        .map(|float| float.value()),
                };
                float_key(&mut self.out, number.ok_or(Stop::Odd)?)
            }
            Node::Option(_) if value.is_none() => self.out.add(0),
            Node::Option(inner) => self.out.add(1).and_then(|()| self.sort_key(*inner, value)),
            Node::List(item) => {
                let array = Array::of(value).ok_or(Stop::Odd)?;
                array.each(|next| self.out.add(1).and_then(|()| self.sort_key(*item, &next)))?;
                self.out.add(0)
            }
            Node::Tuple(items) => self.key_of_tuple(items, value),
            Node::ShortTuple(tuple) => self.key_of_tuple(&tuple.items, value),
            Node::Set(set) => self.key_of_set(set, value),
            Node::Choice(choice) if choice.class.is_some() => self.key_of_member(choice, value),
            Node::Struct(shape) => self.key_of_struct(shape, value),
            Node::Enum(shape) => self.key_of_variant(node, shape, value),
            Node::Library(converter, _) => converter.write_sort_key(value, &mut self.out),
            Node::Partly(node, _) => self.key_of_node(node, value),
            Node::Subclassed { class, inner } => match value.cast::<PyString>() {
                Ok(text) if object::has_class(value, class.class()) => {
                    bytes_key(&mut self.out, object::utf8(text)?)
                }
                _ => self.sort_key(*inner, &*without_constants(class, value)?),
            },
            Node::Whole(inner)
            | Node::Checked(inner, _)
            | Node::ShortForms(inner, _)
            | Node::StructVariant { body: inner, .. } => self.sort_key(*inner, value),
            Node::Unbound(_) => match value.cast_exact::<PyString>() {
                Ok(text) => self
                    .out
                    .add(2)
                    .and_then(|()| bytes_key(&mut self.out, object::utf8(text)?)),
                Err(_) => integer_key(
                    &mut self.out,
                    sign_and_magnitude(value.cast_exact().map_err(|_| Stop::Odd)?)?,
                ),
            },
            Node::Null
            | Node::Json(_)
            | Node::Map(_)
            | Node::Choice(_)
            | Node::UnitVariant { .. } => self.text_as_key(node, value),
            Node::Python(_) => Err(Stop::Odd),
        }
    }

    /// JSON text has no zero byte, so one can end it.
    fn text_as_key(&mut self, node: &'a Node, value: &Any<'py>) -> Step {
        self.any_node(node, value)?;
        self.out.add(0)
    }

    fn key_of_tuple(&mut self, nodes: &[NodeId], value: &Any<'py>) -> Step {
        let (array, mut rest) = (Array::of(value).ok_or(Stop::Odd)?, nodes.iter());
        require(array.len == nodes.len(), Stop::Odd)?;
        array.each(|item| self.sort_key(*rest.next().ok_or(Stop::Odd)?, &item))
    }

    #[inline(never)]
    fn key_of_set(&mut self, set: &Set, value: &Any<'py>) -> Step {
        let (items, start, mut joined) = (self.items_of_set(value)?, self.out.len(), Vec::new());
        for item in self.with_keys(items.len(), |this, at| this.sort_key(set.item, &items[at]))? {
            if !item.is_repeat {
                joined.add(1)?;
                joined.add_all(&self.out[item.key])?;
            }
        }
        self.out.truncate(start);
        self.out.add_all(&joined)?;
        self.out.add(0)
    }

    /// Members are in the order of their declaration, and an open enum's other strings follow.
    fn key_of_member(&mut self, choice: &Choice, value: &Any<'py>) -> Step {
        let Some(member) = self.member(choice, value)? else {
            self.out.add_all(&u32::MAX.to_be_bytes())?;
            return bytes_key(
                &mut self.out,
                object::utf8(value.cast().map_err(|_| Stop::Odd)?)?,
            );
        };
        self.out.add_all(&member.rank.to_be_bytes())
    }

    #[inline(never)]
    fn key_of_struct(&mut self, shape: &'a Struct, instance: &Any<'py>) -> Step {
        self.check_instance(instance, shape.class.object())?;
        for field in shape
            .fields
            .iter()
            .filter(|field| field.when_absent.is_none())
        {
            let Some(attribute) = &field.attribute else {
                continue;
            };
            let value = attribute.get(instance)?;
            let is_skipped = matches!(field.skip, Skip::Identical(held) if value.is(self.table.get(self.py, held)));
            let is_there = !is_skipped && !value.is_none();
            self.out.add(is_there.into())?;
            if is_there {
                self.sort_key(field.node, &value)?;
            }
        }
        self.structure(shape, instance)?;
        self.out.add(0)
    }

    #[inline(never)]
    fn key_of_variant(&mut self, node: &'a Node, shape: &'a Enum, value: &Any<'py>) -> Step {
        for (rank, (class, variant)) in shape.by_class.iter().enumerate() {
            if object::is_instance(value, &self.table.objects[class.0])? {
                self.out.add_all(&rank.to_be_bytes())?;
                return self.sort_key(*variant, value);
            }
        }
        self.out.add_all(&usize::MAX.to_be_bytes())?;
        self.text_as_key(node, value)
    }
}
