"""Checking the records of some files, one at a time."""

from __future__ import annotations

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from .. import ir
from ..common.limits import guarding_depth
from ..common.textfiles import label
from ..common.yaml_text import Located, is_yaml
from ..errors import SerdewireError, suggest
from ..logs.records import Flaw, records
from ..lower.catalogs import load_catalog
from ..runtime import DecodeError
from ..runtime.parsing import parse
from ..samples.sites import Sites
from ..settings import Settings
from ..table import Codecs
from . import choosing
from .record_types import RecordType, Verdict, best_verdict
from .unknown_names import UnknownNames
from .yaml_records import yaml_records

_PROGRESS_EVERY = 4096


class Problem(NamedTuple):
    """One fault in a record.

    ``kind`` is refused (by Rust), violation (of the schema), malformed, cut-off or
    too-large.
    """

    file: str
    line: int
    pointer: str
    kind: str
    message: str


@dataclass
class Summary:
    """The totals of a run.

    ``invalid`` counts records by the kind of their problem. ``unknown_keys`` and
    ``unknown_values`` count each pair of a type and a name that it does not list.
    """

    type: str | None = None
    valid: int = 0
    skipped: int = 0
    invalid: Counter[str] = field(default_factory=Counter)
    unknown_keys: Counter[tuple[str, str]] = field(default_factory=Counter)
    unknown_values: Counter[tuple[str, str]] = field(default_factory=Counter)
    better_type: str | None = None
    """If no record is valid, this names another type that the first record fits."""
    types: Counter[str] = field(default_factory=Counter)
    """How many records were checked as each type. If there are several, ``type`` is None."""
    unmatched: int = 0
    """How many of the refused records fit no type."""
    is_mixed: bool = False
    """Whether no type was named, and the records turned out to be of several kinds."""

    @property
    def passed(self) -> bool:
        return self.valid > 0 and not self.invalid and not self.is_mixed


def validate(
    settings: Settings,
    files: Sequence[Path],
    *,
    type: str | Sequence[str] | None = None,
    where: Mapping[str, str] | None = None,
    report: Callable[[Problem], object] = lambda problem: None,
    progress: Callable[[str, int, int], None] = lambda doing, done, total: None,
) -> Summary:
    """Check files, ``-`` being standard input, and pass each problem to ``report``.

    ``type`` names the type of the records, or the types that each may have. With none, it
    is the one that ``where`` selects or the first record fits.
    """
    for path in map(Path, files):
        if str(path) != "-" and (path.is_dir() or not path.exists()):
            problem = "is a folder; name its files" if path.is_dir() else "no such file"
            raise SerdewireError(label(path), problem)
    sources = settings.required_schemas()
    catalog = load_catalog(sources, settings)
    # A log may hold what Rust wrote, which never has a write-only field.
    catalog = ir.views.as_python_receives(catalog)
    named = [type] if isinstance(type, str) else list(dict.fromkeys(type or ()))
    for name in named:
        if name not in catalog.names:
            message = f"no type is called {name!r}; {suggest(name, catalog.names)}"
            raise SerdewireError("--type", message)
    checker = _Checker(Codecs(catalog, native=True), named, where or {}, report)
    with guarding_depth(""):
        for path in map(Path, files):
            if is_yaml(path):
                checker.check_yaml(path)
                continue
            with _opened(path) as (name, file):
                size = os.fstat(file.fileno()).st_size if file.seekable() else 0
                found = records(file, split_arrays=checker.splits_arrays)
                for index, (line, text) in enumerate(found):
                    if not index % _PROGRESS_EVERY:
                        progress(f"{name}:{line}", file.tell() if size else 0, size)
                    checker.check(name, line, text)
        return checker.finish()


@contextmanager
def _opened(path: Path) -> Iterator[tuple[str, BinaryIO]]:
    if str(path) == "-":
        yield "<stdin>", sys.stdin.buffer
    else:
        with path.open("rb") as file:
            yield label(path), file


