//! One type's shapes, in the form that decoding and encoding walk.

use std::ops::Range;

use pyo3::prelude::*;

use crate::library::{Converter, Form};
use crate::lookup::Lookup;
use crate::object::{self, Constructor};
use crate::raw::{Attribute, Class};
use crate::rules::Rule;
use crate::stop::Stop;
use crate::strings::Snippet;

/// A position in `Table::nodes`. The type itself is at 0.
pub type NodeId = usize;

/// A position in `Table::objects`. One list of them is easy to show to the garbage collector.
#[derive(Clone, Copy)]
pub struct Held(pub usize);

/// How many options, enums and defaults may be open at once. They can refer to themselves
/// without nesting in the text, so the limit on depth alone would not end them.
pub const MAX_INDIRECTIONS: usize = 400;

pub struct Table {
    pub nodes: Vec<Node>,
    pub objects: Vec<Py<PyAny>>,
    /// The base class of the errors with which a callback refuses a value.
    pub refusal: Held,
    /// The strings `__mro__` and `__name__`.
    pub mro: Held,
    pub name: Held,
    /// Whether the package has the setting `lossless`.
    pub is_lossless: bool,
    /// Each class that derives from a generic one, and that class, whose values may stand for its own.
    pub generics: Vec<(Held, Held)>,
}

impl Table {
    #[inline(always)]
    pub fn get<'a, 'py>(&'a self, py: Python<'py>, held: Held) -> &'a Bound<'py, PyAny> {
        self.objects[held.0].bind(py)
    }

    /// Say what the exception that a shape's callback has set means.
    pub fn verdict(&self, py: Python<'_>) -> Stop {
        if object::catch(self.get(py, self.refusal)) {
            return Stop::Refused;
        }
        Stop::Raised
    }

    pub fn structs(&self) -> impl Iterator<Item = &Struct> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Struct(shape) => Some(&**shape),
            _ => None,
        })
    }

    /// Yield each reference that the table owns and that could be part of a cycle.
    pub fn references(&self) -> impl Iterator<Item = &Py<PyAny>> {
        let of_structs = self.structs().flat_map(|shape| {
            let of_fields = shape
                .fields
                .iter()
                .filter_map(|field| field.attribute.as_ref());
            let attributes = of_fields.chain(shape.extra.iter().map(|extra| &extra.attribute));
            attributes
                .map(Attribute::class)
                .chain([shape.class.object()])
        });
        let of_others = self.nodes.iter().filter_map(|node| match node {
            Node::UnitVariant { class, .. } => Some(class.object()),
            Node::Subclassed { class, .. } => Some(class.class()),
            Node::Choice(choice) => match &choice.open {
                Some(Open::Member { class, .. }) => Some(class.class()),
                _ => None,
            },
            _ => None,
        });
        self.objects.iter().chain(of_structs).chain(of_others)
    }
}

#[repr(u8)]
pub enum Node {
    Null,
    Bool,
    String,
    Char,
    Int(Int),
    F32,
    F64,
    /// An int or a float, whichever it is.
    Number,
    /// An integer shape that also reads `1.0`.
    Whole(NodeId),
    Json(Json),
    Option(NodeId),
    List(NodeId),
    Tuple(Vec<NodeId>),
    Map(Map),
    Choice(Box<Choice>),
    Struct(Box<Struct>),
    UnitVariant {
        class: Class,
        name: String,
    },
    StructVariant {
        name: String,
        body: NodeId,
    },
    Enum(Box<Enum>),
    Python(Callbacks),
    /// A node that leaves some values to Python, with `Stop::Odd`.
    Partly(Box<Node>, Callbacks),
    Library(Box<dyn Converter>, Form),
    Set(Set),
    /// A number or a string that is read as an instance of a class with constants.
    Subclassed {
        class: Constructor,
        inner: NodeId,
    },
    Checked(NodeId, Box<Rule>),
    ShortTuple(Box<ShortTuple>),
    ShortForms(NodeId, Vec<ShortForm>),
    Unbound(Unbound),
}

pub struct Set {
    pub item: NodeId,
    /// If it is a map that is written as a list of pairs: the node of their first items.
    pub key: Option<NodeId>,
    pub is_sorted: bool,
    /// Whether Python holds it as a `set`, and not as a list.
    pub is_set: bool,
}

