"""The table of an object's keys, with its conditions and what happens to other keys."""

from __future__ import annotations

from typing import Any, NamedTuple

from markupsafe import Markup

from ... import ir
from ...errors import Place
from ...samples.values import Values
from ...schemas.nodes import SchemaSet
from ..buffering import Buffering
from . import presence
from .conditions import Condition, Conditions, forbidden_keys
from .directions import Directions
from .markup import anchor, code, listing, literal, prose, searchable, sentence
from .subschemas import Schema, Subschemas, members
from .type_words import preview, words

_MOST_EXAMPLES = 3


class Row(NamedTuple):
    """One key. ``python`` is the attribute that holds it, where that is spelled otherwise."""

    key: str
    send: presence.Advice
    receive: presence.Advice
    words: Markup = Markup()
    preview: Markup = Markup()
    doc: Markup = Markup()
    notes: tuple[Markup, ...] = ()
    python: str = ""
    is_deprecated: bool = False

    @property
    def name(self) -> Markup:
        return searchable(self.key)

    def anchor(self, owner: str) -> str:
        return anchor(owner, self.key)


class Table(NamedTuple):
    """``wrapping`` says where the keys stand, if that is inside another object."""

    wrapping: Markup
    rows: list[Row]
    conditions: list[Condition]
    other_keys: Markup

    def limited(self, is_read: bool, is_written: bool) -> Table:
        """Return the table of an object that the service may never read, or never write."""
        rows = [
            row._replace(
                send=row.send if is_read else presence.NEVER_READ,
                receive=row.receive if is_written else presence.NEVER_WRITTEN,
            )
            for row in self.rows
        ]
        return self._replace(rows=rows)


class Tables:
    """Makes the table of each type once, since unions show it again."""

    def __init__(
        self,
        catalog: ir.Catalog,
        subschemas: Subschemas,
        schemas: SchemaSet | None,
        directions: Directions,
    ) -> None:
        self._directions = directions
        self._values, self._buffering = Values(catalog), Buffering(catalog)
        self._catalog, self._subschemas = catalog, subschemas
        self._conditions = Conditions(subschemas)
        self._required = _required_properties(schemas)
        self._made: dict[str, Table] = {}

    def of(self, declaration: ir.Declaration) -> Table | None:
        if not isinstance(shape := declaration.shape.plain, ir.Record):
            return None
        if (name := declaration.name) not in self._made:
            self._made[name] = self._table(declaration, shape).limited(
                name in self._directions.read, name in self._directions.written
            )
        return self._made[name]

    def _table(self, declaration: ir.Declaration, shape: ir.Record) -> Table:
        schemas = self._subschemas.applying(self._subschemas.own(declaration))
        record, wrapping = declaration.struct or shape, Markup()
        if record is not shape:
            outer = shape.fields[0].key
            schemas = self._subschemas.applying(members(schemas, outer))
            text = (
                "An object whose only key is {}. That holds an object with these keys:"
            )
            wrapping = sentence(text, code(outer))
        required = {key for schema in schemas for key in schema.get("required", ())}
        conditions = self._conditions.of_object(schemas, required)
        conditions += _groups(record)
        conditional = {key for condition in conditions for key in condition.keys}
        forbidden = forbidden_keys(schemas)
        rows = []
        for field in declaration.fields:
            if field.key in forbidden:
                continue
            key = presence.Key(
                field,
                record,
                is_in_required=field.key in required
                or (
                    field.place in self._required and not field.presence.is_conditional
                ),
                has_condition=field.key in conditional,
                takes_null=self._takes_null(field.shape),
                has_three_states=self._has_three_states(field),
                can_be_sent=self._can_be_sent(declaration, field),
            )
            rows.append(self._row(declaration, key, members(schemas, field.schema_key)))
        rows += [Row(name, *presence.FORBIDDEN) for name in forbidden]
        return Table(wrapping, rows, conditions, _other_keys(record, schemas))

    def _can_be_sent(self, owner: ir.Declaration, field: ir.Field) -> bool:
        """Tell whether the service reads any value of a key."""
        if ir.NO_VALUE in self._catalog.follow(field.shape).rules:
            return False
        if not self._directions.goes(field.shape, "read"):
            return False
        if not self._values.sizes.has_value(field.shape):
            return True  # Its values are too large for us to try one.
        least = self._values.smallest(field.shape)
        return not self._buffering.refuses(owner.name, least, field.shape)

    def _takes_null(self, shape: ir.Shape) -> bool:
        """Tell whether null is read, and no rule of the schema might refuse it."""
        resolved = self._catalog.resolve(shape)
        is_narrowed = isinstance(resolved, ir.Json) and bool(resolved.rules)
        return self._catalog.takes_null(shape) and not is_narrowed

    def _has_three_states(self, field: ir.Field) -> bool:
        """``lossless`` keeps null and absent apart too, but gives them no meaning."""
        origin = self._catalog.origins.get(field.place)
        return origin is not None and "double_option" in origin.annotations

    def _row(self, owner: ir.Declaration, key: presence.Key, own: list[Any]) -> Row:
        field = key.field
        inline = [schema for schema in own if not self._subschemas.is_declared(schema)]
        notes = [condition.text for condition in self._conditions.of_value(inline)]
        parts = self._subschemas.applying(inline, deep=False)
        if examples := [value for part in parts for value in part.get("examples", ())]:
            shown = map(literal, examples[:_MOST_EXAMPLES])
            notes.append(sentence("For example, {}.", listing(shown, "or")))
        attribute = self._catalog.python.attributes[owner.name][field.key]
        return Row(
            field.key,
            presence.sending(key),
            presence.receiving(key),
            words(field.shape),
            preview(self._catalog, field.shape),
            prose(field.doc),
            tuple(notes),
            "" if attribute == field.key else attribute,
            self._subschemas.is_deprecated(own),
        )


def _required_properties(schemas: SchemaSet | None) -> set[Place]:
    """Return the places of the properties that the exported schemas require.

    The validators' bundle does not tell, since it stops requiring one-way keys.
    """
    return {
        member.place
        for definition in (schemas.definitions if schemas else ())
        for node in definition.node.walk()
        for key, member in node.get("properties", {}).items()
        if key in node.get("required", ())
    }


def _groups(record: ir.Record) -> list[Condition]:
    text = (
        "The keys {} form an optional group. If {} is missing, or any of them is wrong, "
        "a receiver takes them all as absent."
    )
    found = []
    for group in record.groups if isinstance(record, ir.Struct) else ():
        if group.required and group.keys[1:]:
            keys, needed = map(code, group.keys), map(code, group.required)
            condition = sentence(text, listing(keys), listing(needed, "or"))
            found.append(Condition(condition, frozenset(), Markup()))
    return found


def _other_keys(record: ir.Record, schemas: list[Schema]) -> Markup:
    if record.denies_unknown:
        return Markup("Any other key is refused.")
    outcome = "keeps" if record.extra else "ignores"
    if any("patternProperties" in schema for schema in schemas):
        return sentence("A receiver {} other keys that meet the conditions.", outcome)
    keywords = ("additionalProperties", "unevaluatedProperties")
    if any(schema.get(keyword) is False for schema in schemas for keyword in keywords):
        return sentence(
            "The schema allows no other key, though a receiver {} any.", outcome
        )
    if record.extra and not isinstance(record.extra.value, ir.Json):
        text = "A receiver keeps any other key, whose value must be of the type {}."
        return sentence(text, words(record.extra.value))
    return sentence("A receiver {} any other key.", outcome)
