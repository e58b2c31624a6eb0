"""``nullable`` and ``discriminator``. The expected values are model-labelled."""

import jsonschema
import pytest

from serdewire.errors import SerdewireError
from serdewire.lower.catalogs import load_catalog
from serdewire.runtime import DecodeError
from serdewire.table import Codecs
from tests.support import DATA, TEXT, read_json, ref, root, struct, write_json

COUNT = {"type": "integer"}
CASES = {case["id"]: case for case in read_json(DATA / "schemas.json")}


class Loaded:
    """A schema's codecs, and jsonschema's verdict on its normalised form."""

    def __init__(self, folder, schema):
        self.catalog = load_catalog([write_json(folder / "s.json", schema)])
        self.codecs = Codecs(self.catalog)
        self.warnings = [notice.message for notice in self.catalog.notices]

    def is_valid(self, value, name="Root"):
        schema = self.catalog.bundle | {"$ref": f"#/$defs/{name}"}
        return jsonschema.Draft202012Validator(schema).is_valid(value)

    def class_of(self, value, name="Root"):
        """Return the name of a value's class, having checked that nothing is lost."""
        assert self.is_valid(value, name)
        decoded = self.codecs[name].from_dict(value)
        assert self.codecs[name].to_dict(decoded) == value
        return type(decoded).__name__

    def refuses(self, value, name="Root"):
        with pytest.raises(DecodeError):
            self.codecs[name].from_dict(value)
        return not self.is_valid(value, name)


@pytest.fixture
def loaded(here):
    return lambda schema: Loaded(here, schema)


def by_kind(**mapping):
    targets = {tag: f"#/$defs/{name}" for tag, name in mapping.items()}
    return {"discriminator": {"propertyName": "kind", "mapping": targets}}


def child(parent, **properties):
    return {"allOf": [ref(parent), struct(properties)]}


def vehicles(kind=TEXT, more=None, **mapping):
    return root(
        {"oneOf": [ref("Bike"), ref("Van")]} | by_kind(**mapping),
        Bike=struct({"kind": kind, "gears": COUNT}, ["kind"]),
        Van=struct({"kind": kind, "load": COUNT}, ["kind"]),
        **(more or {}),
    )


def tools(kind=TEXT, more=None, **mapping):
    return root(
        ref("Tool"),
        Tool=struct({"kind": kind}) | by_kind(**mapping),
        Saw=child("Tool", teeth=COUNT),
        **(more or {}),
    )


@pytest.mark.parametrize(
    "name",
    [
        "discriminator-mapping-picks-class",
        "discriminator-on-parent",
        "nullable-keyword-on-ref",
        "dynamic-ref-extension",
        "default-on-referenced-type",
        "integer-enum-titles",
    ],
)
def test_reported_faults(loaded, name):
    types = loaded(CASES[name]["schema"])
    for value in CASES[name]["accept"]:
        types.class_of(value)
    assert not any(map(types.is_valid, CASES[name]["reject"]))


def test_a_default_and_titles_behind_a_reference(loaded):
    types = loaded(CASES["default-on-referenced-type"]["schema"])
    assert types.codecs["Root"].from_dict({}).col == "id"
    types = loaded(CASES["integer-enum-titles"]["schema"])
    assert [types.codecs["Root"].from_dict(n).name for n in (0, 1)] == ["IDLE", "BUSY"]


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        (TEXT | {"nullable": True}, "a"),
        (TEXT | {"enum": ["a"], "nullable": True}, "a"),
        (TEXT | {"const": "a", "nullable": True}, "a"),
        ({"properties": {"a": TEXT}, "nullable": True}, {"a": "b"}),
        (ref("Id") | {"nullable": True}, "a"),
        ({"allOf": [ref("Id"), {"nullable": True}]}, "a"),
        ({"anyOf": [ref("Id"), {"nullable": True}]}, "a"),
        ({"oneOf": [TEXT | {"nullable": True}, COUNT], "nullable": True}, 1),
    ],
    ids=range(8),
)
@pytest.mark.parametrize(
    "draft",
    [{}, {"$schema": "http://json-schema.org/draft-07/schema#"}],
    ids=["latest", "7"],
)
def test_nullable_adds_null_and_nothing_else(loaded, schema, value, draft):
    types = loaded(root(struct({"x": schema}) | draft, Id=TEXT))
    assert types.class_of({"x": value}) == types.class_of({"x": None}) == "Root"
    assert types.refuses({"x": [1.5, 2]}) and not types.warnings


