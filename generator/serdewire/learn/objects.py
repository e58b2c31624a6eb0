"""Sending the testee variations of one struct."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .. import ir
from ..samples import trees
from ..samples.routes import Route
from ..samples.values import UNKNOWN_KEY
from .experiments import Context, Experiment, Reply, ask

REFUSED: Any = object()


@dataclass
class Sample:
    """A value of a struct, ``base``, and a route on which the testee is known to read it."""

    context: Context
    struct: ir.Struct
    route: Route
    base: dict[str, Any]

    @property
    def fields(self) -> list[ir.Field]:
        """The fields that can be varied."""
        sizes, fields = self.context.values.sizes, self.struct.value_fields
        return [f for f in fields if sizes.has_value(f.shape) and not f.is_tag]

    def ask(self, objects: Iterable[Any]) -> Experiment[list[Any]]:
        """Return what the testee writes for each object, or REFUSED."""
        return list(map(self.written, (yield from ask(self.route, objects))))

    def is_strict(self) -> Experiment[bool]:
        """Tell whether a fault in this struct makes the testee refuse the message.

        If it does not, an output may come from a default or from another variant.
        """
        [reply] = yield from ask(self.route, [True])
        return not reply.is_read and not self.context.is_ambiguous(self.route)

    def written(self, reply: Reply) -> Any:
        """Return this struct under the keys that Rust reads, or REFUSED.

        Another variant of a union counts as a refusal.
        """
        fields = self.struct.value_fields
        if not isinstance(reply.value, dict):
            return REFUSED
        if any(reply.value.get(f.key) != f.tag_value for f in fields if f.is_tag):
            return REFUSED
        names = {f.name.serialize: f.key for f in fields if f.name.is_split}
        return {names.get(key, key): value for key, value in reply.value.items()}

    def changed(self, field: ir.Field, value: Any) -> dict[str, Any]:
        """Return the base with one field set, or removed if ``value`` is GONE."""
        group, values = self.struct.group_of(field.key), self.context.values
        needed = {
            key: values.smallest(self.struct.by_key[key].shape)
            for key in (group.required if group else ())
        }
        result: dict[str, Any] = trees.put(needed | self.base, (field.key,), value)
        return result


def candidates(
    context: Context, struct: ir.Struct, routes: list[Route]
) -> list[Sample]:
    values = context.values
    bases = [values.smallest(struct), *(values.full(struct, levels=n) for n in (0, 2))]
    unread = [f.key for f in struct.fields if f.presence.skip == "always"]
    bases = [{k: v for k, v in base.items() if k not in unread} for base in bases]
    return [Sample(context, struct, route, base) for base in bases for route in routes]


def find_sample(
    context: Context, struct: ir.Struct, routes: list[Route]
) -> Experiment[Sample | None]:
    """Return the smallest value that the testee reads as this struct, if any."""
    samples = candidates(context, struct, routes)
    replies = yield [(sample.route, sample.base) for sample in samples]
    for sample, reply in zip(samples, replies, strict=True):
        if sample.written(reply) is not REFUSED:
            if not (yield from _is_read_by_another_variant(sample)):
                return sample
    return None


def _is_read_by_another_variant(sample: Sample) -> Experiment[bool]:
    """An untagged enum may have a variant before this one that takes or drops anything."""
    if not sample.context.is_ambiguous(sample.route):
        return False
    struct, unknown = sample.struct, {UNKNOWN_KEY: 1}
    replies = yield from ask(
        sample.route, [sample.base, sample.base | unknown, unknown]
    )
    plain, extended, alone = (reply.value for reply in replies)
    if not isinstance(plain, dict):
        return True
    needed = [
        field.key
        for field in sample.fields
        if field.presence.is_required and not field.is_one_way
    ]
    if needed and plain.keys().isdisjoint(needed) and plain == alone:
        return True
    return (
        alone == unknown
        and trees.get(extended, (UNKNOWN_KEY,)) == 1
        and not struct.extra
    )
