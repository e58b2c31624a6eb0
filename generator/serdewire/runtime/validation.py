"""Validating against the embedded schema bundle. Engines load on first use."""

from __future__ import annotations

import importlib
import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import unquote

from . import native
from .errors import printable, show, step
from .values import TOO_DEEP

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
            errors = keywords.errors(self._thorough[name], data)
        except RecursionError:
            return [Violation("", f"{TOO_DEEP}, or too deep for the validator")]
        except re.error as error:
            return [Violation("", f"a pattern of the schema cannot be run: {error}")]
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


def _violation(error: Any) -> Violation:
    message = error.message
    if len(message) > _LONGEST_MESSAGE:
        message = message.replace(repr(error.instance), show(error.instance))
    if len(message) > _LONGEST_MESSAGE:
        message = message[:_LONGEST_MESSAGE] + "..."
    return Violation("".join(map(step, error.absolute_path)), printable(message))
