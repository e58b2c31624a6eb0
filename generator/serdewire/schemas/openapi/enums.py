"""Constants that do not have their schema's type, as when YAML's quotes were forgotten."""

from __future__ import annotations

from typing import Any

import jsonschema

from ...errors import Notice
from ...runtime.errors import show
from ..dialects import type_names
from ..nodes import Node
from .tags import applied_nodes


def drop_mistyped_constants(node: Node) -> list[Notice]:
    """Warn of such values. If no other is left, the ``type`` alone counts.

    A number cannot be turned into the string that was meant, since ``1.10`` reads as ``1.1``.
    """
    notices = []
    for keyword in node.keywords.keys() & {"enum", "const"}:
        listed = node.get("enum") if keyword == "enum" else [node.get("const")]
        values = [value for value in listed if value is not None]
        if mistyped := [value for value in values if not _has_type_of(node, value)]:
            result = "it is never accepted"
            if len(mistyped) == len(values):
                del node.keywords[keyword]
                result = f"this {keyword} is ignored"
            message = (
                f"{show(mistyped[0])} does not have the schema's type, so {result}; "
                "check its quotes"
            )
            notices.append(Notice(node.place.child(keyword), message))
    return notices


def _has_type_of(node: Node, value: Any) -> bool:
    is_type = jsonschema.Draft202012Validator.TYPE_CHECKER.is_type
    return all(
        any(is_type(value, name) for name in type_names(part.get("type")))
        for part in applied_nodes(node)
        if "type" in part
    )
