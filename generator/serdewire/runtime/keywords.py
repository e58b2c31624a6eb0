"""jsonschema, extended so that each error points at the field at fault.

The verdicts are jsonschema's own, but for patterns, which follow ECMA 262.
"""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from contextvars import ContextVar
from itertools import islice
from typing import Any
from urllib.parse import unquote

from .errors import choices, show, steps_of
from .formats import FORMATS
from .patterns import matches

try:
    jsonschema: Any = importlib.import_module("jsonschema")
except ImportError as missing:
    raise ImportError(
        "validate() needs jsonschema: pip install jsonschema"
    ) from missing

_Error = jsonschema.ValidationError
_STANDARD = jsonschema.Draft202012Validator.VALIDATORS

# Each branch's verdict on each value, for one run: nested unions would otherwise
# check the same value exponentially often.
_verdicts: ContextVar[dict[object, tuple[Any, list[Any]]]] = ContextVar("verdicts")


def errors(validator: Any, data: Any) -> list[Any]:
    """Return all errors of one run."""
    token = _verdicts.set({})
    try:
        return list(validator.iter_errors(data))
    finally:
        _verdicts.reset(token)


def _required(validator: Any, names: list[str], data: Any, _: Any) -> Iterator[Any]:
    if isinstance(data, dict):
        for name in names:
            if name not in data:
                yield _Error(f"{show(name)} is a required property", path=[name])


def _type(validator: Any, kinds: Any, data: Any, _: Any) -> Iterator[Any]:
    kinds = [kinds] if isinstance(kinds, str) else kinds
    if not any(validator.is_type(data, kind) for kind in kinds):
        yield _Error(f"expected {' or '.join(kinds)}, found {show(data)}")


def _pattern(validator: Any, pattern: str, data: Any, _: Any) -> Iterator[Any]:
    if isinstance(data, str) and not matches(pattern, data):
        yield _Error(f"{show(data)} does not match the pattern {pattern}")


def _pattern_properties(validator: Any, rules: Any, data: Any, _: Any) -> Iterator[Any]:
    if isinstance(data, dict):
        for pattern, schema in rules.items():
            for key, item in data.items():
                if matches(pattern, key):
                    yield from validator.descend(item, schema, path=key)


def _additional(validator: Any, rest: Any, data: Any, schema: Any) -> Iterator[Any]:
    if not isinstance(data, dict) or rest is True:
        return
    known, patterns = schema.get("properties", ()), schema.get("patternProperties", ())
    for key, item in data.items():
        if key in known or any(matches(pattern, key) for pattern in patterns):
            continue
        if rest is False:
            yield _Error(f"the property {show(key)} is not allowed", path=[key])
        else:
            yield from validator.descend(item, rest, path=key)


def _if(validator: Any, condition: Any, data: Any, schema: Any) -> Iterator[Any]:
    """A conditional rule is best explained by the description that its author wrote."""
    for error in _STANDARD["if"](validator, condition, data, schema):
        if "description" in schema and "properties" not in schema:
            error = _Error(f"{error.message}: {schema['description']}", path=error.path)
        yield error


class _Outline:
    """What a branch demands at a glance: enough to rule it out, never to accept it."""

    def __init__(self, branch: Any, root: Any) -> None:
        self.kinds: list[list[str]] = []
        self.tags: dict[str, list[Any]] = {}
        self.patterns: dict[str, str] = {}
        self.required: set[str] = set()
        for part in _parts(branch, root):
            if kinds := part.get("type"):
                self.kinds.append([kinds] if isinstance(kinds, str) else kinds)
            self.required.update(part.get("required", ()))
            for key, schema in part.get("properties", {}).items():
                for rule in _parts(schema, root):
                    values = (
                        [rule["const"]] if "const" in rule else rule.get("enum", ())
                    )
                    if len(values) == 1:
                        self.tags[key] = values
                    if "pattern" in rule:
                        self.patterns[key] = rule["pattern"]

    def rules_out(self, data: Any) -> bool:
        if not isinstance(data, dict):
            return False
        return not self.required <= data.keys() or any(
            isinstance(data.get(key), str) and not matches(pattern, data[key])
            for key, pattern in self.patterns.items()
        )


