"""What a schema declares beside the wire form: generics and constants."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .base import Ref
from .shapes import Shape


class Instance(NamedTuple):
    """A class that is ``generic`` with an argument for each of its parameters."""

    generic: str
    arguments: tuple[Shape, ...]


@dataclass(frozen=True)
class Generics:
    """A parameter is a named type that takes any JSON, and a generic is one that reaches it.

    ``of`` has each generic's parameters in order. ``instances`` are by the name of the class.
    ``plain`` are those whose parameters do not show in JSON, so that they are plain classes.
    """

    parameters: tuple[str, ...] = ()
    of: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    instances: Mapping[str, Instance] = field(default_factory=dict)
    plain: frozenset[str] = frozenset()

    def is_open(self, shape: Shape) -> bool:
        """Tell whether a shape names a parameter or a generic."""
        ref = shape.plain
        name = ref.name if isinstance(ref, Ref) else None
        return name in self.of or name in self.parameters


class NamedValue(NamedTuple):
    """A constant, under its Python name. ``value`` is JSON."""

    name: str
    value: Any
    doc: str = ""
    is_deprecated: bool = False


@dataclass(frozen=True)
class Constants:
    """The constants of each scalar type, and those of no type. ``flags`` can be combined."""

    of: Mapping[str, tuple[NamedValue, ...]] = field(default_factory=dict)
    flags: frozenset[str] = frozenset()
    free: tuple[NamedValue, ...] = ()
