"""The values of an enum and the variants of a union, and what happens to unknown ones."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, assert_never

from markupsafe import Markup

from ... import ir
from ...ir.custom import Direction
from ...lower.view import UNIONS
from .directions import Directions, variant_goes
from .markup import anchor, code, literal, prose, searchable_literal, sentence
from .objects import Table, Tables
from .subschemas import Subschemas
from .type_words import limit, preview, words


class Value(NamedTuple):
    anchor: str
    name: Markup
    python: str
    doc: Markup
    is_deprecated: bool


class Variant(NamedTuple):
    """``title`` says what selects it, and ``type`` links to its own page, if it has one."""

    anchor: str
    title: Markup
    label: Markup
    type: Markup = Markup()
    doc: Markup = Markup()
    words: Markup = Markup()
    table: Table | None = None
    is_deprecated: bool = False


class Choices:
    def __init__(
        self,
        catalog: ir.Catalog,
        subschemas: Subschemas,
        tables: Tables,
        directions: Directions,
    ) -> None:
        self._directions = directions
        self._catalog, self._subschemas, self._tables = catalog, subschemas, tables

    def values(self, declaration: ir.Declaration, enum: ir.UnitEnum) -> list[Value]:
        schemas = self._subschemas.applying(self._subschemas.own(declaration))
        branches = [b for s in schemas for key in UNIONS for b in s.get(key, ())]
        deprecated = [
            value
            for branch in branches
            if self._subschemas.is_deprecated([branch])
            for value in branch.get("enum", [branch.get("const")])
        ]
        members = self._catalog.python.members[declaration.name]
        return [
            Value(
                anchor(declaration.name, value),
                searchable_literal(value),
                members[value],
                prose(doc),
                value in deprecated,
            )
            for value, doc in zip(enum.values, enum.docs, strict=True)
        ]

    def variants(self, declaration: ir.Declaration, union: ir.Enum) -> list[Variant]:
        found: dict[str, Variant] = {}
        docs = self._branch_docs(declaration, union)
        for number, (steps, shape) in enumerate(_leaves(union, ()), 1):
            path = tuple(step for step in steps if not step[0].is_untagged)
            names = [variant.key for _, variant in path]
            own = shape.plain.name if isinstance(shape.plain, ir.Ref) else str(number)
            address, is_taken = declaration.name, False
            for name in names or [own]:
                address = anchor(address, name)
                is_taken |= address in found
            if is_taken:
                address += f"~{number}"
            variant = self._variant(address, path, shape, docs.get(shape, ""))
            found[address] = self._in_its_directions(variant, declaration, steps, shape)
        return list(found.values())

    def _in_its_directions(
        self, variant: Variant, union: ir.Declaration, steps: _Path, shape: ir.Shape
    ) -> Variant:
        """Say so if a variant goes only one way, though the type that it holds goes both."""

        def goes(direction: Direction, types: set[str]) -> bool:
            return (
                union.name in types
                and self._directions.goes(shape, direction)
                and all(variant_goes(*step, direction) for step in steps)
            )

        is_read = goes("read", self._directions.read)
        is_written = goes("written", self._directions.written)
        doc = variant.doc
        for does, verb in (is_read, "reads"), (is_written, "sends"):
            if not does:
                doc += prose(f"The service never {verb} this variant.")
        table = variant.table and variant.table.limited(is_read, is_written)
        return variant._replace(doc=doc, table=table)

    def _branch_docs(
        self, declaration: ir.Declaration, union: ir.Enum
    ) -> dict[ir.Shape, str]:
        """Return the descriptions of an untagged union's branches, if each is one variant."""
        schemas = self._subschemas.applying(self._subschemas.own(declaration))
        lists = [s[key] for s in schemas for key in UNIONS if key in s]
        if not union.is_untagged or [*map(len, lists)] != [len(union.variants)]:
            return {}
        pairs = zip(union.children(), lists[0], strict=True)
        return {s: b.get("description", "") for s, b in pairs if isinstance(b, dict)}

    def _variant(self, address: str, path: _Path, shape: ir.Shape, doc: str) -> Variant:
        title = Markup(", ").join(_selector(*step) for step in path)
        label = Markup(", ").join(literal(variant.key) for _, variant in path)
        if not isinstance(ref := shape.plain, ir.Ref):
            if any(limit(*rule) is None for rule in shape.rules):
                doc += "\n\nThe schema has further rules for this variant."
            text = words(shape)
            return Variant(address, title or text, label or text, doc=prose(doc))
        declaration = self._catalog[ref.name]
        target = declaration
        while isinstance(target.shape.plain, ir.Ref):
            target = self._catalog[target.shape.plain.name]
        is_unit = isinstance(target.shape.plain, ir.UnitVariant)
        return Variant(
            address,
            title or code(ref.name),
            label or code(ref.name),
            words(shape),
            prose(doc or declaration.doc),
            Markup() if is_unit else preview(self._catalog, shape),
            self._tables.of(target),
            self._subschemas.is_deprecated(self._subschemas.own(declaration)),
        )

    def union_notes(self, union: ir.Enum) -> list[Markup]:
        """Say how a variant is chosen, and what happens where none is."""
        return list(dict.fromkeys(self._notes(union, has_fallback=False)))

    def _notes(self, union: ir.Enum, has_fallback: bool) -> Iterator[Markup]:
        if union.is_untagged:
            yield self._untagged(union)
        else:
            yield _tagged(union, has_fallback)
        pairs = [(a, v.key) for v in union.variants for a in union.aliases_of(v)]
        yield from _aliases(pairs)
        for variant in union.variants:
            if isinstance(variant.shape.plain, ir.Enum):
                is_followed = union.is_untagged and variant is not union.variants[-1]
                yield from self._notes(variant.shape.plain, has_fallback or is_followed)

    def _untagged(self, union: ir.Enum) -> Markup:
        if union.rule("exclusive"):
            text = "A value must fit exactly one variant."
        elif self._catalog.lossless or (
            isinstance(union.tagging, ir.Untagged) and union.tagging.keeps_most
        ):
            text = "A receiver takes the variant that fits and knows most of the keys."
        else:
            text = "A receiver takes the first variant that fits."
        return Markup(f"{text} A value that fits none is refused.")


