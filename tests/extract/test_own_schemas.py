"""schema/ against what the pinned crate says of the same types."""

import pytest

from serdewire import ir
from serdewire.extract import extract
from serdewire.lower.catalogs import load_catalog
from serdewire.settings import ExtractSettings, Settings, load_settings
from tests.support import ROOT, read_json, write_json

NAME = "PeerMessageHoldMessage"
SCHEMA = ROOT / "schema/peer-message-hold-message.json"


def wire_form(catalog, shape):
    """Return all that serde knows of a shape: no names, documents or validator's rules."""
    match shape := catalog.resolve(shape):
        case ir.Struct():
            fields = [
                (
                    f.key,
                    f.aliases,
                    f.presence.missing,
                    f.presence.skip,
                    f.presence.default,
                )
                + (wire_form(catalog, f.shape),)
                for f in shape.fields
            ]
            extra = shape.extra and wire_form(catalog, shape.extra)
            return fields, shape.denies_unknown, extra
        case ir.UnitEnum():
            return sorted(shape.values), shape.is_open, shape.other, shape.aliases
        case ir.Int():
            return shape.low, shape.high
    return type(shape).__name__, [wire_form(catalog, part) for part in shape.children()]


def form_in(schema):
    catalog = load_catalog([schema])
    return wire_form(catalog, catalog[NAME].shape)


@pytest.mark.rust
def test_the_hold_message_is_the_crates(here):
    pinned = load_settings(ROOT / "pyproject.toml").conform.dependencies["claude-codes"]
    wishes = ExtractSettings(
        crate=f"claude-codes@{pinned['version']}",
        types=(f"claude_codes::io::{NAME}",),
        features=tuple(pinned["features"]),
        default_features=pinned["default-features"],
    )
    done = extract(Settings(), wishes)
    assert done.warnings == [] and form_in(SCHEMA) == form_in(done.out)


def _reorder(schema):
    schema["properties"]["state"] = schema["properties"].pop("state")


def _respell(schema):
    schema["$defs"]["PeerMessageLane"] = {
        "anyOf": [{"const": "Stdin"}, {"type": "string"}]
    }


@pytest.mark.parametrize(
    "change",
    [
        _reorder,
        _respell,
        lambda schema: schema["properties"].update(new={"type": "string"}),
        lambda schema: schema["properties"]["message_uuid"].pop("x-serde"),
        lambda schema: schema.pop("additionalProperties"),
        lambda schema: schema["$defs"]["PeerMessageLane"]["anyOf"].pop(),
    ],
)
def test_the_comparison_sees_a_change(tmp_path, change):
    change(schema := read_json(SCHEMA))
    assert form_in(write_json(tmp_path / "changed.json", schema)) != form_in(SCHEMA)
