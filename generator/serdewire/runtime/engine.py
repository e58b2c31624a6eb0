"""The validator that needs no native library: jsonschema, with our keywords."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .checking import Run, Verdicts, jsonschema
from .keywords import KEYWORDS
from .patterns import Translation


class Engine:
    """Checks values against one schema, whose references are all local."""

    def __init__(
        self, schema: dict[str, Any], patterns: Mapping[str, Translation]
    ) -> None:
        cls = jsonschema.validators.extend(jsonschema.Draft202012Validator, KEYWORDS)
        self._validator = cls(schema)
        self._patterns = patterns
        self._targets: dict[str, Any] = {}
        self._outlines: dict[Any, Any] = {}

    def errors(
        self, data: Any, part: Any = None, verdicts: Verdicts | None = None
    ) -> list[Any]:
        """Return jsonschema's error for each violation of the schema, or of ``part``.

        ``verdicts`` keeps what was found for later calls. The caller must then keep
        ``part`` and ``data`` alive and unchanged, since they are known by identity.
        """
        run = Run(self._validator, self._patterns, self._targets, self._outlines)
        schema = self._validator.schema if part is None else part
        return run.check(schema, data, {} if verdicts is None else verdicts)