/// A tuple whose last items have defaults, which are given as JSON text.
pub struct ShortTuple {
    pub items: Vec<NodeId>,
    pub defaults: Vec<String>,
    /// The last items are left out, as far as they are written as these texts.
    pub skipped: Vec<String>,
}

/// An input that is read as if it were another text.
pub enum ShortForm {
    Constant {
        value: Held,
        text: String,
    },
    /// Any input of a JSON type, which is put between two texts.
    Template(JsonType, String, String),
    /// An integer that is read as a string of its digits, or the reverse.
    Respelled(JsonType),
}

#[derive(Clone, Copy, PartialEq)]
pub enum JsonType {
    Object,
    String,
    Integer,
}

/// A generic's parameter that has no argument. It reads any JSON, and writes a value by its class.
pub struct Unbound {
    pub json: NodeId,
    pub list: NodeId,
    pub map: NodeId,
    /// A function from a class to its `Codec`, or to None.
    pub codec_of: Held,
}

#[derive(Clone, Copy)]
pub struct Json {
    pub sorts_keys: bool,
    /// Whether an integer past 64 bits stays one. Otherwise it becomes a float.
    pub keeps_integers: bool,
    /// Whether floats are spelled as `repr` does, and not as serde_json does.
    pub uses_repr: bool,
}

impl Json {
    /// Any JSON, as Python's `json` module has it.
    pub const PLAIN: Self = Self {
        sorts_keys: false,
        keeps_integers: true,
        uses_repr: true,
    };
}

pub struct Int {
    pub low: i128,
    pub high: u128,
    pub is_non_zero: bool,
}

impl Int {
    /// The integers that serde_json holds exactly, as an i64 or a u64.
    pub const WITHIN_64_BITS: Self = Self {
        low: i64::MIN as i128,
        high: u64::MAX as u128,
        is_non_zero: false,
    };
    pub const WITHIN_128_BITS: Self = Self {
        low: i128::MIN,
        high: u128::MAX,
        is_non_zero: false,
    };

    #[inline(always)]
    pub fn holds(&self, is_negative: bool, magnitude: u128) -> bool {
        if is_negative {
            return self.low < 0 && magnitude <= self.low.unsigned_abs();
        }
        let least = self.low.max(self.is_non_zero.into()).unsigned_abs();
        (least..=self.high).contains(&magnitude)
    }
}

pub struct Map {
    pub key: NodeId,
    pub value: NodeId,
    pub order: Order,
    /// Keys that do not start with this are dropped.
    pub prefix: Option<Box<str>>,
}

impl Map {
    #[inline(always)]
    pub fn takes(&self, key: &[u8]) -> bool {
        self.prefix
            .as_ref()
            .is_none_or(|prefix| key.starts_with(prefix.as_bytes()))
    }
}

/// The order in which a map's keys are written.
#[derive(Clone, Copy)]
pub enum Order {
    Insertion,
    Text,
    /// A function from the dict to a list of its keys.
    Python(Held),
    /// The order of the keys' shape. The function is as above, for keys that the core cannot sort.
    Keys(Held),
}

/// What some scalars stand for.
pub struct Scalars<T> {
    pub strings: Lookup<T>,
    /// Integers and booleans, by their JSON text. Each has only one spelling.
    pub others: Lookup<T>,
    pub has_strings: bool,
}

/// A constant, or an enum whose variants hold no data.
pub struct Choice {
    pub known: Scalars<Member>,
    /// The enum's class. Its instances are written as the strings or integers that they are.
    pub class: Option<Held>,
    pub open: Option<Open>,
    /// What an unknown string or integer reads as.
    pub other: Option<Held>,
}

/// How an open enum makes a member for a string that it does not list.
pub enum Open {
    /// By calling this function.
    Python(Held),
    /// By setting the attributes `keys` of a new string: the first to `name`, the second to its text.
    Member {
        class: Constructor,
        keys: [Held; 2],
        name: Held,
    },
}

pub struct Member {
    pub value: Held,
    /// The value as JSON has it.
    pub plain: Held,
    pub is_alias: bool,
    /// Its place in Rust's declaration.
    pub rank: u32,
}