_Path = tuple[tuple[ir.Enum, ir.Variant], ...]


def _leaves(shape: ir.Shape, path: _Path) -> Iterator[tuple[_Path, ir.Shape]]:
    """Yield each variant, with the choices that lead to it."""
    if not isinstance(union := shape.plain, ir.Enum):
        yield path, shape
        return
    for variant in union.variants:
        yield from _leaves(variant.shape, (*path, (union, variant)))


def _selector(union: ir.Enum, variant: ir.Variant) -> Markup:
    name = searchable_literal(variant.key)
    match union.tagging:
        case ir.Internal() | ir.Adjacent():
            return sentence(
                '<span class="quiet">{}:</span> {}', code(union.tagging.tag), name
            )
        case ir.External() | ir.Untagged():
            return name if variant.is_unit else sentence("{{{}: …}}", name)
    assert_never(union.tagging)


def _tagged(union: ir.Enum, has_fallback: bool) -> Markup:
    outcome = "is tried against the later variants" if has_fallback else "is refused"
    other = literal(union.other)
    if union.tag is None:
        opening = Markup(
            "A variant is a bare string, or an object with its name as a key."
        )
        if not any(variant.is_unit for variant in union.variants):
            opening = Markup("A variant is an object with its name as a key.")
        if union.other is None:
            return sentence("{} Any other name {}.", opening, outcome)
        text = "{} A receiver reads any other string as {}, and any other key {}."
        return sentence(text, opening, other, outcome)
    opening = sentence("The key {} says which variant it is.", code(union.tag))
    if union.other is None:
        return sentence("{} Any other value of it {}.", opening, outcome)
    text = sentence("{} A receiver reads any other value of it as {}", opening, other)
    if isinstance(union.tagging, ir.Adjacent):
        text += sentence(", unless {} holds something", code(union.tagging.content))
    return text + "."


def enum_notes(enum: ir.UnitEnum) -> list[Markup]:
    kind = "string" if isinstance(enum.values[0], str) else "integer"
    if enum.other is not None:
        unknown = sentence(
            "A receiver reads any other {} as {}.", kind, literal(enum.other)
        )
    elif enum.is_open:
        unknown = Markup(
            "Any other string is allowed too, and a receiver keeps it as it is."
        )
    else:
        unknown = Markup("Any other value is refused.")
    return [unknown, *_aliases(enum.aliases.items())]


def _aliases(pairs: Iterable[tuple[str, Any]]) -> Iterator[Markup]:
    for alias, name in pairs:
        text = "A receiver also reads {} as {}."
        yield sentence(text, searchable_literal(alias), literal(name))
