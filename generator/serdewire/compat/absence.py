"""What a reader makes of the keys that a writer leaves out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from .. import ir
from ..runtime.errors import show
from ..samples import trees
from .findings import Suspicion
from .leaves import may_be_absent

_LONGEST_VALUE = 60
_DYNAMIC, _UNSET = "a fresh default", "UNSET, not null,"


def changed_meaning(
    ours: ir.Field, theirs: ir.Field, is_backward: bool
) -> Iterator[Suspicion]:
    """Compare what a missing key means to the writer and to the reader."""
    a, b = ours.presence, theirs.presence
    both_have_one = a.missing != "refuse" != b.missing
    if not (may_be_absent(ours) or (is_backward and both_have_one)):
        return
    meant = a.skipped if a.skip == "equal" and may_be_absent(ours) else a.default
    if a.has_dynamic_default or b.has_dynamic_default:
        is_same = a.has_dynamic_default == b.has_dynamic_default
    elif a.missing == "unset":
        is_same = b.missing == "unset"
    else:
        # A type may itself read another value than it left out. That is no change.
        is_same = trees.same(meant, b.default) or (
            trees.same(a.default, b.default) and trees.same(a.skipped, b.skipped)
        )
    if not is_same:
        message = (
            f"a missing {show(ours.key)} means {_meaning(a, meant)} to the writer, "
            f"and {_meaning(b, b.default)} to the reader"
        )
        yield Suspicion("default-changed", message, (ours.place, theirs.place))


def _meaning(presence: ir.Presence, value: object) -> str:
    if presence.has_dynamic_default:
        return _DYNAMIC
    return (
        _UNSET if presence.missing == "unset" else trees.to_text(value)[:_LONGEST_VALUE]
    )


def incomplete_groups(
    writer: ir.Shape, written: Mapping[str, ir.Field], reader: ir.Shape
) -> Iterator[Suspicion]:
    """Report keys that are lost because a flattened Option reads as None without another.

    ``written`` are the writer's fields, by key.
    """
    if not isinstance(reader, ir.Struct):
        return
    for group in reader.groups:
        present = [key for key in group.keys if key in written]
        for needed in (reader.by_key[key] for key in group.required):
            names = needed.key, *needed.aliases
            lost = [
                key
                for key in present
                if not any(_comes_with(writer, name, key) for name in names)
            ]
            if lost and needed.presence.missing == "refuse":
                message = f"the reader drops {show(lost[0])} unless {show(needed.key)} is there too"
                places = written[lost[0]].place, needed.place
                yield Suspicion("field-dropped", message, places)


def _comes_with(writer: ir.Shape, needed: str, key: str) -> bool:
    """Tell whether a writer writes ``needed`` whenever it writes ``key``."""
    fields = writer.fields if isinstance(writer, ir.Record) else ()
    field = next((field for field in fields if field.key == needed), None)
    if field is None or needed == key:
        return field is not None
    group = writer.group_of(needed) if isinstance(writer, ir.Struct) else None
    if group and group.required:
        return key in group.keys and (
            needed in group.required or not may_be_absent(field)
        )
    return not may_be_absent(field)
