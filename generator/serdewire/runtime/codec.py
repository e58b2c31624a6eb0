"""The six methods of every type, and the base classes of generated ones."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from typing import Any, ClassVar, Generic, Self, TypeVar

from . import native, shortcuts
from .dumping import writer
from .errors import DecodeError, EncodeError
from .parsing import reader
from .validation import Validator, Violation
from .values import MAX_DEPTH, TOO_DEEP, plain

T = TypeVar("T")


class Codec(Generic[T]):
    """Reads, writes and validates one type."""

    __slots__ = (
        "_decode",
        "_depth",
        "_encode",
        "_name",
        "_read",
        "_validator",
        "_write",
    )

    def __init__(
        self,
        name: str,
        decode: Callable[[Any], T],
        encode: Callable[[Any], Any],
        validator: Validator,
        *,
        cls: type[Model] | None = None,
        has_shortcut: bool = False,
        depth: int = 0,
    ) -> None:
        """This becomes the codec behind the methods of ``cls``.

        ``depth`` limits what is written, for a type that can nest without end.
        """
        self._name = name
        self._decode = decode
        self._encode = encode
        self._validator = validator
        self._depth = depth
        self._read = reader(decode)
        self._write = writer(encode, depth)
        if has_shortcut and native.HAS_MSGSPEC:
            self._read = shortcuts.reader(name, self._read)
            self._write = shortcuts.writer(name, self._write)
        if cls is not None:
            cls._codec = self
            # The same functions as Model's own methods reach, with two calls fewer.
            cls.from_json = staticmethod(self._read)  # type: ignore[assignment]
            cls.to_json_bytes = self._write  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"<codec of {self._name}>"

    def from_json(self, data: bytes | str) -> T:
        """Decode JSON text, or raise DecodeError where Rust would refuse it."""
        return self._read(data)

    def from_dict(self, data: object) -> T:
        """Decode parsed JSON. The result shares nothing with ``data``."""
        try:
            return self._decode(plain(data, DecodeError))
        except RecursionError:
            raise DecodeError(TOO_DEEP) from None

    def to_json_bytes(self, value: T) -> bytes:
        """Return the bytes that Rust would write, or raise EncodeError."""
        return self._write(value)

    def to_json(self, value: T) -> str:
        """Return the text that Rust would write, or raise EncodeError."""
        return self._write(value).decode()

    def to_dict(self, value: T) -> Any:
        """Return what ``to_json`` writes, as plain dicts, lists and scalars."""
        try:
            return plain(self._encode(value), EncodeError, self._depth or MAX_DEPTH)
        except RecursionError:
            raise EncodeError(TOO_DEEP) from None

    def validate(self, data: object) -> list[Violation]:
        """Return every way in which parsed JSON, or a decoded value, breaks the schema."""
        try:
            try:
                data = plain(data, EncodeError)
            except EncodeError:
                if not _is_decoded(data):
                    raise
                data = plain(self._encode(data), EncodeError)
        except EncodeError as error:
            return [Violation(error.path, error.message)]
        except RecursionError:
            return [Violation("", TOO_DEEP)]
        return self._validator.violations(self._name, data)


def _is_decoded(data: object) -> bool:
    """Tell whether a value holds what only decoding makes: a model or an integer key."""
    if isinstance(data, dict):
        if any(isinstance(key, int) for key in data):
            return True
        data = list(data.values())
    if isinstance(data, list | tuple):
        return any(_is_decoded(item) for item in data)
    return isinstance(data, Model)


class Model:
    """The base of generated dataclasses: their codec's methods, on the class."""

    __slots__ = ()
    _codec: ClassVar[Codec[Any]]

    @classmethod
    def from_json(cls, data: bytes | str) -> Self:
        """Decode JSON text, or raise DecodeError where Rust would refuse it."""
        value: Self = cls._codec.from_json(data)
        return value

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Decode parsed JSON. The result shares nothing with ``data``."""
        value: Self = cls._codec.from_dict(data)
        return value

    @classmethod
    def validate(cls, data: object) -> list[Violation]:
        """Return every way in which parsed JSON, or an instance, breaks the schema."""
        return cls._codec.validate(data)

    def to_json(self) -> str:
        """Return the text that Rust would write, or raise EncodeError."""
        return self.to_json_bytes().decode()

    def to_json_bytes(self) -> bytes:
        """Return the bytes that Rust would write, or raise EncodeError."""
        return self._codec.to_json_bytes(self)

    def to_dict(self) -> Any:
        """Return what ``to_json`` writes, as plain dicts, lists and scalars."""
        return self._codec.to_dict(self)


class OpenEnum(StrEnum):
    """An enum that also holds strings that it does not list.

    Those are never cached, so a peer cannot fill memory with them; compare them
    with ``==``.
    """

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str):
            return None
        member = str.__new__(cls, value)
        member._name_ = "<unknown>"
        member._value_ = str.__str__(value)
        return member

    @property
    def is_known(self) -> bool:
        """Whether the schema lists this value."""
        return self._name_ in type(self).__members__

    def __reduce_ex__(self, protocol: object) -> tuple[type[Self], tuple[str]]:
        return type(self), (self._value_,)
