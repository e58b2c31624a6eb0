"""Reading the operations of an OpenAPI 3 document."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ...errors import Place, SerdewireError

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


@dataclass(frozen=True)
class Operation:
    """One method of a path, a webhook or a callback.

    ``method`` is in capitals. ``path`` is a path's template, a webhook's name, or a
    callback's name followed by its operation. The types of inline bodies are named after
    ``name``. ``path_item`` holds the parameters that all methods of the path share.
    """

    method: str
    path: str
    name: str
    is_called_by_server: bool
    element: Element
    path_item: Element

    @property
    def request(self) -> Element | None:
        return self.element.members().get("requestBody")

    @property
    def responses(self) -> dict[str, Element]:
        return self.element.entries("responses")


class Operations:
    """The operations of a document. ``follow`` returns what a part's ``$ref`` leads to."""

    def __init__(self, document: Element, follow: Callable[[Element], Element]) -> None:
        self.document, self._follow = document, follow

    def __iter__(self) -> Iterator[Operation]:
        """Yield the operations of paths and then of webhooks, each before its callbacks."""
        groups = self.document.entries("paths"), self.document.members("webhooks")
        for items, is_webhook in zip(groups, (False, True), strict=True):
            for path, item in items.items():
                item = self.resolved(item)
                for method, element in _by_method(item):
                    name = _name(element, method, path, is_webhook)
                    operation = Operation(method, path, name, is_webhook, element, item)
                    yield from self._with_callbacks(operation, {item.place})

    def resolved(self, part: Element) -> Element:
        """Return a path item, body, parameter or the like, with any ``$ref`` followed."""
        for _ in range(_LONGEST_CHAIN):
            if "$ref" not in part.members():
                return part
            part = self._follow(part)
        raise SerdewireError(part.place, "circular $ref; point it at an object")

    def content(self, part: Element) -> dict[str, Element]:
        """Return the media types of a request body, a response or a parameter."""
        members = self.resolved(part).members("content")
        return {key: self.resolved(media) for key, media in members.items()}

    def _with_callbacks(
        self, caller: Operation, seen: set[Place]
    ) -> Iterator[Operation]:
        """``seen`` holds the path items met so far, since a callback may lead back to one."""
        yield caller
        for key, callback in caller.element.members("callbacks").items():
            for item in map(self.resolved, self.resolved(callback).entries().values()):
                if item.place in seen:
                    continue
                seen.add(item.place)
                for method, element in _by_method(item):
                    operation = Operation(
                        method,
                        f"{key} of {caller.method} {caller.path}",
                        _name(element, method, f"{caller.name} {key}", is_event=True),
                        not caller.is_called_by_server,
                        element,
                        item,
                    )
                    yield from self._with_callbacks(operation, seen)


def _by_method(item: Element) -> list[tuple[str, Element]]:
    usual = [(key, part) for key, part in item.members().items() if key in _METHODS]
    further = item.members("additionalOperations").items()
    return [(key.upper(), part) for key, part in (*usual, *further)]


def _name(operation: Element, method: str, path: str, is_event: bool) -> str:
    given = operation.members().get("operationId")
    if given and pascal(str(given.raw)):
        return pascal(str(given.raw))
    if is_event and method == "POST":
        return pascal(path)
    return pascal(f"{method.lower()} {path.replace('{', ' by ')}")


def pascal(text: str) -> str:
    return "".join(w[0].upper() + w[1:] for w in re.findall(r"[^\W_]+", text))


def media_type_of(key: str) -> str:
    """Return a key of ``content`` without its parameters, such as a charset."""
    return key.partition(";")[0].strip().lower()
