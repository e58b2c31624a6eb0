"""Replacing references that point into a definition, which typify cannot follow."""

from __future__ import annotations

from urllib.parse import quote, unquote

from ...lower.names import pascal
from ...runtime.errors import steps_of
from ...samples import trees
from ...schemas.dialects import walk
from ...schemas.xserde import KEYWORD
from .keywords import Object, Schema, constraints, with_children, without

ROOT = "#"
_COMPOUND = ("$ref", "properties", "enum", "allOf", "anyOf", "oneOf")


def reference_to(name: str) -> str:
    return f"#/$defs/{quote(name)}"


class Pointers:
    """Copies a small target in place. Any other becomes a new definition, in ``added``."""

    def __init__(self, document: Object) -> None:
        self._document = document
        self._taken = {document["title"], *document.get("$defs", ())}
        self._whole = {ROOT, *map(reference_to, document.get("$defs", ()))}
        self._names: dict[str, str] = {}
        self.added: dict[str, Schema] = {}

    def replaced(self, schema: Schema) -> Schema:
        if isinstance(schema, bool):
            return schema
        schema = with_children(schema, lambda child, _: self.replaced(child))
        reference = schema.get("$ref", ROOT)
        if reference in self._whole:
            return schema
        pointer = unquote(reference[1:])
        target = trees.get(self._document, trees.path_of(self._document, pointer))
        if list(constraints(schema)) == ["$ref"] and _is_small(target):
            doc = {key: target[key] for key in ("description",) if key in target}
            return doc | constraints(target) | without(schema, "$ref")
        if reference not in self._names:
            self._names[reference] = name = self._free_name(steps_of(pointer))
            if isinstance(target, dict):
                target = without(target, KEYWORD, "title")
            self.added[name] = self.replaced(target)
        return schema | {"$ref": reference_to(self._names[reference])}

    def _free_name(self, steps: list[str]) -> str:
        owner = steps[1] if steps[0] == "$defs" else self._document["title"]
        name = f"{owner}{pascal(steps[-1])}Part"
        while name in self._taken:
            name += "Part"
        self._taken.add(name)
        return name


def _is_small(schema: Schema) -> bool:
    """Tell whether a schema needs no type of its own in generated code."""
    return isinstance(schema, dict) and not any(
        key in inner for inner in walk(schema) for key in _COMPOUND
    )
