"""A field's default and skip rule, from what the testee wrote for it."""

from __future__ import annotations

from typing import Any

from ... import ir
from ...samples import trees
from ...samples.values import Values
from .experiments import REFUSED
from .observations import Observations

_EMPTY: dict[type, Any] = {ir.Str: "", ir.List: [], ir.Map: {}}
_ZERO: dict[type, Any] = {ir.Bool: False, ir.Int: 0, ir.Float: 0.0}
_MOST_GUESSES = 24


def _inner(values: Values, field: ir.Field) -> ir.Shape:
    shape = values.catalog.resolve(field.shape)
    return (
        values.catalog.resolve(shape.inner) if isinstance(shape, ir.Option) else shape
    )


def skippable_values(values: Values, field: ir.Field) -> list[Any]:
    """Return the values that a skip rule might leave out, the likeliest first."""
    shape = _inner(values, field)
    found = [] if field.presence.default is None else [field.presence.default]
    found += [v for kind, v in (_EMPTY | _ZERO).items() if isinstance(shape, kind)]
    if isinstance(shape, ir.Constant):
        found += shape.values[:_MOST_GUESSES]
    elif isinstance(shape, ir.Enum):
        found += map(values.smallest, values.options(shape)[:_MOST_GUESSES])
    elif isinstance(shape, ir.Bool | ir.Int):
        found.append(True if isinstance(shape, ir.Bool) else 1)
    elif values.sizes.has_value(shape):
        found.append(values.smallest(shape))
    return [*found, None] if values.catalog.takes_null(field.shape) else found


def settle_field(
    field: ir.Field,
    missing: tuple[Any, Any],
    seen: list[tuple[Any, Any]],
    values: Values,
    observations: Observations,
) -> None:
    """Work out a field's default and skip rule.

    ``missing`` has two outputs for an input without the key. ``seen`` has each value
    that the testee read, with its output.
    """
    key, place, absent = field.key, field.place, missing[0]
    blanks = skippable_values(values, field)
    left_out = [value for value, out in seen if key not in out]
    skipped = [b for b in blanks if any(trees.same(b, value) for value in left_out)]
    is_written = any(key in out for _, out in seen)
    if not is_written and not isinstance(_inner(values, field), ir.Null):
        return observations.leave_unsettled(place, "the testee never wrote this key")
    default = field.presence.default
    if absent is REFUSED:
        if field.presence.missing != "refuse":
            observations.leave_unsettled(
                place, "the testee needs this key; the schema lets it be missing"
            )
    elif key in absent:
        if missing[1] is REFUSED or not trees.same(absent[key], missing[1].get(key)):
            observations.leave_unsettled(
                place, "the default differs from one run to the next"
            )
        elif absent[key] is None and not values.catalog.takes_null(field.shape):
            observations.leave_unsettled(
                place, "the testee writes null; the schema does not allow it"
            )
        elif field.presence.missing == "refuse" or not trees.same(absent[key], default):
            observations.add(place, "default", absent[key])
    is_skipped_default = absent is not REFUSED and key not in absent
    rule, value = _rule(_inner(values, field), skipped)
    if (
        is_skipped_default
        and rule == "never"
        and values.catalog.takes_null(field.shape)
    ):
        # Left out is the safer of the two: null often means "clear this".
        observations.leave_unsettled(
            place, "the testee tells null from a missing key; None cannot"
        )
        rule = "none"
    if rule == "default" and not is_skipped_default:
        return observations.leave_unsettled(
            place, "the testee leaves out a value that is no default"
        )
    if is_skipped_default and rule != "never" and None not in skipped:
        is_plain = (
            default is None
            and not field.presence.is_required
            and value in ("", [], {}, 0)
        )
        if not trees.same(value, default) and not (
            is_plain and _has_implied_default(values, field)
        ):
            observations.add(place, "default", value)
    elif is_skipped_default and None in skipped and field.presence.missing != "none":
        observations.add(place, "default", None)
    is_unset_only = field.presence.missing == "none" and not values.catalog.takes_null(
        field.shape
    )
    if rule != "never" and rule != field.presence.skip:
        observations.add(place, "skip_serializing_if", rule)
    elif rule == "never" and field.presence.skip != "never" and not is_unset_only:
        observations.leave_unsettled(
            place, "its skip rule stands, but the testee always writes the key"
        )
    elif rule == "never" and is_skipped_default and not is_unset_only:
        observations.leave_unsettled(
            place, "the testee leaves out a default that could not be found"
        )


def _has_implied_default(values: Values, field: ir.Field) -> bool:
    """Tell whether a skip rule alone implies the default."""
    return type(values.catalog.resolve(field.shape)) in _EMPTY | _ZERO


def _rule(shape: ir.Shape, skipped: list[Any]) -> tuple[str, Any]:
    """Return the skip rule, and the value that it leaves out."""
    if type(shape) in _EMPTY and _EMPTY[type(shape)] in skipped:
        return "empty", _EMPTY[type(shape)]
    if None in skipped:
        return "none", None
    return ("default", skipped[0]) if skipped else ("never", None)
