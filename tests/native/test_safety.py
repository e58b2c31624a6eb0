"""Nothing that a program does with its values makes the core hurt the process.

``make test-native`` runs these under PYTHONMALLOC=debug, which shows misused memory.
"""

import gc
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

from serdewire.runtime import DecodeError, EncodeError, wire
from tests.native import ordinary
from tests.native.comparing import (
    assert_alike,
    assert_encodes_alike,
    codec_of,
    python_calls,
)
from tests.support import ROOT

pytestmark = pytest.mark.native


class Calling(wire.Shape):
    """A shape that the core lacks. It runs ``action`` for each value, which must be null."""

    def __init__(self, action):
        self.action = action

    def decode(self, data):
        self.action()

    def encode(self, value):
        self.action()
        return "null"


def test_subclasses_with_other_layouts():
    class Wider(ordinary.POINT.cls):
        __slots__ = ("a", "x", "__dict__")

    class Computed(ordinary.POINT.cls):
        x = property(lambda self: 5, lambda self, value: None)

    class Impostor:
        __class__, x = ordinary.POINT.cls, 6

    codec = codec_of(wire.List(ordinary.POINT))
    assert (
        codec.to_json([Wider(4), Computed(0), Impostor()])
        == '[{"x":4},{"x":5},{"x":6}]'
    )


def test_a_class_whose_slot_is_inherited_replaced_or_anothers():
    class Inheriting(ordinary.POINT.cls):
        __slots__ = ("y",)

    class Swapped:
        __slots__ = ("x", "y")

    class Borrowing:
        __slots__ = ()
        x = Swapped.y

    class Plain:
        def __new__(cls):
            raise AssertionError("decoding calls no constructor")

    Swapped.x = Swapped.y
    for cls in (Inheriting, Swapped, Plain):
        codec = codec_of(wire.Struct(cls, wire.Field("x", wire.U8)))
        assert codec.from_json('{"x":7}').x == 7
        assert codec.to_json(codec.from_json('{"x":7}')) == '{"x":7}'
    for cls in (Borrowing, int, tuple):
        with pytest.raises(TypeError):
            codec_of(wire.Struct(cls, wire.Field("x", wire.U8))).from_json('{"x":7}')


@pytest.mark.parametrize("name", ["text", "patch", "extra"])
def test_a_deleted_attribute(name):
    codec = codec_of(ordinary.SHAPE)
    delattr(value := codec.from_json(ordinary.TEXT), name)
    with pytest.raises(EncodeError):
        codec.to_json(value)
    assert_encodes_alike(codec, value)


def test_a_callback_that_empties_what_is_being_written():
    def fresh(number):
        return None, f"text {number}"

    items = [fresh(n) for n in range(9)]
    pair = wire.Tuple(Calling(items.clear), wire.STRING)
    assert codec_of(wire.List(pair)).to_json(items) == '[[null,"text 0"]]'

    entries = {f"k{n}": fresh(n) for n in range(2)}
    pair = wire.Tuple(Calling(entries.clear), wire.STRING)
    written = codec_of(wire.Map(pair)).to_json(entries)
    assert written == '{"k0":[null,"text 0"],"k1":[null,"text 1"]}'

    holder = ordinary.record("Holder", "a")(fresh(0))
    pair = wire.Tuple(Calling(lambda: delattr(holder, "a")), wire.STRING)
    codec = codec_of(wire.Struct(type(holder), wire.Field("a", pair)))
    assert codec.to_json(holder) == '{"a":[null,"text 0"]}'


def test_a_callback_that_changes_the_input_or_the_unfinished_instance():
    cls, text = ordinary.record("Holder", "a b"), bytearray(b'{"a":null,"b":"kept"}')

    def meddle():
        text.clear()
        gc.collect()
        [unfinished] = [item for item in gc.get_objects() if type(item) is cls]
        unfinished.a = unfinished.b = [unfinished]

    fields = wire.Field("a", Calling(meddle)), wire.Field("b", wire.STRING)
    assert codec_of(wire.Struct(cls, *fields)).from_json(text) == cls(None, "kept")


def test_a_callback_may_use_the_same_codec():
    inner = []
    item = wire.Option(Calling(lambda: inner.append(codec.from_json("[null]"))))
    codec = codec_of(wire.List(item))
    assert codec.from_json("[null, 1, 2]") == [None] * 3
    assert inner == [[None]] * 2


