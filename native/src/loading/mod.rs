//! Reading the table that the runtime hands over. `runtime/native_table.py` defines its format.

mod enums;
mod forms;
mod structs;

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString, PyTuple, PyType};

use crate::lookup::Lookup;
use crate::memory;
use crate::object::{Any, Constructor};
use crate::raw::{Class, CollectorPause};
use crate::strings;
use crate::table::*;

/// Version 2 adds kinds of nodes, and further items at the end of some tuples.
pub const VERSIONS: [u32; 2] = [1, 2];

pub fn load(table: &Any<'_>) -> PyResult<Table> {
    // A collection could run a finalizer inside PyO3, which `guarded` does not protect.
    let _pause = CollectorPause::start(table.py());
    if !memory::has_room_for(table) {
        return Err(PyMemoryError::new_err(()));
    }
    let (version, refusal, entries, is_lossless, generics): (_, _, Vec<Any>, _, Option<Vec<_>>) =
        padded(table, 5)?.extract()?;
    if !VERSIONS.contains(&version) || entries.is_empty() {
        return Err(malformed("version, or no node"));
    }
    let mut loader = Loader {
        objects: Vec::new(),
        count: entries.len(),
        version,
    };
    let refusal = loader.hold(refusal);
    let [mro, name] = ["__mro__", "__name__"].map(|name| loader.name(table.py(), name));
    let generics = generics.into_iter().flatten();
    let generics = generics
        .map(|(class, generic)| (loader.hold(class), loader.hold(generic)))
        .collect();
    let nodes = entries
        .iter()
        .map(|entry| loader.node(entry))
        .collect::<PyResult<_>>()?;
    Ok(Table {
        nodes,
        objects: loader.objects,
        is_lossless,
        generics,
        refusal,
        mro,
        name,
    })
}

fn malformed(what: &str) -> PyErr {
    PyValueError::new_err(format!("the table has an unknown {what}"))
}

/// Split a tuple into its first item, which says what it is, and the rest.
fn split<'py>(entry: &Any<'py>) -> PyResult<(String, Any<'py>)> {
    let rest = entry.cast::<PyTuple>()?.get_slice(1, usize::MAX);
    Ok((entry.get_item(0)?.extract()?, rest.into_any()))
}

/// Return a tuple with None for each item that its version of the format does not have.
fn padded<'py>(entry: &Any<'py>, length: usize) -> PyResult<Bound<'py, PyTuple>> {
    let mut items: Vec<_> = entry.cast::<PyTuple>()?.iter().map(Some).collect();
    items.resize(length.max(items.len()), None);
    PyTuple::new(entry.py(), items)
}

fn integer(entry: &Any<'_>) -> PyResult<Int> {
    let (low, high, is_non_zero) = entry.extract()?;
    Ok(Int {
        low,
        high,
        is_non_zero,
    })
}

/// Return the text `"key":`.
fn label(key: &str) -> PyResult<Box<[u8]>> {
    let mut text = Vec::new();
    strings::write(&mut text, key.as_bytes()).map_err(|_| PyMemoryError::new_err(()))?;
    text.push(b':');
    Ok(text.into())
}

