"""The error of a union names the fault in the variant that came closest."""

import sys

import pytest

from tests.client.tickets import TICKET

PAGE = {"items": [TICKET, TICKET | {"id": 256}]}


def refusal(wire, codec, data):
    with pytest.raises(wire.DecodeError) as caught:
        codec.from_dict(data)
    return caught.value


@pytest.mark.parametrize(
    ("data", "kind", "path"),
    [
        (PAGE, "range", "/items/1/id"),
        ({"code": 1}, "missing", "/message"),
        ({"code": "1", "message": "m"}, "type", "/code"),
        ({"items": [{"id": 1}], "code": 1}, "missing", "/items/0/status"),
        (256, "range", ""),
    ],
)
def test_the_closest_variant(wire, data, kind, path):
    error = refusal(wire, wire.codecs.Answer, data)
    assert (error.kind, error.path) == ("no-variant", "")
    assert (error.closest.kind, error.closest.path) == (kind, path)
    assert str(error).endswith(f"{path}: {error.closest.message}")


def test_through_nested_unions(wire):
    error = refusal(wire, wire.codecs.of(list[wire.Batch]), [{"answers": [1, PAGE]}])
    assert (error.kind, error.path) == ("no-variant", "/0")
    assert error.closest.path == "/0/answers/1/items/1/id"


def test_no_variant_is_named_for_a_type_that_none_takes(wire):
    error = refusal(wire, wire.codecs.Answer, True)
    assert str(error) == "expected a variant of Answer, found true"


def test_other_errors_have_no_closest(wire):
    assert refusal(wire, wire.codecs.Page, PAGE).closest is None
    error = refusal(wire, wire.codecs.Answer, {"kind": "opened", "ticket": 1})
    assert (error.kind, error.path, error.closest) == ("type", "/ticket", None)


def test_nothing_is_searched_until_the_error_is_read(wire, monkeypatch):
    enums = sys.modules[f"{wire.__name__}._runtime.enums"]
    monkeypatch.setattr(enums, "closest_failure", lambda *_: 1 / 0)
    assert wire.codecs.of(wire.Answer | str).from_json('"late"') == "late"
    error = refusal(wire, wire.codecs.Answer, PAGE)
    with pytest.raises(ZeroDivisionError):
        str(error)
