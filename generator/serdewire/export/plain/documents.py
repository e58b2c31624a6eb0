"""A schema file in its plain form, with the overlay that restores the original."""

from __future__ import annotations

from typing import Any

from ...runtime.errors import step
from ...schemas.bundle import canonical
from ...schemas.patches import merge_patch
from ...schemas.xserde import PATCH
from .keywords import Object, Schema, without
from .pointers import ROOT, Pointers, reference_to
from .rewriting import Rewriter

_COMMENT = (
    "This is no schema, and only serdewire reads it. It turns the plain schema beside it "
    "back into the form that its author wrote, which accepts the same values."
)


def plain_document(document: Object) -> tuple[Object, Object | None]:
    """Return the plain form of a self-contained schema, and its overlay if it needs one."""
    named = document.get("$defs", {})
    written = {ROOT: without(document, "$defs")}
    written |= {reference_to(name): schema for name, schema in named.items()}
    pointers = Pointers(document)
    direct = {key: pointers.replaced(schema) for key, schema in written.items()}
    direct |= {reference_to(name): s for name, s in pointers.added.items()}
    rewriter, plain = Rewriter(direct), {}
    for reference, schema in direct.items():
        rewritten = rewriter.definition(reference)
        assert rewritten is not None
        is_usable = _can_be_patched_back(rewritten, written.get(reference, rewritten))
        plain[reference] = rewritten if is_usable else schema

    root = plain[ROOT]
    assert isinstance(root, dict)
    patches = {"": _patch(root, written[ROOT])}
    if pointers.added:
        patches[""]["$defs"] = dict.fromkeys(pointers.added)
    for name, schema in named.items():
        if isinstance(schema, dict):
            patches[f"/$defs{step(name)}"] = _patch(plain[reference_to(name)], schema)
    if names := [*named, *pointers.added]:
        root = root | {"$defs": {name: plain[reference_to(name)] for name in names}}
    entries = {pointer: {PATCH: patch} for pointer, patch in patches.items() if patch}
    return root, {"$comment": _COMMENT, **entries} if entries else None


def _patch(plain: Any, written: Any) -> Any:
    """Return the JSON Merge Patch that turns one value into the other."""
    if not (isinstance(plain, dict) and isinstance(written, dict)):
        return written
    patch = dict.fromkeys(key for key in plain if key not in written)
    for key, value in written.items():
        if key not in plain or canonical(plain[key]) != canonical(value):
            patch[key] = _patch(plain.get(key), value)
    return patch


def _can_be_patched_back(plain: Schema, written: Schema) -> bool:
    """A merge patch can neither set a key to null nor put properties in another order."""
    return canonical(merge_patch(plain, _patch(plain, written))) == canonical(written)
