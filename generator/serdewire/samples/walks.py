"""The walks over a shape that build its smallest, its full and its random values."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any, TypeAlias, assert_never

from .. import ir
from . import library_types, numbers, strings
from .sizes import is_needed, least_items

if TYPE_CHECKING:
    from .values import Values

UNKNOWN_VALUE = "zz-unlisted"

# These sort one way by code point, and another by UTF-16 unit or by locale.
_KEYS = ("b", "a", "Z", "é", "\uffff", "😀", "", "10", "9", "a/b~c")
_SCALARS = (
    None,
    True,
    False,
    0,
    -1,
    2**63,
    -(2**63),
    2**64,
    0.5,
    1.0,
    -0.0,
    1e21,
    1e-7,
)
_RANDOM_VALUES = 40

Structs: TypeAlias = dict[tuple[ir.Record, int], tuple[dict[str, Any], int]]
"""The full value of a struct at some level, and how much of the budget it used."""


class Smallest:
    """The walk over a shape. Subclasses make its choices differently."""

    rng: Random | None = None

    def __init__(self, values: Values) -> None:
        self.values = values
        self.level = 0

    def build(self, shape: ir.Shape) -> Any:
        match shape:
            case ir.Ref():
                return self.build(self.values.catalog.follow(shape))
            case ir.Custom():
                return self._custom(shape)
            case ir.Option():
                return self.build(shape.inner) if self._wants(shape.inner) else None
            case ir.Enum():
                return self.build(self.pick(self.values.options(shape)))
            case ir.Struct() | ir.DataVariant():
                return self._struct(shape)
            case ir.Tuple():
                return [self._inside(item) for item in shape.items]
            case ir.List():
                return self._list(shape)
            case ir.Map():
                return self._map(shape, self._count(shape, shape.value))
            case (
                ir.Json()
                | ir.Null()
                | ir.LibraryType()
                | ir.Bool()
                | ir.Int()
                | ir.Float()
                | ir.Str()
                | ir.Constant()
            ):
                return None if _is_only_null(shape) else self.scalar(shape)
        assert_never(shape)

    def _custom(self, shape: ir.Custom) -> Any:
        match rule := shape.custom_rule:
            case ir.HandWritten() if rule.known:
                return self.example(rule.known)
            case ir.Only("written", constants) if constants:
                value = self.build(shape.inner)
                return (
                    self.values.full(shape.inner, levels=0)
                    if rule.covers(value)
                    else value
                )
            case ir.Chunks():
                assert isinstance(shape.inner, ir.List)
                return self._list(shape.inner, rule.size)
            case ir.HandWritten() | ir.Only() | ir.ShortForms():
                return self.build(shape.inner)
            case ir.Excluded() | ir.TimeParts() | ir.KeyPrefix():
                # The plainest values meet these, and a codec refuses any other that fails.
                return self.build(shape.inner)
        assert_never(rule)

    def _inside(self, shape: ir.Shape) -> Any:
        if self.is_spent():
            return self.values.smallest(shape)
        self.level += 1
        value = self.build(shape)
        self.level -= 1
        return value

    def _wants(self, shape: ir.Shape) -> bool:
        return self.takes_optional() and self.values.sizes.has_value(shape)

    def _count(self, shape: ir.Shape, item: ir.Shape) -> int:
        most = min(shape.rule("maxItems") + shape.rule("maxProperties"), default=99)
        wanted = self.item_count() if self.values.sizes.has_value(item) else 0
        return max(least_items(shape), min(wanted, int(most)))

    def _struct(self, shape: ir.Record) -> dict[str, Any]:
        written = [f for f in shape.fields if f.presence is not ir.UNIT_CONTENT]
        fields = [f for f in written if is_needed(f) or self._wants(f.shape)]
        # If any key of a flattened Option is there, its required keys must be too.
        groups = shape.groups if isinstance(shape, ir.Struct) else ()
        keys = {field.key for field in fields}
        keys.update(*(g.required for g in groups if not keys.isdisjoint(g.keys)))
        if groups:
            has_value = self.values.sizes.has_value
            fields = [f for f in written if f.key in keys and has_value(f.shape)]
        out = {field.key: self._inside(field.shape) for field in fields}
        if shape.extra and self._wants(shape.extra.value):
            extra = self._map(shape.extra, self.item_count())
            out |= {key: item for key, item in extra.items() if key not in shape.by_key}
        return out

    def _list(self, shape: ir.List, chunks: int = 1) -> list[Any]:
        count = self._count(shape, shape.item)
        count += -count % chunks
        items = [self._inside(shape.item) for _ in range(count)]
        if not shape.rule("uniqueItems") and not shape.set_order:
            return items
        rng, unique = self.rng or Random(0), {repr(item): item for item in items}
        for _ in range(8 * count):
            if len(unique) < (count if shape.set_order else least_items(shape)):
                item = self.values.random(shape.item, rng)
                unique[repr(item)] = item
        return list(unique.values())

    def _map(self, shape: ir.Map, count: int) -> dict[str, Any]:
        wishes = [*self.key_wishes(), *(f"k{n}" for n in range(count))][:count]
        keys = self.values.keys(shape, wishes, self.rng)
        return {key: self._inside(shape.value) for key in keys}

    def is_spent(self) -> bool:
        """Tell whether what lies deeper should be as small as it can."""
        return True

    def takes_optional(self) -> bool:
        return False

    def item_count(self) -> int:
        return 0

    def key_wishes(self) -> list[str]:
        return list(_KEYS)

    def pick(self, options: list[ir.Shape]) -> ir.Shape:
        return min(options, key=self.values.sizes.of)

    def example(self, examples: Sequence[Any]) -> Any:
        return next((empty for empty in (None, "") if empty in examples), examples[0])

    def scalar(self, shape: ir.Shape) -> Any:
        return _scalar(shape, "", 0, 0.0, False, None)


def _is_only_null(shape: ir.Shape) -> bool:
    """Null is the one sample of ``()``, and of the JSON that other variants leave over."""
    return isinstance(shape, ir.Null) or (
        isinstance(shape, ir.Json) and bool(shape.excluded)
    )


def _scalar(
    shape: ir.Shape, text: str, whole: int, real: float, flag: bool, json: Any
) -> Any:
    match shape:
        case ir.Constant():
            return shape.values[0]
        case ir.Str():
            return strings.like(shape, text)
        case ir.LibraryType():
            return library_types.valid(shape)[flag]
        case ir.Int():
            return numbers.integer_near(shape, whole)
        case ir.Float():
            return numbers.float_near(shape, real)
    return flag if isinstance(shape, ir.Bool) else json


class Full(Smallest):
    """``scalars`` and ``structs`` collect the values that later walks can use again."""

    def __init__(
        self,
        values: Values,
        text: str,
        levels: int,
        scalars: dict[ir.Shape, Any],
        structs: Structs,
    ) -> None:
        super().__init__(values)
        self._text, self._levels, self._budget = text, levels, 8 * _RANDOM_VALUES
        self._scalars, self._structs = scalars, structs

    def build(self, shape: ir.Shape) -> Any:
        return self._scalars[shape] if shape in self._scalars else super().build(shape)

    def _struct(self, shape: ir.Record) -> dict[str, Any]:
        """A struct comes out the same wherever the budget does not run out inside it."""
        key, before = (shape, self.level), self._budget
        if key in self._structs and self._structs[key][1] < before:
            value, cost = self._structs[key]
            self._budget -= cost
            return value
        value = super()._struct(shape)
        if self._budget > 0:
            self._structs[key] = value, before - self._budget
        return value

    def is_spent(self) -> bool:
        self._budget -= self.level > 0
        return self.level >= self._levels or (self.level > 0 and self._budget < 0)

    def takes_optional(self) -> bool:
        return self.level == 0 or self._budget > 0

    def item_count(self) -> int:
        return 2 if self.level < 2 else 1

    def pick(self, options: list[ir.Shape]) -> ir.Shape:
        return max(options, key=self.values.sizes.of)

    def example(self, examples: Sequence[Any]) -> Any:
        return examples[0]

    def scalar(self, shape: ir.Shape) -> Any:
        # An example may be the only string that a type such as SocketAddr takes.
        if isinstance(shape, ir.Str) and shape.examples and self._text == "text":
            value = strings.like(shape, shape.examples[0])
        else:
            json = {"b": [1, None], "a": self._text}
            value = _scalar(shape, self._text, 7, 1.5, True, json)
        return self._scalars.setdefault(shape, value)


class Randomized(Smallest):
    rng: Random

    def __init__(self, values: Values, rng: Random) -> None:
        super().__init__(values)
        self.rng, self._budget = rng, _RANDOM_VALUES
        self._density = rng.choice((0.2, 0.5, 0.9))

    def is_spent(self) -> bool:
        self._budget -= self.level > 0
        return self.level > 8 or (self.level > 0 and self._budget < 0)

    def takes_optional(self) -> bool:
        is_affordable = self.level == 0 or self._budget > 0
        return self.rng.random() < self._density and is_affordable

    def item_count(self) -> int:
        return self.rng.choice((0, 1, 1, 2, 3))

    def key_wishes(self) -> list[str]:
        return self.rng.sample(_KEYS, 3)

    def pick(self, options: list[ir.Shape]) -> ir.Shape:
        return self.rng.choice(options)

    def example(self, examples: Sequence[Any]) -> Any:
        return self.rng.choice(examples)

    def scalar(self, shape: ir.Shape) -> Any:
        rng = self.rng
        match shape:
            case ir.UnitEnum(is_open=True) if rng.random() < 0.2:
                return rng.choice((UNKNOWN_VALUE, *strings.POOL))
            case ir.Constant():
                return rng.choice(shape.values)
            case ir.Str():
                return strings.like(shape, rng.choice(strings.POOL), rng)
            case ir.LibraryType():
                return rng.choice(library_types.valid(shape))
            case ir.Int():
                return numbers.random_integer(shape, rng)
            case ir.Float():
                return numbers.random_float(shape, rng)
        return rng.random() < 0.5 if isinstance(shape, ir.Bool) else random_json(rng)


def random_json(rng: Random, levels: int = 2) -> Any:
    roll = rng.random()
    if roll < 0.6 or not levels:
        return rng.choice(_SCALARS if rng.random() < 0.6 else strings.POOL)
    keys = rng.sample(_KEYS, rng.randint(0, 3))
    members = {key: random_json(rng, levels - 1) for key in keys}
    return members if roll < 0.8 else list(members.values())
