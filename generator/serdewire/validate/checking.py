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

from ..common.limits import guarding_depth
from ..common.textfiles import label
from ..common.yaml_text import Located, is_yaml
from ..errors import SerdewireError, suggest
from ..logs.records import Flaw, records
from ..lower.catalogs import load_catalog
from ..runtime import DecodeError
from ..runtime.codec import SourceKeepingCodec
from ..runtime.parsing import parse
from ..samples.sites import Sites
from ..settings import Settings
from ..table import Codecs, one_way
from . import choosing
from .drift import Drift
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

    @property
    def passed(self) -> bool:
        return self.valid > 0 and not self.invalid


def validate(
    settings: Settings,
    files: Sequence[Path],
    *,
    type: str | None = None,
    where: Mapping[str, str] | None = None,
    report: Callable[[Problem], object] = lambda problem: None,
    progress: Callable[[str, int, int], None] = lambda doing, done, total: None,
) -> Summary:
    """Check files, ``-`` being standard input, and pass each problem to ``report``.

    With no ``type``, it is the one that ``where`` selects or the first record fits.
    """
    for path in map(Path, files):
        if str(path) != "-" and (path.is_dir() or not path.exists()):
            problem = "is a folder; name its files" if path.is_dir() else "no such file"
            raise SerdewireError(label(path), problem)
    sources = settings.required_schemas()
    catalog = load_catalog(sources, settings)
    # A log may hold what Rust wrote, which never has a write-only field.
    catalog = one_way.with_optional_write_only(catalog)
    if type is not None and type not in catalog.names:
        message = f"no type is called {type!r}; {suggest(type, catalog.names)}"
        raise SerdewireError("--type", message)
    checker = _Checker(Codecs(catalog), type, where or {}, report)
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
        name: str | None,
        where: Mapping[str, str],
        report: Callable[[Problem], object],
    ) -> None:
        self._codecs, self._report, catalog = codecs, report, codecs.catalog
        self._selects = choosing.selector(where) if where else None
        self._drift, self._summary = Drift(catalog), Summary()
        self._first_refused: list[Any] = []
        self._yaml: Located | None = None  # The YAML record that is being checked.
        self._names = [name] if name else choosing.candidates(catalog)
        self._names = choosing.by_tags(catalog, self._names, where) or self._names
        if len(set(self._names)) == 1:
            self._choose(self._names[0])
        # An array is one message only if that is what the type is.
        sites = Sites(catalog)
        self.splits_arrays = not all(
            sites.takes_kind(catalog[name].shape, []) for name in self._names
        )

    def _choose(self, name: str) -> str:
        self._summary.type, self._shape = name, self._codecs.catalog[name].shape
        codec = self._codecs[name]
        # Python's codec would parse each record again, which only a few types need.
        needs_text = codec.is_native or isinstance(codec, SourceKeepingCodec)
        self._decode_text = codec.from_json if needs_text else None
        self._decode = self._codecs.shape(name).resolved().decode
        return name

    def _guess(self, data: Any) -> str | None:
        name = choosing.best_fit(self._codecs, self._names, data, exact=False)
        return name and self._choose(name)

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
        if not (name := summary.type or self._guess(data)):
            advice = f"pass --where for a mixed log, or --type and {suggest('?', self._names)}"
            return self._fail(file, line, "refused", [("", f"fits no type; {advice}")])
        self._drift.visit(self._shape, data)
        try:
            if self._decode_text:
                self._decode_text(text)
            else:
                self._decode(data)
        except DecodeError as error:
            self._first_refused = self._first_refused or [data]
            return self._fail(file, line, "refused", [(error.path, error.message)])
        if violations := self._codecs.validator.violations(name, data):
            return self._fail(file, line, "violation", violations)
        summary.valid += 1

    def _fail(
        self, file: str, line: int, kind: str, faults: Sequence[tuple[str, str]]
    ) -> None:
        self._summary.invalid[kind] += 1
        for pointer, message in faults:
            line = self._yaml.line_of(pointer) if self._yaml else line
            self._report(Problem(file, line, pointer, kind, message))

    def finish(self) -> Summary:
        summary, names = self._summary, list(self._codecs.catalog.names)
        summary.unknown_keys, summary.unknown_values = (
            self._drift.keys,
            self._drift.values,
        )
        if self._first_refused and not summary.valid:
            first = self._first_refused[0]
            summary.better_type = choosing.best_fit(
                self._codecs, names, first, exact=True
            )
        return summary
