"""The base class of generic dataclasses, and of the variants of generic enums."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from types import GenericAlias
from typing import Any, ClassVar

from .codec import Codec
from .model import Model

_READING = ("from_json", "from_dict", "validate", "__get_pydantic_core_schema__")


class GenericModel(Model):
    """``Page[Order]`` reads its items as orders, and a bare ``Page`` as any JSON.

    A use that the schema names, such as ``PageOfOrder``, is a subclass. Its values equal
    those of ``Page`` that have the same fields.
    """

    __slots__ = ()
    _generic: ClassVar[type]
    _codec_of: ClassVar[Callable[[Any], Codec[Any]]]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if GenericModel in cls.__bases__:
            cls._generic = cls

    def __class_getitem__(cls, arguments: Any) -> Any:
        return _Applied(cls, arguments)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GenericModel) or other._generic is not self._generic:
            return NotImplemented
        classes = {type(self), type(other)} - {self._generic}
        return len(classes) < 2 and _values(self) == _values(other)


def _values(model: Any) -> list[Any]:
    fields = dataclasses.fields(model)
    return [getattr(model, field.name) for field in fields if field.compare]


class _Applied(GenericAlias):
    """A generic class with its arguments, whose class methods use those."""

    def __getattribute__(self, name: str) -> Any:
        if name in _READING:
            return getattr(GenericModel._codec_of(self), name)
        return super().__getattribute__(name)
