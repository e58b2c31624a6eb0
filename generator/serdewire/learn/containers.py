"""Sets and maps: the type of their keys, and the order in which Rust writes them."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any
from urllib.parse import quote

from .. import ir
from ..conform.judging.alignment import may_be_respelled
from ..samples import library_types, trees
from ..samples.routes import Route
from ..samples.values import UNKNOWN_KEY
from ..schemas.bundle import WIDTHS
from ..schemas.xserde import MAPS, SETS
from .experiments import Context, Experiment, ask

_UUIDS = library_types.valid(ir.LibraryType("uuid::Uuid"))
_MOST_ITEMS = 8
# Even a hash table of two items is most unlikely to keep one order this many times.
_REPEATS = 12


def learn_map_keys(context: Context, shape: ir.Map, route: Route) -> Experiment[None]:
    """A map's keys may be UUIDs, an enum, or the integers of exactly one width."""
    observations, place = context.observations, shape.place
    if not context.values.sizes.has_value(shape.value):
        return
    value = context.values.smallest(shape.value)
    [text] = yield from ask(route, [{UNKNOWN_KEY: value}])
    is_finished = text.value is not trees.GONE and bool(trees.members(text.value))
    if names := text.expected("variant"):
        is_finished = True
        if isinstance(shape.key.plain, ir.Str):
            observations.add(
                place, "patch", {"propertyNames": _enum_schema(context, shape, names)}
            )
        if not shape.order:
            observations.add(place, "collection", "BTreeMap")
    elif not is_finished:
        widths = {name: span for name, span in WIDTHS.items() if name[-1].isdecimal()}
        edges = sorted({edge for span in widths.values() for edge in span})
        keys = [*_UUIDS, *map(str, edges)]
        replies = yield from ask(route, [{key: value} for key in keys])
        written = [[key for key, _ in trees.members(r.value)] for r in replies]
        taken = [edge for edge in edges if [str(edge)] in written]
        is_int = isinstance(shape.key, ir.Int)
        known = (
            (shape.key.low, shape.key.high) if isinstance(shape.key, ir.Int) else None
        )
        for name, span in widths.items():
            if taken and span == (taken[0], taken[-1]) != known:
                observations.add(place, "keys", name)
        if written[: len(_UUIDS)] == [[key.lower()] for key in _UUIDS] and not is_int:
            if not observations.is_given(place, "keys"):
                observations.add(place, "keys", "uuid")
        is_finished = any(written)
    if is_finished:
        observations.finished.add(("values", place, type(shape).__name__))
        observations.asked.add(place)


def _enum_schema(context: Context, shape: ir.Map, names: list[str]) -> dict[str, Any]:
    """Return a reference to the enum that has these values, or else a list of them."""
    catalog, origin = context.catalog, context.catalog.origins.get(shape.place)
    places = [
        catalog[name].place
        for name in catalog.names
        if isinstance(enum := catalog[name].shape.plain, ir.UnitEnum)
        and set(enum.values) == set(names)
    ]
    if len(places) == 1 and places[0].file == shape.place.file:
        if origin and not origin.copies:  # Another file may not have that enum.
            return {"$ref": "#" + quote(places[0].pointer, safe="/$")}
    return {"enum": names}


def learn_enum_keys(
    context: Context, shape: ir.Struct, route: Route
) -> Experiment[bool]:
    """schemars 1.x writes a map with an enum's keys as a closed struct of optional fields."""
    if not shape.denies_unknown or any(f.presence.is_required for f in shape.fields):
        return True
    unknown, empty = yield from ask(route, [{UNKNOWN_KEY: 1}, {}])
    names = unknown.expected("variant")
    if names and set(shape.by_key) <= set(names) and not context.is_ambiguous(route):
        context.observations.add(shape.place, "collection", "BTreeMap")
        return True
    return empty.is_read


