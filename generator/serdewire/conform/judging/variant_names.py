"""Finding the variants that Rust writes under one name and reads under another."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ... import ir
from ...samples.sites import Site, Sites


def split_names(sites: Sites, site: Site) -> dict[str | None, dict[ir.Scalar, str]]:
    """Return the ``rust_names`` of the enums at a site or in its keys, by their tag."""
    keys = sites.alternatives(site.map.key) if site.map else []
    found: dict[str | None, dict[ir.Scalar, str]] = {}
    for enum in (*sites.alternatives(site.declared), *keys):
        if isinstance(enum, ir.Enum | ir.UnitEnum) and enum.rust_names:
            tag = enum.tag if isinstance(enum, ir.Enum) else None
            found[tag] = dict(enum.rust_names) | found.get(tag, {})
    return found


def names_in(value: Any, tag: str | None) -> list[str]:
    """Return the strings in a value that may name a variant."""
    if isinstance(value, dict):
        found = list(value) if tag is None else [value.get(tag)]
    else:
        found = [value] * (tag is None)
    return [name for name in found if isinstance(name, str)]


def renamed(value: Any, tag: str | None, names: Mapping[str, str]) -> Any:
    """Return a value in which the variants have other names."""
    if names.keys().isdisjoint(names_in(value, tag)):
        return value
    if isinstance(value, str):
        return names[value]
    if tag is None:
        return {names.get(key, key): item for key, item in value.items()}
    return {**value, tag: names[value[tag]]}
