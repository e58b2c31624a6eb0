"""Recognising strings and numbers by which values Rust reads and writes back."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from ..translate import enums, library
from ..translate.drafts import Schema, annotate
from .channels import UNSEEN, Channel, returns
from .literals import FORMATTED_TEXTS, FREE_TEXTS, Literals

_MOST_EXAMPLES = 5
_WIDTHS = [f"{sign}{bits}" for bits in (8, 16, 32, 64, 128) for sign in "ui"]
_SMALL = range(-2, 258)


def listed_names(channel: Channel) -> list[str]:
    """Return the names that Rust's error offers in place of an unknown variant."""
    error = channel("qZ").error or ""
    _, found, expected = error.partition("unknown variant `qZ`, expected")
    return re.findall("`([^`]*)`", expected) if found else []


def string(channel: Channel, literals: Literals) -> Schema | None:
    """Return the schema of the strings that a type writes, if it writes any."""
    if all(returns(channel, text) for text in FREE_TEXTS):
        return {"type": "string"}
    if all(returns(channel, text) for text in FREE_TEXTS if text):
        return {"type": "string", "minLength": 1}
    if names := [name for name in listed_names(channel) if returns(channel, name)]:
        return enums.constants([(name, None) for name in names])
    examples = _written_texts(channel, FORMATTED_TEXTS)
    if len(examples) < 2:
        completed = [
            re.sub(r"\{[^{}]*\}", filling, text) + end
            for text in literals.texts
            for filling, end in (("1", ""), ("a", ""), ("1", "1"), ("a", "a"))
        ]
        examples = _written_texts(channel, [*examples, *completed])
    if len(examples) == 1 and examples[0] in literals.texts:
        return {"type": "string", "const": examples[0]}
    return library.opaque_string(examples) if examples else None


def _written_texts(channel: Channel, texts: Iterable[str]) -> list[str]:
    found: dict[str, None] = {}
    for text in dict.fromkeys(texts):
        reply = channel(text)
        output = text if reply.output is UNSEEN else reply.output
        if reply.is_accepted and isinstance(output, str) and returns(channel, output):
            found[output] = None
            if len(found) == _MOST_EXAMPLES:
                break
    return list(found)


def number(channel: Channel, literals: Literals) -> Schema | None:
    """Return the schema of the numbers that a type writes, if it writes any."""
    floats = [0.5, 1.5, -0.5, *(n + 0.5 for n in literals.numbers[:20])]
    if (fraction := next((x for x in floats if returns(channel, x)), None)) is not None:
        return _float(channel, fraction, literals)
    return integer(channel, literals)


def integer(channel: Channel, literals: Literals) -> Schema | None:
    powers = [sign * 2**bits for bits in range(9, 128) for sign in (1, -1)]
    tried = {*_SMALL, *powers, *(n for n in literals.numbers if isinstance(n, int))}
    taken = sorted(n for n in tried if abs(n) < 2**127 and returns(channel, n))
    if not taken:
        return None
    if any(taken[0] < n < taken[-1] for n in tried - {*taken, 0}):
        # With gaps, these are flags or the numbers of variants. Try each pair's union.
        unions = {a | b for a in taken[:64] for b in taken[:64]} - tried
        if not any(returns(channel, n) for n in unions):
            return {"type": "integer", "enum": taken} if taken[-1] < 2**62 else None
        return None
    low = _edge(lambda n: returns(channel, n), taken[0], -(2**127) - 1)
    high = _edge(lambda n: returns(channel, n), taken[-1], 2**128)
    if low == high:
        return {"type": "integer", "const": low}
    schema = _within(low, high)
    has_gap = low < 0 < high and not returns(channel, 0)
    return {**schema, "not": {"const": 0}} if has_gap else schema


def _edge(is_taken: Callable[[int], bool], inside: int, outside: int) -> int:
    """Return the last integer that is taken, on the way from one that is to one that is not."""
    while abs(outside - inside) > 1:
        middle = (inside + outside) // 2
        inside, outside = (middle, outside) if is_taken(middle) else (inside, middle)
    return inside


def _within(low: int, high: int) -> Schema:
    for name in _WIDTHS:
        bits = int(name[1:]) - (name[0] == "i")
        least, most = -(2**bits) * (name[0] == "i"), 2**bits - 1
        if least <= low and high <= most:
            bounds = {"minimum": low} if low > least else {}
            bounds |= {"maximum": high} if high < most else {}
            return library.integer(name) | bounds
    return library.integer("i128")


def _float(channel: Channel, inside: float, literals: Literals) -> Schema:
    # An f32 holds none of these. A time may keep only nine decimals, or fewer.
    finer = inside + 2**-40, round(inside + 1e-9, 9), inside + 2**24
    is_double = any(returns(channel, number) for number in finer)
    schema: Schema = {"type": "number", "format": "double" if is_double else "float"}
    marks = {0, 1, 100, *literals.numbers}
    marks |= {-mark for mark in marks}
    taken = [float(mark) for mark in marks if returns(channel, float(mark))] + [inside]
    for keyword, far, edge in (("minimum", -1e30, min), ("maximum", 1e30, max)):
        if not channel(far).is_accepted:
            last = _edge(lambda n: channel(float(n)).is_accepted, int(inside), int(far))
            schema[keyword] = edge(*taken, float(last))
    return schema


def spellings(
    channel: Channel, schema: Schema, values: list[str], literals: Literals
) -> Schema:
    """Add to a string enum what becomes of other strings: kept, refused or a variant."""
    unknown = channel("qZ")
    other = unknown.output if unknown.is_accepted else None
    aliases: dict[str, list[str]] = {}
    for text in sorted({*literals.texts} - {*values}):
        reply = channel(text)
        if reply.is_accepted and reply.output in values and reply.output != other:
            aliases.setdefault(reply.output, []).append(text)
    if returns(channel, "qZ"):
        schema = {"anyOf": [*schema.get("oneOf", [schema]), {"type": "string"}]}
    elif other in values:
        annotate(schema, other=other)
    return annotate(schema, alias=aliases) if aliases else schema
