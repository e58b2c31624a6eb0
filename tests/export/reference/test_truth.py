"""What the reference claims, tried against jsonschema and the codecs."""

import json

import jsonschema
import pytest

from serdewire import ir
from serdewire.lower.catalogs import load_and_lower
from serdewire.runtime.probes import written
from serdewire.samples.values import Values
from serdewire.schemas.bundle import reference_in, to_json
from serdewire.settings import Settings
from serdewire.table import Codecs
from tests.export.reference.reading import plain, read, said, tagged
from tests.support import (
    BYTE,
    CODEX,
    MAYBE_TEXT,
    REAL,
    ROOT,
    SERVICES,
    TEXT,
    ZOO,
    needs_shared,
    ref,
    root,
    struct,
    write_json,
)


def serde(schema, **annotations):
    return schema | {"x-serde": annotations}


FIELDS = {
    "plain": TEXT,
    "nullable": MAYBE_TEXT,
    "anything": {},
    "defaulted": BYTE | {"default": 3},
    "skipped": serde(MAYBE_TEXT, skip_serializing_if="none"),
    "empty": serde({"type": "array", "items": TEXT}, skip_serializing_if="empty"),
    "three": serde(MAYBE_TEXT, double_option=True),
    "dynamic": serde(BYTE, dynamic_default=True),
    "secret": serde(TEXT, skip_serializing=True),
    "total": serde(BYTE | {"default": 0}, skip_deserializing=True),
    "seen": TEXT | {"readOnly": True},
    "token": TEXT | {"writeOnly": True},
    "in": serde(TEXT, rename={"serialize": "out", "deserialize": "in"}),
    "aliased": serde(TEXT, alias=["other"]),
}
FEATURES = {
    "$defs": {
        "Required": struct(FIELDS),
        "Optional": struct(FIELDS, []),
        "Closed": struct(FIELDS, ["plain"], additionalProperties=False),
        "Flat": struct({"own": TEXT}, allOf=[ref("Base"), {"required": ["note"]}]),
        "Base": struct({"id": MAYBE_TEXT, "note": MAYBE_TEXT}, ["id"]),
        "Grouped": serde(
            struct({"a": TEXT, "by": TEXT, "note": MAYBE_TEXT}, ["a"]),
            flatten_option=[{"properties": ["by", "note"], "required": ["by"]}],
        ),
        "Forbidding": struct({"a": TEXT, "b": False}, **{"not": {"required": ["c"]}})
        | {"required": ["a"]},
        "Event": {"oneOf": [tagged("a", x=MAYBE_TEXT), tagged("b")]},
    }
}


class Judge:
    """jsonschema on the schemas as they are written, and the codecs of both sides."""

    def __init__(self, path, **options):
        schemas, self.catalog = load_and_lower([path], Settings(**options))
        by_place = {self.catalog[name].place: name for name in self.catalog.names}
        names = {d.node: by_place[d.node.place] for d in schemas.definitions}
        definitions = {
            name: to_json(node, reference_in(names)) for node, name in names.items()
        }
        self._validator = jsonschema.Draft202012Validator({"$defs": definitions})
        self.python = Codecs(self.catalog)
        self.reader = Codecs(ir.views.as_rust_reads(self.catalog))
        self.writer = Codecs(ir.views.as_rust_writes(self.catalog))

    def is_valid(self, name, value):
        parts = [{"$ref": reference} for reference in self.catalog[name].schemas]
        return self._validator.evolve(schema={"allOf": parts}).is_valid(value)

    def is_variant(self, name):
        return len(self.catalog[name].schemas) > 1

    def accepts(self, name, value):
        text = json.dumps(value)
        sides = self.python[name], self.reader[name]
        return self.is_valid(name, value) and all(written(s, text) for s in sides)


