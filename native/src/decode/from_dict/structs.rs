//! Structs, and choosing the variant of an enum.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::containers::key_text;
use super::{mismatch, scalar, text_of};
use crate::decode::enums::Mark;
use crate::decode::structs::Seen;
use crate::decode::{Decoder, MAX_REREADS};
use crate::lookup::same;
use crate::object::{self, Any, Object};
use crate::stop::{require, Step, Stop};
use crate::table::{External, Internal, Node, NodeId, Struct, Tagging};

impl<'a, 'py: 'a> Decoder<'a, 'py> {
    /// `tag` is the position of a field whose value an enum has checked already.
    #[inline(never)]
    pub(super) fn convert_struct(
        &mut self,
        shape: &'a Struct,
        tag: Option<usize>,
        data: &Any<'py>,
    ) -> Step<Object<'py>> {
        let (mut seen, mut count, mut expected) = (Seen::default(), 0, 0);
        let instance = shape.class.instantiate(self.py)?;
        let extra = match &shape.extra {
            Some(extra) => Some((extra, object::new_dict(self.py)?)),
            None => None,
        };
        self.each_member(
            data,
            #[inline(always)]
            |this, key, item| {
                let text = key_text(&key)?;
                let position = match shape.fields.get(expected) {
                    Some(field) if same(field.name.as_bytes(), text) => Some(expected),
                    _ => shape.by_key.get(text).copied(),
                };
                let Some(position) = position else {
                    require(!shape.denies_unknown, Stop::Refused)?;
                    return match &extra {
                        Some((extra, dict)) => this.convert_entry(&extra.map, dict, key, item),
                        None => this.copy(true, item).map(drop),
                    };
                };
                let field = &shape.fields[position];
                seen.add(position).map_err(|stop| field.verdict(stop))?;
                (count, expected) = (count + 1, position + 1);
                if tag == Some(position) {
                    return Ok(());
                }
                let value = this
                    .convert(field.node, item)
                    .map_err(|stop| field.verdict(stop))?;
                match &field.attribute {
                    Some(attribute) => attribute.set(&instance, value),
                    None => Ok(()),
                }
            },
        )?;
        if count < shape.fields.len() {
            self.fill_missing(shape, &seen, &instance)?;
        }
        if let Some((extra, dict)) = extra {
            extra.attribute.set(&instance, dict)?;
        }
        Ok(instance)
    }

    /// Undo an attempt, unless too much was read in vain. Compare `rewind`, which knows the input's size.
    pub(super) fn go_back(&mut self, mark: Mark) -> Step {
        self.waste += self.reader.at - mark.at + 1;
        require(
            self.waste / MAX_REREADS < self.reader.at + 1024,
            Stop::Unsure,
        )?;
        (self.reader.at, self.reader.depth) = (mark.at, mark.depth);
        self.items.truncate(mark.items);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn convert_enum(
        &mut self,
        tagging: &'a Tagging,
        data: &Any<'py>,
    ) -> Step<Object<'py>> {
        let mut start = self.mark();
        match tagging {
            Tagging::Internal(shape) => self.convert_internal(shape, data),
            Tagging::External(shape) => self.convert_external(shape, data),
            Tagging::Untagged(variants) => {
                for &variant in variants {
                    match self.convert(variant, data) {
                        Err(Stop::Refused) => self.go_back(start)?,
                        result => return result,
                    }
                }
                Err(Stop::Refused)
            }
            Tagging::Best(variants) => self.only_reader(variants, |this, variant| {
                let result = this.convert(variant, data);
                match result {
                    Ok(_) => start = this.mark(),
                    Err(Stop::Refused) => this.go_back(start)?,
                    Err(_) => {}
                }
                result
            }),
        }
    }

    #[inline(always)]
    fn convert_internal(&mut self, shape: &'a Internal, data: &Any<'py>) -> Step<Object<'py>> {
        let dict = data.cast_exact::<PyDict>().map_err(|_| mismatch(data))?;
        let tag =
            object::get_item(dict, self.table.get(self.py, shape.key))?.ok_or(Stop::Refused)?;
        let variant = scalar(&shape.by_tag, &tag)?
            .or(shape.other.as_ref())
            .ok_or(Stop::Refused)?;
        match (self.as_struct(variant.node), variant.field) {
            (Some(body), Some(field)) => self.convert_struct(body, Some(field), data),
            _ => {
                require(!variant.is_renamed, Stop::Unsure)?;
                self.convert_node(&self.table.nodes[variant.node], data)
            }
        }
    }

    #[inline(never)]
    fn convert_external(&mut self, shape: &'a External, data: &Any<'py>) -> Step<Object<'py>> {
        if data.is_exact_instance_of::<PyString>() {
            let (node, text) = shape.unit(text_of(data)?).ok_or(Stop::Refused)?;
            return self.substitute(*node, text);
        }
        let dict = data.cast_exact::<PyDict>().map_err(|_| mismatch(data))?;
        for (key, _) in object::members(dict) {
            let Some(variant) = shape.by_key.get(key_text(&key)?) else {
                continue;
            };
            return match (&self.table.nodes[variant.node], variant.field) {
                (Node::StructVariant { body, .. }, _) => self.convert_only_member(*body, data),
                (Node::Struct(wrapper), Some(position)) => {
                    let field = &wrapper.fields[position];
                    let value = self.convert_only_member(field.node, data)?;
                    self.wrapped(wrapper, field, value)
                }
                (node, _) => {
                    require(!variant.is_renamed, Stop::Unsure)?;
                    self.convert_node(node, data)
                }
            };
        }
        Err(Stop::Refused)
    }

    #[inline(never)]
    pub(super) fn convert_struct_variant(
        &mut self,
        name: &str,
        body: NodeId,
        data: &Any<'py>,
    ) -> Step<Object<'py>> {
        let dict = data.cast_exact::<PyDict>().map_err(|_| mismatch(data))?;
        let (key, _) = object::members(dict).next().ok_or(Stop::Refused)?;
        require(key_text(&key)? == name.as_bytes(), Stop::Refused)?;
        self.convert_only_member(body, data)
    }

    /// Convert the value of a dict's one member, and refuse any further member.
    fn convert_only_member(&mut self, node: NodeId, data: &Any<'py>) -> Step<Object<'py>> {
        require(matches!(data.len(), Ok(1)), Stop::Refused)?;
        let mut value = None;
        self.each_member(data, |this, _, item| {
            value = Some(this.convert(node, item)?);
            Ok(())
        })?;
        value.ok_or(Stop::Unsure)
    }
}
