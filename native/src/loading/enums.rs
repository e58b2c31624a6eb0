//! Loading the enums whose variants hold data.

use pyo3::prelude::*;

use super::{label, malformed, scalars, split, Loader};
use crate::lookup::Lookup;
use crate::object::Any;
use crate::table::*;

type VariantEntry = (NodeId, Option<usize>, bool);
type UnitEntry = (NodeId, String);

impl Loader {
    pub(super) fn enumeration(&mut self, entry: &Any<'_>) -> PyResult<Enum> {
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

    fn tagging(&mut self, entry: &Any<'_>) -> PyResult<Tagging> {
        let (kind, rest) = split(entry)?;
        Ok(match kind.as_str() {
            "untagged" => Tagging::Untagged(self.ids(rest.get_item(0)?.extract()?)?),
            "best" => Tagging::Best(self.ids(rest.get_item(0)?.extract()?)?),
            "internal" => {
                let (tag, by_tag, other, hints): (String, _, Option<_>, Vec<(String, NodeId)>) =
                    rest.extract()?;
                self.ids(hints.iter().map(|hint| hint.1).collect())?;
                Tagging::Internal(Internal {
                    label: label(&tag)?,
                    key: self.name(entry.py(), &tag),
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
