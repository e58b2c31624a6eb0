"""``anyOf`` and ``oneOf``, reporting the errors of the branch that was meant."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .checking import Error, current
from .errors import choices, show


class _Outline:
    """What a branch demands at a glance: enough to rule it out, never to accept it."""

    def __init__(self, branch: Any) -> None:
        self.kinds: list[list[str]] = []
        self.tags: dict[str, list[Any]] = {}
        self.patterns: dict[str, str] = {}
        self.required: set[str] = set()
        for part in _parts(branch):
            if kinds := part.get("type"):
                self.kinds.append([kinds] if isinstance(kinds, str) else kinds)
            self.required.update(part.get("required", ()))
            for key, schema in part.get("properties", {}).items():
                for rule in _parts(schema):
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
        if not data.keys() >= self.required:
            return True
        return bool(self.patterns) and any(
            isinstance(data.get(key), str) and not current().matches(pattern, data[key])
            for key, pattern in self.patterns.items()
        )


def _parts(schema: Any) -> Iterator[dict[str, Any]]:
    pending, seen = [schema], set()
    while pending:
        part = pending.pop()
        if isinstance(part, dict) and id(part) not in seen:
            seen.add(id(part))
            yield part
            pending += part.get("allOf", ())
            if "$ref" in part:
                pending.append(current().target(part["$ref"]))


def any_of(validator: Any, branches: Any, data: Any, _: Any) -> list[Any]:
    return _check(validator, branches, data, exclusive=False)


def one_of(validator: Any, branches: Any, data: Any, _: Any) -> list[Any]:
    return _check(validator, branches, data, exclusive=True)


def _fitting(validator: Any, branches: list[Any], data: Any) -> list[Any]:
    """Return each branch that takes the JSON type of ``data``, with its outline."""
    outlines = current().outlines
    key = id(branches), type(data), isinstance(data, float) and data.is_integer()
    if key not in outlines:
        outlines[key] = [
            (branch, outline)
            for branch, outline in zip(branches, map(_Outline, branches), strict=True)
            if all(any(validator.is_type(data, k) for k in ks) for ks in outline.kinds)
        ]
    fitting: list[Any] = outlines[key]
    return fitting


def _check(
    validator: Any, branches: list[Any], data: Any, exclusive: bool
) -> list[Any]:
    members = data if isinstance(data, dict) else {}
    failures: list[tuple[_Outline, Any]] = []
    passed, wrong_tags = 0, []
    for branch, outline in _fitting(validator, branches, data):
        tags = outline.tags.items()
        if wrong := [(k, v[0]) for k, v in tags if members.get(k, v[0]) != v[0]]:
            wrong_tags.append(wrong[0])
        elif outline.rules_out(data) or not current().passes(branch, data):
            failures.append((outline, branch))
        elif exclusive:
            passed += 1
        else:
            return []
    if passed:
        return [Error("matches more than one variant")] if passed > 1 else []
    return _explain(data, failures, wrong_tags)


def _explain(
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
            return [Error(message, path=absent[:1])]
        failures = tagged or keyed or failures
    if len(failures) == 1:
        return current().errors(failures[0][1], data)
    if not failures and len({key for key, _ in tags}) == 1:
        key, wanted = tags[0][0], choices(value for _, value in tags)
        return [Error(f"expected {wanted}, found {show(data[key])}", path=[key])]
    return [Error(f"{show(data)} matches no variant")]
