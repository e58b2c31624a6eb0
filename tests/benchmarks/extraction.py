"""``extract`` and then the gate on published crates, with no line written by hand."""

import os
import shutil
from contextlib import chdir
from dataclasses import replace
from functools import partial
from unittest import mock

from serdewire.cli.commands import prepare_process
from serdewire.conform import conform
from serdewire.extract import extract
from serdewire.generate import generate
from serdewire.rust.commands import Cargo
from serdewire.settings import ExtractSettings, Settings, load_settings

CRATES = [
    ExtractSettings(crate="aws_lambda_events@1.2.2"),
    ExtractSettings(crate="twilight-model@0.18.0"),
    ExtractSettings(crate="jupyter-protocol@2.0.3"),
    ExtractSettings(crate="bollard-stubs@1.53.1-rc.29.3.1"),
    ExtractSettings(crate="dap-types@0.0.1"),
    ExtractSettings(crate="lsp-types@0.97.0"),
    ExtractSettings(crate="rustdoc-types@0.56.0"),
    ExtractSettings(crate="cargo_metadata@0.23.1"),
    ExtractSettings(crate="jsonrpc-core@18.0.0"),
    ExtractSettings(crate="docker-compose-types@0.19.0"),
    ExtractSettings(crate="oci-spec@0.8.1"),
    ExtractSettings(crate="sentry-types@0.42.0"),
    ExtractSettings(
        crate="claude-codes@2.1.276",
        types=("claude_codes::ClaudeOutput",),
        features=("types",),
        default_features=False,
    ),
]
CASES = 10


def _processor_seconds():
    """Return the time of this process, and of those of its children that have ended."""
    return sum(os.times()[:4])


def _timed(action):
    """Return what an action gives, and the processor time that it takes beyond cargo's."""
    run, in_cargo = Cargo.run, []

    def timed_run(*arguments, **options):
        started = _processor_seconds()
        try:
            return run(*arguments, **options)
        finally:
            in_cargo.append(_processor_seconds() - started)

    started = _processor_seconds()
    with mock.patch.object(Cargo, "run", timed_run):
        result = action()
    return result, _processor_seconds() - started - sum(in_cargo)


def measure(wishes):
    """Run the three commands in the working folder, and return a row of the table."""
    done, extracting = _timed(partial(extract, Settings(), wishes))
    settings = load_settings()
    generate(settings)
    settings = replace(settings, conform=replace(settings.conform, cases=CASES))
    report, gating = _timed(partial(conform, settings))
    cells = [
        wishes.crate.replace("@", " "),
        done.types,
        len(report.untyped),
        len(report.hand_written),
        "passes" if report.passed else f"{len(report.mismatches)} mismatches",
        f"{extracting:.1f} s",
        f"{gating:.1f} s",
    ]
    return f"| {' | '.join(map(str, cells))} |"


def main(folder):
    if not shutil.which("cargo"):
        return print("Skipped: cargo is not on PATH")
    prepare_process()
    print("Targets for the first two: 20 s for extract, and 60 s for the gate")
    print(
        "| Crate | Types | Opaque | Checked by Rust alone | Gate | `extract` | `conform` |"
    )
    for wishes in CRATES:
        (folder / wishes.crate).mkdir()
        with chdir(folder / wishes.crate):
            print(measure(wishes), flush=True)
