"""The runtime's shapes and codecs, built in memory: how every tool decodes and encodes."""

from __future__ import annotations

import enum
import json
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from .. import ir
from ..runtime import Codec, Model, OpenEnum, Validator, wire
from ..runtime.model import codec_class
from ..runtime.values import MAX_DEPTH
from .codec_options import max_depths, source_keepers
from .describe import Describer
from .expressions import Call, ClassOf, ShapeOf, Word


class StandIn(Model):
    """Takes the place of a generated dataclass. It has the same name and attributes."""

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


class Codecs:
    """The codec of each declaration, built when it is first asked for.

    With ``native``, they use the native core if it is installed. That pays only for many
    messages of one type: each codec gives the core a table of all that its type reaches,
    so a tool that visits every type would take quadratic time and memory.
    """

    def __init__(
        self,
        catalog: ir.Catalog,
        describer: Describer | None = None,
        *,
        native: bool = False,
    ) -> None:
        self.catalog, self._may_be_native = catalog, native
        self.validator = Validator(lambda: catalog.bundle)
        self.describer = describer or Describer(catalog)
        self._shapes: dict[str, wire.Shape] = {}
        self._codecs: dict[str, Codec[Any]] = {}

    def __getitem__(self, name: str) -> Codec[Any]:
        if name not in self._codecs:
            depth = self._max_depths.get(name, MAX_DEPTH)
            cls = codec_class(
                lossless=self.catalog.lossless,
                keeps_source=name in self._source_keepers,
            )
            self._codecs[name] = cls(name, self.shape(name), self.validator, depth)
            if not self._may_be_native:
                self._codecs[name]._use(None)
        return self._codecs[name]

    @cached_property
    def _max_depths(self) -> dict[str, int]:
        return max_depths(self.catalog)

    @cached_property
    def _source_keepers(self) -> set[str]:
        return set(source_keepers(self.catalog))

    def shape(self, name: str) -> wire.Shape:
        """Return the runtime's shape of a declaration."""
        if name not in self._shapes:
            self._shapes[name] = self.build(self.describer.declaration(name))
        return self._shapes[name]

    def decode(self, shape: ir.Shape, owner: str, data: Any) -> Any:
        """Decode parsed JSON as a shape inside the declaration ``owner``."""
        return self.build(self.describer.shape(shape, owner)).decode(data)

    def reader(self, shape: ir.Shape) -> Callable[[Any], Any]:
        """Return the function that decodes parsed JSON as a shape."""
        built: wire.Shape = self.build(self.describer.shape(shape, "the type"))
        return built.decode

    def round_trip(self, shape: ir.Shape, owner: str, data: Any) -> Any:
        """Return parsed JSON as a shape inside ``owner`` would read and then write it."""
        built = self.build(self.describer.shape(shape, owner))
        return json.loads(built.encode(built.decode(data)))

    def build(self, description: Any) -> Any:
        """Return the object that a description would give in a generated package."""
        match description:
            case Word():
                return getattr(wire, description.name)
            case Call():
                return getattr(wire, description.function)(
                    *map(self.build, description.arguments),
                    **self.build(description.options),
                )
            case ShapeOf():
                return wire.Ref(partial(self.shape, description.name))
            case ClassOf():
                return self._class(description.name)
            case dict():
                return {key: self.build(item) for key, item in description.items()}
        return description

    def _class(self, name: str) -> Any:
        shape = self.catalog[name].shape.plain
        if not isinstance(shape, ir.UnitEnum):
            return type(name, (StandIn,), {})
        base: Any = enum.StrEnum if isinstance(shape.values[0], str) else enum.IntEnum
        members = self.catalog.python.members[name].items()
        pairs = [(member, value) for value, member in members]
        base = OpenEnum if shape.is_open else base
        return base(name, pairs)
