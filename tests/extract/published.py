"""The sample messages in a published crate, and what the crate makes of them."""

import json
import re

from serdewire.conform.asking import crate
from serdewire.conform.asking.testee import Testee
from serdewire.extract.harness.building import MARK
from serdewire.runtime.cases import Case
from serdewire.rust import write_program

_TRAILING_COMMA = re.compile(r",(\s*[}\]])")


def folder_of(settings, name):
    """Return the folder that cargo unpacked a dependency of the gate into."""
    packages = write_program("", settings.conform.dependencies).resolution.packages
    return packages.folder(packages.direct(name))


def objects_in(folder):
    """Return each JSON object that stands in a crate's source, tests and documents."""
    found, decoder = {}, json.JSONDecoder()
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".rs", ".md", ".json", ".jsonl"):
            text = re.sub(r"(?m)^\s*//[/!]", "", path.read_text("utf-8"))
            text, end = _TRAILING_COMMA.sub(r"\1", text), 0
            for start in re.finditer(r'\{\s*"', text):
                if start.start() >= end:
                    try:
                        value, end = decoder.raw_decode(text, start.start())
                    except ValueError:
                        continue
                    found[json.dumps(value)] = None
    return list(found)


def rusts_outputs(settings, name, texts):
    """Return what Rust writes back for each of the texts that it reads as a type."""
    paths = {key: entry.rust for key, entry in sorted(settings.conform.types.items())}
    testee = Testee(crate.build(settings, paths).command, None, 60, MARK)
    answers = testee.ask([Case(name, "sample", text) for text in texts])
    pairs = zip(texts, answers, strict=True)
    return {text: answer.output for text, answer in pairs if answer.output is not None}
