"""One schema, and a copy of its Rust types for each fault."""

from dataclasses import replace

import pytest

from serdewire.conform import conform
from serdewire.settings import ConformSettings, RustType, Settings
from tests.support import MAYBE_TEXT, TEXT, struct, write_json

pytestmark = pytest.mark.rust

DERIVE = "#[derive(serde::Serialize, serde::Deserialize)]"
SKIP = '#[serde(skip_serializing_if = "Option::is_none")]'
RUST = f"""
{DERIVE} pub struct Job {{
    name: String, size: u32, ratio: f64, {SKIP} note: Option<String>,
    #[serde(default = "three")] tries: i16, level: Level, reason: Reason, step: Step,
}}
fn three() -> i16 {{ 3 }}
{DERIVE} enum Level {{ Low, High }}
{DERIVE} enum Reason {{ Done, #[serde(untagged)] Other(String) }}
{DERIVE} #[serde(tag = "type")] enum Step {{ Wait, Run {{ code: bool }} }}
"""
JOB = struct(
    {
        "name": TEXT,
        "size": {"type": "integer", "format": "uint32"},
        "ratio": {"type": "number"},
        "note": MAYBE_TEXT | {"x-serde": {"skip_serializing_if": "none"}},
        "tries": {"type": "integer", "format": "int16", "default": 3},
        "level": {"enum": ["Low", "High"]},
        "reason": {"anyOf": [{"enum": ["Done"]}, TEXT]},
        "step": {
            "oneOf": [
                struct({"type": {"const": "Wait"}}),
                struct({"type": {"const": "Run"}, "code": {"type": "boolean"}}),
            ]
        },
    },
    ["name", "size", "ratio", "level", "reason", "step"],
)
# The text that is replaced, its replacement, and the cause that the gate must name.
FAULTS = {
    "RenamedField": ("name:", "title:", "missing-key"),
    "RenamedOptional": ("note:", "remark:", "lost-field"),
    "RenamedVariant": ("Low,", "Lower,", "variant"),
    "Narrower": ("u32", "u16", "number-range"),
    "Wider": ("u32", "u64", "number-range"),
    "Signed": ("u32", "i64", "number-range"),
    "SingleFloat": ("f64", "f32", "value"),
    "NoSkipRule": (SKIP, "", "skip-rule"),
    "OtherTag": ('"type"', '"kind"', "missing-key"),
    "OtherDefault": ("{ 3 }", "{ 4 }", "default"),
    "NoDefault": ('#[serde(default = "three")]', "", "missing-key"),
    "NewUnitVariant": ("Low,", "Low, Medium,", "variant"),
    "NewTaggedVariant": ("Wait,", "Wait, Stop { why: String },", "variant"),
    "NewRequiredField": ("size:", "more: u8, size:", "missing-key"),
    "NewOptionalField": ("size:", "more: Option<u8>, size:", "new-field"),
    "ClosedEnum": ("#[serde(untagged)] Other(String)", "", "variant"),
    "ClosedStruct": (
        "pub struct",
        "#[serde(deny_unknown_fields)] pub struct",
        "unknown-key",
    ),
    "Nullable": ("name: String", "name: Option<String>", "null"),
    "Reordered": ("name: String, size: u32", "size: u32, name: String", "key-order"),
    # These three, the wire does not show; docs/conformance.md says so.
    "NewSkippedField": ("size:", f"{SKIP} more: Option<u8>, size:", None),
    "NewAlias": ("size:", '#[serde(alias = "length")] size:', None),
    "NewValueOfOpenEnum": ("Done,", "Done, Failed,", None),
    "NoFault": ("Job", "Job", None),
}


@pytest.fixture(scope="module")
def causes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    (folder / "src").mkdir()
    (folder / "Cargo.toml").write_text(
        '[package]\nname = "faults"\nversion = "0.0.0"\nedition = "2021"\n'
        '[dependencies]\nserde = { version = "1", features = ["derive"] }\n'
    )
    assert all(RUST.count(old) == 1 for old, _, _ in FAULTS.values())
    modules = (
        f"pub mod {name} {{{RUST.replace(old, new)}}}"
        for name, (old, new, _) in FAULTS.items()
    )
    (folder / "src/lib.rs").write_text(
        "#![allow(non_snake_case)]\n" + "\n".join(modules)
    )
    schema = write_json(folder / "s.json", {"$defs": dict.fromkeys(FAULTS, JOB)})
    wishes = ConformSettings(dependencies={"faults": {"path": str(folder)}})
    wishes = replace(
        wishes, types={name: RustType(f"faults::{name}::Job") for name in FAULTS}
    )
    mismatches = conform(Settings(schemas=(schema,), conform=wishes)).mismatches
    return {
        name: {m.difference.cause for m in mismatches if m.type == name}
        for name in FAULTS
    }


def test_the_gate_names_each_fault_that_the_wire_shows(causes):
    missed = {
        name: causes[name]
        for name, (_, _, cause) in FAULTS.items()
        if (cause not in causes[name] if cause else causes[name])
    }
    assert missed == {}
