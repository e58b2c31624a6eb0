"""What OpenAPI's versions, and the tools that write it, mean by a schema."""

from pathlib import Path

import pytest

from serdewire.lower.catalogs import load_catalog
from serdewire.runtime import DecodeError
from serdewire.table import Codecs
from tests.openapi.test_documents import api, component, load
from tests.support import TEXT, struct, write_json

DOCUMENTS = Path(__file__).parent / "documents"


def codecs_of(name):
    return Codecs(load_catalog([DOCUMENTS / name]))


def read_as(codec, data):
    """Return the class of valid data, which must come back unchanged."""
    assert codec.validate(data) == []
    assert codec.to_dict(value := codec.from_dict(data)) == data
    return type(value).__name__


def test_3_0_ignores_keywords_beside_a_reference():
    user = {"id": 1, "password": "p", "name": "Alice", "age": "9"}
    assert read_as(codecs_of("v30.yaml")["User"], user) == "User"


@pytest.mark.parametrize(("version", "is_valid"), [("3.0.3", True), ("3.1.0", False)])
def test_a_part_in_another_file_has_its_documents_version(here, version, is_valid):
    short = component("Name", "api.json") | {"maxLength": 2}
    write_json(here / "user.json", struct({"name": short}))
    schemas = {"Name": TEXT, "Team": struct({"lead": {"$ref": "user.json"}})}
    codec = Codecs(load(here, api(schemas, version)))["Team"]
    assert (codec.validate({"lead": {"name": "Alice"}}) == []) is is_valid


def test_an_unquoted_enum_keeps_its_field():
    codecs = codecs_of("unquoted-enum.yaml")
    assert read_as(codecs["T"], {"version": "1.0"}) == "T"
    [notice] = codecs.catalog.notices
    assert notice.place.pointer.endswith("/version/enum") and "quotes" in notice.message


def test_one_mistyped_value_is_a_warning(here):
    catalog = load(here, api({"V": TEXT | {"enum": [1.0, "beta"]}}))
    assert ["never accepted" in notice.message for notice in catalog.notices] == [True]


def test_the_additions_of_3_2_give_types():
    codecs = codecs_of("v32.yaml")
    for name, data in [
        ("StreamEventsResponseItem", {"id": 1}),
        ("Draft", {"text": "a"}),
        ("CopyItRequest", {"to": "b"}),
    ]:
        assert read_as(codecs[name], data) == name
    pets = [{"kind": "cat"}, {"kind": "eel"}, {}]
    assert [read_as(codecs["Pet"], pet) for pet in pets] == ["Cat", *["OtherPet"] * 2]


@pytest.mark.parametrize("is_parent", [False, True])
def test_the_default_mapping_takes_only_other_tags(here, is_parent):
    cat, other = struct({"kind": TEXT, "lives": {"type": "integer"}}), struct({})
    pet = {"oneOf": [component("Cat"), component("Other")]}
    if is_parent:
        pet = struct({"kind": TEXT}, [])
        cat, other = ({"allOf": [component("Pet"), own]} for own in (cat, other))
    pet["discriminator"] = {"propertyName": "kind", "defaultMapping": "Other"}
    codec = Codecs(load(here, api({"Pet": pet, "Cat": cat, "Other": other})))["Pet"]
    pets = [{"kind": "Cat", "lives": 9}, {"kind": "eel"}, {}]
    assert [read_as(codec, pet) for pet in pets] == ["Cat", "Other", "Other"]
    with pytest.raises(DecodeError):
        codec.from_dict({"kind": "Cat", "lives": "nine"})


def test_a_flattened_option_of_an_enum_may_be_none(bindings):
    package = bindings(DOCUMENTS / "flattened-option.json")
    dog = package.codecs.Dog
    assert read_as(dog, {"name": "Rex"}) == "DogPlain"
    assert read_as(dog, {"at": "Pen", "no": 1, "name": "Rex"}) == "DogPen"
    assert dog.validate({"at": "Pen", "name": "Rex"})


@pytest.mark.parametrize("lossless", [False, True])
@pytest.mark.parametrize(
    "option",
    [
        {"oneOf": [{"type": "null"}, component("Audit")]},
        {"oneOf": [{"type": ["null"]}, component("Audit")]},
        {"oneOf": [component("Audit"), {"enum": [None]}]},
        {"allOf": [component("Audit")], "nullable": True},
    ],
)
def test_a_flattened_option_of_a_struct_may_be_none(bindings, option, lossless):
    schemas = {
        "Audit": struct({"by": TEXT, "note": TEXT}, ["by"]),
        "Dog": {"allOf": [option, struct({"name": TEXT})]},
    }
    package = bindings(api(schemas), lossless=lossless)
    for data in ({"name": "Rex"}, {"by": "me", "note": "n", "name": "Rex"}):
        assert read_as(package.codecs.Dog, data) == "Dog"
    assert package.Dog(name="Rex").by is None
