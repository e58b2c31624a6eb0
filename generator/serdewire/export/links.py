"""Where an export keeps the schema and the cases of each named type."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote

from .cases import TypeCases
from .filenames import case_paths, definition_paths, schema_paths


@dataclass(frozen=True)
class Links:
    """URLs that are percent-encoded, and relative to the export's folder.

    ``schema`` leads into a file that refers to no other. Its fragment is a JSON pointer,
    which is empty for a root type. ``own_schema`` is a file that has the type at its top.
    ``cases`` is None for a type that has no cases.
    """

    schema: str
    own_schema: str
    cases: str | None
    cases_are_sample: bool


def type_links(
    holding_roots: Mapping[str, str], cases: Mapping[str, TypeCases]
) -> dict[str, Links]:
    """Return each named type's links. ``holding_roots`` names a root that holds each."""
    roots = schema_paths(set(holding_roots.values()))
    own = definition_paths(holding_roots) | roots
    files = case_paths([name for name in cases if cases[name].cases])
    links = {}
    for name, root in holding_roots.items():
        pointer = "" if name == root else f"/$defs/{quote(name)}"
        links[name] = Links(
            schema=f"{quote(roots[root])}#{pointer}",
            own_schema=quote(own[name]),
            cases=quote(files[name]) if name in files else None,
            cases_are_sample=cases[name].is_sample,
        )
    return links
