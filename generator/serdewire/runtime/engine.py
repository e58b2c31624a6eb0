"""The validator that needs no native library: jsonschema, with our keywords."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .checking import Run, jsonschema
from .keywords import KEYWORDS
from .patterns import Translation
from .variants import Unions


class Engine:
    """Checks values against one schema, whose references are all local."""

    def __init__(
        self, schema: dict[str, Any], patterns: Mapping[str, Translation]
    ) -> None:
        unions = Unions()
        keywords = KEYWORDS | {"anyOf": unions.any_of, "oneOf": unions.one_of}
        cls = jsonschema.validators.extend(jsonschema.Draft202012Validator, keywords)
        self._validator = cls(schema)
        self._patterns = patterns
        self._targets: dict[str, Any] = {}

    def errors(self, data: Any) -> list[Any]:
        """Return jsonschema's error for each violation."""
        return Run(self._validator, self._patterns, self._targets).check(data)
