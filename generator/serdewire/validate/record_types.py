"""Checking one record against a type, and choosing among several types."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import ir
from ..runtime import DecodeError
from ..runtime.codec import Codec
from ..samples.sites import Sites
from ..table import Codecs


class Verdict(NamedTuple):
    """What one type makes of a record. Each fault is a pointer and a message."""

    name: str
    kind: str = "valid"
    faults: Sequence[tuple[str, str]] = ()


class _Score(NamedTuple):
    """How well a type fits a record. ``rank`` decides between equal weights."""

    weight: int
    rank: int
    verdict: Verdict


_RANKS = {"refused": 0, "violation": 1, "valid": 2}


class RecordType:
    """A type that records may have."""

    def __init__(self, codecs: Codecs, name: str, sites: Sites) -> None:
        definition, codec = codecs.catalog[name], codecs[name]
        self.name, self._shape, self._sites = name, definition.shape, sites
        self._tags = {f.key: f.tag_value for f in definition.fields if f.is_tag}
        shape = codecs.catalog.resolve(definition.shape)
        self._tag_keys = {
            *self._tags,
            shape.tag if isinstance(shape, ir.Enum) else None,
        }
        self._violations = codecs.validator.violations
        self._decode = codecs.shape(name).resolved().decode
        # The basic codec can decode the parsed record. Any other needs its text.
        needs_text = codec.is_native or type(codec) is not Codec
        self._decode_text = codec.from_json if needs_text else None

    def check(self, data: Any, text: bytes) -> Verdict:
        try:
            if self._decode_text:
                self._decode_text(text)
            else:
                self._decode(data)
        except DecodeError as error:
            return Verdict(self.name, "refused", [(error.path, error.message)])
        if violations := self._violations(self.name, data):
            return Verdict(self.name, "violation", violations)
        return Verdict(self.name)

    def has_other_tag(self, data: Any) -> bool:
        """Tell whether a record says, by a tag, that it is some other kind of message."""
        return isinstance(data, dict) and any(
            data.get(key, value) != value for key, value in self._tags.items()
        )

    def has_tag_key(self, data: Any) -> bool:
        return isinstance(data, dict) and not self._tag_keys.isdisjoint(data)

    def is_other_message(self, data: Any) -> bool:
        """Tell whether a record is another kind of message, and not a corrupt one of this."""
        if self.has_tag_key(data):
            return self.has_other_tag(data)
        return bool(isinstance(data, dict) and data and not self.known_keys(data))

    def known_keys(self, data: Any) -> int:
        return self._sites.count_fields(self._shape, data)


def best_verdict(types: Sequence[RecordType], data: Any, text: bytes) -> Verdict | None:
    """Return the verdict of the type that a record is meant to have, if any fits.

    A type that takes the record wins, unless one that does not take it knows more than
    twice as many of its keys. Otherwise a type whose fields are all optional would hide
    every corrupt message of the other types.
    """
    types = [each for each in types if not each.has_other_tag(data)]
    if len(types) == 1:
        return types[0].check(data, text)
    scores, tagged = [], []
    for each in types:
        verdict, known = each.check(data, text), each.known_keys(data)
        if known or verdict.kind != "refused":
            weight = known if verdict.faults else 2 * known
            scores.append(_Score(weight, _RANKS[verdict.kind], verdict))
        if each.has_tag_key(data):
            tagged.append(_Score(known, 0, verdict))
    # A record with an unknown tag has no known keys, but that tag is its real fault.
    if tagged and all(score.verdict.faults for score in scores):
        scores = tagged
    if not scores:
        return None
    return max(scores, key=lambda score: (score.weight, score.rank)).verdict
