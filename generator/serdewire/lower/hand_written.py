"""The ``x-serde`` keys ``hand_written`` and ``only``, which change no Python type."""

from __future__ import annotations

from typing import Any

from .. import ir
from ..schemas.nodes import Node
from .context import Context, Naming
from .custom_reading import is_short_form
from .rules import shaping_unions
from .view import View


def is_hand_written(node: Node) -> bool:
    return bool(node.serde.get("hand_written"))


def is_never_read(node: Node) -> bool:
    """Tell whether a node stands in a definition that only serialises."""
    return node.owner.serde.get("only") == "written"


def with_rule(
    context: Context, shape: ir.Shape, naming: Naming, rule: ir.CustomRule | None
) -> ir.Shape:
    """Add a rule around a shape. A named type has it in its own declaration."""
    if rule is None:
        return shape
    return (
        context.add_rule(shape, naming, rule)
        if naming.definition
        else ir.Custom(shape, rule)
    )


def rule_of(context: Context, view: View, nodes: list[Node]) -> ir.HandWritten | None:
    """Return the rule of a view, if one of the ``nodes`` that make it up is hand-written.

    An example of a node that is merged with others is no value of the whole.
    """
    marked = list(filter(is_hand_written, nodes))
    if not marked:
        return None
    whole = [node for node in marked if (node,) == view.parts]
    return ir.HandWritten(_examples(whole), tuple(_constants(context, view)))


def rule_of_branches(
    context: Context, view: View, branches: list[Node]
) -> ir.HandWritten | None:
    """Return the rule of a union whose branches become one enum, if one is hand-written."""
    marked = list(filter(is_hand_written, branches))
    if not marked:
        return None
    constants = (value for value in _constants(context, view) if value is not None)
    return ir.HandWritten(_examples(marked), tuple(constants))


def _examples(nodes: list[Node]) -> tuple[Any, ...]:
    return tuple(example for node in nodes for example in node.get("examples", ()))


def _constants(context: Context, view: View) -> list[Any]:
    """Return the values that a schema lists, null included, in the forms that Rust reads.

    Those of another hand-written type are known to suit only that type's own reader.
    """
    if any(node.ref and is_hand_written(node.ref) for node in view.nodes):
        return []
    if view.values is not None:
        return view.values
    unions = shaping_unions(context, view)
    if len(unions) == 1 and not view.properties:
        return [
            value
            for branch in unions[0].branches
            if branch.serde.get("only") != "written" and not is_short_form(branch)
            for value in _constants(context, View((branch,)))
        ]
    return [None] if not unions and "null" in (view.kinds or ()) else []


def _listed_values(branch: Node) -> list[Any] | None:
    view = View((branch,))
    if view.values is None and "oneOf" in branch:
        parts = list(map(_listed_values, branch.under("oneOf")))
        return None if None in parts else [v for part in parts for v in part or ()]
    return [None] if view.kinds == ["null"] else view.values


def direction_of(branch: Node) -> ir.Only | None:
    """Return the rule for the shape of a branch, unless the branch only lists values."""
    has_rule = "only" in branch.serde and _listed_values(branch) is None
    return ir.Only(branch.serde["only"]) if has_rule else None


def with_directions_of_constants(
    context: Context, shape: ir.Shape, branches: list[Node], naming: Naming
) -> ir.Shape:
    """Add ``only`` to a union for its constants, which may have no shape of their own."""
    for branch in branches:
        direction = context.apply([branch], "only")
        if direction and not is_short_form(branch):
            if values := _listed_values(branch):
                shape = with_rule(
                    context, shape, naming, ir.Only(direction, tuple(values))
                )
    return shape
