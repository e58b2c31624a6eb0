"""Breaks that are easy to miss: prefixes, library types, variants' order and lost roots."""

import pytest

from tests.compat.test_serde_features import library, one, serde, tagged
from tests.support import BYTE, DATA, TEXT, ref, root, struct, write_json

UUID, DECIMAL = library("uuid::Uuid"), library("rust_decimal::Decimal")
UTC = library("chrono::DateTime<Utc>")
OPEN = one(TEXT, additionalProperties=True)
SHADOWED = "variant-shadowed backward"


def prefixed(prefix):
    return serde(OPEN, flatten={"prefix": prefix})


def union(*branches):
    return {"anyOf": list(branches)}


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("chrono-to-jiff", 'witness: {"v":"9999-12-31T23:59:59Z"}'),
        ("prefix-drops-keys", "extra-dropped in T (data-loss, backward"),
        ("decimal-variant-first", "variant-shadowed in T (data-loss, backward"),
        ("renamed-and-broken", "field-required in ServiceError (wire, backward"),
    ],
)
def test_the_command_fails(cli, name, shown):
    folder = DATA / "diff-breaks" / name
    done = cli("diff", str(folder / "old.json"), str(folder / "new.json"))
    assert done.status == 1 and shown in done.out


NARROW_FIRST = union(struct({"a": BYTE}), struct({"a": BYTE, "b": BYTE}))
PAIRS = {
    "a union takes its first variant, and no longer its best": (
        serde(NARROW_FIRST, hand_written=True),
        NARROW_FIRST,
        f"undecided forward, {SHADOWED}",
    ),
    "a longer prefix": (prefixed("x"), prefixed("x-"), "extra-dropped backward"),
    "a shorter prefix": (prefixed("x-"), prefixed("x"), ""),
    "another prefix": (
        prefixed("x-"),
        prefixed("y-"),
        "extra-dropped backward, extra-dropped forward",
    ),
    "a field beside a prefix is added": (
        prefixed("x-"),
        prefixed("x-") | {"properties": {"a": TEXT, "b": BYTE}},
        "",
    ),
    "a field beside a prefix is removed": (
        prefixed("x-") | {"properties": {"a": TEXT, "b": BYTE}},
        prefixed("x-"),
        "field-dropped backward",
    ),
    "a format to jiff": (
        TEXT | {"format": "date-time"},
        library("jiff::Timestamp"),
        "precision-lost backward, rule-added backward",
    ),
    "an offset is dropped": (
        library("chrono::DateTime<FixedOffset>"),
        UTC,
        # In UTC, the last moments of the year 9999 are beyond Python's datetime.
        "precision-lost backward, rule-added backward",
    ),
    "a leap second is dropped": (
        library("chrono::NaiveTime"),
        library("jiff::civil::Time"),
        "precision-lost backward",
    ),
    "dates agree": (library("chrono::NaiveDate"), library("jiff::civil::Date"), ""),
    "padding is optional": (
        library("Base64"),
        library("Base64<Standard, Unpadded>"),
        "",
    ),
    "a uuid comes first": (TEXT, union(UUID, TEXT), SHADOWED),
    "a uuid comes last": (TEXT, union(TEXT, UUID), ""),
    "a uuid stays first": (union(UUID, TEXT), union(UUID, TEXT | {"minLength": 0}), ""),
    "a decimal takes numbers": (
        BYTE,
        union(DECIMAL, BYTE),
        f"type-changed forward, {SHADOWED}",
    ),
    "a time comes first, inside a struct": (
        one(TEXT),
        union(one(UTC), one(TEXT)),
        SHADOWED,
    ),
    "a string that only Rust parses comes first": (
        TEXT,
        union(serde(TEXT | {"examples": ["x"]}, from_str=True), TEXT),
        "undecided backward",
    ),
    "a struct comes before any value": ({}, union(one(BYTE), {}), SHADOWED),
    "a struct before any value gains a field": (
        union(one(BYTE), {}),
        union(struct({"a": BYTE, "b": TEXT | {"default": "x"}}, ["a"]), {}),
        "",
    ),
    "a catch-all comes before any value": (
        {},
        union(serde(tagged("a", "o"), other="o"), {}),
        SHADOWED,
    ),
    "a short form takes a string": (
        TEXT,
        union(TEXT, serde({"const": "b"}, deserialize_with={"into": "a"})),
        SHADOWED,
    ),
    "another variant takes what its own refuses": (
        union(one(one(BYTE)), one(struct({"b": TEXT}, []))),
        union(one(TEXT), one(struct({"b": TEXT}, []))),
        f"type-changed forward, {SHADOWED}",
    ),
}


@pytest.mark.parametrize(("old", "new", "expected"), PAIRS.values(), ids=PAIRS)
def test_a_change(findings, old, new, expected):
    found = [f for f in findings(root(old), root(new)) if f.direction]
    assert ", ".join(sorted(f"{f.rule} {f.direction}" for f in found)) == expected


def test_a_renamed_enum_is_compared_with_the_closest_one(findings):
    old = {"$defs": {"Old": {"enum": list("abcde")}}}
    new = {"$defs": {"Far": {"enum": list("abc")}, "Near": {"enum": list("abcd")}}}
    found = {(f.rule, f.type) for f in findings(old, new)}
    assert found == {("type-renamed", "Near"), ("value-unknown", "Near")}


def test_only_the_roots_among_removed_types_fail(findings):
    types = {
        "Tree": struct({"children": {"type": "array", "items": ref("Tree")}}),
        "Request": struct({"id": ref("Id")}),
        "Id": BYTE,
    }
    found = findings({"$defs": types | {"Kept": TEXT}}, {"$defs": {"Kept": TEXT}})
    assert [f.type for f in found if f.kind != "source"] == ["Request", "Tree"]


def test_a_root_that_is_gone_fails_until_it_is_waived(cli, here):
    write_json(here / "old.json", {"$defs": {"Id": BYTE}})
    write_json(here / "new.json", {"$defs": {"Key": TEXT}})
    done = cli("diff", "old.json", "new.json")
    assert done.status == 1 and "root-removed in Id (undecided)" in done.out
    waiver = 'rule = "root-removed"\ntype = "Id"\nreason = "nobody sends it"'
    (here / "serdewire.toml").write_text(f"[[diff.waivers]]\n{waiver}")
    assert cli("diff", "old.json", "new.json").status == 0
