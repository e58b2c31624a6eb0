"""Running a schema's patterns, which the generator has translated."""

from __future__ import annotations

import importlib
import re
from collections.abc import Callable, Mapping
from functools import cache

Translation = Mapping[str, str]
"""The source of a pattern under the name of its engine, or nothing if it has none."""


class CannotCheck(Exception):
    """No engine runs this pattern, so there is no verdict on this text."""

    def __init__(self, pattern: str, text: str) -> None:
        super().__init__(pattern, text)
        self.pattern, self.text = pattern, text


def matches(pattern: str, translation: Translation, text: str) -> bool:
    """Tell whether ``pattern`` matches somewhere in ``text``."""
    if "re" in translation:
        return _with_re(translation["re"])(text) is not None
    if "regress" in translation:
        return _with_regress(translation["regress"], pattern)(text) is not None
    raise CannotCheck(pattern, text)


@cache
def _with_re(source: str) -> Callable[[str], object]:
    return re.compile(source, re.ASCII).search


@cache
def _with_regress(source: str, pattern: str) -> Callable[[str], object]:
    try:
        regress = importlib.import_module("regress")
    except ImportError as missing:
        raise ImportError(
            f"validate() needs regress for the pattern {pattern!a}: pip install regress"
        ) from missing
    find: Callable[[str], object] = regress.Regex(source, "u").find
    return find
