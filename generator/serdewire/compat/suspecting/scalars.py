"""Whether a reader's number, string and rules take all that a writer's allow."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from ... import ir
from ...runtime.formats import FORMATS
from ...samples import library_types as library_samples
from ...samples import numbers, strings
from ..findings import Suspicion
from ..leaves import is_hand_written, json_type_of_leaf, json_type_of_value
from ..logic.shapes import F32_MAX
from . import library_types

_APPLIES_TO = {
    **dict.fromkeys(("minLength", "maxLength", "pattern", "format"), "string"),
    **dict.fromkeys(("minItems", "maxItems", "uniqueItems", "contains"), "array"),
    **dict.fromkeys(("minProperties", "maxProperties", "required"), "object"),
    **dict.fromkeys(("minimum", "maximum", "multipleOf"), "number"),
    **dict.fromkeys(("exclusiveMinimum", "exclusiveMaximum"), "number"),
}
# These are compared as ranges, or by the code for unions and objects.
_COMPARED_ELSEWHERE = {
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    *("minLength", "maxLength", "minItems", "maxItems"),
    *("minProperties", "maxProperties", ir.FORBIDDEN_KEY, "exclusive"),
}


def takes_value(reader: ir.Shape, value: Any, writer: ir.Shape) -> bool:
    """Tell whether a leaf surely takes one of the writer's few values.

    If the leaf is a list of values, it must be one that has this value.
    """
    if not isinstance(reader, ir.Constant):
        if json_type_of_leaf(reader) not in ("any", json_type_of_value(value)):
            return False
    excluded = reader.custom(ir.Excluded)
    is_parsed = isinstance(reader, ir.LibraryType) or is_hand_written(reader)
    if is_parsed or (excluded and value in excluded.strings):
        return False
    exact = writer
    if type(value) is int:
        exact = ir.Int(value, value)
    elif isinstance(writer, ir.Constant):
        exact = ir.Literal((value,), rules=writer.rules)
    unproven = [rule for rule in unmet_rules(exact, reader) if rule not in writer.rules]
    if isinstance(value, str):
        unproven = [
            rule for rule in unproven if rule.keyword not in ("pattern", "format")
        ]
        return not unproven and strings.fits(reader, value)
    if type(value) is int and any(compare_numbers(exact, reader, ignore_rounding=True)):
        return False
    return not unproven


def unmet_rules(writer: ir.Shape, reader: ir.Shape) -> list[ir.Rule]:
    """Return the reader's rules that the writer's do not plainly imply."""
    json_type = json_type_of_leaf(writer)

    def is_implied(rule: ir.Rule) -> bool:
        if rule.keyword == "multipleOf" and isinstance(writer, ir.Int):
            steps = [writer.low] if writer.low == writer.high else [1]
            return any(s % rule.value == 0 for s in steps + writer.rule("multipleOf"))
        if rule.keyword == "uniqueItems" and isinstance(writer, ir.List):
            return writer.set_order is not None
        if rule.keyword == "propertyNames" and isinstance(reader, ir.Map):
            return reader.has_typed_keys  # Those are compared as a type.
        if rule.keyword == "not" and isinstance(reader, ir.Int) and reader.is_non_zero:
            return len(reader.rule("not")) == 1  # That one is compared with the range.
        is_unchecked = rule.keyword == "format" and rule.value not in FORMATS
        return is_unchecked or library_types.guarantees(writer, rule)

    return [
        rule
        for rule in reader.rules
        if rule.keyword not in _COMPARED_ELSEWHERE and rule not in writer.rules
        if json_type == "any" or _APPLIES_TO.get(rule.keyword, json_type) == json_type
        if not is_implied(rule)
    ]


def describe_unmet(rule: ir.Rule) -> str:
    if rule.keyword in ("enum", "constants"):
        return "the reader takes only certain constants, and the writer has another"
    is_plain = rule.keyword in ("pattern", "format", "multipleOf")
    shown = f": {rule.value}" if is_plain else ""
    return f"the reader has a rule that the writer lacks ({rule.keyword}{shown})"


def count_range(
    shape: ir.Shape, noun: str, is_reader: bool = False
) -> tuple[float, float]:
    """Return the least and most ``Length``, ``Items`` or ``Properties``."""
    shape = shape.plain
    if isinstance(shape, ir.Tuple) and noun == "Items":
        optional = len(shape.defaults) if is_reader else shape.skipped
        return len(shape.items) - optional, len(shape.items)
    least, most = shape.rule(f"min{noun}"), shape.rule(f"max{noun}")
    return max(least, default=0), min(most, default=math.inf)


def counts_outside(
    writer: tuple[float, float], reader: tuple[float, float]
) -> list[int]:
    """Return the smallest counts that only the writer's range has, below and above."""
    found = [writer[0]] if writer[0] < reader[0] else []
    found += [max(writer[0], reader[1] + 1)] if writer[1] > reader[1] else []
    return [int(count) for count in found]


