"""What a missing key reads as, and when a field is left out on writing."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from .. import ir
from ..errors import SerdewireError
from ..runtime import DecodeError
from ..runtime.fields import UNSET, Skip
from .conditions import Conditions
from .context import Context
from .defaults import ZEROS, Default, Defaults
from .request_views import RequestViews
from .view import View


class PresenceRules:
    """Settles the presence of fields.

    This is the last step of lowering, since a field may be nullable through a reference,
    and its default may be a value of any type. ``draft`` holds the unsettled types.
    """

    def __init__(self, context: Context, draft: ir.Catalog) -> None:
        self._context, self._draft = context, draft
        self._requests = RequestViews(context, draft)
        self._defaults = Defaults(draft, self._value_if_missing)
        self._conditions = Conditions(context)
        # Without these settings, some attributes keep a looser annotation.
        self._has_exact_types = context.rich_types or context.lossless
        self._settled: dict[ir.Field, ir.Field | None] = {}
        self._default_values: dict[ir.Field, Any] = {}
        self.never_none: set[tuple[str, str]] = set()
        """The write-only attributes that keep the annotation of a required one."""

    def settle(self, whole: ir.Shape) -> ir.Shape:
        match shape := whole.plain:
            case ir.DataVariant():
                return whole.with_plain(replace(shape, body=self.settle(shape.body)))
            case ir.Struct():
                fields = tuple(self._field(field, shape.name) for field in shape.fields)
                return whole.with_plain(replace(shape, fields=fields))
        return whole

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
            stated = self._with_attributes(field, owner, view)
            # An optional constant may be absent, so its instances must hold it.
            is_tag = field.is_tag and stated.presence.missing in ("refuse", "default")
            settled = replace(stated, is_tag=is_tag)
            self._settled[field] = self._requests.applied_to(settled, owner, view)
        if (found := self._settled[field]) is None:
            raise DecodeError("a default that holds itself would never end")
        return found

    def _with_attributes(self, field: ir.Field, owner: str, view: View) -> ir.Field:
        """Return a field with its skips, its default and its skip rule."""
        struct = self._draft[owner].struct
        assert struct is not None
        if any(view.own_annotations("skip_deserializing")):
            return replace(
                field,
                stated=self._presence(field, owner, view, is_required=False),
                skip_deserializing=True,
                owner_drops_unknown=not (struct.denies_unknown or struct.extra),
            )
        group = struct.group_of(field.key)
        is_required = field.key in group.required if group else field.stated.is_required
        if owner in self._context.never_read and view.own_annotations(
            "skip_serializing_if"
        ):
            is_required = False  # Only the skip rule says whether the key is there.
        presence = self._presence(field, owner, view, is_required)
        presence = replace(presence, is_required=False) if group else presence
        if field.is_tag:
            return replace(field, stated=presence)
        if not is_required:
            presence = self._within_conditions(presence, view)
        if any(view.own_annotations("skip_serializing")):
            return replace(field, stated=presence, skip_serializing=True)
        if _says(view, "writeOnly"):
            if presence.missing == "refuse" and not self._has_exact_types:
                self.never_none.add((owner, field.key))
            return replace(field, stated=presence, skip_serializing=True)
        return replace(field, stated=presence, is_read_only=_says(view, "readOnly"))

    def _within_conditions(self, presence: ir.Presence, view: View) -> ir.Presence:
        """Leave out a key that was never set, where writing it may break the schema."""
        if presence.skip != "never" or presence.has_skip_rule:
            return presence
        if presence.missing == "none" and self._conditions.may_refuse_null(view):
            return replace(presence, skip="none")
        # Under ``lossless``, a value that was given must come back even if it is the default.
        may_drop = presence.missing == "default" and not self._context.lossless
        if may_drop and self._conditions.may_refuse_default(view):
            return replace(presence, skip="default")
        return presence

    def _presence(
        self, field: ir.Field, owner: str, view: View, is_required: bool
    ) -> ir.Presence:
        """Return what a missing key means to Rust, and when Rust leaves the key out."""
        if presence := self._without_fixed_default(field, view):
            return presence
        shape = self._draft.resolve(field.shape)
        skip, skipped = self._skip_rule(field, owner, view, shape, is_required)
        is_needed = is_required and any(view.own_annotations("refuse_missing"))
        presence = ir.Presence(
            skip=skip,
            skipped=skipped,
            is_required=is_required,
            has_skip_rule=skip != "never",
            refuse_missing=is_needed and skip != "never",
        )
        default = self._given_default(field, owner, view, presence)
        if default is None and skip in ("empty", "default"):
            default = self._zero(field, owner, shape)
            if is_required and not is_needed and not isinstance(shape, ir.Option):
                message = "Rust leaves this field out but cannot read it back without a default"
                self._context.warn(field.place, f"{message}; add #[serde(default)]")
                return replace(presence, default=default.json)
        if default is not None and default.json is not None:
            self._default_values[field] = default.value
            return self._with_default(presence, default, shape, view)
        return self._without_default(presence, shape, view, default is not None)

    def _without_fixed_default(self, field: ir.Field, view: View) -> ir.Presence | None:
        """Return the presence of a key whose absence stands for no value, if this is one."""
        takes_null = self._draft.takes_null(field.shape)
        if any(view.own_annotations("dynamic_default")):
            return replace(
                ir.Presence.only_if_set(takes_null), has_dynamic_default=True
            )
        if any(view.own_annotations("double_option")):
            if not takes_null:
                message = "x-serde double_option needs a nullable property; add null to its type"
                raise SerdewireError(field.place, message)
            return ir.Presence.only_if_set(takes_null)
        if field.stated.is_conditional:
            # Its default is ignored, since that holds only where its branch applies.
            return replace(ir.Presence.only_if_set(takes_null), is_conditional=True)
        return None

    def _given_default(
        self, field: ir.Field, owner: str, view: View, presence: ir.Presence
    ) -> Default | None:
        """Return the property's own default, or else the one that an optional key implies."""
        own = _own_defaults(view)
        if presence.refuse_missing and presence.skip == "equal":
            return self._defaults.checked(field, owner, presence.skipped)
        if presence.is_required:
            return None if field.is_tag else self._default(field, owner, own)
        default = self._default(field, owner, own or view.all("default"))
        if default is None and presence.skip == "equal":
            if not self._draft.takes_null(field.shape):
                return self._defaults.checked(field, owner, presence.skipped)
        return default

    def _with_default(
        self, presence: ir.Presence, default: Default, shape: ir.Shape, view: View
    ) -> ir.Presence:
        skip = presence.skip
        if skip in ("never", "none") and not self._draft.takes_null(shape):
            # If the default comes from behind a $ref, None still leaves the key out.
            is_inherited = not presence.is_required and not _own_defaults(view)
            skip = "none" if is_inherited and not self._has_exact_types else "never"
        return replace(presence, missing="default", skip=skip, default=default.json)

    def _without_default(
        self, presence: ir.Presence, shape: ir.Shape, view: View, defaults_to_null: bool
    ) -> ir.Presence:
        """Return the presence of a key that is either needed, or None when it is missing."""
        takes_null, is_required = self._draft.takes_null(shape), presence.is_required
        if presence.skip == "default":
            presence = replace(presence, skip="none")
        if presence.skip == "never":
            if self._context.lossless and not is_required:
                return ir.Presence.only_if_set(takes_null)
            if is_required and any(view.own_annotations("refuse_missing")):
                return presence
        may_be_missing = defaults_to_null or presence.refuse_missing or not is_required
        if isinstance(shape, ir.Option) or (takes_null and may_be_missing):
            return replace(presence, missing="none")
        return (
            presence if is_required else replace(presence, missing="none", skip="none")
        )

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
