"""What a sender must do about a key, and what a receiver may get.

Both must hold for the schema and for the codec. A key is therefore required if either
needs it, and is always there only if the schema requires it and no writer leaves it out.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from markupsafe import Markup

from ... import ir
from .markup import code, listing, literal, searchable, sentence


class Advice(NamedTuple):
    """A verdict, and sentences that add to it."""

    level: Literal["always", "maybe", "depends", "never"]
    verdict: str
    details: list[Markup]


class Key(NamedTuple):
    """A field, and what the schemas of its object say about it."""

    field: ir.Field
    owner: ir.Record
    is_in_required: bool
    has_condition: bool
    takes_null: bool
    has_three_states: bool
    can_be_sent: bool

    @property
    def group(self) -> ir.FlattenedOption | None:
        """Its flattened Option, unless that needs no key and so is never left out."""
        if not isinstance(self.owner, ir.Struct):
            return None
        group = self.owner.group_of(self.field.key)
        return group if group and group.required else None

    @property
    def is_required(self) -> bool:
        presence = self.field.presence
        is_needed = presence.missing == "refuse" and not self.group
        return self.is_in_required or presence.is_required or is_needed


FORBIDDEN = (
    Advice("never", "Must not send", []),
    Advice("never", "Never there", [Markup("A message that has it is invalid.")]),
)
NEVER_READ = Advice("never", "Cannot send", [])
NEVER_WRITTEN = Advice("never", "Never sent", [])


def sending(key: Key) -> Advice:
    if advice := _not_to_send(key):
        return advice
    details = []
    if key.field.is_ignored:
        details.append(Markup("The service does not read it."))
    elif key.takes_null and not key.has_condition:
        details.append(Markup("May be null."))
    if aliases := key.field.name.aliases:
        names = listing(map(searchable, aliases), "or")
        text = "It is also read as {}, but the schema does not know that name."
        details.append(sentence(text, names))
    if key.field.schema_key != key.field.key:
        text = "The schema has it as {}, which the service does not read."
        details.append(sentence(text, code(key.field.schema_key)))
    if key.has_condition:
        details.append(Markup("See the conditions below."))
    if key.is_required:
        return Advice("always", "Must send", details)
    if not key.field.is_ignored:
        details += _when_left_out(key)
    group = key.group
    if group and key.field.key in group.required and group.keys[1:]:
        others = listing((code(k) for k in group.keys if k != key.field.key), "or")
        return Advice(
            "depends",
            "Depends",
            [sentence("Needed whenever you send {}.", others), *details],
        )
    if key.has_condition:
        return Advice("depends", "Depends", details)
    return Advice("maybe", "May leave out", details)


def _not_to_send(key: Key) -> Advice | None:
    """Return the advice on a key that the service refuses, or that only the schema needs."""
    if not key.field.is_ignored:
        reasons = [Markup("The service reads no value of it.")]
        return None if key.can_be_sent else NEVER_READ._replace(details=reasons)
    only_in_output = Markup("The schema requires it only of what the service writes.")
    if key.owner.denies_unknown and not key.field.presence.is_required:
        reasons = [Markup("The service refuses it.")]
        reasons += [only_in_output] if key.is_in_required else []
        return Advice("never", "Must not send", reasons)
    if key.is_required:
        reasons = [Markup("The service does not read it."), only_in_output]
        return Advice("maybe", "Need not send", reasons)
    return None


def _when_left_out(key: Key) -> list[Markup]:
    presence = key.field.presence
    if presence.has_dynamic_default:
        return [
            Markup("If it is left out, the service makes up a new value each time.")
        ]
    if presence.missing == "default":
        where = " within its group" if key.group else ""
        return [sentence("Defaults to {}{}.", literal(presence.default), where)]
    if key.has_three_states:
        return [Markup("Null and absent differ.")]
    return []


def receiving(key: Key) -> Advice:
    field = key.field
    presence = field.stated if field.stated.refuse_missing else field.presence
    if field.skip_serializing:
        return Advice(
            "never", "Never there", [Markup("The service does not write it.")]
        )
    details = []
    if presence.is_conditional:
        details.append(Markup("May hold any JSON where its condition does not apply."))
    is_always_there = key.is_required and presence.skip == "never" and not key.group
    if key.takes_null and not presence.is_conditional:
        details.append(Markup("May be null."))
    if field.name.is_split:
        details.append(
            sentence("The service names it {}.", searchable(field.name.serialize))
        )
    if is_always_there:
        return Advice("always", "Always there", details)
    if presence.skip == "empty":
        details.append(Markup("It is left out when it is empty."))
    elif presence.skip in ("default", "equal"):
        skipped = presence.skipped if presence.skip == "equal" else presence.default
        details.append(sentence("It is left out when it is {}.", literal(skipped)))
    if presence.missing == "default" and not key.group:
        details.append(sentence("Absent means {}.", literal(presence.default)))
    return Advice("maybe", "May be absent", details)
