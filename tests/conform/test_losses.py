"""What counts as lost of a value that Rust wrote."""

import pytest

from serdewire.runtime import EncodeError
from serdewire.samples import trees
from serdewire.samples.decoded_sites import DecodedSites
from serdewire.samples.losses import losses
from tests.support import BYTE, MAYBE_TEXT, TEXT, root, struct


def marked(schema, **annotations):
    return schema | {"x-serde": annotations}


NAMES = {"serialize": "ON", "deserialize": "on"}
POINT = struct({"x": BYTE})
SKIPPED = {"skip_serializing_if": "none"}
SECRET = struct({"a": POINT, "secret": marked(TEXT, skip_serializing=True)})
TAGGED = [
    marked(struct({"t": {"const": "on"}, "x": BYTE}), rename=NAMES),
    struct({"t": {"const": "off"}}),
]


@pytest.mark.parametrize(
    ("schema", "written", "lost"),
    [
        (POINT, '{"x":1,"y":2}', ["/y"]),
        ({"type": "array", "items": POINT}, '[{"x":1},{"x":1,"y":null}]', ["/1/y"]),
        ({"anyOf": [struct({}), POINT]}, '{"x":1}', ["/x"]),
        ({"type": "number", "format": "float"}, "0.123456789012", [""]),
        ({"type": "number"}, "1", []),
        (struct({"x": BYTE | {"default": 1}}, []), "{}", []),
        (struct({"n": marked(MAYBE_TEXT, **SKIPPED)}, []), '{"n":null}', ["/n"]),
        (struct({"n": marked({}, **SKIPPED)}, []), '{"n":null}', []),
        (struct({"on": marked(BYTE, rename=NAMES)}), '{"ON":1}', []),
        (struct({"n": marked(BYTE, skip_deserializing=True)}), '{"n":1}', []),
        (SECRET, '{"a":{"x":1}}', []),
        (SECRET, '{"a":{"x":1,"y":2}}', ["/a/y"]),
        (
            {"oneOf": [marked({"const": "on"}, rename=NAMES), {"const": "off"}]},
            '"ON"',
            [],
        ),
        ({"oneOf": TAGGED}, '{"t":"ON","x":1}', []),
        ({"oneOf": TAGGED}, '{"t":"ON","x":1,"y":2}', ["/y"]),
        (marked({"type": "array", "items": BYTE}, collection="BTreeSet"), "[2,1]", []),
    ],
)
def test_losses(compiled, schema, written, lost):
    codecs = compiled(root(schema))
    value = codecs["Root"].from_json(written)
    try:
        kept = trees.read(codecs["Root"].to_json(value))
    except EncodeError:
        kept = trees.GONE
    shape = codecs.catalog["Root"].shape
    found = losses(DecodedSites(codecs), shape, trees.read(written), kept)
    assert list(map(trees.pointer, found)) == lost