def test_annotations_keep_their_meaning_beside_nullable(loaded):
    serde = {"skip_serializing_if": "none", "order": ["b", "a"]}
    pair = {
        "allOf": [struct({"a": TEXT, "b": TEXT})],
        "nullable": True,
        "x-serde": serde,
    }
    codec = loaded(root(struct({"x": pair}, []))).codecs["Root"]
    assert codec.to_json(codec.from_dict({"x": None})) == "{}"
    assert (
        codec.to_json(codec.from_dict({"x": {"a": "", "b": ""}}))
        == '{"x":{"b":"","a":""}}'
    )


@pytest.mark.parametrize(
    ("schema", "bike", "van"),
    [
        (vehicles(b="Bike", v="Van"), "b", "v"),
        (vehicles(), "Bike", "Van"),
        (vehicles(b="Bike"), "b", "Van"),
        (vehicles({"enum": ["bike", "van"]}), "bike", "van"),
        (vehicles(COUNT, **{"1": "Bike", "2": "Van"}), 1, 2),
        (
            vehicles()
            | {
                "discriminator": {
                    "propertyName": "kind",
                    "mapping": {"b": "Bike", "v": "#/moved/Van"},
                }
            },
            "b",
            "v",
        ),
    ],
    ids=["mapping", "names", "both", "shared enum", "integers", "mapping by name"],
)
def test_the_tag_picks_the_class(loaded, schema, bike, van):
    types = loaded(schema)
    assert types.class_of({"kind": bike, "gears": 3}) == "Bike"
    assert types.class_of({"kind": van, "load": 9}) == "Van"
    assert types.refuses({"kind": "bus"}) and types.refuses({"load": 9})
    assert not types.warnings


def test_several_tags_may_select_one_class(loaded):
    types = loaded(vehicles(bike="Bike", cycle="Bike", van="Van"))
    kinds = [types.class_of({"kind": kind}) for kind in ("bike", "cycle", "van")]
    assert kinds == ["Bike", "Bike", "Van"] and types.refuses({"kind": "bus"})


def test_a_type_that_is_also_used_alone_still_takes_any_tag(loaded):
    types = loaded(vehicles(more={"Shed": struct({"bike": ref("Bike")})}))
    assert types.class_of({"bike": {"kind": "tandem"}}, "Shed") == "Shed"
    assert types.class_of({"kind": "Bike", "gears": 3}) == "RootBike"
    assert types.refuses({"kind": "tandem"})


def test_a_union_inside_a_union_gives_its_members(loaded):
    anything = {"anyOf": [{"$ref": "#"}, ref("Boat")], "nullable": True} | by_kind()
    types = loaded(vehicles(more={"Boat": struct({"kind": TEXT}), "Any": anything}))
    kinds = [types.class_of({"kind": kind}, "Any") for kind in ("Van", "Boat")]
    assert kinds == ["Van", "Boat"] and types.class_of(None, "Any") == "NoneType"


@pytest.mark.parametrize(
    "union",
    [
        ref("Either"),
        {"allOf": [ref("Either")]},
        {"allOf": [{"anyOf": [ref("Bike"), ref("Van")]}]},
    ],
    ids=range(3),
)
def test_a_discriminator_reaches_a_union_through_a_wrapper(loaded, union):
    schema = vehicles(more={"Either": {"anyOf": [ref("Bike"), ref("Van")]}})
    del schema["oneOf"]
    types = loaded(schema | union)
    assert types.class_of({"kind": "Van", "load": 9}) == "RootVan"
    assert types.refuses({"kind": "bus"})


def test_an_overlay_reaches_the_types_that_a_parent_is_split_into(loaded, here):
    plain = {"/$defs/Tool/discriminator/propertyName": {"name": "Other"}}
    write_json(here / "s.serde.json", plain | {"/$defs/Tool": {"name": "Gear"}})
    assert set(loaded(tools()).catalog.names) == {
        "Root",
        "Gear",
        "GearBase",
        "Other",
        "Saw",
    }


