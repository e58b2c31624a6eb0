"""The ``x-serde`` keys for what hand-written Rust does: ``deserialize_with``, ``try_from``.

These and a few others count only in some places, so here they are also checked.
"""

from __future__ import annotations

from typing import Any

from .. import ir
from ..errors import Place, SerdewireError
from ..runtime import DecodeError
from ..runtime.errors import step, steps_of
from ..runtime.trees import put
from ..schemas.nodes import Node
from ..schemas.xserde import ALSO_ON, TIME_TUPLES
from ..table.codecs import Codecs
from .context import Context, Naming
from .view import View

_ON_AN_ITEM = "a property, or an item of a tuple that may end before it"
_HOMES = {
    "try_from": "a list (chunks), a plain string (except), or the tuple of integers "
    "that the time crate writes",
    "deserialize_with": "a branch of a value's outermost anyOf, beside the branch that "
    "Rust writes",
    "only": "a definition, or a branch of anyOf",
    "rename": "a property, or a variant that has a name",
    "skip_serializing": "a property or a variant",
    "skip_deserializing": "a property or a variant",
    "default": _ON_AN_ITEM,
    "skip_serializing_if": f'{_ON_AN_ITEM}; there it must be "default", as on all later items',
}
_RESPELLED = {"string": int, "integer": str}
_SAMPLES = {"string": "a", "integer": 1, "object": {}}


def is_short_form(branch: Node) -> bool:
    return "deserialize_with" in branch.serde


def with_short_forms(
    context: Context, shape: ir.Shape, branches: list[Node], naming: Naming
) -> ir.Shape:
    """Return a union's shape, with the short forms that are among its branches."""
    forms = {b.place: _short_form(b) for b in branches if is_short_form(b)}
    if not forms:
        return shape
    context.apply(branches, "deserialize_with")
    context.replacements += [(shape, form, place) for place, form in forms.items()]
    return context.add_rule(shape, naming, ir.ShortForms(tuple(forms.values())))


def _short_form(branch: Node) -> ir.ShortForm:
    """Return what a union's branch with ``deserialize_with`` reads as."""
    rule, view = branch.serde["deserialize_with"], View((branch,))
    only = branch.serde.get("only", "read")
    if "at" not in rule and view.values and len(view.values) == 1:
        return ir.ShortForm(view.values[0], rule["into"], only=only)
    if "at" not in rule and view.kinds == ["null"]:
        return ir.ShortForm(None, rule["into"], only=only)
    if "at" not in rule or view.kinds not in (["string"], ["integer"], ["object"]):
        message = (
            "deserialize_with needs a branch that is one constant, or else "
            '"at" and a branch of the type string, integer or object'
        )
        raise SerdewireError(branch.place, message)
    if not rule["at"] and type(rule["into"]) is not _RESPELLED.get(view.kinds[0]):
        message = 'deserialize_with with "at": "" turns an integer into a string, or the reverse'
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
    return ir.ShortForm(view.kinds[0], rule["into"], tuple(path), only)


def check(context: Context, view: View, kind: str) -> Any:
    """Return the value of ``try_from`` if it is of this kind: "chunks" or "except"."""
    rule = view.annotation("try_from")
    if isinstance(rule, dict) and kind in rule:
        return context.apply(view.nodes, "try_from")[kind]
    return None


def with_time_parts(context: Context, view: View, shape: ir.Tuple) -> ir.Shape:
    """Add the type of the time crate that ``try_from`` names, if it has these parts."""
    rule = view.annotation("try_from")
    if isinstance(rule, str) and TIME_TUPLES[rule] == len(shape.items):
        if all(isinstance(item.plain, ir.Int) for item in shape.items):
            return ir.Custom(shape, ir.TimeParts(context.apply(view.nodes, "try_from")))
    return shape


def refuse_idle_keys(context: Context, catalog: ir.Catalog) -> None:
    """Refuse an annotation that took no effect, or whose value its shape does not read."""
    for place, origin in catalog.origins.items():
        for key in sorted(origin.annotations.intersection(_HOMES)):
            is_of_property = key in ALSO_ON and steps_of(place.pointer)[-2:-1] == [
                "properties"
            ]
            if not is_of_property and (place, key) not in context.applied:
                message = (
                    f"x-serde {key} does nothing here; it belongs on {_HOMES[key]}"
                )
                raise SerdewireError(place, message)
    codecs = Codecs(catalog)
    for shape, form, place in context.replacements:
        if all(
            s.name in catalog.declarations
            for s in shape.walk()
            if isinstance(s, ir.Ref)
        ):
            _refuse_unread(codecs, shape, form, place)


def _refuse_unread(
    codecs: Codecs, shape: ir.Shape, form: ir.ShortForm, place: Place
) -> None:
    value = put(form.into, form.path, _SAMPLES[form.match]) if form.path else form.into
    try:
        codecs.reader(shape)(value)
    except DecodeError as error:
        at, fault = "".join(map(step, form.path or ())) + "/", error.path + "/"
        # The sample may be a wrong value for its place, but it has the right JSON type.
        is_in_sample = fault != at and fault.startswith(at)
        if not (
            form.path
            and (is_in_sample or (at.startswith(fault) and error.kind != "type"))
        ):
            message = (
                f"x-serde gives a value here that its type does not read ({error})"
            )
            raise SerdewireError(place, message) from None
