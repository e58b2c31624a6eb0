"""What to ask about one struct, map or tagged enum, and what the answers mean."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import Any

from ... import ir
from ...samples.routes import Route
from ...samples.values import UNKNOWN_KEY, Values
from ...schemas.bundle import WIDTHS
from .experiments import REFUSED, Experiment
from .fields import settle_field, skippable_values
from .observations import Observations

_UNKNOWN_KEY_VALUES: tuple[Any, ...] = (1, "text", {})


def learn_struct(
    struct: ir.Struct, routes: list[Route], values: Values, observations: Observations
) -> Experiment[None]:
    fields = [f for f in struct.value_fields if values.sizes.has_value(f.shape)]
    tags = {f.key: values.smallest(f.shape) for f in fields if f.is_tag}
    bases = [values.smallest(struct), values.full(struct, levels=0)]
    bases.append(values.full(struct, levels=2))
    starts = [(route, base) for base in bases for route in routes]

    def is_this(out: Any) -> bool:
        """Tell this struct from a refusal, and from another variant of a union."""
        return out is not REFUSED and all(out.get(k) == tag for k, tag in tags.items())

    answers = yield starts
    usable = [start for start, out in zip(starts, answers, strict=True) if is_this(out)]
    if not usable:
        observations.leave_unsettled(
            struct.place,
            f"the testee refused every {struct.name} tried; give its strings examples",
        )
        return
    route, base = usable[0]
    observations.asked.update([struct.place, *(field.place for field in fields)])

    def ask(questions: list[Any]) -> Experiment[list[Any]]:
        outs = yield [(route, question) for question in questions]
        return [out if is_this(out) else REFUSED for out in outs]

    fields = [field for field in fields if not field.is_tag]
    without = [{k: v for k, v in base.items() if k != f.key} for f in fields]
    tried = [
        (field, value)
        for field in fields
        for value in (*_varied(values, field.shape), *skippable_values(values, field))
    ]
    answers = yield from ask([*without, *(base | {f.key: v} for f, v in tried)])
    seen: dict[str, list[tuple[Any, Any]]] = {field.key: [] for field in fields}
    for (field, value), out in zip(tried, answers[len(fields) :], strict=True):
        seen[field.key] += [(value, out)] if out is not REFUSED else []
    whole = base | {
        key: value
        for key, pairs in seen.items()
        for value, out in reversed(pairs)
        if key in out
    }
    with_unknown_key = [base | {UNKNOWN_KEY: value} for value in _UNKNOWN_KEY_VALUES]
    # Asked again, since a default such as the time differs from one run to the next.
    ordered, *later = yield from ask([whole, *without, *with_unknown_key])
    for field, first, second in zip(fields, answers, later, strict=False):
        settle_field(field, (first, second), seen[field.key], values, observations)
    _settle_unknown_keys(struct, later[len(fields) :], observations)
    if ordered is REFUSED:
        observations.leave_unsettled(
            struct.place, "the testee refused all fields at once: no order"
        )
    else:
        observations.order(struct, [key for key in ordered if key in struct.by_key])
        for key in ordered.keys() - struct.by_key.keys() - whole.keys():
            observations.leave_unsettled(
                struct.place, f"the testee writes {key!r}; the schema lacks it"
            )


def _varied(values: Values, shape: ir.Shape) -> list[Any]:
    """Return values of which one at least should be written, whatever the skip rule."""
    rng = Random(0)
    full = [values.full(shape, levels=levels) for levels in (0, 2)]
    return full + [values.random(shape, rng) for _ in range(3)]


def _settle_unknown_keys(
    struct: ir.Struct, outs: list[Any], observations: Observations
) -> None:
    taken = [out for out in outs if out is not REFUSED]
    if any(UNKNOWN_KEY in out for out in taken):
        if not struct.extra:
            observations.add(struct.place, "unknown_keys", "keep")
            if len(taken) < len(outs):
                observations.leave_unsettled(
                    struct.place, "unknown keys are kept, but of what type?"
                )
    elif taken and (struct.denies_unknown or struct.extra):
        observations.add(struct.place, "unknown_keys", "ignore")
    elif not taken and not struct.denies_unknown and not struct.extra:
        observations.add(struct.place, "unknown_keys", "deny")


def learn_keys(
    shape: ir.Map, route: Route, values: Values, observations: Observations
) -> Experiment[None]:
    """A map has integer keys if it takes exactly the range of one width."""
    widths = {name: span for name, span in WIDTHS.items() if name[-1].isdecimal()}
    edges = sorted({edge for low, high in widths.values() for edge in (low, high)})
    value = values.smallest(shape.value)
    text, *outs = yield [(route, {str(key): value}) for key in ("a", *edges)]
    taken = [e for e, out in zip(edges, outs, strict=True) if out is not REFUSED]
    observations.asked.add(shape.place)
    known = (shape.key.low, shape.key.high) if isinstance(shape.key, ir.Int) else None
    for name, span in widths.items():
        if text is REFUSED and taken and span == (taken[0], taken[-1]) != known:
            observations.add(shape.place, "keys", name)


def learn_tagging(
    union: ir.Enum, route: Route, values: Values, observations: Observations
) -> Experiment[None]:
    """A unit variant refuses content only if its enum is adjacently tagged."""
    shapes = [values.catalog.resolve(leaf) for leaf in values.options(union)]
    structs = [shape for shape in shapes if isinstance(shape, ir.Struct)]
    keys = Counter(f.key for s in structs for f in s.value_fields if f.key != union.tag)
    units = [values.smallest(s) for s in structs if len(s.value_fields) == 1]
    if len(keys) != 1 or not units:
        return
    other, content = yield [
        (route, units[0] | {key: 1}) for key in (UNKNOWN_KEY, *keys)
    ]
    observations.asked.add(union.place)
    is_adjacent = isinstance(union.tagging, ir.Adjacent)
    if other is not REFUSED and (content is REFUSED) != is_adjacent:
        observations.add(
            union.place, "tagging", "internal" if is_adjacent else "adjacent"
        )
