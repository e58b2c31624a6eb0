"""The generated codecs, compiled in memory: how every tool decodes and encodes."""

from __future__ import annotations

import enum
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from .. import graph, ir
from ..runtime import Codec, EncodeError, OpenEnum, Validator, read, unions, write
from . import converters
from .depths import depth_limits
from .expressions import Decoding, Encoding


class Codecs:
    """The codec of each declaration, compiled when it is first asked for.

    The functions are the generated ones. The classes are bare stand-ins with the
    same names and attributes, which compare as dataclasses do.
    """

    def __init__(self, catalog: ir.Catalog) -> None:
        self.catalog = catalog
        self.validator = Validator(lambda: catalog.bundle)
        self._depths = depth_limits(catalog)
        self._models = SimpleNamespace()
        self._codecs: dict[str, Codec[Any]] = {}
        self._scope: dict[str, Any] = {
            "EncodeError": EncodeError,
            "models": self._models,
            "new": object.__new__,
            "read": read,
            "unions": unions,
            "write": write,
        }

    def __getitem__(self, name: str) -> Codec[Any]:
        if name not in self._codecs:
            self._compile(graph.reachable([name], self._uncompiled))
        return self._codecs[name]

    def decoder(self, name: str) -> Callable[[Any], Any]:
        """Return the function that decodes what ``runtime.parsing.parse`` returns."""
        self[name]  # noqa: B018
        decode: Callable[[Any], Any] = self._scope[f"decode_{name}"]
        return decode

    def _uncompiled(self, name: str) -> list[str]:
        return [used for used in self.catalog.uses(name) if used not in self._codecs]

    def _compile(self, names: list[str]) -> None:
        for name in names:
            setattr(self._models, name, _stand_in(self.catalog[name]))
        sources = ["from __future__ import annotations\n"]
        for expressions in (Decoding(self.catalog), Encoding(self.catalog)):
            sources += [piece.source for piece in converters.pieces(expressions, names)]
        exec(compile("".join(sources), "<serdewire codecs>", "exec"), self._scope)
        for name in names:
            decode, encode = (
                self._scope[f"decode_{name}"],
                self._scope[f"encode_{name}"],
            )
            self._codecs[name] = Codec(
                name, decode, encode, self.validator, depth=self._depths.get(name, 0)
            )


class _Record:
    def __init__(self, **attributes: object) -> None:
        vars(self).update(attributes)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)


def _stand_in(declaration: ir.Declaration) -> Any:
    shape = declaration.shape
    if not isinstance(shape, ir.Enum):
        return type(declaration.name, (_Record,), {}) if declaration.is_class else None
    base: Any = enum.StrEnum if isinstance(shape.values[0], str) else enum.IntEnum
    base = OpenEnum if shape.is_open else base
    return base(shape.name, list(zip(shape.members, shape.values, strict=True)))
