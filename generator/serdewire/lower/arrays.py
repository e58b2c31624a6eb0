"""Lists, sets and tuples."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from .. import ir
from ..common.limits import TUPLE_ITEMS
from ..errors import Place
from ..schemas.nodes import Node
from ..schemas.xserde import MAPS, SETS
from . import custom_reading
from .containers import collection_order, element
from .context import Context, Naming
from .rules import opaque, rules_of
from .view import View

_ORDINALS = (
    "First",
    "Second",
    "Third",
    "Fourth",
    "Fifth",
    "Sixth",
    "Seventh",
    "Eighth",
)


class _Positions(NamedTuple):
    """What the schemas of an array say of its length, and of the items at each position."""

    prefixes: list[list[Node]]
    rest: list[Node]
    least: int
    most: int | None

    @classmethod
    def of(cls, view: View) -> _Positions:
        prefixes, rest = view.all("prefixItems"), view.all("items")
        limits = view.all("maxItems")
        if any(node.literal is False for node in rest):
            limits.append(max(map(len, prefixes), default=0))
        least = int(max(view.all("minItems"), default=0))
        return cls(prefixes, rest, least, int(min(limits)) if limits else None)

    @property
    def listed(self) -> list[Node]:
        """The schemas of the first items, from the longest list of them."""
        return max(self.prefixes, key=len, default=[])

    @property
    def is_fixed(self) -> bool:
        """Whether the array has one length, which is short enough for a tuple."""
        return self.most == self.least <= max(len(self.listed), TUPLE_ITEMS)

    @property
    def optional_tail(self) -> list[Node]:
        """The schemas of the items that may be missing, if each of them is listed."""
        if self.most is None or self.most > len(self.listed):
            return []
        return self.listed[self.least : self.most]


def array(
    context: Context, view: View, naming: Naming, place: Place
) -> ir.Shape | None:
    """Lower an array to a tuple, to a union of tuples, or to a list."""
    positions, rules = _Positions.of(view), rules_of(context, view.nodes, "array")
    tail = positions.optional_tail
    has_defaults = bool(tail) and all("default" in node.serde for node in tail)
    if not positions.listed:
        return _of_like_items(context, view, naming, positions, place)
    if has_defaults or positions.is_fixed:
        items = _items(context, naming, positions, place)
        if len(items) != positions.most:
            return None
        whole = _with_defaults(context, _tuple(items, rules, place), tail)
        return custom_reading.with_time_parts(context, view, whole)
    if tail and context.lossless:
        context.claim(naming)
        items = _items(context, naming, positions, place)
        lengths = range(positions.least, len(items) + 1)
        tuples = [_tuple(items[:length], rules, place) for length in lengths]
        if len(tuples) < 2:
            return tuples[0] if tuples else None
        variants = tuple(ir.Variant(None, shape) for shape in tuples)
        return context.declare(
            naming, ir.Enum(ir.Untagged(), variants, place=place), view
        )
    rules += tuple(opaque(context, n, "prefixItems", "items") for n in view.nodes)
    why = "items that differ by position, in an array of no fixed length, have no serde shape"
    return ir.List(context.untyped(place, why), place=place, rules=rules)


def _items(
    context: Context, naming: Naming, positions: _Positions, place: Place
) -> list[ir.Shape]:
    """Lower the item at each position, up to the first that no value can fill."""
    items = []
    for index in range(positions.most or 0):
        nodes = [prefix[index] for prefix in positions.prefixes if index < len(prefix)]
        label = _ORDINALS[index] if index < len(_ORDINALS) else f"Item{index + 1}"
        item = element(context, nodes or positions.rest, naming.child(label), place)
        if item is None:
            break
        items.append(item)
    return items


def _tuple(items: list[ir.Shape], rules: tuple[ir.Rule, ...], place: Place) -> ir.Tuple:
    """Return a tuple, which needs no rule for its length."""
    rules = tuple(r for r in rules if r.keyword not in ("minItems", "maxItems"))
    return ir.Tuple(tuple(items), place=place, rules=rules)


def _of_like_items(
    context: Context, view: View, naming: Naming, positions: _Positions, place: Place
) -> ir.Shape:
    """Lower an array whose items all have one schema: ``[T; N]``, a set or a ``Vec``."""
    rules = rules_of(context, view.nodes, "array")
    item = element(context, positions.rest, naming.child("Item"), place)
    if item is None:
        return ir.Tuple((), place=place)
    if positions.is_fixed:
        return _tuple([item] * positions.least, rules, place)
    is_pair = isinstance(item.plain, ir.Tuple) and len(item.plain.items) == 2
    is_map = is_pair and view.annotation("collection") in MAPS
    order = collection_order(view, MAPS if is_map else SETS, place)
    if order is None and (custom_reading.check(context, view, "chunks") or 1) > 1:
        chunks = ir.Chunks(view.annotation("try_from")["chunks"])
        return ir.Custom(ir.List(item, place=place, rules=rules), chunks)
    # A set forgets the order of its items, and merges those that are equal in Python.
    may_be_set = context.rich_types and not context.lossless
    if order is None and may_be_set and True in view.all("uniqueItems"):
        order = "sorted"
    return ir.List(item, order, is_map, place=place, rules=rules)


def _with_defaults(context: Context, whole: ir.Tuple, tail: list[Node]) -> ir.Tuple:
    """Add what ``x-serde`` says of a tuple's last items, whose schemas are ``tail``."""
    defaults = tuple(context.apply([node], "default") for node in tail)
    for item, default, node in zip(
        whole.items[-len(tail) :], defaults, tail, strict=False
    ):
        context.replacements.append((item, ir.ShortForm(None, default), node.place))
    key = "skip_serializing_if"
    skipped = list(takewhile(lambda node: node.serde.get(key) == "default", tail[::-1]))
    context.apply(skipped, key)
    return replace(whole, defaults=defaults, skipped=len(skipped))
