"""``extract`` and then the gate on published crates, with no line written by hand."""

import shutil
import time
from contextlib import chdir
from dataclasses import replace
from unittest import mock

from serdewire.conform import conform
from serdewire.extract import extract
from serdewire.generate import generate
from serdewire.rust.commands import Cargo
from serdewire.settings import ExtractSettings, Settings, load_settings

CRATES = [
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


def _timed(wishes):
    """Return what was extracted, and the seconds that were not spent waiting for cargo."""
    run, waits = Cargo.run, []

    def timed_run(*arguments, **options):
        started = time.perf_counter()
        try:
            return run(*arguments, **options)
        finally:
            waits.append(time.perf_counter() - started)

    started = time.perf_counter()
    with mock.patch.object(Cargo, "run", timed_run):
        done = extract(Settings(), wishes)
    return done, time.perf_counter() - started - sum(waits)


def main(folder):
    if not shutil.which("cargo"):
        return print("Skipped: cargo is not on PATH")
    for wishes in CRATES:
        (folder / wishes.crate).mkdir()
        with chdir(folder / wishes.crate):
            started = time.process_time()
            done, seconds = _timed(wishes)
            busy = time.process_time() - started
            settings = load_settings()
            generate(settings)
            report = conform(
                replace(settings, conform=replace(settings.conform, cases=CASES))
            )
        traffic = sum(mismatch.is_traffic for mismatch in report.mismatches)
        print(
            f"{wishes.crate}: {done.types} types, {done.untyped} left as Json; "
            f"{traffic} mismatches of traffic and {len(report.mismatches) - traffic} of "
            f"leniency in {report.cases.total():,} cases; "
            f"{seconds:.1f} s beyond cargo's own, {busy:.1f} s of it on a processor (target: 10 s)",
            flush=True,
        )
