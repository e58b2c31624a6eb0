"""Whether a reader's struct or map takes all that a writer's can hold."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from .. import ir
from ..runtime.errors import show
from ..samples import trees
from ..samples.values import UNKNOWN_KEY, Values
from . import scalars
from .findings import Suspicion


class Inner(NamedTuple):
    """Two shapes that meet under ``key``: a property or an index."""

    writer: ir.Shape
    reader: ir.Shape
    key: str | int
    holder: ir.Shape

    def container(self, values: Values) -> Any:
        """Return a small value of the writer's container, with room at ``key``."""
        base = (
            values.smallest(self.holder) if values.sizes.has_value(self.holder) else {}
        )
        if isinstance(self.key, int) and len(base) < self.key:
            return [values.smallest(self.writer)] * self.key
        return base if isinstance(self.key, str) else list(base)


def fields_of(shape: ir.Shape) -> dict[str, ir.Field]:
    """Return the fields that a shape writes, by key."""
    fields = shape.fields if isinstance(shape, ir.Record) else ()
    return {f.key: f for f in fields if f.presence.skip != "always"}


def extra_of(shape: ir.Shape) -> ir.Map | None:
    if isinstance(shape, ir.Map):
        return shape
    return shape.extra if isinstance(shape, ir.Record) else None


def may_be_absent(field: ir.Field) -> bool:
    return field.presence.skip != "never" and not field.presence.is_required


def written_shape(field: ir.Field) -> ir.Shape:
    """Return what a field holds when it is written: a skipped None never is."""
    skips_none = field.presence.skip in ("none", "empty") and isinstance(
        field.shape, ir.Option
    )
    return field.shape.children()[0] if skips_none else field.shape


