"""Numbers, strings, and lists of constants."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from .. import ir
from ..errors import Place, SerdewireError
from ..runtime.formats import FORMATS
from ..schemas.bundle import WIDTHS
from ..schemas.nodes import Node
from . import custom_reading
from .context import Context, Naming
from .rules import opaque, rules_of, shaping_unions
from .variant_names import is_branch, variant_names, with_skips
from .view import View


class Allowed(NamedTuple):
    """One allowed value, and the node that stands for it alone, if one does."""

    value: Any
    node: Node | None = None


def integer(context: Context, view: View, place: Place) -> ir.Int | None:
    lows = [math.ceil(bound) for bound in view.all("minimum")]
    lows += [math.floor(bound) + 1 for bound in view.all("exclusiveMinimum")]
    highs = [math.floor(bound) for bound in view.all("maximum")]
    highs += [math.ceil(bound) - 1 for bound in view.all("exclusiveMaximum")]
    widths = [WIDTHS[name] for name in view.all("format") if name in WIDTHS]
    if not widths and context.lossless:
        widths = [(WIDTHS["int128"][0], WIDTHS["uint128"][1])]
    elif not widths:
        unsigned = bool(lows) and max(lows) >= 0
        least, most = WIDTHS["uint64" if unsigned else "int64"]
        widths = [(least, WIDTHS["uint64"][1] if highs else most)]
    low = max(lows + [width[0] for width in widths])
    high = min(highs + [width[1] for width in widths])
    rules = rules_of(context, view.nodes, "integer")
    # schemars writes a signed NonZero as ``"not": {"const": 0}``.
    excluded = [node.keywords for node in view.all("not") if not node.ref]
    is_non_zero = {"const": 0} in excluded and low <= 0 <= high
    shape = ir.Int(low, high, is_non_zero, place=place, rules=rules)
    return shape if low <= high and not (is_non_zero and low == high) else None


def number(context: Context, view: View, place: Place) -> ir.Float:
    rules = rules_of(context, view.nodes, "number")
    return ir.Float(
        32 if "float" in view.all("format") and not context.lossless else 64,
        place=place,
        rules=rules,
    )


def string(context: Context, view: View, place: Place) -> ir.Shape:
    rules = tuple(
        rule
        for rule in rules_of(context, view.nodes, "string")
        if rule.keyword != "format" or rule.value in FORMATS
    )
    is_char = 1 in view.all("minLength") and 1 in view.all("maxLength")
    given = (example for some in view.all("examples") for example in some)
    examples = tuple(example for example in given if isinstance(example, str))
    shape: ir.Shape = ir.Str(is_char, examples, place=place, rules=rules)
    if excluded := custom_reading.check(context, view, "except"):
        shape = ir.Custom(shape, ir.Excluded(tuple(excluded)))
    if view.annotation("from_str"):
        shape = ir.Custom(shape, ir.HandWritten(examples, is_from_str=True))
    return shape


def allowed_values(context: Context, node: Node) -> list[Allowed] | None:
    """Return the values of a node that is a list of constants, however it is spelled."""
    key = ("allowed values", node)
    if key not in context.memo:
        view = View((node,))
        unions = shaping_unions(context, view)
        found: list[Allowed] | None = None
        if view.values is not None:
            alone = len(view.values) == 1
            found = [Allowed(value, node if alone else None) for value in view.values]
        elif len(unions) == 1:
            lists = [allowed_values(context, branch) for branch in unions[0].branches]
            if all(values is not None for values in lists):
                found = _without_repeats(
                    [item for values in lists for item in values or ()]
                )
        context.memo[key] = found
    values: list[Allowed] | None = context.memo[key]
    return values


def _without_repeats(values: Sequence[Allowed]) -> list[Allowed]:
    found: dict[str, Allowed] = {}
    for item in values:
        found.setdefault(repr(item.value), item)
    return list(found.values())


def constants(
    context: Context,
    view: View,
    naming: Naming,
    allowed: Sequence[Allowed],
    *,
    is_open: bool = False,
) -> ir.Shape | None:
    """Lower a list of constants: to an enum, where they are strings or integers."""
    place = view.parts[0].place
    items = [item for item in _without_repeats(allowed) if item.value is not None]
    if not items:
        return ir.Null(place=place) if allowed else None
    if any(item.value is None for item in allowed):
        inner = constants(context, view, naming.inside_option(), items, is_open=is_open)
        return inner and ir.Option(inner, place=place)
    values = tuple(item.value for item in items)
    kinds = {type(value) for value in values}
    if not kinds <= {str, int, bool}:
        return _narrowed(context, view, kinds)
    rules = rules_of(context, view.nodes, "string" if kinds == {str} else "boolean")
    is_const = bool(view.all("const")) and not is_open
    if is_const or kinds not in ({str}, {int}):
        return ir.Literal(values, place=place, rules=rules)
    enum = _unit_enum(context, view, context.claim(naming), items, is_open)
    return context.declare(naming, replace(enum, rules=rules), view)


def _unit_enum(
    context: Context, view: View, name: str, items: list[Allowed], is_open: bool
) -> ir.UnitEnum:
    place = view.parts[0].place
    nodes = [item.node or Node(place) for item in items]
    docs = tuple(node.get("description", "") for node in nodes)
    context.member_nodes[name] = nodes
    context.member_titles[name] = [_title(view, item) for item in items]
    holders = [node for node in view.nodes if "enum" in node]
    holders += [union.node for union in view.open_unions]
    branches = {item.value: item.node for item in items}
    further = variant_names(view.nodes, branches, apply=context.apply)
    variants = []
    for value, node in branches.items():
        variant = ir.Variant(further.names[value], ir.Literal((value,), place=place))
        own = [node] if is_branch(node) else []
        variants.append(with_skips(variant, own, context.apply))
    if further.aliases or further.other is not None:
        context.variant_names.update(dict.fromkeys(holders, further))
    order = tuple(view.annotation("order") or ())
    if unknown := [value for value in order if value not in branches]:
        raise SerdewireError(
            place, f"x-serde order lists {unknown[0]!r}, which is not a value"
        )
    return ir.UnitEnum(
        name, tuple(variants), docs, is_open, further.other, order, place=place
    )


def _title(view: View, item: Allowed) -> str | None:
    """Return the name that a schema gives one value of an enum, in any of the usual ways."""
    if item.node and item.node.get("title"):
        return str(item.node.get("title"))
    for node in view.nodes:
        titles = node.get("x-enumNames") or node.get("x-enum-varnames")
        values = node.get("enum", ())
        if (
            isinstance(titles, list)
            and len(titles) == len(values)
            and item.value in values
        ):
            title = titles[values.index(item.value)]
            return title if isinstance(title, str) and title else None
    return None


def _narrowed(context: Context, view: View, kinds: set[type]) -> ir.Shape:
    """Constants that Rust has no enum for: the validator lists them."""
    place = view.parts[0].place
    keywords = ("enum", "const", "oneOf", "anyOf")
    rules = tuple(opaque(context, node, *keywords) for node in view.nodes)
    if kinds <= {int, float}:
        return ir.Float(64, place=place, rules=rules)
    return context.untyped(place, "these constants have no serde shape", rules)
