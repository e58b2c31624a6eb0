"""Validating against the embedded schema bundle. Engines load on first use."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import unquote

from .errors import printable, show, step
from .patterns import CannotCheck

_LONGEST_MESSAGE = 200
REFERENCE = re.compile(r'"#/\$defs/([^/"]+)')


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
        self._fast: dict[str, Callable[[Any], bool] | None] = {}
        self._engine: Any = None
        self._inline: dict[str, Any] = {}

    def violations(self, name: str, data: Any) -> list[Violation]:
        """Return every violation by ``data``, which must be plain JSON.

        A value that could not be checked has one violation, which says so.
        """
        if name not in self._fast:
            self._fast[name] = self._fast_check(name)
        is_valid = self._fast[name]
        if is_valid and is_valid(data):
            return []
        return self.in_python(name, data)

    def in_python(
        self, name: str, data: Any, verdicts: dict[Any, bool] | None = None
    ) -> list[Violation]:
        """Return the same without jsonschema-rs, which compiles all that a type reaches.

        ``verdicts`` is as for ``Engine.errors``.
        """
        if self._engine is None:
            from .engine import Engine

            self._engine = Engine(self.bundle(), self.bundle().get("x-patterns", {}))
        try:
            errors = self._engine.errors(data, self._own_schema(name), verdicts)
        except CannotCheck as error:
            message = (
                f"could not check {show(error.text)}: "
                f"the pattern {printable(error.pattern)} is in no known syntax"
            )
            return [Violation(_pointer_of(error.text, data), message)]
        except BaseException as error:
            # Inside one of jsonschema's Rust parts, a RecursionError becomes a panic.
            if type(error).__name__ not in ("RecursionError", "PanicException"):
                raise
            return [Violation("", "could not check: too little of the stack is left")]
        return sorted({_violation(error) for error in errors})

    def bundle(self) -> dict[str, Any]:
        """Return the schemas, which are read on first use."""
        if self._bundle is None:
            self._bundle = self._load_bundle()
        return self._bundle

    def _own_schema(self, name: str) -> Any:
        if name in self.bundle()["$defs"]:
            return self.bundle()["$defs"][name]
        if name not in self._inline:
            references = self.bundle()["x-classes"][name]
            self._inline[name] = {"allOf": [{"$ref": ref} for ref in references]}
        return self._inline[name]

    def _schema(self, name: str) -> dict[str, Any]:
        """Return a type's schema with just the definitions that it reaches."""
        definitions, parts = self.bundle()["$defs"], [self._own_schema(name)]
        used: dict[str, Any] = {}
        pending = [parts]
        while pending:
            for key in map(unquote, REFERENCE.findall(json.dumps(pending.pop()))):
                if key in definitions and key not in used:
                    used[key] = definitions[key]
                    pending.append(used[key])
        return {"$defs": used, "allOf": parts}

    def _fast_check(self, name: str) -> Callable[[Any], bool] | None:
        from .fast_validation import fast_check

        bundle = self.bundle()
        if name in bundle.get("x-backtracking", ()):
            return None
        return fast_check(self._schema(name), bundle.get("x-patterns", {}))


def _pointer_of(text: str, data: Any) -> str:
    """Return where ``data`` holds the very object ``text``, as a value or a key."""
    places = [("", data)]
    for pointer, value in places:
        if value is text:
            return pointer
        if isinstance(value, dict | list):
            members = value.items() if isinstance(value, dict) else enumerate(value)
            for key, item in members:
                places.append((pointer + step(key), key if key is text else item))
    return ""


def _violation(error: Any) -> Violation:
    message = error.message
    if len(message) > _LONGEST_MESSAGE:
        message = message.replace(repr(error.instance), show(error.instance))
    if len(message) > _LONGEST_MESSAGE:
        message = message[:_LONGEST_MESSAGE] + "..."
    return Violation("".join(map(step, error.absolute_path)), printable(message))
