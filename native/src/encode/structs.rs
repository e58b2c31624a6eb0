//! Instances of generated classes, and the enums that choose a variant by a value's class.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::{has_class, is_built_in, Encoder};
use crate::memory::Grow;
use crate::object::{self, Any, Object};
use crate::raw::Class;
use crate::stop::{require, Step, Stop};
use crate::table::{Enum, Field, Flattening, Held, Missing, Node, NodeId, Skip, Struct};

impl<'a, 'py> Encoder<'a, 'py> {
    /// Tell whether a value is one of the generic class that `class` derives from.
    fn is_generic_of(&self, value: &Any<'py>, class: &Py<PyAny>) -> bool {
        let objects = &self.table.objects;
        let mut pairs = self.table.generics.iter();
        pairs
            .any(|(own, generic)| objects[own.0].is(class) && has_class(value, &objects[generic.0]))
    }

    #[inline(always)]
    pub(super) fn check_instance(&self, value: &Any<'py>, class: &Py<PyAny>) -> Step {
        let is_instance = has_class(value, class)
            || self.is_generic_of(value, class)
            || object::is_instance(value, class)?;
        require(is_instance, Stop::Refused)
    }

    #[inline(never)]
    pub(super) fn structure(&mut self, shape: &'a Struct, instance: &Any<'py>) -> Step {
        self.check_instance(instance, shape.class.object())?;
        self.nested(
            b"{}",
            #[inline(always)]
            |this| {
                if let Some(flattening) = &shape.flattening {
                    return this.flattened(shape, flattening, instance);
                }
                for field in &shape.fields {
                    this.field(field, instance)?;
                }
                this.extra(shape, instance)
            },
        )
    }

