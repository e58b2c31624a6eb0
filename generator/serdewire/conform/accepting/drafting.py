"""Drafting the entries that would accept a run's mismatches."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from ...common.textfiles import label, read_text, replace_file
from ...errors import SerdewireError
from ...rust.toml_text import toml_value
from ..report import Mismatch

_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
_LONGEST_EXAMPLE = 20_000


def draft_accepted(path: Path, mismatches: Iterable[Mismatch]) -> int:
    """Add an entry for each place and cause to the end of a file, and count them.

    An entry names no type, since another seed may find it in another that holds it.
    """
    chosen: dict[tuple[str, str], Mismatch] = {}
    for mismatch in sorted(
        mismatches, key=lambda m: (not m.breaks_traffic, not m.is_traffic, len(m.input))
    ):
        found = mismatch.difference
        chosen.setdefault((found.at, found.cause), mismatch)
    if not chosen:
        return 0
    before = read_text(path).rstrip("\n") if path.exists() else ""
    text = "\n\n".join(filter(None, [before, *map(_entry, chosen.values())])) + "\n"
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        message = "cannot be added to; write its entries as [[accepted]] tables"
        raise SerdewireError(label(path), message) from None
    replace_file(path, text)
    return len(chosen)


def _entry(mismatch: Mismatch) -> str:
    found, source = mismatch.difference, mismatch.source
    at = _UNWRITABLE.sub("?", re.sub(r"[*?\[]", r"[\g<0>]", found.at))
    lines = [f"# {mismatch.summary}", "[[accepted]]", f"at = {toml_value(at)}"]
    lines.append(f"cause = {toml_value(found.cause)}")
    if mismatch.breaks_traffic:
        lines.append("breaks_traffic = true")
    if isinstance(source, str) and 0 < len(source) <= _LONGEST_EXAMPLE:
        if not _UNWRITABLE.search(source):
            name, text = toml_value(mismatch.type), toml_value(source)
            lines.append(f"example = {{ type = {name}, input = {text} }}")
    return "\n".join([*lines, 'reason = ""'])
