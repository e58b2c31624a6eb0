"""The ``x-serde`` keyword, and the overlay files that carry it beside a schema."""

from __future__ import annotations

import difflib
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from ..errors import Place, SerdewireError, suggest
from ..ir import LIBRARY_TYPES

KEYWORD = "x-serde"
PATCH = "patch"
ON_PROPERTIES = (
    *("skip_serializing_if", "default", "dynamic_default", "double_option"),
    *("skip_serializing", "skip_deserializing", "rename", "refuse_missing"),
)
ALSO_ON = {
    **dict.fromkeys(
        ("rename", "skip_serializing", "skip_deserializing"), ("oneOf", "anyOf")
    ),
    **dict.fromkeys(("default", "skip_serializing_if"), ("prefixItems",)),
}
"""The keys of a property that a variant or a tuple's item may have too."""
ON_DEFINITIONS = (
    *("parameters", "instance_of", "constants", "flags", "version"),
    "patch_body",
)
"""The keys of a definition or a file's root that do not change what goes on the wire."""
SETS = {
    "BTreeSet": "sorted",
    "IndexSet": "insertion",
    "HashSet": "unordered",
    "SortedSet": "custom",
}
MAPS = {
    "BTreeMap": "sorted",
    "IndexMap": "insertion",
    "HashMap": "unordered",
    "SortedMap": "custom",
}
TIME_TUPLES = {
    **{"time::Date": 2, "time::Duration": 2, "time::UtcOffset": 3},
    **{"time::PrimitiveDateTime": 6, "time::OffsetDateTime": 9},
}
"""The types of the time crate whose parts depend on each other, and how many they have."""


def _is_names(value: Any) -> bool:
    is_list = isinstance(value, list) and all(isinstance(name, str) for name in value)
    return is_list and len(set(value)) == len(value)


def _one_of(*words: str) -> tuple[Callable[[Any], bool], str]:
    return words.__contains__, "one of " + ", ".join(f'"{word}"' for word in words)


def _is_skip_rule(value: Any) -> bool:
    is_equality = isinstance(value, dict) and list(value) == ["equals"]
    return is_equality or value in ("none", "empty", "default")


def _is_aliases(value: Any) -> bool:
    return all(map(_is_names, value.values() if isinstance(value, dict) else [value]))


def _is_split_name(value: Any) -> bool:
    has_both = isinstance(value, dict) and set(value) == {"serialize", "deserialize"}
    return has_both and all(isinstance(name, str) for name in value.values())


def _is_flattened_options(value: Any) -> bool:
    return isinstance(value, list) and all(
        isinstance(group, dict)
        and {"properties"} <= set(group) <= {"properties", "required"}
        and all(map(_is_names, group.values()))
        and set(group.get("required", ())) <= set(group["properties"])
        for group in value
    )


def _is_short_form(value: Any) -> bool:
    has_keys = isinstance(value, dict) and {"into"} <= set(value) <= {"into", "at"}
    return has_keys and str(value.get("at", ""))[:1] in ("", "/")


def _is_check(value: Any) -> bool:
    if not isinstance(value, dict) or list(value) not in (["chunks"], ["except"]):
        return value in tuple(TIME_TUPLES)
    size = value.get("chunks", 1)
    return type(size) is int and size > 0 and _is_names(value.get("except", []))


def _is_flattened_map(value: Any) -> bool:
    has_keys = isinstance(value, dict) and set() < set(value) <= {
        "before",
        "after",
        "prefix",
    }
    return has_keys and all(isinstance(text, str) for text in value.values())


def _is_constants(value: Any) -> bool:
    return isinstance(value, dict) and all(
        isinstance(entry, dict)
        and {"const"} <= set(entry) <= {"const", "description", "deprecated"}
        and isinstance(entry.get("description", ""), str)
        and isinstance(entry.get("deprecated", False), bool)
        for entry in value.values()
    )


