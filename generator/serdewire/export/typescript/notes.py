"""What a doc comment says beside the schema's description, since no type can say it."""

from __future__ import annotations

from ... import ir
from ...common import graph
from ..reference.type_words import words
from ..strictness import LARGEST_SAFE_INTEGER

ROUNDING = "JavaScript may round this integer: a number is exact only up to 2^53 - 1."


def of_value(catalog: ir.Catalog, shape: ir.Shape) -> list[str]:
    """Return notes on the scalars in a shape. An object's keys have notes of their own."""

    def inside(part: ir.Shape) -> tuple[ir.Shape, ...]:
        return () if isinstance(part, ir.Record) else part.children()

    notes = []
    for part in map(catalog.resolve, graph.reachable([shape], inside)):
        if isinstance(part, ir.LibraryType) and part.type.kind != "RawValue":
            notes.append(f"Form: {words(part).striptags()}.")
        if _may_be_rounded(part):
            notes.append(ROUNDING)
    return list(dict.fromkeys(notes))


def is_too_large(value: object) -> bool:
    return isinstance(value, int) and abs(value) > LARGEST_SAFE_INTEGER


def _may_be_rounded(shape: ir.Shape) -> bool:
    if isinstance(shape, ir.Int):
        return is_too_large(shape.low) or is_too_large(shape.high)
    if isinstance(shape, ir.Constant):
        return any(map(is_too_large, shape.values))
    return isinstance(shape, ir.LibraryType) and shape.type.kind == "Duration"


def of_key(field: ir.Field, key: str, keys: list[str]) -> list[str]:
    """Say which way a key goes. ``keys`` has the name that Rust reads, and then any other."""
    if field.is_ignored:
        return ["The service writes this key, and does not read it."]
    needs = "needs" if field.stated.is_required else "reads"
    if field.skip_serializing:
        return [f"The service {needs} this key, and never writes it."]
    if key != keys[0]:
        return [f"The service writes this key, and reads it as `{keys[0]}`."]
    if keys[1:]:
        return [f"The service {needs} this key, and writes it as `{keys[1]}`."]
    if field.stated.refuse_missing:
        return ["The service needs this key, but may leave it out itself."]
    return []


def of_direction(shape: ir.Shape) -> list[str]:
    rules = (rule for rule in shape.custom_rules if isinstance(rule, ir.Only))
    verbs = {"read": "writes", "written": "reads"}
    return [
        f"The service never {verbs[rule.direction]} this."
        for rule in rules
        if not rule.constants
    ]
