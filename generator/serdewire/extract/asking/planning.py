"""Which snippets the open questions need, and their Rust."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from ...common import graph
from ..rust.attributes import DEFAULT
from ..rust.index import identifier
from ..rust.model import Type, Variant
from ..translate import Translator
from ..translate.drafts import FieldQuestion, references, walk

_MOST_HOLDERS = 3


class Plan:
    """Each method returns a snippet's Rust, or None where there can be no such snippet."""

    def __init__(
        self, translator: Translator, crate_name: Callable[[str], str]
    ) -> None:
        self._translator, self._index = translator, translator.index
        self._path = cache(lambda rust: self._index.public_path(rust, crate_name))
        self._users: dict[Type, list[Type]] = {}
        for owner, schema in translator.definitions.items():
            asked = (translator.forms.get(id(part)) for part in walk(schema))
            declared = [q.declared for q in asked if q and q.declared]
            for used in (t for part in (schema, *declared) for t in references(part)):
                self._users.setdefault(used, []).append(owner)

    def snippets(self) -> list[str]:
        found: list[str | None] = []
        translator = self._translator
        for question in (
            *translator.forms.values(),
            *translator.flattened_maps.values(),
        ):
            found += [self.read(chain[0]) for chain in self.holders(question.owner)]
            built = question.item.variants if question.item else [question.variant]
            found += [self.variant(question.owner, v) for v in built if v]
        for asked in self._translator.fields.values():
            found += [self.read(chain[0]) for chain in self.holders(asked.owner)]
            found += [self.field(asked), self.default(asked)]
        return sorted(set(filter(None, found)))

    def writes(self, rust: Type) -> bool:
        return self._translator.implements(rust, "serialize")

    def _reads(self, rust: Type) -> bool:
        return self._translator.implements(rust, "deserialize")

    def holders(self, owner: Type) -> list[list[Type]]:
        """Return ways to reach a type with an input: chains of types that end in it.

        Each holds the next, and the first is public. So a private type can be asked too.
        """
        chains = {owner: [owner]}
        for rust in graph.reachable([owner], lambda t: self._users.get(t, ())):
            for user in self._users.get(rust, ()):
                chains.setdefault(user, [user, *chains[rust]])
            if rust == owner and self.read(owner) and self.writes(owner):
                return [[owner]]
        found = [chain for rust, chain in chains.items() if self.read(rust)]
        return sorted(found, key=lambda chain: not self.writes(chain[0]))[
            :_MOST_HOLDERS
        ]

    def read(self, rust: Type) -> str | None:
        """Read a value and write it back. A type that cannot be written gives no text."""
        path = self._path(rust)
        if path is None or not self._reads(rust):
            return None
        if self.writes(rust):
            return f"write(&read::<{path}>(input)?)"
        return f"read::<{path}>(input).map(|_| String::new())"

    def variant(self, rust: Type, variant: Variant) -> str | None:
        """Build a variant from its fields, and write it and them."""
        path, fields = self._path(rust), variant.body.fields
        if path is None or not self.writes(rust):
            return None
        if not all(self.writes(f.type) and self._reads(f.type) for f in fields):
            return None
        given = ", ".join(f"{identifier(f.name)}: fields.next()?" for f in fields)
        return (
            f"type T = {path}; let mut fields = Fields::new(input)?; "
            f"let made = T::{identifier(variant.name)} {{ {given} }}; fields.finish(&made)"
        )

    def field(self, question: FieldQuestion) -> str | None:
        """Read a struct, and write one of its public fields even if it would skip it."""
        owner, field = question.owner, question.field
        item = self._index.item(owner)
        is_own = item and any(
            f.source == field.source and f.name == field.name for f in item.body.fields
        )
        if not (
            is_own and field.is_public and self.read(owner) and self._is_plain(question)
        ):
            return None
        return f"write(&read::<{self._path(owner)}>(input)?.{identifier(field.name)})"

    def default(self, question: FieldQuestion) -> str | None:
        """Write the ``Default`` of a field's type, if that is the field's default."""
        rust = self._translator.bare(question.field.type)
        item, path = self._index.item(rust), self._path(rust)
        is_used = question.field.serde.default == DEFAULT
        if not (
            is_used and path and item and item.has_default and self._is_plain(question)
        ):
            return None
        return f"write(&<{path} as Default>::default())"

    def _is_plain(self, question: FieldQuestion) -> bool:
        """Tell whether a field is written as its type writes itself."""
        field = question.field
        return not field.serde.has_functions and self.writes(field.type)
