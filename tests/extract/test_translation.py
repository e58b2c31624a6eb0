"""From rustdoc's account of our own crates to schemas, with no Rust."""

import json
from functools import partial

import pytest
from jsonschema import Draft202012Validator

from serdewire.export.rust_cases import RustCases
from serdewire.extract import extract
from serdewire.extract.rust import attributes
from serdewire.extract.rust.expanded import Expanded
from serdewire.extract.rust.scopes import Meaning, Scopes
from serdewire.extract.rust.syntax import parse_type
from serdewire.lower.catalogs import load_catalog
from serdewire.runtime.cases import Case
from serdewire.settings import ExtractSettings, Settings
from serdewire.table import Codecs
from tests.answers import answer, input_of
from tests.extract.recordings import CRATES, without_cargo
from tests.support import DATA, read_lines


def extracted(name, out):
    wishes = ExtractSettings(crate=str(CRATES / name), out=out)
    with without_cargo():
        done = extract(Settings(), wishes, check=True)
    out.write_text(done.text, "utf-8")
    return done


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return extracted("shop", tmp_path_factory.mktemp("shop") / "shop.json")


@pytest.fixture(scope="module")
def codecs(shop):
    return Codecs(load_catalog([shop.out]))


def test_the_corpus_matches_every_core_case(tmp_path, bindings):
    done = extracted("corpus", tmp_path / "corpus.json")
    assert done.warnings == []
    answers = partial(answer, bindings(done.out, rich_types=True))
    core = [c for c in read_lines(DATA / "zoo.cases.jsonl") if c["tier"] == "core"]
    wrong = [c for c in core if answers(c["type"], input_of(c)) != c.get("output")]
    assert (len(core), wrong) == (804, [])


def test_the_schema_is_valid_and_names_no_file(shop):
    Draft202012Validator.check_schema(json.loads(shop.text))
    assert ".rs" not in shop.text and str(CRATES) not in shop.text


def test_names(shop):
    names = set(json.loads(shop.text)["$defs"])
    assert {"PageOfOrder", "PageOfString", "EitherOfVecOfU8AndBool", "Orders"} <= names
    assert {"V1Item", "V2Item", "Wrapping", "Price", "Currency"} <= names
    assert {"Page", "Either", "NeverUsed"} <= names
    assert not names & {"Item", "Unused", "Callback", "Gift"}
    assert shop.unused_generics == ["NeverUsed"]


def test_doc_comments_become_descriptions(shop):
    order = json.loads(shop.text)["$defs"]["Order"]
    assert (
        order["description"]
        == "What a customer asked for.\n\nIt has a second paragraph."
    )
    assert order["properties"]["orderNumber"]["description"] == "Counted from one."


@pytest.mark.parametrize(
    "name, given, written",
    [
        ("Status", '"new"', '"STILL-OPEN"'),
        ("Status", '"INTERNAL"', '"UNKNOWN"'),
        (
            "Event",
            '{"event":"made","orderNumber":1}',
            '{"event":"placed","orderNumber":1}',
        ),
        ("Event", '{"IN_FULL":true,"event":"paid"}', '{"event":"paid","IN_FULL":true}'),
        ("Event", '{"event":"lost"}', '{"event":"other"}'),
        ("Event", '{"event":"sealed","by":"a","x":1}', None),
        ("Receipt", '{"total":1}', '{"kind":"receipt","total":1}'),
        ("Account", '{"userName":"a","password":"b"}', '{"user":"a","password":"b"}'),
        ("Sku", '"a"', '"a"'),
        ("Nothing", "null", "null"),
        ("Shelf", "[1,2]", "[1,2]"),
        ("Shelf", '{"row":1,"column":2}', None),
        ("ResponseOfCount", '{"reply":65536}', None),
        ("RateDef", '{"percent":7}', '{"percent":7}'),
        (
            "Adapted",
            '{"big":"+7","blob":"AQI=","pairs":[[1,true]],"patch":null,"many":null}',
            '{"big":"7","blob":"AQI=","pairs":[[1,true]],"patch":null}',
        ),
        ("Recipients", '"Low"', '"Low"'),
        ("Recipients", '["Low","High"]', '["Low","High"]'),
        ("Refund", '{"kind":"refund","total":1}', '{"total":1}'),
        ("Colour", '"ROSY"', '"rose"'),
        ("Colour", '"FADED"', None),
        ("Command", '{"Wrap":{"with-bow":true}}', '{"Wrap":{"withBow":true}}'),
        ("Command", '{"Move":[1]}', '{"Move":[1,0]}'),
        ("Command", '{"Report":1}', None),
        (
            "Notice",
            '{"is":"sold_out","colour":"RED"}',
            '{"is":"SoldOut","colour":"red"}',
        ),
        ("Amount", "0.5", None),
        ("Label", '{"z":3,"last":2,"first":1}', '{"first":1,"z":3,"last":2}'),
        ("Parcel", '{"z":3,"last":2,"first":1}', '{"first":1,"last":2,"z":3}'),
    ],
)
def test_attributes(codecs, name, given, written):
    codec = codecs[name]
    if written is None:
        with pytest.raises(ValueError):
            codec.to_json(codec.from_json(given))
    else:
        assert codec.to_json(codec.from_json(given)) == written


