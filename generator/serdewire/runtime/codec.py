"""The six methods of every type."""

from __future__ import annotations

import importlib
import json
import sys
from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

from . import native
from .base import Shape
from .errors import DecodeError, EncodeError
from .parsing import parse, parse_unchecked, scan_exactly
from .source import keeping_source
from .validation import Validator, Violation
from .values import MAX_DEPTH, TOO_DEEP, plain, too_deep

T = TypeVar("T")

CODECS_MODULE = __name__.rsplit(".", 2)[0] + ".codecs"


class Codec(Generic[T]):
    """Reads, writes and validates one type."""

    __slots__ = (
        "_decode",
        "_encode",
        "_from_dict",
        "_max_depth",
        "_name",
        "_native",
        "_pickled_as",
        "_shape",
        "_to_dict",
        "_validator",
    )
    _is_lossless = _keeps_source = False

    def __init__(
        self,
        name: str,
        shape: Shape,
        validator: Validator,
        max_depth: int = MAX_DEPTH,
        pickled_as: tuple[Any, ...] = (),
    ) -> None:
        """``max_depth`` is how deeply the text that is written may nest.

        ``pickled_as`` is a function with its arguments, which gives this codec again.
        """
        self._name, self._shape, self._pickled_as = name, shape, pickled_as
        self._validator, self._max_depth = validator, max_depth
        # The first call replaces these with the native core's functions, or Python's.
        self._decode: Callable[[bytes | str], T] = self._decode_first
        self._encode: Callable[[T], bytes] = self._encode_first
        self._from_dict: Callable[[object], T] = self._from_dict_first
        self._to_dict: Callable[[T], Any] = self._to_dict_first

    def __repr__(self) -> str:
        return f"<codec of {self._name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle a package's codec by its name, as a class or a function is pickled."""
        known = getattr(sys.modules.get(CODECS_MODULE), "_codecs", {})
        if self._name in known and known[self._name]._shape is self._shape:
            return _codec_named, (self._name,)
        parts = self._name, self._shape, self._validator, self._max_depth
        return self._pickled_as or (type(self), parts)

    def __copy__(self) -> Self:
        parts = self._name, self._shape, self._validator, self._max_depth
        return type(self)(*parts, self._pickled_as)

    def __deepcopy__(self, memo: object) -> Self:
        """Share the shape and the validator, whose behaviour never changes."""
        return self.__copy__()

    @property
    def name(self) -> str:
        return self._name

    @property
    def bundle(self) -> dict[str, Any]:
        """The JSON Schemas of the whole package."""
        return self._validator.bundle()

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        """Let pydantic use this codec, as in ``Annotated[Shape, codecs.Shape]``."""
        from .pydantic_schemas import core_schema

        return core_schema(self, self.from_dict, self._shape.cls)

    @property
    def is_native(self) -> bool:
        """Whether the native core, serdewire-native, decodes and encodes this type."""
        return self._native_codec() is not None

    def from_json(self, data: bytes | str) -> T:
        """Decode JSON text, or raise DecodeError where Rust would refuse it."""
        return self._decode(data)

    def from_dict(self, data: object) -> T:
        """Decode parsed JSON. The result shares nothing with ``data``."""
        return self._from_dict(data)

    def to_json_bytes(self, value: T) -> bytes:
        """Return the bytes that Rust would write, or raise EncodeError."""
        return self._encode(value)

    def to_json(self, value: T) -> str:
        """Return the text that Rust would write, or raise EncodeError."""
        return self._encode(value).decode()

    def to_dict(self, value: T) -> Any:
        """Return what ``to_json`` writes, as plain dicts, lists and scalars."""
        return self._to_dict(value)

    def validate(self, data: Any) -> list[Violation]:
        """Return every way in which parsed JSON, or a decoded value, breaks the schema."""
        try:
            try:
                data = plain(data, EncodeError)
            except EncodeError:
                if not _is_decoded(data):
                    raise
                data = self.to_dict(data)
        except EncodeError as error:
            return [Violation(error.path, error.message)]
        except RecursionError:
            return [Violation("", TOO_DEEP)]
        return self._validator.violations(self._name, data)

    def _native_codec(self) -> Any:
        """Return the native core's codec, or None. The first call chooses the functions."""
        if not hasattr(self, "_native"):
            self._use(
                native.compile_codec(
                    self._shape,
                    self._decode_text,
                    self._functions(None),
                    is_lossless=self._is_lossless,
                    keeps_source=self._keeps_source,
                )
            )
        return self._native

    def _use(self, core: Any) -> None:
        """Work with a codec of the native core from now on, or in Python if it is None."""
        self._decode, self._encode, self._from_dict, self._to_dict = self._functions(
            core
        )
        self._native = core

    def _functions(self, core: Any) -> tuple[Callable[[Any], Any], ...]:
        if core:
            return core.decode, core.encode, core.from_dict, core.to_dict
        return (
            self._decode_in_python,
            self._encode_in_python,
            self._from_dict_in_python,
            self._to_dict_in_python,
        )

    def _decode_first(self, data: bytes | str) -> T:
        self._native_codec()
        return self._decode(data)

    def _encode_first(self, value: T) -> bytes:
        self._native_codec()
        return self._encode(value)

    def _from_dict_first(self, data: object) -> T:
        self._native_codec()
        return self._from_dict(data)

    def _to_dict_first(self, value: T) -> Any:
        self._native_codec()
        return self._to_dict(value)

    @staticmethod
    def _decode_text(shape: Shape, data: bytes | str) -> Any:
        return shape.decode(parse(data))

    def _decode_in_python(self, data: bytes | str) -> T:
        try:
            value: T = self._decode_text(self._shape, data)
        except RecursionError:
            raise DecodeError(TOO_DEEP, kind="depth") from None
        return value

    def _from_dict_in_python(self, data: object) -> T:
        try:
            value: T = self._shape.decode(plain(data, DecodeError))
        except RecursionError:
            raise DecodeError(TOO_DEEP, kind="depth") from None
        return value

    def _to_dict_in_python(self, value: T) -> Any:
        return json.loads(self._encode_in_python(value).decode())

    def _encode_in_python(self, value: T) -> bytes:
        try:
            text = self._shape.encode(value)
            try:
                data = text.encode()
            except UnicodeEncodeError:
                plain(json.loads(text), EncodeError)  # Raises at the lone surrogate.
                raise
        except RecursionError:
            raise EncodeError(TOO_DEEP, kind="depth") from None
        if ("[" in text or text.rfind("{") > 0) and too_deep(data, self._max_depth):
            raise EncodeError(TOO_DEEP, kind="depth")
        return data


