"""One crate from two accounts of it: rustdoc's, and the expanded source.

The source decides which types, fields and variants there are, and gives their attributes.
rustdoc cannot: it drops serde's attributes since Rust 1.96, and it turns on ``cfg(doc)``.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ...common.textfiles import label
from ...errors import SerdewireError
from ...rust import Packages, Program
from .attributes import ContainerAttributes, FieldAttributes, VariantAttributes
from .expanded import Declaration, Expanded
from .model import Body, Crate, Field, Item, Type, Variant
from .rustdoc import Documented
from .surroundings import Surroundings


def load_crate(program: Program, package: str) -> Crate:
    """Return one of the libraries that a program depends on."""
    packages, expand = program.resolution.packages, partial(program.expand, package)
    return read_crate(packages, package, program.document(package), expand)


def read_crate(
    packages: Packages, package: str, document: Any, expand: Callable[..., str]
) -> Crate:
    """Return a package's library. ``expand`` gives its source, under further flags for rustc."""
    name = packages.library_name(package)
    source = Expanded(name, expand())
    surroundings = Surroundings(packages, package, source.modules)
    documented = Documented(document, surroundings)
    crate = documented.crate
    for path, item in list(crate.items.items()):
        holders = {path[:length] for length in range(1, len(path) + 1)}
        depends_on_doc = not holders.isdisjoint(documented.depends_on_doc)
        if path in source.types:
            _Joiner(item, source, surroundings, depends_on_doc).join()
        elif source.has_errors and _has_serde(item) and not depends_on_doc:
            message = f"{path[-1]} has syntax that serdewire's parser does not know"
            raise SerdewireError(
                item.source, f"{message}; try a newer tree-sitter-rust"
            )
        else:
            del crate.items[path]
    crate.warnings += [
        f"{label(surroundings.folder)}: {'::'.join(path)} is left out, since "
        "cfg(not(doc)) hides it from rustdoc"
        for path in source.derived
        if path in source.types and path not in crate.items
    ]
    if _may_differ_in_release(crate):
        _note_release(crate, source, Expanded(name, expand("-Cdebug-assertions=off")))
    return crate


def _has_serde(item: Item) -> bool:
    return (item.serialize, item.deserialize) != ("none", "none")


def _own_deprecation(
    member: Field | Variant | None, holder: Item | Variant
) -> str | None:
    """rustdoc repeats the deprecation of a type or a variant on each of its members."""
    is_own = member is not None and member.deprecated != holder.deprecated
    return member.deprecated if member and is_own else None