def test_what_cannot_be_asked_is_said_with_its_line_and_its_pointer(shop):
    [flags] = [w for w in shop.warnings if "of Flags" in w]
    lines = (CRATES / "shop/src/by_hand.rs").read_text().split("\n")
    number = next(n for n, line in enumerate(lines, 1) if "through!(Flags" in line)
    assert f"by_hand.rs:{number}: " in flags and '"/$defs/Flags"' in flags
    assert any(
        "the default of Paging.size could not be asked" in w for w in shop.warnings
    )


def test_a_type_that_goes_one_way_says_so(shop):
    definitions = json.loads(shop.text)["$defs"]
    ways = {name: d.get("x-serde", {}).get("only") for name, d in definitions.items()}
    assert {name: way for name, way in ways.items() if way} == {
        "Config": "read",
        "Recipients": "written",
        "Secret": "written",
        "Summary": "written",
        "Twice": "written",
    }
    assert list(shop.unchecked) == ["Response"]  # Its argument must be a Request.


@pytest.mark.parametrize(
    "rule, variant, field",
    [
        ("lowercase", "topshelf", "top_shelf"),
        ("UPPERCASE", "TOPSHELF", "TOP_SHELF"),
        ("PascalCase", "TopShelf", "TopShelf"),
        ("camelCase", "topShelf", "topShelf"),
        ("snake_case", "top_shelf", "top_shelf"),
        ("SCREAMING_SNAKE_CASE", "TOP_SHELF", "TOP_SHELF"),
        ("kebab-case", "top-shelf", "top-shelf"),
        ("SCREAMING-KEBAB-CASE", "TOP-SHELF", "TOP-SHELF"),
    ],
)
def test_rename_rules(rule, variant, field):
    assert attributes.renamed("TopShelf", rule, is_variant=True) == variant
    assert attributes.renamed("top_shelf", rule, is_variant=False) == field


def test_attributes_with_odd_strings():
    source = r"""
    struct Odd {
        #[serde(rename(serialize = r#"a"b"#), alias = "\u{e9},)", default,)]
        #[doc(alias = "x")] /* A comment. */
        #[serde(alias =
            "\x41", rename(deserialize = ""))]
        pub(crate) r#type: u8,
    }
    fn shadow() { struct Odd; }
    """
    [field] = Expanded("odd", source).types["odd", "Odd"].members
    assert (field.name, field.is_public) == ("type", False)
    assert attributes.FieldAttributes.parse(field.serde) == attributes.FieldAttributes(
        rename=attributes.Directed('a"b', ""),
        aliases=("é,)", "A"),
        default="Default::default",
    )


@pytest.mark.parametrize(
    "module, path, meant",
    [
        ("c::a", "Own", ["c::a::Own"]),
        ("c::a", "Renamed", ["old::Price"]),
        ("c::b", "Own", ["c::a::Own"]),
        ("c::b", "super::a::inner::Deep", ["old::inner::Deep"]),
        ("c::b", "Option", ["std::Option"]),
        ("c::b", "HashMap", ["std::collections::HashMap"]),
        ("c", "Own", []),
    ],
)
def test_what_a_path_means(module, path, meant):
    source = """
    extern crate old as older;
    mod a { pub struct Own; pub use ::old::{inner::{self}, Price as Renamed}; pub use crate::b::*; }
    mod b { pub use super::a::*; use std::collections::*; }
    """
    crates = {"old": Meaning("old", ("old",))}
    scopes = Scopes(Meaning("c", ("c",)), Expanded("c", source).modules, crates)
    found = scopes.meanings(tuple(module.split("::")), tuple(path.split("::")))
    assert ["::".join(each.path) for each in found] == meant


def test_types_in_strings():
    text = ":: a :: Page < 'a, (u8, [Vec<&'a str>; 3]) >"
    assert str(parse_type(text)) == "Page<(u8, [Vec<&'static str>; 3])>"
    for bad in ("Page<", "a b", "", "a::", "[]"):
        with pytest.raises(ValueError):
            parse_type(bad)


def test_exported_cases_hold_only_what_rust_writes(codecs):
    rust = RustCases(codecs)

    def outputs(name, *inputs):
        cases = [Case(name, "variant", text) for text in inputs]
        return [case.output for case in rust.with_rusts_output(name, cases)]

    assert outputs("Colour", '"red"', '"any"') == ['"RED"']
    assert outputs("Amount", "1", '"many"') == ["1"]
    assert outputs("Command", '"stop"', '{"Login":{"password":""}}') == ['"stopped"']
