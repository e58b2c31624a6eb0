"""Other teams' code generators take an export's schemas, and accept its valid cases."""

import pytest

from serdewire.export import export
from serdewire.settings import Settings
from tests.export.other_tools import cases_of, json2ts_errors, typify_errors
from tests.support import BYTE, MAYBE_TEXT, ROOT, TEXT, ref, root, struct, write_json

DRAWING = root(
    struct(
        {
            "shapes": {"type": "array", "items": ref("Shape")},
            "origin": {"$ref": "#/$defs/Circle/properties/centre"},
            "size": {
                "type": "array",
                "prefixItems": [BYTE, TEXT],
                "items": False,
                "minItems": 2,
            },
            "data": {"description": "Any value."},
            "layer": ref("Layer"),
        }
    ),
    Shape={
        "oneOf": [
            struct({"kind": {"const": "circle"}}) | ref("Circle"),
            struct({"kind": {"const": "label"}, "text": MAYBE_TEXT}),
        ]
    },
    Circle=struct({"centre": struct({"x": BYTE}), "radius": BYTE}),
    Named=struct({"name": TEXT}),
    Layer={
        "allOf": [ref("Named"), struct({"depth": BYTE})],
        "unevaluatedProperties": False,
    },
)


@pytest.mark.parametrize(
    "errors_of",
    [
        pytest.param(json2ts_errors, marks=pytest.mark.node),
        pytest.param(typify_errors, marks=pytest.mark.rust),
    ],
)
def test_generated_types_accept_the_valid_cases(here, errors_of):
    sources = (ROOT / "schema", write_json(here / "drawing.json", DRAWING))
    export(Settings(schemas=sources), here / "out")
    cases = cases_of(here / "out")
    valid = [case for case in cases if "output" in case]
    # Types that had lost fields would accept these too.
    incomplete = [
        case
        for case in cases
        if case["kind"] == "missing" and "error" in case
        if case["type"] in ("PeerMessageHoldFrame", "Layer", "Circle")
    ]
    (here / "project").mkdir()
    errors = errors_of(here / "out", here / "project", valid + incomplete)
    answers = list(zip(valid + incomplete, errors, strict=True))
    assert [(c, e) for c, e in answers if ("error" in c) != (e is not None)] == []
    assert len(valid) > 100 and len(incomplete) > 10
