"""``serdewire validate`` on types that have serde's attributes."""

import json

from serdewire.settings import Settings
from serdewire.validate import validate
from tests.compat.test_serde_features import external, serde, split, tagged
from tests.support import BYTE, TEXT, ref, root, struct, write_json


def check(here, schema, *records, **options):
    (here / "log").write_text("\n".join(map(json.dumps, records)))
    settings = Settings(schemas=(write_json(here / "s.json", schema),), **options)
    return validate(settings, [here / "log"], type="Root")


def test_a_log_may_hold_what_rust_writes_and_what_it_reads(here):
    fields = {
        "secret": serde(TEXT, skip_serializing=True),
        "pin": TEXT | {"writeOnly": True},
        "total": serde(BYTE, skip_deserializing=True),
        "sum": BYTE | {"readOnly": True},
        "in": split("out", "in"),
    }
    to_rust = {"secret": "s", "pin": "1", "in": "a"}
    from_rust = {"total": 1, "sum": 2, "out": "a"}
    schema = root(struct(fields, ["secret", "pin", "total", "in"]))
    summary = check(here, schema, to_rust, from_rust, {"total": 1})
    assert (summary.valid, summary.invalid) == (2, {"refused": 1})
    assert not summary.unknown_keys


def test_what_a_catch_all_took_is_noted_and_an_alias_is_not(here):
    names = {"other": "o", "alias": {"a": ["old"]}}
    keys = {"propertyNames": ref("Unit"), "additionalProperties": BYTE}
    schema = root(
        struct(
            {
                "unit": ref("Unit"),
                "tagged": ref("Tagged"),
                "external": ref("External"),
                "map": serde({"type": "object", **keys}, collection="HashMap"),
            }
        ),
        Unit=serde({"enum": ["a", "o"]}, **names),
        Tagged=serde(tagged("a", "o"), **names),
        External=serde(external("x"), other="u", alias={"u": ["old"]}),
    )
    records = [
        {"unit": name, "tagged": {"t": name}, "external": name, "map": {name: 1}}
        for name in ("old", "new")
    ]
    summary = check(here, schema, *records)
    assert summary.passed and summary.valid == 2
    assert summary.unknown_values == {
        ("Unit", "new"): 2,
        ("Tagged", "new"): 1,
        ("External", "new"): 1,
    }


def test_rich_types_are_parsed(here):
    schema = root(struct({"price": TEXT | {"format": "decimal"}}))
    assert check(here, schema, {"price": "free"}).passed
    summary = check(here, schema, {"price": "free"}, rich_types=True)
    assert summary.invalid == {"refused": 1}