@pytest.mark.parametrize("is_enabled", [True, False])
def test_python_code_always_finds_the_collector_as_it_left_it(is_enabled):
    seen, text = [], "[" + "null," * 5000
    codec = codec_of(
        wire.List(wire.Option(Calling(lambda: seen.append(gc.isenabled()))))
    )
    (gc.enable if is_enabled else gc.disable)()
    try:
        for ending in ("null]", "1]", "broken"):
            assert_alike(codec, text + ending)
            seen.append(gc.isenabled())
    finally:
        gc.enable()
    assert set(seen) == {is_enabled}


def test_cycles():
    codec = codec_of(ordinary.SHAPE)
    value = codec.from_json(ordinary.TEXT)
    value.extra["self"] = [value.extra, value.extra]
    with pytest.raises(EncodeError, match="nested more than"):
        codec.to_json(value)


def test_shapes_that_never_end():
    option = wire.Option(wire.Ref(lambda: option))
    field = wire.Field("x", wire.Ref(lambda: struct), default={})
    struct = wire.Struct(ordinary.record("R", "x"), field)
    for shape in (option, struct):
        with pytest.raises(DecodeError):
            codec_of(shape).from_json("{}")
    with pytest.raises(EncodeError):
        codec_of(option).to_json(1)


def test_the_deepest_nesting_stays_native_and_a_deeper_one_is_refused():
    tree = wire.Untagged(
        "Tree", wire.U8, wire.List(wire.Option(wire.Ref(lambda: tree)))
    )
    deepest = "[" * 127 + "]" * 127
    for codec in (codec_of(tree), codec_of(wire.JSON)):
        assert codec.is_native
        with python_calls() as calls:
            value = codec.from_json(deepest)
            assert codec.to_json(value) == deepest
        assert set(calls) <= {"from_json", "to_json", "__exit__", "python_calls"}
        with pytest.raises(EncodeError, match="nested more than"):
            codec.to_json([value])
        for depth in (128, 100_000):
            assert not assert_alike(codec, "[" * depth + "]" * depth)


def test_enums_inside_enums_do_not_take_exponential_time():
    inner = wire.Ref(lambda: either)
    pairs = wire.Tuple(inner, wire.BOOL), wire.Tuple(inner, wire.U8)
    either = wire.Untagged("Either", *pairs, wire.NULL)
    assert assert_alike(codec_of(either), "[" * 50 + "null" + ",1]" * 50)


def test_threads_share_a_codec_and_a_list_that_changes():
    codec, shared = codec_of(ordinary.SHAPE), []
    lists = codec_of(wire.List(wire.Tuple(Calling(lambda: None), wire.STRING)))

    def work(number):
        shared[:] = [(None, f"text {number}") for _ in range(number % 50)]
        assert all(pair[1].startswith("text") for pair in lists.to_dict(shared))
        return codec.to_json_bytes(codec.from_json(ordinary.TEXT))

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert set(pool.map(work, range(2000))) == {ordinary.WRITTEN}
    finally:
        sys.setswitchinterval(usual)


def test_a_codec_and_its_classes_are_collected():
    @dataclass(slots=True)
    class Holder:
        a: object
        extra: dict

    unit = wire.UnitVariant(ordinary.record("Stop"), "Stop")
    shape = wire.Struct(Holder, wire.Field("a", unit), extra=wire.Map(wire.Uuid()))
    Holder.codec = unit.cls.codec = codec_of(shape)
    assert Holder.codec.is_native
    references = [weakref.ref(Holder), weakref.ref(unit.cls)]
    del Holder, shape, unit
    gc.collect()
    assert [reference() for reference in references] == [None, None]


@pytest.mark.parametrize(
    "nodes",
    [
        [],
        [()],
        [("new",)],
        [("list", 1)],
        [("list", -1)],
        [("struct", 1, [], None, False)],
    ],
)
def test_a_malformed_table_is_refused(nodes):
    from serdewire_native import Codec

    with pytest.raises((TypeError, ValueError, IndexError, OverflowError)):
        Codec((1, DecodeError, nodes, False), print, print)


def test_a_panic_becomes_a_call_of_python():
    from serdewire_native import Codec

    no_such_field = ("external", [], [("a", (1, 5, False))], None)
    nodes = [("enum", no_such_field, [], []), ("struct", object, [], None, True)]
    codec = Codec((1, DecodeError, nodes, False), lambda text: "from Python", print)
    assert codec.decode('{"a":1}') == "from Python"


def test_a_million_calls_leak_nothing():
    subprocess.run([sys.executable, "-m", "tests.native.leaks"], cwd=ROOT, check=True)
