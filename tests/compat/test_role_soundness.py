"""No order of deployment lets a break pass that random requests or responses show."""

import json
import os
from random import Random

import pytest

from serdewire.compat import diff
from serdewire.settings import DiffSettings, Settings
from tests.compat.test_routes import body, document
from tests.compat.test_soundness import emitted, mutated, random_schema, takes
from tests.support import ref, struct, write_json

# The direction in which each root travels while only one side is new.
TRAVELS = {
    "server-first": {"Ask": "backward", "Answer": "forward"},
    "client-first": {"Ask": "forward", "Answer": "backward"},
}


def random_versions(rng):
    """Return two versions of a request and a response, which may share the types inside."""

    def holder(*names):
        inner = ref(rng.choice(names))
        flattened = {"allOf": [ref("Base"), struct({"d": inner})]}
        return rng.choice(
            [
                inner,
                flattened,
                struct({"a": inner, "b": random_schema(rng, 0)}),
                {"anyOf": [inner, random_schema(rng, 1)]},
                {"type": "array", "items": inner},
            ]
        )

    old = {
        "Ask": holder("Middle", "Left", "Right"),
        "Answer": holder("Middle", "Left", "Right"),
        "Middle": holder("Left", "Right"),
        "Base": struct({"a": random_schema(rng, 0)}),
        "Left": random_schema(rng, 1),
        "Right": random_schema(rng, 1),
    }
    name = rng.choice([*old, "Left", "Right"])
    if name in ("Ask", "Answer", "Middle") and rng.random() < 0.6:
        new = old | {name: holder("Left", "Right")}
    else:
        new = old | {name: mutated(rng, old[name])}
    return [replaced(types, '"#"', '"#/$defs/Right"') for types in (old, new)]


def replaced(value, old, new):
    return json.loads(json.dumps(value).replace(old, new))


def by_settings(types, rng):
    return {"$defs": types}, {"requests": ("Ask",), "responses": ("Answer",)}


def by_traits(types, rng):
    ways = {"Ask": "read", "Answer": "written"}
    roots = {n: types[n] | {"x-serde": {"only": way}} for n, way in ways.items()}
    return {"$defs": types | roots}, {}


def by_routes(types, rng):
    """Each body is inline or a component, which may differ between the versions."""
    types = dict(types)
    ask, answer = (
        types.pop(name) if rng.random() < 0.5 else ref(name)
        for name in ("Ask", "Answer")
    )
    operation = {"requestBody": body(ask), "responses": {"200": body(answer)}}
    whole = document({"/a": {"post": operation}}, types)
    return replaced(whole, "#/$defs/", "#/components/schemas/"), {}


@pytest.mark.parametrize("seed", range(int(os.environ.get("SOUNDNESS_PAIRS", 30))))
def test_safe_in_an_order_means_safe(here, compiled, seed):
    rng = Random(seed)
    versions = random_versions(rng)
    give_roles = (by_settings, by_traits, by_routes)[seed % 3]
    (old, options), (new, _) = (give_roles(types, rng) for types in versions)
    deploy = rng.choice(list(TRAVELS))
    settings = Settings(
        schemas=(write_json(here / "new.json", new),),
        diff=DiffSettings(deploy=deploy, fail_on=("wire", "undecided"), **options),
    )
    failures = diff(settings, [write_json(here / "old.json", old)]).failures
    for name, direction in TRAVELS[deploy].items():
        if all(finding.direction != direction for finding in failures):
            sides = [compiled({"$defs": v | {"Root": ref(name)}}) for v in versions]
            writer, reader = sides if direction == "backward" else sides[::-1]
            refused = [text for text in emitted(writer, rng) if not takes(reader, text)]
            assert not refused, (deploy, name, old, new)
