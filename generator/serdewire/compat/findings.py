"""The rules, and what is reported when one is broken."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..errors import Place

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
    "extra-dropped": ("data-loss", "The reader no longer keeps unknown keys."),
    "default-changed": ("data-loss", "A missing key reads as another value."),
    "precision-lost": ("data-loss", "The reader rounds a number."),
    "variant-shadowed": (
        "data-loss",
        "An earlier untagged variant takes a value, and loses part of it.",
    ),
    "type-renamed": ("source", "A class or alias has another name."),
    "type-removed": ("source", "A named type is gone."),
    "attribute-changed": (
        "source",
        "An attribute or enum member is renamed, gone, or now a required argument.",
    ),
    "undecided": (
        "undecided",
        "One of the wire rules may be broken, but no witness was found.",
    ),
}
"""Each rule's id, kind and meaning. docs/compatibility.md repeats this table."""


@dataclass(frozen=True, kw_only=True)
class Finding:
    """``pointer`` leads into the schema ``file``. Only the kind ``wire`` has a witness."""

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

    @property
    def kind(self) -> str:
        return RULES[self.rule][0]


class Suspicion(NamedTuple):
    """A rule that the structure seems to break, and values that might prove it.

    ``places`` are the writer's and the reader's; None where that side has nothing.
    """

    rule: str
    message: str
    places: tuple[Place | None, Place | None]
    values: Callable[[], Iterable[Any]] = tuple
    key: str | None = None
