"""Which new route, response and body each old one has become, and which are gone."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import PurePath
from typing import Any

from ...errors import Place
from ...schemas.nodes import Node
from ...schemas.openapi.documents import JSON_MEDIA_TYPE
from ...schemas.openapi.routes import LOCATIONS, Body, Message, Route
from ...settings import DIRECTIONS
from ..findings import Finding, LocatedFinding
from ..roles import REQUEST, RESPONSE, Role
from ..wording import show, with_sides
from . import parameters


@dataclass(frozen=True)
class Part:
    """A part of a route, such as its "response 200", and the role of what travels there."""

    route: str
    title: str
    role: Role

    def __str__(self) -> str:
        return f"{self.route} ({self.title})" if self.title else self.route


@dataclass(frozen=True)
class SchemaPair:
    """The old and the new schema of a part, and the directions in which to compare them."""

    part: Part
    old: Node
    new: Node
    directions: tuple[str, ...] = DIRECTIONS


def roles_of(route: Route) -> tuple[Role, Role]:
    """Return the role of a route's request, and that of its responses.

    A role says who sends, so the request of a webhook counts as a response.
    """
    is_reversed = route.operation.is_called_by_server
    return (RESPONSE, REQUEST) if is_reversed else (REQUEST, RESPONSE)


def compare_routes(
    old: list[Route], new: list[Route]
) -> Iterator[SchemaPair | LocatedFinding]:
    """Yield the schemas to compare, and the findings that need no comparison of schemas."""
    for before, after in _paired(old, new):
        if after is None:
            part = Part(str(before), "", REQUEST)
            message, place = "this route is gone", before.operation.element.place
            finding = _finding("route-removed", "backward", part, message, place)
            yield LocatedFinding(replace(finding, witness=_call(before)), is_new=False)
        else:
            yield from _RouteComparer(before, after).compare()


def _paired(old: list[Route], new: list[Route]) -> Iterator[tuple[Route, Route | None]]:
    """Pair routes one to one. Several documents may have the same method and path."""

    def exact(route: Route) -> Hashable:
        return route.operation.is_called_by_server, str(route)

    def in_document(route: Route) -> Hashable:
        file = route.operation.element.place.file.rpartition(":")[2]
        return PurePath(file).stem, exact(route)

    def without_names(route: Route) -> Hashable:
        template = parameters.PLACEHOLDER.sub("{}", str(route))
        return route.operation.is_called_by_server, template

    keys: tuple[Callable[[Route], Hashable], ...] = in_document, exact, without_names
    for key in keys:
        free: dict[Hashable, list[Route]] = {}
        for route in new:
            free.setdefault(key(route), []).append(route)
        waiting, old = old, []
        for route in waiting:
            if candidates := free.get(key(route)):
                yield route, candidates.pop(0)
            else:
                old.append(route)
        new = [route for routes in free.values() for route in routes]
    yield from ((route, None) for route in old)


class _RouteComparer:
    def __init__(self, old: Route, new: Route) -> None:
        self._old, self._new = old, new

    def compare(self) -> Iterator[SchemaPair | LocatedFinding]:
        old, new, route = self._old.request, self._new.request, str(self._new)
        role, answers_role = roles_of(self._new)
        part = Part(route, "request body", role)
        for where in LOCATIONS:
            title = f"{where} parameters"
            yield from self._parameters(Part(route, title, role), where, old, new)
        yield from self._bodies(part, old, new, "backward")
        if old.needs_body != new.needs_body:
            direction = "backward" if new.needs_body else "forward"
            message = "the reader needs a body, which the writer can leave out"
            yield self._located("body-required", direction, part, message, new.place)
        yield from self._responses(answers_role)

    def _responses(self, role: Role) -> Iterator[SchemaPair | LocatedFinding]:
        old, new, route = self._old.responses, self._new.responses, str(self._new)
        added = [s for s in new if _is_success(s) and not _response_for(old, s)]
        for status in {**old, **new}:
            part = Part(route, f"response {status}", role)
            before, after = _response_for(old, status), _response_for(new, status)
            if before and not after and _is_success(status):
                message = f"the reader expects the status {status}, which the writer no longer sends"
                gone = self._located(
                    "response-removed",
                    "forward",
                    part,
                    message,
                    before.place,
                    status=status,
                )
                yield gone._replace(is_new=False)
                # Waiving the new status must not hide a change to what comes with it.
                after = new[added[0]] if len(added) == 1 else None
            if before and after:
                headers = replace(part, title=f"headers of {part.title}")
                yield from self._parameters(headers, "header", before, after)
                yield from self._bodies(part, before, after, "forward", status=status)

    def _bodies(
        self, part: Part, old: Message, new: Message, direction: str, **where: str
    ) -> Iterator[SchemaPair | LocatedFinding]:
        """``direction`` is the one in which an old caller meets the new version."""
        for media_type, before in old.bodies.items():
            after = _body_for(new.bodies, media_type)
            # A caller may send any type of a range, so the new range must cover it.
            is_covered = any(fnmatchcase(media_type, key) for key in new.bodies)
            if after is None or (direction == "backward" and not is_covered):
                message = f"there is no longer a body of the type {show(media_type)}"
                gone = self._located(
                    "body-removed",
                    direction,
                    part,
                    message,
                    before.place,
                    **where,
                    mediaType=media_type,
                )
                yield gone._replace(is_new=False)
                after = after or _other_json(new.bodies, media_type, old.bodies)
            if after is not None:
                yield from _schemas_of_bodies(part, before, after)

    def _parameters(
        self, part: Part, location: str, old: Message, new: Message
    ) -> Iterator[SchemaPair | LocatedFinding]:
        ours, theirs = (
            [p for p in m.parameters if p.location == location] for m in (old, new)
        )
        if not ours and not theirs:
            return
        paths = self._old.operation.path, self._new.operation.path
        before = parameters.under_new_names(ours, theirs, paths)
        after = {parameter.name: parameter for parameter in theirs}
        for rule, message, place in parameters.changes(before, after):
            for direction in DIRECTIONS:
                finding = _finding(rule, direction, part, message, place)
                yield LocatedFinding(finding, is_new=True)
        sent, taken = parameters.as_objects(before, after, (old.place, new.place))
        yield SchemaPair(part, sent, taken, ("backward",))
        sent, taken = parameters.as_objects(after, before, (new.place, old.place))
        yield SchemaPair(part, taken, sent, ("forward",))

    def _located(
        self,
        rule: str,
        direction: str,
        part: Part,
        message: str,
        place: Place,
        **where: str,
    ) -> LocatedFinding:
        finding = _finding(rule, direction, part, with_sides(message, direction), place)
        return LocatedFinding(
            replace(finding, witness=_call(self._new) | where), is_new=True
        )


def _schemas_of_bodies(part: Part, old: Body, new: Body) -> Iterator[SchemaPair]:
    """A body with no schema may hold anything."""
    for keyword in {**old.schemas, **new.schemas}:
        before, after = (b.schemas.get(keyword, Node(b.place)) for b in (old, new))
        yield SchemaPair(part, before, after)


def _is_success(status: str) -> bool:
    return status.startswith("2")


def _response_for(responses: Mapping[str, Message], status: str) -> Message | None:
    """Return the response that covers a status: its own, its range's, or the default.

    Where a success is listed, the default is taken to be for errors only.
    """
    covering = [status, f"{status[:1]}XX", f"{status[:1]}xx"]
    if not (_is_success(status) and any(map(_is_success, responses))):
        covering.append("default")
    elif not status.isdigit():
        covering += filter(_is_success, responses)
    return next((responses[key] for key in covering if key in responses), None)


def _body_for(bodies: Mapping[str, Body], media_type: str) -> Body | None:
    """Return the body of a media type, where either may be a range such as ``text/*``."""
    alike = (
        body
        for key, body in bodies.items()
        if fnmatchcase(key, media_type) or fnmatchcase(media_type, key)
    )
    return bodies.get(media_type) or next(alike, None)


def _other_json(
    bodies: Mapping[str, Body], lost: str, old: Mapping[str, Body]
) -> Body | None:
    """Return the new body that has taken the place of one in another kind of JSON."""
    added = (key for key in bodies if key not in old and JSON_MEDIA_TYPE.fullmatch(key))
    return bodies.get(next(added, "")) if JSON_MEDIA_TYPE.fullmatch(lost) else None


def _call(route: Route) -> dict[str, Any]:
    return {"method": route.operation.method, "path": route.operation.path}


def _finding(
    rule: str, direction: str, part: Part, message: str, place: Place
) -> Finding:
    return Finding(
        rule=rule,
        direction=direction,
        type=part.route,
        holders=(part.route,),
        types=(part.route,),
        routes=(str(part),),
        roles=(part.role,),
        file=place.file,
        pointer=place.pointer,
        message=message,
    )
