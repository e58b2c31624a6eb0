"""Where an export keeps the schema and the cases of each named type."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote


@dataclass(frozen=True)
class Links:
    """Two URLs, percent-encoded and relative to the export's folder.

    ``schema`` ends in a JSON pointer as its fragment, which is empty for a root type.
    ``cases`` is None for a type that has no cases.
    """

    schema: str
    cases: str | None


def type_links(
    holding_roots: Mapping[str, str],
    schema_paths: Mapping[str, str],
    case_paths: Mapping[str, str],
) -> dict[str, Links]:
    """Return each named type's links. ``holding_roots`` names a root that holds each."""
    links = {}
    for name, root in holding_roots.items():
        pointer = "" if name == root else f"/$defs/{quote(name)}"
        cases = quote(case_paths[name]) if name in case_paths else None
        links[name] = Links(f"{quote(schema_paths[root])}#{pointer}", cases)
    return links
