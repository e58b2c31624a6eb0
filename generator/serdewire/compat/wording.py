"""Users' values in messages. Two different values never get the same text."""

from __future__ import annotations

import json
import operator
import re
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from .. import ir
from ..common.graph import digest
from ..runtime.errors import printable
from ..samples import trees
from .leaves import json_type_of_leaf, tags_of

_LONGEST, _CONTEXT, _MOST_CHOICES = 80, 20, 8
_SIDES = {
    "backward": {"the writer": "the old writer", "the reader": "the new reader"},
    "forward": {"the writer": "the new writer", "the reader": "the old reader"},
}
_QUOTED_OR_SIDE = re.compile(r'"(?:[^"\\]|\\.)*"|the (?:writer|reader)')


def _text(value: Any) -> str:
    if isinstance(value, str):
        return printable(json.dumps(value, ensure_ascii=False))
    return printable(trees.to_text(value))


def show(value: Any) -> str:
    """Return a value as JSON. A long one loses its middle, and gains a checksum."""
    text = _text(value)
    if len(text) <= _LONGEST:
        return text
    return f"{text[: 2 * _CONTEXT]}...{text[-_CONTEXT:]} (#{digest(text)[:8]})"


def contrast(a: Any, b: Any) -> tuple[str, str]:
    """Return two values as JSON. Long ones are cut to where they begin to differ."""
    if max(len(_text(a)), len(_text(b))) <= _LONGEST:
        return _text(a), _text(b)
    if isinstance(a, str) and isinstance(b, str):
        shared = sum(takewhile(bool, map(operator.eq, a, b)))
        start = max(0, shared - _CONTEXT)
        return _excerpt(a, start), _excerpt(b, start)
    if type(a) is type(b):
        for key, _ in (*trees.members(a), *trees.members(b)):
            x, y = trees.get(a, (key,)), trees.get(b, (key,))
            if trees.GONE in (x, y):
                x, y = ("nothing" if v is trees.GONE else show(v) for v in (x, y))
            elif trees.same(x, y):
                continue
            else:
                x, y = contrast(x, y)
            form = "{{..., {}: {}}}" if isinstance(a, dict) else "[..., item {}: {}]"
            return form.format(show(key), x), form.format(show(key), y)
    return show(a), show(b)


def _excerpt(text: str, start: int) -> str:
    end = start + _LONGEST
    before = "..." if start else ""
    after = "..." if end < len(text) else ""
    return _text(before + text[start:end] + after)


def choices(values: Iterable[Any]) -> str:
    """Return the first few of some values, and how many more there are."""
    values = list(values)
    shown = [show(value) for value in values[:_MOST_CHOICES]]
    if rest := len(values) - len(shown):
        shown.append(f"{rest:,} more")
    return " or ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def variant_name(leaf: ir.Shape) -> str:
    """Return a variant's name and its tags or, if it has no name, what it holds."""
    has_short_forms, leaf = leaf.custom(ir.ShortForms) is not None, leaf.plain
    if isinstance(leaf, ir.List | ir.Map):
        inner = leaf.children()[0].plain
        holds = f" of {inner.name}" if isinstance(inner, ir.Ref) else ""
        return f"an array{holds}" if isinstance(leaf, ir.List) else f"a map{holds}"
    if isinstance(leaf, ir.Int):
        return "an integer"
    if has_short_forms:
        return "a short form"
    if isinstance(leaf, ir.Enum | ir.UnitEnum):
        return "an enum"
    if isinstance(leaf, ir.LibraryType):
        return leaf.rust
    if not isinstance(leaf, ir.Record):
        json_type = json_type_of_leaf(leaf)
        irregular = {"any": "any value", "array": "an array"}
        return irregular.get(json_type, f"a {json_type}")
    tags = ", ".join(f"{show(k)}: {show(v)}" for k, v in tags_of(leaf).items())
    return f"{leaf.name} ({tags})" if tags else leaf.name


def with_sides(message: str, direction: str) -> str:
    """Say which side is the old one, and leave quoted text as it is."""
    names = _SIDES[direction]
    return _QUOTED_OR_SIDE.sub(lambda found: names.get(found[0], found[0]), message)
