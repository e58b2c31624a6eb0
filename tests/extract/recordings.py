"""What cargo gave for the crates here, so that extraction can be tested without Rust.

``python -m tests.extract.recordings`` writes the recordings again.
"""

import json
import os
import re
import tempfile
from contextlib import contextmanager, nullcontext
from pathlib import Path
from unittest import mock

from serdewire.extract import extract, members, running, subject
from serdewire.extract.rust import joining, syntax
from serdewire.extract.rust.model import Type
from serdewire.rust import Packages
from serdewire.settings import ExtractSettings, Settings
from tests.support import read_json, read_lines

CRATES = Path(__file__).with_name("crates")
RECORDINGS = Path(__file__).with_name("recordings")
ANSWERS = RECORDINGS / "corpus.answers.jsonl"
_TRAITS = {"Serialize", "Deserialize", "Drop", "From", "TryFrom", "Request", "Ord"}
_USES = {
    "corpus": ["serde"],
    "money": ["serde"],
    "shop": ["money", "serde"],
    "serde": [],
}
PACKAGES = Packages(
    {
        "packages": [
            {
                "id": name,
                "name": name,
                "source": None,
                "manifest_path": CRATES / name / "Cargo.toml",
                "targets": [{"name": name, "kind": ["lib"]}],
            }
            for name in _USES
        ],
        "resolve": {
            "root": "shop",
            "nodes": [
                {
                    "id": name,
                    "deps": [
                        {"name": used, "pkg": used, "dep_kinds": [{"kind": None}]}
                        for used in uses
                    ],
                }
                for name, uses in _USES.items()
            ],
        },
    }
)


class RecordedCrates:
    """Takes the place of cargo. A package's id is its name."""

    local = {"corpus", "money", "shop"}
    version = "0.0.0"

    def __init__(self, wishes, progress, **options):
        self.folder = members.folder_of(wishes)
        self.name = self.folder.name
        self.roots, self.binaries = [self.name], set()
        self.dependencies = {self.name: {"path": str(self.folder)}}

    def source_folders(self):
        return {self.folder}

    def library_name(self, package):
        return package

    def name_in(self, user, package):
        return package

    def is_source(self, file):
        return True

    def build(self, plan):
        return self.name

    def has_preserve_order(self):
        return False

    def warnings(self):
        return []

    def load(self, package):
        document = read_json(RECORDINGS / f"{package}.json")
        source = (RECORDINGS / f"{package}.rs").read_text("utf-8")
        return joining.read_crate(PACKAGES, package, document, lambda: source)


@contextmanager
def recorded_answers(crate, warnings):
    """Answer as the corpus did. The shop gives no answer, as if nothing of it compiled."""
    answers = {json.dumps(question): answer for question, answer in read_lines(ANSWERS)}

    def ask(question, afresh=False):
        return answers[json.dumps(question)] if crate == "corpus" else {"error": "none"}

    yield ask


def _ids_without_folders():
    """Cargo's id of a package has its folder, which differs between machines."""
    return mock.patch.object(Type, "id", property(lambda rust: f"{rust.path} {rust}"))


@contextmanager
def without_cargo():
    """Extract from the recordings."""
    with (
        mock.patch.object(subject, "Crates", RecordedCrates),
        mock.patch.object(running, "answering", recorded_answers),
        _ids_without_folders(),
    ):
        yield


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


def shortened(source):
    """Empty each impl of the expanded source, but for those that test what to skip."""
    data, waiting, bodies = source.encode(), [syntax.parse(source)], []
    for node in waiting:
        if node.type not in ("impl_item", "function_item"):
            waiting += node.children
        elif not re.search(rb"\bif\s+!", node.text):
            bodies.append(node.child_by_field_name("body").byte_range)
    for start, end in sorted(bodies, reverse=True):
        data = data[:start] + b"{}" + data[end:]
    return re.sub(r"(?m)^ +", "", data.decode())


def record():
    read_crate, answering, answers = joining.read_crate, running.answering, {}

    def keep_accounts(packages, package, document, expand):
        name = packages.name(package)
        if name in RecordedCrates.local:
            small = trimmed(document, packages.folder(package))
            text = json.dumps(small, separators=(",", ":"))
            (RECORDINGS / f"{name}.json").write_text(text + "\n")
            (RECORDINGS / f"{name}.rs").write_text(shortened(expand()), "utf-8")
        return read_crate(packages, package, document, expand)

    @contextmanager
    def keep_answers(executable, warnings):
        with answering(executable, warnings) as real:

            def ask(question, afresh=False):
                answer = real(question, afresh=afresh)
                if name == "corpus":
                    answers[json.dumps(question)] = answer
                return answer

            yield ask

    with (
        mock.patch.object(joining, "read_crate", keep_accounts),
        mock.patch.object(running, "answering", keep_answers),
        tempfile.TemporaryDirectory() as folder,
    ):
        for name in ("corpus", "shop"):
            wishes = ExtractSettings(crate=str(CRATES / name), out=Path(folder) / name)
            with _ids_without_folders() if name == "corpus" else nullcontext():
                extract(Settings(), wishes, check=True)
    lines = (f"[{key}, {json.dumps(answer)}]\n" for key, answer in answers.items())
    ANSWERS.write_text("".join(lines))


if __name__ == "__main__":
    record()
