"""Enums whose variants hold data, in serde's ways of tagging them.

Each variant is a shape that reads and writes its own tag. An enum only chooses: by
the tag when it reads, and by the value's class when it writes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from functools import cached_property, partial
from typing import Any

from .base import Shape, quote
from .closest import closest_failure
from .errors import DecodeError, EncodeError, WireError, choices, step
from .scalars import Literal
from .structs import Struct, as_object, check_instance, unknown_field
from .trees import put
from .values import from_pairs, pairs_of

# What each untagged enum made of each value, for as long as the outermost one runs.
# Without it, enums nested in enums would try the same value exponentially often.
_outcomes: ContextVar[dict[tuple[int, int], tuple[Any, Any]] | None] = ContextVar(
    "outcomes", default=None
)


class UnitVariant(Shape):
    """A variant of an externally tagged enum that has no data: ``"Stop"``."""

    def __init__(self, cls: type, name: str) -> None:
        self.cls, self.name = cls, name
        self._text = Literal(name)

    def decode(self, data: Any) -> Any:
        self._text.decode(data)
        return self.cls()

    def encode(self, value: Any) -> str:
        check_instance(value, self.cls)
        return quote(self.name)


class StructVariant(Shape):
    """A variant of an externally tagged enum that has fields: ``{"Move": {"x": 1}}``."""

    def __init__(self, name: str, body: Struct) -> None:
        self.cls, self.name, self.body = body.cls, name, body

    def decode(self, data: Any) -> Any:
        data = as_object(data)
        if self.name not in data:
            raise DecodeError("missing field", step(self.name), "missing")
        try:
            value = self.body.decode(data.get(self.name))
        except DecodeError as error:
            raise error.within(self.name) from None
        if len(data) > 1:
            raise unknown_field(data, [self.name])
        return value

    def encode(self, value: Any) -> str:
        try:
            return f"{{{quote(self.name)}:{self.body.encode(value)}}}"
        except EncodeError as error:
            raise error.within(self.name) from None

    def sort_key(self, value: Any) -> Any:
        return self.body.sort_key(value)


class Enum(Shape):
    """What all taggings share, which is writing. ``name`` is for error messages."""

    def __init__(self, name: str, variants: Iterable[Shape]) -> None:
        self.name, self.variants = name, tuple(variants)

    @cached_property
    def leaves(self) -> list[Shape]:
        """The variants, with each one that is itself an enum replaced by its own."""
        found: dict[Shape, None] = {}
        for variant in (variant.resolved() for variant in self.variants):
            nested = variant.leaves if isinstance(variant, Enum) else [variant]
            found.update(dict.fromkeys(nested))
        return list(found)

    @cached_property
    def _by_class(self) -> dict[type, Shape]:
        return {leaf.cls: leaf for leaf in self.leaves if leaf.cls}

    @cached_property
    def _plain_encoders(self) -> list[Callable[[Any], Any]]:
        """The encoders of the variants that can write a value of no generated class."""
        return [
            leaf.encode
            for leaf in self.leaves
            if leaf.cls is None or issubclass(leaf.cls, str | int | float)
        ]

    def encode(self, value: Any) -> str:
        for cls in type(value).__mro__:
            if cls in self._by_class:
                return self._by_class[cls].encode(value)
        for cls, leaf in self._by_class.items():
            if type(value) is getattr(cls, "_generic", None):
                return leaf.encode(value)
            if cls.__name__ == type(value).__name__ and not isinstance(
                value, str | int
            ):
                check_instance(value, cls)  # It comes from another package.
        text: str = self._first_result(self._plain_encoders, value, EncodeError)
        return text

    def sort_key(self, value: Any) -> Any:
        """A derived ``Ord`` compares the variants first, and then their data."""
        for rank, leaf in enumerate(self.leaves):
            if leaf.cls and isinstance(value, leaf.cls):
                return rank, leaf.sort_key(value)
        return len(self.leaves), self.encode(value)

    def _first_result(
        self,
        converters: Sequence[Callable[[Any], Any]],
        data: Any,
        error: type[WireError],
    ) -> Any:
        """Return the result of the first converter that does not refuse ``data``."""
        outcomes = _outcomes.get()
        if outcomes is None:
            token = _outcomes.set({})
            try:
                return self._first_result(converters, data, error)
            finally:
                _outcomes.reset(token)
        key = id(converters), id(data)
        if key in outcomes:
            outcome = outcomes[key][1]
            if isinstance(outcome, WireError):
                raise outcome.with_traceback(None)
            return outcome
        failures: list[WireError] = []
        for convert in converters:
            try:
                outcome = convert(data)
            except WireError as failure:
                failures.append(failure)
            else:
                if isinstance(data, dict | list | tuple) and data:
                    outcomes[key] = data, outcome  # Holding it keeps its id unique.
                return outcome
        refusal = self._refusal(failures, data, error)
        outcomes[key] = data, refusal
        raise refusal

    def _refusal(
        self, failures: Sequence[WireError], data: Any, error: type[WireError]
    ) -> WireError:
        """Return the failure of the variant that was plainly meant, or else a general one."""
        meant = [f for f in failures if f.chosen] or [f for f in failures if f.path]
        if len(meant) == 1:
            return meant[0]
        # Variants that want another JSON type altogether say nothing about the cause.
        kinds = {f.kind for f in failures if f.path or f.kind != "type"}
        is_new = kinds == {"unknown-variant"}
        wanted = f"a variant of {self.name}"
        refusal = error.expected(
            wanted, data, "unknown-variant" if is_new else "no-variant"
        )
        if error is DecodeError and failures:
            refusal.find_closest = partial(
                closest_failure, self.variants, failures, data
            )
        return refusal


class Untagged(Enum):
    """``#[serde(untagged)]``: the first variant that reads the input wins."""

    def __init__(self, name: str, *variants: Shape) -> None:
        super().__init__(name, variants)

    @cached_property
    def _decoders(self) -> list[Callable[[Any], Any]]:
        return [variant.resolved().decode for variant in self.variants]

    def decode(self, data: Any) -> Any:
        return self._first_result(self._decoders, data, DecodeError)