def test_a_union_that_has_its_tags_is_left_as_it_is(loaded):
    union = {"oneOf": [struct({"kind": {"const": tag}}) for tag in "ab"]}
    plain = loaded(root(union)).catalog
    assert loaded(root(union | by_kind())).catalog.fingerprints == plain.fingerprints


@pytest.mark.parametrize(
    ("schema", "warning"),
    [
        (vehicles(bus="Bus"), "names no schema"),
        (vehicles({"enum": ["x", "y"]}), "selects this branch"),
        (vehicles(more={"Bus": struct({})}, bus="Bus"), "selects nothing"),
        (vehicles() | {"discriminator": {}}, "needs a propertyName"),
    ],
    ids=range(4),
)
def test_what_cannot_be_honoured_gets_a_warning(loaded, schema, warning):
    assert any(warning in message for message in loaded(schema).warnings)


def test_a_parent_stands_for_its_descendants(loaded):
    more = {"Jigsaw": child("Saw", speed=COUNT), "Nail": {"allOf": [ref("Tool")]}}
    types = loaded(tools(more=more, saw="Saw"))
    jigsaw = {"kind": "Jigsaw", "teeth": 9, "speed": 2}
    assert types.class_of(jigsaw) == types.class_of(jigsaw, "Saw") == "Jigsaw"
    assert types.class_of({"kind": "saw", "teeth": 24}) == "SawPlain"
    assert types.class_of({"kind": "Nail"}) == "Nail"
    assert types.class_of({"kind": "Tool"}) == "ToolPlain"
    assert types.refuses({"kind": "drill", "bits": 3}) and types.refuses(
        {"kind": "saw"}
    )
    assert types.refuses({"kind": "Nail"}, "Saw") and not types.warnings


def test_a_listed_tag_with_no_child_is_the_parents_own(loaded):
    types = loaded(tools({"enum": ["saw", "drill", "file"]}))
    assert types.class_of({"kind": "saw", "teeth": 1}) == "Saw"
    assert types.class_of({"kind": "drill"}) == "ToolPlain"
    assert types.refuses({"kind": "Tool"})


@pytest.mark.parametrize(
    "use",
    [
        {"allOf": [ref("Tool")], "nullable": True},
        {"allOf": [ref("Tool"), {"required": ["kind"]}]},
    ],
    ids=["nullable", "narrowed"],
)
def test_a_parent_inside_a_propertys_all_of_keeps_its_children(loaded, use):
    types = loaded(tools(more={"Box": struct({"tool": use})}))
    assert types.class_of({"tool": {"kind": "Saw", "teeth": 1}}, "Box") == "Box"


def test_a_parent_may_list_the_children_that_extend_it(loaded):
    schema = tools(more={"Nail": struct({"length": COUNT})}, saw="Saw", nail="Nail")
    schema["$defs"]["Tool"]["oneOf"] = [ref("Saw"), ref("Nail")]
    types = loaded(schema)
    assert types.class_of({"kind": "saw", "teeth": 1}) == "Saw"
    assert types.class_of({"kind": "nail", "length": 1}) == "ToolNail"
    assert types.refuses({"kind": "Tool"})


def test_a_child_may_discriminate_by_another_property(loaded):
    schema = tools(more={"Jigsaw": child("Saw", speed=COUNT)})
    schema["$defs"]["Saw"] = child("Tool", blade=TEXT) | {
        "discriminator": {"propertyName": "blade"}
    }
    types = loaded(schema)
    assert types.class_of({"kind": "Saw", "blade": "Jigsaw", "speed": 1}) == "Jigsaw"
    assert types.refuses({"kind": "Jigsaw", "blade": "Jigsaw", "speed": 1})


def test_a_circle_of_parents_is_an_error(loaded):
    with pytest.raises(SerdewireError, match="circular"):
        loaded(root(ref("A"), A=child("B") | by_kind(), B=child("A") | by_kind()))


def test_an_export_means_the_same(cli, here):
    write_json(here / "s.json", tools(more={"Note": ref("Saw") | {"nullable": True}}))
    assert cli("export", "s.json", "--out", "out").status == 0
    done = cli("diff", "out", "s.json")
    assert done.status == 0 and " 0 findings" in done.out
