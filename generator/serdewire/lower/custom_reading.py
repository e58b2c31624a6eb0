"""The ``x-serde`` keys for what hand-written Rust does: ``deserialize_with``, ``try_from``."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from .. import ir
from ..errors import SerdewireError
from ..runtime.errors import steps_of
from ..schemas.nodes import Node
from .context import Context, Naming
from .view import View


def is_short_form(branch: Node) -> bool:
    return "deserialize_with" in branch.serde


def with_short_forms(
    context: Context, shape: ir.Shape, branches: list[Node], naming: Naming
) -> ir.Shape:
    """Return a union's shape, with the short forms that are among its branches."""
    forms = tuple(map(_short_form, filter(is_short_form, branches)))
    if forms and naming.name and (declared := context.declarations.get(naming.name)):
        # The shape only refers to the type that the union became.
        whole = replace(declared.shape, short_forms=forms)
        context.declarations[naming.name] = replace(declared, shape=whole)
        return shape
    return replace(shape, short_forms=forms) if forms else shape


def _short_form(branch: Node) -> ir.ShortForm:
    """Return what a union's branch with ``deserialize_with`` reads as."""
    rule, view = branch.serde["deserialize_with"], View((branch,))
    if "at" not in rule and view.values and len(view.values) == 1:
        return ir.ShortForm(view.values[0], rule["into"])
    if "at" not in rule or view.kinds not in (["string"], ["integer"], ["object"]):
        message = (
            "deserialize_with needs a branch that is one constant, or else "
            '"at" and a branch of the type string, integer or object'
        )
        raise SerdewireError(branch.place, message)
    path: list[str | int] = []
    holder: Any = rule["into"]
    try:
        for key in steps_of(rule["at"]):
            path.append(int(key) if isinstance(holder, list) else key)
            holder = holder[path[-1]]
    except (LookupError, TypeError, ValueError):
        message = f'deserialize_with has nothing at {rule["at"]!r} in its "into"'
        raise SerdewireError(branch.place, message) from None
    return ir.ShortForm(view.kinds[0], rule["into"], tuple(path))


def chunks(view: View) -> int:
    """Return the number that an array's length must be a multiple of."""
    return int((view.annotation("try_from") or {}).get("chunks", 1))


def excluded(view: View) -> tuple[str, ...]:
    """Return the values that a string may not have."""
    return tuple((view.annotation("try_from") or {}).get("except", ()))
