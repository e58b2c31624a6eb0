//! Python values to the JSON text that serde_json writes.
//!
//! Python code may run at almost any step, in a callback or a property, and may change any
//! container. So the encoder owns a reference to each value that it is writing.

mod containers;
mod forms;
pub mod ordering;
mod scalars;
mod structs;
mod to_dict;

use pyo3::prelude::*;

use crate::memory::{Grow, StackLimit};
use crate::object::{self, has_class, is_built_in, Any, Object};
use crate::reader::{Reader, MAX_DEPTH};
use crate::stop::{require, Step, Stop};
use crate::strings;
use crate::table::{Callbacks, Json, Node, NodeId, Set, Table, MAX_INDIRECTIONS};

/// How much work untagged enums may throw away, as a multiple of the text that stands. Enums
/// inside one another can take exponential time, which Python avoids by remembering its attempts.
const MAX_WASTE: usize = 64;

struct Encoder<'a, 'py> {
    py: Python<'py>,
    table: &'a Table,
    out: Vec<u8>,
    /// For `to_dict`: the items of all the lists that are still open.
    items: Vec<Object<'py>>,
    depth: usize,
    stack: StackLimit,
    indirections: usize,
    /// One for each variant that was tried in vain, and one for each byte that it wrote.
    waste: usize,
    /// Whether `out` ends with sort keys.
    is_sorting: bool,
}

#[inline(always)]
pub fn run(table: &Table, value: &Any<'_>) -> Step<Vec<u8>> {
    let mut encoder = Encoder::new(value.py(), table, StackLimit::new());
    encoder
        .out
        .try_reserve_exact(1000)
        .map_err(|_| Stop::Unsure)?;
    encoder.value(0, value)?;
    Ok(encoder.out)
}

#[inline(always)]
pub fn to_dict<'py>(table: &Table, value: &Any<'py>) -> Step<Object<'py>> {
    Encoder::new(value.py(), table, StackLimit::new()).export(0, value)
}

/// Return the text of parsed JSON that stands at some depth.
pub fn dump(table: &Table, data: &Any<'_>, depth: usize, stack: StackLimit) -> Step<Vec<u8>> {
    let mut encoder = Encoder::new(data.py(), table, stack);
    encoder.depth = depth;
    encoder.json(Json::PLAIN, data).map(|()| encoder.out)
}

/// Return the positions of the items that a set keeps, in its order.
pub fn distinct<'py>(
    py: Python<'py>,
    table: &Table,
    stack: StackLimit,
    set: &Set,
    items: &[Object<'py>],
) -> Step<Vec<usize>> {
    Encoder::new(py, table, stack).distinct(set, items)
}

impl<'a, 'py> Encoder<'a, 'py> {
    #[inline(always)]
    fn new(py: Python<'py>, table: &'a Table, stack: StackLimit) -> Self {
        Self {
            py,
            table,
            out: Vec::new(),
            items: Vec::new(),
            depth: 0,
            stack,
            indirections: 0,
            waste: 0,
            is_sorting: false,
        }
    }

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
            Node::Partly(node, callbacks) => self.partly(node, callbacks, value),
            Node::Library(converter, form) => self.library(&**converter, *form, value),
            Node::Set(set) => self.set(set, value),
            Node::Subclassed { class, inner } => self.subclassed(class, *inner, value),
            Node::Checked(inner, rule) => self.checked(*inner, rule, value),
            Node::ShortTuple(tuple) => self.short_tuple(tuple, value),
            Node::ShortForms(inner, _) => self.indirectly(|this| this.value(*inner, value)),
            Node::Unbound(unbound) => self.indirectly(|this| this.unbound(unbound, value)),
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
    fn indirectly<T>(&mut self, write: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        require(self.indirections < MAX_INDIRECTIONS, Stop::Unsure)?;
        self.stack.check()?;
        self.indirections += 1;
        let result = write(self);
        self.indirections -= 1;
        result
    }

    /// Go one level down. The limit on depth also ends any cycle.
    #[inline(always)]
    fn deeper<T>(&mut self, write: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        require(self.depth < MAX_DEPTH, Stop::Unsure)?;
        self.stack.check()?;
        self.depth += 1;
        let result = write(self);
        self.depth -= 1;
        result
    }

    /// Take back all that was written from `start` on, unless too much was written in vain.
    fn discard(&mut self, start: usize) -> Step {
        self.waste += 1 + self.out.len() - start;
        require(self.waste / MAX_WASTE < self.out.len() + 1024, Stop::Unsure)?;
        self.out.truncate(start);
        Ok(())
    }

    /// Write an array or an object. `write` puts a comma before each member, the first one too,
    /// and that comma becomes the opening bracket.
    #[inline(always)]
    fn nested(&mut self, brackets: &[u8; 2], write: impl FnOnce(&mut Self) -> Step) -> Step {
        let start = self.out.len();
        self.deeper(write)?;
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
                Err(Stop::Refused) => self.discard(start)?,
                result => return result,
            }
        }
        Err(Stop::Refused)
    }

    #[inline(never)]
    fn partly(&mut self, node: &'a Node, callbacks: &Callbacks, value: &Any<'py>) -> Step {
        let start = self.out.len();
        let result = match node {
            Node::Library(converter, form) => self.library(&**converter, *form, value),
            _ => self.any_node(node, value),
        };
        match result {
            Err(Stop::Odd) => self
                .discard(start)
                .and_then(|()| self.in_python(callbacks, value)),
            result => result,
        }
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
