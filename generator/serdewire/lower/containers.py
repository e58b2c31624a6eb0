"""Arrays, tuples and maps."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple, cast

from .. import ir
from ..common.limits import TUPLE_ITEMS
from ..errors import Place, SerdewireError, suggest
from ..schemas import regex
from ..schemas.bundle import WIDTHS
from ..schemas.nodes import Node
from ..schemas.xserde import MAPS, SETS
from . import custom_reading, hand_written, scalars
from .context import Context, Naming
from .rules import opaque, rules_of
from .view import View

_INTEGER_KEYS = {r"^\d+$": "uint64", r"^-?\d+$": "int64"}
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


def element(
    context: Context, nodes: list[Node], naming: Naming, place: Place
) -> ir.Shape | None:
    """Lower what a container holds. With no schema for it, that is any value."""
    return context.lower(View(tuple(nodes)), naming) if nodes else ir.Json(place=place)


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


def collection_order(
    view: View, known: dict[str, str], place: Place
) -> ir.Order | None:
    """Return the order of the collection that ``x-serde`` names, which must be ``known``."""
    name = view.annotation("collection")
    if name is not None and name not in known:
        message = f"x-serde collection cannot be {name!r} here; {suggest('?', known)}"
        raise SerdewireError(place, message)
    return cast(ir.Order, known[name]) if name else None


def other_members(
    context: Context, view: View, naming: Naming, place: Place
) -> ir.Map | None:
    """Return the map of members that ``properties`` does not list, if any are wanted."""
    members = _map(context, view, naming, place)
    if members and (prefix := (view.annotation("flatten") or {}).get("prefix")):
        pattern = "^" + re.sub(r"[][\\^$.|?*+(){}]", r"\\\g<0>", prefix)
        key = ir.Str(place=place, rules=(ir.Rule("pattern", pattern),))
        members = replace(members, key=ir.Custom(key, ir.KeyPrefix(prefix)))
    return members and replace(members, order=collection_order(view, MAPS, place))


def _map(context: Context, view: View, naming: Naming, place: Place) -> ir.Map | None:
    patterns = {
        k: v for group in view.all("patternProperties") for k, v in group.items()
    }
    rest = view.all("additionalProperties")
    if not rest and not context.lossless:  # Other keywords may evaluate a key.
        rest = view.all("unevaluatedProperties")
    is_closed = any(node.literal is False for node in rest)
    if not patterns:
        value = element(context, rest, naming, place) if rest else None
        return (
            ir.Map(_key(context, view, naming, place), value, place=place)
            if value
            else None
        )
    options = [*patterns.values(), *([] if is_closed else rest)]
    rules = tuple(
        opaque(context, node, "patternProperties", "additionalProperties")
        for node in view.nodes
        if "patternProperties" in node
    )
    pattern = next(iter(patterns))
    key: ir.Shape = ir.Str(place=place, rules=(ir.Rule("pattern", pattern),))
    if len(patterns) == 1 and pattern in _INTEGER_KEYS and not view.properties:
        if (is_closed or not rest) and (
            view.annotation("keys") or not context.lossless
        ):
            bounds = WIDTHS.get(view.annotation("keys"), WIDTHS[_INTEGER_KEYS[pattern]])
            key, rules = ir.Int(*bounds, place=place), ()
    # Keys that match no pattern may hold anything, unless the object is closed.
    covers_all = bool(rest) or isinstance(key, ir.Int) or pattern in ("", ".*", "^.*$")
    if covers_all and len({context.fingerprints.of(node) for node in options}) == 1:
        value = context.lower(View((options[0],)), naming)
    elif context.lossless and len(patterns) == 1 and "re" in regex.translate(pattern):
        return _pattern_map(context, view, naming, place, rules)
    else:
        value = context.untyped(
            place, "values whose type depends on their key have no serde shape"
        )
    return ir.Map(key, value, place=place, rules=rules) if value else None


def _pattern_map(
    context: Context,
    view: View,
    naming: Naming,
    place: Place,
    rules: tuple[ir.Rule, ...],
) -> ir.Map:
    """Return a map in which the keys of one pattern are typed, and others are kept."""
    [(pattern, node), *_] = [
        p for some in view.all("patternProperties") for p in some.items()
    ]
    typed = context.lower(View((node,)), naming)
    matching = (pattern, typed) if typed else None
    return ir.Map(
        ir.Str(), ir.Json(place=place), None, matching, place=place, rules=rules
    )


def enum_keyed_map(
    context: Context, view: View, naming: Naming, place: Place
) -> ir.Map | None:
    """Lower the map that schemars 1.x writes as an optional property for each variant."""
    if (order := collection_order(view, MAPS, place)) is None:
        return None
    schemas = {
        context.fingerprints.of(n) for ns in view.properties.values() for n in ns
    }
    is_open = any(n.literal is not False for n in view.all("additionalProperties"))
    if len(schemas) != 1 or view.required or is_open:
        return None
    if view.annotation("unknown_keys") == "keep":
        return None
    keys = list(view.properties)
    value = context.lower(View(view.properties[keys[0]]), naming.child("Value"))
    enums = [
        name
        for node, name in context.names.items()
        if {repr(a.value) for a in scalars.allowed_values(context, node) or ()}
        == set(map(repr, keys))
    ]
    key: ir.Shape | None = ir.Ref(enums[0], place=place) if len(enums) == 1 else None
    if key is None:
        node = Node(place, view.parts[0].path, {"enum": keys})
        node.owner = view.parts[0].owner
        node.serde = {"order": view.annotation("order") or keys}
        key = context.lower(View((node,)), naming.child("Key"))
    return ir.Map(key, value, order, place=place) if key and value else None


def _key(context: Context, view: View, naming: Naming, place: Place) -> ir.Shape:
    named = None if view.properties else view.annotation("keys")
    if named == "uuid":
        return ir.LibraryType("uuid::Uuid", place=place)
    if named:
        return ir.Int(*WIDTHS[named], place=place)
    names = View(tuple(view.all("propertyNames")))
    wants_types = context.rich_types or view.annotation("collection")
    # The keys of a flattened map follow the list of the object's own.
    branches = [b for node in names.parts for b in node.get("anyOf", ())]
    own = branches[0].get("enum", ()) if len(branches) == 2 else ()
    is_flattened = bool(view.properties and view.annotation("collection"))
    if is_flattened := is_flattened and all(key in own for key in view.properties):
        names = View((branches[1],))
    if wants_types and names.parts and (is_flattened or not view.properties):
        if "uuid" in names.all("format") and not context.rich_types:
            return ir.LibraryType("uuid::Uuid", place=place)
        lists = [scalars.allowed_values(context, node) for node in names.parts]
        is_enum = any(a and all(isinstance(v.value, str) for v in a) for a in lists)
        if is_enum or names.kinds == ["string"]:
            key = context.lower(names, naming.child("Key"))
            if key and isinstance(key.plain, ir.Ref | ir.LibraryType):
                return key
    if names.values:
        return ir.Literal(tuple(v for v in names.values if isinstance(v, str)) or ("",))
    text = scalars.string(context, names, place)
    rule = hand_written.rule_of(context, names, names.nodes)
    return ir.Custom(text, rule) if rule else text
