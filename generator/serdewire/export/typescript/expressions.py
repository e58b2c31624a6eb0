"""The TypeScript type of each shape.

One type serves for sending and for receiving, so it takes all that Rust writes and the
usual form of all that Rust reads. Aliases and short forms are left out.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from ... import ir
from ..json_text import json_text
from . import notes
from .syntax import block, comment, property_name, starting_with, type_name, union

_SCALARS: dict[type, str] = {
    ir.Null: "null",
    ir.Bool: "boolean",
    ir.Int: "number",
    ir.Float: "number",
    ir.Str: "string",
}
_JSON_TYPES = {
    "null": "null",
    "boolean": "boolean",
    "integer": "number",
    "number": "number",
    "string": "string",
    "array": "unknown[]",
    "object": "{ [key: string]: unknown }",
}
_LIBRARY_TYPES = {"RawValue": "unknown", "Duration": "{ secs: number; nanos: number }"}


class Property(NamedTuple):
    """One key of an object. A field that Rust writes under another name has two."""

    key: str
    is_optional: bool
    options: list[str]
    field: ir.Field
    notes: list[str]


class Expressions:
    def __init__(self, catalog: ir.Catalog) -> None:
        self._catalog = catalog
        self._written = ir.views.as_rust_writes(catalog)
        # The type ``{}`` would take any value, and hide each misspelt key.
        scope = "globalThis." if "Record" in catalog.declarations else ""
        self._empty_object = f"{scope}Record<string, never>"

    def type(self, shape: ir.Shape) -> str:
        return union(self.options(shape))

    def options(self, shape: ir.Shape) -> list[str]:
        """Return the members of the union that a shape is. Most shapes have one."""
        match shape:
            case ir.Ref():
                parameters = self._catalog.generics.of.get(shape.name, ())
                return [applied(shape.name, [*map(type_name, parameters)])]
            case ir.Custom():
                return self.options(shape.inner) + _further_forms(shape.custom_rule)
            case ir.Json():
                return _any_json(shape)
            case ir.Null() | ir.Bool() | ir.Int() | ir.Float() | ir.Str():
                return [_SCALARS[type(shape)]]
            case ir.LibraryType():
                return [_LIBRARY_TYPES.get(shape.type.kind, "string")]
            case ir.Literal() | ir.UnitEnum() | ir.UnitVariant():
                return self._literals(shape)
            case ir.Option():
                return [*self.options(shape.inner), "null"]
            case ir.List() | ir.Tuple():
                return [self._array(shape)]
            case ir.Map():
                return [self._map(shape)]
            case ir.Struct() | ir.DataVariant():
                members = self.members(shape)
                return [block(members) if members else self._empty_object]
            case ir.Enum():
                return [text for leaf in shape.leaves() for text in self.options(leaf)]
        assert_never(shape)

    def _operand(self, shape: ir.Shape) -> str:
        """Return a type to which ``[]`` or ``?`` can be added."""
        text = self.type(shape)
        return f"({text})" if " | " in text else text

    def _literals(self, shape: ir.Literal | ir.UnitEnum | ir.UnitVariant) -> list[str]:
        if isinstance(shape, ir.Literal):
            return [*map(json_text, shape.values)]
        written = self._written[shape.name].shape.plain
        assert isinstance(written, ir.Constant)
        names = [*map(json_text, shape.values + written.values)]
        if isinstance(shape, ir.UnitEnum) and shape.is_open:
            # A bare ``string`` would swallow the known values, which editors suggest.
            kind = "string" if isinstance(shape.values[0], str) else "number"
            names.append(f"({kind} & {{}})")
        return names

    def _array(self, shape: ir.List | ir.Tuple) -> str:
        if isinstance(shape, ir.List):
            return f"{self._operand(shape.item)}[]"
        needed = len(shape.items) - len(shape.defaults)
        items = [self.type(item) for item in shape.items[:needed]]
        items += [f"{self._operand(item)}?" for item in shape.items[needed:]]
        return f"[{', '.join(items)}]"

    def _map(self, shape: ir.Map) -> str:
        values = union(self._values(shape))
        if isinstance(self._catalog.resolve(shape.key), ir.UnitEnum):
            return f"{{ [key in {self.type(shape.key)}]?: {values} }}"
        return f"{{ [key: {starting_with(shape.prefix)}]: {values} }}"

    def _values(self, shape: ir.Map) -> list[str]:
        matching = self.options(shape.matching[1]) if shape.matching else []
        return self.options(shape.value) + matching

    def members(self, record: ir.Record) -> list[str]:
        """Return an object's properties, and an index signature if it keeps other keys."""
        properties = list(self.properties(record))
        members = [self._member(record, item) for item in properties]
        if extra := record.extra:
            # TypeScript applies the signature to the named properties too.
            named = [p for p in properties if p.key.startswith(extra.prefix)]
            options = self._values(extra) + [o for p in named for o in p.options]
            options += ["undefined" for p in named if p.is_optional]
            doc = ["Other keys are kept.", *notes.of_value(self._catalog, extra)]
            key = starting_with(extra.prefix)
            members.append(f"{comment(doc)}[key: {key}]: {union(options)};")
        return members

    def properties(self, record: ir.Record) -> Iterator[Property]:
        in_output = self._written[record.name]
        written = in_output.shape.plain
        if isinstance(record, ir.Struct):
            assert in_output.struct
            written = in_output.struct
        assert isinstance(written, ir.Record)
        for field, twin in zip(record.fields, written.fields, strict=True):
            if field.presence is ir.UNIT_CONTENT:
                continue
            keys = list(dict.fromkeys([field.key, twin.key]))
            options = self.options(field.shape)
            if field.is_tag:
                options += self.options(twin.shape)
            if field.presence.is_conditional:
                options = ["unknown"]  # It has its type only where its condition holds.
            is_optional = len(keys) > 1 or _may_be_absent(record, field)
            for key in keys:
                # Two fields may swap names, and then the key belongs to its reader.
                if key == field.key or key not in (f.key for f in record.fields):
                    said = notes.of_key(field, key, keys)
                    yield Property(key, is_optional, options, field, said)

    def _member(self, record: ir.Record, item: Property) -> str:
        field, tags = item.field, []
        if field.presence.missing == "default":
            tags.append(f"@default {json_text(field.presence.default)}")
        if (record.name, field.key) in self._catalog.python.deprecated:
            tags.append("@deprecated")
        said = [*notes.of_value(self._catalog, field.shape), *item.notes]
        name = property_name(item.key) + ("?" if item.is_optional else "")
        return f"{comment([field.doc, *said], tags)}{name}: {union(item.options)};"


