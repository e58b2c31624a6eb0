"""Objects: structs, with whatever is flattened into them, and maps."""

from __future__ import annotations

from dataclasses import replace

from .. import ir
from ..errors import Place, SerdewireError
from ..schemas.nodes import Node
from ..schemas.xserde import MAPS
from . import containers, flattened_options, library_types, lossless
from .context import Context, Naming
from .rules import conditional_keys, opaque, rules_of
from .view import View, is_closed


def lower_object(
    context: Context, view: View, naming: Naming, place: Place
) -> ir.Shape | None:
    if by_enum := containers.enum_keyed_map(context, view, naming, place):
        return by_enum
    if not _is_struct(context, view, naming):
        rules = rules_of(context, view.nodes, "object")
        members = _other_members(context, view, naming.child("Value"), place)
        members = members or _any_members(view, place)
        return replace(members, rules=members.rules + rules)
    context.claim(naming)
    struct = build(context, view, naming, place)
    return struct and context.declare(naming, struct, view)


def _any_members(view: View, place: Place) -> ir.Map:
    order = containers.collection_order(view, MAPS, place)
    return ir.Map(ir.Str(), ir.Json(place=place), order, place=place)


def _is_struct(context: Context, view: View, naming: Naming) -> bool:
    """Tell a struct from a map.

    A bare ``{"type": "object"}`` is what schemars writes for a struct with no fields,
    always as a definition or a variant. Anywhere else it means any object.
    """
    if view.properties or view.required:
        return True
    if context.lossless:
        return bool(lossless.conditional_properties(view)) or (
            lossless.is_surely_closed(view) and not view.all("patternProperties")
        )
    if view.all("patternProperties") or rules_of(context, view.nodes, "object"):
        return False
    if any(map(is_closed, view.nodes)):
        return True
    if view.all("additionalProperties") or view.all("unevaluatedProperties"):
        return False
    if view.annotation("collection"):
        return False
    is_definition = any(node.owner is node for node in view.nodes)
    return is_definition or bool(view.all("properties") or view.picks)


def build(
    context: Context, view: View, naming: Naming, place: Place
) -> ir.Struct | None:
    """Return the struct for a view, under its name, without declaring it."""
    policy = view.annotation("unknown_keys")
    if policy is None and context.lossless and not lossless.is_surely_closed(view):
        policy = "keep"
    # schemars 0.8 closes the variants of a flattened enum, though serde does not.
    keyed = {pick.branch for pick in view.picks if pick.key is not None}
    closers = [node for node in view.nodes if is_closed(node) and node not in keyed]
    extra = None
    if policy in (None, "keep"):
        extra = _other_members(context, view, naming.child("Extra"), place)
    if policy == "keep":
        extra = extra or _any_members(view, place)
    rules = rules_of(context, view.nodes, "object")
    members: list[tuple[str, View, ir.Shape]] = []
    for key in _order(context, view):
        member = View(view.properties.get(key) or (Node(place.child("required")),))
        shape = _member_shape(context, view, key, member, naming)
        if shape is not None:
            members.append((key, member, library_types.duration_part(view, key, shape)))
        elif key in view.required:
            return None
        else:
            rules += (ir.Rule(ir.FORBIDDEN_KEY, key),)
    keys = [key for key, _, _ in members]
    rules += _rules_for_flattened_keys(context, view, keys)
    required = set(view.required).difference(*flattened_options.optional_parts(view))
    fields = tuple(
        _field(context, key, shape, member, key in required)
        for key, member, shape in members
    )
    _refuse_clashing_aliases(fields)
    owned = {
        k
        for n in view.nodes
        for k in n.get("required", ())
        if k in n.get("properties", ())
    }
    context.narrowed.update(
        item
        for item, (key, member, _) in zip(fields, members, strict=True)
        if member.parts[1:] or (item.presence.is_required and key not in owned)
    )
    closed = policy == "deny" or (policy is None and bool(closers) and extra is None)
    if context.lossless and extra:
        fields += _conditional_fields(context, view, naming)
    contents = [p.content for p in view.picks if p.content not in (None, *keys)]
    fields += tuple(
        ir.Field(ir.Name(key, key), ir.Null(place=place), ir.UNIT_CONTENT, place=place)
        for key in contents[:1]
        if key is not None
    )
    # Annotations name a property, whose field has another key under a split rename.
    field_keys = {key: field.key for key, field in zip(keys, fields, strict=False)}
    field_keys = {key: key for key in field_keys.values()} | field_keys
    groups = flattened_options.of_annotations(view, fields, field_keys)
    # A group drops its other keys if a required one is missing.
    if not context.lossless:
        by_property = dict(zip(keys, fields, strict=False))
        groups += tuple(flattened_options.of_unions(view, by_property))
    name, before = context.claim(naming), _after_extra(view, fields, field_keys, place)
    return ir.Struct(
        name, fields, closed, extra, groups, before, place=place, rules=rules
    )


def _after_extra(
    view: View, fields: tuple[ir.Field, ...], field_keys: dict[str, str], place: Place
) -> str | None:
    """Return the key of the field that follows the flattened map, if any does."""
    position, keys = view.annotation("flatten") or {}, [field.key for field in fields]
    name = position.get("before", position.get("after"))
    if name in field_keys:
        keys = keys[keys.index(field_keys[name]) + ("before" not in position) :]
    elif name is not None and (name or "before" in position):
        message = f"x-serde flatten names {name!r}, which is not a property here"
        raise SerdewireError(place, message)
    return keys[0] if keys and name is not None else None