fn scalars<T>(entries: Vec<(Any<'_>, T)>) -> PyResult<Scalars<T>> {
    let (mut strings, mut others) = (Vec::new(), Vec::new());
    for (scalar, meaning) in entries {
        if scalar.is_instance_of::<PyString>() {
            strings.push((scalar.extract()?, meaning));
        } else if scalar.is_instance_of::<PyBool>() {
            others.push((scalar.is_truthy()?.to_string(), meaning));
        } else {
            others.push((scalar.repr()?.extract()?, meaning));
        }
    }
    Ok(Scalars {
        has_strings: !strings.is_empty(),
        strings: Lookup::new(strings),
        others: Lookup::new(others),
    })
}

struct Loader {
    objects: Vec<Py<PyAny>>,
    count: usize,
    version: u32,
}

impl Loader {
    fn hold(&mut self, object: Any<'_>) -> Held {
        self.objects.push(object.unbind());
        Held(self.objects.len() - 1)
    }

    fn name(&mut self, py: Python<'_>, name: &str) -> Held {
        self.hold(PyString::intern(py, name).into_any())
    }

    fn id(&self, id: NodeId) -> PyResult<NodeId> {
        (id < self.count)
            .then_some(id)
            .ok_or_else(|| malformed("node"))
    }

    fn ids(&self, ids: Vec<NodeId>) -> PyResult<Vec<NodeId>> {
        ids.into_iter().map(|id| self.id(id)).collect()
    }

    fn node(&mut self, entry: &Any<'_>) -> PyResult<Node> {
        let (kind, rest) = split(entry)?;
        let first = || rest.get_item(0);
        Ok(match kind.as_str() {
            "null" => Node::Null,
            "bool" => Node::Bool,
            "string" => Node::String,
            "char" => Node::Char,
            "f32" => Node::F32,
            "f64" => Node::F64,
            "int" => Node::Int(integer(&rest)?),
            "number" => Node::Number,
            "whole" => Node::Whole(self.id(first()?.extract()?)?),
            "json" => {
                let (sorts_keys, keeps_integers) = rest.extract()?;
                Node::Json(Json {
                    sorts_keys,
                    keeps_integers,
                    uses_repr: false,
                })
            }
            "option" => Node::Option(self.id(first()?.extract()?)?),
            "list" => Node::List(self.id(first()?.extract()?)?),
            "tuple" => Node::Tuple(self.ids(first()?.extract()?)?),
            "map" => Node::Map(self.map(&rest)?),
            "choice" => Node::Choice(Box::new(self.choice(&rest)?)),
            "struct" => Node::Struct(Box::new(self.structure(&rest)?)),
            "unit variant" => {
                let (class, name) = rest.extract()?;
                Node::UnitVariant {
                    class: Class::new(&class)?,
                    name,
                }
            }
            "struct variant" => {
                let (name, body) = rest.extract()?;
                Node::StructVariant {
                    name,
                    body: self.id(body)?,
                }
            }
            "enum" => Node::Enum(Box::new(self.enumeration(&rest)?)),
            "python" => {
                let (decode, decode_text, encode, native): (_, _, _, Option<Any>) =
                    padded(&rest, 4)?.extract()?;
                let [decode, decode_text, encode] =
                    [decode, decode_text, encode].map(|function| self.hold(function));
                let callbacks = Callbacks {
                    decode,
                    decode_text,
                    encode,
                };
                match native {
                    Some(entry) if split(&entry)?.0 == kind => return Err(malformed("nesting")),
                    Some(entry) => Node::Partly(Box::new(self.node(&entry)?), callbacks),
                    None => Node::Python(callbacks),
                }
            }
            "library" => forms::library(&rest)?,
            "set" => {
                let (item, key, is_sorted, is_set): (_, Option<_>, _, _) = rest.extract()?;
                Node::Set(Set {
                    item: self.id(item)?,
                    key: key.map(|key| self.id(key)).transpose()?,
                    is_sorted,
                    is_set,
                })
            }
            "subclassed" => {
                let (class, inner) = rest.extract()?;
                Node::Subclassed {
                    class: Constructor::new(&class)?,
                    inner: self.id(inner)?,
                }
            }
            "checked" => {
                let (inner, rule) = rest.extract()?;
                Node::Checked(self.id(inner)?, Box::new(self.rule(&rule)?))
            }
            "short tuple" => {
                let (items, defaults, skipped) = rest.extract()?;
                Node::ShortTuple(Box::new(ShortTuple {
                    items: self.ids(items)?,
                    defaults,
                    skipped,
                }))
            }
            "short forms" => {
                let (inner, forms): (_, Vec<Any>) = rest.extract()?;
                let forms = forms
                    .iter()
                    .map(|form| self.short_form(form))
                    .collect::<PyResult<_>>()?;
                Node::ShortForms(self.id(inner)?, forms)
            }
            "unbound" => {
                let (json, list, map, codec_of) = rest.extract()?;
                Node::Unbound(Unbound {
                    json: self.id(json)?,
                    list: self.id(list)?,
                    map: self.id(map)?,
                    codec_of: self.hold(codec_of),
                })
            }
            _ => return Err(malformed("kind of node")),
        })
    }

    fn map(&mut self, entry: &Any<'_>) -> PyResult<Map> {
        let (key, value, order, prefix): (_, _, Any, Option<String>) =
            padded(entry, 4)?.extract()?;
        let order = match order.extract::<bool>() {
            Ok(true) => Order::Text,
            Ok(false) => Order::Insertion,
            Err(_) if self.version == 1 => Order::Python(self.hold(order)),
            Err(_) => Order::Keys(self.hold(order)),
        };
        Ok(Map {
            key: self.id(key)?,
            value: self.id(value)?,
            order,
            prefix: prefix.map(Into::into),
        })
    }

    fn choice(&mut self, entry: &Any<'_>) -> PyResult<Choice> {
        let (entries, class, open, other): (Vec<Any>, Option<_>, Option<Any>, Option<_>) =
            entry.extract()?;
        let mut members = Vec::new();
        for entry in entries {
            let (scalar, value, is_alias, rank): (Any, _, _, Option<_>) =
                padded(&entry, 4)?.extract()?;
            let member = Member {
                value: self.hold(value),
                plain: self.hold(scalar.clone()),
                is_alias,
                rank: rank.unwrap_or(0),
            };
            members.push((scalar, member));
        }
        Ok(Choice {
            known: scalars(members)?,
            class: class.map(|class| self.hold(class)),
            open: open.map(|open| self.open(open)).transpose()?,
            other: other.map(|other| self.hold(other)),
        })
    }

    fn open(&mut self, entry: Any<'_>) -> PyResult<Open> {
        if !entry.is_instance_of::<PyTuple>() {
            return Ok(Open::Python(self.hold(entry)));
        }
        let (class, name): (Bound<PyType>, _) = entry.extract()?;
        Ok(Open::Member {
            class: Constructor::new(&class)?,
            keys: ["_name_", "_value_"].map(|key| self.name(entry.py(), key)),
            name: self.hold(name),
        })
    }
}
