"""Arrays, tuples and maps."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import takewhile
from typing import cast

from .. import ir
from ..common.limits import TUPLE_ITEMS
from ..errors import Place, SerdewireError, suggest
from ..schemas import regex
from ..schemas.bundle import WIDTHS
from ..schemas.nodes import Node
from ..schemas.xserde import MAPS, SETS
from . import custom_reading, scalars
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


def array(
    context: Context, view: View, naming: Naming, place: Place
) -> ir.Shape | None:
    rules = rules_of(context, view.nodes, "array")
    prefixes, rest = view.all("prefixItems"), view.all("items")
    prefix_length = max(map(len, prefixes), default=0)
    least = max(view.all("minItems"), default=0)
    most = min(view.all("maxItems"), default=None)
    if any(node.literal is False for node in rest):
        most = prefix_length if most is None else min(most, prefix_length)
    beyond_length = tuple(r for r in rules if r.keyword not in ("minItems", "maxItems"))
    may_end_early = most is not None and least < most <= prefix_length
    tail = max(prefixes, key=len)[int(least) : int(most or 0)] if may_end_early else []
    has_defaults = may_end_early and all("default" in node.serde for node in tail)
    has_optional_tail = context.lossless and may_end_early and not has_defaults
    if prefix_length and (
        has_defaults
        or has_optional_tail
        or most == least <= max(prefix_length, TUPLE_ITEMS)
    ):
        items = []
        if has_optional_tail:
            context.claim(naming)
        for index in range(int(most or 0)):
            nodes = [prefix[index] for prefix in prefixes if index < len(prefix)]
            label = _ORDINALS[index] if index < len(_ORDINALS) else f"Item{index + 1}"
            item = element(context, nodes or rest, naming.child(label), place)
            if item is None:
                break
            items.append(item)
        if len(items) == most and not has_optional_tail:
            time_type = custom_reading.time_type(context, view, items)
            whole = ir.Tuple(
                tuple(items), time_type=time_type, place=place, rules=beyond_length
            )
            return _with_defaults(context, whole, tail)
        if has_defaults:
            return None
        variants = tuple(
            ir.Variant(
                None, ir.Tuple(tuple(items[:n]), place=place, rules=beyond_length)
            )
            for n in range(int(least), len(items) + 1)
        )
        if len(variants) < 2:
            return variants[0].shape if variants else None
        return context.declare(
            naming, ir.Enum(ir.Untagged(), variants, place=place), view
        )
    if prefix_length:
        rules += tuple(opaque(context, n, "prefixItems", "items") for n in view.nodes)
        why = "items that differ by position, in an array of no fixed length, have no serde shape"
        return ir.List(context.untyped(place, why), place=place, rules=rules)
    item = element(context, rest, naming.child("Item"), place)
    if item is None:
        return ir.Tuple((), place=place)
    if most == least <= TUPLE_ITEMS:
        return ir.Tuple((item,) * int(least), place=place, rules=beyond_length)
    is_map = view.annotation("collection") in MAPS
    is_map &= isinstance(item, ir.Tuple) and len(item.items) == 2
    order = collection_order(view, MAPS if is_map else SETS, place)
    chunks = (not order and custom_reading.check(context, view, "chunks")) or 1
    # A set forgets the order of its items, and merges those that are equal in Python.
    may_be_set = context.rich_types and not context.lossless and chunks == 1
    if order is None and may_be_set and True in view.all("uniqueItems"):
        order = "sorted"
    return ir.List(item, order, chunks, is_map, place=place, rules=rules)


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
        members = replace(members, key=key, prefix=prefix)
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
            if isinstance(key, ir.Ref | ir.LibraryType):
                return key
    if names.values:
        return ir.Literal(tuple(v for v in names.values if isinstance(v, str)) or ("",))
    return scalars.string(context, names, place)