def _conditional_fields(
    context: Context, view: View, naming: Naming
) -> tuple[ir.Field, ...]:
    fields = []
    for key, node in lossless.conditional_properties(view).items():
        member = View((node,))
        if shape := context.lower(member, naming.child(key)):
            presence = ir.Presence(is_required=False, is_conditional=True)
            fields.append(
                ir.Field(
                    ir.Name(key, key), shape, presence, doc=member.doc, place=node.place
                )
            )
            context.field_views[fields[-1]] = member
    return tuple(fields)


def _field(
    context: Context, key: str, shape: ir.Shape, member: View, is_required: bool
) -> ir.Field:
    """Return a field whose presence is settled later, once all types are known."""
    plain = shape.plain
    is_raw = isinstance(plain, ir.LibraryType) and plain.type.kind == "RawValue"
    if is_raw and not is_required:  # Its schema is the same with and without Option.
        shape = ir.Option(shape, place=shape.place)
    is_constant = isinstance(plain, ir.Literal) and len(plain.values) == 1
    if context.lossless and isinstance(plain, ir.Literal):
        is_constant &= type(plain.values[0]) is not int  # It must read 1.0 as well.
    has_default = any("default" in node for node in member.surface)
    is_tag = is_constant and (is_required or has_default)
    field = ir.Field(
        _name(key, member),
        plain if is_tag else shape,
        ir.Presence(is_required=is_required),
        is_tag=is_tag,
        doc=member.doc,
        place=member.parts[0].place,
    )
    context.field_views[field] = member
    return field


def _name(key: str, member: View) -> ir.Name[str]:
    """Return the names of the field that the schema lists as ``key``."""
    [names, *_] = [
        *member.own_annotations("rename"),
        {"serialize": key, "deserialize": key},
    ]
    if key not in names.values():
        message = f"x-serde rename must have this property's name, {key!r}, on one side"
        raise SerdewireError(member.parts[0].place, message)
    lists = [some for some in member.own_annotations("alias") if isinstance(some, list)]
    given = dict.fromkeys(alias for some in lists for alias in some)
    aliases = tuple(alias for alias in given if alias != names["deserialize"])
    return ir.Name(names["serialize"], names["deserialize"], aliases)


def _member_shape(
    context: Context, view: View, key: str, member: View, naming: Naming
) -> ir.Shape | None:
    place = member.parts[0].place
    if key not in view.properties:
        rest = [n for n in view.all("additionalProperties") if n.literal is not False]
        if context.lossless and view.all("patternProperties"):
            rest = []  # A pattern may govern this key instead.
        return containers.element(context, rest, naming.child(key), place)
    if key in view.tags:
        # A named enum that has one value so far stays a field of that type.
        by_reference = any(node.ref for node in member.surface)
        if member.all("const") or not by_reference:
            return ir.Literal((view.tags[key],), place=place)
    return context.lower(member, naming.child(key))


def _other_members(
    context: Context, view: View, naming: Naming, place: Place
) -> ir.Map | None:
    members = containers.other_members(context, view, naming, place)
    if (
        members is None
        and not context.lossless
        and not any(n.literal is False for n in view.all("additionalProperties"))
    ):
        keys, admits_others = conditional_keys(view)
        if admits_others or keys - view.properties.keys() - view.required.keys():
            why = "properties that only a condition declares have no serde shape"
            return ir.Map(ir.Str(), context.untyped(place, why), place=place)
    return members


def _rules_for_flattened_keys(
    context: Context, view: View, keys: list[str]
) -> tuple[ir.Rule, ...]:
    """Return a rule for each ``additionalProperties`` that applies to some of ``keys``.

    That keyword knows only the properties of its own node, so it also applies to those
    that are flattened in from other nodes.
    """
    rules = []
    for node in view.nodes:
        rest = node.get("additionalProperties")
        if rest is not None and (rest.literal is False or rest.keywords or rest.ref):
            if set(keys) - node.get("properties", {}).keys():
                rules.append(
                    opaque(context, node, "additionalProperties", "properties")
                )
    return tuple(rules)


def _order(context: Context, view: View) -> list[str]:
    """Return the keys as serde writes them: a variant's tag leads its own fields."""
    tags = {pick.branch: pick.tag for pick in view.picks if pick.tag is not None}
    found: dict[str, None] = {}
    for node in view.nodes:
        found.update(dict.fromkeys([tags[node]] if node in tags else []))
        found.update(dict.fromkeys(node.get("properties", ())))
    keys = list(found | view.required)
    branches = [pick.branch for pick in view.picks]
    inner_first = [node for node in reversed(view.nodes) if node not in branches]
    for node in inner_first + branches:
        if "order" in node.serde:
            context.ordered.setdefault(node, set()).update(keys)
            ordered = [key for key in node.serde["order"] if key in keys]
            tag = [tags[node]] if node in tags and tags[node] not in ordered else []
            own = [
                key for key in node.get("properties", ()) if key not in ordered + tag
            ]
            moved, moving = iter(tag + ordered + own), {*tag, *ordered, *own}
            keys = [next(moved) if key in moving else key for key in keys]
    return keys


def _refuse_clashing_aliases(fields: tuple[ir.Field, ...]) -> None:
    taken = {item.key for item in fields}
    for item in fields:
        for alias in item.aliases:
            if alias in taken:
                message = f"the alias {alias!r} also names another field; remove it"
                raise SerdewireError(item.place, message)
            taken.add(alias)
