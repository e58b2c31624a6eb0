"""Removing from two outputs the differences that the schema declares.

Python is Rust's counterpart, so the two do not always write the same text. A field
may travel one way, it or a variant may have two names, Rust may fill in a fresh default,
and a HashSet has no order. What remains after alignment is a real difference.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple, assert_never

from ... import ir
from ...samples import trees
from ...samples.sites import Site, Sites
from ...samples.trees import GONE, Path


class FalseClaim(NamedTuple):
    """The testee does not treat a value, or its field ``key``, as the schema says."""

    path: Path
    key: str | None
    fix: str


class Aligned(NamedTuple):
    """Both outputs, with Python's names for keys and in Python's order.

    ``filled`` has each value that the testee wrote for a field with a dynamic default.
    """

    python: Any
    testee: Any
    false_claims: tuple[FalseClaim, ...] = ()
    filled: tuple[tuple[ir.Struct, ir.Field, Any], ...] = ()


def needs_alignment(shape: ir.Shape) -> bool:
    """Tell whether the two sides may rightly write this shape itself differently."""
    match shape:
        case ir.Custom():
            return _may_respell(shape.custom_rule)
        case ir.Struct() | ir.Enum() | ir.UnitEnum():
            return makes_claims(shape)
        case ir.List():
            return shape.set_order in ("unordered", "custom")
        case ir.Map():
            return shape.order in ("unordered", "custom") or needs_alignment(shape.key)
    return False


def makes_claims(shape: ir.Shape) -> bool:
    """Tell whether two equal outputs can still show that the schema is wrong about Rust."""
    if isinstance(shape, ir.Struct):
        return any(
            not f.is_symmetric or f.presence.has_dynamic_default for f in shape.fields
        )
    return isinstance(shape, ir.Enum | ir.UnitEnum) and bool(shape.split_names)


def _may_respell(rule: ir.CustomRule) -> bool:
    """Tell whether Rust does more under a rule than Python can repeat."""
    match rule:
        case ir.HandWritten():
            return True
        case (
            ir.ShortForms()
            | ir.Chunks()
            | ir.Excluded()
            | ir.TimeParts()
            | ir.KeyPrefix()
            | ir.Only()
        ):
            return False
    assert_never(rule)


def may_be_respelled(sites: Sites, shape: ir.Shape) -> bool:
    """Tell whether a value of a shape may be one that only Rust can parse."""
    options = sites.alternatives(shape)
    return any(_may_respell(r) for o in options for r in sites.custom_rules(shape, o))


def align(sites: Sites, site: Site, testee: Any) -> Aligned:
    """Align Python's output at ``site`` with what the testee wrote there."""
    claims = []
    renames: dict[str | None, dict[str, str]] = {}
    for enum in sites.enums(site):
        sent = names_in(site.value, enum.tag)
        ours = {
            str(name.serialize): str(name.deserialize)
            for name in enum.split_names
            if name.deserialize in sent
        }
        for written, name in ours.items():
            if name in names_in(testee, enum.tag) and name not in ours:
                fix = f"The testee writes {name!r}, not {written!r}: change x-serde rename."
                claims.append(FalseClaim(site.path, None, fix))
        renames.setdefault(enum.tag, {}).update(ours)
    for tag, names in renames.items():
        testee = _renamed(testee, tag, names)
    whole = _align_contents(sites, site, testee)
    return (
        whole._replace(false_claims=(*claims, *whole.false_claims)) if claims else whole
    )


def names_in(value: Any, tag: str | None) -> list[str]:
    """Return the strings in a value that may name a variant."""
    if isinstance(value, dict):
        found = list(value) if tag is None else [value.get(tag)]
    else:
        found = [value] if tag is None else []
    return [name for name in found if isinstance(name, str)]


def _renamed(value: Any, tag: str | None, names: Mapping[str, str]) -> Any:
    """Return a value in which the keys or the variants have other names."""
    if names.keys().isdisjoint(names_in(value, tag)):
        return value
    if isinstance(value, str):
        return names[value]
    if tag is None:
        return {names.get(key, key): item for key, item in value.items()}
    return {**value, tag: names[value[tag]]}


def _align_contents(sites: Sites, site: Site, testee: Any) -> Aligned:
    python = site.value
    if isinstance(python, dict) and type(testee) is dict:
        return _align_object(sites, site, testee)
    if isinstance(python, list) and isinstance(testee, list):
        return _align_array(sites, site, testee)
    if isinstance(python, str) and isinstance(testee, str):
        if (rule := sites.hand_written(site)) and rule.is_from_str:
            return Aligned(python, python)  # Rust writes it in its own spelling.
    return Aligned(python, testee)


