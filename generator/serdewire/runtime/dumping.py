"""What encoders return, to JSON text as serde_json writes it."""

from __future__ import annotations

import json
from typing import Any

from .errors import EncodeError
from .floats import Spelled
from .native import orjson
from .values import plain

_encode = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, separators=(",", ":")
).encode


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
        text = _encode(value)
    except TypeError:  # It holds a float that needs our spelling.
        text = _spell(value)
    try:
        return text.encode()
    except UnicodeEncodeError:
        plain(value, EncodeError)  # Raises at the lone surrogate's place.
        raise


def _fragment(number: Spelled) -> Any:
    return orjson.Fragment(number.text)


def dump_natively(value: Any) -> bytes:
    """Write with orjson, which gives up on wide integers and lone surrogates."""
    try:
        text: bytes = orjson.dumps(value, _fragment)
    except TypeError:
        return dump_carefully(value)
    return text


dump = dump_carefully if orjson is None else dump_natively
