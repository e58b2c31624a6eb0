"""Running one codec with and without the native core, and seeing what Python code it calls."""

import copy
import gc
import json
import re
import sys
from collections import Counter
from contextlib import contextmanager
from enum import Enum
from random import Random

from serdewire.runtime import Validator
from serdewire.runtime.library_types import RawJson
from serdewire.runtime.model import codec_class
from tests.native.random_forms import Maker


def codec_of(shape, *, keeps_source=False, lossless=False):
    cls = codec_class(lossless=lossless, keeps_source=keeps_source)
    return cls("Root", shape, Validator(dict))


def in_python(codec):
    """Return a copy of a codec that never uses the core."""
    pure = copy.copy(codec)
    pure._use(None)
    return pure


def exactly(value):
    """Return a form of a value in which types, order and the sign of zero all count."""
    if isinstance(value, list | tuple):
        parts = [exactly(item) for item in value]
    elif isinstance(value, dict):
        parts = [(exactly(key), exactly(item)) for key, item in value.items()]
    elif isinstance(value, set):
        parts = sorted(repr(exactly(item)) for item in value)
    elif hasattr(value, "from_json") and not isinstance(value, Enum):
        names = getattr(value, "__dataclass_fields__", getattr(value, "__dict__", ()))
        parts = {name: exactly(getattr(value, name, "unset")) for name in names}
    elif isinstance(value, RawJson) and (character := _lone_character(value)):
        parts = character
    else:
        parts = repr(value), getattr(value, "__dict__", None)
    return type(value), parts


def _lone_character(text):
    """Python cannot tell two such strings of a message apart; see docs/services.md."""
    is_one = re.fullmatch(r'"(\\u00[0-9a-fA-F]{2}|\\.|[^\\"])"', text)
    return is_one and json.loads(text)


def outcome(call, argument):
    """Return the result of a call, and a form of it or of its error to compare."""
    try:
        result = call(argument)
    except Exception as error:
        return None, ("error", type(error), str(error), getattr(error, "kind", None))
    return result, ("result", exactly(result))


def assert_does_alike(codec, method, argument):
    """Call a method both ways. Return its result, and whether there was one."""
    result, ours = outcome(getattr(codec, method), argument)
    theirs = outcome(getattr(in_python(codec), method), argument)[1]
    assert ours == theirs, (method, argument, ours, theirs)
    return result, ours[0] == "result"


def assert_encodes_alike(codec, value):
    assert_does_alike(codec, "to_json_bytes", value)
    assert_does_alike(codec, "to_dict", value)


def assert_alike(codec, text):
    """Decode text and its parsed form, and encode the result, all both ways.

    Tell whether the text was taken.
    """
    value, is_taken = assert_does_alike(codec, "from_json", text)
    if is_taken:
        assert_encodes_alike(codec, value)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return is_taken
    assert_does_alike(codec, "from_dict", data)
    return is_taken


def assert_alike_when_spoiled(codec, text, maker):
    """Compare both ways on a careless caller's versions of a text that is taken."""
    assert_encodes_alike(codec, maker.spoiled(codec.from_json(text)))
    assert_does_alike(codec, "from_dict", maker.spoiled(json.loads(text)))


def compare_a_random_shape(seed, inputs=40):
    """Compare both ways on inputs and on spoiled values. Return how many inputs were taken."""
    maker, taken = Maker(Random(seed)), 0
    sample = maker.sample()
    codec = codec_of(sample.shape, keeps_source=True, lossless=seed % 4 == 0)
    for _ in range(inputs):
        text = maker.input(sample)
        if assert_alike(codec, maker.rng.choice([text, text.encode()])):
            assert_alike_when_spoiled(codec, text, maker)
            taken += 1
    return taken


@contextmanager
def python_calls():
    """Count the calls of Python functions, by name."""
    calls = Counter()

    def note(frame, event, _):
        if event == "call":
            calls[frame.f_code.co_name] += 1

    gc.collect()  # Otherwise the finalizers of other tests' garbage might be counted.
    sys.setprofile(note)
    try:
        yield calls
    finally:
        sys.setprofile(None)
