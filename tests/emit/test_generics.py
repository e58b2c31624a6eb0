"""Generic types are generic classes, and the uses that a schema names derive from them."""

import copy
import datetime
import decimal
import pickle
import typing
import uuid
from pathlib import Path

import pydantic
import pytest

from serdewire.errors import SerdewireError
from tests.emit.declared import GENERICS, SCHEMA, serde
from tests.linting import assert_clean, run_tool
from tests.support import TEXT, struct

PAGE = (
    '{"items":[{"id":1}],"last":null,"next":{"items":[],"last":{"id":2},"next":null}}'
)
PROGRAM = """
from typing import TypeVar, assert_type
from {package} import *
from {package} import constants

T = TypeVar("T")

def paginate(page: Page[T]) -> list[T]:
    return page.items + (paginate(page.next) if page.next else [])

def unwrap(outcome: Outcome[T, str]) -> T | None:
    return outcome.value if isinstance(outcome, OutcomeOk) else None

def use(shop: Shop, report: Report[int], either: OneOfOfBoolAndOrder) -> OneOf[bool, Order]:
    assert_type(paginate(shop.orders), list[Order])
    assert_type(shop.orders.next, PageOfOrder | None)
    assert_type(unwrap(shop.last), Order | None)
    assert_type(report.rows, Page[list[int]])
    assert_type(Envelope[Order].from_json("").data, Order)
    assert_type(codecs.of(list[Order]).from_json(""), list[Order])
    assert_type(Watch.Create | Watch.Delete, Watch)
    assert_type(Diagnostic(severity=Severity(1)).severity, Severity)
    print(constants.FORMAT_VERSION + 1)
    return either
"""


@pytest.fixture(scope="module")
def wire(bindings):
    return bindings(SCHEMA, rich_types=True)


def test_a_named_use_is_its_generic(wire):
    page = wire.PageOfOrder.from_json(PAGE)
    assert type(page) is type(page.next) is wire.PageOfOrder
    assert isinstance(page, wire.Page) and not isinstance(page, wire.PageOfU8)
    assert typing.get_type_hints(wire.PageOfOrder)["items"] == list[wire.Order]
    generic = wire.Page[wire.Order].from_json(PAGE)
    assert generic == page and page == generic and generic != wire.Page(items=[])
    assert wire.PageOfOrder(items=[]) != wire.PageOfU8(items=[])
    for value in (page, generic):
        assert value.to_json() == PAGE
        again = pickle.loads(pickle.dumps(value))
        assert again == value and type(again) is type(value)
    assert "T" not in wire.codecs.NAMES and not hasattr(wire, "T")


def test_a_generic_value_is_written_where_its_use_is_expected(wire):
    orders = wire.Page[wire.Order](items=[wire.Order(id=1)])
    shop = wire.Shop(orders=orders, last=wire.OutcomeOk(value=wire.Order(id=2)))
    assert shop.to_dict()["last"] == {"Ok": {"id": 2}}
    assert wire.Shop.from_json(shop.to_json()) == shop
    orders.items.append(1)
    with pytest.raises(wire.EncodeError, match="/orders/items/1"):
        shop.to_json()


def test_a_generic_with_no_use_is_read_with_its_argument(wire):
    nested = wire.Envelope[wire.Report[wire.Order]]
    value = nested.from_json('{"data":{"rows":{"items":[[{"id":1}]]}}}')
    assert value.data.rows.items == [[wire.Order(id=1)]]
    faulty = {"data": {"rows": {"items": [[{"id": 256}]]}}}
    with pytest.raises(wire.DecodeError) as refusal:
        nested.from_dict(faulty)
    paths = [violation.path for violation in nested.validate(faulty)]
    assert paths == [refusal.value.path] == ["/data/rows/items/0/0/id"]
    assert nested.validate(value) == []
    assert wire.Envelope.from_json('{"data":{"id":1}}').data == {"id": 1}


def test_other_annotations(wire):
    for annotation, text, value in [
        (list[wire.Order] | None, "null", None),
        (dict[int, tuple[str, float]], '{"2":["a",1.0]}', {2: ("a", 1.0)}),
        (wire.OneOf[bool, wire.Order], '{"id":1}', wire.Order(id=1)),
        (wire.Wrapper[wire.Severity], "1", wire.Severity.ERROR),
        (wire.Outcome[int, str], '{"Err":"no"}', wire.OutcomeErr(value="no")),
        (wire.Outcome[int, str], '"Pending"', wire.OutcomeOfOrderPending()),
        (datetime.date, '"2024-02-29"', datetime.date(2024, 2, 29)),
    ]:
        codec = wire.codecs.of(annotation)
        assert (codec.from_json(text), codec.to_json(value)) == (value, text)
        assert codec.validate(value) == []
    with pytest.raises(wire.DecodeError) as refusal:
        wire.codecs.of(wire.Outcome[int, str]).from_json('{"New":1}')
    assert refusal.value.kind == "unknown-variant"
    for annotation in (complex, wire.Page[int, int], wire.Page["Absent"]):
        with pytest.raises(TypeError):
            wire.codecs.of(annotation)
    with pytest.raises(wire.EncodeError, match="/data/0"):
        wire.Envelope(data=[1j]).to_json()


