"""A key that was never set is left out where writing it would break the schema."""

import jsonschema
import pytest

from tests.support import MAYBE_TEXT, TEXT, ref, root, struct

KILN = struct({"a": MAYBE_TEXT, "b": MAYBE_TEXT, "c": MAYBE_TEXT}, [])
HAS_A, HAS_B = {"required": ["a"]}, {"required": ["b"]}
NOT_BOTH = {"not": {"required": ["a", "b"]}}


def written(compiled, schema, data):
    """Return what comes back for valid data, which must be valid too."""
    jsonschema.validate(data, schema)
    codec = compiled(schema)["Root"]
    jsonschema.validate(result := codec.to_dict(codec.from_dict(data)), schema)
    return result


@pytest.mark.parametrize(
    "condition",
    [
        NOT_BOTH,
        {"allOf": [ref("NotBoth")]},
        {"not": {"anyOf": [HAS_B]}},
        {"anyOf": [{"not": HAS_A}, {"not": HAS_B}]},
        {"oneOf": [HAS_A, HAS_B]},
        {"oneOf": [struct({"a": {}}), struct({"b": {}})]},
        {"dependentRequired": {"b": ["z"]}},
        {"dependentSchemas": {"b": {"required": ["z"]}}},
        {"dependentSchemas": {"a": {"properties": {"b": False}}}},
        {"if": HAS_B, "then": False},
        {"if": HAS_A, "then": {"properties": {"b": TEXT}}},
        {"if": {"properties": {"b": {"const": "x"}}}, "else": False},
        {"maxProperties": 2},
    ],
)
def test_no_null_breaks_a_condition(compiled, condition):
    schema = root(KILN | condition, NotBoth=NOT_BOTH)
    assert "b" not in written(compiled, schema, {"a": "x"})


@pytest.mark.parametrize(
    "outer",
    [
        struct({"k": ref("Kiln") | NOT_BOTH}),
        struct({"k": {"anyOf": [ref("Kiln"), TEXT]} | NOT_BOTH}),
        struct({"k": ref("Kiln")}, allOf=[{"properties": {"k": NOT_BOTH}}]),
        struct({"k": ref("Kiln")}, **{"not": struct({"k": HAS_B})}),
    ],
)
def test_a_condition_may_stand_where_the_type_is_used(compiled, outer):
    assert "b" not in written(compiled, root(outer, Kiln=KILN), {"k": {"a": "x"}})["k"]


def test_a_property_may_refuse_null_itself(compiled):
    schema = root(struct({"a": {"not": {"type": "null"}}, "b": {"enum": [[], {}]}}, []))
    assert written(compiled, schema, {}) == {}


def test_no_default_breaks_a_condition(compiled):
    schema = root(struct({"a": TEXT, "b": TEXT | {"default": "y"}}, [], **NOT_BOTH))
    assert written(compiled, schema, {"a": "x"}) == {"a": "x"}
    assert written(compiled, schema, {"b": "z"}) == {"b": "z"}


@pytest.mark.parametrize(
    ("condition", "nulls"),
    [
        (NOT_BOTH, "c"),
        ({"anyOf": [HAS_A, HAS_B]}, "bc"),
        ({"not": {"not": HAS_A}}, "bc"),
    ],
)
def test_a_harmless_null_is_written_as_serde_does(compiled, condition, nulls):
    result = written(compiled, root(KILN | condition), {"a": "x"})
    assert result == {"a": "x"} | dict.fromkeys(nulls)
