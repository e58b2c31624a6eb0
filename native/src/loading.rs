//! Reading the table that the runtime hands over. `runtime/native_table.py` defines its format.

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString, PyType};

use crate::lookup::Lookup;
use crate::memory;
use crate::object::Any;
use crate::raw::{Attribute, Class, CollectorPause};
use crate::strings;
use crate::table::*;

pub const VERSION: u32 = 1;

pub fn load(table: &Any<'_>) -> PyResult<Table> {
    // A collection could run a finalizer inside PyO3, which `guarded` does not protect.
    let _pause = CollectorPause::start(table.py());
    if !memory::has_room_for(table) {
        return Err(PyMemoryError::new_err(()));
    }
    let (version, refusal, entries, is_lossless): (u32, Any, Vec<Any>, bool) = table.extract()?;
    if version != VERSION || entries.is_empty() {
        return Err(malformed("version, or no node"));
    }
    let mut loader = Loader {
        objects: Vec::new(),
        count: entries.len(),
    };
    let refusal = loader.hold(refusal);
    let [mro, name] = ["__mro__", "__name__"]
        .map(|name| loader.hold(PyString::intern(table.py(), name).into_any()));
    let nodes = entries
        .iter()
        .map(|entry| loader.node(entry))
        .collect::<PyResult<_>>()?;
    Ok(Table {
        nodes,
        objects: loader.objects,
        is_lossless,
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
    let rest = entry
        .cast::<pyo3::types::PyTuple>()?
        .get_slice(1, usize::MAX);
    Ok((entry.get_item(0)?.extract()?, rest.into_any()))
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

type VariantEntry = (NodeId, Option<usize>, bool);
type UnitEntry = (NodeId, String);

struct Loader {
    objects: Vec<Py<PyAny>>,
    count: usize,
}

impl Loader {
    fn hold(&mut self, object: Any<'_>) -> Held {
        self.objects.push(object.unbind());
        Held(self.objects.len() - 1)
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
            "int" => {
                let (low, high, is_non_zero) = rest.extract()?;
                Node::Int(Int {
                    low,
                    high,
                    is_non_zero,
                })
            }
            "number" => Node::Number,
            "whole" => Node::Whole(self.id(first()?.extract()?)?),
            "json" => {
                let (sorts_keys, keeps_integers) = rest.extract()?;
                Node::Json(Json {
                    sorts_keys,
                    keeps_integers,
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
                let (decode_string, decode_text, encode) = rest.extract()?;
                Node::Python(Callbacks {
                    decode_string: self.hold(decode_string),
                    decode_text: self.hold(decode_text),
                    encode: self.hold(encode),
                })
            }
            _ => return Err(malformed("kind of node")),
        })
    }

    fn map(&mut self, entry: &Any<'_>) -> PyResult<Map> {
        let (key, value, order): (_, _, Any) = entry.extract()?;
        let order = match order.extract::<bool>() {
            Ok(true) => Order::Text,
            Ok(false) => Order::Insertion,
            Err(_) => Order::Python(self.hold(order)),
        };
        Ok(Map {
            key: self.id(key)?,
            value: self.id(value)?,
            order,
        })
    }

    fn choice(&mut self, entry: &Any<'_>) -> PyResult<Choice> {
        let (members, class, open, other): (Vec<_>, Option<_>, Option<_>, Option<_>) =
            entry.extract()?;
        let members = members.into_iter().map(|(scalar, value, is_alias)| {
            (
                scalar,
                Member {
                    value: self.hold(value),
                    is_alias,
                },
            )
        });
        Ok(Choice {
            known: scalars(members.collect())?,
            class: class.map(|class| self.hold(class)),
            open: open.map(|open| self.hold(open)),
            other: other.map(|other| self.hold(other)),
        })
    }

    fn structure(&mut self, entry: &Any<'_>) -> PyResult<Struct> {
        let (class, entries, extra, denies_unknown): (Bound<PyType>, Vec<Any>, Option<Any>, _) =
            entry.extract()?;
        let (mut fields, mut by_key) = (Vec::new(), Vec::new());
        for entry in entries {
            let (key, aliases, name, node, tag, missing, skip): (
                String,
                Vec<_>,
                Option<String>,
                _,
                String,
                _,
                _,
            ) = entry.extract()?;
            let label = label(&key)?;
            by_key.extend(
                [key]
                    .into_iter()
                    .chain(aliases)
                    .map(|key| (key, fields.len())),
            );
            fields.push(Field {
                prefix: strings::Snippet::new([b",", &*label, tag.as_bytes()].concat()),
                label,
                attribute: name.map(|name| Attribute::new(&class, &name)).transpose()?,
                node: self.id(node)?,
                missing: self.missing(&missing)?,
                skip: self.skip(&skip)?,
            });
        }
        let extra = match extra {
            Some(map) => Some(Extra {
                attribute: Attribute::new(&class, "extra")?,
                map: self.map(&map)?,
            }),
            None => None,
        };
        Ok(Struct {
            class: Class::new(&class)?,
            fields,
            by_key: Lookup::new(by_key),
            extra,
            denies_unknown,
        })
    }

    fn missing(&mut self, entry: &Any<'_>) -> PyResult<Missing> {
        let (kind, rest) = split(entry)?;
        Ok(match kind.as_str() {
            "refuse" => Missing::Refuse,
            "value" => Missing::Value(self.hold(rest.get_item(0)?)),
            "json" => Missing::Json(rest.get_item(0)?.extract()?),
            _ => return Err(malformed("rule for a missing key")),
        })
    }

    fn skip(&mut self, entry: &Any<'_>) -> PyResult<Skip> {
        let (kind, rest) = split(entry)?;
        Ok(match kind.as_str() {
            "never" => Skip::Never,
            "always" => Skip::Always,
            "empty" => Skip::Empty,
            "identical" => Skip::Identical(self.hold(rest.get_item(0)?)),
            "equal" => {
                let (value, text) = rest.extract()?;
                Skip::Equal {
                    value: self.hold(value),
                    text,
                }
            }
            _ => return Err(malformed("rule for skipping")),
        })
    }

    fn enumeration(&mut self, entry: &Any<'_>) -> PyResult<Enum> {
        let (tagging, classes, plain): (Any, Vec<(Any, NodeId)>, _) = entry.extract()?;
        let mut by_class = Vec::new();
        for (class, node) in classes {
            by_class.push((self.hold(class), self.id(node)?));
        }
        Ok(Enum {
            tagging: self.tagging(&tagging)?,
            by_class,
            plain: self.ids(plain)?,
        })
    }

    fn variant(&self, (node, field, is_renamed): VariantEntry) -> PyResult<Variant> {
        Ok(Variant {
            node: self.id(node)?,
            field,
            is_renamed,
        })
    }

    fn variants<K>(&self, entries: Vec<(K, VariantEntry)>) -> PyResult<Vec<(K, Variant)>> {
        let load = |(name, entry)| Ok((name, self.variant(entry)?));
        entries.into_iter().map(load).collect()
    }

    fn tagging(&self, entry: &Any<'_>) -> PyResult<Tagging> {
        let (kind, rest) = split(entry)?;
        Ok(match kind.as_str() {
            "untagged" => Tagging::Untagged(self.ids(rest.get_item(0)?.extract()?)?),
            "internal" => {
                let (tag, by_tag, other, hints): (String, _, Option<_>, Vec<(String, NodeId)>) =
                    rest.extract()?;
                self.ids(hints.iter().map(|hint| hint.1).collect())?;
                Tagging::Internal(Internal {
                    label: label(&tag)?,
                    tag,
                    by_tag: scalars(self.variants(by_tag)?)?,
                    other: other.map(|other| self.variant(other)).transpose()?,
                    hints: Lookup::new(hints),
                })
            }
            "external" => {
                let (units, by_key, other): (Vec<(String, UnitEntry)>, _, Option<UnitEntry>) =
                    rest.extract()?;
                let all_units = units.iter().map(|unit| &unit.1).chain(&other);
                self.ids(all_units.map(|unit| unit.0).collect())?;
                Tagging::External(External {
                    units: Lookup::new(units),
                    by_key: Lookup::new(self.variants(by_key)?),
                    other,
                })
            }
            _ => return Err(malformed("tagging")),
        })
    }
}