pub struct Struct {
    pub class: Class,
    pub fields: Vec<Field>,
    /// Each field's position, by its key and by its aliases.
    pub by_key: Lookup<usize>,
    pub extra: Option<Extra>,
    pub denies_unknown: bool,
    /// A dict that has each key, if all are always written. Copying it is quicker than filling one.
    pub template: Option<Held>,
    pub flattening: Option<Flattening>,
}

/// What `#[serde(flatten)]` adds to a struct, other than a map that comes last.
pub struct Flattening {
    /// The positions of each flattened Option's fields, and whether it is left out if all are absent.
    pub options: Vec<(Range<usize>, bool)>,
    /// How many fields are written before the map.
    pub before_extra: usize,
}

/// The map that keeps a struct's unknown keys.
pub struct Extra {
    pub attribute: Attribute,
    pub map: Map,
}

pub struct Field {
    /// The key, as text and as a `str`.
    pub name: Box<str>,
    pub key: Held,
    /// A tag's value.
    pub constant: Held,
    /// If it belongs to a flattened Option: its value where that is None.
    pub when_absent: Option<Held>,
    /// The text `"key":`, which the reader looks for first.
    pub label: Box<[u8]>,
    /// The text `,"key":`. For a tag, the value follows.
    pub prefix: Snippet,
    /// A tag has none, since instances do not hold it.
    pub attribute: Option<Attribute>,
    pub node: NodeId,
    pub missing: Missing,
    pub skip: Skip,
}

impl Field {
    /// Say what a fault in reading the field means. In a flattened Option, Python forgives it.
    #[cold]
    pub fn verdict(&self, stop: Stop) -> Stop {
        match stop {
            Stop::Refused if self.when_absent.is_some() => Stop::Odd,
            _ => stop,
        }
    }
}

/// What a missing key reads as.
pub enum Missing {
    Refuse,
    Value(Held),
    /// JSON text that is decoded each time, so that instances share nothing.
    Json(String),
}

/// Which values of a field are left out.
pub enum Skip {
    Never,
    Always,
    Identical(Held),
    Empty,
    Equal { value: Held, text: String },
}

pub struct Enum {
    pub tagging: Tagging,
    /// The variant that writes the instances of each class.
    pub by_class: Vec<(Held, NodeId)>,
    /// The variants that are tried in turn on a value of any other class.
    pub plain: Vec<NodeId>,
}

pub enum Tagging {
    Untagged(Vec<NodeId>),
    /// The variant that fits best. The core knows it if no other reads the input.
    Best(Vec<NodeId>),
    Internal(Internal),
    External(External),
}

/// Internal or adjacent tagging. Every variant reads the tag as a field, and refuses a second one.
pub struct Internal {
    pub tag: String,
    /// The tag as a `str`.
    pub key: Held,
    /// The text `"tag":`.
    pub label: Box<[u8]>,
    pub by_tag: Scalars<Variant>,
    pub other: Option<Variant>,
    /// The keys that only one variant has. They suggest the variant before its tag is found.
    pub hints: Lookup<NodeId>,
}

pub struct External {
    /// Each unit variant, with the JSON text of its own name.
    pub units: Lookup<(NodeId, String)>,
    pub by_key: Lookup<Variant>,
    pub other: Option<(NodeId, String)>,
}

impl External {
    /// Return the unit variant that a string reads as.
    pub fn unit(&self, name: &[u8]) -> Option<&(NodeId, String)> {
        let other = || {
            self.other
                .as_ref()
                .filter(|_| self.by_key.get(name).is_none())
        };
        self.units.get(name).or_else(other)
    }
}

#[derive(Clone, Copy)]
pub struct Variant {
    pub node: NodeId,
    /// If the variant is a struct: the field that holds the tag, or that the name is the key of.
    pub field: Option<usize>,
    /// Whether the input calls the variant by a name that is not its own.
    pub is_renamed: bool,
}

/// The runtime's own code for a shape that the core lacks.
pub struct Callbacks {
    /// Takes parsed JSON. From text, it gets only strings with no escapes, which are their own source.
    pub decode: Held,
    /// Takes the bytes of any value.
    pub decode_text: Held,
    pub encode: Held,
}
