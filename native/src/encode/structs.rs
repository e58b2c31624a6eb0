//! Instances of generated classes, and the enums that choose a variant by a value's class.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use super::{has_class, is_built_in, Encoder};
use crate::memory::Grow;
use crate::object::{self, Any};
use crate::raw::Class;
use crate::stop::{require, Step, Stop};
use crate::table::{Enum, Field, Held, NodeId, Skip, Struct};

impl<'a, 'py> Encoder<'a, 'py> {
    #[inline(always)]
    fn check_instance(&self, value: &Any<'py>, class: &Py<PyAny>) -> Step {
        let is_instance = has_class(value, class) || object::is_instance(value, class)?;
        require(is_instance, Stop::Refused)
    }

    #[inline(never)]
    pub(super) fn structure(&mut self, shape: &'a Struct, instance: &Any<'py>) -> Step {
        self.check_instance(instance, shape.class.object())?;
        self.nested(b"{}", |this| {
            for field in &shape.fields {
                this.field(field, instance)?;
            }
            if let Some(extra) = &shape.extra {
                let value = extra.attribute.get(instance)?;
                let dict = value.cast_exact::<PyDict>().map_err(|_| Stop::Unsure)?;
                if !dict.is_empty() {
                    this.entries(&extra.map, dict, Some(&shape.by_key))?;
                }
            }
            Ok(())
        })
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
    fn field_judged_by_text(&mut self, field: &'a Field, value: &Any<'py>) -> Step {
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
    fn inherited_variant(&self, shape: &Enum, class: &Bound<'py, PyType>) -> Step<Option<NodeId>> {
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
            for (known, _) in &shape.by_class {
                let known = object::getattr(held(*known), held(self.table.name))?;
                require(!object::equal(&known, &name)?, Stop::Unsure)?;
            }
        }
        Ok(variant)
    }

    #[inline(always)]
    pub(super) fn enumeration(&mut self, shape: &'a Enum, value: &Any<'py>) -> Step {
        let variant = match self.variant_of(shape, value.get_type_ptr().cast()) {
            None if !is_built_in(value) => self.inherited_variant(shape, &value.get_type())?,
            found => found,
        };
        match variant {
            Some(node) => self.any_node(&self.table.nodes[node], value),
            None => self.first_that_fits(&shape.plain, value),
        }
    }
}
