"""Strings that meet a schema's lengths, format and pattern."""

from __future__ import annotations

from functools import cache, lru_cache
from random import Random

from .. import ir
from ..runtime.formats import FORMATS
from ..runtime.patterns import CannotCheck, matches
from ..schemas import regex
from ..schemas.regex import charsets, tree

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
_LONGEST_REPEAT = 4096
# A set that is too large to list is sampled from the first of these that it meets.
_FAMILIAR = (charsets.POSIX["alnum"], charsets.POSIX["print"], charsets.EVERYTHING)


def fits(shape: ir.Shape, text: str) -> bool:
    return (
        all(len(text) >= least for least in shape.rule("minLength"))
        and all(len(text) <= most for most in shape.rule("maxLength"))
        and all(_matches(pattern, text) for pattern in shape.rule("pattern"))
        and all(FORMATS[name](text) for name in shape.rule("format") if name in FORMATS)
    )


def has_only_string_rules(shape: ir.Shape) -> bool:
    """Tell whether ``fits`` knows every rule of a shape."""
    known = ("minLength", "maxLength", "pattern", "format")
    return all(rule.keyword in known for rule in shape.rules)


def like(shape: ir.Shape, wish: str, rng: Random | None = None) -> str:
    """Return ``wish`` if the rules allow it, or else a string that they do, if any."""
    rule = shape.custom(ir.HandWritten)
    if examples := [
        text for text in (rule.known if rule else ()) if isinstance(text, str)
    ]:
        if wish in examples:
            return wish
        return rng.choice(examples) if rng else examples[0]
    if not shape.rules:
        return wish
    return _search(shape, wish, rng) if rng else _same_each_time(shape.rules, wish)


@lru_cache(maxsize=4096)
def _same_each_time(rules: tuple[ir.Rule, ...], wish: str) -> str:
    return _search(ir.Str(rules=rules), wish, None)


def _search(shape: ir.Shape, wish: str, rng: Random | None) -> str:
    if fits(shape, wish):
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


def _matches(pattern: str, text: str) -> bool:
    """Tell whether ``text`` is known to match."""
    try:
        return matches(pattern, regex.translate(pattern), text)
    except CannotCheck:
        return False


def _matching(pattern: str, rng: Random, spread: int) -> str:
    """Return a string that probably matches: lookarounds are not followed."""
    groups: dict[int, str] = {}

    def spell(part: tree.Part | None) -> str:
        match part:
            case tree.Characters(ranges):
                return _one_of(ranges, rng)
            case tree.Sequence(parts):
                return "".join(map(spell, parts))
            case tree.Alternatives(parts):
                return spell(rng.choice(parts))
            case tree.Atomic(body):
                return spell(body)
            case tree.Capture(body, number):
                groups[number] = spell(body)
                return groups[number]
            case tree.Backreference(number):
                return groups.get(number, "")
            case tree.Repeat(body, least, most):
                most = least + spread if most is None else min(most, least + spread)
                text = ""
                for _ in range(min(rng.randint(least, most), _LONGEST_REPEAT)):
                    text += spell(body) if len(text) < _LONGEST_REPEAT else ""
                return text
        return ""

    return spell(regex.tree_of(pattern))


def _one_of(ranges: charsets.Ranges, rng: Random) -> str:
    codes = _candidates(ranges)
    return chr(rng.choice(codes) if codes[1:] else codes[0]) if codes else ""


@cache
def _candidates(ranges: charsets.Ranges) -> list[int]:
    ranges = charsets.difference(ranges, charsets.SURROGATES)
    if sum(high - low + 1 for low, high in ranges) > 256:
        ranges = next(
            filter(None, (charsets.intersection(ranges, f) for f in _FAMILIAR))
        )
    return [c for low, high in ranges for c in range(low, min(high, low + 255) + 1)]
