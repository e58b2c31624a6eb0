"""Strings that meet a schema's lengths, format and pattern."""

from __future__ import annotations

import importlib
import string
import warnings
from random import Random
from typing import Any

from .. import ir
from ..runtime.formats import FORMATS
from ..runtime.patterns import compile_pattern, matches

AWKWARD = 'é"\\/\n\t\x00\x1f\x7f\u2028\uffff😀'
POOL = (
    "",
    "a",
    "text",
    "Two words",
    "0",
    "null",
    "é",
    "日本語",
    "😀",
    " ",
    "a/b~c",
    AWKWARD,
)
_BY_FORMAT = {
    "date": ("2024-02-29", "1999-12-31"),
    "time": ("12:30:00Z", "23:59:59.5+05:30"),
    "date-time": ("2024-02-29T12:30:00Z", "1999-12-31T23:59:59.500-08:00"),
    "duration": ("P1D", "PT1H30M"),
    "email": ("a@example.com", "first.last@example.org"),
    "hostname": ("example.com", "a-b.example.org"),
    "ip": ("192.0.2.1", "2001:db8::1"),
    "partial-date-time": ("2024-02-29T12:30:00", "1999-12-31T23:59:59.500"),
    "partial-time": ("12:30:00", "23:59:59.500"),
    "ipv4": ("192.0.2.1", "198.51.100.255"),
    "ipv6": ("2001:db8::1", "::1"),
    "json-pointer": ("/a", "/a~1b/0"),
    "uri": ("https://example.com/", "urn:example:a"),
    "uri-reference": ("a", "../b?c#d"),
    "uuid": (
        "123e4567-e89b-42d3-a456-426614174000",
        "00000000-0000-0000-0000-000000000000",
    ),
}
_LONGEST = 100_000
_ALPHABET = string.ascii_letters + string.digits + string.punctuation + " é\t"
_CATEGORIES = {"DIGIT": string.digits, "SPACE": " \t", "WORD": _ALPHABET[:62] + "_"}
_parser: Any = importlib.import_module("re._parser")


def fits(shape: ir.Shape, text: str) -> bool:
    return (
        all(len(text) >= least for least in shape.rule("minLength"))
        and all(len(text) <= most for most in shape.rule("maxLength"))
        and all(matches(pattern, text) for pattern in shape.rule("pattern"))
        and all(FORMATS[name](text) for name in shape.rule("format") if name in FORMATS)
    )


def like(shape: ir.Shape, wish: str, rng: Random | None = None) -> str:
    """Return ``wish`` if the rules allow it, or else a string that they do, if any."""
    if not shape.rules or fits(shape, wish):
        return wish
    least = min(int(max(shape.rule("minLength"), default=0)), _LONGEST)
    most = int(min(shape.rule("maxLength"), default=_LONGEST))
    formats = [
        text for name in shape.rule("format") for text in _BY_FORMAT.get(name, ())
    ]
    if rng:
        rng.shuffle(formats)
    for text in (*formats, wish[:most].ljust(least, "a")):
        if fits(shape, text):
            return text
    rng = rng or Random(len(wish))
    for attempt in range(30):
        for pattern in shape.rule("pattern"):
            text = _matching(pattern, rng, spread=(1, 3, least + 1)[attempt % 3])
            for padded in (text, text.ljust(least, text[-1:] or "a")):
                if fits(shape, padded):
                    return padded
    return wish[:most].ljust(least, "a")


def _matching(pattern: str, rng: Random, spread: int) -> str:
    """Return a string that probably matches: look-arounds are not followed."""
    compiled = compile_pattern(pattern)
    groups: dict[int, str] = {}

    def spell(parts: Any) -> str:
        return "".join(one(str(kind), argument) for kind, argument in parts)

    def one(kind: str, argument: Any) -> str:
        if kind == "LITERAL":
            return "" if 0xD800 <= argument < 0xE000 else chr(argument)
        if kind in ("ANY", "NOT_LITERAL"):
            return rng.choice([c for c in _ALPHABET[:62] if ord(c) != argument])
        if kind == "IN":
            return rng.choice(_characters(argument) or "a")
        if kind == "BRANCH":
            return spell(rng.choice(argument[1]))
        if kind == "SUBPATTERN":
            groups[argument[0]] = spell(argument[3])
            return groups[argument[0]]
        if kind.endswith("_REPEAT"):
            least, most, inner = argument
            text = ""
            for _ in range(min(rng.randint(least, min(most, least + spread)), 4096)):
                text += spell(inner) if len(text) < 4096 else ""
            return text
        return groups.get(argument, "") if kind == "GROUPREF" else ""

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return spell(_parser.parse(compiled.pattern)) if compiled else ""


def _characters(items: Any) -> str:
    found, is_negated = "", False
    for kind, argument in items:
        if str(kind) == "NEGATE":
            is_negated = True
        elif str(kind) == "CATEGORY":
            listed = _CATEGORIES[str(argument).rpartition("_")[2]]
            found += _others(listed) if "NOT" in str(argument) else listed
        else:
            low, high = argument if str(kind) == "RANGE" else (argument, argument)
            codes = range(low, min(high, low + 255) + 1)
            found += "".join(chr(code) for code in codes if not 0xD800 <= code < 0xE000)
    return _others(found) if is_negated else found


def _others(characters: str) -> str:
    return "".join(c for c in _ALPHABET if c not in characters)