class _Joiner:
    """Brings one of rustdoc's items into line with its declaration."""

    def __init__(
        self,
        item: Item,
        source: Expanded,
        surroundings: Surroundings,
        depends_on_doc: bool,
    ) -> None:
        self._item, self._source, self._surroundings = item, source, surroundings
        self._depends_on_doc = depends_on_doc

    def join(self) -> None:
        item, declared = self._item, self._source.types[self._item.path]
        item.serde = ContainerAttributes.parse(declared.serde)
        item.non_exhaustive, item.checks = declared.non_exhaustive, declared.checks
        derived = self._source.derived.get(item.path, {})
        if item.serialize == "none" and "Serialize" in derived:
            item.serialize = "derived"
        if item.deserialize == "none" and "Deserialize" in derived:
            item.deserialize = "derived"
        if item.kind == "alias":
            item.target = self._type(declared.type, item.target)
        elif item.kind == "struct":
            item.body = self._body(declared, item.body, item)
        else:
            item.variants = tuple(self._variants(declared))
        self._drop_unseen_skips()

    def _variants(self, declared: Declaration) -> Iterator[Variant]:
        documented, number = {v.name: v for v in self._item.variants}, -1
        for member in declared.members:
            known = documented.get(member.name)
            number += 1
            if member.value and known:
                number = known.discriminant
            elif member.value:
                with suppress(ValueError):
                    number = int(member.value, 0)
            source = known.source if known else self._item.source
            documented_body = known.body if known else Body()
            body = self._body(member, documented_body, known or self._item)
            public = tuple(replace(field, is_public=True) for field in body.fields)
            yield Variant(
                name=member.name,
                body=replace(body, fields=public),
                serde=VariantAttributes.parse(member.serde),
                doc=known.doc if known else "",
                source=source,
                discriminant=number,
                non_exhaustive=member.non_exhaustive,
                deprecated=_own_deprecation(known, self._item),
            )

    def _body(self, declared: Declaration, body: Body, holder: Item | Variant) -> Body:
        documented = {field.name: field for field in body.fields}
        if declared.style == "tuple" and len(declared.members) != len(documented):
            documented = {}  # The positions have shifted.
        fields = []
        for member in declared.members:
            known = documented.get(member.name)
            field = Field(
                name=member.name,
                type=self._type(member.type, known.type if known else None),
                serde=FieldAttributes.parse(member.serde),
                doc=known.doc if known else "",
                source=known.source if known else holder.source,
                is_public=member.is_public,
                deprecated=_own_deprecation(known, holder),
                checks=member.checks,
            )
            fields.append(field)
        return Body(declared.style, tuple(fields))

    def _type(self, written: Type, documented: Type | None) -> Type:
        """Return rustdoc's type, unless it saw none, or may have seen another one."""
        if documented and not self._depends_on_doc:
            return documented
        item = self._item
        given = {"Self", *item.parameters}
        found = self._surroundings.resolved(item.path[:-1], written, given)
        is_certain = not any(
            part.kind == "opaque" or (part.kind == "constant" and not part.value)
            for part in found.walk()
        )
        if documented and (not is_certain or str(found) == str(documented)):
            return documented
        return found

    def _drop_unseen_skips(self) -> None:
        """Forget each ``skip_serializing_if`` that the derive never saw.

        A macro such as ``skip_serializing_none`` adds them too late if it stands below
        the derive. The attribute is then in the source, but the impl does not test it.
        """
        item = self._item
        if item.serde.into_type or item.serde.transparent:
            return
        if not any(field.serde.skip_serializing_if for field in item.fields):
            return
        if (tested := self._source.skip_tests(item.path)) is None:
            return

        def as_derived(variant: str, body: Body) -> Body:
            fields = [
                (
                    field
                    if (variant, field.name) in tested or field.serde.skip_serializing
                    else replace(
                        field, serde=replace(field.serde, skip_serializing_if=None)
                    )
                )
                for field in body.fields
            ]
            return replace(body, fields=tuple(fields))

        item.body = as_derived("", item.body)
        item.variants = tuple(
            replace(variant, body=as_derived(variant.name, variant.body))
            for variant in item.variants
        )


def _may_differ_in_release(crate: Crate) -> bool:
    """Tell whether a second expansion is worth its time."""
    derived = (
        i for i in crate.items.values() if "derived" in (i.serialize, i.deserialize)
    )
    files = {item.source.file for item in derived}
    return any(b"debug_assertions" in f.read_bytes() for f in files if f.is_file())


def _note_release(crate: Crate, debug: Expanded, release: Expanded) -> None:
    for path, item in crate.items.items():
        found = _differences(path[-1], debug.types[path], release.types.get(path))
        item.caveats += [f"{text}; the schema follows a debug build" for text in found]


def _differences(
    name: str, debug: Declaration | None, release: Declaration | None
) -> Iterator[str]:
    if debug is None or release is None:
        present = debug or release
        if present and not FieldAttributes.parse(present.serde).is_skipped:
            yield f"only {'debug' if debug else 'release'} builds have {name}"
        return
    if (debug.serde, debug.type) != (release.serde, release.type):
        yield f"{name} has another type or other attributes in release builds"
    ours, theirs = ({m.name: m for m in each.members} for each in (debug, release))
    for key in ours | theirs:
        yield from _differences(f"{name}.{key}", ours.get(key), theirs.get(key))
