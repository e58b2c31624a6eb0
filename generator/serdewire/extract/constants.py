"""The constants of a crate and of its types, with the values that the compiled crate gives."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from .harness import constants as statements
from .rust.model import Constant, Type
from .tracing.process import Ask
from .translate import Translator
from .translate.drafts import Schema, annotate, described, serde_keys
from .translate.notices import mark_deprecated

_SCALARS = ("integer", "number", "string")


def write_down(
    translator: Translator, names: Mapping[Type, str], ask: Ask
) -> dict[str, Schema]:
    """Give each of these definitions its constants, and return those of the crate.

    A type holds a constant only if both are one number or string. Its other constants
    count among the crate's, under both names.
    """
    index = translator.index
    public = statements.of_modules(index)
    found = {
        name: schema
        for name, rust in _shortest_names({p: t for t, (p, _) in public.items()})
        if (schema := _schema(ask, rust, public[rust][1]))
    }
    for rust, name in sorted(names.items(), key=lambda pair: pair[1]):
        own = {}
        for constant in statements.of_type(index, rust):
            if (schema := _schema(ask, rust, constant)) is None:
                continue
            if statements.is_value_of(index, rust, constant) and _is_scalar(
                translator, rust
            ):
                own[constant.name] = schema
            elif _lends_constants(translator, rust, constant):
                found.setdefault(f"{name}_{constant.name}", schema)
        if own:
            flags = {"flags": True} if index.instance(rust).has_bit_or else {}
            annotate(translator.definitions[rust], **flags, constants=own)
    return found


def _schema(ask: Ask, owner: Type, constant: Constant) -> Schema | None:
    """Return a constant's entry, unless JSON has no value for it."""
    written = statements.value_of(ask, statements.id_of(owner.id, constant.name))
    if not written or (written == [None] and constant.type.name in ("f32", "f64")):
        return None
    schema = described({"const": written[0]}, constant.doc)
    return mark_deprecated(schema, constant.deprecated)


def _is_scalar(translator: Translator, rust: Type) -> bool:
    schema, seen = translator.definitions[rust], {rust}
    while (held := schema.get("$ref")) and held not in seen:
        schema = translator.definitions[held]
        seen.add(held)
    is_plain = not schema.keys() & {"enum", "const"} and "with" not in serde_keys(
        schema
    )
    return is_plain and schema.get("type") in _SCALARS


def _lends_constants(translator: Translator, rust: Type, constant: Constant) -> bool:
    """The uses of a generic would repeat each constant that is not of their own type."""
    index = translator.index
    is_value = statements.is_value_of(index, rust, constant)
    is_once = not rust.args or rust.is_generic != is_value
    return is_once and replace(rust, args=()) in index.offered()


def _shortest_names(paths: Mapping[tuple[str, ...], Any]) -> Iterator[tuple[str, Any]]:
    """Name each constant with as many of its modules as tell it from the others."""
    counts = _counted_ends(paths)
    for path, constant in sorted(paths.items()):
        ends = (path[-length:] for length in range(1, len(path) + 1))
        end = next((end for end in ends if counts[end] == 1), path)
        modules = [name.upper() for name in end[:-1]]
        yield "_".join([*modules, end[-1]]), constant


def _counted_ends(paths: Collection[tuple[str, ...]]) -> Counter[tuple[str, ...]]:
    return Counter(path[start:] for path in paths for start in range(len(path)))
