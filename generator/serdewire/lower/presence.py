"""What a missing key reads as, and when a field is left out on writing."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from .. import ir
from ..errors import SerdewireError
from ..runtime import DecodeError
from ..runtime.fields import Missing, Skip
from .context import Context
from .defaults import ZEROS, Default, Defaults
from .view import View


class PresenceRules:
    """Settles the presence of fields.

    This is the last step of lowering, since a field may be nullable through a reference,
    and its default may be a value of any type. ``draft`` holds the unsettled types.
    """

    def __init__(self, context: Context, draft: ir.Catalog) -> None:
        self._context, self._draft = context, draft
        self._defaults = Defaults(draft, self._value_if_missing)
        self._settled: dict[ir.Field, ir.Field | None] = {}
        self._default_values: dict[ir.Field, Any] = {}

    def settle(self, shape: ir.Shape) -> ir.Shape:
        if isinstance(shape, ir.DataVariant):
            return replace(shape, body=self.settle(shape.body))
        if not isinstance(shape, ir.Struct):
            return shape
        fields = tuple(self._field(field, shape.name) for field in shape.fields)
        return replace(shape, fields=fields)

    def _value_if_missing(self, field: ir.Field, owner: str) -> Any:
        if self._field(field, owner).presence.missing == "refuse":
            raise DecodeError("missing field")
        return self._default_values.get(field)

    def _field(self, field: ir.Field, owner: str) -> ir.Field:
        view = self._context.field_views.get(field)
        if view is None:  # No property declares it, so it was made with its presence.
            return field
        if field not in self._settled:
            self._settled[field] = None
            presence = self._presence(field, owner, view)
            # An optional constant may be absent, so its instances must hold it.
            is_tag = field.is_tag and presence.missing != "none"
            self._settled[field] = replace(field, presence=presence, is_tag=is_tag)
        if (settled := self._settled[field]) is None:
            raise DecodeError("a default that holds itself would never end")
        return settled

    def _presence(self, field: ir.Field, owner: str, view: View) -> ir.Presence:
        shape, is_required = (
            self._draft.resolve(field.shape),
            field.presence.is_required,
        )
        takes_null, is_option = self._draft.takes_null(shape), isinstance(
            shape, ir.Option
        )

        def presence(missing: Missing, skip: Skip, default: Any = None) -> ir.Presence:
            return replace(field.presence, missing=missing, skip=skip, default=default)

        skip = self._skip_rule(field, view, shape, takes_null)
        is_always_there = field.is_tag and is_required
        default = None if is_always_there else self._default(field, owner, view)
        if default is None and skip in ("empty", "default"):
            default = self._zero(field, owner, shape)
            if is_required and not is_option:
                message = "Rust leaves this field out but cannot read it back without a default"
                self._context.warn(field.place, f"{message}; add #[serde(default)]")
                return presence("refuse", skip, default.json)
        if default is not None and default.json is not None:
            self._default_values[field] = default.value
            skip = "never" if skip == "none" and not takes_null else skip
            return presence("default", skip, default.json)
        skip = "none" if skip == "default" else skip
        if is_option or (takes_null and (default is not None or not is_required)):
            return presence("none", skip)
        return presence("refuse", skip) if is_required else presence("none", "none")

    def _skip_rule(
        self, field: ir.Field, view: View, shape: ir.Shape, takes_null: bool
    ) -> Skip:
        rules: list[Skip] = view.own_annotations("skip_serializing_if")
        skip = rules[0] if rules else "never"
        if isinstance(shape, ir.Option):
            shape = self._draft.resolve(shape.inner)
        if skip == "none" and field.presence.is_required and not takes_null:
            problem = "is required and not nullable, so it is never None"
        elif skip == "empty" and not isinstance(shape, ir.Str | ir.List | ir.Map):
            problem = "is not a string, an array or a map, so it is never empty"
        elif skip != "never" and field.is_tag:
            problem = "is a tag, which is always written"
        else:
            return skip
        if field in self._context.narrowed:  # The rule is for the wider property.
            return "never"
        message = f'skip_serializing_if is "{skip}", but this property {problem}'
        raise SerdewireError(field.place, f"{message}; remove or change the rule")

    def _default(self, field: ir.Field, owner: str, view: View) -> Default | None:
        given = view.own_annotations("default")
        given += [node.get("default") for node in view.surface if "default" in node]
        if not given:
            return None
        if (default := self._defaults.checked(field, owner, given[0])) is None:
            message = "the default is not a value of this type; ignored"
            self._context.warn(field.place, message)
        return default

    def _zero(self, field: ir.Field, owner: str, shape: ir.Shape) -> Default:
        if type(shape) in ZEROS:
            if default := self._defaults.checked(field, owner, ZEROS[type(shape)]):
                return default
        message = "skip_serializing_if needs to know the default here; give one"
        raise SerdewireError(field.place, message)
