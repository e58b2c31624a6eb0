"""Each row of the mapping, by what is read and written."""

import pytest

from serdewire.errors import SerdewireError
from serdewire.runtime import DecodeError
from tests.support import BYTE, MAYBE_TEXT, TEXT, ref, root, struct, write_json


def optional(schema, **serde):
    return struct({"a": schema | ({"x-serde": serde} if serde else {})}, [])


def variant(tag, **properties):
    return struct({"t": {"const": tag}, **properties})


LIST = {"type": "array", "items": BYTE}
MAP = {"type": "object", "additionalProperties": BYTE}
TAGGED = {"oneOf": [variant("a", n=BYTE), variant("b", s=TEXT)]}
CASES = [
    (optional(MAYBE_TEXT), "{}", '{"a":null}'),
    (struct({"a": MAYBE_TEXT}), '{"z":1}', '{"a":null}'),
    (optional(MAYBE_TEXT, skip_serializing_if="none"), '{"a":null}', "{}"),
    (optional(TEXT), "{}", "{}"),
    (optional(TEXT), '{"a":null}', "/a"),
    (optional({}), "{}", '{"a":null}'),
    (optional(BYTE | {"default": 3}), "{}", '{"a":3}'),
    (optional(BYTE | {"default": 3.0}), "{}", '{"a":3}'),
    (optional(BYTE | {"default": 3}, skip_serializing_if="default"), '{"a":3}', "{}"),
    (optional(LIST, skip_serializing_if="empty"), '{"a":[]}', "{}"),
    (optional(BYTE, alias=["b"]), '{"b":1}', '{"a":1}'),
    (optional(BYTE, alias=["b"]), '{"b":1,"a":1}', "/a"),
    (
        struct({"a": BYTE, "b": BYTE}) | {"x-serde": {"order": ["b", "a"]}},
        '{"a":1,"b":2}',
        '{"b":2,"a":1}',
    ),
    (struct({}, unevaluatedProperties=False), '{"z":1}', "/z"),
    (
        struct({"m": BYTE}, additionalProperties=BYTE),
        '{"z":1,"m":0,"a":2,"z":3}',
        '{"m":0,"a":2,"z":3}',
    ),
    *((BYTE, text, "") for text in ("256", "-0", "1.0", "1e2", "true")),
    ({"type": "integer", "minimum": 0.0}, str(2**64 - 1), str(2**64 - 1)),
    ({"type": "integer"}, str(2**63), ""),
    ({"type": "number", "format": "float"}, "0.123456789", "0.12345679"),
    (TEXT | {"minLength": 1, "maxLength": 1}, '"ab"', ""),
    (TEXT | {"pattern": "^x$"}, '"y"', '"y"'),
    ({"enum": [1, 2]}, "true", ""),
    (MAP, '{"😀":1,"\uffff":2}', '{"\uffff":2,"😀":1}'),
    (MAP | {"x-serde": {"keys": "uint8"}}, '{"10":1,"9":2}', '{"9":2,"10":1}'),
    (MAP | {"x-serde": {"keys": "uint8"}}, '{"256":1}', "/256"),
    (LIST | {"minItems": 2, "maxItems": 2}, "[1]", ""),
    (TAGGED, '{"n":1,"t":"a"}', '{"t":"a","n":1}'),
    (TAGGED, '{"t":"b","s":1}', "/s"),
    (TAGGED, '{"t":"c"}', "/t"),
    (struct({"id": BYTE}) | TAGGED, '{"t":"a","n":1,"id":2}', '{"id":2,"t":"a","n":1}'),
    ({"anyOf": [{"type": "number"}, BYTE]}, "1", "1.0"),
]


@pytest.mark.parametrize(("schema", "text", "expected"), CASES)
def test_round_trip_or_the_path_of_the_refusal(compiled, schema, text, expected):
    codec = compiled(root(schema))["Root"]
    try:
        assert codec.to_json(codec.from_json(text)) == expected
    except DecodeError as error:
        assert error.path == expected


def test_a_violation_points_into_the_chosen_variant(compiled):
    codec = compiled(root({"type": "array", "items": TAGGED}))["Root"]
    found = codec.validate([{"t": "a", "n": 300}, {"t": "b"}, {"t": "c"}])
    assert [violation.path for violation in found] == ["/0/n", "/1/s", "/2/t"]


