"""Each rule by its id and place, and the command around them."""

import json
import subprocess

import jsonschema
import pytest

from serdewire.compat import RULES
from tests.compat.test_routes import BREAKS
from tests.support import (
    BYTE,
    CODEX,
    DATA,
    MAYBE_TEXT,
    TEXT,
    needs_shared,
    read_json,
    ref,
    root,
    struct,
    write_json,
)

NUMBER = {"type": "number"}


def one(schema, required=None, **more):
    return root(struct({"a": schema}, required, **more))


def tagged(*tags):
    return root({"oneOf": [struct({"t": {"const": tag}}) for tag in tags]})


@pytest.mark.parametrize(
    "pair", read_json(DATA / "compat-pairs.json"), ids=lambda p: p["id"]
)
def test_the_labelled_pairs(findings, pair):
    found = findings(pair["old"], pair["new"])
    assert "undecided" not in [finding.kind for finding in found]
    for direction, label, writer, reader in (
        ("backward", "old_data_new_reader", "old", "new"),
        ("forward", "new_data_old_reader", "new", "old"),
    ):
        breaks = [f for f in found if (f.kind, f.direction) == ("wire", direction)]
        assert bool(breaks) == (pair[label] == "breaks")
        for finding in breaks:
            sides = []
            for schema in (pair[writer], pair[reader]):
                own = (
                    {"$defs": schema["$defs"], **ref(finding.type)}
                    if finding.type != "Root"
                    else schema
                )
                sides.append(
                    jsonschema.Draft202012Validator(own).is_valid(finding.witness)
                )
            # jsonschema does not know Rust's widths.
            assert sides == [True, finding.rule == "range-narrowed" and sides[1]]


CHANGES = [
    (
        one(TEXT),
        one(BYTE),
        "type-changed backward /properties/a, type-changed forward /properties/a",
    ),
    (one(MAYBE_TEXT), one(TEXT), "null-refused backward /properties/a"),
    (one(TEXT, []), one(TEXT), "field-required backward /properties/a"),
    (
        root(struct({}, additionalProperties=False)),
        one(TEXT, [], additionalProperties=False),
        "field-unknown forward /properties/a",
    ),
    (
        one({"enum": ["x", "y"]}),
        one({"enum": ["y", "x", "z"]}),
        "value-unknown forward /properties/a",
    ),
    (tagged("a", "b", "c"), tagged("c", "a"), "variant-unknown backward /oneOf/1"),
    (
        root({"anyOf": [BYTE, NUMBER]}),
        root({"oneOf": [BYTE, NUMBER]}),
        "variant-ambiguous backward ",
    ),
    (
        one(BYTE),
        one(BYTE | {"format": "uint16"}),
        "range-narrowed forward /properties/a",
    ),
    (one(TEXT), one(TEXT | {"maxLength": 3}), "length-narrowed backward /properties/a"),
    (one(TEXT), one(TEXT | {"format": "uuid"}), "rule-added backward /properties/a"),
    (
        one(MAYBE_TEXT, []),
        root(struct({"b": MAYBE_TEXT}, [])),
        "field-dropped backward /properties/a, field-dropped forward /properties/b",
    ),
    (one(TEXT, additionalProperties=True), one(TEXT), "extra-dropped backward "),
    (
        tagged("a", "b", "o"),
        tagged("a", "o") | {"x-serde": {"other": "o"}},
        "variant-dropped backward /oneOf/1",
    ),
    (
        root({"type": "array", "items": BYTE}),
        root({"type": "array", "items": BYTE, "x-serde": {"collection": "BTreeSet"}}),
        "items-changed backward ",
    ),
    (
        one(BYTE | {"default": 1}, []),
        one(BYTE | {"default": 2}, []),
        "default-changed backward /properties/a",
    ),
    (
        one(NUMBER | {"maximum": 9, "minimum": 0}),
        one(NUMBER | {"maximum": 9, "minimum": 0, "format": "float"}),
        "precision-lost backward /properties/a",
    ),
    (
        root({"anyOf": [struct({"a": TEXT, "b": TEXT}), struct({"a": TEXT})]}),
        root({"anyOf": [struct({"a": TEXT}), struct({"a": TEXT, "b": TEXT})]}),
        "variant-shadowed backward ",
    ),
    (
        one(ref("A")) | {"$defs": {"A": TEXT}},
        one(ref("B")) | {"$defs": {"B": TEXT}},
        "type-renamed None /$defs/B",
    ),
    (
        one(ref("Old")) | {"$defs": {"Old": BYTE}},
        one(BYTE),
        "type-removed None /$defs/Old",
    ),
    (
        root(TEXT, Old=BYTE),
        root(TEXT),
        "root-removed None /$defs/Old, type-removed None /$defs/Old",
    ),
    (
        one(TEXT),
        one(TEXT | {"x-serde": {"name": "b"}}),
        "attribute-changed None /properties/a",
    ),
    (
        one(TEXT | {"pattern": "^a+$"}),
        one(TEXT | {"pattern": "^aa*$"}),
        "undecided backward /properties/a, undecided forward /properties/a",
    ),
    (
        one(TEXT, additionalProperties=True),
        one(TEXT, additionalProperties=False) | {"x-serde": {"unknown_keys": "keep"}},
        "sample-refused backward ",
    ),
    (
        one(MAYBE_TEXT, []),
        one(MAYBE_TEXT | {"x-serde": {"skip_serializing_if": "none"}}, []),
        "",
    ),
    (one(TEXT), root(struct({"a": TEXT, "b": MAYBE_TEXT}, ["a"])), ""),
]


