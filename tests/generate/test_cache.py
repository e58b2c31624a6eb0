"""A run that reuses the cache of an earlier one writes what a first run would."""

import copy

import pytest

from serdewire.samples.fixtures import Fixtures
from tests.support import BYTE, TEXT, ref, snapshot, struct, write_json

CHOICE = {"anyOf": [{"anyOf": [BYTE, TEXT]}, struct({"deep": BYTE})]}
DEFINITIONS = {
    "Apart": struct({"a": TEXT}),
    "Either": {"anyOf": [ref("Leaf"), TEXT]},
    "Leaf": struct({"n": BYTE, "text": TEXT, "choice": CHOICE}),
    "Never": {"type": "integer", "not": {"type": "number"}},
    "Outer": struct({"leaf": ref("Leaf"), "more": ref("Outer")}, ["leaf"]),
}


def generated(cli, here, definitions, out):
    write_json(here / "s.json", {"$defs": definitions})
    done = cli("generate", "s.json", "--out", out)
    assert done.status == 0 and "has no valid fixture" in done.err
    return snapshot(here / out), done.err


@pytest.mark.parametrize(
    ("path", "edit", "remade"),
    [
        (["Leaf", "properties", "n"], BYTE | {"minimum": 3}, "Either Leaf Outer"),
        (
            ["Leaf", "properties", "text"],
            TEXT | {"examples": ["x"]},
            "Either Leaf Outer",
        ),
        (["Leaf", "not"], {"properties": {"n": {"const": 0}}}, "Either Leaf Outer"),
        (["Apart", "examples"], [{"a": "an example"}], "Apart"),
        (["Either", "anyOf"], [BYTE, TEXT], "Either"),
    ],
)
def test_an_edit_remakes_only_the_fixtures_that_it_reaches(
    cli, here, monkeypatch, path, edit, remade
):
    before = generated(cli, here, DEFINITIONS, "wire")
    edited = holder = copy.deepcopy(DEFINITIONS)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = edit
    first_run = generated(cli, here, edited, "fresh")
    names, recipe = [], Fixtures.recipe
    monkeypatch.setattr(
        Fixtures,
        "recipe",
        lambda self, name, codec: names.append(name) or recipe(self, name, codec),
    )
    assert generated(cli, here, edited, "wire") == first_run != before
    assert names == remade.split()
