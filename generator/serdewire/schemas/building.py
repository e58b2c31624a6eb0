"""Building the nodes of a checked schema, whose references are resolved later."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..errors import Notice, Place, SerdewireError
from . import checks, dialects, xserde
from .documents import Document, Documents, as_object
from .dynamic import DynamicReferences
from .nodes import Definition, Node
from .openapi.nullable import NULLABLE
from .openapi.tags import DISCRIMINATOR, Discriminator

REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")


class Reference(NamedTuple):
    """A reference that waits to be resolved.

    In the mapping of a discriminator, ``keyword`` is the tag.
    """

    node: Node
    keyword: str
    text: str
    base: str
    document: Document


class Builder:
    """Builds nodes, and collects the references that the loader then resolves.

    ``by_identity`` has the node of each schema object, by that object's ``id()``.
    """

    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self.definitions: list[Definition] = []
        self.notices: list[Notice] = []
        self.references: list[Reference] = []
        self.mappings: list[Reference] = []
        self.default_mappings: list[Reference] = []
        self.discriminated: list[Node] = []
        self.dynamic = DynamicReferences()
        self.by_identity: dict[int, Node] = {}

    def define(
        self, raw: Any, place: Place, base: str, document: Document, key: str
    ) -> Definition:
        node = Node(place)
        node.owner = node
        definition = Definition(key, node, document.stem)
        self.definitions.append(definition)
        self._fill(node, raw, base, document)
        return definition

    def _fill(self, node: Node, raw: Any, base: str, document: Document) -> None:
        place = node.place
        if isinstance(raw, bool):
            node.literal = raw
        elif isinstance(raw, dict):
            self.by_identity[id(raw)] = node
            node.serde = xserde.of_schema(raw, place)
            warnings = filter(None, map(checks.keyword_warning, raw))
            self.notices += [Notice(place, warning) for warning in warnings]
            base = self._documents.enter(raw, base, document, place)
            # OpenAPI 3.0 reads $ref as the drafts before 2019 do.
            is_old = document.draft.startswith("draft") or document.openapi[:3] == "3.0"
            normalised = dialects.normalise_keywords(raw, ref_stands_alone=is_old)
            for keyword, written_as, value in normalised:
                value = self._keyword_value(
                    node, keyword, written_as, value, base, document
                )
                node.keywords[keyword] = value
            self._add_openapi_keywords(node, raw, base, document)
            self.dynamic.add_node(node, raw, base)
            keywords = [key for key in REFERENCES if isinstance(raw.get(key), str)]
            for keyword in keywords:
                holder = (
                    node if keyword == keywords[0] else _add_to_all_of(node, keyword)
                )
                self.references.append(
                    Reference(holder, keyword, raw[keyword], base, document)
                )
            for keyword in dialects.DEFINITIONS:
                group = raw.get(keyword)
                for key in group if isinstance(group, dict) else ():
                    raw[keyword][key] = inner = as_object(raw[keyword][key])
                    self.define(inner, place.child(keyword, key), base, document, key)
        else:
            raise SerdewireError(place, "a schema must be an object or a boolean")
        node.serde |= document.overlay.pop(place.pointer, {})
        checks.check_placement(node)
        for key in xserde.ON_DEFINITIONS if node.path else ():
            if key in node.serde:
                message = (
                    f"x-serde {key} is ignored; it belongs on a definition or a root"
                )
                self.notices.append(Notice(place, message))

    def _keyword_value(
        self,
        node: Node,
        keyword: str,
        written_as: str,
        value: Any,
        base: str,
        document: Document,
    ) -> Any:
        def child(raw: Any, *steps: str | int) -> Node:
            inner = Node(
                node.place.child(written_as, *steps), (*node.path, keyword, *steps)
            )
            inner.owner = node.owner
            self._fill(inner, raw, base, document)
            return inner

        if keyword == written_as:
            dialects.check_newer_keyword(keyword, value, document.draft, node.place)
        return dialects.map_subschemas(keyword, value, child)

    def _add_openapi_keywords(
        self, node: Node, raw: dict[str, Any], base: str, document: Document
    ) -> None:
        """Keep the keywords that ``openapi.normalise`` rewrites, in any draft."""
        if raw.get(NULLABLE) is True:
            node.keywords[NULLABLE] = True
        elif raw.get(NULLABLE, False) is not False:
            message = "is ignored; it must be true or false"
            self.notices.append(Notice(node.place.child(NULLABLE), message))
        if DISCRIMINATOR not in raw:
            return
        given, place = raw[DISCRIMINATOR], node.place.child(DISCRIMINATOR)
        match {"propertyName": given} if isinstance(given, str) else given:
            case {"propertyName": str(key), **rest} if isinstance(
                mapping := rest.get("mapping") or {}, dict
            ):
                node.keywords[DISCRIMINATOR] = Discriminator(key, place)
                self.discriminated.append(node)
                self.mappings += [
                    Reference(node, tag, text, base, document)
                    for tag, text in mapping.items()
                    if isinstance(text, str)
                ]
                if isinstance(text := rest.get("defaultMapping"), str):
                    entry = Reference(node, "defaultMapping", text, base, document)
                    self.default_mappings.append(entry)
            case _:
                message = (
                    "is ignored; it needs a propertyName, and any mapping is an object"
                )
                self.notices.append(Notice(place, message))


def _add_to_all_of(node: Node, keyword: str) -> Node:
    """Add a node to an ``allOf``, to hold a second reference of the same schema."""
    parts = node.keywords.setdefault("allOf", [])
    part = Node(node.place.child(keyword), (*node.path, "allOf", len(parts)))
    part.owner = node.owner
    parts.append(part)
    return part
