"""What a missing key reads as, and when a field is left out on writing."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Any

from .. import ir
from ..errors import SerdewireError
from ..limits import DEFAULT_VALUES
from .context import Context
from .defaults import Defaults, Misfit, is_too_large, whole, zero
from .view import View


class Presence:
    """Settles fields. That needs every type, since a reference may be nullable."""

    def __init__(self, context: Context, catalog: ir.Catalog) -> None:
        self._context, self._catalog = context, catalog
        self._defaults = Defaults(catalog, self._field)
        self._settled: dict[ir.Field, ir.Field | None] = {}

    def settle(self, shape: ir.Shape) -> ir.Shape:
        if not isinstance(shape, ir.Struct):
            return shape
        fields = [self._field(item) for item in shape.fields]
        if shape.body is not shape:
            fields = [replace(fields[0], shape=self.settle(shape.body))]
        return replace(shape, fields=tuple(fields))

    def _field(self, item: ir.Field) -> ir.Field:
        member = self._context.field_nodes.get(item)
        if member is None:  # The key of a variant, which is always there.
            return item
        if item not in self._settled:
            self._settled[item] = None
            self._settled[item] = self._work_out(item, member)
        settled = self._settled[item]
        if settled is None:  # A default that holds itself would never end.
            raise Misfit
        return settled

    def _work_out(self, item: ir.Field, member: View) -> ir.Field:
        shape = self._catalog.resolve(item.shape)
        skips = [
            n.serde["skip_serializing_if"]
            for n in member.parts
            if "skip_serializing_if" in n.serde
        ]
        skip: Any = skips[0] if skips else "never"
        takes_null = self._catalog.takes_null(shape)
        is_option = isinstance(shape, ir.Option)
        skip = self._checked_skip(item, skip, shape, takes_null)
        omit: Any
        default = None if item.is_tag and item.required else self._default(item, member)
        if default is None and skip in ("empty", "default"):
            default = self._zero(item, shape)
            if item.required and not is_option:
                message = "Rust leaves this field out but cannot read it back without a default"
                self._context.warn(item.place, f"{message}; add #[serde(default)]")
                return replace(item, omit=skip, default=default)
        if default is not None and default.json is not None:
            omit = "never" if skip == "none" and not takes_null else skip
            return replace(item, missing="default", omit=omit, default=default)
        omit = "none" if skip == "default" else skip
        if is_option or (takes_null and (default is not None or not item.required)):
            return replace(item, missing="none", omit=omit)
        if item.required:
            return replace(item, omit=omit)
        return replace(item, missing="none", omit="none", is_tag=False)

    def _checked_skip(
        self, item: ir.Field, skip: str, shape: ir.Shape, takes_null: bool
    ) -> Any:
        if isinstance(shape, ir.Option):
            shape = self._catalog.resolve(shape.inner)
        if skip == "none" and item.required and not takes_null:
            problem = "is required and not nullable, so it is never None"
        elif skip == "empty" and not isinstance(shape, ir.Str | ir.List | ir.Map):
            problem = "is not a string, an array or a map, so it is never empty"
        elif skip != "never" and item.is_tag:
            problem = "is a tag, which is always written"
        else:
            return skip
        if item in self._context.narrowed:  # The rule is for the wider property.
            return "never"
        message = f'skip_serializing_if is "{skip}", but this property {problem}'
        raise SerdewireError(item.place, f"{message}; remove or change the rule")

    def _default(self, item: ir.Field, member: View) -> ir.Default | None:
        given = [n.serde["default"] for n in member.parts if "default" in n.serde]
        given += [n.get("default") for n in member.surface if "default" in n]
        if not given:
            return None
        for data in (given[0], whole(given[0])):
            with suppress(Misfit):
                value = self._defaults.value(item.shape, data)
                if is_too_large(value):
                    message = f"with the defaults inside it, this default has over {DEFAULT_VALUES} values"
                    raise SerdewireError(item.place, f"{message}, the limit; drop it")
                return ir.Default(data, value)
        self._context.warn(
            item.place, "the default is not a value of this type; ignored"
        )
        return None

    def _zero(self, item: ir.Field, shape: ir.Shape) -> ir.Default:
        try:
            return ir.Default(zero(shape), self._defaults.value(shape, zero(shape)))
        except Misfit:
            message = "skip_serializing_if needs to know the default here; give one"
            raise SerdewireError(item.place, message) from None
