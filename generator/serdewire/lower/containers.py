"""Maps, and what they share with arrays."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import cast

from .. import ir
from ..errors import Place, SerdewireError, suggest
from ..schemas import regex
from ..schemas.bundle import WIDTHS
from ..schemas.nodes import Node
from ..schemas.xserde import MAPS
from . import hand_written, scalars
from .context import Context, Naming
from .rules import opaque
from .view import View

_INTEGER_KEYS = {r"^\d+$": "uint64", r"^-?\d+$": "int64"}


def element(
    context: Context, nodes: list[Node], naming: Naming, place: Place
) -> ir.Shape | None:
    """Lower what a container holds. With no schema for it, that is any value."""
    return context.lower(View(tuple(nodes)), naming) if nodes else ir.Json(place=place)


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
