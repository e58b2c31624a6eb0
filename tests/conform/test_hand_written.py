"""At a hand-written place the gate allows what Rust may do, and is not blind."""

import pytest

from serdewire.conform import conform
from serdewire.settings import load_settings
from tests.conform.rust_like import byte, found, text
from tests.support import BYTE, MAYBE_TEXT, TEXT, ref, struct


def by_hand(schema, *examples, **more):
    return schema | {
        "examples": list(examples),
        "x-serde": {"hand_written": True} | more,
    }


def only(way, schema):
    return schema | {"x-serde": {"only": way}}


def failures():
    report = conform(load_settings())
    assert not report.problems
    return found(report.mismatches)


ID = by_hand({"anyOf": [TEXT, only("read", BYTE)]}, "5", 6)


def number(value):
    return int(value) if isinstance(value, str) else byte(value)


@pytest.mark.parametrize(
    ("write", "values", "expected"),
    [
        (lambda v: str(number(v)), ["0", "77"], set()),
        (lambda v: str(int(text(v))), ["0"], {"type", "number-range", "variant"}),
        (lambda v: str(number(v) + 1), [], {"value"}),
        (number, [], {"one-way"}),
        (lambda v: str(number(v)), [77], {"one-way"}),
        (lambda v: str(number(v)), [["7"]], {"type", "variant"}),
    ],
    ids=["right", "refuses", "changes", "other form", "builds other form", "new form"],
)
def test_a_number_or_a_string(crate, write, values, expected):
    def read(value):
        return {"id": write(value["id"]), "n": byte(value["n"])}

    crate(struct({"id": ID, "n": BYTE}), read, [{"id": v, "n": 0} for v in values])
    causes = {cause for cause, _ in failures()}
    assert causes & expected if expected else not causes


def test_the_neighbour_of_such_a_place_is_compared_exactly(crate):
    def read(value):
        return {"id": str(number(value["id"])), "n": min(byte(value["n"]), 200)}

    crate(struct({"id": ID, "n": BYTE}), read)
    assert failures() == {("value", "Root.n")}


def test_nothing_is_made_up_for_a_place_without_examples(crate, cli):
    asked = []

    def read(value):
        asked.append(value["at"])
        return {"at": value["at"]}

    crate(struct({"at": by_hand({})}), read, [{"at": {"b": 2**70, "a": 1.0}}])
    done = cli("conform", "--cases", "50")
    assert done.out.endswith("1 place opaque, 0 checked by Rust alone.\n")
    assert done.status == 0 and all(at == {"b": 2**70, "a": 1.0} for at in asked)


@pytest.mark.parametrize(("key", "passes"), [("Name", True), ("more", False)])
def test_rust_must_read_pythons_output_as_it_reads_the_message(
    crate, here, key, passes
):
    def read(value):
        more = {"more": value["more"]} if "more" in value else {}
        return {"name": text(value["name"]).lower()} | more

    (here / "m.json").write_text(f'{{"{key}": "b", "name": "UP"}}')
    schema = by_hand(struct({"name": TEXT}), {"name": "a"})
    crate(schema, read, settings='samples = { Root = "m.json" }')
    assert (failures() == set()) == passes


def test_rust_may_read_a_value_as_one_that_it_leaves_out(crate, here):
    def read(value):
        scope = value.get("scope")
        return {"scope": scope} if scope is not None and text(scope) else {}

    (here / "m.json").write_text('{"scope": ""}')
    scope = by_hand(MAYBE_TEXT, "a", skip_serializing_if="none")
    crate(struct({"scope": scope}, []), read, settings='samples = { Root = "m.json" }')
    assert not any(m.is_traffic for m in conform(load_settings()).mismatches)


def test_a_key_that_rust_leaves_out_but_needs(crate):
    def read(value):
        if "scope" not in value:
            raise ValueError("missing field `scope`")
        return {} if value["scope"] is None else {"scope": text(value["scope"])}

    rules = {"skip_serializing_if": "none", "refuse_missing": True}
    crate(
        struct({"scope": MAYBE_TEXT | {"x-serde": rules}}), read, [{}, {"scope": "a"}]
    )
    report = conform(load_settings())
    assert report.passed
    assert found(report.crate_faults) == {("unreadable-output", "Root.scope")}


def test_a_type_that_writes_what_it_cannot_read(crate):
    def read(value):
        return {"a b": ["a", "b"]}[text(value)]

    forms = [only("read", TEXT), only("written", {"type": "array", "items": TEXT})]
    crate(by_hand({"anyOf": forms}, "a b"), read, [["c"]])
    report = conform(load_settings())
    assert report.passed and found(report.crate_faults) == {
        ("unreadable-output", "Root")
    }


def test_a_union_must_take_the_variant_that_loses_nothing(crate):
    forms = [struct({"id": BYTE}), struct({"id": BYTE, "more": TEXT})]
    values = [{"id": 1}, {"id": 1, "more": "a"}]
    crate(only("written", {"anyOf": forms}), None, values)
    assert failures() == set() and all(conform(load_settings()).variants.values())
    # Python takes the first variant for this value, and writes a key that Rust did not.
    longer = struct({"id": BYTE, "note": MAYBE_TEXT})
    crate(only("written", {"anyOf": [longer, *forms]}), None, values)
    assert failures() == set()
    crate(only("written", {"anyOf": forms}), None, [{"id": 1, "other": "a"}])
    assert failures()


@pytest.mark.parametrize("reads_examples", [True, False])
def test_the_keys_of_a_map_are_the_examples_of_their_type(crate, reads_examples):
    def key(name):
        if not (name.isdecimal() and reads_examples):
            raise ValueError("no id")
        return name

    def read(value):
        return {key(name): byte(item) for name, item in sorted(value.items())}

    table = {"propertyNames": ref("Id"), "additionalProperties": BYTE}
    crate({"type": "object", **table, "$defs": {"Id": ID}}, read)
    assert (failures() == set()) == reads_examples


def test_a_form_that_is_a_type_which_only_deserialises(crate):
    def read(value):
        return {"hello": None}[text(value)]

    null = {"deserialize_with": {"into": "hello"}, "only": "written"}
    word = only("read", {"enum": ["hello"]})
    forms = [ref("Word"), {"const": None, "x-serde": null}]
    crate(by_hand({"anyOf": forms}) | {"$defs": {"Word": word}}, read, [None])
    assert failures() == set()


def test_an_example_must_be_read_even_if_it_breaks_a_rule(crate):
    def read(value):
        if ":" not in text(value):
            raise ValueError("no URL")
        return value

    url = {"format": "uri", "examples": ["a:b", "x"], "x-serde": {"from_str": True}}
    crate(TEXT | url, read)
    assert failures() == {("type", "Root")}
