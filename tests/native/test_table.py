"""The table that the runtime hands to the core. These tests need no core."""

from functools import cache
from types import SimpleNamespace

import pytest

from agent_wire import _shapes
from agent_wire._runtime import native_table as agent_table
from serdewire.runtime import native, native_table, wire
from tests.native import ordinary
from tests.native.comparing import codec_of
from tests.support import ROOT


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


@pytest.fixture
def install(monkeypatch):
    """Let a stand-in be the installed core."""
    monkeypatch.setattr(native, "_core", cache(native._core.__wrapped__))
    return lambda core: monkeypatch.setattr(native, "load", lambda *_, **__: core)


def assert_works_in_python():
    codec = codec_of(ordinary.SHAPE)
    assert codec.to_json_bytes(codec.from_json(ordinary.TEXT)) == ordinary.WRITTEN
    assert not codec.is_native


def test_python_works_alone_and_silently_without_the_core(install, recwarn):
    install(None)
    assert_works_in_python()
    assert not recwarn


@pytest.mark.parametrize(("version", "age"), [(1, "old"), (999, "new")])
def test_a_core_of_another_age_gets_one_warning(install, recwarn, version, age):
    install(SimpleNamespace(TABLE_VERSIONS=(version,), __version__="0.1.0"))
    assert_works_in_python()
    assert_works_in_python()
    [warning] = recwarn
    assert f"serdewire-native 0.1.0 is too {age}" in str(warning.message)


@pytest.mark.parametrize("command", ["generate", "export"])
def test_a_tool_that_visits_every_type_makes_no_table(cli, here, monkeypatch, command):
    """A table holds all that its type reaches, so one for each type grows quadratically."""
    tables = []
    monkeypatch.setattr(native, "compile_codec", lambda *made, **_: tables.append(made))
    assert cli(command, ROOT / "schema", "--out", "out").status == 0
    assert tables == []
