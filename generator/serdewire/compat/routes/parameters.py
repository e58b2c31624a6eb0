"""Parameters and headers as the properties of an object, which can be compared as a type.

They travel as text and not as JSON. None of them is ever null, a plain string takes a
number too, and a list takes a single value.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from ...errors import Place
from ...lower.view import UNIONS, View
from ...schemas.dialects import DOCUMENTATION, type_names
from ...schemas.nodes import Node
from ...schemas.openapi.routes import Parameter
from ..wording import contrast, show

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_SCALARS = frozenset({"string", "integer", "number", "boolean"})
_ALLOW_ANY_TEXT = DOCUMENTATION | {"type", "default", "allOf"}

Parameters = dict[str, Parameter]
"""The parameters of one location, by the key that each has in their object."""


class Change(NamedTuple):
    """A change to one parameter that its schema does not show. It counts in both directions."""

    rule: str
    message: str
    place: Place


def under_new_names(
    old: list[Parameter], new: list[Parameter], paths: tuple[str, str]
) -> Parameters:
    """Key the old parameters of one location by the names that they have now.

    The case of a header's name means nothing, and nor does a placeholder's name in a path.
    """
    names = {parameter.identity: parameter.name for parameter in new}
    placeholders = zip(*map(PLACEHOLDER.findall, paths), strict=True)
    names |= {("path", before): after for before, after in placeholders}
    return {names.get(p.identity, p.name): p for p in old}


def changes(old: Parameters, new: Parameters) -> Iterator[Change]:
    """Report the parameters that have another default, or are written in another way."""
    for name in filter(old.__contains__, new):
        before, after = old[name], new[name]
        defaults = [_default(before), _default(after)]
        if None not in defaults and _as_text(defaults[0]) != _as_text(defaults[1]):
            was, now = contrast(*defaults)
            message = f"a missing {show(name)} meant {was}, and now means {now}"
            yield Change("default-changed", message, after.place)
        has_members = not (_is_scalar(before) or _is_scalar(after))
        was, now = _spelling(before, has_members), _spelling(after, has_members)
        if was != now:
            message = f"{show(name)} was written as {was}, and is now written as {now}"
            yield Change("undecided", message, after.place)


def as_objects(
    writers: Parameters, readers: Parameters, places: tuple[Place, Place]
) -> tuple[Node, Node]:
    """Return the schema of what one side sends, and that of the text which the other takes."""
    sent = {name: _schema(parameter) for name, parameter in writers.items()}
    taken = {name: _schema(parameter) for name, parameter in readers.items()}
    for name in sent.keys() & taken.keys():
        if _is_scalar(writers[name]) and not readers[name].media_type:
            taken[name] = _reading(sent[name], taken[name])
        elif _is_scalar(readers[name]) and not writers[name].media_type:
            sent[name] = _with_several_items(sent[name])
    return _object(writers, sent, places[0]), _object(readers, taken, places[1])


def _object(parameters: Parameters, schemas: dict[str, Node], place: Place) -> Node:
    # With no property at all, the object would be a map under the setting ``lossless``.
    properties = {"": Node(place, literal=False)}
    for name, schema in schemas.items():
        # A sender leaves an optional parameter out, and does not fill in its default.
        serde = {} if parameters[name].is_required else {"dynamic_default": True}
        keywords = {k: v for k, v in schema.keywords.items() if k != "default"}
        properties[name] = replace(schema, keywords=keywords, serde=serde, literal=None)
    required = [name for name, p in parameters.items() if p.is_required]
    keywords = {"type": "object", "properties": properties, "required": required}
    return Node(place, keywords=keywords, serde={"unknown_keys": "ignore"})


def _with_several_items(schema: Node) -> Node:
    """Keep a witness from being a list so short that it is written as a scalar is."""
    view = View((schema,))
    if view.kinds != ["array"] or min(view.all("maxItems"), default=2) < 2:
        return schema
    least = max(2, schema.get("minItems", 0))
    return replace(schema, keywords=schema.keywords | {"minItems": least})


def _reading(scalar: Node, reader: Node) -> Node:
    """Return the schema that a scalar must meet for ``reader`` to take its text."""
    view = View((reader,))
    if view.kinds == ["array"] and max(view.all("minItems"), default=0) <= 1:
        reader = next(iter(view.all("items")), scalar)
        view = View((reader,))
    is_plain = all(node.keywords.keys() <= _ALLOW_ANY_TEXT for node in view.nodes)
    is_other_type = View((scalar,)).kinds != ["string"]
    return scalar if view.kinds == ["string"] and is_plain and is_other_type else reader


def _schema(parameter: Parameter) -> Node:
    return parameter.schema if parameter.media_type else _without_null(parameter.schema)


def _without_null(node: Node) -> Node:
    keywords = dict(node.keywords)
    if others := [name for name in type_names(node.get("type", [])) if name != "null"]:
        keywords["type"] = others if len(others) > 1 else others[0]
    if values := [value for value in node.get("enum", ()) if value is not None]:
        keywords["enum"] = values
    for union in UNIONS:
        branches = [b for b in node.under(union) if View((b,)).kinds != ["null"]]
        if len(branches) == 1:
            del keywords[union]
            keywords["allOf"] = [*keywords.get("allOf", ()), *branches]
        elif branches:
            keywords[union] = branches
    return replace(node, keywords=keywords)


def _is_scalar(parameter: Parameter) -> bool:
    kinds = View((_schema(parameter),)).kinds
    return not parameter.media_type and bool(kinds) and _SCALARS.issuperset(kinds or ())


def _default(parameter: Parameter) -> Any:
    defaults = () if parameter.is_required else View((parameter.schema,)).all("default")
    return next(iter(defaults), None)


def _as_text(value: Any) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [item if isinstance(item, str) else show(item) for item in items]


def _spelling(parameter: Parameter, has_members: bool) -> str:
    """Say how a value is written. Outside a path, all styles write a scalar alike."""
    if parameter.media_type:
        return show(parameter.media_type)
    if not has_members and parameter.location != "path":
        return "plain text"
    explodes = has_members and parameter.explode and parameter.style != "deepObject"
    return f"the style {show(parameter.style)}" + (" with explode" if explodes else "")
