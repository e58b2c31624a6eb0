"""A change is reported in every type that it hurts, so a narrow waiver stays narrow."""

import pytest

from tests.support import (
    BYTE,
    REAL,
    TEXT,
    needs_shared,
    read_json,
    ref,
    struct,
    write_json,
)

BLOCKS = {
    name: struct({"type": {"const": name}}) for name in ("Text", "Image", "Audio")
}


def held_twice(schema, **others):
    holders = {name: struct({"content": schema}) for name in ("Debug", "Result")}
    return {"$defs": holders | others}


def union(*names):
    return {"anyOf": list(map(ref, names))}


def places(found, rule):
    return sorted(
        {(h, f.direction) for f in found if f.rule == rule for h in f.holders}
    )


FEWER = held_twice(union("Text", "Image"), **BLOCKS)
MORE = held_twice(union("Text", "Image", "Audio"), **BLOCKS)
SIZES = {"Wide": struct({"n": BYTE}), "Narrow": struct({"n": BYTE | {"maximum": 9}})}
WORDS = {"Few": {"enum": ["a", "b"]}, "Many": {"enum": ["a", "b", "c"]}, **BLOCKS}


@pytest.mark.parametrize(
    ("old", "new", "rule", "direction"),
    [
        (FEWER, MORE, "variant-unknown", "forward"),
        (MORE, FEWER, "variant-unknown", "backward"),
        (
            held_twice(ref("Wide"), **SIZES),
            held_twice(ref("Narrow"), **SIZES),
            "range-narrowed",
            "backward",
        ),
        (
            held_twice(union("Wide", "Text"), **SIZES, **BLOCKS),
            held_twice(union("Narrow", "Text"), **SIZES, **BLOCKS),
            "range-narrowed",
            "backward",
        ),
        (
            held_twice(union("Few", "Text"), **WORDS),
            held_twice(union("Many", "Text"), **WORDS),
            "value-unknown",
            "forward",
        ),
    ],
)
def test_each_holder_has_a_finding(findings, old, new, rule, direction):
    assert places(findings(old, new), rule) == [
        ("Debug", direction),
        ("Result", direction),
    ]


def test_each_field_of_one_holder_has_a_finding(findings):
    old, new = (
        {"$defs": {"Pair": struct({"a": union(*names), "b": union(*names)}), **BLOCKS}}
        for names in (["Text", "Image"], BLOCKS)
    )
    audio = {"type": "Audio"}
    assert [
        (f.witness["a"] == audio, f.witness["b"] == audio) for f in findings(old, new)
    ] == [(True, False), (False, True)]


def test_a_flattened_type_reports_its_own_change(findings):
    old, new = (
        {"$defs": {"A": {"allOf": [ref("Base"), struct({"a": TEXT})]}, "Base": base}}
        for base in SIZES.values()
    )
    assert [f.type for f in findings(old, new)] == ["Base"]


def test_a_waiver_for_one_holder_leaves_the_other_failing(cli, here):
    write_json(here / "old.json", FEWER)
    write_json(here / "new.json", MORE)
    waivers = ""
    for holder, status in (("Debug", 1), ("Result", 0)):
        waivers += f'[[diff.waivers]]\nrule = "variant-unknown"\ntype = "{holder}"\nreason = "r"\n'
        (here / "serdewire.toml").write_text(waivers)
        assert cli("diff", "old.json", "new.json").status == status


@pytest.mark.slow
@needs_shared
def test_audio_content_in_mcp(findings):
    old, new = (
        read_json(REAL / f"mcp-{day}.schema.json")
        for day in ("2024-11-05", "2025-03-26")
    )
    holders = {
        f.type for f in findings(old, new) if f.pointer.endswith("/AudioContent")
    }
    assert holders == {
        "CallToolResult",
        "CreateMessageResult",
        "PromptMessage",
        "SamplingMessage",
    }
