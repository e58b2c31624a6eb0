"""Reading ``#[serde(...)]``, and the names that it gives to fields and variants."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from .model import Attributes
from .syntax import string_value, tokens

RENAME_RULES = (
    "camelCase",
    "snake_case",
    "kebab-case",
    "lowercase",
    "PascalCase",
    "UPPERCASE",
    "SCREAMING_SNAKE_CASE",
    "SCREAMING-KEBAB-CASE",
)


class Names(NamedTuple):
    """The names under which Rust writes and reads a field or a variant."""

    written: str
    read: str


def parse(attributes: Iterable[str]) -> Attributes:
    """Return what the serde attributes among these say.

    A bare word has the value True, ``a = "b"`` a string, and ``a(...)`` a dictionary.
    ``alias``, which may be repeated, has a list.
    """
    found: dict[str, Any] = {}
    for attribute in attributes:
        words = tokens(attribute)
        if words[:4] == ["#", "[", "serde", "("]:
            _read_list(words[:3:-1], found)
    return found


def _read_list(rest: list[str], found: dict[str, Any]) -> dict[str, Any]:
    while rest and (key := rest.pop()) != ")":
        if key == ",":
            continue
        if rest[-1] == "(":
            rest.pop()
            found[key] = _read_list(rest, found.get(key, {}))
        elif rest[-1] == "=":
            rest.pop()
            value = string_value(rest.pop())
            found[key] = [*found.get(key, ()), value] if key == "alias" else value
        else:
            found[key] = True
    return found


def wire_names(name: str, own: Attributes, rule: Any, *, is_variant: bool) -> Names:
    """Apply an item's ``rename``, or else ``rule``: its container's ``rename_all``."""

    def one(direction: str) -> str:
        given = for_direction(own.get("rename"), direction)
        if given is not None:
            return given
        return renamed(name, for_direction(rule, direction), is_variant=is_variant)

    return Names(one("serialize"), one("deserialize"))


def for_direction(value: Any, direction: str) -> str | None:
    found: str | None = value.get(direction) if isinstance(value, dict) else value
    return found


def renamed(name: str, rule: str | None, *, is_variant: bool) -> str:
    """Apply a rule as serde does: it takes fields for snake_case, variants for PascalCase."""
    if is_variant:
        pascal, lower = name, _lower(name)
        marked = "".join(f"_{c}" if c.isupper() else c for c in name[1:])
        snake = _lower(name[0] + marked)
    else:
        pascal = "".join(_upper(word[:1]) + word[1:] for word in name.split("_"))
        snake = lower = name
    return {
        "lowercase": lower,
        "UPPERCASE": _upper(name),
        "PascalCase": pascal,
        "camelCase": _lower(pascal[:1]) + pascal[1:],
        "snake_case": snake,
        "SCREAMING_SNAKE_CASE": _upper(snake),
        "kebab-case": snake.replace("_", "-"),
        "SCREAMING-KEBAB-CASE": _upper(snake).replace("_", "-"),
    }.get(rule or "", name)


# serde changes the case of ASCII letters only.
def _lower(text: str) -> str:
    return re.sub("[A-Z]+", lambda match: match[0].lower(), text)


def _upper(text: str) -> str:
    return re.sub("[a-z]+", lambda match: match[0].upper(), text)


def is_skipped(serde: Attributes) -> bool:
    """Tell whether a field or a variant is neither written nor read."""
    return "skip" in serde or {"skip_serializing", "skip_deserializing"} <= set(serde)


def has_functions(serde: Attributes) -> bool:
    """Tell whether a field or a variant names functions that write or read it."""
    return not {"with", "serialize_with", "deserialize_with"}.isdisjoint(serde)
