"""One schema, and a copy of its Rust types for each fault."""

from dataclasses import replace

import pytest

from serdewire.conform import conform
from serdewire.settings import ConformSettings, RustType, Settings, load_settings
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
    "NewSkippedField": ("size:", f"{SKIP} more: Option<u8>, size:", "new-field"),
    # These two, the wire does not show; docs/conformance.md says so.
    "NewAlias": ("size:", '#[serde(alias = "length")] size:', None),
    "NewValueOfOpenEnum": ("Done,", "Done, Failed,", None),
    "NoFault": ("Job", "Job", None),
}


def write_crate(folder, modules):
    (folder / "src").mkdir(exist_ok=True)
    (folder / "Cargo.toml").write_text(
        '[package]\nname = "faults"\nversion = "0.0.0"\nedition = "2021"\n'
        '[dependencies]\nserde = { version = "1", features = ["derive"] }\n'
    )
    texts = (f"pub mod {name} {{{text}}}" for name, text in modules.items())
    (folder / "src/lib.rs").write_text("#![allow(warnings)]\n" + "\n".join(texts))


@pytest.fixture(scope="module")
def causes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    assert all(RUST.count(old) == 1 for old, _, _ in FAULTS.values())
    write_crate(
        folder, {name: RUST.replace(old, new) for name, (old, new, _) in FAULTS.items()}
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


# In these, @ stands for the name of the fault. Their schema is extracted, and then the
# fault is planted.
COUNTS = "".join(
    f'#[serde(default, skip_serializing_if = "small{n}")] pub n{n}: u8,'
    for n in range(8)
)
SKIPS = "".join(f"fn small{n}(n: &u8) -> bool {{ *n == 0 }}" for n in range(8))
FIELDS = f"""
pub struct @ {{ pub name: String, pub size: u32, {SKIP} pub note: Option<String>, pub level: @Level }}
"""
WRITES, READS = "#[derive(serde::Serialize)]", "#[derive(serde::Deserialize)]"
LEVEL = "pub enum @Level { Low, High }"
SOURCES = {
    "Out": f"{WRITES} {FIELDS} {WRITES} {LEVEL}",
    "In": f"{READS} {FIELDS} {READS} {LEVEL}",
    "WideOut": f"{WRITES} pub struct @ {{ {COUNTS} }} {SKIPS}",
    "Wide": f"{DERIVE} pub struct @ {{ {COUNTS} }} {SKIPS}",
    "ByHand": f"""
{DERIVE} pub struct @ {{ #[serde(deserialize_with = "read", serialize_with = "write")] pub id: u32 }}
{READS} #[serde(untagged)] enum Loose {{ Text(String), Number(u32) }}
fn read<'de, D: serde::Deserializer<'de>>(d: D) -> Result<u32, D::Error> {{
    match serde::Deserialize::deserialize(d)? {{
        Loose::Text(text) => text.parse().map_err(serde::de::Error::custom),
        Loose::Number(number) => Ok(number),
    }}
}}
fn write<S: serde::Serializer>(id: &u32, s: S) -> Result<S::Ok, S::Error> {{ s.collect_str(id) }}
""",
}
WIDER_SKIP = ("small5(n: &u8) -> bool { *n == 0", "small5(n: &u8) -> bool { *n <= 1")
# For each source: the text that is replaced, its replacement, and a cause to be named.
LATER_FAULTS = {
    "Out": {
        "RenamedField": ("name:", "title:", "missing-key"),
        "RenamedOptional": ("note:", "remark:", "new-field"),
        "RenamedVariant": ("Low,", "Lower,", "variant"),
        "NewVariant": ("Low,", "Low, Medium,", "variant"),
        "Wider": ("u32", "u64", "number-range"),
        "Signed": ("u32", "i32", "number-range"),
        "Nullable": ("name: String", "name: Option<String>", "null"),
        "NoSkipRule": (SKIP, "", "skip-rule"),
        "NewField": ("pub size:", "pub more: u8, pub size:", "new-field"),
        "NewSkippedField": (
            "pub size:",
            f"{SKIP} pub more: Option<u8>, pub size:",
            "new-field",
        ),
        "Reordered": (
            "name: String, pub size: u32",
            "size: u32, pub name: String",
            "key-order",
        ),
    },
    "In": {
        "RenamedField": ("name:", "title:", "missing-key"),
        "RenamedOptional": ("note:", "remark:", "type"),
        "RenamedVariant": ("Low,", "Lower,", "variant"),
        "NewVariant": ("Low,", "Low, Medium,", "variant"),
        "Narrower": ("u32", "u16", "number-range"),
        "Required": ("Option<String>", "String", "null"),
        "NewField": ("pub size:", "pub more: u8, pub size:", "missing-key"),
        "Closed": (
            "pub struct",
            "#[serde(deny_unknown_fields)] pub struct",
            "unknown-key",
        ),
    },
    "WideOut": {"SkipRule": (*WIDER_SKIP, "skip-rule")},
    "Wide": {"SkipRule": (*WIDER_SKIP, "lost-field")},
    "ByHand": {
        "WritesNumber": ("s.collect_str(id)", "s.serialize_u32(*id)", "value"),
        "WritesList": ("s.collect_str(id)", "s.collect_seq([id])", "type"),
        "Respells": ("s.collect_str(id)", 's.collect_str(&format!("0{id}"))', "value"),
        "RefusesNumber": ("Ok(number)", 'Err(serde::de::Error::custom("no"))', "any"),
    },
}


def test_faults_in_types_that_go_one_way_or_are_written_by_hand(cli, here):
    right, faulty, expected = {}, {}, {}
    for kind, faults in LATER_FAULTS.items():
        for fault, (old, new, cause) in {**faults, "NoFault": ("", "", None)}.items():
            name, source = kind + fault, SOURCES[kind]
            assert not old or source.count(old) == 1, name
            right[name] = source.replace("@", name)
            faulty[name] = source.replace(old, new).replace("@", name)
            expected[name] = cause
    (here / "faults").mkdir()
    write_crate(here / "faults", right)
    assert cli("extract", "faults").status == 0
    done = cli("conform", "--cases", "0")
    assert done.status == 0, done.out

    write_crate(here / "faults", faulty)
    assert "run `serdewire sync`" in cli("conform", "--cases", "0").out
    settings = load_settings()
    report = conform(replace(settings, conform=replace(settings.conform, cases=0)))
    missed = {}
    for name, cause in expected.items():
        causes = {m.difference.cause for m in report.mismatches if m.type == name}
        if bool(causes) != bool(cause) or cause not in {None, "any", *causes}:
            missed[name] = causes
    assert missed == {}