class SourceKeepingCodec(Codec[T]):
    """The codec of a type that holds a decimal or raw JSON, which need the input's text."""

    __slots__ = ()
    _keeps_source = True

    @staticmethod
    def _decode_text(shape: Shape, data: bytes | str) -> Any:
        with keeping_source(data, tree := parse(data)):
            return shape.decode(tree)

    def _decode_in_python(self, data: bytes | str) -> T:
        try:
            try:
                tree = parse(data)
            except DecodeError as error:
                return self._from_unchecked_json(data, error)
            with keeping_source(data, tree):
                value: T = self._shape.decode(tree)
        except RecursionError:
            raise DecodeError(TOO_DEEP, kind="depth") from None
        return value

    def _from_unchecked_json(self, data: bytes | str, error: DecodeError) -> T:
        """Raise ``error``, unless all that parsing refuses stands inside raw JSON."""
        try:
            with keeping_source(data, tree := parse_unchecked(data)) as source:
                value: T = self._shape.decode(tree)
            parse(source.without_raw_values())
        except (DecodeError, EncodeError, ValueError, ArithmeticError):
            raise error from None
        return value


class LosslessCodec(Codec[T]):
    """The codec under ``lossless``. It refuses the little that it could not give back."""

    __slots__ = ()
    _is_lossless = _keeps_source = True

    @staticmethod
    def _decode_text(shape: Shape, data: bytes | str) -> Any:
        with keeping_source(data, tree := parse(data, scan_exactly)):
            return shape.decode(tree)


def _codec_named(name: str) -> Any:
    """Return a codec of this package. Stored pickles refer to this function by name."""
    return importlib.import_module(CODECS_MODULE)._codecs[name]


def _is_decoded(data: object) -> bool:
    """Tell whether a value holds anything that parsing JSON never makes."""
    if isinstance(data, dict):
        if not all(isinstance(key, str) for key in data):
            return True
        data = list(data.values())
    if isinstance(data, list | tuple):
        return any(_is_decoded(item) for item in data)
    return not isinstance(data, str | int | float | None)
