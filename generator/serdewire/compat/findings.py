"""The rules, and what is reported when one is broken."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from .. import ir
from ..errors import Place
from .logic.formulas import Formula
from .roles import Role

RULES: dict[str, tuple[str, str]] = {
    "type-changed": ("wire", "The reader does not take this JSON type."),
    "null-refused": ("wire", "The writer can write null, and the reader refuses it."),
    "field-required": ("wire", "The reader needs a key that the writer can leave out."),
    "field-unknown": ("wire", "The writer can write a key that the reader refuses."),
    "value-unknown": ("wire", "The reader lacks an enum value, a tag or a constant."),
    "variant-unknown": ("wire", "No variant of the reader takes one of the writer's."),
    "variant-ambiguous": (
        "wire",
        "A value meets two branches of the reader's `oneOf`.",
    ),
    "range-narrowed": ("wire", "The reader takes a narrower range of numbers."),
    "length-narrowed": ("wire", "The reader takes fewer lengths or counts."),
    "rule-added": (
        "wire",
        "The reader has a pattern, format or condition that the writer lacks.",
    ),
    "sample-refused": (
        "wire",
        "The reader refuses a sample, for none of the reasons above.",
    ),
    "route-removed": ("wire", "A route is gone."),
    "response-removed": (
        "wire",
        "A route no longer answers with a status of success that it had.",
    ),
    "body-removed": (
        "wire",
        "A request or a response no longer has a body of this media type.",
    ),
    "body-required": (
        "wire",
        "The reader needs a request body that the writer can leave out.",
    ),
    "field-dropped": (
        "data-loss",
        "The reader drops a field that was removed or renamed.",
    ),
    "variant-dropped": (
        "data-loss",
        "The reader's catch-all takes a variant that was removed or renamed.",
    ),
    "items-changed": (
        "data-loss",
        "The reader's set drops repeats, or loses their order.",
    ),
    "extra-dropped": (
        "data-loss",
        "The reader no longer keeps unknown keys, or keeps fewer.",
    ),
    "default-changed": ("data-loss", "A missing key reads as another value."),
    "precision-lost": (
        "data-loss",
        "The reader rounds a number, or drops a time's offset or leap second.",
    ),
    "variant-shadowed": (
        "data-loss",
        "An earlier untagged variant takes a value, and loses or changes part of it.",
    ),
    "type-renamed": ("source", "A class or alias has another name."),
    "type-removed": ("source", "A named type is gone."),
    "attribute-changed": (
        "source",
        "An attribute or enum member is renamed, gone, or now a required argument.",
    ),
    "root-removed": (
        "undecided",
        "A root type is gone, and no new type matches it, so its messages were not compared.",
    ),
    "undecided": (
        "undecided",
        "One of the wire rules may be broken, but no witness was found.",
    ),
}
"""Each rule's id, kind and meaning. docs/compatibility.md repeats this table."""


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One change that breaks a rule. ``pointer`` leads into the schema ``file``.

    Findings of the kind ``wire`` have a witness, and so do those of ``variant-shadowed``.
    It is a value of ``type``, which is the first of the ``holders``. Where no named type
    holds a change, its holder is a route, such as ``GET /jobs``.
    """

    rule: str
    direction: str | None
    type: str
    file: str
    pointer: str
    message: str
    line: int = 1
    witness: Any = None
    waived: str = ""
    """The reason of the waiver that covers this, if one does."""
    holders: tuple[str, ...] = ()
    """The nearest named types that hold the change. Each needs a waiver."""
    types: tuple[str, ...] = ()
    """Every named type that the change reaches: the holders, and then all that use them."""
    routes: tuple[str, ...] = ()
    """The parts of routes that the change reaches, such as ``GET /jobs (response 200)``."""
    roles: tuple[Role, ...] = ()
    """Whether the holders may be requests, responses or both, if ``diff.deploy`` is set."""
    safe_order: str = ""
    """The value of ``diff.deploy``, if that order keeps this from happening."""

    @property
    def kind(self) -> str:
        return RULES[self.rule][0]

    @property
    def has_witness(self) -> bool:
        """Whether ``witness`` is set. It may be None even so, since null is a value."""
        return self.kind == "wire" or self.rule == "variant-shadowed"


class LocatedFinding(NamedTuple):
    """A finding, and whether its place is in the new schema."""

    finding: Finding
    is_new: bool


class Requirement(NamedTuple):
    """What the reader wants of a leaf. If the writer always meets it, nothing breaks."""

    leaf: ir.Shape
    wanted: ir.Rule | Formula


class Suspicion(NamedTuple):
    """A rule that the structure seems to break, and values that might prove it.

    ``places`` are the writer's and the reader's; None where that side has nothing.
    """

    rule: str
    message: str
    places: tuple[Place | None, Place | None]
    values: Callable[[], Iterable[Any]] = tuple
    key: str | None = None
    requirement: Requirement | None = None
    confirms: Callable[[Any], bool] | None = None
    """Tells whether a value loses a part for the suspected reason, and not for another."""
