"""Generics and constants give the same with the core as without it."""

import pytest

from tests.emit.declared import SCHEMA
from tests.native.comparing import assert_alike, assert_encodes_alike
from tests.native.test_stays_native import round_trip

pytestmark = pytest.mark.native


@pytest.fixture(scope="module")
def wire(bindings):
    return bindings(SCHEMA, rich_types=True)


def test_every_fixture(wire):
    for name in wire.codecs.NAMES:
        codec = getattr(wire.codecs, name)
        assert all(assert_alike(codec, text) for text in wire.fixtures.valid(name))
        assert not any(
            assert_alike(codec, c.input) for c in wire.fixtures.invalid(name)
        )


def test_generics_and_string_constants_stay_native(wire):
    page = b'{"items":[{"id":1}],"last":null,"next":null}'
    for codec, text in (
        (wire.codecs.PageOfOrder, page),
        (wire.codecs.of(wire.Page[wire.Order]), page),
        (wire.codecs.of(list[wire.Kind]), b'["quickfix","new"]'),
    ):
        assert round_trip(codec, text) == (text, set())


def test_generic_values_and_keys_with_constants(wire):
    orders = wire.Page(items=[wire.Order(id=1)])
    assert_encodes_alike(
        wire.codecs.Shop, wire.Shop(orders=orders, last=wire.OutcomePending())
    )
    for key in (wire.Severity, wire.Kind):
        assert assert_alike(wire.codecs.of(dict[key, int] | bool), '{"10":1,"4":2}')
