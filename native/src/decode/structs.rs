//! Objects with known keys, which fill the attributes of a new instance.

use super::Decoder;
use crate::memory::Grow;
use crate::object::{self, Object};
use crate::stop::{require, Step, Stop};
use crate::table::{Field, Flattening, Missing, Node, Struct};

/// A bit for each field that was read. Only a very wide struct allocates.
#[derive(Default)]
pub struct Seen {
    first: u64,
    further: Vec<u64>,
}

impl Seen {
    #[inline(always)]
    fn has(&self, position: usize) -> bool {
        let word = match position / 64 {
            0 => self.first,
            index => self.further.get(index - 1).copied().unwrap_or(0),
        };
        word >> (position % 64) & 1 != 0
    }

    /// Refuse a field that comes twice.
    #[inline(always)]
    pub fn add(&mut self, position: usize) -> Step {
        require(!self.has(position), Stop::Refused)?;
        let word = match position / 64 {
            0 => &mut self.first,
            index => {
                while self.further.len() < index {
                    self.further.add(0)?;
                }
                &mut self.further[index - 1]
            }
        };
        *word |= 1 << (position % 64);
        Ok(())
    }
}

/// What an enum has already read of a variant's object.
#[derive(Clone, Copy, PartialEq)]
pub enum Tag {
    /// The tag is this field. It came first, and the reader is past its value.
    Passed(usize),
    /// The tag is this field. It is still to come, and its value needs no second look.
    Ahead(usize),
}

impl<'a, 'py: 'a> Decoder<'a, 'py> {
    #[inline(never)]
    pub(super) fn structure(&mut self, shape: &'a Struct, tag: Option<Tag>) -> Step<Object<'py>> {
        let (mut seen, mut count, mut expected) = (Seen::default(), 0, 0);
        let mut has_more = if let Some(Tag::Passed(position)) = tag {
            seen.add(position)?;
            (count, expected) = (1, usize::from(position == 0));
            self.reader.has_more(b'}')?
        } else {
            self.reader.open(b'{', b'}')?
        };
        let instance = shape.class.instantiate(self.py)?;
        let extra = match &shape.extra {
            Some(extra) => Some((extra, object::new_dict(self.py)?)),
            None => None,
        };
        while has_more {
            self.reader.peek();
            let start = self.reader.at;
            if let Some(position) = self.key(shape, expected)? {
                let field = &shape.fields[position];
                seen.add(position).map_err(|stop| field.verdict(stop))?;
                (count, expected) = (count + 1, position + 1);
                match &field.attribute {
                    Some(attribute) => {
                        let value = self.value(field.node).map_err(|stop| field.verdict(stop))?;
                        attribute.set(&instance, value)?;
                    }
                    None if tag == Some(Tag::Ahead(position)) => self.reader.skip()?,
                    None => self.constant(field)?,
                }
            } else if shape.denies_unknown {
                return Err(Stop::Refused);
            } else if let Some((extra, dict)) = &extra {
                self.reader.at = start;
                self.entry(&extra.map, dict)?;
            } else {
                // Skipping does not notice a repeated key.
                require(!self.reader.is_lossless, Stop::Unsure)?;
                self.reader.skip()?;
            }
            has_more = self.reader.has_more(b'}')?;
        }
        if count < shape.fields.len() {
            self.fill_missing(shape, &seen, &instance)?;
        }
        if let Some((extra, dict)) = extra {
            extra.attribute.set(&instance, dict)?;
        }
        Ok(instance)
    }

    /// Take a key and its colon, and return the position of its field, if it has one.
    #[inline(always)]
    fn key(&mut self, shape: &Struct, expected: usize) -> Step<Option<usize>> {
        if let Some(field) = shape.fields.get(expected) {
            if self.reader.take(&field.label) {
                return Ok(Some(expected));
            }
        }
        let key = self.reader.string()?;
        let position = shape.by_key.get(key.bytes).copied();
        if position.is_none() {
            key.check()?;
        }
        self.reader.colon()?;
        Ok(position)
    }

    /// Check the value of a field that instances do not hold.
    #[inline(always)]
    fn constant(&mut self, field: &Field) -> Step {
        let usual = &field.prefix.text[1 + field.label.len()..];
        self.reader.peek();
        // Only a string shows where it ends: the number 1 is also how 10 begins.
        if usual.first() == Some(&b'"') && self.reader.take(usual) {
            return Ok(());
        }
        self.any_node(&self.table.nodes[field.node]).map(drop)
    }

    #[inline(always)]
    pub(super) fn fill_missing(
        &mut self,
        shape: &'a Struct,
        seen: &Seen,
        instance: &Object<'py>,
    ) -> Step {
        for (position, field) in shape.fields.iter().enumerate() {
            if !seen.has(position) {
                self.fill(field, instance)?;
            }
        }
        match &shape.flattening {
            Some(flattening) => self.clear_incomplete_options(shape, flattening, seen, instance),
            None => Ok(()),
        }
    }

    /// Make each flattened Option None that lacks a field which it needs.
    #[inline(never)]
    fn clear_incomplete_options(
        &self,
        shape: &Struct,
        flattening: &Flattening,
        seen: &Seen,
        instance: &Object<'py>,
    ) -> Step {
        let is_lacking = |at| !seen.has(at) && matches!(shape.fields[at].missing, Missing::Refuse);
        for (positions, _) in &flattening.options {
            if positions.clone().any(is_lacking) {
                for field in &shape.fields[positions.clone()] {
                    let (attribute, value) = field
                        .attribute
                        .as_ref()
                        .zip(field.when_absent)
                        .ok_or(Stop::Unsure)?;
                    attribute.set(instance, self.held(value))?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn fill(&mut self, field: &'a Field, instance: &Object<'py>) -> Step {
        let value = match &field.missing {
            Missing::Refuse => return require(field.when_absent.is_some(), Stop::Refused),
            Missing::Value(value) => self.held(*value),
            Missing::Json(text) => self.substitute(field.node, text)?,
        };
        field
            .attribute
            .as_ref()
            .map_or(Ok(()), |attribute| attribute.set(instance, value))
    }

    #[inline(always)]
    pub(super) fn as_struct(&self, node: usize) -> Option<&'a Struct> {
        match &self.table.nodes[node] {
            Node::Struct(shape) => Some(shape),
            _ => None,
        }
    }
}
