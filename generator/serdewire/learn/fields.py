"""A field's default and skip rule, from what the testee wrote for it."""

from __future__ import annotations

from typing import Any, NamedTuple

from .. import ir
from ..probing.defaults import is_dynamic
from ..probing.skipping import USUAL_INTEGERS, skip_rule
from ..samples import trees
from ..samples.trees import GONE
from ..samples.values import Values
from .experiments import Context
from .objects import REFUSED

_EMPTY: dict[type, Any] = {ir.Str: "", ir.List: [], ir.Map: {}}
_ZERO: dict[type, Any] = {ir.Bool: False, ir.Int: 0, ir.Float: 0.0}
_MOST_GUESSES = 24


class FieldOutputs(NamedTuple):
    """The objects that the testee wrote without one field's key, in two runs, and with it.

    ``trials`` has each value of the field that the testee read, with its output.
    """

    if_missing: Any
    if_missing_again: Any
    trials: list[tuple[Any, Any]]


def _inner(values: Values, field: ir.Field) -> ir.Shape:
    shape = values.catalog.resolve(field.shape)
    return (
        values.catalog.resolve(shape.inner) if isinstance(shape, ir.Option) else shape
    )


def skippable_values(values: Values, field: ir.Field) -> list[Any]:
    """Return the values that a skip rule might leave out, the likeliest first."""
    shape = _inner(values, field)
    found = [
        v for v in (field.presence.default, field.presence.skipped) if v is not None
    ]
    found += [v for kind, v in (_EMPTY | _ZERO).items() if isinstance(shape, kind)]
    if isinstance(shape, ir.Constant):
        found += shape.values[:_MOST_GUESSES]
    elif isinstance(shape, ir.Enum):
        found += map(values.smallest, values.options(shape)[:_MOST_GUESSES])
    elif isinstance(shape, ir.Bool | ir.Int):
        found.append(True if isinstance(shape, ir.Bool) else 1)
    elif values.sizes.has_value(shape):
        found.append(values.smallest(values.catalog.with_custom_rules(shape)))
    return [*found, None] if values.catalog.takes_null(field.shape) else found


def more_skippable_values(values: Values, field: ir.Field) -> list[Any]:
    """Return the less usual values that a service might have as a default."""
    shape = _inner(values, field)
    if isinstance(shape, ir.Int):
        return [n for n in USUAL_INTEGERS if shape.low <= n <= shape.high]
    return [0.5, 1.0] if isinstance(shape, ir.Float) else []


def settle_field(context: Context, field: ir.Field, outputs: FieldOutputs) -> None:
    """Work out a field's default and skip rule."""
    values, observations = context.values, context.observations
    key, place, presence = field.key, field.place, field.presence
    if not any(key in output for _, output in outputs.trials):
        if not isinstance(_inner(values, field), ir.Null):
            return observations.leave_unsettled(
                place, "the testee never wrote this key"
            )
    candidates = [
        *skippable_values(values, field),
        *more_skippable_values(values, field),
    ]
    left_out = [value for value, output in outputs.trials if key not in output]
    skipped = [c for c in candidates if any(trees.same(c, v) for v in left_out)]
    if outputs.if_missing is REFUSED:
        if presence.missing != "refuse":
            why = "the testee needs this key; the schema lets it be missing"
            observations.leave_unsettled(place, why)
    elif key not in outputs.if_missing:
        return _settle_skipped_default(context, field, outputs, skipped)
    elif _is_dynamic(key, outputs):
        if not presence.has_dynamic_default:
            observations.add(place, "dynamic_default", True)
        return None
    else:
        _settle_written_default(context, field, outputs.if_missing[key])
    rule, value = _rule(_inner(values, field), skipped)
    if rule == "default":
        if presence.skip != "equal" or not trees.same(value, presence.skipped):
            observations.add(place, "skip_serializing_if", {"equals": value})
    else:
        _settle_rule(context, field, rule)


def _is_dynamic(key: str, outputs: FieldOutputs) -> bool:
    """Tell whether a default changed between two runs, or is the present date or time."""
    again = outputs.if_missing_again
    return again is REFUSED or is_dynamic([outputs.if_missing[key], again.get(key)])


def _settle_written_default(context: Context, field: ir.Field, default: Any) -> None:
    presence, observations = field.presence, context.observations
    if default is None and not context.catalog.takes_null(field.shape):
        why = "the testee writes null; the schema does not allow it"
        observations.leave_unsettled(field.place, why)
    elif presence.missing == "refuse" or not trees.same(default, presence.default):
        if not presence.has_dynamic_default:
            observations.add(field.place, "default", default)


def _settle_skipped_default(
    context: Context, field: ir.Field, outputs: FieldOutputs, skipped: list[Any]
) -> None:
    """Settle a field whose key stays missing, so that its default is a skipped value."""
    values, observations = context.values, context.observations
    place, presence = field.place, field.presence
    rule, value = _rule(_inner(values, field), skipped)
    keeps_null = any(
        given is None and output.get(field.key, GONE) is None
        for given, output in outputs.trials
    )
    if rule == "never" and keeps_null and context.catalog.takes_null(field.shape):
        if presence.missing != "unset":
            observations.add(place, "double_option", True)
        return
    if None in skipped:
        if presence.missing != "none":
            observations.add(place, "default", None)
    elif rule != "never" and not trees.same(value, presence.default):
        is_implied = presence.default is None and not presence.is_required
        is_implied &= value in ("", [], {}, 0) and _has_implied_default(values, field)
        if not is_implied:
            observations.add(place, "default", value)
    if (
        rule == "default"
        and presence.skip == "equal"
        and trees.same(value, presence.skipped)
    ):
        return
    _settle_rule(context, field, rule)
    if rule == "never" and presence.skip == "never" and presence.missing != "refuse":
        why = "the testee leaves out a default that could not be found"
        observations.leave_unsettled(place, why)


def _settle_rule(context: Context, field: ir.Field, rule: str) -> None:
    presence = field.presence
    if rule != "never" and rule != presence.skip:
        context.observations.add(field.place, "skip_serializing_if", rule)
    elif rule == "never" and context.is_annotated(field, "skip_serializing_if"):
        why = "its skip rule stands, but the testee always writes the key"
        context.observations.leave_unsettled(field.place, why)


def _has_implied_default(values: Values, field: ir.Field) -> bool:
    """Tell whether a skip rule alone implies the default."""
    return type(values.catalog.resolve(field.shape)) in _EMPTY | _ZERO


def _rule(shape: ir.Shape, skipped: list[Any]) -> tuple[str, Any]:
    """Return the skip rule, and the value that it leaves out."""
    rule = skip_rule(skipped, can_be_empty=type(shape) in _EMPTY)
    if isinstance(rule, dict):
        return "default", rule["equals"]
    return rule or "never", _EMPTY[type(shape)] if rule == "empty" else None
