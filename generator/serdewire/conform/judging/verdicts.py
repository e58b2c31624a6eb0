"""Why only one side refuses an input.

serde's error messages make the explanation better, but a testee need not use them.
"""

from __future__ import annotations

import re
from typing import Any

from ... import ir
from ...runtime.errors import choices
from ...runtime.values import Repeated
from ...samples import trees
from ...samples.sites import Site, Sites
from ...samples.sizes import is_needed
from ...samples.trees import GONE, Path, Raw
from ...samples.values import Values
from ..report import Answer, Difference
from .causes import difference

_KEY_ERRORS = {
    "missing field": "missing-key",
    "repeated field": "repeated-key",
    "duplicate field": "repeated-key",
    "unknown field": "unknown-key",
}
_SERDE_KEY = re.compile(r"(\w+ field) `([^`]*)`")
_SERDE_UNKNOWN = re.compile(r"unknown (variant|field) `([^`]*)`, expected (.*)")
_SERDE_COLUMN = re.compile(r" at line 1 column (\d+)$")
_MOST_FOLLOW_UPS = 50


class Verdicts:
    def __init__(self, sites: Sites, values: Values) -> None:
        self._sites, self._values = sites, values

    def python_refuses(
        self, root: ir.Declaration, tree: Any, ours: Answer, output: Any
    ) -> Difference:
        path = trees.path_of(tree, ours.path)
        if (lost := _lost(tree, output, path, ours.error in _KEY_ERRORS)) is not None:
            sites = self._sites.along(root.shape, tree, lost)
            return difference("swallowed", root.name, sites)
        if path and (cause := _KEY_ERRORS.get(ours.error)):
            sites = self._sites.along(root.shape, tree, path[:-1])
            key = None if cause == "unknown-key" else str(path[-1])
            return difference(cause, root.name, sites, key)
        sites = self._sites.along(root.shape, tree, path)
        if tree is GONE or ours.error.startswith("invalid JSON"):
            return difference("text", root.name, sites)
        if isinstance(sites[-1].value, Repeated):
            return difference("repeated-key", root.name, sites)
        return difference(self._cause(sites[-1]), root.name, sites)

    def testee_refuses(
        self, root: ir.Declaration, tree: Any, theirs: Answer
    ) -> Difference:
        """Blame the part of a shrunk input that could not be made any smaller."""
        sites = self._sites.along(root.shape, tree, ())
        while len(changed := self._suspects(sites[-1])) == 1:
            sites += changed
        last, key = sites[-1], None
        cause = self._cause(last)
        if isinstance(last.shape, ir.Record) and isinstance(last.value, dict):
            absent = [f.key for f in last.shape.fields if f.key not in last.value]
            if isinstance(last.value, Repeated):
                cause = "repeated-key"
            elif last.value.keys() - last.shape.by_key:
                cause = "unknown-key"
            elif any(is_needed(last.shape.by_key[wire]) for wire in absent):
                cause = "missing-key"
        if named := _SERDE_KEY.match(theirs.error):
            cause = _KEY_ERRORS.get(named[1], cause)
            if cause == "missing-key":
                key = named[2]
                sites = self._lacking(root, tree, key, theirs.error) or sites
        elif theirs.error.startswith("unknown variant"):
            cause = "variant"
        return difference(cause, root.name, sites, key, by_testee=True)

    def _lacking(
        self, root: ir.Declaration, tree: Any, key: str, error: str
    ) -> list[Site]:
        """Return the way to the struct in which serde missed a key, if that is clear.

        serde names the end of the object, or of one around it that it had to buffer.
        """
        lacking = {
            site.path: site.shape.by_key if isinstance(site.shape, ir.Struct) else {}
            for site in self._sites.of(root.shape, tree)
            if isinstance(site.shape, ir.Struct | ir.Json)
            and isinstance(site.value, dict)
            if key not in site.value
        }
        paths = [p for p, known in lacking.items() if key in known] or [*lacking]
        if paths[1:] and (position := _SERDE_COLUMN.search(error)):
            column = int(position[1])
            paths = [min(paths, key=lambda path: abs(_end_of(tree, path) - column))]
        return self._sites.along(root.shape, tree, paths[0]) if len(paths) == 1 else []

    def _suspects(self, holder: Site) -> list[Site]:
        """Return the members that shrinking could not remove or make smallest."""
        changed, larger = [], []
        for site in self._sites.inside(holder):
            if site.field and site.field.is_tag:
                continue
            is_kept = bool(site.field and is_needed(site.field))
            is_kept |= isinstance(holder.shape, ir.Tuple)
            text, least = trees.to_text(site.value), ""
            if is_kept and self._values.sizes.has_value(site.declared):
                least = trees.to_text(self._values.smallest(site.declared))
            changed += [site] if text != least else []
            larger += [site] if len(text) > len(least) else []
        return larger or changed

    def _cause(self, site: Site) -> str:
        options = self._sites.alternatives(site.declared)
        if site.value is None:
            return "null"
        if type(site.value) in (int, Raw) and isinstance(site.shape, ir.Int | ir.Float):
            return "number-range"
        is_choice = any(isinstance(o, ir.Constant | ir.Enum) for o in options)
        return "variant" if is_choice else "type"

    def unlisted(
        self, root: ir.Declaration, tree: Any, ours: Answer, theirs: Answer
    ) -> tuple[list[Difference], list[Any]]:
        """Look for names that the schema lacks in the list that serde's error gives.

        Return the difference if there are any, and an input for each such variant.
        """
        if not (match := _SERDE_UNKNOWN.match(theirs.error)):
            return [], []
        path, is_field = trees.path_of(tree, ours.path), match[1] == "field"
        if match[2] != (path[-1] if is_field and path else trees.get(tree, path)):
            return [], []
        sites = self._sites.along(root.shape, tree, path)
        options = self._sites.alternatives(sites[-1].declared)
        if sites[-1].field and sites[-1].field.is_tag:
            options = [*options, *self._sites.alternatives(sites[-2].declared)]
        structs = [option for option in options if isinstance(option, ir.Record)]
        known: set[object] = {key for struct in structs for key in struct.by_key}
        tags = [field.shape for struct in structs for field in struct.fields]
        for shape in (
            *options,
            *(s for t in tags for s in self._sites.alternatives(t)),
        ):
            known.update(shape.values if isinstance(shape, ir.Constant) else ())
        for shape in options:
            if isinstance(shape, ir.LibraryType) and shape.type.kind == "Duration":
                known.update(("secs", "nanos"))
            elif isinstance(shape, ir.UnitEnum | ir.Enum):
                known.update(shape.aliases)
        names = [n for n in re.findall("`([^`]*)`", match[3]) if n not in known]
        found = difference("unknown-key" if is_field else "variant", root.name, sites)
        fix = f"The testee's error lists {choices(names)}, which the schema lacks: add that"
        fix += f", as a {'property' if is_field else 'variant'} or an x-serde alias."
        follow_ups = (
            []
            if is_field
            else [trees.put(tree, path, n) for n in names[:_MOST_FOLLOW_UPS]]
        )
        return [found._replace(fix=fix)] if names else [], follow_ups


def _end_of(tree: Any, path: Path) -> int:
    """Return the column at which a part ends in the compact text of a tree."""
    before = trees.to_text(trees.put(tree, path, Raw("\0"))).partition("\0")[0]
    return len((before + trees.to_text(trees.get(tree, path))).encode(errors="replace"))


def _lost(tree: Any, output: Any, fault: Path, is_key: bool) -> Path | None:
    """Return the path of the part around a fault that the testee did not keep."""
    for length in range(1, len(fault) + 1 - is_key):
        path = fault[:length]
        given, kept = trees.get(tree, path), trees.get(output, path)
        if isinstance(given, list) and isinstance(kept, list):
            is_lost = len(kept) < len(given)
        elif isinstance(given, dict) and isinstance(kept, dict):
            is_lost = bool(given) and given.keys().isdisjoint(kept)
        else:  # A null that is left out is an Option, not a loss.
            is_lost = not trees.same(given, kept) and (given, kept) != (None, GONE)
        if is_lost:
            return path
    return None
