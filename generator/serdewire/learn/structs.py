"""A struct's defaults, skip rules and order, and what it does with unknown keys."""

from __future__ import annotations

from itertools import dropwhile
from typing import Any

from .. import ir
from ..samples.routes import Route
from ..samples.trees import GONE
from ..samples.values import UNKNOWN_KEY
from .experiments import Context, Experiment, ask
from .fields import FieldOutputs, more_skippable_values, settle_field, skippable_values
from .objects import REFUSED, Sample, find_sample

_UNKNOWN_KEY_VALUES: tuple[Any, ...] = (1, "text", {})


def learn_struct(
    context: Context, struct: ir.Struct, routes: list[Route]
) -> Experiment[None]:
    observations = context.observations
    sample = yield from find_sample(context, struct, routes)
    if sample is None:
        if not all(context.is_unwritten(route) for route in routes):
            [reply] = yield from ask(routes[0], [context.values.smallest(struct)])
            why = f"the testee refused every {struct.name} tried"
            if context.is_ambiguous(routes[0]):
                why += ", or read it as another variant"
            elif reply.answer.error.startswith("missing field"):
                why += f" ({reply.answer.error:.100}); add that property to the schema"
            else:
                why += "; give its strings examples"
            observations.leave_unsettled(struct.place, why)
        return
    observations.asked.update([struct.place, *(field.place for field in struct.fields)])
    # readOnly alone does not say that Rust ignores the key, so such a field is tried too.
    fields = [f for f in sample.fields if not f.is_one_way or f.is_read_only]
    without = [sample.changed(field, GONE) for field in fields]
    plain, *first = yield from sample.ask([sample.base, *without])
    trials: dict[ir.Field, list[tuple[Any, Any]]] = {field: [] for field in fields}
    usual = {
        f: [*context.varied(f.shape), *skippable_values(context.values, f)]
        for f in fields
    }
    yield from _try_values(sample, usual, trials)
    # Where a missing key stays missing, its default is a value that is left out.
    rarer = {
        field: more_skippable_values(context.values, field)
        for field, output in zip(fields, first, strict=True)
        if output is not REFUSED and field.key not in output
        if trials[field] and all(field.key in out for _, out in trials[field])
    }
    yield from _try_values(sample, rarer, trials)
    whole = sample.base | {
        field.key: value
        for field, pairs in trials.items()
        for value, output in reversed(pairs)
        if field.key in output
    }
    with_unknown_key = [sample.base | {UNKNOWN_KEY: v} for v in _UNKNOWN_KEY_VALUES]
    # Asked again, since a default such as a fresh UUID differs from one run to the next.
    ordered, *later = yield from sample.ask([whole, *without, *with_unknown_key])
    for field, one, other in zip(fields, first, later, strict=False):
        # Without such a key, a flattened Option is None, or another variant is read.
        group = struct.group_of(field.key)
        is_needed = field.key in group.required if group else False
        if field.presence.is_required and context.is_ambiguous(sample.route):
            is_needed = (
                REFUSED in (one, plain)
                or field.key not in one
                or one.keys() != plain.keys()
            )
        missing = (REFUSED, REFUSED) if is_needed else (one, other)
        settle_field(context, field, FieldOutputs(*missing, trials[field]))
    _settle_unknown_keys(sample, later[len(fields) :])
    if ordered is REFUSED:
        why = "the testee refused all fields at once, so their order is not known"
        return observations.leave_unsettled(struct.place, why)
    names = {field.key: field.schema_key for field in struct.fields}
    written = [names[key] for key in ordered if key in names]
    observations.order(struct.place, list(names.values()), written)
    yield from _learn_place_of_unknown_keys(sample, whole, names)
    for key in ordered.keys() - struct.by_key.keys() - whole.keys():
        why = f"the testee writes {key!r}; the schema lacks it"
        observations.leave_unsettled(struct.place, why)


def _learn_place_of_unknown_keys(
    sample: Sample, whole: dict[str, Any], names: dict[str, str]
) -> Experiment[None]:
    """Find the field, if there is one, that Rust writes after its flattened map."""
    if not (extra := sample.struct.extra):
        return
    values = sample.context.values
    if values.sizes.has_value(extra.value):
        [output] = yield from sample.ask(
            [whole | {UNKNOWN_KEY: values.smallest(extra.value)}]
        )
        keys = [] if output is REFUSED else [*dropwhile(UNKNOWN_KEY.__ne__, output)]
        if later := [names[key] for key in keys if key in names]:
            sample.context.observations.add(
                sample.struct.place, "flatten", {"before": later[0]}
            )


def _try_values(
    sample: Sample,
    values: dict[ir.Field, list[Any]],
    trials: dict[ir.Field, list[tuple[Any, Any]]],
) -> Experiment[None]:
    """Add to ``trials`` each value that the testee reads, with what it then writes."""
    tried = [(field, value) for field, some in values.items() for value in some]
    outputs = yield from sample.ask(sample.changed(*pair) for pair in tried)
    for (field, value), output in zip(tried, outputs, strict=True):
        trials[field] += [(value, output)] if output is not REFUSED else []


def _settle_unknown_keys(sample: Sample, outputs: list[Any]) -> None:
    observations, struct = sample.context.observations, sample.struct
    taken = [output for output in outputs if output is not REFUSED]
    if any(UNKNOWN_KEY in output for output in taken):
        if not struct.extra:
            observations.add(struct.place, "unknown_keys", "keep")
            if len(taken) < len(outputs):
                why = "unknown keys are kept, but the type of their values is not known"
                observations.leave_unsettled(struct.place, why)
    elif taken and struct.denies_unknown and sample.context.is_ambiguous(sample.route):
        return  # It may be the next variant that takes the unknown key.
    elif taken and (struct.denies_unknown or struct.extra):
        observations.add(struct.place, "unknown_keys", "ignore")
    elif not taken and not struct.denies_unknown and not struct.extra:
        observations.add(struct.place, "unknown_keys", "deny")