def test_pydantic_reads_with_the_argument(wire):
    adapter = pydantic.TypeAdapter(wire.Envelope[wire.Order])
    assert adapter.validate_python({"data": {"id": 1}}).data == wire.Order(id=1)
    assert adapter.json_schema()["properties"]["data"]["title"] == "Order"


def test_frozen_and_lossless(bindings):
    wire = bindings({"$defs": GENERICS}, frozen=True, lossless=True)
    values = wire.OutcomeOk[int](value=1), wire.OutcomeOfOrderOk(value=1)
    assert len(set(values)) == 1
    text = '{"data":[{"id":1,"new":1.5}],"more":null}'
    assert wire.Envelope[list[wire.Order]].from_json(text).to_json() == text


def test_the_codec_of_an_annotation_can_be_pickled(wire):
    codec = wire.codecs.of(list[wire.Envelope[wire.Order]] | None)
    assert codec.from_json("[]") == codec.validate(None) == []
    for each in (codec, copy.deepcopy(codec)):
        assert pickle.loads(pickle.dumps(each)) is codec
    read = pickle.loads(pickle.dumps(wire.Envelope[int].from_json))
    assert read('{"data":1}') == wire.Envelope(data=1)


def test_pythons_own_types_lose_nothing_under_lossless(bindings):
    wire = bindings({"$defs": GENERICS}, lossless=True)
    for annotation, text in [
        (list[float], "[1,9007199254740993,0.5]"),
        (list[decimal.Decimal], '[5,"5"]'),
        (list[decimal.Decimal | str | None], '["007",5,null]'),
        (dict[int, str], '{"10":"a","2":"b"}'),
        (wire.Envelope[float | wire.Order], '{"data":9007199254740993}'),
    ]:
        codec = wire.codecs.of(annotation)
        assert codec.to_json(codec.from_json(text)) == text
    key = "67e55044-10b1-426f-9247-bb680e5fe0c8"
    for annotation, data in [
        (dict[uuid.UUID, int], {key: 1, key.upper(): 2}),
        (datetime.datetime, "2024-02-09T12:30:45.0000000001Z"),
    ]:
        with pytest.raises(wire.DecodeError):
            wire.codecs.of(annotation).from_dict(data)


def test_the_keys_change_no_fingerprint_and_warn_of_nothing(compiled):
    plain = {
        name: {key: value for key, value in schema.items() if key != "x-serde"}
        for name, schema in SCHEMA["$defs"].items()
    }
    catalog = compiled(SCHEMA).catalog
    assert catalog.fingerprints == compiled({"$defs": plain}).catalog.fingerprints
    assert catalog.notices == ()


@pytest.mark.parametrize(
    ("schema", "generic", "warning"),
    [
        (struct({"other": TEXT}), "Envelope", "does not have the fields"),
        (struct({"data": TEXT}), "Page", "does not have the fields"),
        (struct({"data": TEXT}), "Order", "no generic type"),
        (struct({"data": TEXT}), "Absent", "no generic type"),
    ],
)
def test_a_use_that_does_not_fit_stays_a_plain_class(
    compiled, schema, generic, warning
):
    use = {"Use": serde(schema, instance_of=generic)}
    catalog = compiled({"$defs": GENERICS | use}).catalog
    [notice] = catalog.notices
    assert warning in notice.message and "Use" not in catalog.generics.instances


@pytest.mark.parametrize(("key", "cause"), [("U", "no definition"), ("Order", "empty")])
def test_a_parameter_must_be_an_empty_definition(compiled, key, cause):
    with pytest.raises(SerdewireError, match=cause):
        compiled({"$defs": GENERICS | {"Bad": serde(struct({}), parameters=[key])}})


@pytest.mark.slow
def test_mypy_follows_the_arguments(wire):
    assert_clean(wire)
    folder = Path(wire.__file__).parent.parent
    (folder / "program.py").write_text(PROGRAM.format(package=wire.__name__))
    done = run_tool(folder, "mypy", "--strict", "program.py")
    assert done.returncode == 0, done.stdout
