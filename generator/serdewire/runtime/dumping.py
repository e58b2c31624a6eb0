"""What encoders return, to JSON text as serde_json writes it."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import Any, cast

from .errors import EncodeError
from .floats import Spelled
from .values import TOO_DEEP, is_nested, plain, too_deep

_settings = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, separators=(",", ":")
)
_encode = _settings.encode


def _chunker() -> Callable[[Any, int], Iterable[str]]:
    """Make the C encoder once; ``JSONEncoder`` would make it again for each value."""
    make: Any = getattr(json.encoder, "c_make_encoder", None)
    quote = json.encoder.encode_basestring
    try:
        made = make(None, _settings.default, quote, None, ":", ",", False, False, False)
    except TypeError:  # Another Python, with other insides.
        return lambda value, level: [_encode(value)]
    return cast(Callable[[Any, int], Iterable[str]], made)


_chunks = _chunker()


def _spell(value: Any) -> str:
    if type(value) is Spelled:
        return value.text
    if type(value) is list:
        return "[" + ",".join([_spell(item) for item in value]) + "]"
    if type(value) is dict:
        members = [f"{_encode(key)}:{_spell(item)}" for key, item in value.items()]
        return "{" + ",".join(members) + "}"
    return _encode(value)


def dump_carefully(value: Any) -> bytes:
    """Write with the standard library."""
    try:
        text = "".join(_chunks(value, 0))
    except TypeError:  # It holds a float that needs our spelling.
        text = _spell(value)
    try:
        return text.encode()
    except UnicodeEncodeError:
        plain(value, EncodeError)  # Raises at the lone surrogate's place.
        raise


def writer(encode: Callable[[Any], Any], depth: int) -> Callable[[Any], bytes]:
    """Return the function that encodes a value and writes it. ``depth`` 0 is no limit."""

    def to_json_bytes(value: Any) -> bytes:
        """Return the bytes that Rust would write, or raise EncodeError."""
        try:
            text = dump_carefully(tree := encode(value))
        except RecursionError:
            raise EncodeError(TOO_DEEP) from None
        if depth and is_nested(tree) and too_deep(text, depth):
            raise EncodeError(TOO_DEEP)
        return text

    return to_json_bytes
