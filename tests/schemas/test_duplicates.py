"""Definitions of one name in several files."""

import pytest

from serdewire.compat import diff
from serdewire.lower.catalogs import load_catalog
from serdewire.settings import Settings
from tests.support import BYTE, TEXT, ref, struct, write_json

ITEM = struct({"id": TEXT})


def listing(title, item, shape=ITEM, **more):
    page = struct({"items": {"type": "array", "items": ref(item)}})
    definitions = {"Page": page, item: shape, **more}
    return {"title": title, **struct({"page": ref("Page")}), "$defs": definitions}


@pytest.mark.parametrize("shape", [ITEM, struct({"id": BYTE})])
def test_pages_of_different_items_stay_apart_and_the_user_is_told(here, shape):
    for folder in ("old", "new"):
        write_json(here / folder / "orders.json", listing("Orders", "Order"))
    write_json(here / "new/bills.json", listing("Bills", "Bill", shape))
    catalog = load_catalog([here / "new"])
    uses = [catalog.uses(name) for name in ("Orders", "OrdersPage", "Bills", "Page")]
    assert uses == [("OrdersPage",), ("Order",), ("Page",), ("Bill",)]
    [notice] = catalog.notices
    assert "new/bills.json" in notice.message and "Page means that" in notice.message
    found = diff(Settings(schemas=(here / "new",)), [here / "old"]).findings
    assert [f.message for f in found] == ["Page is now called OrdersPage"]


@pytest.mark.parametrize(
    "second",
    [listing("B", "Item"), listing("B", "Item2", Item=struct({"other": BYTE}))],
    ids=["same name", "numbered by schemars"],
)
def test_pages_of_one_item_type_are_merged(here, second):
    write_json(here / "a.json", listing("A", "Item"))
    write_json(here / "b.json", second)
    catalog = load_catalog([here])
    assert catalog.uses("A") == catalog.uses("B") == ("Page",)
