"""The command, its settings and its errors, on the recorded crates."""

import json
import tomllib

import pytest

from serdewire.settings import load_settings
from tests.extract.recordings import CRATES
from tests.support import read_json, snapshot, write_json

SHOP = CRATES / "shop"
recorded = pytest.mark.usefixtures("without_cargo")


@recorded
def test_the_settings_let_the_next_commands_run_bare(cli, here):
    assert (
        cli("extract", SHOP, "--type", "shop::v2::Item", "--type", "Order").status == 0
    )
    settings = load_settings()
    assert (settings.out, settings.rich_types) == (here / "shop_wire", True)
    assert settings.conform.dependencies["shop"]["path"] == str(SHOP)
    paths = {name: entry.rust for name, entry in settings.conform.types.items()}
    assert paths == {
        "Currency": "shop::Currency",
        "Order": "shop::Order",
        "V1Item": "shop::v1::Item",
        "V2Item": "shop::v2::Item",
        "Wrapping": "shop::attributes::Wrapping",
    }
    before = snapshot(here)
    assert "is up to date" in cli("extract").out and snapshot(here) == before
    assert cli("generate").status == 0


@recorded
def test_check_shows_a_diff_and_writes_nothing(cli, here):
    assert cli("extract", SHOP, "--type", "Receipt", "--check").status == 1
    assert snapshot(here) == {}
    cli("extract", SHOP, "--type", "Receipt")
    assert cli("extract", "--check").status == 0
    schema = here / "schema/shop.json"
    schema.write_text(schema.read_text().replace("uint32", "uint16"))
    before, checked = snapshot(here), cli("extract", "--check")
    changed = [line for line in checked.out.split("\n") if "uint" in line]
    assert checked.status == 1 and [line[0] for line in changed] == ["-", "+"]
    assert snapshot(here) == before


@recorded
def test_own_settings_follow_the_crate_and_keep_what_the_user_wrote(cli, here):
    cli("extract", SHOP, "--type", "Receipt", "--type", "Sku")
    file = here / "serdewire.toml"
    own = '{ rust = "shop::Sku", compare = "value" }  # Mine.'
    file.write_text(file.read_text().replace('"shop::Sku"', own))
    done = cli("extract", "--type", "Sku", "--type", "shop::generics::Page<Seal>")
    assert "Updated serdewire.toml" in done.out and own in file.read_text()
    types = tomllib.loads(file.read_text())["conform"]["types"]
    assert set(types) == {"Sku", "Seal", "Page", "PageOfSeal"}
    assert types["PageOfSeal"] == "shop::generics::Page<shop::Seal>"
    assert cli("extract", "--check").status == 0


@recorded
def test_type_says_what_it_drops_and_all_keeps_that(cli, here):
    def names():
        return set(read_json(here / "schema/shop.json")["$defs"])

    assert "(--all keeps them): " in cli("extract", SHOP, "--type", "Receipt").out
    had, done = names(), cli("extract", "--type", "Sku")
    lost = ", ".join(sorted(had - {"Sku"}))
    assert f"no longer in the schema: {lost}\n" in done.out and "Receipt" in lost
    assert cli("extract", "--all", "--type", "shop::generics::Page<Seal>").status == 0
    assert names() > {"Order", "Receipt", "PageOfSeal"} and load_settings().extract.all


@recorded
def test_other_settings_and_schemas_are_left_alone(cli, here):
    (here / "serdewire.toml").write_text('schemas = ["mine.json"]\n')
    write_json(here / "mine.json", {"type": "string"})
    before = snapshot(here)
    refused = cli("extract", SHOP, "--type", "Sku", "--out", "mine.json")
    assert refused.status == 2 and snapshot(here) == before
    done = cli("extract", SHOP, "--type", "Sku")
    assert (
        "serdewire.toml is left as it is" in done.out
        and 'Sku = "shop::Sku"' in done.out
    )
    assert snapshot(here).items() > before.items()


@recorded
def test_a_folder_inside_another_project_gets_its_own_settings(cli, here, monkeypatch):
    (here / "serdewire.toml").write_text('schemas = ["schema"]\n')
    (here / "inner").mkdir()
    monkeypatch.chdir(here / "inner")
    assert cli("extract", SHOP, "--type", "Sku").status == 0
    written = {"inner/serdewire.toml", "inner/schema/shop.json"}
    assert set(snapshot(here)) == {"serdewire.toml", *written}


@recorded
def test_an_overlay_survives_and_settles_its_warning(cli, here):
    warning = cli("extract", SHOP, "--type", "Summary").err
    overlay = here / "schema/shop.serde.json"
    pointer = json.loads(warning.partition("can say more under ")[2])
    overlay.write_text(text := json.dumps({pointer: {"patch": {"type": "string"}}}))
    again = cli("extract")
    assert again.status == 0 and "warning" not in again.err
    assert overlay.read_text() == text
    stale = cli("extract", "--type", "Sku")
    assert "the overlay no longer fits" in stale.err and overlay.read_text() == text
    assert list(read_json(here / "schema/shop.json")["$defs"]) == ["Sku"]


@recorded
@pytest.mark.parametrize(
    "name, cause",
    [
        ("shop::Ordr", "did you mean 'shop::Order'?"),
        ("Item", "could be any of shop::v1::Item, shop::v2::Item"),
        ("shop::generics::Page", "is generic"),
        ("shop::generics::Callback", "neither serialises nor deserialises"),
        ("Page<", "is not a Rust type"),
    ],
)
def test_a_bad_type(cli, here, name, cause):
    done = cli("extract", SHOP, "--type", name)
    assert (done.status, snapshot(here)) == (2, {}) and cause in done.err


@pytest.mark.parametrize(
    "words, cause",
    [
        ([], "no crate"),
        (["nowhere"], "NAME@VERSION"),
        (["serde@1", "--package", "serde"], "has no members"),
        ([SHOP / "src"], "has no Cargo.toml"),
        ([SHOP], "cargo is not on PATH"),
    ],
)
def test_a_bad_crate_or_no_cargo(cli, here, monkeypatch, words, cause):
    monkeypatch.setenv("PATH", str(here))
    done = cli("extract", *words)
    assert (done.status, snapshot(here)) == (2, {}) and cause in done.err
