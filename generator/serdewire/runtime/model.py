"""The base class of generated dataclasses, and how a package's classes get their codecs."""

from __future__ import annotations

import dataclasses
import reprlib
from collections.abc import Mapping
from typing import Any, ClassVar, Self, TypeVar

from .base import OnDemand, Shape
from .codec import Codec, LosslessCodec, SourceKeepingCodec
from .validation import Validator, Violation
from .values import MAX_DEPTH

T = TypeVar("T")


class Model:
    """The base of generated dataclasses: their codec's methods, on the class.

    Most skip the codec's own method, since a call costs a tenth of their time.
    """

    __slots__ = ()
    _codec: ClassVar[Codec[Any]]

    @classmethod
    def from_json(cls, data: bytes | str) -> Self:
        """Decode JSON text, or raise DecodeError where Rust would refuse it."""
        value: Self = cls._codec._decode(data)
        return value if type(value) is cls else _as_subclass(cls, value)

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Decode parsed JSON. The result shares nothing with ``data``."""
        value: Self = cls._codec._from_dict(data)
        return value if type(value) is cls else _as_subclass(cls, value)

    @classmethod
    def validate(cls, data: object) -> list[Violation]:
        """Return every way in which parsed JSON, or an instance, breaks the schema."""
        return cls._codec.validate(data)

    def to_json(self) -> str:
        """Return the text that Rust would write, or raise EncodeError."""
        return self._codec._encode(self).decode()

    def to_json_bytes(self) -> bytes:
        """Return the bytes that Rust would write, or raise EncodeError."""
        return self._codec._encode(self)

    def to_dict(self) -> Any:
        """Return what ``to_json`` writes, as plain dicts, lists and scalars."""
        return self._codec._to_dict(self)

    @reprlib.recursive_repr()
    def __repr__(self) -> str:
        """Show the call that makes this value, without the fields at their default."""
        instance: Any = self
        shown = []
        for field in dataclasses.fields(instance):
            if field.repr:
                value, default = getattr(self, field.name), _default_of(field)
                text = repr(value)  # It tells 0 from False, which == does not.
                if text != repr(default) or value != default:
                    shown.append(f"{field.name}={text}")
        return f"{type(self).__qualname__}({', '.join(shown)})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from .pydantic_schemas import core_schema

        return core_schema(cls._codec, cls.from_dict, cls)


def _default_of(field: dataclasses.Field[Any]) -> Any:
    """Return a field's default, or ``dataclasses.MISSING`` if it has none."""
    return field.default_factory() if callable(field.default_factory) else field.default


def _as_subclass(cls: type[T], value: Any) -> T:
    """Copy a decoded value into a user's subclass, without calling its constructor.

    Fields that the subclass adds get their defaults, and its ``__post_init__`` runs.
    """
    made: Any = object.__new__(cls)
    for field in dataclasses.fields(made):
        is_decoded = hasattr(value, field.name)
        item = getattr(value, field.name) if is_decoded else _default_of(field)
        if item is not dataclasses.MISSING:
            object.__setattr__(made, field.name, item)
    if hasattr(made, "__post_init__"):
        made.__post_init__()
    result: T = made
    return result


_SPECIAL_CODECS: OnDemand[str, type[Codec[Any]]] = {
    "keep_source": SourceKeepingCodec,
    "lossless": LosslessCodec,
}


def codec_class(*, lossless: bool, keeps_source: bool) -> type[Codec[Any]]:
    if lossless:
        return _SPECIAL_CODECS["lossless"]
    return _SPECIAL_CODECS["keep_source"] if keeps_source else Codec


def make_codecs(
    table: Mapping[str, Any], validator: Validator
) -> dict[str, Codec[Any]]:
    """Return a codec for each shape of a package's table, and give each class its own."""
    codecs: dict[str, Codec[Any]] = {}
    for name, shape in table.items():
        if isinstance(shape, Shape):
            keeps_source = name in table["keep_source"]
            make = codec_class(lossless=table["lossless"], keeps_source=keeps_source)
            max_depth = table["max_depths"].get(name, MAX_DEPTH)
            codecs[name] = make(name, shape, validator, max_depth)
            # An alias of a class shares the class's shape, but has a codec of its own.
            if shape.cls and shape.cls.__name__ == name:
                _attach(shape.cls, codecs[name])
    return codecs


def _attach(cls: Any, codec: Codec[Any]) -> None:
    if issubclass(cls, Model):
        cls._codec = codec
    else:  # An enum has no methods of ours, but pydantic should still ask its codec.
        cls.__get_pydantic_core_schema__ = codec.__get_pydantic_core_schema__