def check_claims(path, **options):
    """Check each struct whose required keys have simple samples, and return those."""
    judge, entries = Judge(path, **options), read(path, **options)[1]
    values, checked = Values(judge.catalog), []
    for name, entry in entries.items():
        shape = judge.catalog[name].shape
        if not isinstance(shape, ir.Struct) or not values.sizes.has_value(shape):
            continue
        rows = entry.table.rows
        unneeded = {row.key for row in rows if row.send.verdict == "Need not send"}
        if any("The schema " in said(r.send) for r in rows if r.key not in unneeded):
            continue  # The page says that the schema is of the other direction.
        samples = {
            field.key: values.smallest(field.shape)
            for field in shape.fields
            if values.sizes.has_value(field.shape)
        }
        least = {r.key: samples[r.key] for r in rows if r.send.level == "always"}
        to_send = json.dumps(least)
        least |= {key: samples[key] for key in unneeded}
        faults = judge.python[name].validate(least)
        if any(fault.path or judge.is_variant(name) for fault in faults):
            continue  # A sample breaks a rule of its own type, or fits two variants.
        assert judge.accepts(name, least), name
        assert written(judge.reader[name], to_send), name
        output = written(judge.writer[name], json.dumps(least))
        for row in rows:
            check_row(judge, name, row, least, samples, output and json.loads(output))
        if plain(entry.table.other_keys) == "Any other key is refused.":
            assert not written(judge.python[name], json.dumps(least | {"new": 1}))
        elif plain(entry.table.other_keys).endswith("any other key."):
            again = json.loads(
                written(judge.python[name], json.dumps(least | {"new": 1}))
            )
            assert ("new" in again) == ("keeps" in entry.table.other_keys), name
        checked.append(name)
    return checked


def check_row(judge, name, row, least, samples, output):
    where, send = (name, row.key), said(row.send)
    if row.send.level == "always":
        without = {key: value for key, value in least.items() if key != row.key}
        assert not judge.accepts(name, without), where
    elif row.send.level == "never":
        assert not judge.accepts(
            name, least | {row.key: samples.get(row.key, 1)}
        ), where
    if row.send.level in ("always", "maybe") and not judge.is_variant(name):
        if "May be null" in send:
            assert judge.accepts(name, least | {row.key: None}), where
    if output is not None and "names it" not in said(row.receive):
        if row.receive.level in ("always", "never"):
            assert (row.key in output) == (row.receive.level == "always"), where


@pytest.mark.parametrize("lossless", [False, True])
def test_the_required_keys_are_enough_and_each_is_needed(here, lossless):
    checked = check_claims(write_json(here / "s.json", FEATURES), lossless=lossless)
    assert {*FEATURES["$defs"]} - {*checked} == {"Event"} and "EventA" in checked


def test_the_projects_own_schemas():
    assert len(check_claims(ROOT / "schema")) == 6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "lossless"),
    [
        (ZOO / "schemas/deserialize.json", False),
        (ZOO / "schemas/serialize.json", False),
        (SERVICES / "services.json", False),
        pytest.param(CODEX, False, marks=needs_shared),
        pytest.param(REAL / "mcp-2025-06-18.schema.json", True, marks=needs_shared),
    ],
    ids=lambda value: getattr(value, "stem", value),
)
def test_real_schemas(path, lossless):
    assert len(check_claims(path, lossless=lossless)) > 10


def external(name):
    return struct({name: TEXT}, additionalProperties=False)


@pytest.mark.parametrize(
    ("schema", "note", "answers"),
    [
        ({"enum": ["a", "b"]}, "Any other value is refused.", [("new", None)]),
        (
            {"anyOf": [{"enum": ["a", "b"]}, TEXT]},
            "Any other string is allowed too, and a receiver keeps it as it is.",
            [("new", "new")],
        ),
        (
            serde({"enum": ["a", "b"]}, other="b", alias={"a": ["x"]}),
            'A receiver reads any other string as `"b"`. A receiver also reads `"x"` as `"a"`.',
            [("new", "b"), ("x", "a")],
        ),
        (
            {"oneOf": [tagged("a"), tagged("b")]},
            "Any other value of it is refused.",
            [({"kind": "new"}, None)],
        ),
        (
            serde(
                {"oneOf": [tagged("a", c=TEXT), tagged("b")]},
                other="b",
                tagging="adjacent",
            ),
            'any other value of it as `"b"`, unless `c` holds something.',
            [({"kind": "new"}, {"kind": "b"}), ({"kind": "new", "c": "x"}, None)],
        ),
        (
            serde({"oneOf": [{"enum": ["b"]}, external("a")]}, other="b"),
            'any other string as `"b"`, and any other key is refused.',
            [("new", "b"), ({"new": "x"}, None)],
        ),
    ],
)
def test_unknown_values_and_tags(described, compiled, schema, note, answers):
    assert " ".join(map(plain, described(schema).notes)).endswith(note)
    codec = compiled(root(schema))["Root"]
    for given, expected in answers:
        assert json.loads(written(codec, json.dumps(given)) or "null") == expected