    #[inline(always)]
    fn extra(&mut self, shape: &'a Struct, instance: &Any<'py>) -> Step {
        if let Some(extra) = &shape.extra {
            let value = extra.attribute.get(instance)?;
            let dict = value.cast_exact::<PyDict>().map_err(|_| Stop::Unsure)?;
            if !dict.is_empty() {
                self.entries(&extra.map, dict, Some(&shape.by_key))?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn flattened(
        &mut self,
        shape: &'a Struct,
        flattening: &Flattening,
        instance: &Any<'py>,
    ) -> Step {
        let mut left_out = 0..0;
        for at in 0..=shape.fields.len() {
            if at == flattening.before_extra {
                self.extra(shape, instance)?;
            }
            if let Some((positions, may_be_absent)) = flattening
                .options
                .iter()
                .find(|option| option.0.start == at)
            {
                if self.is_absent(&shape.fields[positions.clone()], *may_be_absent, instance)? {
                    left_out = positions.clone();
                }
            }
            if let Some(field) = shape.fields.get(at).filter(|_| !left_out.contains(&at)) {
                self.field(field, instance)?;
            }
        }
        Ok(())
    }

    /// Tell whether a flattened Option is None. If it is not, Python fills in a missing default.
    fn is_absent(&self, fields: &[Field], may_be_absent: bool, instance: &Any<'py>) -> Step<bool> {
        let (mut is_absent, mut needs_default) = (may_be_absent, false);
        for field in fields {
            let (attribute, absent) = field
                .attribute
                .as_ref()
                .zip(field.when_absent)
                .ok_or(Stop::Unsure)?;
            let value = attribute.get(instance)?;
            is_absent &= value.is(self.table.get(self.py, absent));
            let has_default = match field.missing {
                Missing::Value(default) => !self
                    .table
                    .get(self.py, default)
                    .is(self.table.get(self.py, absent)),
                Missing::Json(_) => true,
                Missing::Refuse => false,
            };
            needs_default |= has_default
                && value.is_none()
                && !matches!(self.table.nodes[field.node], Node::Option(_));
        }
        require(is_absent || !needs_default, Stop::Odd).map(|()| is_absent)
    }

    #[inline(always)]
    fn field(&mut self, field: &'a Field, instance: &Any<'py>) -> Step {
        let value = match (&field.attribute, &field.skip) {
            (_, Skip::Always) => return Ok(()),
            (None, _) => return field.prefix.write(&mut self.out),
            (Some(attribute), _) => attribute.get(instance)?,
        };
        match &field.skip {
            Skip::Identical(skipped) if value.is(self.table.get(self.py, *skipped)) => Ok(()),
            Skip::Empty | Skip::Equal { .. } => self.field_judged_by_text(field, &value),
            _ => {
                field.prefix.write(&mut self.out)?;
                self.value(field.node, &value)
            }
        }
    }

    /// Write a field, and take it back if its text shows that it is to be skipped.
    #[inline(never)]
    pub(super) fn field_judged_by_text(&mut self, field: &'a Field, value: &Any<'py>) -> Step {
        let start = self.out.len();
        field.prefix.write(&mut self.out)?;
        self.value(field.node, value)?;
        let written = &self.out[start + field.prefix.text.len()..];
        let is_skipped = match &field.skip {
            Skip::Equal { text, .. } if written == text.as_bytes() => true,
            Skip::Equal { value: skipped, .. } => {
                // Equal values with different texts, such as 0.0 and -0.0, are for Python to judge.
                require(
                    !object::equal(value, self.table.get(self.py, *skipped))?,
                    Stop::Unsure,
                )?;
                false
            }
            _ => matches!(written, b"\"\"" | b"[]" | b"{}" | b"null"),
        };
        if is_skipped {
            self.out.truncate(start);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn unit_variant(&mut self, class: &Class, name: &str, value: &Any<'py>) -> Step {
        self.check_instance(value, class.object())?;
        self.quoted(name)
    }

    #[inline(never)]
    pub(super) fn struct_variant(&mut self, name: &str, body: NodeId, value: &Any<'py>) -> Step {
        self.nested(b"{}", |this| {
            this.out.add(b',')?;
            this.quoted(name)?;
            this.out.add(b':')?;
            this.value(body, value)
        })
    }

    #[inline(always)]
    fn variant_of(&self, shape: &Enum, class: *mut pyo3::ffi::PyObject) -> Option<NodeId> {
        let is_its = |held: Held| self.table.objects[held.0].as_ptr() == class;
        shape
            .by_class
            .iter()
            .find(|entry| is_its(entry.0))
            .map(|entry| entry.1)
    }

    #[inline(never)]
    fn inherited_variant(&self, shape: &Enum, value: &Any<'py>) -> Step<Option<NodeId>> {
        let class = &*Object::from(value.get_type());
        let held = |held| self.table.get(self.py, held);
        let bases = object::getattr(class, held(self.table.mro))?;
        let variant = bases
            .cast::<PyTuple>()
            .map_err(|_| Stop::Unsure)?
            .iter()
            .find_map(|base| self.variant_of(shape, base.as_ptr()));
        if variant.is_none() {
            // Python takes a variant's namesake for a class of another package, and says so.
            let name = object::getattr(class, held(self.table.name))?;
            for (known, variant) in &shape.by_class {
                if self.is_generic_of(value, &self.table.objects[known.0]) {
                    return Ok(Some(*variant));
                }
                let known = object::getattr(held(*known), held(self.table.name))?;
                require(!object::equal(&known, &name)?, Stop::Unsure)?;
            }
        }
        Ok(variant)
    }

    /// Return the variant that writes a value, if its class tells.
    #[inline(always)]
    pub(super) fn variant_for(&self, shape: &Enum, value: &Any<'py>) -> Step<Option<NodeId>> {
        match self.variant_of(shape, value.get_type_ptr().cast()) {
            None if !is_built_in(value) => self.inherited_variant(shape, value),
            found => Ok(found),
        }
    }

    #[inline(always)]
    pub(super) fn enumeration(&mut self, shape: &'a Enum, value: &Any<'py>) -> Step {
        match self.variant_for(shape, value)? {
            Some(node) => self.any_node(&self.table.nodes[node], value),
            None => self.first_that_fits(&shape.plain, value),
        }
    }
}
