"""The features that real services use, held to real serde's recorded answers."""

import json
from dataclasses import replace

import pytest

from serdewire.conform import conform
from serdewire.settings import load_settings
from tests.answers import answer, input_of
from tests.support import ORACLE, SERVICES, read_lines

RECORDING = ORACLE / "recordings/services.jsonl"
# For these, Python rightly writes other text than Rust. The replay below covers them.
ONE_WAY = {"Account", "CreateOrder", "Login", "Session"}
UNORDERED = {"Labels", "Maps", "Sets"}


def sorted_deeply(value):
    if isinstance(value, dict):
        return {key: sorted_deeply(item) for key, item in value.items()}
    return sorted(value, key=json.dumps) if isinstance(value, list) else value


@pytest.mark.parametrize("rich_types", [False, True])
def test_a_generated_package_answers_as_serde_did(bindings, rich_types):
    package = bindings(SERVICES / "services.json", rich_types=rich_types)
    compared, differing = 0, []
    for case in read_lines(RECORDING):
        name, theirs = case["type"], case.get("output")
        # Only Rust can refuse a URL, so only what it read is compared.
        if name in ONE_WAY or (name == "Webhook" and theirs is None):
            continue
        # A Duration that stays a struct refuses a second's worth of nanoseconds.
        if not rich_types and '"nanos":1000000000' in case["input"]:
            theirs = None
        ours = answer(package, name, input_of(case))
        if name in UNORDERED and ours and theirs:
            ours, theirs = (sorted_deeply(json.loads(t)) for t in (ours, theirs))
        compared += 1
        if ours != theirs:
            differing.append(case["input"])
    assert differing == [] and compared > 500


def test_the_gate_passes_on_the_recording():
    settings = replace(load_settings(SERVICES / "serdewire.toml"), rich_types=True)
    report = conform(settings, replay=RECORDING, only=ONE_WAY | UNORDERED)
    assert report.passed and set(report.agreed) == ONE_WAY | UNORDERED