class Tagged(Enum):
    """``#[serde(tag = "t")]``, with or without ``content``: ``{"t": "Move", ...}``.

    ``aliases`` are further names that are read, and ``other`` names the variant that
    an unknown tag reads as.
    """

    def __init__(
        self,
        name: str,
        tag: str,
        by_tag: Mapping[Any, Shape],
        *,
        aliases: Mapping[str, Any] | None = None,
        other: str | int | None = None,
    ) -> None:
        super().__init__(name, by_tag.values())
        self.tag, self.by_tag = tag, by_tag
        self.aliases, self.other = aliases or {}, other
        # Python finds the key 1 for 1.0 and for true, so the type is checked as well.
        self._tag_types = {type(value) for value in by_tag}

    def decode(self, data: Any) -> Any:
        if not isinstance(data, dict):
            raise DecodeError.expected("an object", data)
        if self.tag not in data:
            raise DecodeError("missing field", step(self.tag), "missing")
        tag = data[self.tag]
        has_right_type = type(tag) in self._tag_types
        if not has_right_type or tag not in self.by_tag:
            known = self.aliases.get(tag, self.other) if has_right_type else None
            if known is None:
                raise DecodeError.not_among(self.by_tag, tag).within(self.tag)
            tag, data = known, put(data, (self.tag,), known)
        return _as_chosen(self.by_tag[tag], data)


class ExternallyTagged(Enum):
    """serde's default: a unit variant is its name, and any other is ``{name: data}``.

    ``aliases`` and ``other`` are as for Tagged.
    """

    def __init__(
        self,
        name: str,
        units: Mapping[str, Shape],
        by_key: Mapping[str, Shape],
        *,
        aliases: Mapping[str, str] | None = None,
        other: str | None = None,
    ) -> None:
        super().__init__(name, [*units.values(), *by_key.values()])
        self.units, self.by_key = units, by_key
        self.aliases, self.other = aliases or {}, other

    def decode(self, data: Any) -> Any:
        if type(data) is str:
            name = self.aliases.get(data, data)
            if name not in self.units and name not in self.by_key:
                name = name if self.other is None else self.other
            if name in self.units:
                return self.units[name].decode(name)
        members: dict[str, Any] = data if isinstance(data, dict) else {}
        for key in members:
            if (name := self.aliases.get(key, key)) in self.by_key:
                if name != key:
                    data = from_pairs(
                        [(name if k == key else k, v) for k, v in pairs_of(members)]
                    )
                return _as_chosen(self.by_key[name], data)
        wanted = [choices(self.units)] if self.units else []
        wanted.append(f"an object with the key {choices(self.by_key)}")
        # A name that it knows, in the wrong form, is a corrupt message and not a new one.
        names = [data] if type(data) is str else data if isinstance(data, dict) else ()
        is_new = bool(names) and {*self.units, *self.by_key}.isdisjoint(names)
        raise DecodeError.expected(
            " or ".join(wanted), data, "unknown-variant" if is_new else "type"
        )


def _as_chosen(variant: Shape, data: Any) -> Any:
    """Decode the variant that a tag has selected, and mark any error as coming from it."""
    try:
        return variant.decode(data)
    except DecodeError as error:
        error.chosen = True
        raise
