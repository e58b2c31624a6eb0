"""Whether a field's key is on the wire, and what its absence means."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from ..runtime.fields import Missing, Skip


@dataclass(frozen=True, kw_only=True)
class Presence:
    """When a field's key may be missing, what that means, and when it is left out.

    ``default`` is JSON. ``is_required`` is what the schema says and the validator
    enforces; decoding follows ``missing``, since serde forgives a missing Option.
    ``skipped`` is the JSON that the rule "equal" leaves out. With ``has_skip_rule``, the
    schema gives ``skip``; without, it follows from the key being optional. With
    ``refuse_missing``, Rust leaves the key out by that rule, but cannot read without it.

    A dynamic default differs each time Rust fills it in, so Python leaves that to Rust.
    A conditional field has its shape only where a ``then`` or an ``else`` applies.
    """

    missing: Missing = "refuse"
    skip: Skip = "never"
    default: Any = None
    is_required: bool = True
    skipped: Any = None
    has_skip_rule: bool = False
    refuse_missing: bool = False
    has_dynamic_default: bool = False
    is_conditional: bool = False

    @staticmethod
    def only_if_set(takes_null: bool) -> Presence:
        """Return the presence of a key that is written exactly when Python has a value."""
        absent: Literal["unset", "none"] = "unset" if takes_null else "none"
        return Presence(missing=absent, skip=absent, is_required=False)


UNIT_CONTENT = Presence(missing="none", skip="always", is_required=False)
"""The presence of the content key in a unit variant of an adjacently tagged enum."""

NEVER_WRITTEN = Presence(missing="none", skip="always", is_required=False)
"""The presence in Rust's output of a field with ``skip_serializing``."""
