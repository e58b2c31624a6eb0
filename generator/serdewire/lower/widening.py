"""Widening the validators' schema to all that ``x-serde`` says Rust reads or writes.

A schema describes one direction, under each variant's own name. Validators get a copy
that also takes the other direction, the aliases, and what a catch-all takes. Keywords
are only added or loosened, so references into the copy stay right.
"""

from __future__ import annotations

import copy
from typing import Any

from ..schemas.nodes import Node
from .context import Context
from .hand_written import is_never_read
from .variant_names import VariantNames
from .view import UNIONS

_MAY_BE_ABSENT = (
    "skip_serializing",
    "skip_deserializing",
    "dynamic_default",
    "double_option",
)


def widen(context: Context, definitions: dict[str, Any]) -> None:
    """Change the definitions of a bundle in place."""
    for root in context.names:
        for node in root.walk():
            for key, member in node.get("properties", {}).items():
                if member.serde:
                    _widen_property(context.schema_in(definitions, node), key, member)
    for node, names in context.variant_names.items():
        schema = context.schema_in(definitions, node)
        if keyword := next((k for k in UNIONS if k in schema), None):
            own = {
                n: context.schema_in(definitions, b)
                for n, b in names.branches.items()
                if b
            }
            schema[keyword] += _further_branches(names, own)
        elif names.other is not None:
            schema["type"] = schema.get("type", _json_type(names.other))
            del schema["enum"]
        else:
            schema["enum"] = [*schema["enum"], *names.aliases]


def _widen_property(schema: dict[str, Any], key: str, member: Node) -> None:
    serde = member.serde
    spellings = list(dict.fromkeys([key, *serde.get("rename", {}).values()]))
    may_be_absent = any(serde.get(word) for word in _MAY_BE_ABSENT)
    if "skip_serializing_if" in serde:
        may_be_absent |= bool(serde.get("refuse_missing")) or is_never_read(member)
    for other in spellings[1:]:
        schema["properties"].setdefault(other, schema["properties"][key])
    if key in schema.get("required", ()) and (may_be_absent or spellings[1:]):
        schema["required"] = [name for name in schema["required"] if name != key]
        if not may_be_absent:
            either = {"anyOf": [{"required": [name]} for name in spellings]}
            schema["allOf"] = [*schema.get("allOf", ()), either]


def _json_type(name: object) -> str:
    return "string" if isinstance(name, str) else "integer"


def _further_branches(names: VariantNames, own: dict[Any, Any]) -> list[Any]:
    branches = [_renamed(own.get(n), names.tag, n, a) for a, n in names.aliases.items()]
    if names.other is not None:
        known = [*names.branches, *names.aliases]
        unknown: dict[str, Any] = {
            "type": _json_type(names.other),
            "not": {"enum": known},
        }
        if names.tag is not None:
            properties = {names.tag: unknown}
            unknown = {
                "type": "object",
                "properties": properties,
                "required": [names.tag],
            }
        branches.append(unknown)
    return branches


def _renamed(branch: Any, tag: str | None, name: Any, alias: str) -> Any:
    """Return a variant's schema with an alias in the place of its name."""
    properties = branch.get("properties", {}) if isinstance(branch, dict) else {}
    if tag is None and name not in properties:
        return {"const": alias}
    if tag is not None and tag not in properties:
        return (
            False  # Its tag stands behind a $ref, so only the decoder takes the alias.
        )
    branch = copy.deepcopy(branch)
    if tag is not None:
        branch["properties"][tag] = {"const": alias}
    else:
        branch["properties"][alias] = branch["properties"].pop(name)
        branch["required"] = [alias if k == name else k for k in branch["required"]]
    return branch
