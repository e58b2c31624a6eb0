"""What a single part of rustdoc's JSON says, such as the bounds of an impl."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .model import Impl

_TRAITS_OF_VALUE = {"Serialize", "Deserialize", "DeserializeOwned", "Default", "Clone"}
_TRAITS_OF_VALUE |= {"Debug", "Display", "PartialEq", "Eq", "Hash"}
_TRAITS_OF_VALUE |= {"Sized", "Send", "Sync", "Unpin"}


def notice(since: str | None, note: str | None) -> str:
    if not note:
        return f"Deprecated since {since}." if since else ""
    return f"Deprecated since {since}: {note}" if since else f"Deprecated: {note}"


def takes_any_json(generics: Any) -> bool:
    """Tell whether ``serde_json::Value`` can stand for each parameter of a type or an impl."""
    if any("const" in parameter["kind"] for parameter in generics["params"]):
        return False
    traits = (bound["trait"]["path"] for bound in values_of("trait_bound", generics))
    return all(path.rpartition("::")[2] in _TRAITS_OF_VALUE for path in traits)


def values_of(key: str, raw: Any) -> Iterator[Any]:
    """Yield each value of a key, wherever it stands in a part of rustdoc's JSON."""
    if isinstance(raw, dict):
        if key in raw:
            yield raw[key]
        raw = list(raw.values())
    for part in raw if isinstance(raw, list) else ():
        yield from values_of(key, part)


def origin(members: list[Any]) -> Impl:
    """Tell serde's own derive from all else, by what it calls its methods' parameter.

    The mark ``automatically_derived`` would not do: other derives set it too.
    """
    names = {
        name
        for member in members
        if "function" in member["inner"]
        for name, _ in member["inner"]["function"]["sig"]["inputs"]
    }
    return "derived" if names & {"__serializer", "__deserializer"} else "by hand"


def borrows(impl: Any) -> bool:
    """Tell whether a Deserialize impl ties the input's lifetime to the value's."""
    lifetime = impl["trait"]["args"]["angle_bracketed"]["args"][0]
    own = (impl["for"]["resolved_path"]["args"] or {}).get("angle_bracketed", {})
    bounds = [p["kind"].get("lifetime", {}) for p in impl["generics"]["params"]]
    bounds += [
        p.get("lifetime_predicate", {}) for p in impl["generics"]["where_predicates"]
    ]
    return lifetime in [{"lifetime": "'static"}, *own.get("args", ())] or any(
        bound.get("outlives") for bound in bounds
    )
