"""The attributes of validator, garde and schemars, as the keywords of a schema."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..rust.attributes import Meta
from ..rust.syntax import literal_value

_LIMITS = {
    "range": {
        "min": ("minimum",),
        "max": ("maximum",),
        "equal": ("minimum", "maximum"),
        "exclusive_min": ("exclusiveMinimum",),
        "exclusive_max": ("exclusiveMaximum",),
    },
    "length": {
        "min": ("minLength",),
        "max": ("maxLength",),
        "equal": ("minLength", "maxLength"),
    },
}
_FORMATS = {"email": "email", "url": "uri", "ip": "ip", "ipv4": "ipv4", "ipv6": "ipv6"}
_GARDE_PATTERNS = {
    "ascii": r"^[\x00-\x7F]*$",
    "alphanumeric": r"^[\p{Alphabetic}\p{N}]*$",
}
_ABOUT_ERRORS = ("message", "code")
# These say how a library goes through a value, and are no rules.
_NO_RULES = {"nested", "dive", "skip", "rename", "adapt", "context", "transparent"}
_NO_RULES |= {"allow_unvalidated", "use_context", "mutable", "nest_all_fields", "crate"}
# schemars has many attributes, of which these are rules.
_OF_SCHEMARS = {"range", "length", "regex", "pattern", "inner", "contains", "required"}
_OF_SCHEMARS |= {"phone", *_FORMATS}


class Check(NamedTuple):
    """One rule of an attribute. ``label`` is its name there, such as ``garde(length)``.

    ``keywords`` has a Rust expression for each keyword, and is empty if a schema cannot
    say the rule. A length has the keywords of a string. ``depth`` is the number of
    ``inner`` around it. ``counts_bytes`` tells that a string's length is in bytes.
    """

    label: str
    keywords: dict[str, str]
    depth: int = 0
    counts_bytes: bool = False

    @property
    def opens_options(self) -> bool:
        """Whether its ``inner`` takes an Option for a container, as garde's does."""
        return self.label.startswith("garde")

    @property
    def expressions(self) -> list[str]:
        """Those of its expressions that only the compiled crate can evaluate."""
        return [e for e in self.keywords.values() if literal_value(e) is None]


def checks_of(attributes: Iterable[Meta]) -> list[Check]:
    return [c for each in attributes for c in _checks(each.key, each.nested, 0)]


def _checks(library: str, entries: Iterable[Meta], depth: int) -> Iterator[Check]:
    for entry in entries:
        if entry.key == "inner":
            yield from _checks(library, entry.nested, depth + 1)
        elif entry.key in _OF_SCHEMARS or (
            library != "schemars" and entry.key not in _NO_RULES
        ):
            ignored = _ABOUT_ERRORS if library == "validate" else ()
            arguments = [a for a in entry.nested if a.key not in ignored]
            is_in_chars = Meta("chars") in arguments
            yield Check(
                f"{library}({entry.key})",
                _keywords(library, entry, arguments),
                depth,
                counts_bytes=library == "garde" and not is_in_chars,
            )


def _keywords(library: str, entry: Meta, arguments: list[Meta]) -> dict[str, str]:
    if entry.key in _LIMITS:
        return _limits(_LIMITS[entry.key], arguments)
    if entry.key in ("regex", "pattern"):
        return _pattern(entry, arguments)
    if entry.key in _FORMATS and not arguments:
        return {"format": f'"{_FORMATS[entry.key]}"'}
    if library == "garde" and entry.key in _GARDE_PATTERNS:
        return {"pattern": f'r"{_GARDE_PATTERNS[entry.key]}"'}
    return {}


def _limits(
    keywords: dict[str, tuple[str, ...]], arguments: list[Meta]
) -> dict[str, str]:
    found: dict[str, str] = {}
    for key, value, _ in arguments:
        if key in keywords and value is not None:
            found |= dict.fromkeys(keywords[key], _unquoted(value))
        elif key not in ("chars", "bytes", "simple"):
            return {}
    return found


def _pattern(entry: Meta, arguments: list[Meta]) -> dict[str, str]:
    """A pattern is a string, or else an expression for a string or a compiled ``Regex``."""
    if not (arguments or entry.value):
        return {}
    given = arguments[0] if arguments else Meta("path", entry.value)
    expression = given.value or given.key
    if given.key == "path":
        expression = _unquoted(expression)
    is_literal = isinstance(literal_value(expression), str)
    return {"pattern": expression if is_literal else f"({expression}).to_string()"}


def _unquoted(expression: str) -> str:
    """Older versions of the libraries take a constant's path in a string."""
    value = literal_value(expression)
    return value if isinstance(value, str) else expression
