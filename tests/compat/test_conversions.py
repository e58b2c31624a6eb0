"""Changes to what ``x-serde`` says of custom reading: checks, defaults and variants."""

import pytest

from tests.compat.test_serde_features import LIST, one, serde
from tests.support import TEXT, root, struct, write_json

NOT_ZED = serde(TEXT, try_from={"except": ["zed"]})
PAIRS, FOURS = (serde(LIST, try_from={"chunks": size}) for size in (2, 4))
NIL = "00000000-0000-0000-0000-000000000000"
UUID = TEXT | {"format": "uuid"}
YEAR_AND_DAY = {
    "type": "array",
    "prefixItems": [
        {"type": "integer", "format": "int32"},
        {"type": "integer", "format": "uint16"},
    ],
    "minItems": 2,
    "maxItems": 2,
}


@pytest.mark.parametrize(
    "wide, narrow",
    [
        (TEXT, NOT_ZED),
        (LIST, PAIRS),
        (PAIRS, FOURS),
        (LIST | {"minItems": 12}, PAIRS | {"minItems": 12}),
        (PAIRS | {"minItems": 40}, FOURS | {"minItems": 40}),
        (YEAR_AND_DAY, serde(YEAR_AND_DAY, try_from="time::Date")),
    ],
)
def test_a_stricter_check_breaks_only_old_data(cli, here, wide, narrow):
    write_json(here / "old.json", root(one(wide)))
    write_json(here / "new.json", root(one(narrow)))
    outcome = cli("diff", "old.json", "new.json")
    assert outcome.status == 1 and "1 finding" in outcome.out
    assert "rule-added in Root (wire, backward" in outcome.out


@pytest.mark.parametrize(
    "writer, text",
    [
        ({"anyOf": [{"enum": ["a"]}, TEXT]}, "zed"),
        (serde(UUID, **{"with": "uuid::Uuid"}), NIL),
    ],
)
def test_any_writer_of_strings_can_write_an_excluded_one(findings, writer, text):
    reader = serde(TEXT, try_from={"except": [text]})
    found = findings(root(one(writer)), root(one(reader)))
    [backward] = [f for f in found if f.direction == "backward"]
    assert backward.rule == "rule-added" and list(backward.witness.values()) == [text]


def test_a_check_that_every_length_passes_breaks_nothing(findings):
    four = {"minItems": 4, "maxItems": 5}
    assert findings(root(one(PAIRS | four)), root(one(FOURS | four))) == []


def unit(names):
    return {"oneOf": [serde({"const": "on"}, rename=names), {"const": "off"}]}


def tagged(names):
    on, off = (struct({"t": {"const": name}}) for name in ("on", "off"))
    return {"oneOf": [serde(on, rename=names), off]}


def keyed(names):
    on = struct({"on": TEXT}, additionalProperties=False)
    return {"oneOf": [serde(on, rename=names), {"const": "off"}]}


@pytest.mark.parametrize("enum", [unit, tagged, keyed])
def test_another_written_name_of_a_variant_is_a_break(cli, here, enum):
    for file, name in ("old.json", "ON"), ("new.json", "LIT"):
        write_json(here / file, root(enum({"serialize": name, "deserialize": "on"})))
    outcome = cli("diff", "old.json", "new.json")
    assert outcome.status == 1 and '"ON"' in outcome.out and '"LIT"' in outcome.out


@pytest.mark.parametrize(
    "variant",
    [
        lambda name: {"const": name},
        lambda name: struct({"type": {"const": name}}),
        lambda name: struct({name: TEXT}, additionalProperties=False),
        lambda name: {"type": {"a": "string", "b": "boolean"}[name]},
    ],
    ids=["unit", "internally tagged", "externally tagged", "untagged"],
)
def test_a_variant_that_rust_stops_reading_breaks_old_senders(findings, variant):
    unsent = serde(variant("b"), skip_deserializing=True)
    old, new = (root(one({"oneOf": [variant("a"), b]})) for b in (variant("b"), unsent))
    [finding] = findings(old, new)
    assert (finding.kind, finding.direction) == ("wire", "backward")
    # Rust still writes it, so a reader that lacks it breaks, and nothing else does.
    without = root(one({"oneOf": [variant("a")]}))
    found = [f for f in findings(without, new) if f.direction]
    assert [(f.kind, f.direction) for f in found] == [("wire", "forward")]


def test_a_changed_default_of_a_tuples_item_is_reported(findings):
    def with_default(default):
        items = [TEXT, serde(TEXT, default=default, skip_serializing_if="default")]
        return root(one(YEAR_AND_DAY | {"prefixItems": items, "minItems": 1}))

    found = findings(with_default("a"), with_default("b"))
    assert {(f.rule, f.direction) for f in found} == {
        ("default-changed", "backward"),
        ("default-changed", "forward"),
    }
