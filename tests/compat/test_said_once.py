"""One change is one finding, and its message says what changed."""

import cProfile
import pstats

import pytest

from serdewire.compat import diff
from serdewire.settings import DiffSettings, Settings, Waiver
from tests.support import BYTE, DATA, TEXT, read_json, ref, root, struct, write_json

PAIRS = {pair["id"]: pair for pair in read_json(DATA / "diff-pairs.json")}
EXPECTED = {
    "same-variant-in-two-holders": [
        "variant-unknown forward Debug",
        "variant-unknown forward ToolResult",
    ],
    "const-object": ["rule-added backward Root", "rule-added forward Root"],
    "default-grows": [],
    "false-rename": [
        "type-removed None Cancel",
        "variant-unknown backward Request",
        "variant-unknown forward Request",
    ],
    "map-keys": ["rule-added forward Root"],
    "multiple-of": ["rule-added forward Root"],
    "open-field": ["type-changed backward Root"],
}


@pytest.mark.parametrize("name", PAIRS)
def test_the_small_pairs(findings, name):
    old, new = ({"title": "Root"} | PAIRS[name][side] for side in ("old", "new"))
    if old.keys() == {"title", "$defs"}:
        del old["title"], new["title"]
    found = [f"{f.rule} {f.direction} {f.type}" for f in findings(old, new)]
    assert sorted(found) == EXPECTED[name]


def test_each_new_field_of_an_open_struct_has_one_finding(findings):
    info = struct({"name": TEXT, "size": BYTE})
    old = root(struct({}, additionalProperties=True), Info=info)
    fields = {"a": ref("Info"), "b": ref("Info")}
    new = root(struct(fields, ["b"], additionalProperties=True), Info=info)
    assert [(f.rule, f.pointer) for f in findings(old, new)] == [
        ("type-changed", "/properties/a"),
        ("field-required", "/properties/b"),
    ]


def test_a_finding_lists_every_type_that_it_reaches(findings):
    old, new = (
        root(
            struct({"all": {"type": "array", "items": ref("Flat")}}),
            Base=struct({"n": number}),
            Flat={"allOf": [ref("Base"), struct({"a": TEXT})]},
            Other=TEXT,
        )
        for number in (BYTE, BYTE | {"maximum": 9})
    )
    [found] = findings(old, new)
    assert (found.holders, found.types) == (("Base",), ("Base", "Flat", "Root"))


@pytest.mark.parametrize(
    ("waived", "passes"),
    [(["A"], False), (["B"], False), (["A", "B"], True), ([""], True)],
)
def test_waivers_must_cover_every_holder(here, waived, passes):
    types = {
        "Wide": struct({"n": BYTE}),
        "Narrow": struct({"n": BYTE | {"maximum": 9}}),
    }
    for name in types:
        holder = struct({"x": {"anyOf": [ref(name), TEXT]}})
        write_json(here / f"{name}.json", {"$defs": types | {"A": holder, "B": holder}})
    waivers = tuple(Waiver(rule="range-narrowed", type=t, reason="r") for t in waived)
    settings = Settings(
        schemas=(here / "Narrow.json",), diff=DiffSettings(waivers=waivers)
    )
    result = diff(settings, [here / "Wide.json"])
    assert [f.holders for f in result.findings if f.direction] == [("A", "B")]
    assert (result.passed, result.unused_waivers) == (passes, [])


def test_a_union_does_not_repeat_the_change_of_one_that_it_lists(findings):
    types = {name: struct({"t": {"const": name}}) for name in "ABC"}
    old, new = (
        root(
            {"anyOf": [ref("Inner"), BYTE], "description": names},
            Inner={"anyOf": list(map(ref, names))},
            **types,
        )
        for names in ("AB", "ABC")
    )
    [found] = findings(old, new)
    assert (found.rule, found.types) == ("variant-unknown", ("Inner", "Root"))


def test_a_default_that_changes_in_a_shared_field_is_still_reported(findings):
    def schema(**default):
        caps = struct(
            {key: {"type": "boolean", "default": False} for key in default}, []
        )
        return root(struct({"caps": ref("Caps") | {"default": default}}, []), Caps=caps)

    [found] = findings(schema(fs=False), schema(fs=True, auth=False))
    assert (found.rule, found.type) == ("default-changed", "Root")


def test_long_values_are_cut_to_where_they_differ(findings):
    old, new = (
        root(struct({"a": TEXT | {"default": "x" * 200 + word + "x" * 200}}, []))
        for word in ("the reader", "other")
    )
    [found] = findings(old, new)
    assert "xthe readerx" in found.message and "xotherx" in found.message
    assert len(found.message) < 260


def test_long_enum_values_stay_apart(findings):
    old, new = (root({"enum": ["a", "x" * 99 + c + "x" * 99]}) for c in "12")
    shown = [
        f.message.partition(" take ")[2] for f in findings(old, new) if f.direction
    ]
    assert len(set(shown)) == 2


def test_shadowing_names_both_variants_once_and_has_a_witness(findings):
    types = {"Short": struct({"a": TEXT}), "Long": struct({"a": TEXT, "b": TEXT})}
    old, new = (
        root(
            struct({"x": ref("Either"), "y": {"anyOf": [ref("Either"), BYTE]}}),
            Either={"anyOf": list(map(ref, names))},
            **types,
        )
        for names in (["Long", "Short"], ["Short", "Long"])
    )
    [found] = findings(old, new)
    assert (found.rule, found.types) == ("variant-shadowed", ("Either", "Root"))
    assert "tries Short before Long" in found.message
    assert found.witness == {"a": "", "b": ""}


def test_a_field_added_to_a_variant_that_always_came_first_is_no_shadowing(findings):
    old, new = (
        root(
            {"anyOf": [ref("First"), ref("Second")]},
            First=struct({"a": TEXT} | more, ["a"]),
            Second=struct({"a": TEXT, "b": TEXT}),
        )
        for more in ({}, {"n": BYTE | {"default": 1}})
    )
    assert findings(old, new) == []


@pytest.mark.parametrize(
    "large",
    [
        lambda n: {"enum": [f"v{i}" for i in range(n)]},
        lambda n: {"oneOf": [struct({"t": {"const": f"v{i}"}}) for i in range(n)]},
    ],
    ids=["enum", "tagged union"],
)
def test_comparing_takes_linear_work(findings, large):
    def calls(size):
        old, new = (
            root(struct({"n": BYTE | {"maximum": most}, "large": large(size)}))
            for most in (8, 9)
        )
        with cProfile.Profile() as profile:
            assert len(findings(old, new)) == 1
        stats = pstats.Stats(profile).stats
        return sum(row[1] for key, row in stats.items() if "/compat/" in key[0])

    assert calls(80) < 4.5 * calls(20)


def test_a_new_untagged_variant_is_not_taken_for_a_changed_one(findings):
    types = {
        "Team": struct({"name": TEXT, "slug": TEXT, "parent": TEXT}),
        "Group": struct({"name": TEXT, "size": BYTE}),
    }
    old = root(struct({"owner": {"anyOf": [ref("Team"), TEXT]}}), **types)
    new = root(struct({"owner": {"anyOf": [ref("Team"), ref("Group"), TEXT]}}), **types)
    [found] = findings(old, new)
    assert (found.rule, found.direction) == ("variant-unknown", "forward")
    assert found.witness == {"owner": {"name": "", "size": 0}}
