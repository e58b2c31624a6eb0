"""Catalogs whose enums have the variants and names that Rust writes, or that it reads."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from .. import ir


def has_one_way_variants(declaration: ir.Declaration) -> bool:
    return any(
        shape.is_unwritten
        or (isinstance(shape, ir.Enum | ir.UnitEnum) and shape.rust_names)
        or (isinstance(shape, ir.UnitEnum) and shape.unwritten)
        for shape in declaration.shape.walk()
    )


def with_rusts_variants(catalog: ir.Catalog, *, is_written: bool) -> ir.Catalog:
    """With ``is_written``, a variant's other name becomes an alias, so that it is still read."""
    renamer = _Renamer(catalog, is_written)
    for name, declaration in catalog.declarations.items():
        if has_one_way_variants(declaration):
            shape = renamer.enum(renamer.declarations[name].shape)
            renamer.declarations[name] = replace(declaration, shape=shape)
    python = replace(
        catalog.python, attributes=renamer.attributes, members=renamer.members
    )
    return replace(catalog, declarations=renamer.declarations, python=python)


class _Renamer:
    def __init__(self, catalog: ir.Catalog, is_written: bool) -> None:
        self.declarations = dict(catalog.declarations)
        self.attributes = dict(catalog.python.attributes)
        self.members = dict(catalog.python.members)
        self._is_written = is_written

    def enum(self, enum: ir.Shape) -> ir.Shape:
        if self._is_written and enum.is_unwritten:
            enum = replace(enum, is_unsent=True)  # Encoding then refuses it.
        if isinstance(enum, ir.UnitEnum):
            names, aliases = self._names(enum, dict(enum.aliases))
            members = self.members[enum.name].items()
            self.members[enum.name] = {names.get(v, v): member for v, member in members}
            return replace(
                enum,
                values=tuple(names.get(value, value) for value in enum.values),
                order=tuple(names.get(value, value) for value in enum.order),
                other=names.get(enum.other, enum.other),
                aliases=tuple(aliases.items()),
                rust_names=(),
                unsent=enum.unwritten if self._is_written else enum.unsent,
            )
        if not isinstance(enum, ir.Enum):
            return enum
        given = {alias: v.name for v in enum.variants for alias in v.aliases}
        names, aliases = self._names(enum, given)
        variants = []
        for variant in enum.variants:
            name, shape = names.get(variant.name, variant.name), variant.shape
            if name != variant.name:
                for leaf in shape.leaves() if isinstance(shape, ir.Enum) else [shape]:
                    self._rename(leaf, enum.tag, variant.name, name)
            own = tuple(alias for alias in aliases if aliases[alias] == name)
            variants.append(ir.Variant(name, self.enum(shape), variant.is_unit, own))
        other = names.get(enum.other, enum.other)
        return replace(enum, variants=tuple(variants), other=other, rust_names=())

    def _names(
        self, enum: ir.Enum | ir.UnitEnum, aliases: dict[str, Any]
    ) -> tuple[dict[Any, Any], dict[str, Any]]:
        """Return the new name of each variant that gets one, and the new aliases."""
        split = {
            name: rust for name, rust in enum.rust_names if aliases.get(rust) == name
        }
        names = split if self._is_written else {}
        kept = {a: names.get(n, n) for a, n in aliases.items() if split.get(n) != a}
        return names, kept | {str(name): rust for name, rust in names.items()}

    def _rename(self, leaf: ir.Shape, tag: str | None, old: Any, new: Any) -> None:
        """Change the name in the type of one variant."""
        if not isinstance(leaf, ir.Ref):
            return
        declaration = self.declarations[leaf.name]
        match shape := declaration.shape:
            case ir.UnitVariant():
                shape = replace(shape, values=(new,))
            case ir.DataVariant():
                shape = replace(shape, key=new)
            case ir.Struct():
                changes: dict[str, Any] = (
                    {"key": new} if tag is None else {"shape": ir.Literal((new,))}
                )
                key = old if tag is None else tag
                fields = (
                    replace(f, **changes) if f.key == key else f for f in shape.fields
                )
                shape = replace(shape, fields=tuple(fields))
        self.declarations[leaf.name] = replace(declaration, shape=shape)
        if tag is None and old in (attributes := self.attributes.get(leaf.name, {})):
            self.attributes[leaf.name] = {new: attributes[old], **attributes}
