"""What travels on each route of an OpenAPI document, with its schemas as nodes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ...errors import Place, SerdewireError
from ..nodes import Definition, Node
from .operations import Element, Operation, Operations, media_type_of

LOCATIONS = ("path", "query", "querystring", "header", "cookie")
BODY_KEYWORDS = ("schema", "itemSchema")
# OpenAPI says that a parameter or a header with one of these names is ignored.
_IGNORED_HEADERS = ("accept", "content-type", "authorization")


@dataclass(frozen=True)
class Parameter:
    """A parameter of a request, or a header of a response.

    Its value is written either in a ``media_type``, or as text in a ``style``.
    """

    name: str
    location: str
    schema: Node
    is_required: bool
    media_type: str
    style: str
    explode: bool
    place: Place

    @property
    def identity(self) -> tuple[str, str]:
        is_header = self.location == "header"
        return self.location, self.name.lower() if is_header else self.name


@dataclass(frozen=True)
class Body:
    """A body in one media type. ``schemas`` are by their keyword in ``BODY_KEYWORDS``."""

    schemas: dict[str, Node]
    place: Place


@dataclass(frozen=True)
class Message:
    """A request or a response. ``bodies`` are by their media type."""

    parameters: list[Parameter]
    bodies: dict[str, Body]
    needs_body: bool
    place: Place

    @property
    def schemas(self) -> list[Node]:
        of_bodies = (n for body in self.bodies.values() for n in body.schemas.values())
        return [*(parameter.schema for parameter in self.parameters), *of_bodies]


@dataclass(frozen=True)
class Route:
    """An operation, its request, and its responses by status."""

    operation: Operation
    request: Message
    responses: dict[str, Message]

    def __str__(self) -> str:
        return f"{self.operation.method} {self.operation.path}"


class RouteReader:
    """Reads the routes of a document, and adds each of their schemas to ``definitions``.

    ``define`` checks a schema and adds it under a key.
    """

    def __init__(
        self,
        operations: Operations,
        definitions: list[Definition],
        define: Callable[[str, Element], Definition],
    ) -> None:
        self._operations = operations
        self._definitions, self._define = definitions, define
        self._types = {
            definition.node.place: definition.node for definition in definitions
        }
        self._parts: dict[Place, Node] = {}

    def routes(self) -> Iterator[Route]:
        for operation in self._operations:
            responses = operation.responses.items()
            yield Route(
                operation,
                self._request(operation),
                {status: self._response(part) for status, part in responses},
            )

    def _node_of(self, schema: Element) -> Node:
        if (place := schema.place) not in self._parts:
            key = f"Route_{len(self._definitions)}"
            if place in self._types:
                # A reference still leads to the type if that is later split or merged.
                part = Definition(key, Node(place, ref=self._types[place]), "")
                part.node.set_paths()
                self._definitions.append(part)
            else:
                part = self._define(key, schema)
            part.is_root = part.is_body = part.is_route_part = True
            self._parts[place] = part.node
        return self._parts[place]

    def _request(self, operation: Operation) -> Message:
        found = []
        for holder in (operation.path_item, operation.element):
            for part in map(self._operations.resolved, _listed_parameters(holder)):
                match part.raw:
                    case {"name": str(name), "in": str(where)} if where in LOCATIONS:
                        found.append(self._parameter(name, where, part))
                    case _:
                        message = f'a parameter needs a "name", and "in" must be one of {", ".join(LOCATIONS)}'
                        raise SerdewireError(part.place, message)
        place = operation.element.place
        if operation.request is None:
            return Message(_effective(found), {}, False, place)
        body = self._operations.resolved(operation.request)
        return Message(
            _effective(found), self._bodies(body), _flag(body, "required"), place
        )

    def _response(self, response: Element) -> Message:
        resolved = self._operations.resolved
        headers = [
            self._parameter(name, "header", resolved(header))
            for name, header in resolved(response).members("headers").items()
        ]
        return Message(
            _effective(headers), self._bodies(response), False, response.place
        )

    def _bodies(self, message: Element) -> dict[str, Body]:
        found: dict[str, Body] = {}
        for key, media in self._operations.content(message).items():
            parts = media.members()
            schemas = {k: self._node_of(parts[k]) for k in BODY_KEYWORDS if k in parts}
            found.setdefault(media_type_of(key), Body(schemas, media.place))
        return found

    def _parameter(self, name: str, location: str, part: Element) -> Parameter:
        content = self._operations.content(part)
        media_type, holder = next(iter(content.items()), ("", part))
        schema = holder.members().get("schema", Element(True, holder.place))
        usual_style = "simple" if location in ("path", "header") else "form"
        style = str(_given(part, "style", usual_style))
        return Parameter(
            name,
            location,
            self._node_of(schema),
            location == "path" or _flag(part, "required"),
            media_type_of(media_type),
            style,
            _flag(part, "explode", style in ("form", "cookie")),
            part.place,
        )


def _listed_parameters(holder: Element) -> list[Element]:
    listed, place = _given(holder, "parameters", []), holder.place.child("parameters")
    if not isinstance(listed, list):
        raise SerdewireError(place, "OpenAPI needs a list here")
    return [Element(raw, place.child(index)) for index, raw in enumerate(listed)]


def _effective(parameters: list[Parameter]) -> list[Parameter]:
    """Leave out the parameters that are ignored, or that a later one overrides."""
    found = {parameter.identity: parameter for parameter in parameters}
    for name in _IGNORED_HEADERS:
        found.pop(("header", name), None)
    return list(found.values())


def _given(part: Element, key: str, default: object) -> object:
    member = part.members().get(key)
    return default if member is None or member.raw is None else member.raw


def _flag(part: Element, key: str, default: bool = False) -> bool:
    if not isinstance(value := _given(part, key, default), bool):
        raise SerdewireError(part.place.child(key), "OpenAPI needs true or false here")
    return value