def test_preserve_order(compiled):
    codec = compiled(root({}), preserve_order=True)["Root"]
    assert (
        codec.to_json(codec.from_json('{"b":{"z":1,"y":2},"a":0}'))
        == '{"b":{"z":1,"y":2},"a":0}'
    )


def test_a_skip_rule_may_meet_a_variant_that_needs_the_field(compiled):
    base = optional(MAYBE_TEXT, skip_serializing_if="none")
    codec = compiled(root({"allOf": [ref("Base"), struct({"a": TEXT})]}, Base=base))[
        "Root"
    ]
    assert codec.to_json(codec.from_json('{"a":"x"}')) == '{"a":"x"}'


def test_names_come_from_tags_titles_and_places(compiled):
    union = {
        "oneOf": [
            variant("in-progress", at=struct({"x": BYTE})),
            variant("b") | {"title": "Done"},
        ]
    }
    names = {"State", "StateInProgress", "StateInProgressAt", "StateDone"}
    assert set(compiled({"$defs": {"State": union}}).catalog.declarations) == names
    assert (
        set(compiled({"$defs": {"Other": union, "State": union}}).catalog.declarations)
        > names
    )


def test_nested_untagged_unions_are_not_exponential(compiled):
    branches = [struct({"next": {"$ref": "#"}, key: BYTE}) for key in "abc"]
    codec = compiled(root({"anyOf": branches}))["Root"]
    data = True
    for _ in range(40):  # 3**40 tries would never end.
        data = {"next": data, "a": 1, "b": 1, "c": 1}
    with pytest.raises(DecodeError):
        codec.from_dict(data)
    assert codec.validate(data)


@pytest.mark.parametrize(
    "trap",
    [
        {"type": "integer", "format": "uint128"},
        {
            "type": "object",
            "patternProperties": {"^\\d+$": TEXT},
            "additionalProperties": False,
        },
    ],
)
def test_rusts_own_traps_are_warned_of(compiled, trap):
    [notice] = compiled(
        root({"oneOf": [variant("a", n=trap), variant("b", s=TEXT)]})
    ).catalog.notices
    assert (
        notice.place.pointer == "/oneOf/0/properties/n"
        and "cannot read it back" in notice.message
    )
    assert not compiled(root(struct({"n": trap}))).catalog.notices


def test_a_value_with_no_serde_shape_is_json_and_strict_refuses_it(cli, here):
    write_json(here / "s.json", root(struct({"a": {"not": TEXT}})))
    for flags, status in (
        ((), 0),
        (("--strict",), 2),
    ):  # The second run is a cached one.
        done = cli("generate", "s.json", "--out", "wire", *flags)
        assert done.status == status and "s.json#/properties/a" in done.err


def test_multiplying_unions_stop_at_the_limit(compiled):
    unions = [
        {"oneOf": [struct({f"t{n}": {"const": tag}}) for tag in "abcd"]}
        for n in range(10)
    ]
    with pytest.raises(SerdewireError, match="2048 variants"):
        compiled(root({"allOf": unions}))


@pytest.mark.parametrize("value", ["false", "0.0", '{"k":false}'])
def test_a_skipped_default_is_told_from_what_python_calls_equal(compiled, value):
    default = {"k": 0} if "k" in value else 0
    codec = compiled(
        root(optional({"default": default}, skip_serializing_if="default"))
    )["Root"]
    assert codec.to_json(codec.from_json("{}")) == "{}"
    assert codec.to_json(codec.from_json(f'{{"a":{value}}}')) == f'{{"a":{value}}}'


def test_defaults_that_multiply_stop_at_the_limit(compiled):
    halves = [
        dict.fromkeys("lr", ref(f"T{n + 1}") | {"default": {}}) for n in range(30)
    ]
    definitions = {
        f"T{n}": struct(fields, []) for n, fields in enumerate([*halves, {}])
    }
    with pytest.raises(SerdewireError, match="20000 values"):
        compiled({"$defs": definitions})


def test_a_decoded_map_with_integer_keys_validates(compiled):
    by_number = MAP | {"x-serde": {"keys": "uint8"}, "maxProperties": 1}
    codec = compiled(root({"type": "array", "items": by_number}))["Root"]
    assert codec.validate(codec.from_json('[{"7":1}]')) == []
    assert [v.path for v in codec.validate([{7: 1, 8: 1}])] == ["/0"]
    assert [v.path for v in codec.validate([{7: "one"}])] == ["/0/7"]
