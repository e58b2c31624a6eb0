"""Two versions of some schemas, in which each compared part of a route is a type too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ... import ir
from ...common import graph
from ...errors import Notice, Place
from ...lower.catalogs import LoadedSchemas
from ...lower.names import type_name
from ...schemas.bundle import targets
from ...schemas.dialects import map_subschemas
from ...schemas.nodes import Definition, Node
from ...schemas.openapi.routes import Route
from ..findings import Finding, LocatedFinding
from ..roles import Role
from .matching import SchemaPair, compare_routes, roles_of


@dataclass(frozen=True)
class Version:
    """One side of a comparison. ``parts`` are the types that stand for parts of routes."""

    catalog: ir.Catalog
    parts: frozenset[str]
    routes: list[Route]

    @cached_property
    def generated(self) -> ir.Catalog:
        """The catalog without the parts, and so with just the types that a package has."""
        catalog = self.catalog
        named = [name for name in catalog.names if name not in self.parts]
        kept = set(graph.reachable(named, catalog.uses))
        declarations = {n: d for n, d in catalog.declarations.items() if n in kept}
        return replace(catalog, declarations=declarations)

    @cached_property
    def routed(self) -> list[tuple[str, Role]]:
        """Each named type that travels on a route, with its role there."""
        schemas: dict[Role, list[Node]] = {}
        for route in self.routes:
            role, answers_role = roles_of(route)
            schemas.setdefault(role, []).extend(route.request.schemas)
            for response in route.responses.values():
                schemas.setdefault(answers_role, []).extend(response.schemas)
        found, types = [], self.generated
        for role, nodes in schemas.items():
            places = {node.place for node in graph.reachable(nodes, targets)}
            found += [(n, role) for n in types.names if types[n].place in places]
        return found


class Routes:
    """Matches the routes of two versions, and lowers both.

    ``parts`` are by the name of their type, which is the same in both versions.
    ``findings`` are those that needed no comparison of schemas.
    """

    def __init__(self, old: LoadedSchemas, new: LoadedSchemas) -> None:
        self.parts: dict[str, SchemaPair] = {}
        self.findings: list[LocatedFinding] = []
        self.notices: list[Notice] = []
        before, after = old.schemas.routes, new.schemas.routes
        self._are_compared = before is not None and after is not None
        if before is not None and after is not None:
            for found in compare_routes(before, after):
                if isinstance(found, SchemaPair):
                    name = type_name(f"{found.part.route} {found.part.title}")
                    self.parts[f"{name}_{len(self.parts)}"] = found
                else:
                    self.findings.append(found)
        elif routes := before or after:
            message = "its routes are not compared, since the other side has no OpenAPI document"
            self.notices.append(Notice(Place(routes[0].request.place.file), message))
        self.old = _version(old, {name: p.old for name, p in self.parts.items()})
        self.new = _version(new, {name: p.new for name, p in self.parts.items()})

    @cached_property
    def vouched_for(self) -> set[str]:
        """The old types that are compared on their routes, whatever has become of them."""
        return {name for name, _ in self.old.routed if self._are_compared}

    def bodies(self) -> dict[str, list[str]]:
        """Return, for each old inline body, the new ones that stand in its place."""
        old, new = self.old.generated, self.new.generated
        found: dict[str, list[str]] = {
            n: [] for n in self.vouched_for if old[n].is_root
        }
        for name in self.parts:
            match self.old.catalog[name].shape, self.new.catalog[name].shape:
                case ir.Ref(a), ir.Ref(b) if a in found and b in new.declarations:
                    found[a] += [b] if new[b].is_root else []
        return found

    def roles(self) -> Iterator[tuple[str, Role]]:
        return ((name, pair.part.role) for name, pair in self.parts.items())

    def is_compared(self, name: str, direction: str) -> bool:
        return name not in self.parts or direction in self.parts[name].directions

    def named_in(self, finding: Finding) -> Finding:
        """Return a finding that names routes, and not the types that stand for their parts."""
        holders = _unique(
            self.parts[name].part.route if name in self.parts else name
            for name in finding.holders
        )
        users = (name for name in finding.types if name not in self.parts)
        reached = (str(self.parts[n].part) for n in finding.types if n in self.parts)
        return replace(
            finding,
            type=holders[0],
            holders=holders,
            types=_unique([*holders, *users]),
            routes=_unique(reached),
        )


def _version(loaded: LoadedSchemas, parts: dict[str, Node]) -> Version:
    schemas = loaded.schemas
    added = [
        Definition(name, _copy(node), "", is_route_part=True)
        for name, node in parts.items()
    ]
    for definition in added:
        definition.node.set_paths()
    # The loader's own definitions of the parts are needed only if a $ref leads into one.
    used = set(graph.reachable([definition.node for definition in added], targets))
    kept = [d for d in schemas.definitions if not d.is_route_part or d.node in used]
    definitions = [*kept, *added]
    catalog = replace(loaded, schemas=replace(schemas, definitions=definitions)).lower()
    names = frozenset(d.key for d in definitions if d.is_route_part)
    return Version(catalog, names, schemas.routes or [])


def _copy(node: Node, *_: object) -> Node:
    """Copy a schema, since a node belongs to one definition and routes may share it."""
    keywords = {k: map_subschemas(k, v, _copy) for k, v in node.keywords.items()}
    return replace(node, keywords=keywords)


def _unique(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