def _parts(schema: Any, root: Any) -> Iterator[dict[str, Any]]:
    pending, seen = [schema], set()
    while pending:
        part = pending.pop()
        if isinstance(part, dict) and id(part) not in seen:
            seen.add(id(part))
            yield part
            pending += part.get("allOf", ())
            if "$ref" in part:
                target = root
                for name in steps_of(unquote(part["$ref"])):
                    target = target[int(name) if isinstance(target, list) else name]
                pending.append(target)


class _Unions:
    """``anyOf`` and ``oneOf``, reporting the errors of the branch that was meant."""

    def __init__(self, root: Any) -> None:
        self._root = root
        self._outlines: dict[int, list[_Outline]] = {}

    def any_of(self, validator: Any, branches: Any, data: Any, _: Any) -> list[Any]:
        return self._check(validator, branches, data, exclusive=False)

    def one_of(self, validator: Any, branches: Any, data: Any, _: Any) -> list[Any]:
        return self._check(validator, branches, data, exclusive=True)

    def _check(
        self, validator: Any, branches: list[Any], data: Any, exclusive: bool
    ) -> list[Any]:
        if id(branches) not in self._outlines:
            self._outlines[id(branches)] = [_Outline(b, self._root) for b in branches]
        fitting = [
            (branch, outline)
            for branch, outline in zip(
                branches, self._outlines[id(branches)], strict=True
            )
            if all(any(validator.is_type(data, k) for k in ks) for ks in outline.kinds)
        ]
        members = data if isinstance(data, dict) else {}
        failures: list[tuple[_Outline, Any]] = []
        passed, wrong_tags = 0, []
        for branch, outline in fitting:
            tags = outline.tags.items()
            if wrong := [(k, v[0]) for k, v in tags if members.get(k, v[0]) != v[0]]:
                wrong_tags.append(wrong[0])
            elif outline.rules_out(data) or _errors(validator, branch, data, most=1):
                failures.append((outline, branch))
            elif exclusive:
                passed += 1
            else:
                return []
        if passed:
            return [_Error("matches more than one variant")] if passed > 1 else []
        return _explain(validator, data, failures, wrong_tags)


def _errors(validator: Any, branch: Any, data: Any, most: int | None) -> list[Any]:
    verdicts, key = _verdicts.get(), (id(branch), id(data), most)
    if key not in verdicts:
        verdicts[key] = data, list(islice(validator.descend(data, branch), most))
    return verdicts[key][1]


def _explain(
    validator: Any,
    data: Any,
    failures: list[tuple[_Outline, Any]],
    tags: list[tuple[str, Any]],
) -> list[Any]:
    if isinstance(data, dict) and len(failures) > 1:
        tagged = [f for f in failures if f[0].tags.keys() & data.keys()]
        keyed = [f for f in failures if f[0].required and not f[0].rules_out(data)]
        shared = set.intersection(*(set(outline.tags) for outline, _ in failures))
        if absent := sorted(shared - data.keys()):
            message = f"{show(absent[0])} is a required property"
            return [_Error(message, path=absent[:1])]
        failures = tagged or keyed or failures
    if len(failures) == 1:
        # Copies, since jsonschema extends an error's path on the way out.
        found = _errors(validator, failures[0][1], data, most=None)
        return [_Error.create_from(error) for error in found]
    if not failures and len({key for key, _ in tags}) == 1:
        key, wanted = tags[0][0], choices(value for _, value in tags)
        return [_Error(f"expected {wanted}, found {show(data[key])}", path=[key])]
    return [_Error(f"{show(data)} matches no variant")]


def _format(validator: Any, name: str, data: Any, _: Any) -> Iterator[Any]:
    if isinstance(data, str) and name in FORMATS and not FORMATS[name](data):
        yield _Error(f"{show(data)} is not a valid {name}")


def engine(schema: dict[str, Any]) -> Any:
    """Return a jsonschema validator for a schema whose references are all local."""
    unions = _Unions(schema)
    keywords = {
        "additionalProperties": _additional,
        "anyOf": unions.any_of,
        "format": _format,
        "if": _if,
        "oneOf": unions.one_of,
        "pattern": _pattern,
        "patternProperties": _pattern_properties,
        "required": _required,
        "type": _type,
    }
    return jsonschema.validators.extend(jsonschema.Draft202012Validator, keywords)(
        schema
    )
