"""The setting ``request_views``, under which a request holds only what its author set."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import Any

from .. import ir
from ..common import graph
from ..errors import Notice
from ..schemas.nodes import Node
from .context import Context
from .view import UNIONS, Pick, Union, View

_KEYS_NAMED = 3


class RequestViews:
    """Changes Python's view of the ``readOnly`` fields, and of those in a PATCH body."""

    def __init__(self, context: Context, catalog: ir.Catalog) -> None:
        self._context, self._catalog = context, catalog

    def applied_to(self, field: ir.Field, owner: str, member: View) -> ir.Field:
        if not self._catalog.request_views or field.is_tag:
            return field
        struct = self._catalog[owner].struct
        group = struct and struct.group_of(field.key)
        if group and field.key in group.required:
            return field  # Whether it is set decides whether its whole group is sent.
        presence = wanted = field.presence
        is_patched = owner in self._patched and presence.skip != "always"
        if self._is_servers(member) or (is_patched and not presence.is_required):
            wanted = ir.Presence.only_if_set(self._catalog.takes_null(field.shape))
        elif is_patched and _is_sent_unasked(field) and not field.skip_serializing:
            wanted = (
                ir.Presence()
            )  # It must be sent, so the author must give its value.
        return field if wanted == presence else replace(field, in_requests=wanted)

    def widen(self, definitions: dict[str, Any]) -> None:
        """Change the definitions of a bundle in place, so that requests are valid."""
        for node in self._nodes() if self._catalog.request_views else ():
            properties = View((node,)).properties
            branches = [branch for keyword in UNIONS for branch in node.under(keyword)]
            # A part of ``allOf`` or a variant may require a key that stands beside it.
            for part in View((node, *branches)).surface:
                if "required" in part:
                    schema = self._context.schema_in(definitions, part)
                    schema["required"] = [
                        key
                        for key in schema["required"]
                        if not self._is_servers(View(properties.get(key, ())))
                    ]

    def _is_servers(self, member: View) -> bool:
        """Tell whether a request can do without a property, which the server fills in."""
        is_read_only = True in member.all("readOnly")
        return is_read_only and self._telling.isdisjoint(member.parts)

    def _nodes(self) -> Iterator[Node]:
        return (node for root in self._context.names for node in root.walk())

    @cached_property
    def _patched(self) -> set[str]:
        return set(graph.reachable(_patch_bodies(self._context), self._catalog.uses))

    @cached_property
    def _telling(self) -> set[Node]:
        """The properties whose presence tells a variant with no tag from the others."""
        found: set[Node] = set()
        for node, keyword in product(self._nodes(), UNIONS):
            union = Union(node, keyword)
            views = (View((node,), (Pick(union, b),)) for b in union.branches)
            objects = [view for view in views if "object" in (view.kinds or ())]
            for view in (view for view in objects if not view.tags):
                for key in view.required:
                    if any(key not in other.required for other in objects):
                        found.update(view.properties.get(key, ()))
        return found


def patch_warnings(context: Context, catalog: ir.Catalog) -> Iterator[Notice]:
    """Warn of each PATCH body that would overwrite what its author never mentioned."""
    for name in () if catalog.request_views else _patch_bodies(context):
        keys = dict.fromkeys(
            field.key
            for held in graph.reachable([name], catalog.uses)
            for field in catalog[held].fields
            if _is_sent_unasked(field) and not field.is_ignored
        )
        if keys:
            listed = ", ".join(map(repr, list(keys)[:_KEYS_NAMED]))
            if len(keys) > _KEYS_NAMED:
                listed += f" and {len(keys) - _KEYS_NAMED} more"
            message = (
                f"this PATCH body sends a default or null for {listed} unless a value is "
                "given, which overwrites what the server holds; set request_views = true"
            )
            yield Notice(catalog[name].place, message)


def _patch_bodies(context: Context) -> list[str]:
    return [
        context.names[definition.node]
        for definition in context.definitions
        if definition.node.serde.get("patch_body", definition.is_patch_body)
    ]


def _is_sent_unasked(field: ir.Field) -> bool:
    """Tell whether a key is written although the constructor was given no value for it."""
    presence = field.presence
    if presence.missing == "default":
        return presence.skip in ("never", "none")
    return presence.missing == "none" and presence.skip == "never"
