//! Python values to parsed JSON: what `json.loads` would make of their text.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyString};

use super::forms::without_constants;
use super::Encoder;
use crate::library::Form;
use crate::lookup::Lookup;
use crate::memory::Grow;
use crate::object::{self, new_float, share, Any, Array, Object};
use crate::stop::{require, Step, Stop};
use crate::table::{Choice, Field, Json, Map, Node, NodeId, Set, Skip, Struct};
use crate::{decode, floats};

impl<'a, 'py> Encoder<'a, 'py> {
    /// Export a value. Options, strings and integers are the commonest, so they cost no call.
    #[inline(always)]
    pub(super) fn export(&mut self, id: NodeId, value: &Any<'py>) -> Step<Object<'py>> {
        let mut node = &self.table.nodes[id];
        if let Node::Option(inner) = node {
            if value.is_none() {
                return Ok(share(value));
            }
            node = &self.table.nodes[*inner];
        }
        match (node, value.cast_exact::<PyString>()) {
            (Node::String, Ok(text)) => object::utf8(text).map(|_| share(value)),
            (Node::Int(range), _) => self.in_range(range, value).map(|_| share(value)),
            _ => self.export_node(node, value),
        }
    }

    fn export_node(&mut self, node: &'a Node, value: &Any<'py>) -> Step<Object<'py>> {
        match node {
            Node::Null | Node::Option(_) if value.is_none() => Ok(share(value)),
            Node::Bool if value.is_exact_instance_of::<PyBool>() => Ok(share(value)),
            Node::F64 if value.is_exact_instance_of::<PyFloat>() => {
                self.float(value).map(|_| share(value))
            }
            Node::F32 => self.export_single(value),
            Node::Whole(inner) | Node::Option(inner) | Node::ShortForms(inner, _) => {
                self.indirectly(|this| this.export(*inner, value))
            }
            Node::Json(json) => self.export_json(*json, value),
            Node::List(item) => self.export_array(value, |this, _, next| this.export(*item, next)),
            Node::Tuple(items)
                if Array::of(value).is_some_and(|array| array.len == items.len()) =>
            {
                self.export_array(value, |this, at, next| this.export(items[at], next))
            }
            Node::Set(set) => self.export_set(set, value),
            Node::Map(map) => self.export_map(map, value),
            Node::Choice(choice) => self.export_choice(node, choice, value),
            Node::Struct(shape) if shape.flattening.is_none() => self.export_struct(shape, value),
            Node::Enum(shape) => match self.variant_for(shape, value)? {
                Some(variant) => self.indirectly(|this| this.export(variant, value)),
                None => self.export_as_text(node, value),
            },
            Node::Partly(inner, callbacks) => match self.export_node(inner, value) {
                Err(Stop::Odd) => self.parsed(|this| this.in_python(callbacks, value)),
                result => result,
            },
            Node::Library(converter, Form::String | Form::StringOrNumber) => {
                self.clear()?;
                converter.encode(value, &mut self.out)?;
                object::str_from_latin1(self.py, &self.out)
            }
            Node::Subclassed { class, inner } => {
                let plain = without_constants(class, value)?;
                self.indirectly(|this| this.export(*inner, &plain))
            }
            Node::Unbound(unbound) => self.indirectly(|this| {
                this.by_class(unbound, value, |this, node| this.export(node, value))
            }),
            _ => self.export_as_text(node, value),
        }
    }

    /// Start a new text. Here each text is that of one value, and is used at once.
    #[inline(always)]
    fn clear(&mut self) -> Step {
        self.out.clear();
        self.waste = 0;
        self.out.make_room(256)
    }

