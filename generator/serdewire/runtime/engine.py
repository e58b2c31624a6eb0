"""The validator that needs no native library: jsonschema, with our keywords."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .checking import Run, jsonschema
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
        self._outlines: dict[int, Any] = {}

    def errors(self, data: Any) -> list[Any]:
        """Return jsonschema's error for each violation."""
        run = Run(self._validator, self._patterns, self._targets, self._outlines)
        return run.check(data)
