"""Writing down the checks of a field as rules that only the validator follows.

They stand in an ``anyOf`` with one branch, where decoding does not look.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .harness.constants import id_of, value_of
from .rust.model import Field, Type
from .rust.syntax import literal_value
from .tracing.process import Ask
from .translate import Translator, library
from .translate.checks import Check, checks_of
from .translate.drafts import Schema

_LENGTHS = {"string": "Length", "array": "Items", "object": "Properties"}
_MOST_BYTES_OF_A_CHARACTER = 4


class _InexpressibleError(Exception):
    """Its message says why a schema cannot say a rule."""


class RuleWriter:
    """``kinds_of`` gives the JSON types that a draft allows."""

    def __init__(
        self, translator: Translator, ask: Ask, kinds_of: Callable[[Schema], set[str]]
    ) -> None:
        self._translator, self._ask, self._kinds_of = translator, ask, kinds_of

    def write_type(self, rust: Type) -> None:
        """Warn of the checks of a whole type, which are functions."""
        translator = self._translator
        if item := translator.index.item(rust):
            for check in checks_of(item.checks):
                message = f"validate() does not check {check.label} of {rust.name}"
                translator.warn(
                    translator.definitions[rust], item.source, message, True
                )

    def write_field(self, owner: Type, field: Field, schema: Schema) -> None:
        for check in checks_of(field.checks):
            try:
                self._write(field, schema, check)
            except _InexpressibleError as error:
                message = f"{check.label} of {owner.name}.{field.name} {error}"
                self._translator.warn(schema, field.source, message, True)

    def _write(self, field: Field, schema: Schema, check: Check) -> None:
        if not check.keywords:
            raise _left_out("a schema cannot say it")
        if field.serde.has_functions:
            raise _left_out("functions give the field another form in JSON")
        place = self._place(schema, field.type, check)
        kinds = self._kinds_of(place) - {"null"}
        rules = {
            _for_kinds(keyword, kinds): self._value(field, keyword, expression)
            for keyword, expression in check.keywords.items()
        }
        least = rules.get("minLength", 0) if check.counts_bytes else 0
        if least > 1:
            rules["minLength"] = -(-least // _MOST_BYTES_OF_A_CHARACTER)
            # Text in ASCII has one byte for each character, so there the rule is exact.
            rules["pattern"] = rf"[^\x00-\x7F]|^[\x00-\x7F]{{{least}}}"
        _add(place, rules)
        if check.counts_bytes and (least > 1 or "maxLength" in rules):
            raise _InexpressibleError(
                "counts bytes, so validate() is exact only for text in ASCII"
            )

    def _place(self, schema: Schema, rust: Type, check: Check) -> Schema:
        """Return the schema that a rule is about, which ``inner`` makes that of the items."""
        branches = schema.get("anyOf", ())
        if len(branches) == 2 and branches[1] == {"type": "null"}:
            schema = branches[0]
        if not check.depth:
            return schema
        rust, inner = self._translator.bare(rust), check._replace(depth=check.depth - 1)
        if library.is_option(rust):
            return self._place(
                schema, rust.args[0], inner if check.opens_options else check
            )
        if library.is_list(rust) and "items" in schema:
            return self._place(schema["items"], rust.args[0], inner)
        raise _left_out("the items of its type are not known here")

    def _value(self, field: Field, keyword: str, expression: str) -> Any:
        value = literal_value(expression)
        if value is None:
            [value] = value_of(self._ask, id_of(field.place, expression)) or [None]
        wanted = (str,) if keyword in ("pattern", "format") else (int, float)
        if type(value) not in wanted:
            raise _left_out(f"the value of {expression} is not known")
        return value


def _left_out(why: str) -> _InexpressibleError:
    return _InexpressibleError(f"is not checked by validate(), since {why}")


def _for_kinds(keyword: str, kinds: set[str]) -> str:
    """Return the keyword that limits a value of these JSON types."""
    if keyword.endswith("Length"):
        if len(kinds) == 1 and (noun := _LENGTHS.get(min(kinds))):
            return keyword.replace("Length", noun)
    elif keyword in ("pattern", "format"):
        if kinds == {"string"}:
            return keyword
    elif kinds <= {"integer", "number"}:
        return keyword
    raise _left_out("it does not fit the field's form in JSON")


def _add(schema: Schema, rules: Schema) -> None:
    if "anyOf" not in schema:
        schema["anyOf"] = [rules]
    elif schema["anyOf"][1:]:
        raise _left_out("the field has several forms in JSON")
    elif all(schema["anyOf"][0].get(key, rules[key]) == rules[key] for key in rules):
        schema["anyOf"][0].update(rules)
    else:
        _add(schema["anyOf"][0], rules)
