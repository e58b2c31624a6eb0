"""The statements and classes that a generated module is made of."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from . import literals
from .formatting import formatted

_DEPRECATION = re.compile(r"(?:\A|\n\n)(Deprecated\b.*)", re.DOTALL)


class Line(NamedTuple):
    """One statement, and the docstring that follows it."""

    code: str
    doc: str = ""

    def with_comment(self, comment: str) -> Line:
        first, newline, rest = self.code.partition("\n")
        return self._replace(code=f"{first}  # {comment}{newline}{rest}")


class Class(NamedTuple):
    """``head`` is ``header`` with any docstring. ``after`` are statements below the class."""

    header: str
    head: str
    has_doc: bool
    lines: list[Line]
    after: Sequence[str] = ()


def line(code: str, doc: str = "", indent: int = 4) -> Line:
    return Line(formatted(code, indent), literals.docstring(doc, indent))


def documented(doc: str, is_deprecated: bool) -> str:
    """Return a description that says so if its subject is deprecated."""
    if is_deprecated and not _DEPRECATION.search(doc):
        return f"{doc.rstrip()}\n\nDeprecated."
    return doc


def make_class(header: str, doc: str, lines: list[Line], is_deprecated: bool) -> Class:
    doc = documented(doc, is_deprecated)
    if is_deprecated and (note := _DEPRECATION.search(doc)):
        # With no category it tells type checkers, and warns of nothing at run time.
        message = literals.string(" ".join(note[1].partition("\n\n")[0].split()))
        header = f"@_runtime.deprecated({message}, category=None)\n{header}"
    docstring = literals.docstring(doc, 4)
    head = formatted(f"{header}\n{docstring or '    pass'}")
    if lines and not docstring:
        head = head.removesuffix("\n    pass")
    return Class(header, head, bool(docstring), lines)