_TEXT = (lambda value: isinstance(value, str), "a string")
_FLAG = (lambda value: isinstance(value, bool), "true or false")
_KEYS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "skip_serializing_if": (
        _is_skip_rule,
        'one of "none", "empty", "default" and {"equals": VALUE}',
    ),
    "skip_serializing": _FLAG,
    "skip_deserializing": _FLAG,
    "double_option": _FLAG,
    "dynamic_default": _FLAG,
    "from_str": _FLAG,
    "hand_written": _FLAG,
    "only": _one_of("read", "written"),
    "refuse_missing": _FLAG,
    "alias": (_is_aliases, "a list of distinct names, or such a list for each variant"),
    "rename": (_is_split_name, '{"serialize": NAME, "deserialize": NAME}'),
    "other": (lambda value: type(value) in (str, int), "the name of a variant"),
    "flatten": (
        _is_flattened_map,
        'an object with "before": NAME, "after": NAME or "prefix": TEXT',
    ),
    "flatten_option": (
        _is_flattened_options,
        'a list of {"properties": [NAMES], "required": [SOME OF THEM]}',
    ),
    "collection": _one_of(*SETS, *MAPS),
    "with": _one_of(*LIBRARY_TYPES),
    "deserialize_with": (
        _is_short_form,
        '{"into": VALUE}, with or without "at": POINTER',
    ),
    "try_from": (
        _is_check,
        '{"chunks": NUMBER}, {"except": [STRINGS]} or ' + _one_of(*TIME_TUPLES)[1],
    ),
    "default": (lambda value: True, "any value"),
    "order": (_is_names, "a list of distinct property names"),
    "unknown_keys": _one_of("keep", "ignore", "deny"),
    "keys": _one_of(
        *(f"{u}int{n}" for u in ("", "u") for n in (8, 16, 32, 64, 128)), "uuid"
    ),
    "tagging": _one_of("internal", "adjacent"),
    "name": _TEXT,
    "parameters": (_is_names, "a list of distinct names of definitions"),
    "instance_of": _TEXT,
    "constants": (
        _is_constants,
        'a table of {"const": VALUE} by name, each with any "description" or "deprecated"',
    ),
    "flags": _FLAG,
    "version": _TEXT,
    "patch_body": _FLAG,
}


def checked(annotation: Any, place: Place) -> dict[str, Any]:
    """Return an ``x-serde`` value, or raise at what is wrong with it."""
    if not isinstance(annotation, dict):
        raise SerdewireError(place, f"{KEYWORD} annotations must be an object")
    for key, value in annotation.items():
        if key not in _KEYS:
            message = f"unknown {KEYWORD} key {key!r}; {suggest(key, _KEYS)}"
            raise SerdewireError(place.child(key), message)
        fits, wanted = _KEYS[key]
        if not fits(value):
            raise SerdewireError(place.child(key), f"{key} must be {wanted}")
    return annotation


def of_schema(schema: dict[str, Any], place: Place) -> dict[str, Any]:
    """Return the annotations that stand in a schema object."""
    for key in schema:
        if key != KEYWORD and key[:1] in "xX" and 5 < len(key) < 9:
            if difflib.SequenceMatcher(None, key.lower(), KEYWORD).ratio() > 0.85:
                message = f"unknown keyword {key!r}; did you mean {KEYWORD!r}?"
                raise SerdewireError(place.child(key), message)
    return dict(checked(schema.get(KEYWORD, {}), place.child(KEYWORD)))


def pointer_of(key: str) -> str:
    """Return the JSON pointer that an overlay's key spells, as such or as a fragment."""
    return unquote(key[1:]) if key.startswith("#") else key


def of_entry(entry: Any) -> Any:
    """Return an overlay entry's annotations, which may be wrapped in the keyword."""
    wrapped = isinstance(entry, dict) and list(entry) == [KEYWORD]
    return entry[KEYWORD] if wrapped else entry


def of_overlay(overlay: Any, file: str) -> dict[str, dict[str, Any]]:
    """Return an overlay's entries by JSON pointer: annotations, and any ``patch``."""
    if not isinstance(overlay, dict):
        raise SerdewireError(file, "an overlay is an object keyed by JSON pointer")
    entries: dict[str, dict[str, Any]] = {}
    for key, entry in overlay.items():
        if key != "$comment":
            place = Place(file, pointer_of(key))
            found = _checked_entry(entry, place)
            merged = entries.setdefault(place.pointer, {})
            if PATCH in found and PATCH in merged:
                message = "two entries patch this schema; join their patches"
                raise SerdewireError(place, message)
            merged.update(found)
    return entries


def _checked_entry(entry: Any, place: Place) -> dict[str, Any]:
    if not isinstance(entry, dict) or not isinstance(entry.get(KEYWORD, {}), dict):
        raise SerdewireError(place, f"{KEYWORD} annotations must be an object")
    found: dict[str, Any] = entry | entry.get(KEYWORD, {})
    found.pop(KEYWORD, None)
    if not isinstance(found.get(PATCH, {}), dict | bool):
        message = "a patch must be an object or a boolean, as a schema is"
        raise SerdewireError(place.child(PATCH), message)
    for key in found:
        if key not in _KEYS and difflib.get_close_matches(key, [PATCH], cutoff=0.75):
            if key != PATCH:
                message = f"unknown key {key!r}; did you mean {PATCH!r}?"
                raise SerdewireError(place.child(key), message)
    checked({key: value for key, value in found.items() if key != PATCH}, place)
    return found
