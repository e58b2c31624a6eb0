"""The file ``types.d.ts``: one declaration for each type, and the constants."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import indent

from ... import ir
from ...common.writing import MARKER
from ..json_text import json_text
from . import notes
from .expressions import Expressions, applied
from .syntax import block, comment, type_name, union

_WIDTH = 100


def declarations_file(catalog: ir.Catalog) -> str:
    writer = _Writer(catalog)
    parts = [f"// {MARKER}"]
    for name in sorted(catalog.declarations):
        parts.append(writer.declaration(catalog[name]))
        if constants := catalog.constants.of.get(name):
            parts.append(_namespace(name, constants))
    if catalog.constants.free:
        parts.append(_namespace("constants", catalog.constants.free))
    return "\n\n".join(parts) + "\n"


class _Writer:
    def __init__(self, catalog: ir.Catalog) -> None:
        self._catalog = catalog
        self._expressions = Expressions(catalog)

    def declaration(self, declaration: ir.Declaration) -> str:
        name, shape = declaration.name, declaration.shape
        parameters = self._catalog.generics.of.get(name, ())
        head = applied(name, [f"{type_name(p)} = unknown" for p in parameters])
        instance = self._instance(declaration)
        said = notes.of_direction(shape)
        for part in instance.arguments if instance else [shape]:
            said += notes.of_value(self._catalog, part)
        doc = comment([declaration.doc, *dict.fromkeys(said)], self._tags(name, None))
        if instance:
            arguments = [*map(self._expressions.type, instance.arguments)]
            return f"{doc}export type {head} = {applied(instance.generic, arguments)};"
        options = list(dict.fromkeys(self._expressions.options(shape)))
        if isinstance(shape.plain, ir.Record) and len(options) == 1:
            if options[0].startswith("{"):
                return f"{doc}export interface {head} {options[0]}"
        line = f"export type {head} = {union(options)};"
        docs = self._value_docs(declaration)
        if len(options) < 2 or (len(line) <= _WIDTH and not any(docs.values())):
            return doc + line
        lines = "\n".join(f"{docs.get(option, '')}| {option}" for option in options)
        return f"{doc}export type {head} =\n{indent(lines, '  ')};"

    def _tags(self, name: str, member: ir.Scalar | None) -> list[str]:
        is_deprecated = (name, member) in self._catalog.python.deprecated
        return ["@deprecated"] if is_deprecated else []

    def _value_docs(self, declaration: ir.Declaration) -> dict[str, str]:
        """Return the comment of each value of a unit enum, by its literal."""
        if not isinstance(enum := declaration.shape.plain, ir.UnitEnum):
            return {}
        return {
            json_text(value): comment([doc], self._tags(declaration.name, value))
            for value, doc in zip(enum.values, enum.docs, strict=True)
        }

    def _instance(self, declaration: ir.Declaration) -> ir.Instance | None:
        """Return the generic that a type is a use of, if that has the same keys.

        It need not: with an ``Option`` for ``T``, a key of the type ``T`` is optional.
        """
        instance = self._catalog.generics.instances.get(declaration.name)
        if instance is None or not instance.arguments:
            return None
        generic = self._catalog[instance.generic]
        return instance if self._keys(generic) == self._keys(declaration) else None

    def _keys(self, declaration: ir.Declaration) -> list[object]:
        records = [s for s in declaration.shape.walk() if isinstance(s, ir.Record)]
        return [
            (item.key, item.is_optional, item.field.is_tag and item.options)
            for record in records
            for item in self._expressions.properties(record)
        ]


def _namespace(name: str, constants: Sequence[ir.NamedValue]) -> str:
    """Constants are literal types and not values, since no JavaScript comes with them."""
    members = []
    for constant, value, doc, is_deprecated in constants:
        said = [doc, notes.ROUNDING] if notes.is_too_large(value) else [doc]
        tags = ["@deprecated"] if is_deprecated else []
        line = f"type {type_name(constant)} = {json_text(value)};"
        members.append(comment(said, tags) + line)
    return f"export declare namespace {type_name(name)} {block(members)}"
