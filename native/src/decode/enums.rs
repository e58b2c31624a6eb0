//! Choosing a variant, in each of serde's ways of tagging them.

use super::structs::Tag;
use super::Decoder;
use crate::lookup::same;
use crate::object::Object;
use crate::raw::Class;
use crate::stop::{require, Step, Stop};
use crate::table::{External, Field, Internal, Node, NodeId, Struct, Tagging};

/// A place in the input to come back to.
#[derive(Clone, Copy)]
pub struct Mark {
    pub at: usize,
    pub depth: usize,
    pub items: usize,
}

impl<'a, 'py: 'a> Decoder<'a, 'py> {
    #[inline(always)]
    pub(super) fn mark(&self) -> Mark {
        Mark {
            at: self.reader.at,
            depth: self.reader.depth,
            items: self.items.len(),
        }
    }

    #[inline(always)]
    pub(super) fn rewind(&mut self, mark: Mark) -> Step {
        let cost = self.reader.at.abs_diff(mark.at) + 1;
        self.allowance = self.allowance.checked_sub(cost).ok_or(Stop::Unsure)?;
        (self.reader.at, self.reader.depth) = (mark.at, mark.depth);
        self.items.truncate(mark.items);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn enumeration(&mut self, tagging: &'a Tagging) -> Step<Object<'py>> {
        match tagging {
            Tagging::Untagged(variants) => self.untagged(variants),
            Tagging::Best(variants) => self.best(variants),
            Tagging::Internal(shape) => self.internal(shape),
            Tagging::External(shape) if self.reader.peek() == b'"' => self.external_unit(shape),
            Tagging::External(shape) => self.external(shape),
        }
    }

    #[inline(never)]
    fn untagged(&mut self, variants: &[NodeId]) -> Step<Object<'py>> {
        let start = self.mark();
        for &variant in variants {
            match self.value(variant) {
                Err(Stop::Refused) => self.rewind(start)?,
                result => return result,
            }
        }
        Err(Stop::Refused)
    }

    #[inline(never)]
    fn best(&mut self, variants: &[NodeId]) -> Step<Object<'py>> {
        let (start, mut end) = (self.mark(), self.mark());
        let value = self.only_reader(variants, |this, variant| {
            this.rewind(start)?;
            this.value(variant).inspect(|_| end = this.mark())
        })?;
        self.rewind(end).map(|()| value)
    }

    /// Return the value of the one variant that reads an input. If several do, Python chooses.
    pub(super) fn only_reader(
        &mut self,
        variants: &[NodeId],
        mut read: impl FnMut(&mut Self, NodeId) -> Step<Object<'py>>,
    ) -> Step<Object<'py>> {
        let (was_comparing, mut found) = (std::mem::replace(&mut self.is_comparing, true), None);
        let outcome = variants
            .iter()
            .try_for_each(|&variant| match read(self, variant) {
                Ok(value) => require(found.replace(value).is_none(), Stop::Odd),
                Err(Stop::Refused) => Ok(()),
                Err(stop) => Err(stop),
            });
        self.is_comparing = was_comparing;
        outcome.and(found.ok_or(Stop::Refused))
    }

    #[inline(never)]
    fn internal(&mut self, shape: &'a Internal) -> Step<Object<'py>> {
        let start = self.mark();
        require(self.reader.open(b'{', b'}')?, Stop::Refused)?;
        let is_first = self.reader.take(&shape.label);
        if !is_first {
            if let Some(value) = self.find_tag(shape, start)? {
                return Ok(value);
            }
        }
        let variant = self
            .scalar(&shape.by_tag)?
            .or(shape.other.as_ref())
            .ok_or(Stop::Refused)?;
        match (self.as_struct(variant.node), variant.field) {
            (Some(body), Some(field)) if is_first => self.structure(body, Some(Tag::Passed(field))),
            (Some(body), Some(field)) => {
                self.rewind(start)?;
                self.structure(body, Some(Tag::Ahead(field)))
            }
            _ => {
                require(!variant.is_renamed, Stop::Unsure)?;
                self.rewind(start)?;
                self.value(variant.node)
            }
        }
    }

    /// Move to the tag's value, or return the whole value if a guess at the variant proves right.
    ///
    /// A variant checks its own tag, so a wrong guess is refused. A right one saves reading twice.
    #[inline(never)]
    fn find_tag(&mut self, shape: &'a Internal, start: Mark) -> Step<Option<Object<'py>>> {
        let mut may_guess = true;
        loop {
            let key = self.reader.string()?;
            if same(key.bytes, shape.tag.as_bytes()) {
                return self.reader.colon().map(|()| None);
            }
            let hint = shape.hints.get(key.bytes).filter(|_| may_guess);
            if let Some(guess) = hint.and_then(|&node| self.as_struct(node)) {
                let here = self.mark();
                self.rewind(start)?;
                match self.structure(guess, None) {
                    Err(Stop::Refused) => self.rewind(here)?,
                    result => return result.map(Some),
                }
                may_guess = false;
            }
            self.reader.colon()?;
            self.reader.skip()?;
            require(self.reader.has_more(b'}')?, Stop::Refused)?;
        }
    }

    #[inline(never)]
    fn external_unit(&mut self, shape: &'a External) -> Step<Object<'py>> {
        let name = self.reader.string()?;
        name.check()?;
        let (node, text) = shape.unit(name.bytes).ok_or(Stop::Refused)?;
        self.substitute(*node, text)
    }

    #[inline(never)]
    fn external(&mut self, shape: &'a External) -> Step<Object<'py>> {
        let start = self.mark();
        require(self.reader.open(b'{', b'}')?, Stop::Refused)?;
        let Some(variant) = shape.by_key.get(self.reader.string()?.bytes) else {
            return Err(self.without_leading_variant(shape)?);
        };
        match (&self.table.nodes[variant.node], variant.field) {
            (Node::StructVariant { body, .. }, _) => self.only_member(*body),
            (Node::Struct(wrapper), Some(position)) => {
                let field = &wrapper.fields[position];
                let value = self.only_member(field.node)?;
                self.wrapped(wrapper, field, value)
            }
            (node, _) => {
                require(!variant.is_renamed, Stop::Unsure)?;
                self.rewind(start)?;
                self.any_node(node)
            }
        }
    }

    /// Return a newtype variant that holds a value.
    #[inline(always)]
    pub(super) fn wrapped(
        &self,
        wrapper: &Struct,
        field: &Field,
        value: Object<'py>,
    ) -> Step<Object<'py>> {
        let instance = wrapper.class.instantiate(self.py)?;
        field
            .attribute
            .as_ref()
            .ok_or(Stop::Unsure)?
            .set(&instance, value)?;
        Ok(instance)
    }

    /// Judge an object whose first key names no variant. If a later one does, Python decides.
    fn without_leading_variant(&mut self, shape: &External) -> Step<Stop> {
        loop {
            self.reader.colon()?;
            self.reader.skip()?;
            if !self.reader.has_more(b'}')? {
                return Ok(Stop::Refused);
            }
            if shape.by_key.get(self.reader.string()?.bytes).is_some() {
                return Ok(Stop::Unsure);
            }
        }
    }

    /// Read the value of the key that was just taken, and refuse any further member.
    fn only_member(&mut self, node: NodeId) -> Step<Object<'py>> {
        self.reader.colon()?;
        let value = self.value(node)?;
        require(!self.reader.has_more(b'}')?, Stop::Refused).map(|()| value)
    }

    #[inline(never)]
    pub(super) fn unit_variant(&mut self, class: &Class, name: &str) -> Step<Object<'py>> {
        require(
            self.reader.string()?.bytes == name.as_bytes(),
            Stop::Refused,
        )?;
        class.instantiate(self.py)
    }

    #[inline(never)]
    pub(super) fn struct_variant(&mut self, name: &str, body: NodeId) -> Step<Object<'py>> {
        require(self.reader.open(b'{', b'}')?, Stop::Refused)?;
        require(
            self.reader.string()?.bytes == name.as_bytes(),
            Stop::Refused,
        )?;
        self.only_member(body)
    }
}
