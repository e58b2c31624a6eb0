"""The constraints that serde never checks, kept for samples and compatibility."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from .. import ir
from ..schemas.dialects import JSON_TYPES
from ..schemas.nodes import Node
from .context import Context
from .view import (
    ARRAY_KEYWORDS,
    OBJECT_KEYWORDS,
    SHAPING,
    UNIONS,
    Union,
    View,
    common_kinds,
)

_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
_SCALAR = {
    "string": ("minLength", "maxLength", "pattern", "format"),
    "integer": ("multipleOf",),
    "number": (*_BOUNDS, "multipleOf"),
    "array": ("minItems", "maxItems", "uniqueItems"),
    "object": ("minProperties", "maxProperties"),
}
_ANY_KIND = tuple(dict.fromkeys(key for keys in _SCALAR.values() for key in keys))
_LIMITS = _SCALAR | {"integer": _SCALAR["number"]}
_OPAQUE = (
    ("not",),
    ("if", "then", "else"),
    ("dependentRequired",),
    ("dependentSchemas",),
    ("propertyNames",),
    ("contains", "minContains", "maxContains"),
    ("unevaluatedItems", *sorted(ARRAY_KEYWORDS), "allOf", "contains"),
)
_CONDITIONAL = ("then", "else", "dependentSchemas")


def opaque(context: Context, node: Node, *keywords: str) -> ir.Rule:
    """Return some keywords of a node as one rule, which is named for the first."""
    return context.rule(keywords[0], node, keywords)


def rules_of(
    context: Context, nodes: Iterable[Node], kind: str | None = None
) -> tuple[ir.Rule, ...]:
    """Return the rules that ``nodes`` put on values of one kind, or of any."""
    found = []
    view = View(tuple(nodes))
    for node in view.parts:
        for keyword in _ANY_KIND if kind is None else _SCALAR.get(kind, ()):
            if keyword in node.keywords and node.keywords[keyword] is not False:
                found.append(ir.Rule(keyword, node.keywords[keyword]))
        found += [
            opaque(context, node, *ks) for ks in _OPAQUE if ks[0] in node.keywords
        ]
        for keyword in UNIONS:
            if keyword not in node.keywords:
                continue
            union = Union(node, keyword)
            if (limits := _plain_limits(union)) is not None:
                wanted = _ANY_KIND if kind is None else _LIMITS.get(kind, ())
                found += [ir.Rule(key, limits[key]) for key in wanted if key in limits]
            elif only_narrows(context, union):
                found.append(opaque(context, node, keyword))
            elif _has_ruled_out_variant(
                context, union, view.declared_kinds or JSON_TYPES
            ):
                found.append(opaque(context, node, keyword, "type"))
    return tuple(dict.fromkeys(found))


def _plain_limits(union: Union) -> dict[str, Any] | None:
    """Return the keywords of a union's only branch, if it has nothing but limits.

    That is how a schema states limits that the validator checks and decoding does not.
    """
    first, *others = union.branches
    is_plain = first.keywords and first.keywords.keys() <= {*_ANY_KIND} - {
        "uniqueItems"
    }
    return first.keywords if is_plain and not (others or first.ref) else None


def only_narrows(context: Context, union: Union) -> bool:
    """Tell whether a union's branches are all conditions, none of them a shape."""
    key = ("narrows", union)
    if key not in context.memo:
        views = [View((branch,)) for branch in union.branches]
        context.memo[key] = all(
            not view.has(SHAPING)
            and context.parameters.isdisjoint(view.nodes)
            and view.declared_kinds in (None, ["object"] if view.required else None)
            and all(only_narrows(context, inner) for inner in view.open_unions)
            for view in views
        )
    return bool(context.memo[key])


def _has_ruled_out_variant(
    context: Context, union: Union, allowed: Sequence[str], is_inherited: bool = False
) -> bool:
    """Tell whether a union's shape will hold values that some ``type`` rules out.

    A ``type`` beside a union drops the branches that it excludes. It does not reach
    into a branch that is a union itself, or into a list of constants.
    """
    key = (f"rules out {allowed} {is_inherited}", union)
    if key not in context.memo:
        views = (View((branch,)) for branch in union.branches)
        context.memo[key] = any(
            _is_ruled_out(context, own, allowed, is_inherited) for own in views
        )
    return bool(context.memo[key])


def _is_ruled_out(
    context: Context, own: View, allowed: Sequence[str], is_inherited: bool
) -> bool:
    """``is_inherited`` means that ``allowed`` comes from beside an outer union."""
    kinds = JSON_TYPES if own.kinds is None else own.kinds
    left, inner = common_kinds(kinds, allowed), shaping_unions(context, own)
    if not (left or is_inherited):
        return False
    if own.kinds == ["null"] and (own.open_unions or own.all("not")):
        return True  # This branch stands for null, and may yet refuse it.
    if inner and own.kinds is None:
        return _has_ruled_out_variant(context, inner[0], allowed, is_inherited=True)
    if not set(kinds) <= set(left) and (is_inherited or own.values is not None):
        return True
    return bool(inner) and _has_ruled_out_variant(
        context, inner[0], left, is_inherited=True
    )


def shaping_unions(context: Context, view: View) -> list[Union]:
    return [union for union in view.open_unions if not only_narrows(context, union)]


def conditional_keys(view: View) -> tuple[set[str], bool]:
    """Return the properties that conditions name, and whether one admits any others."""
    pending = [n for node in view.nodes for k in _CONDITIONAL for n in node.under(k)]
    pending += [branch for union in view.open_unions for branch in union.branches]
    keys = {
        key
        for rule in view.all("dependentRequired")
        for name, others in rule.items()
        for key in (name, *others)
    }
    admits, seen = False, set()
    for start in pending:
        for node in View((start,)).nodes:
            if node not in seen:
                seen.add(node)
                keys.update(node.get("required", ()), node.get("properties", ()))
                rest = [
                    n for k in OBJECT_KEYWORDS - {"properties"} for n in node.under(k)
                ]
                admits |= any(inner.literal is not False for inner in rest)
                pending += [n for k in (*_CONDITIONAL, *UNIONS) for n in node.under(k)]
    return keys, admits
