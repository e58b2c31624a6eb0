"""Only our own errors make the core ask Python. Any other reaches the caller at once."""

from types import SimpleNamespace

import pytest

from serdewire.runtime import EncodeError, native, native_table, wire
from tests.native import ordinary
from tests.native.comparing import assert_encodes_alike, codec_of
from tests.native.hosts.daemons import made, shape_with, struct_of

ERRORS = [KeyboardInterrupt, TimeoutError, MemoryError, TypeError, ValueError]


def calls_that_run(code):
    """Return a call and its argument for each place where the core runs Python code."""
    either = codec_of(wire.Untagged("E", shape_with(decode=code, encode=code), wire.U8))
    hashed = shape_with(decode=lambda self, data: made(__hash__=code)())
    by_key = codec_of(wire.Map(wire.U8, key=shape_with(sort_key=code)))
    computed, record = made(x=property(code, code)), ordinary.record("R", "x")
    skipping = struct_of(record, default="", skip="default")
    return [
        (either.from_json, "1"),
        (either.from_json, '"a"'),
        (either.to_json, 1),
        (codec_of(wire.Map(wire.U8, key=hashed)).from_json, '{"a":1}'),
        (by_key.to_json, {1: 1, 2: 2}),
        (struct_of(computed).to_json, computed()),
        (struct_of(computed).from_json, '{"x":""}'),
        (skipping.to_json, made(__class__=property(code))()),
        (skipping.to_json, record(made(str, __eq__=code)("a"))),
    ]


@pytest.mark.native
@pytest.mark.parametrize("error", ERRORS)
def test_an_exception_in_python_code_is_raised_and_nothing_is_tried_again(error):
    raised = []

    def fail(*_):
        raised.append(error())
        raise raised[-1]

    for call, argument in calls_that_run(fail):
        raised.clear()
        with pytest.raises(error) as caught:
            call(argument)
        assert raised == [caught.value]


@pytest.mark.native
@pytest.mark.parametrize("key", [wire.U8, wire.Uuid()])
def test_keys_that_cannot_be_sorted_are_refused_as_in_python(key):
    codec, value = codec_of(wire.Map(wire.U8, key=key)), {1: 1, None: 2}
    with pytest.raises(EncodeError, match="in a key"):
        codec.to_json(value)
    assert_encodes_alike(codec, value)


@pytest.mark.parametrize("error", ERRORS)
def test_an_exception_while_the_table_is_made_is_raised(monkeypatch, error):
    def fail(*_):
        raise error

    core = SimpleNamespace(TABLE_VERSIONS=(native_table.VERSION,), Codec=fail)
    monkeypatch.setattr(native, "_core", lambda: core)
    codec = codec_of(wire.U8)
    with pytest.raises(error):
        codec.from_json("1")
    core.Codec = lambda *_: SimpleNamespace(
        decode=int, encode=bytes, from_dict=int, to_dict=int
    )
    assert codec.is_native


@pytest.mark.native
@pytest.mark.parametrize("method", ["from_json", "to_json_bytes"])
def test_each_allocation_of_python_may_fail(capfd, method):
    hooks = pytest.importorskip("_testcapi")
    codec = codec_of(ordinary.SHAPE)
    value = codec.from_json(ordinary.TEXT)
    call = getattr(codec, method)
    argument = ordinary.TEXT if method == "from_json" else value
    expected, failures = call(argument), 0
    for count in range(200):
        try:
            hooks.set_nomemory(count, count + 1)
            try:
                result = call(argument)
            finally:
                hooks.remove_mem_hooks()
            assert result == expected
        except MemoryError:
            failures += 1
    assert 0 < failures < 200
    assert capfd.readouterr().err == ""  # A panic would have printed its message.
