"""What cargo gave for the crates here, so that extraction can be tested without Rust.

``python -m tests.extract.recordings`` writes the recordings again.
"""

import json
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from serdewire.extract import extract, running
from serdewire.extract.crates import dependency
from serdewire.extract.rust import rustdoc
from serdewire.settings import ExtractSettings, Settings
from tests.support import read_json, read_lines

CRATES = Path(__file__).with_name("crates")
RECORDINGS = Path(__file__).with_name("recordings")
ANSWERS = RECORDINGS / "corpus.answers.jsonl"
_TRAITS = {"Serialize", "Deserialize", "Default", "From", "TryFrom", "Request"}


class RecordedCrates:
    """Takes the place of cargo. A package's id is its name."""

    local = {"corpus", "money", "shop"}
    version = "0.0.0"
    build = None

    def __init__(self, wishes, progress, **options):
        self.name, self.dependency = dependency(wishes)
        self.root = self.name

    def library_name(self, package):
        return package

    name_in_snippets = library_name

    def has_preserve_order(self):
        return False

    def load(self, package):
        document = read_json(RECORDINGS / f"{package}.json")
        ids = {name: name for name in self.local}
        return rustdoc.read_crate(document, ids, CRATES / package)


@contextmanager
def recorded_answers(snippets, build):
    """Answer as the corpus did. The shop's snippets get no answer, as if none compiled."""
    answers = {(snippet, text): answer for snippet, text, answer in read_lines(ANSWERS)}

    def ask(snippet, text, afresh=False):
        return answers[snippet, text] if "corpus::" in snippet else {}

    yield ask


def trimmed(document, home):
    """Leave out the impls and paths that are never read, and name files from the crate."""
    index = document["index"]

    def is_kept(key):
        impl = index[str(key)]["inner"]["impl"]
        trait = impl["trait"] and impl["trait"]["path"]
        return trait in _TRAITS and not impl["blanket_impl"]

    items = {k: v for k, v in index.items() if v["crate_id"] == 0}
    for item in list(items.values()):
        [inner] = item["inner"].values()
        keys = inner.get("impls", ()) if isinstance(inner, dict) else ()
        for key in [key for key in keys if not is_kept(key)]:
            inner["impls"].remove(key)
            for gone in (key, *index[str(key)]["inner"]["impl"]["items"]):
                items.pop(str(gone), None)
        if function := item["inner"].get("function"):
            inputs = [[name, None] for name, _ in function["sig"]["inputs"]]
            item["inner"]["function"] = {"sig": {"inputs": inputs}}
        if span := item["span"]:
            file = os.path.relpath(home / span["filename"], home)
            item["span"] = {"filename": file, "begin": span["begin"]}
        del item["links"], item["deprecation"]
    used = json.dumps(items)
    paths = {
        key: path
        for key, path in document["paths"].items()
        if f'"id": {key},' in used and key not in items
    }
    kept = {key: document[key] for key in ("format_version", "root")}
    return {**kept, "index": items, "paths": paths}


def record():
    read_crate, answering, answers = rustdoc.read_crate, running.answering, {}

    def keep_document(document, packages, home):
        text = json.dumps(trimmed(document, home), separators=(",", ":"))
        (RECORDINGS / f"{home.name}.json").write_text(text + "\n")
        return read_crate(json.loads(text), packages, home)

    @contextmanager
    def keep_answers(snippets, build):
        with answering(snippets, build) as real:

            def ask(snippet, text, afresh=False):
                answer = real(snippet, text, afresh=afresh)
                if "corpus::" in snippet:
                    answers[snippet, text] = answer
                return answer

            yield ask

    with (
        mock.patch.object(rustdoc, "read_crate", keep_document),
        mock.patch.object(running, "answering", keep_answers),
        tempfile.TemporaryDirectory() as folder,
    ):
        for name in ("corpus", "shop"):
            wishes = ExtractSettings(crate=str(CRATES / name), out=Path(folder) / name)
            extract(Settings(), wishes, check=True)
    lines = (json.dumps([*key, answer]) + "\n" for key, answer in answers.items())
    ANSWERS.write_text("".join(lines))


if __name__ == "__main__":
    record()
