"""A schema as a tree of nodes that know their place and their ``$ref``'s target."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import Notice, Place
from .dialects import ONE_SCHEMA, SCHEMA_LISTS, SCHEMA_MAPS, WITH_SUBSCHEMAS

if TYPE_CHECKING:
    from .openapi.routes import Route


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """One schema object, with 2020-12 keywords whose subschemas are Nodes.

    ``owner`` is the definition that holds it, and ``path`` leads there from the
    owner. ``literal`` is set where the file has just ``true`` or ``false``.
    ``copies`` are where other files repeat this node.
    """

    place: Place
    owner: Node = field(init=False)
    path: tuple[str | int, ...] = ()
    keywords: dict[str, Any] = field(default_factory=dict)
    serde: dict[str, Any] = field(default_factory=dict)
    ref: Node | None = None
    copies: tuple[Place, ...] = ()
    literal: bool | None = None

    def get(self, keyword: str, default: Any = None) -> Any:
        return self.keywords.get(keyword, default)

    def __contains__(self, keyword: str) -> bool:
        return keyword in self.keywords

    def under(self, keyword: str) -> list[Node]:
        """Return the subschemas of one keyword."""
        if keyword not in self.keywords:
            return []
        value = self.keywords[keyword]
        if keyword in SCHEMA_MAPS:
            return list(value.values())
        if keyword in SCHEMA_LISTS:
            return list(value)
        return [value] if keyword in ONE_SCHEMA else []

    def children(self) -> list[Node]:
        """Return the subschemas of all keywords."""
        keywords = filter(WITH_SUBSCHEMAS.__contains__, self.keywords)
        return [child for keyword in keywords for child in self.under(keyword)]

    def patterns(self) -> list[str]:
        """Return the regular expressions that stand in this node itself."""
        own = [self.keywords["pattern"]] if "pattern" in self.keywords else []
        return [*own, *self.get("patternProperties", ())]

    def walk(self) -> Iterator[Node]:
        """Yield this node and all inside it, without following references."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += node.children()

    def set_paths(self) -> None:
        """Make this node the owner of all inside it, after nodes were added or moved."""
        self.path = ()
        for node in self.walk():
            node.owner = self
            for keyword, value in node.keywords.items():
                if keyword in ONE_SCHEMA:
                    value.path = (*node.path, keyword)
                elif keyword in SCHEMA_MAPS or keyword in SCHEMA_LISTS:
                    keys = value if keyword in SCHEMA_MAPS else range(len(value))
                    for key in keys:
                        value[key].path = (*node.path, keyword, key)


@dataclass(eq=False)
class Definition:
    """A named type. ``key`` is its name as the file spells it.

    ``is_lookalike`` means that an earlier definition has the same name and the same
    structure, but refers to types of other names.

    ``is_body`` marks an inline request or response in OpenAPI. ``is_named_by_body``
    marks a component that a request or response refers to as its whole schema.
    ``is_patch_body`` marks either kind if it is the request of a PATCH.
    ``is_route_part`` marks what only ``diff`` defines, and so is no type of a package.
    """

    key: str
    node: Node
    stem: str
    is_root: bool = False
    identifier: str = ""
    is_lookalike: bool = False
    is_body: bool = False
    is_named_by_body: bool = False
    is_patch_body: bool = False
    is_route_part: bool = False


@dataclass(frozen=True)
class SchemaSet:
    """The named types of some files, and the files by their name in a Place.

    ``holders`` are the roots of the files that only hold definitions. ``routes`` is
    None unless they were asked for and one of the files is an OpenAPI document.
    """

    definitions: list[Definition]
    files: dict[str, Path]
    notices: list[Notice]
    holders: list[Node] = field(default_factory=list)
    routes: list[Route] | None = None

    @property
    def version(self) -> str | None:
        """The first version that the root of a file states."""
        roots = [*self.holders, *(d.node for d in self.definitions if d.is_root)]
        return next((r.serde["version"] for r in roots if "version" in r.serde), None)
