//! Library types, generics, and what hand-written Rust adds to a shape.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::Encoder;
use crate::library::{Converter, Form};
use crate::memory::Grow;
use crate::object::{self, has_class, Any, Array, Constructor, Object};
use crate::reader::Reader;
use crate::rules::Rule;
use crate::stop::{require, Step, Stop};
use crate::table::{NodeId, ShortTuple, Unbound};
use crate::Codec;

/// Return a number with constants as a plain one, and any other value as it is.
pub fn without_constants<'py>(class: &Constructor, value: &Any<'py>) -> Step<Object<'py>> {
    match has_class(value, class.class()) {
        true => object::plain_number(value),
        false => Ok(object::share(value)),
    }
}

impl<'a, 'py> Encoder<'a, 'py> {
    #[inline(always)]
    pub(super) fn library(
        &mut self,
        converter: &dyn Converter,
        form: Form,
        value: &Any<'py>,
    ) -> Step {
        if form == Form::Json {
            return self.whole_value(converter, value);
        }
        self.out.add(b'"')?;
        converter.encode(value, &mut self.out)?;
        self.out.add(b'"')
    }

    /// Write a library type whose text must be one JSON value, within the limit on depth.
    #[inline(never)]
    fn whole_value(&mut self, converter: &dyn Converter, value: &Any<'py>) -> Step {
        let start = self.out.len();
        converter.encode(value, &mut self.out)?;
        let mut reader = Reader::new(&self.out[start..], self.depth, self.stack);
        reader
            .skip()
            .and_then(|()| reader.finish())
            .map_err(|_| Stop::Unsure)
    }

    #[inline(never)]
    pub(super) fn subclassed(
        &mut self,
        class: &Constructor,
        inner: NodeId,
        value: &Any<'py>,
    ) -> Step {
        let plain = without_constants(class, value)?;
        self.indirectly(|this| this.value(inner, &plain))
    }

    #[inline(never)]
    pub(super) fn checked(&mut self, inner: NodeId, rule: &Rule, value: &Any<'py>) -> Step {
        self.indirectly(|this| this.value(inner, value))?;
        rule.check_written(self.table, value)
    }

    #[inline(never)]
    pub(super) fn short_tuple(&mut self, tuple: &ShortTuple, value: &Any<'py>) -> Step {
        let array = Array::of(value).ok_or_else(|| self.mismatch(value))?;
        require(array.len == tuple.items.len(), Stop::Refused)?;
        self.nested(b"[]", |this| {
            let mut end = this.out.len();
            for (at, &node) in tuple.items.iter().enumerate() {
                this.out.add(b',')?;
                let start = this.out.len();
                this.value(node, &*array.get(at)?.ok_or(Stop::Unsure)?)?;
                let skipped = (at + tuple.skipped.len()).checked_sub(array.len);
                if skipped.is_none_or(|at| tuple.skipped[at].as_bytes() != &this.out[start..]) {
                    end = this.out.len();
                }
            }
            this.out.truncate(end);
            Ok(())
        })
    }

    #[inline(never)]
    pub(super) fn unbound(&mut self, unbound: &Unbound, value: &Any<'py>) -> Step {
        self.by_class(unbound, value, |this, node| this.value(node, value))
    }

    /// Run `write` with the node for a value's class, which may be in the table of another codec.
    pub(super) fn by_class<T>(
        &mut self,
        unbound: &Unbound,
        value: &Any<'py>,
        write: impl FnOnce(&mut Encoder<'_, 'py>, NodeId) -> Step<T>,
    ) -> Step<T> {
        if Array::of(value).is_some() {
            return write(self, unbound.list);
        } else if value.is_exact_instance_of::<PyDict>() {
            return write(self, unbound.map);
        }
        let class = Object::from(value.get_type());
        let codec = object::call(self.table.get(self.py, unbound.codec_of), &class)?;
        let mut inner = Encoder {
            table: &codec
                .cast_exact::<Codec>()
                .map_err(|_| Stop::Odd)?
                .get()
                .table,
            out: std::mem::take(&mut self.out),
            items: Vec::new(),
            ..*self
        };
        let result = write(&mut inner, 0);
        (self.out, self.waste) = (inner.out, inner.waste);
        result
    }
}
