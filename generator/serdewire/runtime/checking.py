"""The state of one validation, which lets it go deep without a deep stack.

jsonschema takes a dozen frames for each level of data, and the recursion limit is the
host's to set. So a ``$ref`` that is met with the stack too full is put off. The pass
goes on as if it had no errors, the references that were put off are checked from the
bottom of the stack, and the pass is made again with their results.
"""

from __future__ import annotations

import importlib
import sys
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from typing import Any
from urllib.parse import unquote

from .errors import steps_of
from .patterns import Translation, matches

try:
    jsonschema: Any = importlib.import_module("jsonschema")
except ImportError as missing:
    raise ImportError(
        "validate() needs jsonschema: pip install jsonschema"
    ) from missing

Error = jsonschema.ValidationError

_MOST_FRAMES = 400
_Key = tuple[int, int]  # The identities of a schema and a value, which outlive the run.
Verdicts = dict[_Key, bool]

_run: ContextVar[Run] = ContextVar("run")
current = _run.get


class Run:
    """One validation of one value. Keywords reach it through ``current()``."""

    def __init__(
        self,
        validator: Any,
        patterns: Mapping[str, Translation],
        targets: dict[str, Any],
        outlines: dict[Any, Any],
    ) -> None:
        """The last two keep, between runs, resolved references and outlines of unions."""
        self.outlines = outlines
        self._validator, self._patterns, self._targets = validator, patterns, targets
        self._most_frames = min(_MOST_FRAMES, sys.getrecursionlimit() * 2 // 5)
        self._finished: dict[_Key, list[Any]] = {}
        self._put_off: dict[_Key, tuple[Any, Any]] = {}
        self._settled: Verdicts = {}
        # These two hold for one pass. Without them, nested unions would check the
        # same value exponentially often.
        self._verdicts: Verdicts = {}
        self._errors: dict[_Key, list[Any]] = {}

    def check(self, root: Any, data: Any, settled: Verdicts) -> list[Any]:
        """Return all errors of ``data``. ``settled`` has final verdicts, and gets more."""
        self._settled, pending = settled, [(root, data)]
        token = _run.set(self)
        try:
            while pending:
                schema, value = pending[-1]
                key = id(schema), id(value)
                if key in self._finished:
                    pending.pop()
                    continue
                self._put_off, self._verdicts, self._errors = {}, {}, {}
                errors = list(self._validator.descend(value, schema))
                if self._put_off:
                    pending += self._put_off.values()
                else:
                    self._finished[key] = errors
                    settled.update(self._verdicts)
        finally:
            _run.reset(token)
        return self._finished[id(root), id(data)]

    def follow(self, reference: str, data: Any) -> Iterator[Any]:
        """Return the errors of ``data`` under the target of a ``$ref``."""
        schema = self.target(reference)
        key = id(schema), id(data)
        if key in self._finished:
            return _copies(self._finished[key])
        if _stack_is_deeper_than(self._most_frames):
            self._put_off[key] = schema, data
            return iter(())
        return self.descend(schema, data)

    def descend(self, schema: Any, data: Any, step: str | None = None) -> Iterator[Any]:
        """Yield the errors of ``data``, which its holder has at the key ``step``."""
        key = id(schema), id(data)
        if not self._settled.get(key):
            is_valid = True
            for error in self._validator.descend(data, schema, path=step):
                is_valid = False
                yield error
            self._verdicts[key] = is_valid

    def passes(self, schema: Any, data: Any) -> bool:
        key = id(schema), id(data)
        if key in self._settled:
            return self._settled[key]
        if key not in self._verdicts:
            first = next(self._validator.descend(data, schema), None)
            self._verdicts[key] = first is None
        return self._verdicts[key]

    def errors(self, schema: Any, data: Any) -> list[Any]:
        key = id(schema), id(data)
        if key not in self._errors:
            self._errors[key] = list(self._validator.descend(data, schema))
        return list(_copies(self._errors[key]))

    def target(self, reference: str) -> Any:
        if reference not in self._targets:
            found = self._validator.schema
            for name in steps_of(unquote(reference)):
                found = found[int(name) if isinstance(found, list) else name]
            self._targets[reference] = found
        return self._targets[reference]

    def matches(self, pattern: str, text: str) -> bool:
        return matches(pattern, self._patterns[pattern], text)


def _copies(errors: list[Any]) -> Iterator[Any]:
    """Copy errors that are kept, since jsonschema extends their paths on the way out."""
    return map(Error.create_from, errors)


def _stack_is_deeper_than(frames: int) -> bool:
    try:
        sys._getframe(frames)
    except ValueError:
        return False
    return True
