"""Changes that leave the wire alone, but break Python callers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ... import ir
from ...errors import Place
from ..findings import Finding


def source_findings(
    old: ir.Catalog,
    new: ir.Catalog,
    renamed: Mapping[str, str],
    pairs: Mapping[str, str],
) -> Iterator[tuple[Finding, bool]]:
    """Yield each finding, and whether its place is in the new schema.

    ``pairs`` maps the old name of each named type to the new one. ``renamed`` does so for
    other types, where the comparison of shapes found one in place of another.
    """
    seen: set[tuple[Place, str]] = set()
    gone = old.declarations.keys() - new.declarations.keys()
    moved = {
        name: renamed[name]
        for name in gone
        if name in renamed and renamed[name] not in old.declarations
    }
    moved |= {a: b for a, b in pairs.items() if a != b}
    for name, before in old.declarations.items():
        after = new.declarations.get(moved.get(name, name))
        if after is None:
            if before.is_named:
                message = f"{name} is gone"
                yield _finding("type-removed", name, before.place, message), False
            continue
        # Inline types are named after their holder, so they follow its renaming.
        follows = any(
            old[a].is_named and a != name and name.replace(a, b, 1) == after.name
            for a, b in (moved.items() if name in moved and not before.is_named else ())
        )
        if name in moved and not follows:
            message = f"{name} is now called {after.name}"
            yield _finding("type-renamed", after.name, after.place, message), True
        for place, message in _attributes(before, after, old.python, new.python):
            # A flattened field is one change, in however many classes it stands.
            if (key := (place, message.removeprefix(after.name))) not in seen:
                seen.add(key)
                yield _finding("attribute-changed", after.name, place, message), True


def _attributes(
    before: ir.Declaration,
    after: ir.Declaration,
    old: ir.PythonNames,
    new: ir.PythonNames,
) -> Iterator[tuple[Place, str]]:
    name, a, b = after.name, before.shape.plain, after.shape.plain
    if isinstance(a, ir.UnitEnum) and isinstance(b, ir.UnitEnum):
        members = new.members[name]
        for value, member in old.members[before.name].items():
            names = members.get(value), new.member_aliases.get(name, {}).get(value)
            if member not in names and (value in members or _still_reads(b, value)):
                now = f"now {members[value]}" if value in members else "gone"
                yield after.place, f"{name}.{member} is {now}"
    if isinstance(a, ir.Record) and isinstance(b, ir.Record):
        record, kept = after.struct or b, set(after.fields)
        for field in before.fields:
            attribute = f"{name}.{old.attributes[before.name][field.key]}"
            counterpart = record.by_key.get(field.key)
            if counterpart is None or counterpart not in kept:
                if record.extra:
                    yield after.place, f"{attribute} is gone, into extra"
            elif (
                attribute != f"{name}.{(now := new.attributes[name][counterpart.key])}"
            ):
                yield counterpart.place, f"{attribute} is now {now}"
            elif counterpart.presence.missing == "refuse":
                if field.presence.missing != "refuse" and not counterpart.is_tag:
                    yield counterpart.place, f"{attribute} is now a required argument"


def _still_reads(enum: ir.UnitEnum, value: ir.Scalar) -> bool:
    """Tell whether a value that an enum does not list is read even so."""
    return enum.is_open or enum.other is not None or value in enum.aliases


def _finding(rule: str, name: str, place: Place, message: str) -> Finding:
    file, pointer = place.file, place.pointer
    return Finding(
        rule=rule,
        direction=None,
        type=name,
        holders=(name,),
        file=file,
        pointer=pointer,
        message=message,
    )
