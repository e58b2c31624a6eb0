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
    ``skipped`` is the JSON that the rule "equal" leaves out. ``direction`` says whether
    Rust only reads the key ("to-rust") or only writes it ("from-rust"). A dynamic default
    differs each time Rust fills it in, so Python leaves that to Rust. A conditional field
    has its shape only where a ``then`` or an ``else`` applies.

    Under ``skip_deserializing``, Rust ignores the key, so Python may leave out what Rust
    writes. Only such a field has ``in_rusts_output``, which is its presence there.
    """

    missing: Missing = "refuse"
    skip: Skip = "never"
    default: Any = None
    is_required: bool = True
    skipped: Any = None
    direction: Literal["both", "to-rust", "from-rust"] = "both"
    has_dynamic_default: bool = False
    is_conditional: bool = False
    in_rusts_output: Presence | None = None


UNIT_CONTENT = Presence(missing="none", skip="always", is_required=False)
"""The presence of the content key in a unit variant of an adjacently tagged enum."""
