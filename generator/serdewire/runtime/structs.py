"""Structs: objects with known keys, which decode to dataclasses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import Any

from .base import Shape, quote
from .containers import Map, Option
from .errors import DecodeError, EncodeError, step
from .fields import UNSET, Field, Tag
from .flattening import FlattenedMap, FlattenedOption
from .scalars import STRING
from .unit_enums import UnitEnum
from .values import Repeated, pairs_of

_ABSENT = object()
_new = object.__new__  # Filling in an empty instance is quicker than calling its class.


class _RepeatedFields(Repeated):
    """An object with a repeated key, which is an error only if a field reads that key."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self._counts = Counter(key for key, _ in pairs)

    def get(self, key: str, default: Any = None, /) -> Any:
        if self._counts[key] > 1:
            raise DecodeError("repeated field", kind="repeated")
        return super().get(key, default)


def as_object(data: Any) -> dict[str, Any]:
    """Return an object whose ``get`` refuses a key that comes twice."""
    if not isinstance(data, dict):
        raise DecodeError.expected("an object", data)
    return _RepeatedFields(data.pairs) if isinstance(data, Repeated) else data


def unknown_field(data: dict[str, Any], known: Collection[str]) -> DecodeError:
    """Return the error for the first key that is not known."""
    return DecodeError(
        "unknown field", step(next(k for k in data if k not in known)), "unknown-field"
    )


def check_instance(value: Any, cls: type) -> None:
    """A value of a generic class may stand for one of a use that derives from it."""
    if isinstance(value, cls) or type(value) is getattr(cls, "_generic", None):
        return
    if type(value).__name__ == cls.__name__:
        wanted, found = (f"{c.__module__}.{c.__name__}" for c in (cls, type(value)))
        raise EncodeError(f"expected an instance of {wanted}, found one of {found}")
    raise EncodeError.expected(f"an instance of {cls.__name__}", value)