def applied(name: str, arguments: list[str]) -> str:
    """Return a type's name, with its type arguments if it has any."""
    return type_name(name) + (f"<{', '.join(arguments)}>" if arguments else "")


def _any_json(shape: ir.Json) -> list[str]:
    if ir.NO_VALUE in shape.rules:
        return []
    if not shape.excluded:
        return ["unknown"]
    return [text for kind, text in _JSON_TYPES.items() if kind not in shape.excluded]


def _may_be_absent(record: ir.Record, field: ir.Field) -> bool:
    """Tell whether some valid message, to Rust or from it, lacks a key."""
    presence = field.stated
    is_required = presence.is_required or presence.missing == "refuse"
    is_in_group = (
        isinstance(record, ir.Struct) and record.group_of(field.key) is not None
    )
    return (
        not is_required or presence.skip != "never" or field.is_one_way or is_in_group
    )


def _further_forms(rule: ir.CustomRule) -> list[str]:
    """Return what Rust writes under a rule, beside the values of the shape inside it."""
    match rule:
        case ir.ShortForms():
            return [
                json_text(form.match) if form.path is None else _JSON_TYPES[form.match]
                for form in rule.forms
                if form.only == "written"
            ]
        case (
            ir.Chunks()
            | ir.Excluded()
            | ir.TimeParts()
            | ir.KeyPrefix()
            | ir.HandWritten()
            | ir.Only()
        ):
            return []
    assert_never(rule)
