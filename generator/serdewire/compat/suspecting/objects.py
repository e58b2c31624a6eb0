"""Whether a reader's struct or map takes all that a writer's can hold."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple

from ... import ir
from ...samples.values import UNKNOWN_KEY, Values
from ..findings import Requirement, Suspicion
from ..leaves import extra_of, fields_of, may_be_absent, written_shape
from ..logic.formulas import has, size
from ..wording import contrast, show
from . import absence, scalars
from .keys import MapKeys


class InnerPair(NamedTuple):
    """A writer's shape and a reader's that stand under the same property or index.

    ``container`` is the writer's shape that holds them. ``field`` is set if the key is a
    field to the reader, and an unknown key to the writer.
    """

    writer: ir.Shape
    reader: ir.Shape
    key: str | int
    container: ir.Shape
    field: ir.Field | None = None

    def smallest_container(self, values: Values) -> Any:
        """Return a small value of the writer's container, with room at ``key``."""
        has_value = values.sizes.has_value(self.container)
        base = values.smallest(self.container) if has_value else {}
        if isinstance(self.key, int) and len(base) < self.key:
            return [values.smallest(self.writer)] * self.key
        return base if isinstance(self.key, str) else list(base)


Step = Suspicion | InnerPair
"""What comparing two shapes yields: a suspicion, or a pair to compare next."""


