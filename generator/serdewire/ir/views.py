"""What Rust reads and what Rust writes, each as a catalog of its own.

A catalog holds serde's attributes, and by itself gives Python's view, which covers both
directions. A tool that needs Rust's own behaviour builds its codecs from a view. Where a
catalog has no ``asymmetric`` type, each view is that catalog itself.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from . import bundles
from .base import Ref
from .catalog import Catalog
from .enums import Enum, UnitEnum, Variant
from .fields import Field
from .names import Scalar
from .presence import NEVER_WRITTEN
from .records import DataVariant, FlattenedOption, Struct
from .scalars import Literal, UnitVariant
from .shapes import Shape

_FieldView = Callable[[Field], Field | None]
_VariantView = Callable[[Enum | UnitEnum, Variant], Variant | None]


def as_rust_reads(catalog: Catalog) -> Catalog:
    """Return a catalog whose codecs read as Rust does, and write only what Rust reads."""

    def read(enum: Enum | UnitEnum, variant: Variant) -> Variant | None:
        name = variant.name and variant.name.as_rust_reads()
        return _if_readable(enum, replace(variant, name=name))

    if not catalog.asymmetric:
        return catalog
    bundle = bundles.without_rules_of_ignored_keys(catalog.bundle)
    return replace(_View(catalog, Field.as_rust_reads, read).catalog(), bundle=bundle)


def as_rust_writes(catalog: Catalog) -> Catalog:
    """Return a catalog whose codecs write as Rust does, and read what Rust reads too."""

    def written(enum: Enum | UnitEnum, variant: Variant) -> Variant:
        name = variant.name
        if name and enum.aliases.get(str(name.serialize)) == name.deserialize:
            name = name.as_rust_writes()
        # A codec refuses to encode a variant that has ``skip_deserializing``.
        refuses = variant.skip_serializing
        return replace(variant, name=name, skip_deserializing=refuses)

    if not catalog.asymmetric:
        return catalog
    bundle = bundles.with_optional_write_only(catalog.bundle)
    view = _View(catalog, Field.as_rust_writes, written)
    return replace(view.catalog(), bundle=bundle)


def as_python_sends(catalog: Catalog) -> Catalog:
    """Return Python's view without the variants that it refuses to send to Rust."""
    if not catalog.asymmetric:
        return catalog
    return _View(catalog, lambda field: field, _if_readable).catalog()


def as_python_receives(catalog: Catalog) -> Catalog:
    """Return Python's view in which no key is required that Rust leaves out."""

    def optional(field: Field) -> Field:
        if not (field.skip_serializing or field.stated.refuse_missing):
            return field
        return replace(field, stated=replace(field.stated, is_required=False))

    if not catalog.asymmetric:
        return catalog
    bundle = bundles.with_optional_write_only(catalog.bundle)
    view = _View(catalog, optional, lambda _, variant: variant)
    return replace(view.catalog(), bundle=bundle)


def without_request_views(catalog: Catalog) -> Catalog:
    """Return Python's view in which each key is written as the schema says Rust does."""
    if not catalog.request_views:
        return catalog
    view = _View(catalog, lambda f: replace(f, in_requests=None), lambda _, v: v)
    return view.catalog()


def is_readable(enum: Enum | UnitEnum, variant: Variant) -> bool:
    """Tell whether Rust reads a variant. It reads the catch-all even if that is skipped."""
    is_catch_all = enum.other is not None and variant.key == enum.other
    return is_catch_all or not variant.skip_deserializing


def _if_readable(enum: Enum | UnitEnum, variant: Variant) -> Variant | None:
    return variant if is_readable(enum, variant) else None


