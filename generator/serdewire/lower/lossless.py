"""What the setting ``lossless`` adds to lowering, so that every valid value has a place."""

from __future__ import annotations

from .. import ir
from ..errors import Place
from ..schemas.nodes import Node
from .context import Context, Naming
from .rules import shaping_unions
from .view import View

_CONDITIONAL = ("then", "else", "dependentSchemas")


def implied_kinds(context: Context, view: View) -> list[str] | None:
    """Return the JSON types that a schema is about without saying so, if it does not say.

    ``{"properties": ...}`` is about objects, but any other value meets it too.
    """
    if view.declared_kinds is not None or view.values is not None or view.kinds == []:
        return None
    if view.kinds is None or shaping_unions(context, view):
        return None
    return view.kinds


def with_other_values(
    context: Context, view: View, naming: Naming, shapes: list[ir.Shape], place: Place
) -> ir.Shape:
    """Declare a union of ``shapes``, which take the implied types, and all other JSON."""
    rest = ir.Json(tuple(view.kinds or ()), place=place)
    variants = tuple(ir.Variant(None, shape) for shape in (*shapes, rest))
    return context.declare(naming, ir.Enum(ir.Untagged(), variants, place=place), view)


def conditional_properties(view: View) -> dict[str, Node]:
    """Return the properties that only a ``then``, an ``else`` or a dependency declares."""
    pending = [n for node in view.nodes for k in _CONDITIONAL for n in node.under(k)]
    found: dict[str, Node] = {}
    seen = set()
    for start in pending:
        for node in View((start,)).nodes:
            if node not in seen:
                seen.add(node)
                for key, member in node.get("properties", {}).items():
                    if key not in view.properties and key not in view.required:
                        found.setdefault(key, member)
                pending += [n for keyword in _CONDITIONAL for n in node.under(keyword)]
    return found


def is_surely_closed(view: View) -> bool:
    """``unevaluatedProperties`` does not count, since other keywords may let keys in."""
    return any(node.literal is False for node in view.all("additionalProperties"))
