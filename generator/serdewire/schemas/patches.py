"""The ``patch`` of an overlay entry: a JSON Merge Patch (RFC 7396) for one schema."""

from __future__ import annotations

import copy
from dataclasses import dataclass
from typing import Any

from ..errors import Place, SerdewireError
from ..runtime.errors import steps_of
from .xserde import PATCH


def merge_patch(target: Any, patch: Any) -> Any:
    """Return ``target`` with ``patch`` applied. Neither of them is changed."""
    if not isinstance(patch, dict):
        return copy.deepcopy(patch)
    result = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = merge_patch(result.get(key), value)
    return result


@dataclass(frozen=True)
class Patches:
    """The patches that the file ``overlay`` has for the schema file ``schema``."""

    schema: str
    overlay: str
    by_pointer: dict[str, Any]

    def apply(self, document: Any) -> Any:
        """Return the patched document, which reuses and changes the given one.

        Outer patches come first, so an inner one may change what they add.
        """
        top = [document]
        for pointer in sorted(self.by_pointer, key=len):
            parent, key = self._locate(top, pointer)
            parent[key] = merge_patch(parent[key], self.by_pointer[pointer])
        return top[0]

    def _locate(self, top: list[Any], pointer: str) -> tuple[Any, str | int]:
        """Return the container of the schema at a pointer, and the schema's key in it."""
        parent: Any = top
        key: str | int = 0
        for step in steps_of(pointer):
            parent = parent[key]
            if isinstance(parent, dict) and step in parent:
                key = step
            elif isinstance(parent, list) and step in map(str, range(len(parent))):
                key = int(step)
            else:
                raise no_schema_at(Place(self.overlay, pointer), self.schema)
        if not isinstance(parent[key], dict | bool):
            raise no_schema_at(Place(self.overlay, pointer), self.schema)
        return parent, key

    def explain(self, error: SerdewireError) -> SerdewireError | None:
        """Return an error in the patched schema, reworded so that it names the overlay.

        An error in any other file gives None.
        """
        place, message = error.args[:2]
        if not (self.by_pointer and getattr(place, "file", None) == self.schema):
            return None
        for pointer in sorted(self.by_pointer, key=len, reverse=True):
            if f"{place.pointer}/".startswith(f"{pointer}/"):
                inside = place.pointer.removeprefix(pointer)
                if _sets(self.by_pointer[pointer], inside):
                    at = Place(self.overlay, f"{pointer}/{PATCH}{inside}")
                    return SerdewireError(at, message, error.detail)
        message += f" (after the patches in {self.overlay})"
        return SerdewireError(place, message, error.detail)


def _sets(patch: Any, pointer: str) -> bool:
    """Tell whether the value at a pointer comes wholly from a patch."""
    for step in steps_of(pointer):
        if not isinstance(patch, dict):
            break
        if step not in patch:
            return False
        patch = patch[step]
    return not isinstance(patch, dict)


def no_schema_at(entry: Place, file: str) -> SerdewireError:
    """Return the error for an overlay entry whose pointer leads to no schema."""
    message = f"{file} has no schema there; correct or remove the entry"
    return SerdewireError(entry, message)
