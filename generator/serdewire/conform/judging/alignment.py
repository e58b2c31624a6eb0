"""Removing from two outputs the differences that the schema declares.

Python is Rust's counterpart, so the two do not always write the same text. A field
may travel one way, it or a variant may have two names, Rust may fill in a fresh default,
and a HashSet has no order. What remains after alignment is a real difference.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from ... import ir
from ...samples import trees
from ...samples.sites import Site, Sites
from ...samples.trees import GONE, Path
from .variant_names import names_in, renamed, split_names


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
    if isinstance(shape, ir.Struct):
        return any(
            f.rust_key or f.presence.has_dynamic_default or is_one_way(f)
            for f in shape.fields
        )
    if isinstance(shape, ir.Enum | ir.UnitEnum):
        return bool(shape.rust_names)
    if isinstance(shape, ir.List):
        return shape.set_order == "unordered"
    if isinstance(shape, ir.Map):
        return shape.order == "unordered" or needs_alignment(shape.key)
    return isinstance(shape, ir.Str) and shape.is_opaque


def is_one_way(field: ir.Field) -> bool:
    return field.presence.direction in ("to-rust", "from-rust")


def is_opaque(sites: Sites, shape: ir.Shape) -> bool:
    """Tell whether a shape may be a string that only Rust can parse."""
    return any(isinstance(s, ir.Str) and s.is_opaque for s in sites.alternatives(shape))


def align(sites: Sites, site: Site, testee: Any) -> Aligned:
    """Align Python's output at ``site`` with what the testee wrote there."""
    claims = []
    for tag, rust_names in split_names(sites, site).items():
        ours = {rust_names[n]: n for n in names_in(site.value, tag) if n in rust_names}
        for rust_name, name in ours.items():
            if name in names_in(testee, tag) and name not in ours:
                fix = f"The testee writes {name!r}, not {rust_name!r}: change x-serde rename."
                claims.append(FalseClaim(site.path, None, fix))
        testee = renamed(testee, tag, ours)
    whole = _align_contents(sites, site, testee)
    return (
        whole._replace(false_claims=(*claims, *whole.false_claims)) if claims else whole
    )


def _align_contents(sites: Sites, site: Site, testee: Any) -> Aligned:
    python, shape = site.value, site.shape
    if isinstance(python, dict) and type(testee) is dict:
        return _align_object(sites, site, testee)
    if isinstance(python, list) and isinstance(testee, list):
        return _align_array(sites, site, testee)
    if isinstance(shape, ir.Str) and shape.is_opaque and isinstance(testee, str):
        return Aligned(python, python)  # Rust writes such a string in its own spelling.
    return Aligned(python, testee)


def _joined(whole: Aligned, parts: list[Aligned]) -> Aligned:
    return whole._replace(
        false_claims=tuple(c for part in (whole, *parts) for c in part.false_claims),
        filled=tuple(f for part in (whole, *parts) for f in part.filled),
    )


def _has_unknown_order(sites: Sites, order: str | None, member: ir.Shape) -> bool:
    """Strings that only Rust can parse are sorted by what they parse to."""
    return order == "unordered" or (order == "sorted" and is_opaque(sites, member))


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
    keys = {f.rust_key: f.key for f in struct.fields if f.rust_key}
    for rust_key, key in keys.items():
        if key in testee and key not in keys:
            fix = f"The testee writes {key!r}, not {rust_key!r}: change x-serde rename."
            claims.append(FalseClaim(path, key, fix))
    testee = renamed(testee, None, keys)
    for field in struct.fields:
        key, presence = field.key, field.presence
        if presence.direction == "to-rust" and key in testee:
            fix = "The testee writes this key: remove x-serde skip_serializing or writeOnly."
            claims.append(FalseClaim(path, key, fix))
        is_filled = presence.has_dynamic_default and key not in python
        is_expected = is_filled or presence.direction == "from-rust"
        if is_expected and key not in testee and presence.skip == "never":
            if presence.direction != "to-rust":
                fix = (
                    "The testee does not write this key: give it a skip rule, or remove "
                    "x-serde dynamic_default, skip_deserializing or readOnly."
                )
                claims.append(FalseClaim(path, key, fix))
        if is_filled and key in testee:
            filled.append((struct, field, testee[key]))
        if is_filled or is_one_way(field):
            python.pop(key, None)
            testee.pop(key, None)
    return Aligned(python, testee, tuple(claims), tuple(filled))
