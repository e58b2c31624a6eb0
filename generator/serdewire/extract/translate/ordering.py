"""Whether Python can put a ``BTreeSet`` or a ``BTreeMap`` into Rust's order.

Python sorts numbers and strings by value, fields in turn, and variants as they are listed.
"""

from __future__ import annotations

from ...common import graph
from ..rust.model import Item, Type
from . import library
from .context import Context
from .drafts import Schema, annotate

_SORTED_BY_RUST = {"std::BTreeSet": "SortedSet", "std::BTreeMap": "SortedMap"}
_SORTED_OTHERWISE = {
    "std::Reverse",
    "semver::Version",
    *(f"std::{name}" for name in ("IpAddr", "Ipv4Addr", "Ipv6Addr")),
    *(f"std::SocketAddr{version}" for version in ("", "V4", "V6")),
}


def mark_collection(context: Context, collection: Type, schema: Schema) -> None:
    """Mark a sorted set or map whose order Python cannot work out. Rust reads any order."""
    if library.key(collection) not in _SORTED_BY_RUST:
        return
    index = context.index

    def compared_in(rust: Type) -> list[Type]:
        if not index.item(rust):
            return [index.resolved(part) for part in library.contents(rust)]
        fields = (f for f in index.instance(rust).fields if not f.serde.is_skipped)
        at_hand = (field.type for field in fields if index.is_at_hand(field.type))
        # Uses that grow without end are refused when they are defined.
        return [index.resolved(t) for t in at_hand if not t.is_too_deep]

    compared = graph.reachable([index.resolved(collection.args[0])], compared_in)
    items = filter(None, map(index.item, compared))
    has_odd_enum = not all(is_listed_in_order(i) or _has_order_key(i) for i in items)
    if has_odd_enum or not _SORTED_OTHERWISE.isdisjoint(map(library.key, compared)):
        annotate(schema, collection=_SORTED_BY_RUST[library.key(collection)])


def is_listed_in_order(item: Item) -> bool:
    """Tell whether an enum's discriminants rise, since a derived ``Ord`` follows them."""
    numbers = [variant.discriminant for variant in item.variants]
    return numbers == sorted(numbers)


def _has_order_key(item: Item) -> bool:
    """Tell whether an enum is one of plain strings, whose schema states their ``order``."""
    serde = item.serde
    if not item.is_derived or serde.untagged or serde.tag is not None:
        return False
    return all(v.body.style == "unit" and not v.serde.untagged for v in item.variants)
