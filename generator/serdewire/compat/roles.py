"""Who sends each type, and so which order of deployment makes a change to it safe."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Final, Literal

from .. import ir
from ..common import graph
from ..settings import DiffSettings

Role = Literal["request", "response"]
"""A request is whatever the client sends, and a response is whatever the server sends."""
REQUEST: Final = "request"
RESPONSE: Final = "response"
ROLES: tuple[Role, ...] = REQUEST, RESPONSE

# While only the server is new, it reads old requests and old clients read its responses.
_IMPOSSIBLE: dict[str, dict[Role, str]] = {
    "server-first": {REQUEST: "forward", RESPONSE: "backward"},
    "client-first": {REQUEST: "backward", RESPONSE: "forward"},
}


def cannot_happen(deploy: str, roles: tuple[Role, ...], direction: str | None) -> bool:
    """Tell whether an order of deployment keeps a type from travelling in a direction."""
    impossible = _IMPOSSIBLE[deploy]
    return bool(roles) and all(impossible[role] == direction for role in roles)


def globs_of(settings: DiffSettings) -> Iterator[tuple[str, Role]]:
    yield from ((glob, REQUEST) for glob in settings.requests)
    yield from ((glob, RESPONSE) for glob in settings.responses)


def stated_roles(
    settings: DiffSettings, names: Iterable[str]
) -> Iterator[tuple[str, Role]]:
    for name in names:
        for glob, role in globs_of(settings):
            if fnmatchcase(name, glob):
                yield name, role


def roles_in(
    catalog: ir.Catalog, stated: Iterable[tuple[str, Role]]
) -> Mapping[str, set[Role]]:
    """Return the roles of every named type, given those that routes and settings state.

    A role passes down to the types inside. A type that is left without one has both, and
    passes those down too, since nothing says where it travels.
    """
    found: dict[str, set[Role]] = {name: set() for name in catalog.names}
    generics = _generics_of(catalog)

    def inside(name: str) -> list[str]:
        """A generic type travels wherever its instances do."""
        return [*catalog[name].refers_to, *generics.get(name, ())]

    def pass_down(given: Iterable[tuple[str, Role]]) -> None:
        given = list(given)
        for role in ROLES:
            for name in graph.reachable((n for n, r in given if r == role), inside):
                found[name].add(role)

    pass_down(stated)
    # Rust is taken to be the server, unless what was stated has reached the type.
    one_way = {name: role for name, role in _roles_in_rust(catalog) if not found[name]}
    pass_down(one_way.items())
    unknown = [name for name, roles in found.items() if not roles]
    for name in graph.reachable(unknown, lambda n: set(inside(n)).difference(one_way)):
        found[name].update(ROLES)
    return found


def _generics_of(catalog: ir.Catalog) -> dict[str, set[str]]:
    """Return the named generic of each instance. An enum is one through its variants."""

    def owners(name: str) -> list[str]:
        return [name] if catalog[name].is_named else users.get(name, [])

    users: dict[str, list[str]] = {}
    for name in catalog.names:
        for used in catalog.uses(name):
            users.setdefault(used, []).append(name)
    found: dict[str, set[str]] = {}
    for name, instance in catalog.generics.instances.items():
        for owner in owners(name):
            found.setdefault(owner, set()).update(owners(instance.generic))
    return found


def _roles_in_rust(catalog: ir.Catalog) -> Iterator[tuple[str, Role]]:
    for name in catalog.names:
        if (only := catalog[name].shape.custom(ir.Only)) and not only.constants:
            yield name, REQUEST if only.direction == "read" else RESPONSE
