"""What the reference says of types, keys, conditions and examples."""

import json

import pytest

from tests.export.reference.reading import plain, read, said, tagged
from tests.support import BYTE, MAYBE_TEXT, ROOT, TEXT, ref, struct


def serde(schema, **annotations):
    return schema | {"x-serde": annotations}


def map_of(value):
    return {"type": "object", "additionalProperties": value}


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        (map_of(MAYBE_TEXT), "map of (string | null)"),
        (map_of(TEXT) | {"type": ["object", "null"]}, "(map of string) | null"),
        (
            {"type": "array", "items": BYTE, "minItems": 1},
            "array (at least 1 item) of integer (0 to 255)",
        ),
        ({"type": "integer", "minimum": 1}, "integer (1 to 2⁶⁴−1)"),
        ({"type": "integer", "format": "uint32"}, "unsigned 32-bit integer"),
        (
            serde({"type": "array", "items": TEXT}, collection="HashSet"),
            "array (without repeats, any order) of string",
        ),
        (serde(map_of(TEXT), keys="uuid"), "map from string (a UUID) to string"),
        (
            serde({"type": "boolean"}, hand_written=True),
            "boolean (in a form that the service checks)",
        ),
        (
            {"anyOf": [TEXT, serde({"type": "null"}, only="read")]},
            "string (the service never sends `null`) | null",
        ),
        (serde(TEXT, try_from={"except": ["a"]}), 'string (not `"a"`)'),
        (
            serde({"type": "array", "items": TEXT}, try_from={"chunks": 2}),
            "array (a multiple of 2 items) of string",
        ),
    ],
)
def test_a_type_in_words(described, schema, words):
    [row] = described(struct({"a": schema})).table.rows
    assert plain(row.words) == words


@pytest.mark.parametrize(
    ("schema", "is_required", "send", "receive"),
    [
        (MAYBE_TEXT, True, "Must send. May be null.", "Always there. May be null."),
        (TEXT | {"default": "x"}, True, "Must send.", "Always there."),
        (TEXT, False, "May leave out.", "May be absent."),
        (
            BYTE | {"default": 3},
            False,
            "May leave out. Defaults to `3`.",
            "May be absent. Absent means `3`.",
        ),
        (
            serde(MAYBE_TEXT, skip_serializing_if="none"),
            True,
            "Must send. May be null.",
            "May be absent. May be null.",
        ),
        (
            serde(MAYBE_TEXT, double_option=True),
            False,
            "May leave out. May be null. Null and absent differ.",
            "May be absent. May be null.",
        ),
        (
            serde(TEXT, skip_serializing=True),
            True,
            "Must send.",
            "Never there. The service does not write it.",
        ),
        (
            serde(TEXT, skip_deserializing=True),
            True,
            "Need not send. The service does not read it. "
            "The schema requires it only of what the service writes.",
            "May be absent.",
        ),
        (
            serde(TEXT, rename={"serialize": "out", "deserialize": "a"}),
            True,
            "Must send.",
            "Always there. The service names it `out`.",
        ),
        (
            serde(TEXT, rename={"serialize": "a", "deserialize": "in"}),
            True,
            "Must send. The schema has it as `a`, which the service does not read.",
            "Always there. The service names it `a`.",
        ),
        (
            serde(TEXT, alias=["b"]),
            True,
            "Must send. It is also read as `b`, but the schema does not know that name.",
            "Always there.",
        ),
    ],
)
def test_sending_and_receiving(described, schema, is_required, send, receive):
    table = described(struct({"a": schema}, ["a"] if is_required else [])).table
    [row] = table.rows
    assert (said(row.send), said(row.receive), table.conditions) == (send, receive, [])


def test_a_key_that_only_the_service_may_write(described):
    total = serde(BYTE | {"default": 0}, skip_deserializing=True)
    [row] = described(struct({"n": total}, [], additionalProperties=False)).table.rows
    assert said(row.send) == "Must not send. The service refuses it."


def needs(*keys):
    return {"required": list(keys)}


