"""Finding the schemas in an OpenAPI 3 document, and naming them."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from ...errors import Notice, Place, SerdewireError
from ..dialects import DOCUMENTATION, SCHEMA_LISTS, walk

_METHODS = (
    "get",
    "put",
    "post",
    "delete",
    "options",
    "head",
    "patch",
    "trace",
    "query",
)
_JSON_MEDIA_TYPE = re.compile(r"[^/]+/(.+\+)?json|\*/\*|application/\*")
_LONGEST_CHAIN = 32


@dataclass(frozen=True)
class Element:
    """A value in a file, and its place there."""

    raw: Any
    place: Place

    def members(self, *keys: str) -> dict[str, Element]:
        """Return the members of the object that ``keys`` lead to, if it is there."""
        raw, place = self.raw, self.place
        for key in (*keys, None):
            if raw is not None and not isinstance(raw, dict):
                raise SerdewireError(place, "OpenAPI needs an object here")
            if key is not None:
                raw, place = (raw or {}).get(key), place.child(key)
        return {
            key: Element(item, place.child(key)) for key, item in (raw or {}).items()
        }

    def entries(self, *keys: str) -> dict[str, Element]:
        """Return the members of an object that may hold extensions too, without those."""
        members = self.members(*keys)
        return {key: part for key, part in members.items() if key[:2] != "x-"}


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
    """The request and response bodies whose schemas are written inline.

    ``follow`` returns what the ``$ref`` of a path item, a body or a media type leads to.
    """

    def __init__(self, document: Element, follow: Callable[[Element], Element]) -> None:
        self.named: list[tuple[str, Element]] = []
        self.components: set[str] = set()  # The pointers of components used as a body.
        self._document, self._follow = document, follow
        self._taken = {_pascal(key) for key in components(document)}
        self._references = {
            f"#{c.place.pointer}" for c in components(document).values()
        }
        self._seen: set[Place] = set()
        self._other_media: dict[str, None] = {}
        for key, media in document.members("components", "mediaTypes").items():
            parts = found.members() if (found := self._resolved(media)) else {}
            for keyword, suffix in (("schema", ""), ("itemSchema", "Item")):
                if keyword in parts:
                    self._add_schemas(_pascal(key) + suffix, {"": parts[keyword]})
        for group, role in (("requestBodies", "Request"), ("responses", "Response")):
            for key, body in document.members("components", group).items():
                name = _pascal(key)
                has_role = name.removesuffix("Body").endswith(role)
                self._add_body(name if has_role else name + role, body)
        for path, item in document.entries("paths").items():
            self._add_path(item, path)
        for key, item in document.members("webhooks").items():
            self._add_path(item, key, is_event=True)

    def notices(self) -> list[Notice]:
        if not self._other_media:
            return []
        message = f"bodies in {', '.join(self._other_media)} are not JSON; passed over"
        return [Notice(self._document.place, message)]

    def _resolved(self, part: Element) -> Element | None:
        """Follow references. Return None for a part that was visited before."""
        for _ in range(_LONGEST_CHAIN):
            if "$ref" not in part.members():
                is_new = part.place not in self._seen
                self._seen.add(part.place)
                return part if is_new else None
            part = self._follow(part)
        raise SerdewireError(part.place, "circular $ref; point it at an object")

    def _add_path(self, item: Element, path: str, is_event: bool = False) -> None:
        members = found.members() if (found := self._resolved(item)) else {}
        operations = [(key, part) for key, part in members.items() if key in _METHODS]
        further = found.members("additionalOperations") if found else {}
        operations += [(key.lower(), part) for key, part in further.items()]
        for method, operation in operations:
            given = operation.members().get("operationId")
            if given and _pascal(str(given.raw)):
                name = _pascal(str(given.raw))
            elif is_event and method == "post":
                name = _pascal(path)
            else:
                name = _pascal(f"{method} {path.replace('{', ' by ')}")
            self._add_operation(operation, name)

    def _add_operation(self, operation: Element, name: str) -> None:
        if request := operation.members().get("requestBody"):
            self._add_body(f"{name}Request", request)
        for status, response in operation.entries("responses").items():
            suffix = {"200": "", "default": "Default"}.get(status, status.upper())
            self._add_body(f"{name}Response{suffix}", response)
        for key, callback in operation.members("callbacks").items():
            found = self._resolved(callback)
            for item in found.entries().values() if found else ():
                self._add_path(item, f"{name} {key}", is_event=True)

    def _add_body(self, name: str, body: Element) -> None:
        schemas: dict[str, Element] = {}
        items: dict[str, Element] = {}
        found = self._resolved(body)
        for key, media in found.members("content").items() if found else ():
            media_type = key.partition(";")[0].strip().lower()
            parts = own.members() if (own := self._resolved(media)) else {}
            schema = parts.get("schema")
            if schema and _JSON_MEDIA_TYPE.fullmatch(media_type):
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
                suffix = _pascal(media_type.partition("/")[2]) if earlier else ""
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


def _pascal(text: str) -> str:
    return "".join(w[0].upper() + w[1:] for w in re.findall(r"[^\W_]+", text))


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
