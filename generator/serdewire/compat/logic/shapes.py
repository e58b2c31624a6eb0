"""What a writer can emit, and what a reader takes, as formulas."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import assert_never

from ... import ir
from ...samples import library_types
from ..leaves import (
    fields_of,
    json_type_of_leaf,
    may_be_absent,
    written_shape,
)
from .constants import narrowed
from .formulas import (
    FALSE,
    NUMBERS,
    TRUE,
    UNKNOWN,
    Atom,
    Formula,
    Named,
    all_of,
    among,
    any_of,
    between,
    every_item,
    every_value,
    exact,
    has,
    if_present,
    kind,
    size,
)
from .keywords import Keywords

F32_MAX = 3.4028234e38


class _Translator:
    """Translates shapes. Each side overrides the parts in which reading and writing differ."""

    def __init__(self, catalog: ir.Catalog) -> None:
        self._catalog, self._keywords = catalog, Keywords(catalog)
        self._known: dict[ir.Shape | ir.Rule, Formula] = {}

    def of(self, shape: ir.Shape) -> Formula:
        if shape not in self._known:
            plain = narrowed(shape, self._catalog)
            rules = map(self.of_rule, plain.rules)
            self._known[shape] = all_of(self._without_rules(plain), *rules)
        return self._known[shape]

    def of_rule(self, rule: ir.Rule) -> Formula:
        if rule not in self._known:
            schema = self._catalog.schema_of_rule(rule)
            body = UNKNOWN if schema is None else self._keywords.formula(schema)
            # Equal rules mean the same, except for patternProperties. Its meaning also
            # depends on the properties beside it, which its digest leaves out.
            is_exact = rule.keyword != "patternProperties"
            self._known[rule] = Named(rule, lambda: body) if is_exact else body
        return self._known[rule]

    def _without_rules(self, shape: ir.Shape) -> Formula:
        match shape:
            case ir.Ref():
                target = self._catalog[shape.name].shape
                return Named(self._shared_name(shape.name), lambda: self.of(target))
            case ir.Custom():
                return all_of(
                    self._without_rules(shape.inner), _custom(shape.custom_rule)
                )
            case ir.Option():
                return any_of(kind("null"), self.of(shape.inner))
            case ir.Enum():
                return any_of(*map(self.of, shape.children()))
            case ir.Json():
                excluded = {"type": list(shape.excluded)}
                return ~self._keywords.formula(excluded)
            case (
                ir.Null() | ir.Bool() | ir.Int() | ir.Float() | ir.Str() | ir.Constant()
            ):
                return self._scalar(shape)
            case ir.LibraryType():
                return Named(("library", shape.rust), lambda: _library_type(shape))
            case ir.List():
                return all_of(kind("array"), *self._list(shape))
            case ir.Tuple():
                count, is_reader = len(shape.items), isinstance(self, ReaderFormulas)
                least = count - (len(shape.defaults) if is_reader else shape.skipped)
                items = (if_present(n, self.of(s)) for n, s in enumerate(shape.items))
                return all_of(kind("array"), size(least, count), *items)
            case ir.Map():
                return all_of(kind("object"), *self._members(shape, TRUE))
            case ir.Struct() | ir.DataVariant():
                return all_of(kind("object"), *self._record(shape))
        assert_never(shape)

    def _scalar(
        self, shape: ir.Null | ir.Bool | ir.Int | ir.Float | ir.Str | ir.Constant
    ) -> Formula:
        match shape:
            case ir.Null():
                return kind("null")
            case ir.Bool():
                return kind("boolean")
            case ir.Int():
                zero = among([0]) if shape.is_non_zero else FALSE
                return all_of(self._integers(), between(shape.low, shape.high), ~zero)
            case ir.Float():
                return self._floats(shape)
            case ir.Str() | ir.UnitEnum(is_open=True):
                return kind("string")
            case ir.Constant():
                return all_of(~kind("float"), among(shape.values))
        assert_never(shape)

    def _list(self, shape: ir.List) -> Iterator[Formula]:
        yield every_item(0, self.of(shape.item))

    def _members(self, shape: ir.Map, keys: Formula) -> Iterator[Formula]:
        """Yield what a map says of the members whose keys meet ``keys``."""
        yield every_value(keys, self.of(shape.value))
        if shape.has_typed_keys:
            key = self._catalog.resolve(shape.key)
            has_names = isinstance(key, ir.UnitEnum) and isinstance(key.values[0], str)
            allowed = self.of(key) if has_names else UNKNOWN
            yield every_value(all_of(keys, ~allowed), FALSE)

    def _extra(self, extra: ir.Map, keys: Formula) -> Iterator[Formula]:
        yield from self._members(extra, keys)
        yield from map(self.of_rule, extra.rules)

    def _shared_name(self, name: str) -> object:
        raise NotImplementedError

    def _integers(self) -> Formula:
        raise NotImplementedError

    def _floats(self, shape: ir.Float) -> Formula:
        raise NotImplementedError

    def _record(self, shape: ir.Record) -> Iterator[Formula]:
        raise NotImplementedError


class WriterFormulas(_Translator):
    """Every value that the writer can emit meets these formulas. Others may as well.

    ``pairs`` maps the writer's name of each type to the reader's. Such a pair is compared
    on its own. Inside other types, the reader's is therefore assumed to take all of the
    writer's.
    """

    def __init__(self, catalog: ir.Catalog, pairs: Mapping[str, str]) -> None:
        super().__init__(catalog)
        self._pairs = pairs

    def _shared_name(self, name: str) -> object:
        return ("type", self._pairs[name]) if name in self._pairs else ("own", name)

    def _integers(self) -> Formula:
        return kind("integer")

    def _floats(self, shape: ir.Float) -> Formula:
        return kind(*NUMBERS) if self._catalog.lossless else kind("float")

    def _list(self, shape: ir.List) -> Iterator[Formula]:
        yield from super()._list(shape)
        if shape.set_order:
            yield Atom("unique")

    def _record(self, shape: ir.Record) -> Iterator[Formula]:
        fields = fields_of(shape)
        for key, field in fields.items():
            yield if_present(key, self.of(written_shape(field)))
            if not may_be_absent(field):
                yield has(key)
        if shape.extra:
            yield from self._extra(shape.extra, ~among(fields))
        else:
            yield every_value(~among(fields), FALSE)


class ReaderFormulas(_Translator):
    """The reader takes every value that meets these formulas. It may take others."""

    def _shared_name(self, name: str) -> object:
        return "type", name

    def _integers(self) -> Formula:
        if not self._catalog.lossless:
            return kind("integer")
        whole = kind("float"), Atom("multiple", exact(1)), between(-(2**53), 2**53)
        return any_of(kind("integer"), all_of(*whole))

    def _floats(self, shape: ir.Float) -> Formula:
        bounds = between(-F32_MAX, F32_MAX) if shape.bits == 32 else TRUE
        return all_of(kind(*NUMBERS), bounds)

    def _members(self, shape: ir.Map, keys: Formula) -> Iterator[Formula]:
        yield from super()._members(shape, keys)
        if shape.matching:
            pattern, typed = shape.matching
            yield every_value(all_of(keys, Atom("pattern", pattern)), self.of(typed))

    def _record(self, shape: ir.Record) -> Iterator[Formula]:
        for field in shape.fields:
            presence = field.presence
            if presence.is_conditional:
                continue  # A rule of the struct says when its shape applies.
            if presence is ir.UNIT_CONTENT or field.is_one_way:
                yield ~has(field.key)
            yield from (~has(alias) for alias in field.aliases)
            yield if_present(field.key, self.of(field.shape))
            if presence.is_required or presence.missing == "refuse" or field.is_tag:
                yield has(field.key)
        others = ~among(field.key for field in shape.fields)
        if shape.extra:
            yield from self._extra(shape.extra, others)
        elif shape.denies_unknown:
            yield every_value(others, FALSE)


def _custom(rule: ir.CustomRule) -> Formula:
    """Return what a rule demands of a value. The solver knows some only by name."""
    match rule:
        case ir.Excluded():
            return ~among(rule.strings)
        case ir.Chunks():
            return Named(("chunks", rule.size), lambda: UNKNOWN)
        case ir.TimeParts() if rule.checks_leap_day:
            leap_year = Named("leap year", lambda: UNKNOWN)
            return any_of(if_present(1, ~among([366])), if_present(0, leap_year))
        case ir.HandWritten():
            hints = tuple(e for e in rule.examples if isinstance(e, str))
            return Named("opaque", lambda: Atom("unknown", hints))
        case ir.TimeParts() | ir.ShortForms() | ir.KeyPrefix() | ir.Only():
            return TRUE
    assert_never(rule)


def _library_type(shape: ir.LibraryType) -> Formula:
    if json_type_of_leaf(shape) != "string":
        return UNKNOWN
    return all_of(kind("string"), Atom("unknown", tuple(library_types.valid(shape))))
