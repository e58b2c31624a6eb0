"""Faults that a metaschema cannot see."""

from __future__ import annotations

import difflib
import re
import warnings
from functools import cache

from ..common import graph
from ..common.limits import REFERENCE_CHAIN
from ..errors import Notice, SerdewireError
from . import regex
from .dialects import DEFINITIONS, KEYWORDS
from .nodes import Definition, Node
from .xserde import ALSO_ON, KEYWORD, ON_PROPERTIES

# The keywords whose subschemas apply to the same value, not to a part of it.
_IN_PLACE_APPLICATORS = (
    *("allOf", "anyOf", "oneOf", "not"),
    *("if", "then", "else", "dependentSchemas"),
)
_KNOWN = KEYWORDS | {
    *DEFINITIONS,
    *("$ref", "$schema", "additionalItems", "dependencies"),
    *("discriminator", "example", "nullable"),
}
_ERRORS_IN_EVERY_SYNTAX = ("unterminated", "unbalanced", "nothing to repeat")


def check_placement(node: Node) -> None:
    """Refuse an annotation where it would silently do nothing."""
    if node.serde and node.path[-2:-1] != ("properties",):
        is_branch = node.path[-2:-1] in (("oneOf",), ("anyOf",))
        if isinstance(node.serde.get("alias"), list) and not is_branch:
            message = (
                f"{KEYWORD} alias belongs on a property or a variant; move it there"
            )
            raise SerdewireError(node.place, message)
        for key in ON_PROPERTIES:
            if key in node.serde and {*node.path[-2:-1]}.isdisjoint(
                ALSO_ON.get(key, ())
            ):
                message = f"{KEYWORD} {key} belongs on a property; move it there"
                raise SerdewireError(node.place, message)


@cache
def keyword_warning(keyword: str) -> str | None:
    """Return a warning for an unknown keyword that looks like a misspelled one."""
    if keyword in _KNOWN or keyword.startswith("x-"):
        return None
    close = difflib.get_close_matches(keyword, sorted(_KNOWN), n=1, cutoff=0.85)
    return f"{keyword!r} is ignored; did you mean {close[0]!r}?" if close else None


def _in_place(node: Node) -> list[Node]:
    inner = [
        child for keyword in _IN_PLACE_APPLICATORS for child in node.under(keyword)
    ]
    return [node.ref, *inner] if node.ref else inner


def refuse_cycles(definitions: list[Definition]) -> None:
    """Refuse a circular or overlong chain of references that enters no property or item."""
    starts = [node for d in definitions for node in d.node.walk() if node.ref]
    lengths: dict[Node, int] = {}
    for group in graph.components(starts, _in_place):
        node = group[0]
        if graph.is_cycle(group, _in_place):
            places = [str(member.place) for member in group if member.ref]
            route = " -> ".join([*places[:6], places[0]])
            message = f"circular $ref ({route}); recurse through a property or an array"
            raise SerdewireError(node.place, message)
        inner = max((lengths[child] for child in _in_place(node)), default=0)
        lengths[node] = inner + (node.ref is not None)
        if lengths[node] > REFERENCE_CHAIN:
            message = (
                f"a chain of $ref passes the limit of {REFERENCE_CHAIN}; shorten it"
            )
            raise SerdewireError(node.place, message)


def unusable_patterns(definitions: list[Definition]) -> list[Notice]:
    """Refuse broken patterns, and warn of those that ``re`` cannot run."""
    notices = []
    for node in (node for d in definitions for node in d.node.walk()):
        for pattern in node.patterns():
            translation = regex.translate(pattern)
            if "regress" in translation:
                message = f"validate() needs the regress package to run {pattern!r}"
                notices.append(Notice(node.place, message))
            elif not translation:
                _refuse_if_broken(pattern, node)
                message = (
                    f"the pattern {pattern!r} is in no known syntax, so no value that "
                    "it applies to can be validated; write it as ECMA 262"
                )
                notices.append(Notice(node.place, message))
    return notices


def _refuse_if_broken(pattern: str, node: Node) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            re.compile(pattern)
        except (re.error, OverflowError, RecursionError) as error:
            if any(cause in str(error) for cause in _ERRORS_IN_EVERY_SYNTAX):
                message = f"{pattern!r} is not a regular expression: {error}"
                raise SerdewireError(node.place, message) from None
