"""The table that the runtime hands to the core. These tests need no core."""

from types import SimpleNamespace

import pytest

from agent_wire import _shapes
from agent_wire._runtime import native_table as agent_table
from serdewire.runtime import native, native_table, wire
from tests.native import ordinary
from tests.native.comparing import codec_of


def kinds(shape, module=native_table):
    return [node[0] for node in module.describe(shape, print)[2]]


def test_no_part_of_an_ordinary_message_is_left_to_python():
    assert "python" not in kinds(ordinary.SHAPE)
    for shape in (_shapes.PeerMessageHoldFrame, _shapes.PendingElicitationResponse):
        assert "python" not in kinds(shape, agent_table)


def test_an_unknown_class_option_or_rule_is_left_to_python():
    class Reversed(wire.List):
        pass

    with_option = wire.List(wire.U8)
    with_option.reverse = True
    field = wire.Field("x", wire.U8, skip="odd")
    with_rule = wire.Struct(ordinary.record("R", "x"), field)
    for shape in (Reversed(wire.U8), with_option, with_rule):
        assert kinds(wire.Option(shape))[:2] == ["option", "python"]
        assert native_table.describe(shape, print) is None


@pytest.mark.parametrize("core", [None, SimpleNamespace(TABLE_VERSIONS=(0, 999))])
def test_python_works_alone_if_the_core_is_absent_or_of_another_age(monkeypatch, core):
    monkeypatch.setattr(native, "_core", lambda: core)
    codec = codec_of(ordinary.SHAPE)
    assert codec.to_json_bytes(codec.from_json(ordinary.TEXT)) == ordinary.WRITTEN
    assert not codec.is_native
