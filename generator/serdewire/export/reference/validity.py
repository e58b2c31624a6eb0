"""Checking values against the schema of any type, in memory that does not grow with them."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from ... import ir
from ...runtime import Validator
from .subschemas import Subschemas

_KEPT_VALIDATORS = 8


class Validity:
    """A variant must meet its own schema and that of its whole union.

    A codec's validator compiles the two together, which for each variant costs as much
    as the union does. Here each schema is compiled apart, so that the variants share one.
    """

    def __init__(self, catalog: ir.Catalog, subschemas: Subschemas) -> None:
        self._catalog, self._subschemas = catalog, subschemas
        self._backtracking = set(catalog.bundle.get("x-backtracking", ()))
        self._validator = lru_cache(_KEPT_VALIDATORS)(self._new_validator)

    def holds(self, name: str, value: Any) -> bool:
        backtracks = name in self._backtracking
        return not any(
            self._validator(reference, backtracks).violations(reference, value)
            for reference in reversed(self._catalog[name].schemas)
        )

    def _new_validator(self, reference: str, backtracks: bool) -> Validator:
        """Return a validator that knows a schema as a type, with its reference as name."""
        bundle = dict(self._catalog.bundle)
        bundle["$defs"] = bundle["$defs"] | {reference: self._subschemas.at(reference)}
        bundle["x-backtracking"] = [reference] if backtracks else []
        return Validator(lambda: bundle)