def _joined(whole: Aligned, parts: list[Aligned]) -> Aligned:
    return whole._replace(
        false_claims=tuple(c for part in (whole, *parts) for c in part.false_claims),
        filled=tuple(f for part in (whole, *parts) for f in part.filled),
    )


def _has_unknown_order(sites: Sites, order: str | None, member: ir.Shape) -> bool:
    """Strings that only Rust can parse are sorted by what they parse to."""
    return order in ("unordered", "custom") or (
        order == "sorted" and may_be_respelled(sites, member)
    )


def _align_array(sites: Sites, site: Site, testee: list[Any]) -> Aligned:
    items, shape = list(sites.inside(site)), site.shape
    if not len(items) == len(site.value) == len(testee):
        return Aligned(site.value, testee)
    if isinstance(shape, ir.List):
        if _has_unknown_order(sites, shape.set_order, shape.item):
            testee = _in_order_of(sites, items, testee)
    parts = [align(sites, *pair) for pair in zip(items, testee, strict=True)]
    whole = Aligned([p.python for p in parts], [p.testee for p in parts])
    return _joined(whole, parts)


def _in_order_of(sites: Sites, items: list[Site], testee: list[Any]) -> list[Any]:
    """Put each of the testee's items where Python has its equal, if it has one."""
    rest, ordered = list(testee), []
    for item in items:
        equal = (
            index
            for index, other in enumerate(rest)
            if trees.same(*align(sites, item, other)[:2])
        )
        index = next(equal, None)
        ordered.append(GONE if index is None else rest.pop(index))
    return [rest.pop(0) if item is GONE else item for item in ordered]


def _align_object(sites: Sites, site: Site, testee: dict[str, Any]) -> Aligned:
    shape, whole = site.shape, Aligned(dict(site.value), dict(testee))
    if isinstance(shape, ir.Struct):
        whole = _align_fields(shape, site.path, whole.python, whole.testee)
    python, testee, parts = whole.python, whole.testee, []
    for member in sites.inside(site):
        if (key := member.path[-1]) in python and key in testee:
            parts.append(align(sites, member, testee[str(key)]))
            python[key], testee[str(key)] = parts[-1][:2]
    entries = shape.extra if isinstance(shape, ir.Struct) else shape
    if isinstance(entries, ir.Map):
        if _has_unknown_order(sites, entries.order or "sorted", entries.key):
            fields = shape.by_key if isinstance(shape, ir.Struct) else {}
            shared = [key for key in python if key in testee and key not in fields]
            moved, movable = iter(shared), set(shared)
            keys = [next(moved) if key in movable else key for key in testee]
            whole = whole._replace(testee={key: testee[key] for key in keys})
    return _joined(whole, parts)


def _align_fields(
    struct: ir.Struct, path: Path, python: dict[str, Any], testee: dict[str, Any]
) -> Aligned:
    claims, filled = [], []
    keys = {f.name.serialize: f.key for f in struct.fields if f.name.is_split}
    for written, key in keys.items():
        if key in testee and key not in keys:
            fix = f"The testee writes {key!r}, not {written!r}: change x-serde rename."
            claims.append(FalseClaim(path, key, fix))
    testee = _renamed(testee, None, keys)
    for field in struct.fields:
        key, presence = field.key, field.presence
        if field.skip_serializing and key in testee:
            fix = "The testee writes this key: remove x-serde skip_serializing or writeOnly."
            claims.append(FalseClaim(path, key, fix))
        is_filled = presence.has_dynamic_default and key not in python
        is_expected = is_filled or field.is_ignored
        if is_expected and key not in testee and presence.skip == "never":
            if not field.skip_serializing:
                fix = (
                    "The testee does not write this key: give it a skip rule, or remove "
                    "x-serde dynamic_default, skip_deserializing or readOnly."
                )
                claims.append(FalseClaim(path, key, fix))
        if is_filled and key in testee:
            filled.append((struct, field, testee[key]))
        is_skipped = key not in testee and _is_needed_but_skipped(field, python)
        if is_filled or is_skipped or field.is_one_way:
            python.pop(key, None)
            testee.pop(key, None)
    return Aligned(python, testee, tuple(claims), tuple(filled))


def _is_needed_but_skipped(field: ir.Field, python: dict[str, Any]) -> bool:
    """Tell whether Python wrote a value that Rust leaves out, because Rust must read it."""
    stated, value = field.stated, python.get(field.key)
    if not stated.refuse_missing:
        return False
    if stated.skip == "equal":
        return trees.same(value, stated.skipped)
    if stated.skip == "none":
        return value is None
    return not value or trees.same(value, stated.default)