    #[inline(never)]
    fn parsed(&mut self, write: impl FnOnce(&mut Self) -> Step) -> Step<Object<'py>> {
        self.clear()?;
        write(self)?;
        decode::parse(self.py, self.table, &self.out, self.stack)
    }

    /// Write a value and parse the text, so that the rules of rarer nodes and values stand only once.
    fn export_as_text(&mut self, node: &'a Node, value: &Any<'py>) -> Step<Object<'py>> {
        self.parsed(|this| this.any_node(node, value))
    }

    #[inline(never)]
    fn export_single(&mut self, value: &Any<'py>) -> Step<Object<'py>> {
        let number = floats::shortest(self.rounded_to_f32(value)?)?;
        match value.cast_exact::<PyFloat>() {
            Ok(given) if given.value().to_bits() == number.to_bits() => Ok(share(value)),
            _ => new_float(self.py, number),
        }
    }

    #[inline(never)]
    fn export_choice(
        &mut self,
        node: &'a Node,
        choice: &Choice,
        value: &Any<'py>,
    ) -> Step<Object<'py>> {
        match self.member(choice, value)? {
            Some(member) => Ok(share(self.table.get(self.py, member.plain))),
            None => self.export_as_text(node, value),
        }
    }

    #[inline(never)]
    fn export_array(
        &mut self,
        value: &Any<'py>,
        mut export: impl FnMut(&mut Self, usize, &Any<'py>) -> Step<Object<'py>>,
    ) -> Step<Object<'py>> {
        let (array, start) = (Array::of(value).ok_or(Stop::Unsure)?, self.items.len());
        self.items.make_room(array.len)?;
        let outcome = self.deeper(|this| {
            array.each(
                #[inline(always)]
                |item| {
                    let item = export(this, this.items.len() - start, &item)?;
                    this.items.add(item)
                },
            )
        });
        let items = self.items.drain(start..);
        outcome.and_then(|()| object::new_list(self.py, items))
    }

    #[inline(never)]
    fn export_set(&mut self, set: &Set, value: &Any<'py>) -> Step<Object<'py>> {
        let mut items = self.ordered_items(set, value)?;
        self.deeper(|this| {
            items
                .iter_mut()
                .try_for_each(|item| this.export(set.item, item).map(|plain| *item = plain))
        })?;
        object::new_list(self.py, items.into_iter())
    }

    #[inline(never)]
    fn export_map(&mut self, map: &Map, value: &Any<'py>) -> Step<Object<'py>> {
        let (dict, plain) = (
            value.cast_exact().map_err(|_| Stop::Unsure)?,
            object::new_dict(self.py)?,
        );
        self.deeper(|this| this.export_entries(map, dict, None, &plain))
            .map(|()| plain)
    }

    fn export_entries(
        &mut self,
        map: &Map,
        dict: &Bound<'py, PyDict>,
        taken: Option<&Lookup<usize>>,
        plain: &Any<'py>,
    ) -> Step {
        for (key, value) in self.ordered_entries(map, dict, taken)? {
            let key = match self.table.nodes[map.key] {
                Node::String => self.export(map.key, &key)?,
                _ => self.parsed(|this| this.key(map.key, &key))?,
            };
            object::set_item(plain, &key, &*self.export(map.value, &value)?)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn export_json(&mut self, json: Json, value: &Any<'py>) -> Step<Object<'py>> {
        if let Ok(dict) = value.cast_exact::<PyDict>() {
            let plain = object::new_dict(self.py)?;
            for (key, item) in super::containers::entries_of(dict, json.sorts_keys)? {
                require(key.is_exact_instance_of::<PyString>(), Stop::Unsure)?;
                let (key, item) = self.deeper(|this| {
                    Ok((
                        this.export_json(json, &key)?,
                        this.export_json(json, &item)?,
                    ))
                })?;
                object::set_item(&plain, &key, &item)?;
            }
            self.deeper(|_| Ok(plain))
        } else if Array::of(value).is_some() {
            self.export_array(value, |this, _, item| this.export_json(json, item))
        } else if let Ok(text) = value.cast_exact::<PyString>() {
            object::utf8(text).map(|_| share(value))
        } else {
            self.parsed(|this| this.json(json, value))
        }
    }

    #[inline(never)]
    fn export_struct(&mut self, shape: &'a Struct, instance: &Any<'py>) -> Step<Object<'py>> {
        self.check_instance(instance, shape.class.object())?;
        let plain = match shape.template {
            Some(template) => object::copy_dict(self.table.get(self.py, template))?,
            None => object::new_dict(self.py)?,
        };
        self.deeper(|this| {
            for field in &shape.fields {
                if let Some(item) = this.export_field(field, instance)? {
                    object::set_item(&plain, this.table.get(this.py, field.key), &item)?;
                }
            }
            let Some(extra) = &shape.extra else {
                return Ok(());
            };
            let value = extra.attribute.get(instance)?;
            let dict = value.cast_exact().map_err(|_| Stop::Unsure)?;
            this.export_entries(&extra.map, dict, Some(&shape.by_key), &plain)
        })?;
        Ok(plain)
    }

    #[inline(always)]
    fn export_field(&mut self, field: &'a Field, instance: &Any<'py>) -> Step<Option<Object<'py>>> {
        let value = match (&field.attribute, &field.skip) {
            (_, Skip::Always) => return Ok(None),
            (None, _) => return Ok(Some(share(self.table.get(self.py, field.constant)))),
            (Some(attribute), _) => attribute.get(instance)?,
        };
        if matches!(field.skip, Skip::Identical(skipped) if value.is(self.table.get(self.py, skipped)))
        {
            return Ok(None);
        }
        let plain = self.export(field.node, &value)?;
        let may_be_skipped = match field.skip {
            Skip::Empty => !object::is_true(&plain)?,
            Skip::Equal { .. } => true,
            _ => false,
        };
        if may_be_skipped {
            self.clear()?;
            self.field_judged_by_text(field, &value)?;
            return Ok((!self.out.is_empty()).then_some(plain));
        }
        Ok(Some(plain))
    }
}
