"""Each shape of the IR as an expression in the words of ``runtime.wire``."""

from __future__ import annotations

from functools import cached_property
from typing import Any, assert_never

from .. import ir
from ..runtime.fields import implied_missing
from ..schemas import regex
from .expressions import Call, ClassOf, ShapeOf, Word
from .guards import Guards

_INTEGERS = {
    **{(0, 2**n - 1): f"U{n}" for n in (8, 16, 32, 64, 128)},
    **{(-(2 ** (n - 1)), 2 ** (n - 1) - 1): f"I{n}" for n in (8, 16, 32, 64, 128)},
}
_TIMES = ("DateTime", "NaiveDateTime", "Time", "Duration")


class Describer:
    """Describes the shapes of one catalog."""

    def __init__(self, catalog: ir.Catalog) -> None:
        self._catalog = catalog
        self._declarations: dict[str, Any] = {}
        self._guards = Guards(catalog)

    def declaration(self, name: str) -> Any:
        if name not in self._declarations:
            self._declarations[name] = self.shape(self._catalog[name].shape, name)
        return self._declarations[name]

    def shape(self, shape: ir.Shape, owner: str) -> Any:
        """``owner`` is the name of the declaration that holds the shape."""
        description = self._serde_shape(shape, owner)
        if self._catalog.lossless:
            description = self._lossless(shape, description, owner)
        unsent = shape.unsent if isinstance(shape, ir.UnitEnum) else ()
        if unsent or shape.is_unsent:
            description = Call("SkipDeserializing", description, *unsent)
        forms = [
            [match, into] if path is None else [match, into, list(path)]
            for match, into, path in shape.short_forms
        ]
        return Call("ShortForms", description, *forms) if forms else description

    def _lossless(self, shape: ir.Shape, description: Any, owner: str) -> Any:
        """Return what takes the place of serde's shape, where that would lose or refuse."""
        match shape:
            case ir.Json() if shape.excluded:
                return Call("OtherJson", *shape.excluded)
            case ir.Json():
                return Word("EXACT_JSON")
            case ir.Float():
                return Word("NUMBER")
            case ir.Int():
                return Call("Whole", description)
            case ir.Constant() if int in map(type, shape.values):
                return Call("Whole", description)
            case ir.Map(matching=(pattern, typed)):
                value = self.shape(shape.value, owner)
                source = regex.translate(pattern)["re"]
                return Call("PatternMap", value, source, self.shape(typed, owner))
            case ir.Struct() if keys := [
                f.key for f in shape.fields if f.presence.is_conditional
            ]:
                arguments, options = description.arguments, description.options
                return Call(
                    "ConditionalStruct", *arguments, **options, conditional=keys
                )
        return self._lossless_library_type(shape, description, owner)

    def _lossless_library_type(
        self, shape: ir.Shape, description: Any, owner: str
    ) -> Any:
        """Return what keeps apart the inputs that a library type would make one value."""
        match shape:
            case ir.LibraryType() if self._catalog.rich_types:
                if shape.type.kind == "Decimal":
                    return Call("ExactDecimal")
                is_time = shape.type.kind in _TIMES
                return Call("ExactTime", description) if is_time else description
            case ir.Map() if self._holds_library_type(shape.key):
                options = {**description.options, "key": self.shape(shape.key, owner)}
                return Call("DistinctMap", *description.arguments, **options)
            case ir.List() if shape.set_order and self._holds_library_type(shape.item):
                name = "DistinctPairs" if shape.is_map else "DistinctSet"
                return Call(name, *description.arguments, **description.options)
        return description

    @cached_property
    def _library_type_users(self) -> set[str]:
        holders = {
            name
            for name, declaration in self._catalog.declarations.items()
            if any(isinstance(s, ir.LibraryType) for s in declaration.shape.walk())
        }
        return set(self._catalog.users_of(holders))

    def _holds_library_type(self, shape: ir.Shape) -> bool:
        return any(
            isinstance(part, ir.LibraryType)
            or (isinstance(part, ir.Ref) and part.name in self._library_type_users)
            for part in shape.walk()
        )

    def _serde_shape(self, shape: ir.Shape, owner: str) -> Any:
        match shape:
            case ir.Ref():
                return ShapeOf(shape.name)
            case ir.Json():
                return Word("JSON_IN_ORDER" if self._catalog.preserve_order else "JSON")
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
            case ir.Str() if shape.excluded:
                return Call("TryFrom", Word("STRING"), excluded=list(shape.excluded))
            case ir.Str():
                return Word("CHAR" if shape.is_char else "STRING")
            case ir.LibraryType():
                return self._library_type(shape)
            case ir.Literal():
                return Call("Literal", *shape.values)
            case ir.UnitEnum():
                return Call(
                    "UnitEnum",
                    ClassOf(shape.name),
                    aliases=dict(shape.aliases) or None,
                    other=shape.other,
                    order=list(shape.order) or None,
                )
            case ir.UnitVariant():
                return Call("UnitVariant", ClassOf(shape.name), *shape.values)
            case ir.Option():
                return Call("Option", self.shape(shape.inner, owner))
            case ir.List() if shape.set_order:
                return Call(
                    "Pairs" if shape.is_map else "Set",
                    self.shape(shape.item, owner),
                    sort=_sort_option(shape.set_order),
                    as_set=self._catalog.is_python_set(shape) or None,
                )
            case ir.List():
                items = Call("List", self.shape(shape.item, owner))
                is_chunked = shape.chunks > 1
                return (
                    Call("TryFrom", items, chunks=shape.chunks) if is_chunked else items
                )
            case ir.Tuple():
                return self._tuple(shape, owner)
            case ir.Map():
                key = (
                    self._serde_shape(shape.key, owner)
                    if shape.has_typed_keys
                    else None
                )
                sort = _sort_option(self._catalog.order_of(shape))
                value = self.shape(shape.value, owner)
                if shape.prefix:
                    return Call("PrefixedMap", value, shape.prefix, sort=sort)
                return Call("Map", value, key=key, sort=sort)
            case ir.DataVariant() if isinstance(shape.body, ir.Struct):
                return Call("StructVariant", shape.key, self.shape(shape.body, owner))
            case ir.Struct() | ir.DataVariant():
                return Call(
                    "Struct",
                    ClassOf(shape.name),
                    *self._members(shape),
                    extra=shape.extra and self.shape(shape.extra, owner),
                    deny_unknown_fields=shape.denies_unknown or None,
                )
            case ir.Enum():
                return self._enum(shape, owner)
        assert_never(shape)

    def _tuple(self, shape: ir.Tuple, owner: str) -> Call:
        if len(shape.items) > len(shape.children()) == 1:
            call = Call("Array", self.shape(shape.items[0], owner), len(shape.items))
        else:
            call = Call("Tuple", *(self.shape(item, owner) for item in shape.items))
        if defaults := list(shape.defaults):
            skipped = shape.skipped or None
            call = Call("TupleWithDefaults", call, defaults, skipped=skipped)
        return Call("TimeTuple", call, shape.time_type) if shape.time_type else call

    def _library_type(self, shape: ir.LibraryType) -> Call:
        kind, options, number = shape.type
        call = Call(kind, *[Word(number.upper())] * bool(number), **options)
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
        is_option = isinstance(field.shape, ir.Option) and not field.shape.short_forms
        implied = implied_missing(presence.default, is_option)
        return Call(
            "Field",
            field.key,
            self.shape(field.shape, owner),
            name=name if name != field.key else None,
            default=presence.default,
            missing=presence.missing if presence.missing != implied else None,
            skip=presence.skip if presence.skip != "never" else None,
            skipped=presence.skipped,
            aliases=aliases,
        )

    def _enum(self, enum: ir.Enum, owner: str) -> Call:
        def by_name(*, units: bool) -> dict[Any, Any]:
            return {
                variant.name: self.shape(variant.shape, owner)
                for variant in enum.variants
                if variant.is_unit == units
            }

        aliases = {alias: v.name for v in enum.variants for alias in v.aliases}
        further = {"aliases": aliases or None, "other": enum.other}
        match enum.tagging:
            case ir.External():
                units, others = by_name(units=True), by_name(units=False)
                return Call("ExternallyTagged", owner, units, others, **further)
            case ir.Internal() | ir.Adjacent():
                return Call("Tagged", owner, enum.tag, by_name(units=False), **further)
            case ir.Untagged():
                return self._untagged(enum, enum.tagging, owner)
        assert_never(enum.tagging)

    def _untagged(self, enum: ir.Enum, tagging: ir.Untagged, owner: str) -> Call:
        variants = [self.shape(child, owner) for child in enum.children()]
        fullest = self._catalog.lossless
        is_strict = fullest or tagging.is_exclusive
        guard_of = self._guards.of if is_strict else self._guards.of_write_only_keys
        guards = [guard_of(child) for child in enum.children()]
        if not fullest and not any(guards[:-1]):
            return Call("Untagged", owner, *variants)
        is_rich = (
            fullest and self._catalog.rich_types and self._holds_library_type(enum)
        )
        return Call(
            "ExactVariant" if is_rich else "BestVariant",
            owner,
            *variants,
            guards=guards if any(guards) else None,
            fullest=fullest or None,
        )


def _sort_option(order: ir.Order) -> bool | None:
    """What Rust writes in no particular order is sorted too, so that output repeats."""
    return False if order == "insertion" else None
