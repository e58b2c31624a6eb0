"""No change to an ``x-serde`` key passes if random values are refused or lose a part."""

import copy
import json
import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from serdewire.errors import SerdewireError
from serdewire.runtime import DecodeError, EncodeError
from serdewire.samples import strings, trees
from serdewire.samples.sites import Sites
from serdewire.samples.values import Values
from serdewire.schemas import xserde
from tests.compat.random_features import FEATURES, random_pair, schemas_in, values_of
from tests.compat.test_soundness import takes
from tests.support import root

PAIRS = int(os.environ.get("SOUNDNESS_PAIRS", 4 * len(FEATURES)))
STRINGS = [
    *("b", "zed", "007", "1e3", "AA", "A1A2A3A4-B1B2-41C2-91D2-E1E2E3E4E5E6"),
    *("9999-12-31T23:59:59Z", "2016-12-31T23:59:60Z", "2024-02-09T12:30:60Z"),
    *("2024-02-09T12:30:45.50+05:30", "2016-12-31T23:59:60", "23:59:60", "2024-2-9"),
]
"""Strings that some type refuses or respells, and that random values seldom have."""


@pytest.mark.parametrize("key", xserde._KEYS)
def test_every_key_has_random_schemas(compiled, key):
    assert key in FEATURES, "add a function for this key to FEATURES"
    for seed in range(3):
        schema = root(FEATURES[key](Random(seed)))
        assert values_of(key, schema)
        assert any(
            key in o.annotations for o in compiled(schema).catalog.origins.values()
        )


def as_rust(schema, side):
    """Return a schema with no one-way field, of what Rust serializes or deserializes."""
    schema = copy.deepcopy(schema)
    for _, node in schemas_in(schema):
        for key, member in list(node.get("properties", {}).items()):
            keys = member.get("x-serde", {})
            skipped = [
                s for s in ("serializ", "deserializ") if keys.pop(f"skip_{s}ing", 0)
            ]
            names = keys.pop("rename", {})
            name = names.get(side, key)
            required = {*node["required"]} - {key}
            del node["properties"][key]
            if side == "serialize":  # The flattened map never holds a field's name.
                node["properties"] |= dict.fromkeys([key, *names.values()], False)
            if side[:-1] not in skipped:
                node["properties"][name] = member
                is_always_written = skipped == ["deserializ"]
                required |= (
                    {name} if key in node["required"] or is_always_written else set()
                )
            node["required"] = sorted(required)
    return schema


def rewritten(codecs, text):
    """Return what a side writes for a message that it has read, or None."""
    with suppress(DecodeError, EncodeError):
        return codecs["Root"].to_json(codecs["Root"].from_json(text))


def can_hold(codecs, shape, text):
    try:
        codecs.decode(shape, "", text)
    except DecodeError:
        return False
    return strings.fits(shape, text)


def emitted(codecs, rng):
    values, shape = Values(codecs.catalog), codecs.catalog["Root"].shape
    texts = []
    for _ in range(30 if values.sizes.has_value(shape) else 0):
        value = values.random(shape, rng)
        texts.append(trees.to_text(value))
        sites = Sites(codecs.catalog).of(shape, value)
        if places := [site for site in sites if isinstance(site.value, str)]:
            for text in rng.sample(STRINGS, 4):
                if can_hold(codecs, (site := rng.choice(places)).shape, text):
                    texts.append(trees.to_text(trees.put(value, site.path, text)))
    for text in dict.fromkeys(rewritten(codecs, text) for text in texts):
        if text and rewritten(codecs, text) == text and takes(codecs, text):
            yield text


def scalars(text):
    """Count a message's scalars. Where they stand does not matter, so a set may sort them."""
    parts = (part for _, part in trees.nodes(json.loads(text or "null")))
    return Counter(
        (isinstance(part, bool), part)
        for part in parts
        if part is not None and not isinstance(part, dict | list)
    )


def lost(writer, reader, text):
    """Return the scalars that the reader does not pass on, in any spelling."""
    if (passed_on := rewritten(reader, text)) is None:
        return Counter()  # Python cannot send a write-only field that it has not read.
    return scalars(text) - (scalars(passed_on) | scalars(rewritten(writer, passed_on)))


def is_excused(direction, reader_schema, writer, reader, text):
    """Tell whether a loss is one that the manual calls harmless."""
    missing = {part for _, part in lost(writer, reader, text)}
    if values_of("alias", reader_schema) and missing <= {"b", "w"}:
        return True  # An alias reads as the name that it stands for.
    if direction == "backward":
        return False
    # An old reader may drop what is new, or read it as its catch-all.
    gained = scalars(rewritten(reader, text)) - scalars(text)
    return (
        not gained
        or bool(values_of("other", reader_schema))
        or has_new_keys(text, reader)
    )


def has_new_keys(text, reader):
    before, after = (
        {path for path, _ in trees.nodes(json.loads(message))}
        for message in (text, rewritten(reader, text))
    )
    return not before <= after


@pytest.mark.parametrize("seed", range(PAIRS))
def test_safe_means_safe(findings, compiled, seed):
    rng, key = Random(seed), list(FEATURES)[seed % len(FEATURES)]
    rich_types = rng.random() < 0.5
    for _ in range(100):
        old, new = schemas = list(map(root, random_pair(rng, key)))
        with suppress(SerdewireError):  # The change left a key that no longer applies.
            sides = [
                [
                    compiled(view, rich_types=rich_types)
                    for view in (s, as_rust(s, "serialize"), as_rust(s, "deserialize"))
                ]
                for s in schemas
            ]
            break
    found = findings(old, new, rich_types=rich_types)
    for direction, (ours, theirs), reader_schema in (
        ("backward", sides, new),
        ("forward", sides[::-1], old),
    ):
        pair = json.dumps([direction, rich_types, old, new])
        channels = (ours[1], theirs[0], ours[0]), (ours[0], theirs[2], ours[2])
        kinds = {f.kind for f in found if f.direction == direction}
        # A loss shows in what the reader writes, so its skip rules must be harmless too.
        may_not_lose = not kinds and all(f.rule != "default-changed" for f in found)
        for finding in found:
            if (finding.direction, finding.kind) == (direction, "wire"):
                text = json.dumps(finding.witness)
                assert finding.rule != "sample-refused", f"{text} {pair}"
                assert any(
                    takes(writer, text) and not takes(reader, text)
                    for writer, reader, _ in channels
                ), f"no witness: {text} {pair}"
        for writer, reader, own_reader in () if kinds - {"data-loss"} else channels:
            for text in emitted(writer, rng):
                assert takes(reader, text), f"refused: {text} {pair}"
                # What a side's own reader loses is not the fault of the change.
                missing = lost(writer, reader, text) - lost(writer, own_reader, text)
                if reader is theirs[0] and values_of(
                    "skip_deserializing", reader_schema
                ):
                    # Python holds a key that Rust ignores, but need not send it back.
                    missing &= lost(writer, theirs[1], text)
                assert not (may_not_lose and missing) or is_excused(
                    direction, reader_schema, writer, reader, text
                ), f"lost: {text} {pair}"
