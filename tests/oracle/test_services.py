"""The features that real services use, judged by real serde and the real libraries."""

import json
import shutil
import subprocess
from dataclasses import replace

import pytest

from serdewire.conform import conform, learn
from serdewire.conform.asking import preparation, recordings
from serdewire.settings import load_settings
from tests.support import ORACLE, SERVICES, read_json, write_json

pytestmark = pytest.mark.rust

OVERLAY = read_json(SERVICES / "services.serde.json")
LEARNED = read_json(SERVICES / "services.serde.learned")


@pytest.fixture(scope="module")
def live():
    """The crate's settings, with a testee that is built only once."""
    settings = load_settings(SERVICES / "serdewire.toml")
    names = list(settings.conform.types)
    testee = preparation.start_testee(settings, names, preparation.no_progress)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(preparation, "start_testee", lambda *_: testee)
        yield settings


def with_options(settings, **changes):
    return replace(settings, conform=replace(settings.conform, **changes))


def on_a_copy(settings, folder, overlay):
    shutil.copy(SERVICES / "services.json", folder)
    write_json(folder / "services.serde.json", overlay)
    return replace(settings, schemas=(folder / "services.json",))


def failures(report):
    return [m.describe("") for m in report.mismatches] + report.problems


@pytest.mark.exhaustive
def test_the_schema_is_what_schemars_derives():
    command = ["cargo", "run", "--quiet"]
    done = subprocess.run(command, cwd=SERVICES, check=True, capture_output=True)
    derived, kept = json.loads(done.stdout), read_json(SERVICES / "services.json")
    for schema in derived, kept:  # schemars freezes a fresh UUID as the default.
        del schema["$defs"]["CreateOrder"]["properties"]["idempotencyKey"]["default"]
    assert json.dumps(derived) == json.dumps(kept)


@pytest.mark.parametrize("rich_types", [False, True])
def test_learning_from_nothing_makes_the_gate_pass(live, tmp_path, rich_types):
    by_hand = {
        pointer: {k: v for k, v in entry.items() if k not in LEARNED.get(pointer, ())}
        for pointer, entry in OVERLAY.items()
        if pointer != "$comment"
    }
    by_hand = {pointer: entry for pointer, entry in by_hand.items() if entry}
    assert len(by_hand) == 5
    settings = replace(on_a_copy(live, tmp_path, by_hand), rich_types=rich_types)
    assert len(learn(settings).unsettled) == 2  # The types of two added properties.
    learned = read_json(tmp_path / "services.serde.learned")
    # Under rich_types a Duration is no struct, so it has no order of fields to learn.
    differing = [
        key for key in LEARNED | learned if LEARNED.get(key) != learned.get(key)
    ]
    assert differing == ["/$defs/Duration"] * rich_types
    assert learn(settings).written == []
    for seed in range(3):
        report = conform(with_options(settings, seed=seed))
        assert failures(report) == report.accepted == report.warnings == []
        assert all(report.variants.values())
        assert report.opaque == [
            "Webhook.target",
            "Webhook.fallback",
            "Webhook.allowed",
        ]


# Each is an entry that replaces the overlay's, and the mismatch that it must cause.
WRONG_ENTRIES = [
    ("Account/properties/zone", {"skip_serializing": True}, "one-way"),
    ("Account/properties/zone", {"skip_deserializing": True}, "one-way"),
    ("Account/properties/email", {}, "new-field"),
    (
        "Account/properties/zone",
        {"rename": {"serialize": "z", "deserialize": "zone"}},
        "one-way",
    ),
    (
        "Account/properties/email",
        {"rename": {"serialize": "email", "deserialize": "mail"}},
        "one-way",
    ),
    ("CreateOrder/properties/customer", {"dynamic_default": True}, None),
    ("CreateOrder/properties/idempotencyKey", {"with": "uuid::Uuid"}, "default"),
    ("CreateOrder/properties/parcels", {"dynamic_default": True}, None),
    (
        "CreateOrder/properties/parcels",
        {"skip_serializing_if": {"equals": 2}},
        "skip-rule",
    ),
    ("PatchOrder/properties/note", {"skip_serializing_if": "none"}, "skip-rule"),
    ("Sets/properties/hashed", {"collection": "BTreeSet"}, "set"),
    ("Sets/properties/inserted", {"collection": "BTreeSet"}, "set"),
    ("Sets/properties/plain", {"collection": "HashSet"}, "set"),
    ("Sets/properties/sorted", {}, "set"),
    ("Maps/properties/hashed", {}, "map-order"),
    ("Maps/properties/sorted", {"collection": "IndexMap"}, "map-order"),
    ("Labels", {"flatten": {"before": "version"}}, "map-order"),
    ("Labels", {"collection": "HashMap"}, "key-order"),
    ("Status", {}, "variant"),
    ("Refund", {}, "variant"),
    ("Refund", {"other": "Full"}, "variant"),
    ("JiffTimes/properties/stamp", {"with": "chrono::DateTime<Utc>"}, "value"),
    ("Numbers/properties/offset", {"with": "DisplayFromStr<i8>"}, "type"),
    (
        "Webhook/properties/fallback",
        {"from_str": True, "patch": {"examples": ["x"]}},
        "type",
    ),
]


@pytest.mark.parametrize(("pointer", "entry", "cause"), WRONG_ENTRIES)
def test_a_wrong_annotation_fails_the_gate(live, tmp_path, pointer, entry, cause):
    settings = on_a_copy(live, tmp_path, OVERLAY | {f"/$defs/{pointer}": entry})
    report = conform(with_options(settings, cases=30), only=[pointer.split("/")[0]])
    assert not report.passed
    assert cause is None or cause in {m.difference.cause for m in report.mismatches}


def test_the_recording_is_what_the_crate_says_today(live):
    path = ORACLE / "recordings/services.jsonl"
    cases, recorded, _ = zip(*recordings.read_recording(path), strict=True)
    testee = preparation.start_testee(live, [], preparation.no_progress)
    answers = testee.ask(cases)
    assert [a.output is None for a in answers] == [a.output is None for a in recorded]
    # Hash tables and fresh UUIDs differ from run to run, but keep their length.
    assert [len(a.output or "") for a in answers] == [
        len(a.output or "") for a in recorded
    ]
