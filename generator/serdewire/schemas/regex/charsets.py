"""Sets of characters, as sorted ranges of code points.

What depends on Unicode comes from regress, whose version is pinned, and never from
Python's own tables, which change with each release.
"""

from __future__ import annotations

from functools import cache

import regress

Ranges = tuple[tuple[int, int], ...]

LAST = 0x10FFFF
SURROGATES: Ranges = ((0xD800, 0xDFFF),)
EVERYTHING: Ranges = ((0, LAST),)


def union(*sets: Ranges) -> Ranges:
    merged: list[tuple[int, int]] = []
    for low, high in sorted(pair for ranges in sets for pair in ranges):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return tuple(merged)


def complement(ranges: Ranges) -> Ranges:
    starts = [0, *(high + 1 for _, high in ranges)]
    ends = [*(low - 1 for low, _ in ranges), LAST]
    return tuple((a, b) for a, b in zip(starts, ends, strict=True) if a <= b)


def difference(a: Ranges, b: Ranges) -> Ranges:
    return complement(union(complement(a), b))


def intersection(a: Ranges, b: Ranges) -> Ranges:
    return difference(a, complement(b))


def of(*spans: str) -> Ranges:
    """Return the set of some spans, each one character or its first and last."""
    return union(tuple((ord(span[0]), ord(span[-1])) for span in spans))


DIGIT = of("09")
WORD = of("09", "AZ", "az", "_")
LINE_END = of(*"\n\r\u2028\u2029")
SPACE = of("\t\r", "\u2000\u200a", *" \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff")
POSIX = {
    "alnum": of("09", "AZ", "az"),
    "alpha": of("AZ", "az"),
    "ascii": of("\0\x7f"),
    "blank": of("\t", " "),
    "cntrl": of("\0\x1f", "\x7f"),
    "digit": DIGIT,
    "graph": of("!~"),
    "lower": of("az"),
    "print": of(" ~"),
    "punct": of("!/", ":@", "[`", "{~"),
    "space": of("\t\r", " "),
    "upper": of("AZ"),
    "word": WORD,
    "xdigit": of("09", "AF", "af"),
}


@cache
def _text_of(ranges: Ranges) -> str:
    return "".join(
        "".join(map(chr, range(low, high + 1)))
        for low, high in difference(ranges, SURROGATES)
    )


def _find(regex: regress.Regex, text: str) -> list[str]:
    data = text.encode()  # regress counts in bytes.
    return [data[match.range()].decode() for match in regex.find_iter(text) or ()]


@cache
def with_property(name: str) -> Ranges | None:
    """Return the set that ECMA 262 calls ``\\p{name}``, or None if there is none."""
    try:
        runs = regress.Regex(rf"\p{{{name}}}+", "u")
    except regress.RegressError:
        return None
    return of(*_find(runs, _text_of(EVERYTHING)))


@cache
def in_any_case(ranges: Ranges) -> Ranges:
    """Add the characters that differ from one of ``ranges`` only by case."""
    cased = union(with_property("Cased") or (), with_property("CWCM") or ())
    own = intersection(ranges, cased)
    spans = "".join(rf"\u{{{low:x}}}-\u{{{high:x}}}" for low, high in own)
    others = _find(regress.Regex(f"[{spans}]", "iu"), _text_of(cased))
    return union(ranges, of(*others))
