"""The gate on agent-client-protocol-schema, before and after ``learn``."""

import shutil
import subprocess

from serdewire.conform import conform, learn
from serdewire.generate import generate
from serdewire.settings import load_settings

from ..support import ORACLE


def _show(when, report):
    found = report.mismatches + report.accepted
    causes = {m.difference for m in found}
    on_valid = {difference for difference in causes if not difference.on_invalid_input}
    print(
        f"{when}: {report.cases.total():,} cases of {len(report.cases)} types; "
        f"{len(on_valid)} differences on valid input, {len(causes - on_valid)} on invalid; "
        f"{len({m.difference for m in report.mismatches})} not accepted; "
        f"{sum(report.fields.values())} of {len(report.fields)} fields exercised"
    )


def main(folder):
    if not shutil.which("cargo"):
        return print("Skipped: cargo is not on PATH")
    crate = shutil.copytree(ORACLE / "acp", folder / "acp")
    with (crate / "acp.json").open("wb") as schema:
        subprocess.run(
            ["cargo", "run", "--quiet"], cwd=crate, stdout=schema, check=True
        )
    settings = load_settings(crate / "serdewire.toml")
    _show("Before", conform(settings))
    learned = learn(settings)
    print(f"Learned {learned.annotations}; {len(learned.unsettled)} not settled")
    generate(settings)
    _show("After", report := conform(settings))
    assert report.passed, [m.describe("") for m in report.mismatches] + report.problems
