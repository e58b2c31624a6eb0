"""Planning the inputs that try each part of one type in turn, on its smallest value."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, assert_never

from .. import ir
from ..runtime.probes import Edit, Plan, Probe, expand
from ..runtime.trees import GONE, Raw, Twice, put
from . import library_types, numbers, strings
from .sites import Sites
from .sizes import least_items
from .validating import SampleValidator
from .values import UNKNOWN_KEY, UNKNOWN_VALUE, Values

_MOST_NESTED_VALUES = 32  # An enum's own probes try all of its values.
_DEEPEST = 6
# The first of these that a shape does not take is used. Numbers, arrays and objects come
# last, since serde may read them as a variant's index, a struct and a unit variant.
_WRONG_TYPES: tuple[Any, ...] = (True, "text", 1.5, [], {})


class Probes:
    """Other named types have probes of their own, so only their outside is tried.

    Below, ``seen`` holds the types on the way to a shape, and ``level`` counts the
    containers around it.
    """

    def __init__(self, catalog: ir.Catalog) -> None:
        self.catalog = catalog
        self.values = Values(catalog)
        self.sites = Sites(catalog)
        self.validator = SampleValidator(catalog)
        self._struct_plans: dict[tuple[ir.Record, int, bool], list[Plan]] = {}
        self._scalar_plans: dict[tuple[str, ...], list[Plan]] = {}

    def of(self, name: str) -> Iterator[Probe]:
        return expand(self.plan(name))

    def plan(self, name: str) -> list[Plan]:
        shape, plan = self.catalog[name].shape, list[Plan]()
        if self.values.sizes.has_value(shape):
            plan += [
                Probe("smallest", self.values.smallest(shape)),
                Probe("fullest", self.values.full(shape)),
                Probe("unicode", self.values.full(shape, strings.AWKWARD, levels=2)),
                *self._inside(shape, (name,), 0),
            ]
        plan += [Probe("example", example) for example in self.catalog[name].examples]
        return plan + self._outside(shape)

    def short_plan(self, name: str) -> list[Plan]:
        """Return the probes of an inline class, whose parts the type around it tries."""
        shape, plan = self.catalog[name].shape, list[Plan]()
        if self.values.sizes.has_value(shape):
            plan.append(Probe("smallest", self.values.smallest(shape)))
            plan.append(Probe("fullest", self.values.full(shape, levels=1)))
        return plan + self._outside(shape)

    def _outside(self, shape: ir.Shape) -> list[Plan]:
        plan = [Probe("null", None, not self.catalog.takes_null(shape))]
        for value in _WRONG_TYPES:
            if not self.sites.takes_json_type(shape, value):
                plan.append(Probe("mistyped", value, is_fault=True))
                break
        return [
            probe for probe in plan if not any(self.sites.untried(shape, probe.value))
        ]

    def _inside(
        self, shape: ir.Shape, seen: tuple[str, ...], level: int
    ) -> Iterator[Plan]:
        match shape:
            case ir.Ref():
                inner = self.catalog.follow(shape)
                has_own_probes = self.catalog[shape.name].is_named and level
                is_followed = not has_own_probes and level < _DEEPEST
                if (
                    is_followed or not inner.plain.children()
                ) and shape.name not in seen:
                    yield from self._inside(inner, (*seen, shape.name), level)
            case ir.Custom():
                yield from self._custom(shape, seen, level)
            case ir.Option():
                yield from self._present(shape.inner, seen, level)
            case ir.Enum():
                yield from self._variants(shape, seen, level)
            case ir.Struct() | ir.DataVariant():
                yield self._fields(shape, seen, level)
            case ir.Map():
                yield from self._members(shape, seen, level)
            case ir.List() | ir.Tuple():
                yield from self._items(shape, seen, level)
            case _:
                yield from _scalar(shape, level)

    def _custom(
        self, shape: ir.Custom, seen: tuple[str, ...], level: int
    ) -> Iterator[Plan]:
        match rule := shape.custom_rule:
            case ir.HandWritten():
                yield from (Probe("present", example) for example in rule.known)
            case ir.Only("written", constants) if constants:
                yield Probe("present", self.values.smallest(shape))
            case ir.Only():
                yield from self._inside(shape.inner, seen, level)
            case ir.Chunks():
                yield from self._items(shape, seen, level)
            case ir.ShortForms() | ir.Excluded() | ir.TimeParts() | ir.KeyPrefix():
                yield from self._inside(shape.inner, seen, level)
            case _:
                assert_never(rule)

    def _present(
        self, shape: ir.Shape, seen: tuple[str, ...], level: int
    ) -> Iterator[Plan]:
        if self.values.sizes.has_value(shape):
            yield Probe("present", self.values.smallest(shape))
            yield from self._inside(shape, seen, level)

    def _nested(self, shape: ir.Shape, seen: tuple[str, ...], level: int) -> list[Plan]:
        """Return the probes of a value that a container holds."""
        return [*self._present(shape, seen, level + 1), *self._outside(shape)]

    def _variants(
        self, shape: ir.Enum, seen: tuple[str, ...], level: int
    ) -> Iterator[Plan]:
        for option in self.values.options(shape):
            yield Probe("variant", self.values.smallest(option))
            if not level:
                yield Probe("variant", self.values.full(option, levels=1))
            # Deeply nested enums are not entered, since their probes would multiply.
            if len(seen) <= 2 or not isinstance(self.catalog.resolve(option), ir.Enum):
                yield from self._inside(option, seen, level)
        if isinstance(shape.tagging, ir.External):
            yield Probe("unknown-value", UNKNOWN_VALUE, is_fault=shape.other is None)
        elif shape.tag is not None and shape.other is not None:
            yield from self._renamed(shape, shape.other, UNKNOWN_VALUE, "unknown-value")
        for variant in shape.variants:
            for alias in shape.aliases_of(variant):
                yield from self._renamed(shape, variant.key, alias, "alias")

    def _renamed(
        self, enum: ir.Enum, name: ir.Scalar | None, other_name: str, kind: str
    ) -> Iterator[Probe]:
        """Yield the smallest value of the variant ``name``, under another name."""
        for variant in enum.variants:
            if variant.key == name and self.values.sizes.has_value(variant.shape):
                value = self.values.smallest(variant.shape)
                if enum.tag is not None:
                    yield Probe(kind, put(value, (enum.tag,), other_name))
                elif variant.is_unit:
                    yield Probe(kind, other_name)
                else:
                    yield Probe(
                        kind,
                        {other_name if k == name else k: v for k, v in value.items()},
                    )

    def _fields(
        self, shape: ir.Record, seen: tuple[str, ...], level: int
    ) -> list[Plan]:
        # In a recursive type, the whole way to a struct changes what is tried in it.
        if shape.name in self.catalog.recursive:
            return list(self._each_field(shape, seen, level))
        # At the top level, a struct gets the same probes whether or not it is a variant.
        seen = seen if level else (shape.name,)
        key = shape, level, len(seen) == 1
        if key not in self._struct_plans:
            self._struct_plans[key] = list(self._each_field(shape, seen, level))
        return self._struct_plans[key]

    def _each_field(
        self, shape: ir.Record, seen: tuple[str, ...], level: int
    ) -> Iterator[Edit]:
        base = self.values.smallest(shape)
        for field in shape.fields:
            yield Edit(base, field.key, self._field(field, seen, level))
            for alias in (
                field.aliases if self.values.sizes.has_value(field.shape) else ()
            ):
                value = self.values.full(field.shape, levels=0)
                yield Edit(put(base, (field.key,), GONE), alias, Probe("alias", value))
        if shape.extra and self.values.sizes.has_value(shape.extra):
            for key in self.values.keys(shape.extra, [UNKNOWN_KEY]):
                plan = self._nested(shape.extra.value, seen, level)
                yield Edit(base, key, plan, "extra-keys")
        else:
            yield Edit(base, UNKNOWN_KEY, Probe("unknown-key", 1, shape.denies_unknown))

    def _field(self, field: ir.Field, seen: tuple[str, ...], level: int) -> list[Plan]:
        """Most fields of a large schema are scalars that are alike, so those share a plan."""
        shape, presence = field.shape, field.presence
        inner = (shape.inner if isinstance(shape, ir.Option) else shape).plain
        is_scalar = not isinstance(inner, ir.Ref) and not inner.children()
        if not is_scalar or presence.skip == "equal":
            return self._plan_of_field(field, seen, level)
        key = repr(shape), presence.missing
        if key not in self._scalar_plans:
            self._scalar_plans[key] = self._plan_of_field(field, seen, level)
        return self._scalar_plans[key]

    def _plan_of_field(
        self, field: ir.Field, seen: tuple[str, ...], level: int
    ) -> list[Plan]:
        plan = self._nested(field.shape, seen, level)
        if self.values.sizes.has_value(field.shape):
            plan.append(Probe("missing", GONE, field.presence.missing == "refuse"))
            if field.presence.skip == "equal":
                plan.append(Probe("present", field.presence.skipped))
            value = self.values.full(field.shape, levels=0)
            plan.append(Probe("repeated", Twice(value), is_fault=True))
        return plan

    def _members(
        self, shape: ir.Map, seen: tuple[str, ...], level: int
    ) -> Iterator[Plan]:
        for key in self.values.keys(shape, ["a"]):
            plan = self._nested(shape.value, seen, level)
            yield Edit(self.values.smallest(shape), key, plan)
        is_checked = shape.has_typed_keys and not any(
            self.sites.untried(shape.key, "a")
        )
        if is_checked and self.values.sizes.has_value(shape.value):
            value = self.values.smallest(shape.value)
            yield Edit({}, "a", Probe("mistyped-key", value, is_fault=True))

    def _items(
        self, whole: ir.Shape, seen: tuple[str, ...], level: int
    ) -> Iterator[Plan]:
        shape, base = whole.plain, self.values.smallest(whole)
        for item in shape.children():
            index = shape.items.index(item) if isinstance(shape, ir.Tuple) else 0
            yield Edit(base, index, self._nested(item, seen, level))
        if isinstance(shape, ir.List) and shape.set_order:
            items = self.values.full(shape, levels=2)
            yield Probe("repeated-item", [*items, *items[::-1]])
            yield Probe("reversed", items[::-1])
        if isinstance(shape, ir.Tuple):
            yield Probe("too-long", [*base, base[-1] if base else 0], is_fault=True)
            for _ in shape.defaults:
                base = base[:-1]
                yield Probe("missing", base)
        if (isinstance(shape, ir.Tuple) and base) or least_items(shape):
            yield Probe("too-short", base[:-1], is_fault=True)


def _scalar(shape: ir.Shape, level: int) -> Iterator[Probe]:
    match shape:
        case ir.Constant():
            tried = shape.values[:_MOST_NESTED_VALUES] if level else shape.values
            yield from (Probe("enum-value", value) for value in tried)
            is_open = False
            if isinstance(shape, ir.UnitEnum):
                is_open = shape.is_open or shape.other is not None
                yield from (Probe("alias", alias) for alias in shape.aliases)
            integers = [value for value in shape.values if type(value) is int]
            unknown = max(integers) + 1 if integers else UNKNOWN_VALUE
            yield Probe("unknown-value", unknown, is_fault=not is_open)
        case ir.Int():
            yield Probe("lowest", numbers.integer_near(shape, shape.low))
            yield Probe("highest", numbers.integer_near(shape, shape.high))
            yield Probe("too-low", shape.low - 1, is_fault=True)
            yield Probe("too-high", shape.high + 1, is_fault=True)
            if shape.is_non_zero:
                yield Probe("zero", 0, is_fault=True)
            whole_float = Raw(f"{numbers.integer_near(shape, 1)}.0")
            yield Probe("fraction", whole_float, is_fault=True)
        case ir.Float():
            # The first number has more digits than an f32 holds.
            for wish in (0.1234567890123, 1e21):
                value = numbers.float_near(shape, wish) if shape.rules else wish
                yield Probe("float", value)
        case ir.LibraryType():
            yield from (
                Probe("spelling", value) for value in library_types.valid(shape)
            )
            yield from (
                Probe("malformed", v, is_fault=True)
                for v in library_types.invalid(shape)
            )
        case ir.Str(is_char=True):
            yield Probe("too-long", "ab", is_fault=True)
        case ir.Bool():
            yield Probe("present", True)