@pytest.mark.parametrize(
    ("old", "new", "expected"), CHANGES, ids=[c[2].split(" ")[0] for c in CHANGES]
)
def test_each_rule(findings, old, new, expected):
    assert (
        ", ".join(f"{f.rule} {f.direction} {f.pointer}" for f in findings(old, new))
        == expected
    )


def test_no_rule_lacks_a_test():
    tested = [expected for _, _, expected in CHANGES]
    tested += [line for _, _, lines in BREAKS.values() for line in lines]
    assert {expected.split(" ")[0] for expected in tested} == {*RULES, ""}


@needs_shared
@pytest.mark.slow
def test_one_change_in_codex_is_reported_once(findings):
    new = read_json(CODEX)
    new["definitions"]["ByteRange"]["properties"]["end"]["format"] = "uint16"
    [found] = findings(read_json(CODEX), new)
    assert (found.pointer, found.witness) == (
        "/definitions/ByteRange/properties/end",
        {"end": 65536, "start": 0},
    )


def test_what_fails_the_build_is_the_users_choice(cli, here):
    write_json(here / "old.json", one(BYTE))
    write_json(here / "new.json", one(BYTE | {"maximum": 9}))
    done = cli("diff", "old.json", "new.json", "--format", "json")
    [found] = json.loads(done.out)["findings"]
    assert done.status == 1
    assert (
        found.items()
        >= {"kind": "wire", "type": "Root", "witness": {"a": 10}, "line": 5}.items()
    )
    assert (
        "::error file=new.json,line=5,"
        in cli("diff", "old.json", "new.json", "--format", "github").out
    )
    assert cli("diff", "old.json", "new.json", "--direction", "forward").status == 0
    assert cli("diff", "old.json", "new.json", "--fail-on", "source").status == 0
    for pointer, status in (("/properties/a", 0), ("/properties/b", 1)):
        waiver = (
            f'rule = "range-narrowed"\npointer = "{pointer}"\nreason = "never sent"'
        )
        (here / "serdewire.toml").write_text(f"[[diff.waivers]]\n{waiver}")
        assert cli("diff", "old.json", "new.json").status == status


def test_against_a_git_ref(cli, here):
    write_json(here / "schema/s.json", one({"$ref": "../shared/id.json"}))
    write_json(here / "shared/id.json", BYTE)
    (here / "serdewire.toml").write_text('schemas = ["schema"]')
    git = "git -c user.name=t -c user.email=t@example.invalid"
    subprocess.run(
        f"git init -q && git add . && {git} commit -qm first", shell=True, check=True
    )
    assert cli("diff", "--against", "HEAD").status == 0
    write_json(here / "shared/id.json", BYTE | {"maximum": 9})
    done = cli("diff", "--against", "HEAD")
    assert done.status == 1 and "shared/id.json:1: range-narrowed in Id" in done.out
    for words in (
        ["--against", "nowhere"],
        ["--against=--output=x"],
        ["schema", "nowhere"],
        ["schema"],
    ):
        assert cli("diff", *words).status == 2
    assert cli("diff").status == 2
    (here / "serdewire.toml").write_text('schemas = ["schema"]\ndiff.against = "HEAD"')
    assert cli("diff").out == done.out


def generic(first, second):
    """Two instances of one generic type, numbered by first use as schemars does."""
    pages = {"Page": struct({"item": first[1]}), "Page2": struct({"item": second[1]})}
    return root(struct({first[0]: ref("Page"), second[0]: ref("Page2")}), **pages)


def holding(a, b):
    types = {"A": struct({"x": TEXT, "y": TEXT}), "B": struct({"x": BYTE, "y": BYTE})}
    return root(struct({"a": ref(a), "b": ref(b)}), **types)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            root({"anyOf": [{"type": "integer"}, NUMBER]}),
            root({"anyOf": [NUMBER, {"type": "integer"}]}),
            ["variant-shadowed "],
        ),
        (
            tagged(*"abcde"),
            json.loads(json.dumps(tagged(*"abcde")).replace('"t"', '"k"')),
            ["field-required "] * 2,
        ),
        (
            generic(("a", TEXT), ("b", BYTE)),
            generic(("b", BYTE), ("a", TEXT)),
            ["type-renamed /$defs/Page", "type-renamed /$defs/Page2"],
        ),
        (holding("A", "B"), holding("B", "B"), ["type-changed /properties/a"] * 2),
        (
            {"$defs": {"A": struct({"x": BYTE})}},
            {"$defs": {"B": struct({"x": BYTE | {"maximum": 9}})}},
            ["type-renamed /$defs/B", "range-narrowed /$defs/B/properties/x"],
        ),
    ],
)
def test_one_change_is_reported_at_its_own_place(findings, old, new, expected):
    assert [f"{f.rule} {f.pointer}" for f in findings(old, new)] == expected


def test_one_finding_does_not_hide_a_break_that_only_samples_show(
    findings, monkeypatch
):
    monkeypatch.setattr(
        "serdewire.compat.suspecting.scalars.compare_strings", lambda *shapes: ()
    )
    old = root(struct({"a": BYTE, "b": TEXT}))
    new = root(struct({"a": BYTE | {"maximum": 9}, "b": TEXT | {"maxLength": 1}}))
    by_rule = {finding.rule: finding for finding in findings(old, new)}
    assert by_rule.keys() == {"range-narrowed", "sample-refused"}
    assert len(by_rule["sample-refused"].witness["b"]) > 1
