"""Finding the cases that an ordinary JSON parser, such as JavaScript's, cannot run."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any

from ..runtime.cases import Case
from ..runtime.errors import step
from ..runtime.values import too_deep

MARK = "needs_strict_parser"
LARGEST_SAFE_INTEGER = 2**53 - 1
_LARGEST_ARRAY_INDEX = 2**32 - 2
_SURROGATE = re.compile("[\ud800-\udfff]")
_ARRAY_INDEX = re.compile("0|[1-9][0-9]{0,9}")


class _Number(str):
    """A number as the text spells it."""


class _Members(tuple[tuple[str, Any], ...]):
    """The keys and values of an object, in the text's order and with any repeats."""


def marked_line(case: Case, *, is_sample: bool = False) -> str:
    """Return a case as its line in an export."""
    marks = {MARK: reasons(case), "sample": is_sample}
    return case.to_line(**{key: value for key, value in marks.items() if value})


def reasons(case: Case) -> list[str]:
    """Return what an ordinary parser would hide or change in a case."""
    if isinstance(case.input, bytes):
        return ["not-utf8"]
    found: set[str] = set()
    for text in {case.input, case.output or case.input}:
        if too_deep(text.encode(errors="surrogatepass")):
            return ["depth"]
        try:
            value = json.loads(
                text, object_pairs_hook=_Members, parse_int=_Number, parse_float=_Number
            )
        except ValueError:
            return []  # Every parser refuses it.
        found.update(_reasons_in(value, "", case))
    return sorted(found)


def _reasons_in(value: Any, path: str, case: Case) -> Iterator[str]:
    if isinstance(value, _Number):
        is_at_fault = case.error is not None and f"{path}/".startswith(f"{case.path}/")
        if _changes_value(value) or (is_at_fault and _becomes_integer(value)):
            yield "number"
    elif isinstance(value, str):
        if _SURROGATE.search(value):
            yield "lone-surrogate"
    elif isinstance(value, _Members):
        keys = [key for key, _ in value]
        if len(set(keys)) < len(keys):
            yield "repeated-key"
        if case.output is not None and keys != sorted(keys, key=_javascript_rank):
            yield "key-order"
        for key, member in value:
            yield from _reasons_in(key, path, case)
            yield from _reasons_in(member, path + step(key), case)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _reasons_in(item, path + step(index), case)


def _changes_value(number: str) -> bool:
    """Tell whether a number may change when it is read as a 64-bit float."""
    if number.lstrip("-").isdigit():
        return abs(float(number)) > LARGEST_SAFE_INTEGER
    try:
        return Decimal(number) != Decimal(repr(float(number)))
    except InvalidOperation:  # Its exponent is beyond even Decimal.
        return True


def _becomes_integer(number: str) -> bool:
    """Tell whether a number is whole, although serde takes it for a float."""
    is_float = number == "-0" or not number.lstrip("-").isdigit()
    return is_float and float(number).is_integer()


def _javascript_rank(key: str) -> int:
    """JavaScript puts the keys that are array indexes first, in their numeric order."""
    last = _LARGEST_ARRAY_INDEX + 1
    return min(int(key), last) if _ARRAY_INDEX.fullmatch(key) else last
