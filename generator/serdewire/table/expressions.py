"""The parts of a description, beside JSON values. It can be printed, or built in memory."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Word:
    """A constant of ``runtime.wire``, such as ``STRING``."""

    name: str


class Call:
    """A call of one of the classes in ``runtime.wire``. An option of None is left out."""

    def __init__(self, function: str, /, *arguments: Any, **options: Any) -> None:
        self.function, self.arguments = function, arguments
        self.options = {key: item for key, item in options.items() if item is not None}


@dataclass(frozen=True)
class ClassOf:
    """The Python class of a type."""

    name: str


@dataclass(frozen=True)
class ShapeOf:
    """Another entry of the table."""

    name: str