class _View:
    """Applies a view to each field and variant. Those for which it gives None are dropped.

    Python's names follow the keys, so that values have the same attributes in every view.
    """

    def __init__(
        self, catalog: Catalog, of_field: _FieldView, of_variant: _VariantView
    ) -> None:
        self._source, self._of_field, self._of_variant = catalog, of_field, of_variant
        self._declarations = dict(catalog.declarations)
        self._attributes = dict(catalog.python.attributes)
        self._members = dict(catalog.python.members)

    def catalog(self) -> Catalog:
        for name in sorted(self._source.asymmetric):
            self._change(name, self._shape)
        python = replace(
            self._source.python, attributes=self._attributes, members=self._members
        )
        return replace(self._source, declarations=self._declarations, python=python)

    def _change(self, name: str, change: Callable[[Shape], Shape]) -> None:
        declaration = self._declarations[name]
        self._declarations[name] = replace(declaration, shape=change(declaration.shape))

    def _shape(self, whole: Shape) -> Shape:
        match shape := whole.plain:
            case DataVariant():
                return whole.with_plain(replace(shape, body=self._shape(shape.body)))
            case Struct():
                return whole.with_plain(self._struct(shape))
            case Enum():
                return whole.with_plain(self._enum(shape))
            case UnitEnum():
                return whole.with_plain(self._unit_enum(shape))
        return whole

    def _struct(self, struct: Struct) -> Struct:
        seen = {
            f.key: f if f.is_symmetric else self._of_field(f) for f in struct.fields
        }
        kept = {key: field for key, field in seen.items() if field}
        attributes = self._attributes[struct.name].items()
        self._attributes[struct.name] = {
            kept[key].key: attribute for key, attribute in attributes if key in kept
        }

        def kept_keys(keys: tuple[str, ...]) -> tuple[str, ...]:
            fields = (kept[key] for key in keys if key in kept)
            return tuple(f.key for f in fields if f.presence is not NEVER_WRITTEN)

        groups = (FlattenedOption(*map(kept_keys, group)) for group in struct.groups)
        return replace(
            struct,
            fields=tuple(kept.values()),
            groups=tuple(group for group in groups if group.keys),
        )

    def _variants(self, enum: Enum | UnitEnum) -> list[tuple[Variant, Variant]]:
        """Return each variant that stays, and its view. An enum is never left empty."""
        pairs = ((old, self._of_variant(enum, old)) for old in enum.variants)
        kept = [(old, new) for old, new in pairs if new]
        return kept or [(old, old) for old in enum.variants]

    def _unit_enum(self, enum: UnitEnum) -> UnitEnum:
        pairs = self._variants(enum)
        values = {
            old.name.deserialize: new.name.deserialize
            for old, new in pairs
            if old.name and new.name
        }
        members = self._members[enum.name]
        self._members[enum.name] = {new: members[old] for old, new in values.items()}
        return replace(
            enum,
            variants=tuple(new for _, new in pairs),
            order=tuple(values[value] for value in enum.order if value in values),
            other=None if enum.other is None else values[enum.other],
        )

    def _enum(self, enum: Enum) -> Enum:
        variants, other = [], enum.other
        for old, new in self._variants(enum):
            if old.key is not None and new.key is not None and old.key != new.key:
                self._rename(old.shape, enum.tag, old.key, new.key)
                other = new.key if old.key == enum.other else other
            variants.append(replace(new, shape=self._shape(new.shape)))
        return replace(enum, variants=tuple(variants), other=other)

    def _rename(self, shape: Shape, tag: str | None, old: Scalar, new: Scalar) -> None:
        """Change a variant's name in its own types, since those write it."""
        plain = shape.plain
        if isinstance(plain, Enum):
            for child in plain.children():
                self._rename(child, tag, old, new)
        elif isinstance(plain, Ref):
            self._change(plain.name, lambda own: renamed(own, tag, old, new))
            attributes = self._attributes.get(plain.name, {})
            if tag is None and old in attributes:
                own = {str(new): attributes[str(old)]}
                self._attributes[plain.name] = {**own, **attributes}


def renamed(variant: Shape, tag: str | None, old: Scalar, new: Scalar) -> Shape:
    """Return the shape of a variant under another name. ``tag`` is the key that holds it."""

    def of_field(field: Field) -> Field:
        if tag is not None and field.key == tag:
            return replace(field, shape=Literal((new,), place=field.place))
        if tag is None and field.key == old:
            name = replace(field.name, serialize=str(new), deserialize=str(new))
            return replace(field, name=name)
        return field

    match shape := variant.plain:
        case UnitVariant() | UnitEnum() | Literal():
            shape = shape.with_values([new])
        case DataVariant():
            shape = replace(shape, key=str(new))
        case Struct():
            shape = replace(shape, fields=tuple(map(of_field, shape.fields)))
    return variant.with_plain(shape)
