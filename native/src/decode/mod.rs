//! JSON text to Python values, in one pass and with no tree between them.
//! `from_dict` does the same for JSON that is parsed already.

mod containers;
mod enums;
mod forms;
mod from_dict;
mod scalars;
mod structs;

use pyo3::prelude::*;

use crate::memory::StackLimit;
use crate::object::{self, Any, Object};
use crate::raw::CollectorPause;
use crate::reader::Reader;
use crate::stop::{require, Step, Stop};
use crate::table::{Callbacks, Held, Node, NodeId, Table, MAX_INDIRECTIONS};

/// From this many bytes on, collecting garbage would mostly walk the value that is being built.
const LARGE_TEXT: usize = 8 * 1024;

/// How often, on average, enums may read each byte again. Untagged enums inside one another can
/// take exponential time. Past this the input goes to Python, which remembers what it has tried.
const MAX_REREADS: usize = 32;

struct Decoder<'a, 'py> {
    py: Python<'py>,
    table: &'a Table,
    reader: Reader<'a>,
    /// The items of all the arrays that are still open.
    items: Vec<Object<'py>>,
    indirections: usize,
    /// How many more bytes may be read again.
    allowance: usize,
    /// For parsed JSON: how many values enums have read in vain.
    waste: usize,
    /// Whether an enum is trying all its variants. Python then gets that whole enum, and only once.
    is_comparing: bool,
    pause: Option<CollectorPause<'py>>,
}

fn allowance_for(text: &[u8]) -> usize {
    (text.len() + 1024).saturating_mul(MAX_REREADS)
}

#[inline(always)]
pub fn run<'py>(py: Python<'py>, table: &Table, text: &[u8]) -> Step<Object<'py>> {
    let mut decoder = Decoder::new(py, table, text);
    if text.len() >= LARGE_TEXT {
        decoder.pause = CollectorPause::start(py);
    }
    let value = decoder.value(0)?;
    decoder.reader.finish()?;
    Ok(value)
}

#[inline(always)]
pub fn from_dict<'py>(table: &Table, data: &Any<'py>) -> Step<Object<'py>> {
    let mut decoder = Decoder::new(data.py(), table, b"");
    (decoder.allowance, decoder.pause) = (usize::MAX, CollectorPause::start(data.py()));
    decoder.convert(0, data)
}

/// Return what `json.loads` makes of a text that the encoder wrote.
pub fn parse<'py>(
    py: Python<'py>,
    table: &Table,
    text: &[u8],
    stack: StackLimit,
) -> Step<Object<'py>> {
    let mut decoder = Decoder::new(py, table, text);
    (decoder.reader.is_lossless, decoder.reader.stack) = (false, stack);
    let value = decoder.json(true)?;
    decoder.reader.finish().map(|()| value)
}

