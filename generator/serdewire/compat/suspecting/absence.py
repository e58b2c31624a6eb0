"""What a reader makes of the keys that a writer leaves out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ... import ir
from ...samples import trees
from ...samples.sites import Sites
from ..findings import Suspicion
from ..leaves import may_be_absent
from ..wording import contrast, show


def changed_meaning(
    ours: ir.Field,
    theirs: ir.Field,
    catalogs: tuple[ir.Catalog, ir.Catalog],
    is_backward: bool,
) -> Iterator[Suspicion]:
    """Compare what a missing key means to the writer and to the reader."""
    a, b = ours.presence, theirs.presence
    if not (may_be_absent(ours) or (is_backward and _both_have_defaults(a, b))):
        return
    meant = a.skipped if a.skip == "equal" and may_be_absent(ours) else a.default
    sites, shapes = (Sites(catalogs[0]), Sites(catalogs[1])), (ours.shape, theirs.shape)
    if a.has_dynamic_default or b.has_dynamic_default:
        is_same = a.has_dynamic_default == b.has_dynamic_default
    elif a.missing == "unset":
        is_same = b.missing == "unset"
    else:
        # A field may be left out for one value and read back as another. If both
        # versions do that in the same way, nothing has changed.
        is_same = _agree(sites, shapes, meant, b.default) or (
            _agree(sites, shapes, a.default, b.default)
            and _agree(sites, shapes, a.skipped, b.skipped)
        )
    if not is_same:
        own, other = map(_meaning, (a, b), contrast(meant, b.default))
        message = (
            f"a missing {show(ours.key)} means {own} to the writer, "
            f"and {other} to the reader"
        )
        yield Suspicion("default-changed", message, (ours.place, theirs.place))


def _both_have_defaults(a: ir.Presence, b: ir.Presence) -> bool:
    return "refuse" not in (a.missing, b.missing)


def _agree(
    sites: tuple[Sites, Sites], shapes: tuple[ir.Shape, ir.Shape], a: Any, b: Any
) -> bool:
    """Tell whether two defaults are the same wherever both sides have the field.

    A field that only one side has, or whose own default has changed, is a change of the
    struct that holds it, and is judged there.
    """
    if trees.same(a, b):
        return True
    ours = sites[0].nearest_variant(shapes[0], a)
    theirs = sites[1].nearest_variant(shapes[1], b)
    if isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        keys: list[Any] = list(range(len(a)))
    elif isinstance(a, dict) and isinstance(b, dict):
        keys = list(a | b)
    else:
        return False
    for key in keys:
        x, y = trees.get(a, (key,)), trees.get(b, (key,))
        if isinstance(ours, ir.Struct) and isinstance(theirs, ir.Struct):
            own, other = ours.by_key.get(key), theirs.by_key.get(key)
            if own and other:
                defaults = own.presence.default, other.presence.default
                x = defaults[0] if x is trees.GONE else x
                y = defaults[1] if y is trees.GONE else y
                are_defaults = all(map(trees.same, (x, y), defaults))
                if are_defaults and _both_have_defaults(own.presence, other.presence):
                    continue
            elif (own or other) and (x is trees.GONE or y is trees.GONE):
                continue
        if x is trees.GONE or y is trees.GONE:
            return False
        if not _agree(sites, (_member(ours, key), _member(theirs, key)), x, y):
            return False
    return True


def _member(shape: ir.Shape, key: str | int) -> ir.Shape:
    """Return the shape of what stands under a key or an index."""
    if isinstance(shape, ir.Record) and key in shape.by_key:
        return shape.by_key[str(key)].shape
    if isinstance(shape, ir.Tuple) and isinstance(key, int) and key < len(shape.items):
        return shape.items[key]
    return shape.children()[0] if isinstance(shape, ir.List | ir.Map) else ir.Json()


def _meaning(presence: ir.Presence, value: str) -> str:
    if presence.has_dynamic_default:
        return "a fresh default"
    return "UNSET, not null," if presence.missing == "unset" else value


def incomplete_groups(
    writer: ir.Shape, written: Mapping[str, ir.Field], reader: ir.Shape
) -> Iterator[Suspicion]:
    """Report the keys that are lost when a reader's flattened Option reads as None.

    That happens if the writer can leave out a key that the Option's struct requires.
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
                if not any(_is_written_with(writer, name, key) for name in names)
            ]
            if lost and needed.presence.missing == "refuse":
                message = f"the reader drops {show(lost[0])} unless {show(needed.key)} is there too"
                places = written[lost[0]].place, needed.place
                yield Suspicion("field-dropped", message, places)


def _is_written_with(writer: ir.Shape, needed: str, key: str) -> bool:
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
