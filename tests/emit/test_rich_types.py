"""The classes that ``rich_types`` and the newer x-serde keys give."""

import datetime
import decimal
import typing
import uuid

import pytest

from tests.linting import assert_clean
from tests.support import BYTE, MAYBE_TEXT, TEXT, ref, root, struct

ID = "a1a2a3a4-b1b2-41c2-91d2-e1e2e3e4e5e6"
UUID = TEXT | {"format": "uuid"}
SCHEMA = root(
    struct(
        {
            "uuid": UUID | {"default": ID},
            "datetime": TEXT
            | {"format": "date-time", "default": "2024-01-01T00:00:00.000000001Z"},
            "date": {"type": ["string", "null"], "format": "date"},
            "price": TEXT | {"format": "decimal", "default": "1.50"},
            "bytes": TEXT | {"contentEncoding": "base64", "default": "AAEC"},
            "set": {
                "type": "array",
                "items": ref("Code"),
                "uniqueItems": True,
                "default": [2],
            },
            "by_id": {
                "type": "object",
                "propertyNames": ref("OrderId"),
                "additionalProperties": BYTE,
            },
            "order": ref("OrderId") | {"default": ID},
            "tries": ref("Tries"),
            "wait": ref("Duration") | {"default": {"secs": 1, "nanos": 0}},
            "password": TEXT | {"writeOnly": True},
        },
        ["by_id", "password"],
    ),
    OrderId=UUID,
    Tries=BYTE | {"default": 3},
    Code={"type": "integer", "enum": [1, 2], "x-enum-varnames": ["NotFound", "gone"]},
    Duration=struct(
        {
            "secs": {"type": "integer", "format": "uint64"},
            "nanos": {"type": "integer", "format": "uint32"},
        }
    ),
    Patch=struct({"note": MAYBE_TEXT | {"x-serde": {"double_option": True}}}, []),
)


@pytest.fixture(scope="module")
def rich(bindings):
    return bindings(SCHEMA, rich_types=True)


@pytest.fixture(scope="module")
def plain(bindings):
    return bindings(SCHEMA)


def test_rich_annotations(rich):
    assert typing.get_type_hints(rich.Root, localns={}) | {"_codec": None} == {
        "_codec": None,
        "uuid": uuid.UUID,
        "datetime": datetime.datetime,
        "date": datetime.date | None,
        "price": decimal.Decimal,
        "bytes": bytes,
        "set": set[rich.Code],
        "by_id": dict[rich.OrderId, int],
        "order": rich.OrderId,
        "tries": rich.Tries,
        "wait": rich.Duration,
        "password": str | None,
    }
    assert rich.OrderId.__supertype__ is uuid.UUID


def test_without_the_setting_annotations_stay(plain):
    assert plain.Root.__annotations__ == {
        **dict.fromkeys(("uuid", "datetime", "price", "bytes", "password"), "str"),
        "date": "str | None",
        "set": "list[Code]",
        "by_id": "dict[str, int]",
        "order": "OrderId",
        "tries": "Tries | None",
        "wait": "Duration",
    }


@pytest.mark.parametrize("name", ["rich", "plain"])
def test_defaults_are_the_decoders_and_a_secret_is_not_shown(request, name):
    package = request.getfixturevalue(name)
    value = package.Root(by_id={}, password="hunter2")
    assert value == package.Root.from_json('{"by_id":{},"password":"hunter2"}')
    assert value.tries == 3 and "hunter2" not in repr(value)
    assert "00.000000001Z" in value.to_json() and package.Root.validate(value) == []
    with pytest.raises(TypeError, match="password"):
        package.Root(by_id={})


def test_integer_members_take_their_titles_and_keep_the_old_names(plain):
    assert [member.name for member in plain.Code] == ["NOT_FOUND", "GONE"]
    assert plain.Code.VALUE_1 is plain.Code.NOT_FOUND


def test_unset_is_the_default_of_a_three_state_field(plain):
    assert plain.Patch().note is plain.UNSET and plain.Patch().to_json() == "{}"


def test_rich_code_is_clean(rich):
    assert_clean(rich)
