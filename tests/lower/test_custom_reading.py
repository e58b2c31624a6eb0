"""Tuples with defaults, maps as pairs, the time crate's tuples, and misplaced keys."""

import pytest

from serdewire.errors import SerdewireError
from serdewire.runtime import DecodeError, EncodeError
from tests.support import BYTE, MAYBE_TEXT, TEXT, root, struct

INTEGER = {"type": "integer"}


def serde(schema, **keys):
    return schema | {"x-serde": keys}


def row(*items, least=None):
    length = {
        "minItems": len(items) if least is None else least,
        "maxItems": len(items),
    }
    return {"type": "array", "prefixItems": list(items), **length}


def pairs(collection):
    return serde({"type": "array", "items": row(BYTE, TEXT)}, collection=collection)


def time(name, length):
    return serde(row(*[INTEGER] * length), try_from=f"time::{name}")


def short(into, **at):
    return serde(TEXT if at else {"const": ""}, deserialize_with={"into": into, **at})


SKIPPED = serde(BYTE, default=0, skip_serializing_if="default")
TAIL = row(BYTE, serde(BYTE, default=3), SKIPPED, least=1)
NOT_A = serde(TEXT, try_from={"except": ["a"]})
KEYS = {"type": "object", "propertyNames": NOT_A, "additionalProperties": BYTE}
NAMED = struct({"a": TEXT}, [])
NEEDED = struct({"a": serde(MAYBE_TEXT, refuse_missing=True)})
EXTENDED = serde(NAMED | {"additionalProperties": BYTE}, flatten={"prefix": "x."})


# The outputs are what serde, serde_with and time write for the same Rust types.
@pytest.mark.parametrize(
    "schema, given, written",
    [
        (TAIL, "[1]", "[1,3]"),
        (TAIL, "[1,0,0]", "[1,0]"),
        (TAIL, "[1,2,10]", "[1,2,10]"),
        (TAIL, "[]", None),
        (row(SKIPPED, SKIPPED, least=0), "[0,0]", "[]"),
        (pairs("BTreeMap"), '[[10,"a"],[2,"b"],[10,"c"]]', '[[2,"b"],[10,"c"]]'),
        (pairs("IndexMap"), '[[10,"a"],[2,"b"],[10,"c"]]', '[[10,"c"],[2,"b"]]'),
        (time("Date", 2), "[-4,366]", "[-4,366]"),
        (time("Date", 2), "[1900,366]", None),
        (time("Duration", 2), "[-1,1]", "[0,-999999999]"),
        (time("UtcOffset", 3), "[0,-30,5]", "[0,-30,-5]"),
        (EXTENDED, '{"x.b":1,"xyb":"no"}', '{"x.b":1}'),
        (NEEDED, '{"a":null}', '{"a":null}'),
        (NEEDED, "{}", None),
        (KEYS, '{"b":1}', '{"b":1}'),
        (KEYS, '{"a":1}', None),
        (
            {"anyOf": [NAMED, short({"a": None}, at="/a")], "required": ["a"]},
            '"x"',
            '{"a":"x"}',
        ),
    ],
)
def test_reading(compiled, schema, given, written):
    codec = compiled(root(schema), rich_types=True)["Root"]
    if written is None:
        with pytest.raises(DecodeError):
            codec.from_json(given)
    else:
        assert codec.to_json(codec.from_json(given)) == written


def test_what_rust_would_refuse_is_not_written(compiled):
    unsent = {"oneOf": [{"const": "a"}, serde({"const": "b"}, skip_deserializing=True)]}
    codecs = compiled({"$defs": {"Day": time("Date", 2), "Unsent": unsent}})
    for name, value in ("Day", (2023, 366)), (
        "Unsent",
        codecs["Unsent"].from_json('"b"'),
    ):
        with pytest.raises(EncodeError):
            codecs[name].to_json(value)


@pytest.mark.parametrize(
    "schema, cause",
    [
        (serde(BYTE, try_from={"except": ["1"]}), "try_from does nothing"),
        (serde(TEXT, try_from={"chunks": 2}), "try_from does nothing"),
        (time("Date", 3), "try_from does nothing"),
        (struct({"a": short(1)}), "deserialize_with does nothing"),
        ({"anyOf": [BYTE, short(256)]}, "its type does not read"),
        ({"anyOf": [struct({"a": BYTE}), short({"a": 0}, at="/a")]}, "does not read"),
        (
            {"anyOf": [struct({"a": TEXT, "b": TEXT}), short({"a": 0}, at="/a")]},
            "does not read",
        ),
        (row(BYTE, serde(BYTE, default="x"), least=1), "does not read"),
        (row(serde(BYTE, default=1), BYTE), "default does nothing"),
        (
            {
                "anyOf": [
                    BYTE,
                    serde(TEXT, rename={"serialize": "a", "deserialize": "b"}),
                ]
            },
            "rename does nothing",
        ),
    ],
)
def test_a_key_that_cannot_work_is_refused(compiled, schema, cause):
    with pytest.raises(SerdewireError, match=cause):
        compiled(root(schema))
