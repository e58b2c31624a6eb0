//! Loading structs and their fields.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use super::{label, malformed, padded, split, Loader};
use crate::lookup::Lookup;
use crate::object::Any;
use crate::raw::{Attribute, Class};
use crate::strings::Snippet;
use crate::table::*;

type Names = (String, Vec<String>, Option<String>);

impl Loader {
    pub(super) fn structure(&mut self, entry: &Any<'_>) -> PyResult<Struct> {
        let (class, entries, extra, denies_unknown, flattening): (
            Bound<PyType>,
            Vec<Any>,
            Option<Any>,
            _,
            Option<Any>,
        ) = padded(entry, 5)?.extract()?;
        let (mut fields, mut by_key) = (Vec::new(), Vec::new());
        for entry in entries {
            let (field, names) = self.field(&class, &entry)?;
            by_key.extend(names.into_iter().map(|name| (name, fields.len())));
            fields.push(field);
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
            template: self.template(entry.py(), &fields)?,
            flattening: flattening
                .map(|entry| self.flattening(&entry, &mut fields))
                .transpose()?,
            fields,
            by_key: Lookup::new(by_key),
            extra,
            denies_unknown,
        })
    }

    /// Return a field, and each key that it is read from.
    fn field(
        &mut self,
        class: &Bound<'_, PyType>,
        entry: &Any<'_>,
    ) -> PyResult<(Field, Vec<String>)> {
        let entry = padded(entry, 8)?;
        let (key, aliases, name): Names = entry.get_slice(0, 3).extract()?;
        let (node, tag, missing, skip, constant): (_, String, _, _, _) =
            entry.get_slice(3, 8).extract()?;
        let label = label(&key)?;
        let field = Field {
            name: key.as_str().into(),
            key: self.name(class.py(), &key),
            constant: self.hold(constant),
            when_absent: None,
            prefix: Snippet::new([b",", &*label, tag.as_bytes()].concat()),
            label,
            attribute: name.map(|name| Attribute::new(class, &name)).transpose()?,
            node: self.id(node)?,
            missing: self.missing(&missing)?,
            skip: self.skip(&skip)?,
        };
        Ok((field, [vec![key], aliases].concat()))
    }

    fn template(&mut self, py: Python<'_>, fields: &[Field]) -> PyResult<Option<Held>> {
        if !fields.iter().all(|field| matches!(field.skip, Skip::Never)) {
            return Ok(None);
        }
        let template = PyDict::new(py);
        for field in fields {
            template.set_item(&self.objects[field.key.0], py.None())?;
        }
        Ok(Some(self.hold(template.into_any())))
    }

    fn flattening(&mut self, entry: &Any<'_>, fields: &mut [Field]) -> PyResult<Flattening> {
        let (entries, before_extra): (Vec<(usize, Vec<Any>, bool)>, _) = entry.extract()?;
        let mut options = Vec::new();
        for (first, when_absent, may_be_absent) in entries {
            let positions = first..first.saturating_add(when_absent.len());
            let own = fields
                .get_mut(positions.clone())
                .ok_or_else(|| malformed("field"))?;
            for (field, value) in own.iter_mut().zip(when_absent) {
                field.when_absent = Some(self.hold(value));
            }
            options.push((positions, may_be_absent));
        }
        Ok(Flattening {
            options,
            before_extra,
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
}