IS_X = {"properties": {"a": {"const": "x"}}}


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        (
            {"if": IS_X, "then": needs("b")},
            'If `a` is `"x"` or absent, `b` must be present.',
        ),
        (
            {"if": IS_X | needs("a"), "else": {"properties": {"b": {"maxLength": 1}}}},
            'Unless `a` is `"x"`, `b` must be absent, or `b` must have at most 1 character.',
        ),
        (
            {
                "if": needs("a"),
                "then": {"properties": {"b": {"const": "y"}}} | needs("b"),
            },
            'If `a` is present, `b` must be present and `"y"`.',
        ),
        (
            {"dependentRequired": {"a": ["b"]}},
            "If `a` is present, `b` must be present.",
        ),
        (
            {"oneOf": [needs("a"), needs("b")]},
            "Exactly one of these must hold: [`a` is present; `b` is present].",
        ),
        ({"not": needs("a", "b")}, "At least one of `a` and `b` must be absent."),
        ({"not": IS_X | needs("a")}, '`a` must be absent or other than `"x"`.'),
        ({"not": IS_X}, 'It must not be so that `a` is `"x"` or absent.'),
        (
            {"not": {"anyOf": [needs("a", "b")]}},
            "At least one of `a` and `b` must be absent.",
        ),
        (
            {"patternProperties": {"^x": {}}, "unevaluatedProperties": False},
            "Each key that the schema does not describe must be absent.",
        ),
        ({"minProperties": 1}, "The object must have at least 1 key."),
        (
            {"propertyNames": {"pattern": "^.$"}},
            "Each key of the object must be a match for `^.$`.",
        ),
    ],
)
def test_conditions(described, rule, text):
    table = described(struct({"a": TEXT, "b": TEXT}, [], **rule)).table
    assert [plain(condition.text) for condition in table.conditions] == [text]


def test_the_conditions_of_a_value_stand_beside_its_key(described):
    names = {"type": "array", "items": TEXT | {"not": {"enum": ["root"]}}}
    [row] = described(struct({"a": names | {"contains": {"const": "me"}}})).table.rows
    assert list(map(plain, row.notes)) == [
        'The value must have at least 1 item where the item is `"me"`.',
        'Each item of the value must be other than `"root"`.',
    ]


def test_forbidden_and_deprecated_keys(described):
    keys = {"a": False, "b": TEXT, "old": TEXT | {"deprecated": True}}
    rows = described(struct(keys, [], **{"not": needs("b")})).table.rows
    assert {row.key: (row.send.verdict, row.is_deprecated) for row in rows} == {
        "a": ("Must not send", False),
        "b": ("Must not send", False),
        "old": ("May leave out", True),
    }


def test_lossless_keeps_other_keys_and_has_conditional_ones(described):
    rule = {"if": IS_X, "then": {"properties": {"n": BYTE}} | needs("n")}
    table = described(struct({"a": TEXT}, **rule), lossless=True).table
    assert plain(table.other_keys) == "A receiver keeps any other key."
    assert table.rows[1].send.verdict == "Depends"
    assert "any JSON where its condition does not apply" in said(table.rows[1].receive)


def test_a_union_shows_the_keys_of_its_variants(described):
    union = {"anyOf": [tagged("a", x=TEXT), tagged("b"), ref("Other")]}
    entry = described(union, {"Other": struct({"y": TEXT})})
    assert [
        (plain(v.title), [r.key for r in v.table.rows]) for v in entry.variants
    ] == [
        ('`kind`: `"a"`', ["kind", "x"]),
        ('`kind`: `"b"`', ["kind"]),
        ("`Other`", ["y"]),
    ]
    assert "Any other value of it is tried against the later" in plain(entry.notes[1])


def test_a_variant_with_no_page_keeps_its_description(described):
    union = {"anyOf": [TEXT | {"description": "A name."}, BYTE]}
    assert [plain(variant.doc) for variant in described(union).variants] == [
        "A name.",
        "",
    ]


def test_examples_are_the_schemas_own_where_they_are_valid(described):
    entry = described(struct({"a": TEXT}, examples=[{"a": 1}, {"a": "mine"}]))
    assert [(e.origin, json.loads(plain(e.json))) for e in entry.examples] == [
        ("schema", {"a": "mine"})
    ]


def test_the_projects_own_types():
    entries = read(ROOT / "schema")[1]
    _, request_id, _ = entries["PendingElicitationResponse"].table.rows
    assert said(request_id.send) == "Must send. May be null."
    data = entries["PendingElicitationResponseErrorData"]
    assert (data.table.rows[-1].key, data.table.rows[-1].send.level) == (
        "source",
        "never",
    )
    assert [example.source for example in data.examples] == [
        "PendingElicitationResponse"
    ]
    assert [
        plain(c.text) for c in entries["PeerMessageHoldFrame"].table.conditions
    ] == [
        'Unless `state` is `"held"`, `cause` must be null or absent.',
        'Unless `state` is `"dropped"`, `outcome` must be null or absent.',
    ]


def test_a_type_says_what_the_service_does_by_hand_or_never(described):
    entry = described(serde(struct({"a": TEXT}), hand_written=True, only="written"))
    assert list(map(plain, entry.notes)) == [
        "The service may refuse more than is said here.",
        "The service never reads this type.",
    ]