class _Checker:
    def __init__(
        self,
        codecs: Codecs,
        named: list[str],
        where: Mapping[str, str],
        report: Callable[[Problem], object],
    ) -> None:
        self._codecs, self._report, catalog = codecs, report, codecs.catalog
        self._selects = choosing.selector(where) if where else None
        self._unknown, self._summary = UnknownNames(catalog), Summary()
        self._first_refused: list[Any] = []
        self._yaml: Located | None = None  # The YAML record that is being checked.
        self._sites, self._types = Sites(catalog), dict[str, RecordType]()
        self._fixed_types = [self._type(name) for name in named]
        self._candidates = named or choosing.candidates(catalog)
        self._first_type: RecordType | None = None
        if not named:
            self._candidates = (
                choosing.by_tags(catalog, self._candidates, where) or self._candidates
            )
        if len(set(self._candidates)) == 1:
            self._summary.type = self._candidates[0]
            self._fixed_types = [self._type(self._candidates[0])]
        # A top-level array is a list of records, unless each type can be an array itself.
        self.splits_arrays = not all(
            self._sites.takes_json_type(catalog[name].shape, [])
            for name in self._candidates
        )

    def _type(self, name: str) -> RecordType:
        if name not in self._types:
            self._types[name] = RecordType(self._codecs, name, self._sites)
        return self._types[name]

    def _judge(self, data: Any, text: bytes) -> Verdict | None:
        """Return the verdict on a record, or None if it fits no type."""
        if len(self._fixed_types) == 1:
            return self._fixed_types[0].check(data, text)
        if self._fixed_types:
            return best_verdict(self._fixed_types, data, text)
        first_type = self._first_type
        verdict = first_type.check(data, text) if first_type else None
        if verdict and verdict.kind != "refused":
            return verdict
        # The types that were seen come first, so that they win a tie.
        names = [
            name
            for name in dict.fromkeys([*self._summary.types, *self._candidates])
            if not self._type(name).has_other_tag(data)
        ]
        exact = bool(
            first_type
            and first_type.has_tag_key(data)
            and not first_type.is_other_message(data)
        )
        if name := choosing.best_fit(self._codecs, names, data, exact=exact):
            self._first_type = first_type or self._type(name)
            return self._type(name).check(data, text)
        return verdict if first_type and not first_type.is_other_message(data) else None

    def _is_filtered_out(self, text: bytes) -> bool:
        """Tell whether ``--where`` excludes a record that only a lenient parser reads."""
        with suppress(ValueError, RecursionError):
            return self._selects is not None and not self._selects(json.loads(text))
        return False

    def check_yaml(self, path: Path) -> None:
        for record, text in yaml_records(path, split_arrays=self.splits_arrays):
            self._yaml = record
            self.check(label(path), record.line, text)
        self._yaml = None

    def check(self, file: str, line: int, text: bytes | Flaw) -> None:
        summary = self._summary
        if isinstance(text, Flaw):
            return self._fail(file, line, text.kind, [("", text.message)])
        try:
            data = parse(text)
        except DecodeError as error:
            if self._is_filtered_out(text):
                summary.skipped += 1
                return
            return self._fail(file, line, "malformed", [(error.path, error.message)])
        if self._selects and not self._selects(data):
            summary.skipped += 1
            return
        if (verdict := self._judge(data, text)) is None:
            return self._fail_unmatched(file, line)
        summary.types[verdict.name] += 1
        self._unknown.visit(self._codecs.catalog[verdict.name].shape, data)
        if verdict.kind == "refused":
            self._first_refused = self._first_refused or [data]
        if verdict.faults:
            return self._fail(file, line, verdict.kind, verdict.faults)
        summary.valid += 1

    def _fail_unmatched(self, file: str, line: int) -> None:
        """Count a record that fits no type.

        If no type was named, most of a mixed log may be such records. Only the first is
        then reported.
        """
        self._summary.unmatched += 1
        if self._fixed_types:
            faults = [("", f"fits none of {', '.join(self._candidates)}")]
        elif self._summary.unmatched == 1:
            names = suggest("?", self._candidates)
            advice = f"pass --where for a mixed log, or --type and {names}"
            faults = [("", f"fits no type; {advice}")]
        else:
            faults = []
        self._fail(file, line, "refused", faults)

    def _fail(
        self, file: str, line: int, kind: str, faults: Sequence[tuple[str, str]]
    ) -> None:
        self._summary.invalid[kind] += 1
        for pointer, message in faults:
            line = self._yaml.line_of(pointer) if self._yaml else line
            self._report(Problem(file, line, pointer, kind, message))

    def finish(self) -> Summary:
        summary, names = self._summary, list(self._codecs.catalog.names)
        summary.unknown_keys = self._unknown.keys
        summary.unknown_values = self._unknown.values
        if not self._fixed_types:
            summary.is_mixed = len(summary.types) + bool(summary.unmatched) > 1
            if len(summary.types) == 1:
                [summary.type] = summary.types
        if self._first_refused and not summary.valid:
            first = self._first_refused[0]
            summary.better_type = choosing.best_fit(
                self._codecs, names, first, exact=True
            )
        return summary
