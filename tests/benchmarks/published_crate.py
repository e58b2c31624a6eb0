"""The gate on two published crates, before and after ``learn``."""

import shutil
import subprocess

from serdewire.conform import conform
from serdewire.generate import generate
from serdewire.learn import learn
from serdewire.settings import load_settings

from ..support import ORACLE

CRATES = {"acp": "agent-client-protocol-schema", "dist": "cargo-dist-schema"}


def _show(when, report):
    found = report.mismatches + report.accepted
    traffic = {(m.difference.cause, m.difference.at) for m in found if m.is_traffic}
    leniency = {(m.difference.cause, m.difference.at) for m in found} - traffic
    print(
        f"{when}: {report.cases.total():,} cases of {len(report.cases)} types; "
        f"{len(traffic)} differences of traffic, {len(leniency)} of leniency; "
        f"{len({m.difference for m in report.mismatches})} not accepted; "
        f"{sum(report.fields.values())} of {len(report.fields)} fields exercised"
    )


def _measure(name, folder):
    crate = shutil.copytree(ORACLE / name, folder / name)
    with (crate / f"{name}.json").open("wb") as schema:
        command = ["cargo", "run", "--quiet"]
        subprocess.run(command, cwd=crate, stdout=schema, check=True)
    settings = load_settings(crate / "serdewire.toml")
    _show("Before", conform(settings))
    learned = learn(settings)
    print(f"Learned {learned.annotations}; {len(learned.unsettled)} not settled")
    generate(settings)
    _show("After", report := conform(settings))
    for mismatch in report.accepted:
        if mismatch.is_traffic:
            found = mismatch.difference
            print(f"  {found.cause} at {found.at}: {mismatch.reason}")
    assert report.passed, [m.describe("") for m in report.mismatches] + report.problems


def main(folder):
    if not shutil.which("cargo"):
        return print("Skipped: cargo is not on PATH")
    for name, crate in CRATES.items():
        print(crate)
        _measure(name, folder)
