"""The mark on the cases that an ordinary JSON parser cannot run."""

import json

import pytest

from serdewire.export.strictness import marked_line
from serdewire.runtime.cases import Case


def valid(text):
    return Case("T", "kind", text, output=text)


def refused(text, path=""):
    return Case("T", "kind", text, error="refused", path=path)


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        (valid('{"a":[0.1,1.0,1e-7,9007199254740991,"\\ud83d\\ude00"],"01":1}'), None),
        (refused('[{"a":1,"\\u0061":1}]'), ["repeated-key"]),
        (refused('{"\\ud800":1}'), ["lone-surrogate"]),
        (refused('"\\udc00"'), ["lone-surrogate"]),
        (valid("-9007199254740993"), ["number"]),
        (valid("0.10000000000000000001"), ["number"]),
        (refused("1e400"), ["number"]),
        (refused("1" * 5000), ["number"]),
        (refused('{"n":1.0}', "/n"), ["number"]),
        (refused('{"n":-0}', "/n"), ["number"]),
        (refused('{"n":1.5}', "/n"), None),
        (refused('{"n":1.0,"s":2}', "/s"), None),
        (valid('{"10":1,"9":2}'), ["key-order"]),
        (valid('{"a":1,"0":2}'), ["key-order"]),
        (valid('{"9":1,"10":2,"b":3,"a":4}'), None),
        (valid("[" * 127 + "]" * 127), None),
        (refused("[" * 128 + "]" * 128), ["depth"]),
        (refused(b'"\xff"'), ["not-utf8"]),
        (refused("{"), None),
    ],
    ids=lambda value: "",
)
def test_marks(case, expected):
    line = json.loads(marked_line(case))
    assert line.get("needs_strict_parser") == expected
    assert Case.from_dict(line) == case
