"""A field as serde's attributes state it, and as each of the three views sees it."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from ..errors import Place
from ..runtime.errors import step
from .names import Name, Scalar
from .presence import NEVER_WRITTEN, Presence
from .scalars import Constant

if TYPE_CHECKING:
    from .shapes import Shape


@dataclass(frozen=True, eq=False)
class Field:
    """One key of an object. A tag is a key that always has the same value.

    ``stated`` has its default and its skip rule, whichever way the key goes.
    ``is_read_only`` is a weaker claim than ``skip_deserializing``: Rust need not read the
    key, but it may. ``owner_drops_unknown`` says whether the object drops the keys that
    Rust does not know, and so neither refuses nor keeps them. ``in_requests`` is the
    presence that the setting ``request_views`` gives the key in Python, if it changes it.

    ``key``, ``aliases`` and ``presence`` are Python's view. Python reads all that Rust
    reads or writes, and writes what Rust reads.
    """

    name: Name[str]
    shape: Shape
    stated: Presence = Presence()
    _: KW_ONLY
    is_tag: bool = False
    skip_serializing: bool = False
    skip_deserializing: bool = False
    is_read_only: bool = False
    owner_drops_unknown: bool = True
    in_requests: Presence | None = None
    doc: str = ""
    place: Place = field(default=Place(), repr=False)

    @property
    def tag_value(self) -> Scalar:
        assert self.is_tag and isinstance(self.shape, Constant)
        return self.shape.values[0]

    @property
    def is_ignored(self) -> bool:
        """Whether Rust writes the key, but makes no use of it in an input."""
        return self.skip_deserializing or self.is_read_only

    @property
    def is_one_way(self) -> bool:
        """Whether Rust only reads the key, or only writes it."""
        return self.skip_serializing or self.is_ignored

    @property
    def is_symmetric(self) -> bool:
        """Whether Rust reads the field just as it writes it, so that all views agree."""
        if self.is_one_way or self.name.is_split:
            return False
        return not self.stated.refuse_missing and self.in_requests is None

    @property
    def schema_key(self) -> str:
        """The one of its two names under which the schema lists it."""
        written = self.name.serialize
        is_written = self.place.pointer.endswith("/properties" + step(written))
        return written if is_written else self.key

    @cached_property
    def key(self) -> str:
        return self.name.deserialize

    @cached_property
    def aliases(self) -> tuple[str, ...]:
        names = dict.fromkeys((*self.name.aliases, self.name.serialize))
        return tuple(name for name in names if name != self.key)

    @cached_property
    def presence(self) -> Presence:
        if self.in_requests:
            return self.in_requests
        if self.skip_serializing and self.stated.missing == "refuse":
            return replace(self.stated, missing="none")
        if self.stated.refuse_missing:
            return replace(self.stated, skip="never")
        if self.skip_deserializing and not self.owner_drops_unknown:
            # Rust takes the key for an unknown one, which it would refuse or keep.
            return replace(self.stated, skip="always")
        return self.stated

    def as_rust_reads(self) -> Field | None:
        """Return the field that Rust's reader has, if it has one."""
        if self.is_ignored:
            return None
        presence = Presence() if self.stated.refuse_missing else self.stated
        if self.skip_serializing and presence.missing != "refuse":
            presence = replace(presence, is_required=False)
        return self._two_way(self.name.as_rust_reads(), presence)

    def as_rust_writes(self) -> Field:
        """Return a field that writes what Rust does, once it has read Rust's input.

        It fills in a key that Rust ignores. Where the schema does not say with what,
        it refuses.
        """
        return self._two_way(self.name.as_rust_writes(), self._presence_in_output())

    def _presence_in_output(self) -> Presence:
        stated = self.stated
        if self.skip_serializing:
            return NEVER_WRITTEN
        if stated.refuse_missing:
            return replace(stated, is_required=False, refuse_missing=False)
        may_be_left_out = stated.has_skip_rule or stated.has_dynamic_default
        if not self.skip_deserializing or may_be_left_out or stated.skip != "none":
            return stated
        # The key is optional only because Rust ignores it. Rust always writes it.
        return Presence() if stated.missing == "none" else replace(stated, skip="never")

    def _two_way(self, name: Name[str], presence: Presence) -> Field:
        is_tag, doc, place = self.is_tag, self.doc, self.place
        return Field(name, self.shape, presence, is_tag=is_tag, doc=doc, place=place)
