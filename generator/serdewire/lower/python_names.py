"""The Python name of each attribute and enum member, as a map beside the IR."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .. import ir
from . import names
from .context import Context


def python_names(
    context: Context, declarations: Iterable[ir.Declaration]
) -> ir.PythonNames:
    attributes, members, member_aliases = {}, {}, {}
    deprecated: set[tuple[str, ir.Scalar | None]] = set()
    for declaration in declarations:
        name, shape = declaration.name, declaration.shape.plain
        deprecated.update((name, part) for part in _deprecated(context, declaration))
        if declaration.struct:
            attributes[name] = _attributes(context, declaration)
        elif isinstance(shape, ir.DataVariant):
            attributes[name] = {shape.key: "value"}
        elif isinstance(shape, ir.UnitEnum):
            plain = _members(context, shape)
            titled = _titled_members(context, shape, plain)
            members[name] = plain | titled
            member_aliases[name] = {value: plain[value] for value in titled}
    return ir.PythonNames(
        attributes, members, member_aliases, deprecated=frozenset(deprecated)
    )


def _deprecated(
    context: Context, declaration: ir.Declaration
) -> Iterator[ir.Scalar | None]:
    """Yield None if a type is deprecated, and each of its keys or values that is."""
    if declaration.name in context.deprecated:
        yield None
    for field in declaration.fields if declaration.struct else ():
        if context.field_views[field].is_deprecated:
            yield field.key
    if isinstance(enum := declaration.shape.plain, ir.UnitEnum):
        for value, node in zip(
            enum.values, context.member_nodes[enum.name], strict=True
        ):
            if node.get("deprecated") is True:
                yield value


def _attributes(context: Context, declaration: ir.Declaration) -> dict[str, str]:
    has_extra = declaration.struct and declaration.struct.extra
    reserved = names.RESERVED_FIELDS | ({"extra"} if has_extra else set())
    keys = [field.key for field in declaration.fields]
    nodes = [context.field_views[field].parts[0] for field in declaration.fields]
    pinned = [(names.chosen(node, reserved), node.place) for node in nodes]
    found = names.unique_names(keys, names.snake, reserved, pinned)
    return dict(zip(keys, found, strict=True))


def _members(context: Context, enum: ir.UnitEnum) -> dict[ir.Scalar, str]:
    nodes = context.member_nodes[enum.name]
    pinned = [(names.chosen(n, names.RESERVED_MEMBERS), n.place) for n in nodes]
    texts = [
        value if isinstance(value, str) else str(value).replace("-", "minus ")
        for value in enum.values
    ]
    found = names.unique_names(texts, names.shout, (), pinned)
    return dict(zip(enum.values, found, strict=True))


def _titled_members(
    context: Context, enum: ir.UnitEnum, plain: dict[ir.Scalar, str]
) -> dict[ir.Scalar, str]:
    """Name an integer enum's members by their titles. ``VALUE_1`` stays as an alias."""
    nodes, titles = context.member_nodes[enum.name], context.member_titles[enum.name]
    titled = {
        value: title
        for value, node, title in zip(enum.values, nodes, titles, strict=True)
        if title and type(value) is int and "name" not in node.serde
        if names.shout(title) != plain[value]
    }
    found = names.unique_names(list(titled.values()), names.shout, plain.values())
    return dict(zip(titled, found, strict=True))
