//! Python values to the JSON text that serde_json writes.
//!
//! Python code may run at almost any step, in a callback or a property, and may change any
//! container. So the encoder owns a reference to each value that it is writing.

mod containers;
mod scalars;
mod structs;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::memory::{Grow, StackLimit};
use crate::object::{self, Any};
use crate::reader::{Reader, MAX_DEPTH};
use crate::stop::{require, Step, Stop};
use crate::strings;
use crate::table::{Callbacks, Node, NodeId, Table, MAX_INDIRECTIONS};

/// How much work untagged enums may throw away, as a multiple of the text that stands. Enums
/// inside one another can take exponential time, which Python avoids by remembering its attempts.
const MAX_WASTE: usize = 64;

struct Encoder<'a, 'py> {
    py: Python<'py>,
    table: &'a Table,
    out: Vec<u8>,
    depth: usize,
    stack: StackLimit,
    indirections: usize,
    /// One for each variant that was tried in vain, and one for each byte that it wrote.
    waste: usize,
}

#[inline(always)]
pub fn run(table: &Table, value: &Any<'_>) -> Step<Vec<u8>> {
    let mut out = Vec::new();
    out.try_reserve_exact(1000).map_err(|_| Stop::Unsure)?;
    let mut encoder = Encoder {
        py: value.py(),
        table,
        out,
        depth: 0,
        stack: StackLimit::new(),
        indirections: 0,
        waste: 0,
    };
    encoder.value(0, value)?;
    Ok(encoder.out)
}

/// Tell whether a value has exactly one of the built-in types that stand for JSON.
fn is_built_in(value: &Any<'_>) -> bool {
    value.is_exact_instance_of::<PyString>()
        || value.is_exact_instance_of::<PyInt>()
        || value.is_exact_instance_of::<PyFloat>()
        || value.is_exact_instance_of::<PyBool>()
        || value.is_exact_instance_of::<PyList>()
        || value.is_exact_instance_of::<PyTuple>()
        || value.is_exact_instance_of::<PyDict>()
        || value.is_none()
}

#[inline(always)]
fn has_class(value: &Any<'_>, class: &Py<PyAny>) -> bool {
    value.get_type_ptr().cast() == class.as_ptr()
}

impl<'a, 'py> Encoder<'a, 'py> {
    /// Write a value. Options and strings are the commonest, so they cost no call.
    #[inline(always)]
    fn value(&mut self, id: NodeId, value: &Any<'py>) -> Step {
        let mut node = &self.table.nodes[id];
        if let Node::Option(inner) = node {
            if value.is_none() {
                return self.text(b"null");
            }
            node = &self.table.nodes[*inner];
        }
        match node {
            Node::String => self.string(value),
            _ => self.any_node(node, value),
        }
    }

    fn any_node(&mut self, node: &'a Node, value: &Any<'py>) -> Step {
        match node {
            Node::Null | Node::Option(_) if value.is_none() => self.text(b"null"),
            Node::Null => Err(Stop::Refused),
            Node::Bool => self.boolean(value),
            Node::String => self.string(value),
            Node::Char => self.character(value),
            Node::Int(range) => self.integer(range, value),
            Node::F32 => self.single(value),
            Node::F64 => self.double(value),
            Node::Number => self.any_number(true, value),
            Node::Whole(inner) => self.indirectly(|this| this.value(*inner, value)),
            Node::Json(json) => self.json(*json, value),
            Node::Option(inner) => self.indirectly(|this| this.value(*inner, value)),
            Node::List(item) => self.list(*item, value),
            Node::Tuple(items) => self.tuple(items, value),
            Node::Map(map) => self.map(map, value),
            Node::Choice(choice) => self.choice(choice, value),
            Node::Struct(shape) => self.structure(shape, value),
            Node::UnitVariant { class, name } => self.unit_variant(class, name, value),
            Node::StructVariant { name, body } => self.struct_variant(name, *body, value),
            Node::Enum(shape) => self.indirectly(|this| this.enumeration(shape, value)),
            Node::Python(callbacks) => self.in_python(callbacks, value),
        }
    }

    #[inline(always)]
    fn text(&mut self, text: &[u8]) -> Step {
        self.out.add_all(text)
    }

    fn quoted(&mut self, text: &str) -> Step {
        strings::write(&mut self.out, text.as_bytes())
    }

    #[inline(always)]
    fn indirectly(&mut self, write: impl FnOnce(&mut Self) -> Step) -> Step {
        require(self.indirections < MAX_INDIRECTIONS, Stop::Unsure)?;
        self.stack.check()?;
        self.indirections += 1;
        let result = write(self);
        self.indirections -= 1;
        result
    }

    /// Write an array or an object. `write` puts a comma before each member, the first one too,
    /// and that comma becomes the opening bracket. The limit on depth also ends any cycle.
    #[inline(always)]
    fn nested(&mut self, brackets: &[u8; 2], write: impl FnOnce(&mut Self) -> Step) -> Step {
        require(self.depth < MAX_DEPTH, Stop::Unsure)?;
        self.stack.check()?;
        let start = self.out.len();
        self.depth += 1;
        let result = write(self);
        self.depth -= 1;
        result?;
        match self.out.get_mut(start) {
            Some(comma) => *comma = brackets[0],
            None => self.out.add(brackets[0])?,
        }
        self.out.add(brackets[1])
    }

    /// Judge a value that lacks the type that its shape takes. Python may still take a subclass
    /// or a look-alike, so only a type that the core knows well is refused for certain.
    #[cold]
    fn mismatch(&self, value: &Any<'py>) -> Stop {
        let is_generated = || {
            self.table
                .structs()
                .any(|shape| has_class(value, shape.class.object()))
        };
        if is_built_in(value) || is_generated() {
            Stop::Refused
        } else {
            Stop::Unsure
        }
    }

    /// Write the first variant that takes the value.
    #[inline(never)]
    fn first_that_fits(&mut self, variants: &[NodeId], value: &Any<'py>) -> Step {
        let start = self.out.len();
        for &variant in variants {
            match self.value(variant, value) {
                Err(Stop::Refused) => {
                    self.waste += 1 + self.out.len() - start;
                    require(self.waste / MAX_WASTE < self.out.len() + 1024, Stop::Unsure)?;
                    self.out.truncate(start);
                }
                result => return result,
            }
        }
        Err(Stop::Refused)
    }

    #[inline(never)]
    fn in_python(&mut self, callbacks: &Callbacks, value: &Any<'py>) -> Step {
        let result = object::call(self.table.get(self.py, callbacks.encode), value);
        let result = result.map_err(|_| self.table.verdict(self.py))?;
        let text = object::utf8(result.cast().map_err(|_| Stop::Unsure)?)?;
        if matches!(text.first(), Some(b'[' | b'{')) {
            // What Python wrote counts towards the limit on depth too.
            Reader::new(text, self.depth, self.stack).skip()?;
        }
        self.text(text)
    }
}