class Struct(Shape):
    """Fields in the order in which they are written.

    Other keys are dropped, unless ``deny_unknown_fields`` refuses them or the map
    ``extra`` keeps them, as a flattened map does in Rust.
    """

    def __init__(
        self,
        cls: type,
        *members: Field | FlattenedOption | FlattenedMap,
        extra: Map | None = None,
        deny_unknown_fields: bool = False,
    ) -> None:
        self.cls, self.members = cls, members
        self.extra, self.deny_unknown_fields = extra, deny_unknown_fields
        self._is_prepared = False

    def _prepare(self) -> None:
        """Work out on first use what the loops below would otherwise ask each field."""
        own = [member for member in self.members if isinstance(member, Field)]
        self._options = [m for m in self.members if isinstance(m, FlattenedOption)]
        fields = own + [field for option in self._options for field in option.fields]
        self._aliases = {alias: f.key for f in fields for alias in f.aliases}
        self._keys = frozenset([*self._aliases, *(f.key for f in fields)])
        self._reading = [_reading_step(field) for field in own]
        extra_step = None, None, "", False, self._extra_text
        steps = [
            extra_step if isinstance(member, FlattenedMap) else _writing_step(member)
            for member in self.members
        ]
        self._writing = list(filter(None, steps))
        self._ends_in_extra = bool(self.extra) and extra_step not in steps
        is_frozen = self.cls.__setattr__ is not object.__setattr__
        self._set: Any = object.__setattr__ if is_frozen else setattr
        self._is_prepared = True

    def decode(self, data: Any) -> Any:
        if not self._is_prepared:
            self._prepare()
        if self._aliases or type(data) is not dict:
            data = as_object(self._without_aliases(data))
        if self.deny_unknown_fields and not self._keys.issuperset(data):
            raise unknown_field(data, self._keys)
        out, key, found = _new(self.cls), "", len(self._reading)
        set_attribute = self._set
        try:
            for key, name, known, decode, fill in self._reading:
                item = data.get(key, _ABSENT)
                if type(item) is str:
                    if known is not None:
                        item = known[item] if item in known else decode(item)
                elif item is _ABSENT:
                    item = fill and fill()
                    found -= 1
                else:
                    item = decode(item)
                if name:
                    set_attribute(out, name, item)
        except DecodeError as error:
            raise error.within(key) from None
        if self._options:
            self._decode_options(data, out)
        if self.extra:
            has_more = len(data) > found
            extra = self.extra.decode(data, self._keys) if has_more else {}
            set_attribute(out, "extra", extra)
        return out

    def _decode_options(self, data: dict[str, Any], out: Any) -> None:
        for option in self._options:
            for name, item in option.decode(data).items():
                self._set(out, name, item)

    def _without_aliases(self, data: Any) -> Any:
        """Give each aliased key its field's own name. Having both is then a repeat."""
        names = self._aliases
        if not isinstance(data, dict) or names.keys().isdisjoint(data):
            return data
        return Repeated([(names.get(key, key), item) for key, item in pairs_of(data)])

    def encode(self, value: Any) -> str:
        if not self._is_prepared:
            self._prepare()
        if type(value) is not self.cls:
            check_instance(value, self.cls)
        members = []
        for key, name, prefix, is_text, encode in self._writing:
            try:
                if not name:
                    if text := prefix or encode(value):
                        members.append(text)
                    continue
                item = getattr(value, name, _ABSENT)
                if is_text and type(item) is str:
                    members.append(prefix + quote(item))
                elif item is _ABSENT:
                    raise EncodeError(f"the attribute {name} is not set")
                elif text := encode(item):
                    members.append(prefix + text)
            except EncodeError as error:
                raise (error if key is None else error.within(key)) from None
        if self._ends_in_extra and (text := self._extra_text(value)):
            members.append(text)
        return f"{{{','.join(members)}}}"

    def sort_key(self, value: Any) -> Any:
        """A derived ``Ord`` compares the fields in turn."""
        fields = (m for m in self.members if isinstance(m, Field) and m.name)
        pairs = [(f.shape, getattr(value, f.name or "")) for f in fields]
        keys = [() if v is None or v is UNSET else (s.sort_key(v),) for s, v in pairs]
        try:
            return *keys, self.encode(value)  # The text settles what flattening holds.
        except EncodeError:  # A write-only field is absent from what was read.
            return *keys, repr(value)

    def _extra_text(self, value: Any) -> str:
        extra: Any = getattr(value, "extra", None)
        if self.extra is None or (type(extra) is dict and not extra):
            return ""
        text = self.extra.encode(extra)
        for key in extra:
            if self._is_field_of(value, key):
                raise EncodeError("a key of extra is also a field's name", step(key))
        return text[1:-1]

    def _is_field_of(self, value: Any, key: str) -> bool:
        return key in self._keys


def _without_option(shape: Shape) -> Shape:
    shape = shape.resolved()
    return shape.inner.resolved() if isinstance(shape, Option) else shape


def _reading_step(field: Field) -> tuple[Any, ...]:
    """Strings are the commonest values, so ``decode`` settles them without a call.

    A step therefore maps the strings that have a known value, or has None if any
    string is taken as it is. It has no ``fill`` where a missing key is None.
    """
    inner, known = _without_option(field.shape), {}
    if isinstance(field, Tag):
        known = {field.value: field.value}
    elif isinstance(inner, UnitEnum):
        known = inner.members
    fill = None if field.missing == "none" else field.fill
    decode = field.shape.resolved().decode
    return field.key, field.name, None if inner is STRING else known, decode, fill


def _writing_step(field: Field | FlattenedOption) -> tuple[Any, ...] | None:
    """``prefix`` is the text before the value. For a tag, it includes the value.

    A flattened Option has no key, name or prefix, and is given the whole instance.
    """
    if isinstance(field, FlattenedOption):
        return None, None, "", False, field.encode
    if field.skip == "always":
        return None
    prefix = f"{quote(field.key)}:"
    if isinstance(field, Tag):
        prefix += field.shape.encode(field.value)
    is_text = _without_option(field.shape) is STRING and field.skip in ("never", "none")
    encode = field.shape.resolved().encode if field.skip == "never" else field.encode
    return field.key, field.name, prefix, is_text, encode
