"""Which of the extracted types the gate can check, and under which Rust paths."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ..common import graph
from ..settings import RustType
from .rust.model import Type
from .translate import Translator
from .translate.drafts import references


class GateTypes(NamedTuple):
    """``left_out`` has the reason for each type that no checked type holds either."""

    checked: dict[Type, RustType]
    left_out: dict[Type, str]


def choose(
    translator: Translator,
    types: Collection[Type],
    library: str,
    respelling: Collection[Type],
) -> GateTypes:
    """The gate reads and writes each type from outside its crate, and owns the value."""
    index = translator.index
    uses: Mapping[Type, list[Type]] = {
        rust: references(translator.definitions[rust]) for rust in types
    }
    checked, reasons = {}, {}
    for rust in types:
        held = graph.reachable([rust], uses.__getitem__)
        path = index.public_path(
            rust, lambda package: library if package == index.root else ""
        )
        if not translator.implements(rust, "deserialize"):
            reasons[rust] = "only serialises"
        elif not translator.implements(rust, "serialize"):
            reasons[rust] = "only deserialises"
        elif rust in translator.unreadable:
            reasons[rust] = "Rust cannot read"
        elif _borrows(translator, rust):
            reasons[rust] = "borrows from its input"
        elif path is None or not path.startswith(f"{library}::") or "&" in path:
            reasons[rust] = "has no public path"
        else:
            is_respelled = any(other in respelling for other in held)
            checked[rust] = RustType(path, "value" if is_respelled else "bytes")
    reached = set(graph.reachable(checked, uses.__getitem__))
    return GateTypes(
        checked, {t: why for t, why in reasons.items() if t not in reached}
    )


def _borrows(translator: Translator, rust: Type) -> bool:
    for part in translator.index.resolved_throughout(rust).walk():
        item = translator.index.item(part)
        if part.kind == "reference" or (item and item.borrows):
            return True
    return False
