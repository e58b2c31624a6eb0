"""The subject of a clause, such as "each key of the object"."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace

from markupsafe import Markup

from .markup import code, sentence


@dataclass(frozen=True)
class Subject:
    """The value that a clause is about.

    ``path`` leads to it where it is a key, and ``present`` has the keys that it is known
    to have. A clause that ``demands`` says "must be", and any other says "is".
    """

    words: Markup
    path: tuple[str, ...] | None = None
    present: Collection[str] = ()
    demands: bool = True
    depth: int = 0
    is_object: bool = False

    def key(self, key: str) -> Subject:
        if self.path is None:
            return self.member(code(key))
        path = (*self.path, key)
        return replace(self.part(code(".".join(path))), path=path)

    def part(self, words: Markup) -> Subject:
        return Subject(words, None, (), self.demands, self.depth)

    def member(self, name: str) -> Subject:
        """Return the subject "NAME of this one", such as "each key of the object"."""
        return self.part(sentence("{} of {}", name, self.words))

    def be(self, complement: str) -> Markup:
        verb = "must be" if self.demands else "is"
        return sentence("{} {} {}", self.words, verb, complement)

    def have(self, complement: str) -> Markup:
        verb = "must have" if self.demands else "has"
        return sentence("{} {} {}", self.words, verb, complement)

    @property
    def as_statement(self) -> Subject:
        return replace(self, demands=False)
