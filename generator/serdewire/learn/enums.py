"""Enums: their tagging, their catch-all variant, and the aliases of their variants."""

from __future__ import annotations

from typing import Any

from .. import ir
from ..samples import trees
from ..samples.routes import Route
from ..samples.trees import GONE
from ..samples.values import UNKNOWN_KEY, UNKNOWN_VALUE
from .experiments import Context, Experiment, Reply, ask

Choice = ir.Enum | ir.UnitEnum


def learn_tagging(context: Context, union: ir.Enum, route: Route) -> Experiment[None]:
    """A unit variant refuses content only if its enum is adjacently tagged."""
    values = context.values
    shapes = [context.catalog.resolve(leaf) for leaf in values.options(union)]
    structs = [shape for shape in shapes if isinstance(shape, ir.Struct)]
    # An enum that is flattened into a struct has that struct's fields in every variant.
    found = [{field.key for field in struct.value_fields} for struct in structs]
    shared = set.intersection(*found) if found else set()
    keys = set().union(*found) - shared
    units = [
        values.smallest(s)
        for s, own in zip(structs, found, strict=True)
        if own == shared
    ]
    is_adjacent = isinstance(union.tagging, ir.Adjacent)
    if len(keys) != 1 or not units:
        return
    replies = yield from ask(
        route, [units[0] | {key: 1} for key in (UNKNOWN_KEY, *keys)]
    )
    takes_other, takes_content = (isinstance(reply.value, dict) for reply in replies)
    context.observations.asked.add(union.place)
    if takes_other and takes_content == is_adjacent:
        tagging = "internal" if is_adjacent else "adjacent"
        context.observations.add(union.place, "tagging", tagging)


def learn_variant_names(
    context: Context, enum: Choice, routes: list[Route]
) -> Experiment[None]:
    """Send an unknown name. It reads as the catch-all, or the error lists all names."""
    samples = _samples(context, enum)
    if not samples or (isinstance(enum, ir.UnitEnum) and enum.is_open):
        return
    tag = enum.tag if isinstance(enum, ir.Enum) else None
    units = {n: v for n, v in samples.items() if v in (n, {tag: n})}
    unknown: Any = UNKNOWN_VALUE
    if tag is not None:
        # An enum that is flattened into a struct needs that struct's fields too.
        least = min(samples.values(), key=len)
        units = {n: v for n, v in samples.items() if v.keys() == least.keys()}
        unknown = least | {tag: UNKNOWN_VALUE}
    for route in routes:
        mistyped = True if tag is None else unknown | {tag: True}
        reply, faulty, *known = yield from ask(
            route, [unknown, mistyped, *units.values()]
        )
        if names := reply.expected("variant"):
            if set(samples) <= set(names):
                yield from _learn_aliases(context, enum, route, names, samples)
                return
        # A lenient field takes its default for any fault, and is no catch-all.
        elif reply.is_read and not _is_alike(reply, faulty):
            same = [n for n, r in zip(units, known, strict=True) if _is_alike(reply, r)]
            context.observations.asked.add(enum.place)
            if len(same) == 1:
                if same[0] != enum.other:
                    context.observations.add(enum.place, "other", same[0])
                return


def _samples(context: Context, enum: Choice) -> dict[str, Any]:
    """Return the smallest value of each variant that a string selects."""
    if isinstance(enum, ir.UnitEnum):
        return {value: value for value in enum.values if isinstance(value, str)}
    return {
        variant.key: context.values.smallest(variant.shape)
        for variant in enum.variants
        if isinstance(variant.key, str)
        and context.values.sizes.has_value(variant.shape)
    }


def _is_alike(a: Reply, b: Reply) -> bool:
    return a.is_read == b.is_read and trees.same(a.value, b.value)


def _learn_aliases(
    context: Context,
    enum: Choice,
    route: Route,
    names: list[str],
    samples: dict[str, Any],
) -> Experiment[None]:
    """An alias is a listed name that the testee writes as the name of a known variant."""
    observations = context.observations
    observations.asked.add(enum.place)
    known, tag = {*(v.key for v in enum.variants), *enum.aliases}, enum.tag
    aliases: dict[str, list[str]] = {}
    for name in (name for name in names if name not in known):
        tries = [_renamed(value, own, name, tag) for own, value in samples.items()]
        replies = yield from ask(route, [*samples.values(), *tries])
        pairs = zip(samples, replies, replies[len(samples) :], strict=False)
        owners = [own for own, a, b in pairs if a.value is not GONE and _is_alike(a, b)]
        if len(owners) == 1:
            aliases.setdefault(owners[0], []).append(name)
        else:
            why = f"the testee has a variant {name!r}; the schema lacks it"
            observations.leave_unsettled(enum.place, why)
    if aliases:
        observations.add(enum.place, "alias", aliases)


def _renamed(value: Any, name: str, other: str, tag: str | None) -> Any:
    if not isinstance(value, dict):
        return other
    if tag is not None:
        return value | {tag: other}
    return {other if key == name else key: item for key, item in value.items()}
