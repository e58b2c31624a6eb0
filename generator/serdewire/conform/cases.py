"""The kinds of case that have a meaning of their own, and the answers that have no text."""

from __future__ import annotations

from .report import Answer

WRITTEN = "written"
"""The input is what Python wrote."""
RETURNED = "returned"
"""The input is what the testee wrote, after it read another case."""
BUILT = "built"
"""The input is what the testee wrote for a value that it built."""
UNSKIPPED = "unskipped"
"""The input is a built value with its skipped keys put in. The answer is without them."""
REAL = "real"
"""The input is one of the messages that ``conform.samples`` names."""
SHRUNK = "shrunk"
"""The input was a step in making another one smaller."""

RUSTS_OUTPUTS = (RETURNED, BUILT)


class Read(Answer):
    """The testee read the input, but its type does not serialise."""

    __slots__ = ()

    def __str__(self) -> str:
        return "read (its type does not serialise)"


class Unasked(Answer):
    """The testee was not given the input, because its type does not deserialise."""

    __slots__ = ()

    def __str__(self) -> str:
        return "not asked (its type does not deserialise)"


READ, UNASKED = Read(None), Unasked(None)


def is_refusal(answer: Answer) -> bool:
    """Tell whether the testee was given an input, and refused it."""
    return answer.output is None and not isinstance(answer, Read | Unasked)