impl<'a, 'py: 'a> Decoder<'a, 'py> {
    #[inline(always)]
    fn new(py: Python<'py>, table: &'a Table, text: &'a [u8]) -> Self {
        let mut reader = Reader::new(text, 0, StackLimit::new());
        reader.is_lossless = table.is_lossless;
        Self {
            py,
            table,
            reader,
            items: Vec::new(),
            indirections: 0,
            allowance: allowance_for(text),
            waste: 0,
            is_comparing: false,
            pause: None,
        }
    }

    /// Decode the next value. Options and strings are the commonest, so they cost no call.
    #[inline(always)]
    fn value(&mut self, id: NodeId) -> Step<Object<'py>> {
        let mut node = &self.table.nodes[id];
        if let Node::Option(inner) = node {
            if self.reader.peek() == b'n' {
                return self.null();
            }
            node = &self.table.nodes[*inner];
        }
        match node {
            Node::String => self.string(),
            _ => self.any_node(node),
        }
    }

    fn any_node(&mut self, node: &'a Node) -> Step<Object<'py>> {
        match node {
            Node::Null => self.null(),
            Node::Bool => self.boolean(),
            Node::String => self.string(),
            Node::Char => self.character(),
            Node::Int(range) => self.integer(range),
            Node::F32 => self.single(),
            Node::F64 => self.double(),
            Node::Number => self.any_number(true),
            Node::Whole(inner) => self.indirectly(|this| this.whole(*inner)),
            Node::Json(json) => self.json(json.keeps_integers),
            Node::Option(_) if self.reader.peek() == b'n' => self.null(),
            Node::Option(inner) => self.indirectly(|this| this.value(*inner)),
            Node::List(item) => self.list(*item),
            Node::Tuple(items) => self.tuple(items),
            Node::Map(map) => self.map(map),
            Node::Choice(choice) => self.choice(choice),
            Node::Struct(shape) => self.structure(shape, None),
            Node::UnitVariant { class, name } => self.unit_variant(class, name),
            Node::StructVariant { name, body } => self.struct_variant(name, *body),
            Node::Enum(shape) => self.indirectly(|this| this.enumeration(&shape.tagging)),
            Node::Python(callbacks) => self.in_python(callbacks),
            Node::Partly(node, callbacks) => self.partly(node, callbacks),
            Node::Library(converter, form) => self.library(&**converter, *form),
            Node::Set(set) => self.set(set),
            Node::Subclassed { class, inner } => self.subclassed(class, |this| this.value(*inner)),
            Node::Checked(inner, rule) => self.checked(rule, |this| this.value(*inner)),
            Node::ShortTuple(tuple) => self.short_tuple(tuple),
            Node::ShortForms(inner, forms) => {
                self.indirectly(|this| this.short_forms(*inner, forms))
            }
            Node::Unbound(unbound) => self.indirectly(|this| this.value(unbound.json)),
        }
    }

    #[inline(always)]
    fn indirectly(
        &mut self,
        read: impl FnOnce(&mut Self) -> Step<Object<'py>>,
    ) -> Step<Object<'py>> {
        require(self.indirections < MAX_INDIRECTIONS, Stop::Unsure)?;
        self.reader.stack.check()?;
        self.indirections += 1;
        let result = read(self);
        self.indirections -= 1;
        result
    }

    /// Decode text that the table holds, such as a default, in place of the input.
    #[inline(never)]
    fn substitute(&mut self, node: NodeId, text: &'a str) -> Step<Object<'py>> {
        let reader = Reader::new(text.as_bytes(), self.reader.depth, self.reader.stack);
        let input = std::mem::replace(&mut self.reader, reader);
        let result = self.indirectly(|this| this.value(node));
        self.reader = input;
        result
    }

    #[inline(always)]
    fn held(&self, held: Held) -> Object<'py> {
        object::share(self.table.get(self.py, held))
    }

    /// Return something to call. Python code must find the garbage collector as it left it.
    fn callable(&mut self, held: Held) -> &'a Any<'py> {
        self.pause = None;
        self.table.get(self.py, held)
    }

    /// Decode a text that was made in place of a part of the input.
    fn rewritten(&mut self, node: &'a Node, text: &[u8]) -> Step<Object<'py>> {
        let mut inner = Decoder::new(self.py, self.table, text);
        (inner.reader.depth, inner.reader.stack) = (self.reader.depth, self.reader.stack);
        (inner.indirections, inner.is_comparing) = (self.indirections, self.is_comparing);
        (inner.allowance, inner.pause) = (self.allowance, self.pause.take());
        let result = inner.indirectly(|this| this.any_node(node));
        (self.allowance, self.pause) = (inner.allowance, inner.pause.take());
        result
    }

    #[inline(never)]
    fn partly(&mut self, node: &'a Node, callbacks: &Callbacks) -> Step<Object<'py>> {
        let start = self.mark();
        let result = match node {
            Node::Library(converter, form) => self.library(&**converter, *form),
            _ => self.any_node(node),
        };
        match result {
            Err(Stop::Odd) if !self.is_comparing => {
                self.rewind(start)?;
                self.in_python(callbacks)
            }
            result => result,
        }
    }

    #[inline(never)]
    fn in_python(&mut self, callbacks: &Callbacks) -> Step<Object<'py>> {
        let py = self.py;
        let is_string = self.reader.peek() == b'"';
        let start = self.reader.at;
        self.reader.skip()?;
        let text = self.reader.since(start);
        let (callback, argument) = if is_string && !text.contains(&b'\\') {
            (
                callbacks.decode,
                object::str_from_utf8(py, &text[1..text.len() - 1])?,
            )
        } else {
            (callbacks.decode_text, object::new_bytes(py, text)?)
        };
        object::call(self.callable(callback), &argument).map_err(|_| self.table.verdict(py))
    }
}
