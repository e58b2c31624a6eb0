"""Where two outputs for one input differ, and why."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ... import ir
from ...samples import trees
from ...samples.sites import Sites
from ...samples.trees import GONE, Path
from ..report import Difference
from .causes import DOUBLE_OPTION, LIBRARY_TYPE, NOTES, difference
from .floats import Floats, lacks_plus_sign

_MOST_DIFFERENCES = 50


class Outputs:
    """Finds every difference, so that an accepted one cannot hide another."""

    def __init__(
        self,
        sites: Sites,
        root: ir.Declaration,
        given: Any,
        ours: Any,
        new_fields: set[tuple[str, str]],
        is_built: bool,
    ) -> None:
        """``new_fields`` collects the keys that the testee adds, each with its type.

        If Rust built the value that was ``given``, all of its keys are the testee's own.
        """
        self._new_fields, self._is_built = new_fields, is_built
        self._sites, self._root, self._given, self._ours = sites, root, given, ours
        self._floats = Floats(given)

    def differences(self, theirs: Any) -> list[Difference]:
        found = []
        # Notes go last, so that many of them cannot crowd out a fault.
        places = sorted(
            self._compare(self._ours, theirs, ()), key=lambda p: p[0] in NOTES
        )
        for cause, path, key in places[:_MOST_DIFFERENCES]:
            sites = self._sites.along(self._root.shape, self._ours, path)
            shape = sites[-1].shape if sites[-1].path == path else None
            if not isinstance(shape, ir.Record):
                cause = {"key-order": "map-order", "member": "value"}.get(cause, cause)
            elif key is not None:
                cause, key = self._member(shape, path, key, theirs)
            elif cause == "key-order":
                cause = _order(shape, sites[-1].value, trees.get(theirs, path))
            if cause == "value" and trees.get(self._given, path) is GONE:
                cause = "default"
            if cause == "items":
                is_set = isinstance(shape, ir.List)
                cause = "set" if is_set else "value"
            found.append(difference(cause, self._root.name, sites, key))
            if fix := self._better_fix(cause, (*path, key) if key else path, theirs):
                found[-1] = found[-1]._replace(fix=fix)
        return list(dict.fromkeys(found))

    def _better_fix(self, cause: str, path: Path, theirs: Any) -> str | None:
        """Return more exact advice than the cause alone has, if the values give it."""
        given, ours, other = (
            trees.get(t, path) for t in (self._given, self._ours, theirs)
        )
        if cause == "value" and isinstance(ours, str) and isinstance(other, str):
            shape = self._sites.along(self._root.shape, self._ours, path)[-1].shape
            return LIBRARY_TYPE if isinstance(shape, ir.Str | ir.LibraryType) else None
        is_null_lost = given is None and other is None and ours is GONE
        return DOUBLE_OPTION if cause == "skip-rule" and is_null_lost else None

    def _compare(
        self, ours: Any, theirs: Any, path: Path
    ) -> Iterator[tuple[str, Path, str | None]]:
        if isinstance(ours, dict) and isinstance(theirs, dict):
            for key in ours | theirs:
                if key in ours and key in theirs:
                    yield from self._compare(ours[key], theirs[key], (*path, key))
                else:
                    yield "member", path, key
            if [k for k in ours if k in theirs] != [k for k in theirs if k in ours]:
                yield "key-order", path, None
        elif _has_same_items(ours, theirs):
            yield "items", path, None
        elif (
            isinstance(ours, list) and type(theirs) is list and len(ours) == len(theirs)
        ):
            for index, pair in enumerate(zip(ours, theirs, strict=True)):
                yield from self._compare(*pair, (*path, index))
        elif not trees.same(ours, theirs):
            is_parser = self._floats.explains(ours, theirs)
            yield "float-parser" if is_parser else "value", path, None
        elif ours != theirs:
            is_older = lacks_plus_sign(ours, theirs)
            yield "float-exponent" if is_older else "spelling", path, None

    def _member(
        self, shape: ir.Record, path: Path, key: str, theirs: Any
    ) -> tuple[str, str | None]:
        """Explain a key that only one side writes."""
        given, ours, other = (
            trees.get(tree, (*path, key)) for tree in (self._given, self._ours, theirs)
        )
        if key not in shape.by_key:
            if given is GONE or (self._is_built and ours is GONE):
                self._new_fields.add((shape.name, key))
            # When the testee's output comes back as an input, the key is in it.
            is_new = (shape.name, key) in self._new_fields
            return ("new-field", key) if is_new else ("extra-keys", None)
        presence = shape.by_key[key].presence
        value, default = other if ours is GONE else ours, presence.default
        blanks: tuple[Any, ...] = (
            None,
            False,
            0,
            "",
            [],
            {},
            default,
            presence.skipped,
        )
        if any(trees.same(value, blank) for blank in blanks):
            return "skip-rule", key
        if given is GONE:
            return "default", key
        return "lost-field" if other is GONE else "skip-rule", key


def _has_same_items(ours: Any, theirs: Any) -> bool:
    """Tell whether two arrays differ only in the order of their items, or in repeats."""
    if not isinstance(ours, list) or not isinstance(theirs, list) or ours == theirs:
        return False
    return set(map(trees.to_text, ours)) == set(map(trees.to_text, theirs))


def _order(shape: ir.Record, ours: dict[str, Any], theirs: dict[str, Any]) -> str:
    """Tell fields out of order from the keys of a flattened map."""
    a, b = (
        [key if key in shape.by_key else None for key in keys if key in others]
        for keys, others in ((ours, theirs), (theirs, ours))
    )
    return "map-order" if a == b else "key-order"
