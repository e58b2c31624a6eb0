"""Arrays, tuples and maps."""

from __future__ import annotations

from .. import ir
from ..common.limits import TUPLE_ITEMS
from ..errors import Place
from ..schemas.bundle import WIDTHS
from ..schemas.nodes import Node
from . import scalars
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
    listed = max(map(len, prefixes), default=0)
    least, most = max(view.all("minItems"), default=0), min(
        view.all("maxItems"), default=None
    )
    if any(node.literal is False for node in rest):
        most = listed if most is None else min(most, listed)
    beyond_length = tuple(r for r in rules if r.keyword not in ("minItems", "maxItems"))
    if listed and most == least <= max(listed, TUPLE_ITEMS):
        items = []
        for index in range(int(least)):
            nodes = [prefix[index] for prefix in prefixes if index < len(prefix)]
            label = _ORDINALS[index] if index < len(_ORDINALS) else f"Item{index + 1}"
            item = element(context, nodes or rest, naming.child(label), place)
            if item is None:
                return None
            items.append(item)
        return ir.Tuple(tuple(items), place=place, rules=beyond_length)
    if listed:
        rules += tuple(opaque(context, n, "prefixItems", "items") for n in view.nodes)
        why = "items that differ by position, in an array of no fixed length, have no serde shape"
        return ir.List(context.untyped(place, why), place=place, rules=rules)
    item = element(context, rest, naming.child("Item"), place)
    if item is None:
        return ir.Tuple((), place=place)
    if most == least <= TUPLE_ITEMS:
        return ir.Tuple((item,) * int(least), place=place, rules=beyond_length)
    return ir.List(item, place=place, rules=rules)


def other_members(
    context: Context, view: View, naming: Naming, place: Place
) -> ir.Map | None:
    """Return the map of members that ``properties`` does not list, if any are wanted."""
    patterns = {
        k: v for group in view.all("patternProperties") for k, v in group.items()
    }
    rest = view.all("additionalProperties") or view.all("unevaluatedProperties")
    is_closed = any(node.literal is False for node in rest)
    if not patterns:
        value = element(context, rest, naming, place) if rest else None
        return ir.Map(_key(context, view, place), value, place=place) if value else None
    options = [*patterns.values(), *([] if is_closed else rest)]
    rules = tuple(
        opaque(context, node, "patternProperties", "additionalProperties")
        for node in view.nodes
        if "patternProperties" in node
    )
    pattern = next(iter(patterns))
    key: ir.Shape = ir.Str(place=place, rules=(ir.Rule("pattern", pattern),))
    if len(patterns) == 1 and pattern in _INTEGER_KEYS and not view.properties:
        if is_closed or not rest:
            key, rules = (
                ir.Int(
                    *WIDTHS[view.annotation("keys") or _INTEGER_KEYS[pattern]],
                    place=place,
                ),
                (),
            )
    # Keys that match no pattern may hold anything, unless the object is closed.
    covers_all = bool(rest) or isinstance(key, ir.Int) or pattern in ("", ".*", "^.*$")
    if covers_all and len({context.fingerprints.of(node) for node in options}) == 1:
        value = context.lower(View((options[0],)), naming)
    else:
        value = context.untyped(
            place, "values whose type depends on their key have no serde shape"
        )
    return ir.Map(key, value, place=place, rules=rules) if value else None


def _key(context: Context, view: View, place: Place) -> ir.Shape:
    if view.annotation("keys") and not view.properties:
        return ir.Int(*WIDTHS[view.annotation("keys")], place=place)
    names = View(tuple(view.all("propertyNames")))
    if names.values:
        return ir.Literal(tuple(v for v in names.values if isinstance(v, str)) or ("",))
    return scalars.string(context, names, place)