def learn_set(context: Context, shape: ir.List, route: Route) -> Experiment[None]:
    """An array is a set if the testee writes a repeated item once."""
    values, observations = context.values, context.observations
    if not values.sizes.has_value(shape.item):
        return
    item = values.smallest(shape.item)
    once, twice = yield from ask(route, [[item], [item, item]])
    if not isinstance(once.value, list) or not isinstance(twice.value, list):
        return
    observations.asked.add(shape.place)
    if len(once.value) != 1 or len(twice.value) != 1:
        if shape.set_order and len(twice.value) == 2:
            why = "this is read as a set, but the testee keeps repeated items"
            observations.leave_unsettled(shape.place, why)
        return
    member, rng = context.catalog.resolve(shape.item), Random(0)
    if isinstance(member, ir.Constant):
        items = list(member.values)
    else:
        found = (values.random(shape.item, rng) for _ in range(3 * _MOST_ITEMS))
        items = list({trees.to_text(item): item for item in found}.values())
    # Two spellings may be one value, so the items are taken as the testee writes them.
    [spelled] = yield from ask(route, [items])
    if isinstance(spelled.value, list) and not context.is_unwritten(route):
        items = sorted(spelled.value, key=trees.to_text)
        order = yield from _learn_order(context, route, shape.item, items, list)
        _add_collection(context, shape, SETS, order, shape.set_order)


def learn_map_order(
    context: Context, holder: ir.Map | ir.Struct, route: Route
) -> Experiment[None]:
    """Find the type of a map, or of the one that is flattened into a struct."""
    values = context.values
    shape = holder.extra if isinstance(holder, ir.Struct) else holder
    if shape is None or not values.sizes.has_value(shape.value):
        return
    base = values.smallest(holder) if isinstance(holder, ir.Struct) else {}
    fields = holder.by_key if isinstance(holder, ir.Struct) else {}
    member, value = context.catalog.resolve(shape.key), values.smallest(shape.value)
    if isinstance(member, ir.Constant):
        keys = [str(key) for key in member.values]
    else:
        wanted = ["b", "10", "zz", "a", "9", "Z", "100", "m"]
        keys = values.keys(shape, wanted)
    keys = [key for key in keys if key not in fields]

    def as_object(some: list[str]) -> dict[str, Any]:
        return dict(base) | dict.fromkeys(some, value)

    [spelled] = yield from ask(route, [as_object(keys)])
    if not isinstance(spelled.value, dict):
        return
    keys = sorted(key for key in spelled.value if key not in fields)
    order = yield from _learn_order(context, route, shape.key, keys, as_object)
    if order and not context.observations.is_given(holder.place, "collection"):
        usual = "insertion" if context.catalog.preserve_order else "sorted"
        if order == usual and not shape.order:
            return
    _add_collection(context, holder, MAPS, order, shape.order)


def _add_collection(
    context: Context,
    shape: ir.Shape,
    kinds: dict[str, str],
    order: str | None,
    declared: str | None,
) -> None:
    observations = context.observations
    is_given = observations.is_given(shape.place, "collection")
    if order is not None and not (is_given and order == declared):
        if ("collection", shape.place) not in observations.finished:
            observations.finished.add(("collection", shape.place))
            observations.withdraw(shape.place, "collection")
        [name] = [name for name, its_order in kinds.items() if its_order == order]
        observations.add(shape.place, "collection", name)


def _learn_order(
    context: Context,
    route: Route,
    declared_member: ir.Shape,
    items: list[Any],
    container: Callable[[list[Any]], Any],
) -> Experiment[str | None]:
    """Send some items forwards and backwards, and name the order in which they return."""
    if len(items) < 2:
        return "sorted" if container is list else None
    sent = [items, items[::-1]] * _REPEATS
    replies = yield from ask(route, map(container, sent))
    if not all(isinstance(reply.value, list | dict) for reply in replies):
        return None
    written = [[item for item in reply.value if item in items] for reply in replies]
    if any(len(some) != len(items) for some in written):
        return None
    if written == sent:
        return "insertion"
    if any(some != written[0] for some in written):
        return "unordered"
    member = context.catalog.resolve(declared_member)
    if isinstance(member, ir.UnitEnum):
        declared = [value for value in member.order or member.values if value in items]
        if declared != written[0] and all(isinstance(v, str) for v in member.values):
            context.observations.add(member.place, "order", written[0])
            context.observations.asked.add(member.place)
    elif isinstance(member, ir.Int) or (
        isinstance(member, ir.Str)
        and not may_be_respelled(context.sites, declared_member)
    ):
        # A table with a fixed hash function keeps one order, but it is not sorted.
        if written[0] != sorted(items, key=int if isinstance(member, ir.Int) else str):
            return "unordered"
    return "sorted"
