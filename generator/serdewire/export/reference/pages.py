"""Putting together what the page shows for each type."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ... import ir
from ...runtime.cases import Case
from ...schemas.nodes import SchemaSet
from ..links import Links
from .choices import Choices, Value, Variant, enum_notes
from .conditions import Condition, Conditions
from .declared import constant_values, declared_notes
from .directions import Directions
from .examples import Example, Examples
from .markup import breakable, prose, summary
from .objects import Table, Tables
from .subschemas import Subschemas, owner_of
from .type_words import custom_notes, preview, words
from .validity import Validity


class Entry(NamedTuple):
    """What the page shows for one type.

    ``owner`` is the named type whose schema holds it, and ``links`` lead to that one's
    files. At most one of ``words``, ``table``, ``values`` and ``variants`` describes it,
    except that a scalar's constants are ``values`` beside its ``words``.
    """

    name: str
    title: Markup
    kind: str
    is_root: bool
    is_deprecated: bool
    owner: str
    links: Links | None
    doc: Markup
    summary: Markup
    table: Table | None
    conditions: list[Condition]
    examples: list[Example]
    users: list[str]
    use_count: int
    words: Markup = Markup()
    preview: Markup = Markup()
    values: Sequence[Value] = ()
    variants: Sequence[Variant] = ()
    notes: Sequence[Markup] = ()


def entries(
    catalog: ir.Catalog,
    cases: Mapping[str, list[Case]],
    *,
    links: Mapping[str, Links],
    schemas: SchemaSet | None = None,
) -> list[Entry]:
    """Return the entry of each type.

    Made-up examples come from each named type's ``cases``. ``schemas`` are the catalog's
    source, which may require keys that its validators do not.
    """
    writer = _Writer(catalog, cases, links, schemas)
    return [writer.entry(declaration) for declaration in catalog.declarations.values()]


class _Writer:
    def __init__(
        self,
        catalog: ir.Catalog,
        cases: Mapping[str, list[Case]],
        links: Mapping[str, Links],
        schemas: SchemaSet | None,
    ) -> None:
        self._catalog, self._links = catalog, links
        self._subschemas = Subschemas(catalog)
        self._conditions = Conditions(self._subschemas)
        directions, validity = Directions(catalog), Validity(catalog, self._subschemas)
        self._tables = Tables(catalog, self._subschemas, schemas, directions)
        self._choices = Choices(catalog, self._subschemas, self._tables, directions)
        self._examples = Examples(catalog, cases, validity, directions)
        self._users: dict[str, list[str]] = {name: [] for name in catalog.declarations}
        for name in catalog.declarations:
            for used in catalog.uses(name):
                self._users[used].append(name)

    def entry(self, declaration: ir.Declaration) -> Entry:
        name, shape = declaration.name, declaration.shape.plain
        own, owner = self._subschemas.own(declaration), owner_of(declaration)
        table = self._tables.of(declaration)
        entry = Entry(
            name=name,
            title=breakable(name),
            kind="object",
            is_root=declaration.is_root,
            is_deprecated=self._subschemas.is_deprecated(own),
            owner=owner,
            links=self._links.get(owner),
            doc=prose(declaration.doc),
            summary=summary(declaration.doc),
            table=table,
            conditions=[] if table else self._conditions.of_value(own),
            examples=self._examples.of(name),
            users=self._users[name],
            use_count=len(declaration.uses),
        )
        declared = declared_notes(self._catalog, name)
        notes = custom_notes(declaration.shape) + declared
        if isinstance(shape, ir.UnitEnum):
            return entry._replace(
                kind="open enum" if shape.is_open else "enum",
                values=self._choices.values(declaration, shape),
                notes=enum_notes(shape) + notes,
            )
        if isinstance(shape, ir.Enum):
            return entry._replace(
                kind="union",
                variants=self._choices.variants(declaration, shape),
                notes=self._choices.union_notes(shape) + notes,
            )
        if table:
            return entry._replace(notes=notes)
        return entry._replace(
            kind="value",
            words=words(declaration.shape),
            preview=preview(self._catalog, shape),
            values=constant_values(name, self._catalog.constants.of.get(name, ())),
            notes=declared,
        )
