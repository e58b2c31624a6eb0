"""A field's default as source. It is what the decoder gives for a missing key."""

from __future__ import annotations

import datetime
import decimal
import enum
import math
import uuid
from typing import Any

from .. import ir
from ..common import graph
from ..runtime import UNSET, RawJson
from ..table.codecs import Codecs, StandIn
from . import literals

_EMPTY = {"[]": "list", "{}": "dict", "set()": "set"}


def default_argument(codecs: Codecs, field: ir.Field, owner: str) -> str:
    """Return ``default=...``, or ``default_factory=...`` for a value that is made anew."""
    catalog = codecs.catalog
    value = codecs.decode(field.shape, owner, field.presence.default)
    source = literals.value(value, _source)
    # mypy would infer a narrower type for a literal than a union or a NewType allows.
    shapes = [catalog.resolve(shape) for shape in catalog.resolve(field.shape).walk()]
    is_loose = any(isinstance(shape, ir.Json | ir.Enum) for shape in shapes)
    is_filled = isinstance(value, dict | list) and bool(value)
    if value is not None and (cls := _class_with_constants(catalog, field.shape)):
        source = f"{cls}({source})"
    elif source not in _EMPTY and (
        (is_loose and is_filled) or _holds_newtype(catalog, field)
    ):
        source = f"typing.cast(typing.Any, {source})"
    is_plain = type(value) in (str, int, float, bool)
    is_member = isinstance(value, enum.Enum) and getattr(value, "is_known", True)
    if is_member or (is_plain and source == literals.value(value)):
        return f"default={source}"
    if source in _EMPTY:
        return factory_argument(catalog, owner, _EMPTY[source])
    return f"default_factory=lambda: {source}"


def factory_argument(catalog: ir.Catalog, owner: str, builtin: str) -> str:
    """Return ``default_factory=dict`` or the like, also where a field is called ``dict``."""
    is_hidden = builtin in catalog.python.attributes.get(owner, {}).values()
    return f"default_factory={'builtins.' if is_hidden else ''}{builtin}"


def _class_with_constants(catalog: ir.Catalog, shape: ir.Shape) -> str | None:
    ref = shape.plain.inner.plain if isinstance(shape.plain, ir.Option) else shape.plain
    if isinstance(ref, ir.Ref) and ref.name in catalog.constants.of:
        return ref.name
    return None


def _holds_newtype(catalog: ir.Catalog, field: ir.Field) -> bool:
    """A parameter or a class with constants takes no plain literal either."""
    distinct = {*catalog.newtypes, *catalog.constants.of, *catalog.generics.parameters}
    names = [shape.name for shape in field.shape.walk() if isinstance(shape, ir.Ref)]
    return bool(distinct) and not distinct.isdisjoint(
        graph.reachable(names, catalog.uses)
    )


def _source(value: Any) -> str | None:
    """Return the source of a value that JSON does not have, and None for any other."""
    cls = type(value).__name__
    match value:
        case enum.Enum() if value is UNSET:
            return "_runtime.UNSET"
        case enum.Enum() if getattr(value, "is_known", True):
            return f"{cls}.{value.name}"
        case enum.Enum():
            return f"{cls}({literals.value(value.value)})"
        case StandIn():
            return f"{cls}({_arguments(vars(value))})"
        case set():
            items = sorted(literals.value(item, _source) for item in value)
            return f"{{{', '.join(items)}}}" if items else "set()"
        case RawJson():
            return f"_runtime.RawJson({literals.string(value)})"
        case uuid.UUID() | decimal.Decimal():
            return f'{type(value).__module__}.{cls}("{value}")'
        case bytes():
            return f'bytes.fromhex("{value.hex()}")'
        case float() if not math.isfinite(value):
            return f'float("{value}")'
        case datetime.date() | datetime.time() | datetime.timedelta():
            return _temporal(value)
    return None


def _temporal(value: datetime.date | datetime.time | datetime.timedelta) -> str:
    if isinstance(value, datetime.timedelta):
        source = (
            f"datetime.timedelta({value.days}, {value.seconds}, {value.microseconds})"
        )
    else:
        cls = next(c for c in type(value).__mro__ if c.__module__ == "datetime")
        source = f'datetime.{cls.__name__}.fromisoformat("{value.isoformat()}")'
    extra = getattr(value, "__dict__", None)
    return f"_runtime.precise({source}, {_arguments(extra)})" if extra else source


def _arguments(values: dict[str, Any]) -> str:
    return ", ".join(
        f"{name}={literals.value(v, _source)}" for name, v in values.items()
    )
