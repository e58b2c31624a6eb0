"""Moving an object's conditions to where code generators pass over them.

No type can express ``if`` or ``not``, and typify stops at them. Under ``dependentSchemas``,
a condition holds whenever one key is present. That changes nothing if the object requires
the key, or if the condition asks nothing of an object that lacks it.
"""

from __future__ import annotations

from .keywords import Object, Schema, constraints, without

CONDITIONAL = ("if", "then", "else")


def is_condition(schema: Schema) -> bool:
    return (
        isinstance(schema, dict)
        and "if" in schema
        and constraints(schema).keys() <= {*CONDITIONAL}
    )


def with_dependent_conditions(schema: Object) -> Object:
    if schema.get("type") != "object":
        return schema
    moved: dict[str, list[Schema]] = {}
    parts = []
    own = {key: schema[key] for key in CONDITIONAL if key in schema}
    if "if" in own and (key := _deciding_key(schema, own)) is not None:
        moved[key] = [own]
        schema = without(schema, *CONDITIONAL)
    if _has_complex_not(schema) and schema.get("required"):
        moved.setdefault(schema["required"][0], []).append({"not": schema["not"]})
        schema = without(schema, "not")
    for part in schema.get("allOf", ()):
        if is_condition(part) and (key := _deciding_key(schema, part)) is not None:
            moved.setdefault(key, []).append(part)
        else:
            parts.append(part)
    if not moved:
        return schema
    dependent = dict(schema.get("dependentSchemas", {}))
    for key, conditions in moved.items():
        conditions += [dependent[key]] if key in dependent else []
        dependent[key] = {"allOf": conditions} if conditions[1:] else conditions[0]
    rest = {"allOf": parts} if parts else {}
    return without(schema, "allOf") | rest | {"dependentSchemas": dependent}


def _has_complex_not(schema: Object) -> bool:
    """Tell whether a ``not`` does more than forbid one key, which every tool understands."""
    negated = schema.get("not")
    if not isinstance(negated, dict):
        return False
    return list(constraints(negated)) != ["required"] or len(negated["required"]) != 1


def _deciding_key(schema: Object, condition: Object) -> str | None:
    """Return a key that is present whenever a condition matters, if there is one.

    A key that the condition itself tests is preferred.
    """
    test = condition["if"] if isinstance(condition["if"], dict) else {}
    required = schema.get("required", [])
    keys: list[str] = [key for key in test.get("properties", ()) if key in required]
    if "else" not in condition:
        keys += test.get("required", ())
    return next(iter(keys + required), None)
