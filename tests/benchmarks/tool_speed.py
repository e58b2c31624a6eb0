"""``validate`` beside a jsonschema loop, and the gate at 100,000 cases."""

import shutil
import sys

from ..support import ROOT
from .measuring import SERDEWIRE, report, run
from .messages import HOLD

LOOP = """
import json, sys, jsonschema
bundle = json.load(open(sys.argv[1]))
validator = jsonschema.Draft202012Validator({**bundle, "$ref": "#/$defs/PeerMessageHoldFrame"})
sys.exit(any(not validator.is_valid(json.loads(line)) for line in open(sys.argv[2], "rb")))
"""


def validating(folder):
    costs = []
    for lines in (100_000, 1_000_000):
        with (folder / f"{lines}.jsonl").open("wb") as log:
            for index in range(lines):
                log.write(HOLD.replace(b"Build agent", b"agent %d" % index) + b"\n")
        command = (
            SERDEWIRE,
            "validate",
            f"{lines}.jsonl",
            "--type",
            "PeerMessageHoldFrame",
        )
        costs.append(run(*command, cwd=folder))
    bundle = ROOT / "generated/agent_wire/_schema.json"
    loop, _ = run(sys.executable, "-c", LOOP, bundle, "100000.jsonl", cwd=folder)
    report(
        "jsonschema loop / validate, on 100,000 lines", loop / costs[0][0], at_least=8
    )
    ratio = costs[1][1] / costs[0][1]
    report("validate's peak memory, 1,000,000 lines / 100,000", ratio, at_most=1.05)


def conforming():
    command = SERDEWIRE, "conform", "--type", "PeerMessageHoldMessage", "--cases"
    run(*command, 0, cwd=ROOT)  # Builds the testee.
    seconds, megabytes = run(*command, 100_000, cwd=ROOT)
    report("conform, 100,000 cases", seconds, "s", at_most=60)
    report("conform, 100,000 cases, peak memory", megabytes, "MB", at_most=300)


def main(folder):
    validating(folder)
    if shutil.which("cargo"):
        conforming()
    else:
        print("Skipped the gate: cargo is not on PATH")
