"""``_shapes.py``: the table that tells the runtime each type's wire form."""

from __future__ import annotations

import textwrap
from collections.abc import Collection
from typing import Any, NamedTuple

from .. import ir
from ..table import Codecs
from ..table.codec_options import max_depths, source_keepers
from ..table.expressions import Call, ClassOf, ShapeOf, Word
from . import literals
from .formatting import formatted
from .rendering import render


class _Group(NamedTuple):
    """Source in brackets, whose items go on one line if they fit and else on one each."""

    opening: str
    items: list[_Group | str]
    closing: str
    flat: str


def module(codecs: Codecs) -> str:
    """Return the source. A type comes after those that it uses, except in a cycle."""
    catalog, entries, generic = codecs.catalog, list[str](), list[str]()
    for group in catalog.groups:
        undefined = set(group)
        for name in group:
            # mypy cannot infer the type of a name that its own definition uses.
            target = f"{name}: wire.Shape" if name in catalog.recursive else name
            description = codecs.describer.declaration(name)
            if name in catalog.constants.of:
                description = Call("subclassed", ClassOf(name), description)
            source = _source(description, undefined)
            if name in catalog.generics.of:
                generic.append(_statement(target, source, indent=4))
            else:
                entries.append(_statement(target, source))
            undefined.remove(name)
    if generic:
        entries.append(_generics(catalog.generics, generic))
    depths = _statement("max_depths: dict[str, int]", _source(max_depths(catalog), ()))
    keepers = _statement("keep_source: list[str]", _source(source_keepers(catalog), ()))
    any_json = codecs.describer.shape(ir.Json(), "Json")
    used = literals.names_in("\n".join(entries))
    return render(
        "_shapes.py",
        entries=entries,
        max_depths=depths,
        any_json=_statement("any_json", _source(any_json, ())),
        lossless=catalog.lossless,
        keep_source=keepers,
        used=used,
    )


def _generics(generics: ir.Generics, statements: list[str]) -> str:
    """Write the generic types in a function, which is given a shape for each parameter."""
    used = sorted({p for own in generics.of.values() for p in own})
    arguments = "".join(f"    {name}: wire.Shape,\n" for name in used)
    shapes = "".join(f'        "{name}": {name},\n' for name in generics.of)
    parameters = {name: list(own) for name, own in generics.of.items()}
    return "\n".join(
        [
            f"\ndef generics(\n{arguments}) -> dict[str, wire.Shape]:",
            *statements,
            f"    return {{\n{shapes}    }}\n\n",
            _statement("parameters", _source(parameters, ())),
        ]
    )


def _statement(target: str, source: _Group | str, indent: int = 0) -> str:
    text = _laid_out(_prefixed(f"{target} = ", source), " " * indent, "")
    return formatted(textwrap.dedent(text), indent)


def _source(description: Any, undefined: Collection[str]) -> _Group | str:
    def labelled(label: str, item: Any) -> _Group | str:
        return _prefixed(label, _source(item, undefined))

    match description:
        case Word():
            return f"wire.{description.name}"
        case ClassOf():
            return f"models.{description.name}"
        case ShapeOf() if description.name in undefined:
            return _group("wire.Ref(", [f"lambda: {description.name}"], ")")
        case ShapeOf():
            return description.name
        case Call():
            items = [_source(item, undefined) for item in description.arguments]
            items += [labelled(f"{k}=", v) for k, v in description.options.items()]
            return _group(f"wire.{description.function}(", items, ")")
        case dict():
            items = [
                labelled(f"{literals.value(k)}: ", v) for k, v in description.items()
            ]
            return _group("{", items, "}")
        case list():
            return _group("[", [_source(item, undefined) for item in description], "]")
    return literals.value(description)


def _group(opening: str, items: list[_Group | str], closing: str) -> _Group:
    texts = [item if isinstance(item, str) else item.flat for item in items]
    return _Group(opening, items, closing, opening + ", ".join(texts) + closing)


def _prefixed(prefix: str, source: _Group | str) -> _Group | str:
    if isinstance(source, str):
        return prefix + source
    return source._replace(opening=prefix + source.opening, flat=prefix + source.flat)


def _laid_out(source: _Group | str, indent: str, ending: str) -> str:
    """Break lines in a way that black keeps, thanks to the comma after the last item."""
    if isinstance(source, str):
        return indent + source + ending
    line = indent + source.flat + ending
    if len(line) <= literals.WIDTH or not source.items:
        return line
    items = [_laid_out(item, indent + "    ", ",") for item in source.items]
    return "\n".join(
        [indent + source.opening, *items, indent + source.closing + ending]
    )
