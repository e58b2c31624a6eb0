"""The plain form of each definition in a schema file."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from ...lower.view import UNIONS
from ...schemas.dialects import JSON_TYPES
from ...schemas.patches import merge_patch
from .conditions import CONDITIONAL, is_condition, with_dependent_conditions
from .keywords import (
    UNEVALUATED,
    Object,
    Schema,
    accepts_all,
    constraints,
    only_reference,
    with_children,
    without,
)
from .merging import merged
from .unions import without_covered_branches

# Code generators make no types from what stands under these keywords.
_TESTS = (*CONDITIONAL, "not", "dependentSchemas", "contains")
_IN_PLACE = ("$ref", "allOf", "anyOf", "oneOf", "if", "dependentSchemas")
# A longer definition is not copied, since copies of copies could grow without bound.
_LONGEST_COPY = 20_000


class Rewriter:
    """Rewrites ``definitions``, which are keyed by the reference that leads to each."""

    def __init__(self, definitions: Mapping[str, Schema]) -> None:
        self._definitions = definitions
        self._done: dict[str, Schema | None] = {}

    def definition(self, reference: str) -> Schema | None:
        """Return a definition's plain form, or None while that is being made."""
        if reference not in self._done:
            self._done[reference] = None
            self._done[reference] = self._plain(self._definitions[reference])
        return self._done[reference]

    def _plain(self, schema: Schema, keyword: str = "$defs") -> Schema:
        """Return the plain form of a schema that stands under ``keyword``."""
        if isinstance(schema, bool) or keyword in _TESTS:
            return schema
        if schema and accepts_all(schema) and keyword != "allOf":
            # json-schema-to-typescript takes a schema with only annotations for an object.
            return schema | {"type": list(JSON_TYPES)}
        schema = with_children(schema, self._plain)
        schema = without_covered_branches(schema, self._resolved)
        return self._combined(schema, is_variant=keyword in UNIONS)

    def _combined(self, schema: Object, is_variant: bool) -> Object:
        """Return the plain form of a schema whose subschemas are plain already."""
        schema = self._with_parts_merged(schema, is_variant)
        if union := self._as_union(schema):
            return union
        schema = with_dependent_conditions(schema)
        return _with_counted_items(_with_additional_properties(schema))

    def _as_union(self, schema: Object) -> Object | None:
        """Write properties beside a union into each variant, as serde's flatten means."""
        shared, unions = self._split_off_unions(schema)
        if "properties" not in shared or len(unions) != 1:
            return None
        [(keyword, branches)] = unions
        if (
            # These keywords depend on all branches that fit, so they cannot move into one.
            any(shared.get(key, True) is not True for key in UNEVALUATED)
            or not all(map(_is_variant, branches))
            or len(json.dumps([[shared, branch] for branch in branches]))
            > _LONGEST_COPY
            or merge_patch({}, shared) != shared  # No overlay could put a null back.
        ):
            return None
        variants = []
        for branch in branches:
            parts = {"allOf": [*shared.get("allOf", ()), branch]}
            documentation = without(branch, *constraints(branch))
            variants.append(
                self._combined(documentation | shared | parts, is_variant=True)
            )
        return without(schema, *constraints(schema)) | {keyword: variants}

    def _split_off_unions(
        self, schema: Object
    ) -> tuple[Object, list[tuple[str, list[Any]]]]:
        """Return a schema's other constraints, and its own unions and those that it names."""
        unions = [(key, schema[key]) for key in UNIONS if key in schema]
        parts = []
        for part in schema.get("allOf", ()):
            target = self._followed(part)
            own = constraints(target) if isinstance(target, dict) else {}
            if len(own) == 1 and own.keys() <= {*UNIONS}:
                unions += own.items()
            else:
                parts.append(part)
        shared = without(constraints(schema), "allOf", *UNIONS)
        return shared | ({"allOf": parts} if parts else {}), unions

    def _followed(self, schema: Schema | None) -> Schema | None:
        """Return what a bare reference stands for, in its plain form if that is made."""
        while schema is not None and (reference := only_reference(schema)):
            schema = self.definition(reference)
        return schema

    def _resolved(self, schema: Schema) -> Schema:
        """Return what a bare reference stands for, as it was written."""
        while (reference := only_reference(schema)) is not None:
            schema = self._definitions[reference]
        return schema

    def _with_parts_merged(self, schema: Object, is_variant: bool) -> Object:
        """Merge ``$ref`` and ``allOf`` into a schema. What cannot be goes into ``allOf``."""
        parts = [{"$ref": schema["$ref"]}] if "$ref" in schema else []
        parts += schema.get("allOf", ())
        if not parts or only_reference(schema) is not None:
            return schema
        result, unmerged = without(schema, "$ref", "allOf"), []
        for part in parts:
            content = self._content(part, is_variant)
            whole = None if content is None else merged(result, content)
            if whole is None:
                unmerged.append(part)
            else:
                result = whole
        unmerged += result.pop("allOf", ())
        return result | ({"allOf": unmerged} if unmerged else {})

    def _content(self, part: Schema, is_variant: bool) -> Object | None:
        """Return the keywords that a part adds, or None if it is plainer as a part.

        A named union is not merged. Nor is the named struct that a variant holds, since
        generated code would otherwise lose its name.
        """
        content = self._followed(part)
        if not isinstance(content, dict) or is_condition(content):
            return None
        if content is not part:
            is_union = "anyOf" in content or "oneOf" in content
            if is_union or (is_variant and "properties" in content):
                return None
            if len(json.dumps(constraints(content))) > _LONGEST_COPY:
                return None
        return content


def _is_variant(branch: Schema) -> bool:
    """Tell a branch with a shape of its own from one that only adds a condition."""
    shaping = ("properties", "$ref", "allOf", *UNIONS)
    return isinstance(branch, dict) and any(key in branch for key in shaping)


def _with_additional_properties(schema: Object) -> Object:
    """With no part left, ``unevaluatedProperties`` means ``additionalProperties``."""
    if "unevaluatedProperties" not in schema or any(k in schema for k in _IN_PLACE):
        return schema
    rest = {"additionalProperties": schema["unevaluatedProperties"]}
    plain = without(schema, "unevaluatedProperties")
    return plain if "additionalProperties" in schema else plain | rest


def _with_counted_items(schema: Object) -> Object:
    """Say with ``maxItems`` where a tuple ends.

    A tool that does not know ``prefixItems`` would apply ``items`` to every member.
    """
    if "prefixItems" not in schema or accepts_all(schema.get("items", True)):
        return schema
    length = len(schema["prefixItems"])
    if schema["items"] is not False and schema.get("maxItems", length + 1) > length:
        return schema
    most = min(length, schema.get("maxItems", length))
    return without(schema, "items") | {"maxItems": most}
