"""What a missing key reads as, and when a field is left out on writing."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Literal

from .. import ir
from ..errors import SerdewireError
from ..runtime import DecodeError
from ..runtime.fields import UNSET, Missing, Skip
from .conditions import Conditions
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
        self._conditions = Conditions(context)
        self._settled: dict[ir.Field, ir.Field | None] = {}
        self._default_values: dict[ir.Field, Any] = {}
        self.never_none: set[tuple[str, str]] = set()
        """The write-only attributes that keep the annotation of a required one."""

    def settle(self, shape: ir.Shape) -> ir.Shape:
        if isinstance(shape, ir.DataVariant):
            return replace(shape, body=self.settle(shape.body))
        if not isinstance(shape, ir.Struct):
            return shape
        fields = tuple(self._field(field, shape.name) for field in shape.fields)
        return replace(shape, fields=fields)

    def _value_if_missing(self, field: ir.Field, owner: str) -> Any:
        missing = self._field(field, owner).presence.missing
        if missing == "refuse":
            raise DecodeError("missing field")
        return UNSET if missing == "unset" else self._default_values.get(field)

    def _field(self, field: ir.Field, owner: str) -> ir.Field:
        view = self._context.field_views.get(field)
        if view is None:  # No property declares it, so it was made with its presence.
            return field
        if field not in self._settled:
            self._settled[field] = None
            presence = self._directed(field, owner, view)
            # An optional constant may be absent, so its instances must hold it.
            is_tag = field.is_tag and presence.missing in ("refuse", "default")
            self._settled[field] = replace(field, presence=presence, is_tag=is_tag)
        if (settled := self._settled[field]) is None:
            raise DecodeError("a default that holds itself would never end")
        return settled

    def _directed(self, field: ir.Field, owner: str, view: View) -> ir.Presence:
        """Return a field's presence, allowing for a key that goes one way only."""
        struct = self._draft[owner].struct
        assert struct is not None
        group = struct.group_of(field.key)
        is_required = (
            field.key in group.required if group else field.presence.is_required
        )
        if any(view.own_annotations("skip_deserializing")):
            presence = self._presence(field, owner, view, is_required=False)
            written = self._in_rusts_output(field, view, presence)
            # Rust takes the key for an unknown one, so it must not refuse or keep those.
            skip = "always" if struct.denies_unknown or struct.extra else presence.skip
            return replace(
                presence, skip=skip, direction="from-rust", in_rusts_output=written
            )
        presence = self._presence(field, owner, view, is_required)
        presence = replace(presence, is_required=False) if group else presence
        if not (is_required or field.is_tag):
            presence = self._within_conditions(presence, view)
        is_annotated = any(view.own_annotations("skip_serializing"))
        if not field.is_tag and (is_annotated or _says(view, "writeOnly")):
            if presence.missing == "refuse":
                presence = replace(presence, missing="none")
                if not (
                    is_annotated or self._context.rich_types or self._context.lossless
                ):
                    self.never_none.add((owner, field.key))
            return replace(presence, direction="to-rust")
        is_read_only = not field.is_tag and _says(view, "readOnly")
        return replace(presence, direction="from-rust") if is_read_only else presence

    def _within_conditions(self, presence: ir.Presence, view: View) -> ir.Presence:
        """Leave out a key that was never set, where writing it may break the schema."""
        if presence.skip != "never" or view.own_annotations("skip_serializing_if"):
            return presence
        if presence.missing == "none" and self._conditions.may_refuse_null(view):
            return replace(presence, skip="none")
        # Under ``lossless``, a value that was given must come back even if it is the default.
        may_drop = presence.missing == "default" and not self._context.lossless
        if may_drop and self._conditions.may_refuse_default(view):
            return replace(presence, skip="default")
        return presence

    def _in_rusts_output(
        self, field: ir.Field, view: View, presence: ir.Presence
    ) -> ir.Presence:
        """Rust always writes a key that it ignores on input, unless a rule says otherwise."""
        if presence.has_dynamic_default or view.own_annotations("skip_serializing_if"):
            return presence
        if presence.missing == "none" and not self._draft.takes_null(field.shape):
            return ir.Presence()
        return replace(
            presence, skip="unset" if presence.missing == "unset" else "never"
        )

    def _presence(
        self, field: ir.Field, owner: str, view: View, is_required: bool
    ) -> ir.Presence:
        shape = self._draft.resolve(field.shape)
        takes_null = self._draft.takes_null(shape)
        is_option = isinstance(shape, ir.Option)
        is_dynamic = any(view.own_annotations("dynamic_default"))
        if is_dynamic or any(view.own_annotations("double_option")):
            if not takes_null and not is_dynamic:
                message = "x-serde double_option needs a nullable property; add null to its type"
                raise SerdewireError(field.place, message)
            return replace(_absent_or_given(takes_null), has_dynamic_default=is_dynamic)
        if field.presence.is_conditional:
            # Its default is ignored, since that holds only where its branch applies.
            return replace(_absent_or_given(takes_null), is_conditional=True)
        skip, skipped = self._skip_rule(field, owner, view, shape, is_required)

        def presence(missing: Missing, skip: Skip, default: Any = None) -> ir.Presence:
            return ir.Presence(
                missing=missing,
                skip=skip,
                default=default,
                is_required=is_required,
                skipped=skipped,
            )

        is_always_there = field.is_tag and is_required
        default = (
            None
            if is_always_there
            else self._default(field, owner, _own_defaults(view))
        )
        is_inherited = not is_required and not _own_defaults(view)
        if is_inherited:
            default = self._default(field, owner, view.all("default"))
        if default is None and skip == "equal" and not is_required and not takes_null:
            default = self._defaults.checked(field, owner, skipped)
        if default is None and skip in ("empty", "default"):
            default = self._zero(field, owner, shape)
            if is_required and not is_option:
                message = "Rust leaves this field out but cannot read it back without a default"
                self._context.warn(field.place, f"{message}; add #[serde(default)]")
                return presence("refuse", skip, default.json)
        if default is not None and default.json is not None:
            self._default_values[field] = default.value
            if skip in ("never", "none") and not takes_null:
                # If the default comes from behind a $ref, None still leaves the key out.
                skip = (
                    "none"
                    if is_inherited
                    and not (self._context.rich_types or self._context.lossless)
                    else "never"
                )
            return presence("default", skip, default.json)
        if self._context.lossless and skip == "never" and not is_required:
            return _absent_or_given(takes_null)
        skip = "none" if skip == "default" else skip
        if (
            is_required
            and skip == "never"
            and any(view.own_annotations("refuse_missing"))
        ):
            return presence("refuse", skip)
        if is_option or (takes_null and (default is not None or not is_required)):
            return presence("none", skip)
        return presence("refuse", skip) if is_required else presence("none", "none")

    def _skip_rule(
        self,
        field: ir.Field,
        owner: str,
        view: View,
        shape: ir.Shape,
        is_required: bool,
    ) -> tuple[Skip, Any]:
        """Return the rule, and the value that it leaves out if it is "equal"."""
        [rule, *_] = [*view.own_annotations("skip_serializing_if"), "never"]
        skip: Skip = "equal" if isinstance(rule, dict) else rule
        skipped = skip == "equal" and self._defaults.checked(
            field, owner, rule["equals"]
        )
        takes_null = self._draft.takes_null(shape)
        if isinstance(shape, ir.Option):
            shape = self._draft.resolve(shape.inner)
        if skip == "none" and is_required and not takes_null:
            problem = "is required and not nullable, so it is never None"
        elif skip == "empty" and not self._may_be_empty(shape):
            problem = "is not a string, an array or a map, so it is never empty"
        elif skipped is None:
            problem = "never has that value"
        elif skip != "never" and field.is_tag:
            problem = "is a tag, which is always written"
        else:
            return skip, skipped.json if skipped else None
        if field in self._context.narrowed:
            # The rule was written for the property before another schema narrowed it.
            return "never", None
        message = f'skip_serializing_if is "{skip}", but this property {problem}'
        raise SerdewireError(field.place, f"{message}; remove or change the rule")

    def _may_be_empty(self, shape: ir.Shape) -> bool:
        leaves = shape.leaves() if isinstance(shape, ir.Enum) else [shape]
        found = map(self._draft.resolve, leaves)
        return any(isinstance(leaf, ir.Str | ir.List | ir.Map) for leaf in found)

    def _default(self, field: ir.Field, owner: str, given: list[Any]) -> Default | None:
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


def _own_defaults(view: View) -> list[Any]:
    """Return the defaults that stand on a property itself, and not behind its ``$ref``."""
    in_schema = [node.get("default") for node in view.surface if "default" in node]
    return view.own_annotations("default") + in_schema


def _says(view: View, keyword: str) -> bool:
    return any(node.get(keyword) is True for node in view.surface)


def _absent_or_given(takes_null: bool) -> ir.Presence:
    """Return the presence of a key that is written exactly when Python has a value for it."""
    absent: Literal["unset", "none"] = "unset" if takes_null else "none"
    return ir.Presence(missing=absent, skip=absent, is_required=False)
