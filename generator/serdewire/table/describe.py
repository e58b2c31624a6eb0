"""Each shape of the IR as an expression in the words of ``runtime.wire``."""

from __future__ import annotations

from typing import Any, assert_never

from .. import ir
from ..runtime.fields import implied_missing
from .enums import Enums
from .expressions import Call, ClassOf, ShapeOf, Word
from .lossless import Lossless

_INTEGERS = {
    **{(0, 2**n - 1): f"U{n}" for n in (8, 16, 32, 64, 128)},
    **{(-(2 ** (n - 1)), 2 ** (n - 1) - 1): f"I{n}" for n in (8, 16, 32, 64, 128)},
}


class Describer:
    """Describes the shapes of one catalog."""

    def __init__(self, catalog: ir.Catalog) -> None:
        self._catalog = catalog
        self._declarations: dict[str, Any] = {}
        self._lossless = Lossless(catalog, self.shape)
        self._enums = Enums(catalog, self.shape, self._lossless)

    def declaration(self, name: str) -> Any:
        if name not in self._declarations:
            description = self.shape(self._catalog[name].shape, name)
            if name in self._catalog.unreadable:
                description = Call("SkipDeserializing", description)
            self._declarations[name] = description
        return self._declarations[name]

    def shape(self, shape: ir.Shape, owner: str) -> Any:
        """``owner`` is the name of the declaration that holds the shape."""
        description = self._serde_shape(shape, owner)
        if self._catalog.lossless:
            description = self._lossless.of(shape, description, owner)
        return description

    def _serde_shape(self, shape: ir.Shape, owner: str) -> Any:
        match shape:
            case ir.Ref():
                return ShapeOf(shape.name)
            case ir.Custom():
                return self._custom(shape, owner)
            case (
                ir.Null()
                | ir.Bool()
                | ir.Int()
                | ir.Float()
                | ir.Str()
                | ir.Json()
                | ir.LibraryType()
            ):
                return self._scalar(shape)
            case ir.Literal() | ir.UnitEnum() | ir.UnitVariant():
                return _constant(shape)
            case ir.Option():
                return Call("Option", self.shape(shape.inner, owner))
            case ir.List():
                return self._list(shape, owner)
            case ir.Tuple():
                return self._tuple(shape, owner)
            case ir.Map():
                return self._map(shape, owner)
            case ir.Struct() | ir.DataVariant():
                return self._record(shape, owner)
            case ir.Enum():
                return self._enums.of(shape, owner)
        assert_never(shape)

    def _custom(self, shape: ir.Custom, owner: str) -> Any:
        inner = self.shape(shape.inner, owner)
        match rule := shape.custom_rule:
            case ir.ShortForms():
                return Call("ShortForms", inner, *map(_short_form, rule.forms))
            case ir.Chunks():
                return Call("TryFrom", inner, chunks=rule.size)
            case ir.Excluded():
                return Call("TryFrom", inner, excluded=list(rule.strings))
            case ir.TimeParts():
                return Call("TimeTuple", inner, rule.rust)
            case ir.KeyPrefix():
                return inner  # The map that has this key drops the others.
            case ir.HandWritten():
                # Only Rust knows what else it refuses, or what any JSON means to it.
                plain = self._catalog.resolve(shape)
                is_opaque = isinstance(plain, ir.Json) and not plain.excluded
                return Word("EXACT_JSON") if is_opaque else inner
            case ir.Only():
                return inner
        assert_never(rule)

    def _scalar(
        self,
        shape: (
            ir.Null | ir.Bool | ir.Int | ir.Float | ir.Str | ir.Json | ir.LibraryType
        ),
    ) -> Any:
        match shape:
            case ir.Null():
                return Word("NULL")
            case ir.Bool():
                return Word("BOOL")
            case ir.Int(is_non_zero=True):
                return Call("NonZero", shape.low, shape.high)
            case ir.Int():
                width = _INTEGERS.get((shape.low, shape.high))
                return Word(width) if width else Call("Int", shape.low, shape.high)
            case ir.Float():
                return Word(f"F{shape.bits}")
            case ir.Str():
                return Word("CHAR" if shape.is_char else "STRING")
            case ir.Json():
                return Word("JSON_IN_ORDER" if self._catalog.preserve_order else "JSON")
        return self._library_type(shape)

    def _list(self, shape: ir.List, owner: str) -> Call:
        item = self.shape(shape.item, owner)
        if not shape.set_order:
            return Call("List", item)
        return Call(
            "Pairs" if shape.is_map else "Set",
            item,
            sort=_sort_option(shape.set_order),
            as_set=self._catalog.is_python_set(shape) or None,
        )

    def _map(self, shape: ir.Map, owner: str) -> Call:
        sort = _sort_option(self._catalog.order_of(shape))
        value = self.shape(shape.value, owner)
        if shape.prefix:
            return Call("PrefixedMap", value, shape.prefix, sort=sort)
        key = self._serde_shape(shape.key, owner) if shape.has_typed_keys else None
        return Call("Map", value, key=key, sort=sort)

    def _record(self, shape: ir.Record, owner: str) -> Call:
        if isinstance(shape, ir.DataVariant) and isinstance(
            shape.body.plain, ir.Struct
        ):
            return Call("StructVariant", shape.key, self.shape(shape.body, owner))
        return Call(
            "Struct",
            ClassOf(shape.name),
            *self._members(shape),
            extra=shape.extra and self.shape(shape.extra, owner),
            deny_unknown_fields=shape.denies_unknown or None,
        )

    def _tuple(self, shape: ir.Tuple, owner: str) -> Call:
        if len(shape.items) > len(shape.children()) == 1:
            call = Call("Array", self.shape(shape.items[0], owner), len(shape.items))
        else:
            call = Call("Tuple", *(self.shape(item, owner) for item in shape.items))
        if defaults := list(shape.defaults):
            skipped = shape.skipped or None
            call = Call("TupleWithDefaults", call, defaults, skipped=skipped)
        return call

    def _library_type(self, shape: ir.LibraryType) -> Call:
        kind, options, number = shape.type
        arguments = [Word(number.upper())] if number else []
        call = Call(kind, *arguments, **options)
        is_rich = self._catalog.rich_types or kind == "RawValue"
        return call if is_rich else Call("AsText", call)

    def _members(self, record: ir.Record) -> list[Any]:
        """Describe the fields, with those of a flattened Option together."""
        groups: dict[object, list[Any]] = {}
        for field in record.fields:
            if isinstance(record, ir.Struct) and field.key == record.extra_before:
                groups["extra"] = [Call("FlattenedMap")]
            group = isinstance(record, ir.Struct) and record.group_of(field.key)
            groups.setdefault(group or field, []).append(self.field(field, record.name))
        return [
            (
                fields[0]
                if isinstance(key, ir.Field | str)
                else Call("FlattenedOption", *fields)
            )
            for key, fields in groups.items()
        ]

    def field(self, field: ir.Field, owner: str) -> Any:
        presence, aliases = field.presence, list(field.aliases) or None
        if presence is ir.UNIT_CONTENT:
            return Call("UnitContent", field.key)
        if field.is_tag:
            optional = presence.missing != "refuse" or None
            value, skip = field.tag_value, (
                "always" if presence.skip == "always" else None
            )
            return Call(
                "Tag", field.key, value, optional=optional, skip=skip, aliases=aliases
            )
        name = self._catalog.python.attributes[owner][field.key]
        shape = self.shape(field.shape, owner)
        return Call(
            "Field",
            field.key,
            shape,
            name=name if name != field.key else None,
            default=presence.default,
            missing=None if self._is_implied(field, shape) else presence.missing,
            skip=presence.skip if presence.skip != "never" else None,
            skipped=presence.skipped,
            aliases=aliases,
        )

    def _is_implied(self, field: ir.Field, shape: Any) -> bool:
        """Tell whether the runtime finds by itself what a missing key means."""
        presence = field.presence
        is_option = isinstance(shape, Call) and shape.function == "Option"
        if isinstance(shape, ShapeOf) and presence.default is None:
            # The runtime sees through a name in a package, but not in memory.
            if isinstance(self._catalog.resolve(field.shape), ir.Option):
                return False
        return presence.missing == implied_missing(presence.default, is_option)


def _constant(shape: ir.Literal | ir.UnitEnum | ir.UnitVariant) -> Call:
    if isinstance(shape, ir.Literal):
        return Call("Literal", *shape.values)
    if isinstance(shape, ir.UnitVariant):
        return Call("UnitVariant", ClassOf(shape.name), *shape.values)
    enum = Call(
        "UnitEnum",
        ClassOf(shape.name),
        aliases=shape.aliases or None,
        other=shape.other,
        order=list(shape.order) or None,
    )
    unread = [variant.key for variant in shape.variants if variant.skip_deserializing]
    return Call("SkipDeserializing", enum, *unread) if unread else enum


def _short_form(form: ir.ShortForm) -> list[Any]:
    if form.path is None:
        return [form.match, form.into]
    return [form.match, form.into, list(form.path)]


def _sort_option(order: ir.Order) -> bool | None:
    """What Rust writes in no particular order is sorted too, so that output repeats."""
    return False if order in ("insertion", "custom") else None