def describe_range(span: tuple[float, float]) -> str:
    low, high = span
    if high == math.inf:
        return "any number" if low == -math.inf else f"{low} or more"
    return f"at most {high}" if low == -math.inf else f"{low} to {high}"


def compare_strings(writer: ir.Shape, reader: ir.Shape) -> Iterator[Suspicion]:
    def samples() -> list[str]:
        if isinstance(writer, ir.LibraryType):
            return library_samples.valid(writer)
        return [strings.like(writer, "a" * min(n, 2**20)) for n in lengths]

    ours, theirs = count_range(writer, "Length"), count_range(reader, "Length")
    if lengths := counts_outside(ours, theirs):
        yield Suspicion(
            "length-narrowed",
            f"the writer's length is {describe_range(ours)}, the reader's {describe_range(theirs)}",
            (writer.place, reader.place),
            samples,
        )


def _bounds(shape: ir.Shape) -> tuple[float, float]:
    lows = shape.rule("minimum") + [
        math.nextafter(bound, math.inf) for bound in shape.rule("exclusiveMinimum")
    ]
    highs = shape.rule("maximum") + [
        math.nextafter(bound, -math.inf) for bound in shape.rule("exclusiveMaximum")
    ]
    if isinstance(shape, ir.Int):
        lows = [*map(math.ceil, lows), shape.low]
        highs = [*map(math.floor, highs), shape.high]
    elif isinstance(shape, ir.Float) and shape.bits == 32:
        lows, highs = [*lows, -F32_MAX], [*highs, F32_MAX]
    return max(lows, default=-math.inf), min(highs, default=math.inf)


def compare_numbers(
    writer: ir.Shape, reader: ir.Shape, *, ignore_rounding: bool
) -> Iterator[Suspicion]:
    ours, theirs = _bounds(writer), _bounds(reader)
    places = writer.place, reader.place

    def near(target: float) -> float:
        if isinstance(writer, ir.Int):
            return numbers.integer_near(writer, int(target))
        assert isinstance(writer, ir.Float)
        return numbers.float_near(writer, float(target))

    def outside() -> Iterator[float]:
        for own, edge, sign in ((ours[0], theirs[0], -1), (ours[1], theirs[1], 1)):
            if own * sign > edge * sign:
                targets = (edge + sign, edge + sign * abs(edge), own)
                yield from (near(target) for target in targets if math.isfinite(target))

    if isinstance(writer, ir.Float) and isinstance(reader, ir.Int):
        message = "the writer writes floats, and the reader takes integers only"
        yield Suspicion("type-changed", message, places, lambda: [near(0.5), near(1.5)])
        return
    if ours[0] < theirs[0] or ours[1] > theirs[1]:
        message = f"the writer's range is {describe_range(ours)}, the reader's {describe_range(theirs)}"
        yield Suspicion("range-narrowed", message, places, outside)
    if isinstance(reader, ir.Int) and reader.is_non_zero and ours[0] <= 0 <= ours[1]:
        if not (isinstance(writer, ir.Int) and writer.is_non_zero):
            yield Suspicion(
                "range-narrowed", "the reader refuses 0", places, lambda: [0]
            )
    if isinstance(reader, ir.Float) and not ignore_rounding:
        exact = 2 ** (24 if reader.bits == 32 else 53)
        is_wider = isinstance(writer, ir.Float) and writer.bits > reader.bits
        if is_wider or (isinstance(writer, ir.Int) and max(map(abs, ours)) > exact):
            message = f"the reader rounds the writer's numbers to f{reader.bits}"
            yield Suspicion("precision-lost", message, places)