class Objects:
    """One pair. ``values`` are the writer's; ``is_backward`` means that it is the old one."""

    def __init__(
        self, writer: ir.Shape, reader: ir.Shape, values: Values, is_backward: bool
    ) -> None:
        self._writer, self._reader, self._values = writer, reader, values
        self._is_backward = is_backward
        self._ours, self._theirs = fields_of(writer), fields_of(reader)
        self._known = reader.by_key if isinstance(reader, ir.Record) else {}
        self._is_closed = isinstance(reader, ir.Record) and reader.denies_unknown

    def compare(self) -> Iterator[Suspicion | Inner]:
        for field in self._ours.values():
            yield from self._written(field)
        for field in self._theirs.values():
            yield from self._read(field)
        yield from self._extra()
        yield from self._count()

    def _samples_with(self, key: str, shape: ir.Shape) -> list[Any]:
        values = self._values
        if not values.sizes.has_value(shape):
            return []
        items = values.smallest(shape), values.full(shape, levels=0)
        return [values.smallest(self._writer) | {key: item} for item in items]

    def _written(self, field: ir.Field) -> Iterator[Suspicion | Inner]:
        key, shape, reader = field.key, written_shape(field), self._reader
        other, extra, places = (
            self._known.get(key),
            extra_of(reader),
            (field.place, None),
        )
        is_forbidden = f"no {key}" in reader.rule("properties") or (
            extra is not None and isinstance(extra.key, ir.Int) and not key.isdecimal()
        )
        if is_forbidden or (self._is_closed and key not in self._theirs):
            message = f"the reader refuses the key {show(key)}"
            yield Suspicion(
                "field-unknown",
                message,
                places,
                lambda: self._samples_with(key, shape),
                key,
            )
        elif other is not None:
            yield Inner(shape, other.shape, key, self._writer)
        elif extra is not None:
            yield Inner(shape, extra.value, key, self._writer)
        elif not field.is_tag:
            counterpart = self._renamed(field)
            # A field that the old reader never had is a plain addition.
            if self._is_backward or counterpart:
                message = f"the reader drops {show(key)}"
                message += (
                    f", and has {show(counterpart)} instead" if counterpart else ""
                )
                yield Suspicion("field-dropped", message, places)

    def _renamed(self, field: ir.Field) -> str | None:
        """Return the one key that seems to have taken a field's place."""
        lost = self._ours.keys() - self._known.keys()
        new = [f for key, f in self._theirs.items() if key not in self._ours]
        if len(lost) == len(new) == 1 and repr(new[0].shape) == repr(field.shape):
            return new[0].key
        return None

    def _read(self, field: ir.Field) -> Iterator[Suspicion | Inner]:
        key, extra = field.key, extra_of(self._writer)
        names = [key] if field.presence.is_required else [key, *field.aliases]
        own = next((self._ours[name] for name in names if name in self._ours), None)
        places = own.place if own else None, field.place
        if own is None and extra and f"no {key}" not in self._writer.rule("properties"):
            if not isinstance(extra.key, ir.Int):
                yield Inner(extra.value, field.shape, key, self._writer)
        if own is None or may_be_absent(own):
            if field.presence.is_required or field.presence.missing == "refuse":
                how = "can leave out" if own else "never writes"
                message = f"the reader needs {show(key)}, which the writer {how}"
                if not self._ours.keys().isdisjoint(field.aliases):
                    message += (
                        "; its decoder takes the alias, but its validator does not"
                    )
                smallest = self._values.smallest
                yield Suspicion(
                    "field-required",
                    message,
                    places,
                    lambda: [smallest(self._writer)],
                    key,
                )
                return
        if own is not None and not own.is_tag:
            ours, theirs = (f.presence.default for f in (own, field))
            both_have_one = own.presence.missing != "refuse" != field.presence.missing
            matters = may_be_absent(own) or (self._is_backward and both_have_one)
            if matters and not trees.same(ours, theirs):
                message = f"a missing {show(key)} means {trees.to_text(ours)[:60]} to the writer"
                message += f", and {trees.to_text(theirs)[:60]} to the reader"
                yield Suspicion("default-changed", message, places)

    def _extra(self) -> Iterator[Suspicion | Inner]:
        ours, theirs = extra_of(self._writer), extra_of(self._reader)
        if ours is None:
            return
        places = self._writer.place, self._reader.place
        [key] = self._values.keys(ours, [UNKNOWN_KEY])
        if theirs is not None:
            yield Inner(ours.value, theirs.value, key, self._writer)
            if isinstance(wanted := theirs.key, ir.Int):
                keys = (
                    [key]
                    if not isinstance(ours.key, ir.Int)
                    else [
                        str(edge)
                        for edge in (ours.key.low, ours.key.high)
                        if not wanted.low <= edge <= wanted.high
                    ]
                )
                for key in keys[:1]:
                    message = f"the reader takes integer keys from {wanted.low} to {wanted.high} only"
                    yield Suspicion(
                        "field-unknown",
                        message,
                        places,
                        lambda: self._samples_with(keys[0], ours.value),
                        key,
                    )
            for rule in (
                scalars.unmet_rules(ours, theirs) if theirs is not self._reader else ()
            ):
                message = (
                    f"the reader has a rule ({rule.keyword}) that the writer lacks"
                )
                yield Suspicion(
                    "rule-added",
                    message,
                    places,
                    lambda: self._samples_with(key, ours.value),
                )
        elif self._is_closed:
            message = "the writer keeps unknown keys, and the reader refuses them"
            yield Suspicion(
                "field-unknown",
                message,
                places,
                lambda: self._samples_with(key, ours.value),
                key,
            )
        elif self._is_backward:
            yield Suspicion("extra-dropped", "the reader drops unknown keys", places)

    def _count(self) -> Iterator[Suspicion]:
        writer, values = self._writer, self._values
        least, most = scalars.counts(writer, "Properties")
        least = max(least, sum(not may_be_absent(f) for f in self._ours.values()))
        most = min(most, math.inf if extra_of(writer) else len(self._ours))
        theirs = scalars.counts(self._reader, "Properties")
        if counts := scalars.beyond((least, most), theirs):

            def sized() -> Iterator[Any]:
                yield from (values.smallest(writer), values.full(writer, levels=1))
                if (extra := extra_of(writer)) and values.sizes.has_value(extra.value):
                    keys = values.keys(
                        extra, [f"k{n}" for n in range(min(counts[-1], 9999))]
                    )
                    yield values.smallest(writer) | dict.fromkeys(
                        keys, values.smallest(extra.value)
                    )

            message = f"the reader takes {scalars.describe_range(theirs)} keys"
            yield Suspicion(
                "length-narrowed", message, (writer.place, self._reader.place), sized
            )
