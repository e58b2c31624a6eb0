"""A quicker way, with msgspec, for text that is just as serde writes it.

The package's ``_shortcuts`` module mirrors its structs as private msgspec Structs.
A shortcut never refuses anything: on whatever is odd it steps aside, and the
ordinary code gives the result or the error.
"""

from __future__ import annotations

import functools
import importlib
import operator
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn, TypeVar

from .floats import Spelled
from .values import too_deep

T = TypeVar("T")

BATCH = 64
DEEPEST = 100
_LONGEST_REST = 64
_MIRRORS = f"{__name__.rsplit('.', 2)[0]}._shortcuts"


class Shortcut(NamedTuple):
    """``is_opaque`` if parts go to the ordinary code, whose depth is then not counted."""

    mirror: Any
    load: Callable[[Any, int], Any]
    store: Callable[[Any, int], Any]
    is_opaque: bool = False


def step_aside() -> NoReturn:
    raise LookupError


def _msgspec() -> Any:
    return importlib.import_module("msgspec")


def unset() -> Any:
    return _msgspec().UNSET


def mirror(
    *fields: tuple[str, str, str, bool], tag: tuple[str, str] | None = None
) -> Any:
    """Return a Struct. A field is its name, key, annotation, and whether it may be absent."""
    msgspec = _msgspec()
    needed, optional = {"default_factory": step_aside}, {"default": msgspec.UNSET}
    return msgspec.defstruct(
        "Mirror",
        [
            (name, hint, msgspec.field(name=key, **(optional if may_lack else needed)))
            for name, key, hint, may_lack in fields
        ],
        module=_MIRRORS,
        tag_field=tag and tag[0],
        tag=tag and tag[1],
        forbid_unknown_fields=True,
        gc=False,
    )


def one_of(mirrors: dict[Any, Any]) -> Any:
    return functools.reduce(operator.or_, mirrors)


def _raw(number: Spelled) -> Any:
    return _msgspec().Raw(number.text)


def in_batches(stores: dict[Any, Any], values: list[Any], depth: int) -> list[Any]:
    """Write a long list a part at a time, while its values are in the processor's cache."""
    raw, encode = _msgspec().Raw, _msgspec().json.Encoder(enc_hook=_raw).encode
    batches = (values[start : start + BATCH] for start in range(0, len(values), BATCH))
    return [
        raw(encode([stores[type(v)](v, depth) for v in batch])[1:-1])
        for batch in batches
    ]


def _find(name: str) -> tuple[Shortcut, Callable[[Any], bytes]]:
    shortcut: Shortcut = importlib.import_module(_MIRRORS).SHORTCUTS[name]
    return shortcut, _msgspec().json.Encoder(enc_hook=_raw).encode


def reader(
    name: str, ordinary: Callable[[bytes | str], T]
) -> Callable[[bytes | str], T]:
    """Put a shortcut before ``ordinary``. After misses in a row, it rests for a while."""
    decode: Any = None
    encode: Any = None
    load: Any = None
    is_opaque = False
    misses = rest = 0

    def from_json(data: bytes | str) -> T:
        """Decode JSON text, or raise DecodeError where Rust would refuse it."""
        nonlocal decode, encode, load, is_opaque, misses, rest
        if rest:
            rest -= 1
            return ordinary(data)
        try:
            if decode is None:
                (kind, load, _, is_opaque), encode = _find(name)
                decode = _msgspec().json.Decoder(kind).decode
            text: Any = data if type(data) is bytes else str.encode(data)  # type: ignore[arg-type]
            echo = encode(wire := decode(text))
            # An echo proves that no key was repeated, and no number rounded.
            if echo == text or echo == text.rstrip(b" \t\r\n"):
                if not (is_opaque and too_deep(echo)):
                    value: T = load(wire, 0)
                    misses = 0
                    return value
        except Exception:
            pass
        misses, rest = misses + 1, min(misses**2, _LONGEST_REST)
        return ordinary(data)

    return from_json


def writer(name: str, ordinary: Callable[[Any], bytes]) -> Callable[[Any], bytes]:
    """The same for encoding."""
    encode: Any = None
    store: Any = None
    is_opaque = False
    misses = rest = 0

    def to_json_bytes(value: Any) -> bytes:
        """Return the bytes that Rust would write, or raise EncodeError."""
        nonlocal encode, store, is_opaque, misses, rest
        if rest:
            rest -= 1
            return ordinary(value)
        try:
            if encode is None:
                (_, _, store, is_opaque), encode = _find(name)
            text: bytes = encode(store(value, 0))
            if not (is_opaque and too_deep(text)):
                misses = 0
                return text
        except Exception:
            pass
        misses, rest = misses + 1, min(misses**2, _LONGEST_REST)
        return ordinary(value)

    return to_json_bytes