class ObjectComparer:
    """Compares one pair of objects. ``is_backward`` means that the writer is the old side."""

    def __init__(
        self,
        writer: ir.Shape,
        reader: ir.Shape,
        values: Values,
        keys: MapKeys,
        is_backward: bool,
    ) -> None:
        self._writer, self._reader, self._values = writer, reader, values
        self._keys, self._is_backward = keys, is_backward
        self._ours, self._theirs = fields_of(writer), fields_of(reader)
        self._known = reader.by_key if isinstance(reader, ir.Record) else {}
        self._is_closed = isinstance(reader, ir.Record) and reader.denies_unknown

    def compare(self) -> Iterator[Step]:
        for field in self._ours.values():
            yield from self._compare_writers_field(field)
        for field in self._theirs.values():
            yield from self._compare_readers_field(field)
        yield from absence.incomplete_groups(self._writer, self._ours, self._reader)
        yield from self._compare_unknown_keys()
        yield from self._compare_key_counts()

    def _samples_with(self, key: str, shape: ir.Shape) -> list[Any]:
        values = self._values
        if not values.sizes.has_value(shape):
            return []
        items = values.smallest(shape), values.full(shape, levels=0)
        return [values.smallest(self._writer) | {key: item} for item in items]

    def _compare_writers_field(self, field: ir.Field) -> Iterator[Step]:
        key, shape, reader = field.key, written_shape(field), self._reader
        other, extra = self._known.get(key), extra_of(reader)
        places = field.place, None
        is_forbidden = key in reader.rule(ir.FORBIDDEN_KEY) or (
            other is None and extra and not self._keys.reader_takes(extra, key)
        )
        if other is None and self._was_always_ignored(field):
            return
        is_known = key in self._theirs or (
            other
            and (
                (other.name.is_split and key == other.name.serialize)
                or other.is_ignored
            )
        )
        if is_forbidden or (self._is_closed and not is_known):
            message = f"the reader refuses the key {show(key)}"
            yield Suspicion(
                "field-unknown",
                message,
                places,
                lambda: self._samples_with(key, shape),
                key,
                Requirement(self._writer, ~has(key)),
            )
        elif other is not None:
            # A rule of the reader says when the shape of a conditional field applies.
            if not other.presence.is_conditional:
                yield InnerPair(shape, other.shape, key, self._writer)
        else:
            # The validator checks the value even of a key that the decoder drops.
            if extra is not None:
                yield InnerPair(shape, extra.value, key, self._writer)
            is_kept = extra is not None and key.startswith(extra.prefix)
            if not is_kept and not field.is_tag:
                yield from self._dropped_field(field)

    def _dropped_field(self, field: ir.Field) -> Iterator[Suspicion]:
        """Report a removed or renamed field. One that the old reader never had is fine."""
        places = field.place, None
        if counterpart := self._renamed(field):
            lost, gained = contrast(field.key, counterpart)
            message = f"the reader drops {lost}, and has {gained} instead"
            yield Suspicion("field-dropped", message, places)
        elif self._is_backward:
            message = f"the reader drops {show(field.key)}"
            yield Suspicion("field-dropped", message, places)

    def _was_always_ignored(self, field: ir.Field) -> bool:
        """Tell whether the writer's own Rust treats a key just as the reader's does."""
        writer = self._writer
        return (
            field.is_ignored
            and isinstance(writer, ir.Record)
            and writer.denies_unknown >= self._is_closed
            and bool(writer.extra) >= bool(extra_of(self._reader))
        )

    def _renamed(self, field: ir.Field) -> str | None:
        """Return the one key that seems to have taken a field's place."""
        new = self._only_new_field
        return new.key if new and repr(new.shape) == repr(field.shape) else None

    @cached_property
    def _only_new_field(self) -> ir.Field | None:
        lost = self._ours.keys() - self._known.keys()
        new = [f for key, f in self._theirs.items() if key not in self._ours]
        return new[0] if len(lost) == len(new) == 1 else None

    def _compare_readers_field(self, field: ir.Field) -> Iterator[Step]:
        if field.presence.is_conditional:
            return
        key, extra = field.key, extra_of(self._writer)
        # The validator knows both names of a split rename, but no other alias.
        spellings = (
            [field.name.serialize] if field.presence.is_required else field.aliases
        )
        names = [key, *spellings]
        own = next((self._ours[name] for name in names if name in self._ours), None)
        places = own.place if own else None, field.place
        if own is None and extra and key not in self._writer.rule(ir.FORBIDDEN_KEY):
            is_field = (
                isinstance(self._writer, ir.Record) and key in self._writer.by_key
            )
            if not is_field and self._keys.writer_can_have(extra, key):
                yield InnerPair(extra.value, field.shape, key, self._writer, field)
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
                    Requirement(self._writer, has(key)),
                )
                return
        if own is not None and not own.is_tag and not own.presence.is_conditional:
            catalogs = self._values.catalog, self._keys.reader
            yield from absence.changed_meaning(own, field, catalogs, self._is_backward)

    def _compare_unknown_keys(self) -> Iterator[Step]:
        ours, theirs = extra_of(self._writer), extra_of(self._reader)
        if ours is None:
            return
        places = self._writer.place, self._reader.place
        [key] = self._values.keys(ours, [UNKNOWN_KEY])
        if (enum_keys := self._keys.enum_keys(ours)) is not None:
            # The keys that are fields of the reader were compared with those fields.
            if not (unknown := [key for key in enum_keys if key not in self._known]):
                return
            key = unknown[0]
        if theirs is not None:
            yield InnerPair(ours.value, theirs.value, key, self._writer)
            yield from self._compare_prefixes(ours, theirs)
            if self._keys.become_hand_written(ours, theirs):
                message = "the reader reads these keys with Rust code of its own"
                yield Suspicion("undecided", message, places)
            if (refused := self._keys.refused(ours, theirs)) is not None:
                message = f"the reader takes {self._keys.describe(theirs)} only"
                samples = partial(self._samples_with, refused, ours.value)
                yield Suspicion("field-unknown", message, places, samples, refused)
            # If the reader is itself the map, its rules were compared already.
            is_flattened = theirs is not self._reader
            for rule in scalars.unmet_rules(ours, theirs) if is_flattened else ():
                samples = partial(self._samples_with, key, ours.value)
                requirement = Requirement(self._writer, rule)
                message = scalars.describe_unmet(rule)
                yield Suspicion(
                    "rule-added", message, places, samples, requirement=requirement
                )
        elif self._is_closed:
            message = "the writer keeps unknown keys, and the reader refuses them"
            message = (
                f"the reader refuses the key {show(key)}" if enum_keys else message
            )
            samples = partial(self._samples_with, key, ours.value)
            yield Suspicion("field-unknown", message, places, samples, key)
        elif self._is_backward:
            yield Suspicion("extra-dropped", "the reader drops unknown keys", places)

    def _compare_prefixes(self, ours: ir.Map, theirs: ir.Map) -> Iterator[Suspicion]:
        """Report the writer's unknown keys that lack the prefix of those that are kept."""
        enum_keys = self._keys.enum_keys(ours)
        starts = [k for k in enum_keys or () if k not in self._known] or [ours.prefix]
        if all(start.startswith(theirs.prefix) for start in starts):
            return
        # A new writer that only keeps more keys than before makes a plain addition.
        if self._is_backward or not theirs.prefix.startswith(ours.prefix):
            prefix = show(theirs.prefix)
            message = f"the reader drops unknown keys that do not start with {prefix}"
            places = self._writer.place, self._reader.place
            yield Suspicion("extra-dropped", message, places)

    def _compare_key_counts(self) -> Iterator[Suspicion]:
        writer, values = self._writer, self._values
        least, most = scalars.count_range(writer, "Properties")
        least = max(least, sum(not may_be_absent(f) for f in self._ours.values()))
        most = min(most, math.inf if extra_of(writer) else len(self._ours))
        theirs = scalars.count_range(self._reader, "Properties")
        if counts := scalars.counts_outside((least, most), theirs):

            def with_those_counts() -> Iterator[Any]:
                yield from (values.smallest(writer), values.full(writer, levels=1))
                if (extra := extra_of(writer)) and values.sizes.has_value(extra.value):
                    keys = values.keys(
                        extra, [f"k{n}" for n in range(min(counts[-1], 9999))]
                    )
                    yield values.smallest(writer) | dict.fromkeys(
                        keys, values.smallest(extra.value)
                    )

            message = f"the reader takes {scalars.describe_range(theirs)} keys"
            places = writer.place, self._reader.place
            requirement = Requirement(writer, size(*theirs))
            yield Suspicion(
                "length-narrowed",
                message,
                places,
                with_those_counts,
                requirement=requirement,
            )
