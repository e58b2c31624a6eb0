"""Validating against the embedded schema bundle. Engines load on first use."""

from __future__ import annotations

import importlib
import json
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from urllib.parse import unquote

from . import native
from .errors import printable, show, step

# The formats that jsonschema-rs would check by itself and FORMATS does not.
_UNCHECKED_FORMATS = (
    "idn-email",
    "idn-hostname",
    "iri",
    "iri-reference",
    "regex",
    "relative-json-pointer",
    "uri-template",
)
_LONGEST_MESSAGE = 200
_SHALLOW, _FRAMES_A_LEVEL = 12, 48
_limit_lock = threading.Lock()
_REFERENCE = re.compile(r'"#/\$defs/([^/"]+)')


class Violation(NamedTuple):
    """One broken rule: the JSON pointer of the value, and what is wrong with it."""

    path: str
    message: str


class Validator:
    """Checks values against the types of one bundle.

    A type is a definition of the bundle, or else an entry of its ``x-classes``,
    which lists the schemas that an inline class must meet.
    """

    def __init__(self, load_bundle: Callable[[], dict[str, Any]]) -> None:
        self._load_bundle = load_bundle
        self._bundle: dict[str, Any] | None = None
        self._quick: dict[str, Callable[[Any], bool]] = {}
        self._thorough: dict[str, Any] = {}

    def violations(self, name: str, data: Any) -> list[Violation]:
        """Return every violation by ``data``, which must be plain JSON."""
        if name not in self._quick:
            self._quick[name] = self._native(name)
        if self._quick[name](data):
            return []
        from . import keywords

        if name not in self._thorough:
            self._thorough[name] = keywords.engine(self._schema(name))
        try:
            with _stack_for(data):
                errors = keywords.errors(self._thorough[name], data)
        except re.error as error:
            return [Violation("", f"a pattern of the schema cannot be run: {error}")]
        except BaseException as error:
            # Inside one of jsonschema's Rust parts, a RecursionError becomes a panic.
            if type(error).__name__ not in ("RecursionError", "PanicException"):
                raise
            return [Violation("", "nested too deeply for the validator")]
        return sorted({_violation(error) for error in errors})

    def _schema(self, name: str) -> dict[str, Any]:
        if self._bundle is None:
            self._bundle = self._load_bundle()
        definitions = self._bundle["$defs"]
        if name in definitions:
            parts = [definitions[name]]
        else:
            parts = [{"$ref": ref} for ref in self._bundle["x-classes"][name]]
        used: dict[str, Any] = {}  # An engine starts quicker on just what it needs.
        pending = [parts]
        while pending:
            for key in map(unquote, _REFERENCE.findall(json.dumps(pending.pop()))):
                if key in definitions and key not in used:
                    used[key] = definitions[key]
                    pending.append(used[key])
        return {"$defs": used, "allOf": parts}

    def _native(self, name: str) -> Callable[[Any], bool]:
        """Return a test whose yes is final. Only jsonschema says no, and explains."""
        library = native.load("jsonschema_rs", needs="Draft202012Validator")
        schema = self._schema(name)
        assert self._bundle is not None
        if library is None or name in self._bundle.get("x-backtracking", ()):
            return lambda data: False
        formats = importlib.import_module(".formats", __package__).FORMATS
        formats = formats | dict.fromkeys(_UNCHECKED_FORMATS, lambda text: True)
        try:
            engine = library.Draft202012Validator(
                schema, formats=formats, validate_formats=True
            )
        except ValueError:
            return lambda data: False

        def is_valid(data: Any) -> bool:
            try:
                return bool(engine.is_valid(data))
            except ValueError:
                return False

        return is_valid


@contextmanager
def _stack_for(data: Any) -> Iterator[None]:
    """Give jsonschema the stack for deep data: it takes a dozen frames for each level."""
    levels, layer = 0, [data]
    while layer := [
        item
        for value in layer
        if isinstance(value, dict | list)
        for item in (value.values() if isinstance(value, dict) else value)
    ]:
        levels += 1
    if levels < _SHALLOW:
        yield
        return
    with _limit_lock:
        before = sys.getrecursionlimit()
        sys.setrecursionlimit(before + levels * _FRAMES_A_LEVEL)
        try:
            yield
        finally:
            sys.setrecursionlimit(before)


def _violation(error: Any) -> Violation:
    message = error.message
    if len(message) > _LONGEST_MESSAGE:
        message = message.replace(repr(error.instance), show(error.instance))
    if len(message) > _LONGEST_MESSAGE:
        message = message[:_LONGEST_MESSAGE] + "..."
    return Violation("".join(map(step, error.absolute_path)), printable(message))
