"""What ``conform`` and ``learn`` do first: choose the types, and start the testee."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeAlias

from ... import ir
from ...common import graph
from ...common.textfiles import label
from ...errors import SerdewireError, suggest
from ...extract.harness.building import MARK, working_folder
from ...settings import Settings
from . import crate
from .testee import Testee

Progress: TypeAlias = Callable[[str, int, int], None]
"""A callback that is told what is being done, how much is done, and the total or 0."""


def no_progress(doing: str, done: int, total: int) -> None:
    """Show no progress."""


def check_names(names: Iterable[str], known: Iterable[str], where: str) -> None:
    known = set(known)
    for name in names:
        if name not in known:
            message = f"{name!r} is not among the types; {suggest(name, known)}"
            raise SerdewireError(where, message)


def check_samples(settings: Settings, mapped: Iterable[str]) -> None:
    file = label(settings.file) if settings.file else "settings"
    check_names(settings.conform.samples, mapped, f"{file}: conform.samples")


def mapped_types(settings: Settings, catalog: ir.Catalog) -> list[str]:
    """Return the types to ask about. A custom testee gets all, if none are listed."""
    types = settings.conform.types
    file = label(settings.file) if settings.file else "settings"
    check_names(types, catalog.names, f"{file}: conform.types")
    if settings.conform.testee:
        return [name for name in catalog.names if name in types or not types]
    return [name for name in catalog.names if name in types and types[name].rust]


def unreached(catalog: ir.Catalog, names: Iterable[str]) -> list[str]:
    """Return the named types that none of ``names`` holds, flattened or otherwise."""
    reached = set(graph.reachable(names, catalog.uses))
    places = {field.place for name in reached for field in catalog[name].fields}
    return [
        name
        for name in catalog.names
        if name not in reached
        and places.isdisjoint(
            field.place
            for own in (name, *catalog.bare_uses(name))
            if own == name or not catalog[own].is_named
            for field in catalog[own].fields
        )
    ]


def start_testee(settings: Settings, names: list[str], progress: Progress) -> Testee:
    options = settings.conform
    if options.testee:
        return Testee(options.testee, options.folder, options.timeout)
    if not names:
        raise SerdewireError(
            label(settings.file) if settings.file else "",
            "no type has a Rust path, so there is nothing to check; "
            'add Name = "my_crate::Name" under conform.types, or pass --testee',
        )
    progress("Building the testee with cargo", 0, 0)
    types = {name: options.types[name].rust for name in names}
    built = crate.build(settings, types, lambda doing: progress(doing, 0, 0))
    return Testee(
        built.command, working_folder(), options.timeout, MARK, tuple(built.warnings)
    )
