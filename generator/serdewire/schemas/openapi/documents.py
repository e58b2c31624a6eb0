"""Finding the schemas in an OpenAPI 3 document, and naming them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from ...errors import Notice, Place
from ..dialects import DOCUMENTATION, SCHEMA_LISTS, walk
from .operations import Element, Operations, media_type_of, pascal

JSON_MEDIA_TYPE = re.compile(r"[^/]+/(.+\+)?json|\*/\*|application/\*")


def components(document: Element) -> dict[str, Element]:
    return document.members("components", "schemas")


def descendants(document: Element, name: str) -> dict[str, Element]:
    """Return the components that extend the one called ``name``, at any depth."""
    found: dict[str, Element] = {}
    pending = [name]
    for parent in pending:
        for key, schema in components(document).items():
            parts = schema.raw.get("allOf") if isinstance(schema.raw, dict) else None
            if key not in found and any(
                isinstance(part, dict)
                and part.get("$ref") == f"#/components/schemas/{parent}"
                for part in (parts if isinstance(parts, list) else ())
            ):
                found[key] = schema
                pending.append(key)
    return found


class Bodies:
    """The request and response bodies whose schemas are written inline."""

    def __init__(self, operations: Operations) -> None:
        document = operations.document
        self.named: list[tuple[str, Element]] = []
        self.components: set[str] = set()  # The pointers of components used as a body.
        self.patches: set[Place] = set()  # The schemas that are a PATCH's request.
        self._document, self._operations = document, operations
        self._taken = {pascal(key) for key in components(document)}
        self._references = {
            f"#{c.place.pointer}" for c in components(document).values()
        }
        self._seen: set[Place] = set()
        self._other_media: dict[str, None] = {}
        for key, media in document.members("components", "mediaTypes").items():
            parts = self._unseen_members(operations.resolved(media))
            for keyword, suffix in (("schema", ""), ("itemSchema", "Item")):
                if keyword in parts:
                    self._add_schemas(pascal(key) + suffix, {"": parts[keyword]})
        for group, role in (("requestBodies", "Request"), ("responses", "Response")):
            for key, body in document.members("components", group).items():
                name = pascal(key)
                has_role = name.removesuffix("Body").endswith(role)
                self._add_body(name if has_role else name + role, body)
        for operation in operations:
            if operation.request:
                self._add_body(f"{operation.name}Request", operation.request)
                if operation.method == "PATCH":
                    self.patches.update(self._schemas_of(operation.request))
            for status, response in operation.responses.items():
                suffix = {"200": "", "default": "Default"}.get(status, status.upper())
                self._add_body(f"{operation.name}Response{suffix}", response)

    def notices(self) -> list[Notice]:
        if not self._other_media:
            return []
        message = f"bodies in {', '.join(self._other_media)} are not JSON; passed over"
        return [Notice(self._document.place, message)]

    def _schemas_of(self, body: Element) -> Iterator[Place]:
        """Yield where each JSON schema of a body stands, or the component that it names."""
        for key, media in self._operations.content(body).items():
            schema = media.members().get("schema")
            if schema and JSON_MEDIA_TYPE.fullmatch(media_type_of(key)):
                if self._names_a_component(schema):
                    yield Place(schema.place.file, unquote(schema.raw["$ref"][1:]))
                else:
                    yield schema.place

    def _unseen_members(self, media: Element) -> dict[str, Element]:
        """Return the members of a media type, unless another body has used it already."""
        is_new = media.place not in self._seen
        self._seen.add(media.place)
        return media.members() if is_new else {}

    def _add_body(self, name: str, body: Element) -> None:
        schemas: dict[str, Element] = {}
        items: dict[str, Element] = {}
        for key, media in self._operations.content(body).items():
            media_type, parts = media_type_of(key), self._unseen_members(media)
            schema = parts.get("schema")
            if schema and JSON_MEDIA_TYPE.fullmatch(media_type):
                schemas.setdefault(media_type, schema)
            elif schema and _has_structure(schema.raw):
                self._other_media[media_type] = None
            if "itemSchema" in parts:
                items.setdefault(media_type, parts["itemSchema"])
        self._add_schemas(name, schemas)
        self._add_schemas(f"{name}Item", items)

    def _add_schemas(self, name: str, schemas: dict[str, Element]) -> None:
        """Name the schemas of one body, which are given by their media type."""
        earlier: list[Any] = []
        for media_type in sorted(schemas, key=lambda t: (t != "application/json", t)):
            schema = schemas[media_type]
            if self._names_a_component(schema):
                self.components.add(unquote(schema.raw["$ref"][1:]))
            elif schema.raw not in earlier:
                suffix = pascal(media_type.partition("/")[2]) if earlier else ""
                if name + suffix in self._taken:
                    suffix += "Body"
                self.named.append((name + suffix, schema))
            earlier.append(schema.raw)

    def _names_a_component(self, schema: Element) -> bool:
        raw = schema.raw
        return (
            isinstance(raw, dict)
            and raw.keys() - DOCUMENTATION == {"$ref"}
            and unquote(str(raw["$ref"])) in self._references
            and schema.place.file == self._document.place.file
        )


def _has_structure(raw: Any) -> bool:
    """Tell whether a body that is not JSON declares fields, which then get no type."""
    keywords = {"properties", "items", *SCHEMA_LISTS}
    return isinstance(raw, dict) and not keywords.isdisjoint(raw)


def use_numeric_bounds(schema: Any) -> None:
    """Rewrite OpenAPI 3.0's boolean ``exclusiveMinimum`` and ``exclusiveMaximum`` in place."""
    for inner in walk(schema):
        for bound in ("minimum", "maximum"):
            exclusive = f"exclusive{bound.title()}"
            if isinstance(inner.get(exclusive), bool):
                if inner.pop(exclusive) and bound in inner:
                    inner[exclusive] = inner.pop(bound)
