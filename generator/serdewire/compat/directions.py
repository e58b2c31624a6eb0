"""The findings of one direction: one side writes, and the other reads."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .. import ir
from ..errors import Place
from ..samples.routes import Route
from ..table import Codecs
from .findings import RULES, Finding, Suspicion
from .objects import Inner
from .origins import Origin, Origins
from .structure import Structure
from .witnesses import Witness, Witnesses

_SIDE_NAMES = {
    "backward": {"the writer": "the old writer", "the reader": "the new reader"},
    "forward": {"the writer": "the new writer", "the reader": "the old reader"},
}


_Places = tuple[Place, Place]


class _Occurrence(NamedTuple):
    """A suspicion, and the route to it from a named type.

    ``site`` is where the change is reported from: the places of the two shapes, or of
    a reference above them that now leads to another type. ``origin`` is where the
    suspected values stand in the writer's schema.
    """

    route: Route
    suspicion: Suspicion
    site: _Places
    origin: Origin

    @property
    def cause(self) -> tuple[object, ...]:
        """What this has in common with other occurrences of the same change."""
        suspicion = self.suspicion
        # A variant's own place does not tell which union lacks it.
        union = self.site if suspicion.rule == "variant-unknown" else None
        return suspicion.rule, suspicion.places, suspicion.message, union


class Direction:
    """``pairs`` maps the writer's name of each named type to the reader's."""

    def __init__(
        self, name: str, writer: Codecs, reader: Codecs, pairs: dict[str, str]
    ) -> None:
        self._name, self._pairs = name, pairs
        self._writer, self._reader = writer.catalog, reader.catalog
        self.structure = Structure(
            self._writer, self._reader, pairs, name == "backward"
        )
        self._witnesses = Witnesses(writer, reader, pairs)
        self._found: dict[tuple[object, ...], tuple[Finding, bool]] = {}
        self._writers_types = {self._writer[n].place: n for n in self._writer.names}
        self._readers_types = {self._reader[n].place: n for n in self._reader.names}

    def findings(
        self, changed: Iterable[str], edited: set[str]
    ) -> list[tuple[Finding, bool]]:
        """Return each finding, and whether its place is in the new schema.

        ``changed`` are the writer's types that differ in any way, and ``edited`` those
        whose own schema does.
        """
        occurrences = list(
            self._occurrences(sorted(changed, key=lambda n: n not in edited))
        )
        # A change that its own type reports is not repeated in the types that use it.
        # Any other is reported in every type that it hurts, since waivers name types.
        reported = {s.cause for s in occurrences if self._is_in_own_type(s)}
        for occurrence in occurrences:
            if self._is_in_own_type(occurrence):
                self._examine(occurrence, None)
            elif occurrence.cause not in reported:
                self._examine(occurrence, occurrence.site)
        # Samples catch what the rules miss. Every edited type is tried, since the waiver
        # of one finding must not hide a second break in the same type.
        suspected = Origins(
            self._writer,
            (o.origin for o in occurrences if RULES[o.suspicion.rule][0] == "wire"),
        )
        for name in sorted(edited):
            if witness := self._witnesses.any_refused(name, suspected):
                places = self._writer[name].place, self._reader[self._pairs[name]].place
                suspicion = Suspicion(
                    "sample-refused", "the reader refuses this", places
                )
                self._found[name,] = self._finding(
                    name, suspicion, suspicion.rule, witness
                )
        # Two sites in one type can give findings that nobody could tell apart.
        return list({repr(found): found for found in self._found.values()}.values())

    def _occurrences(self, names: list[str]) -> Iterator[_Occurrence]:
        """Go breadth first, so that each type meets each place by its shortest route."""
        values = self.structure.values
        # An entry ends in the places of a repointed reference, if one led to it.
        pending: list[tuple[ir.Shape, ir.Shape, Route, _Places | None]] = [
            (
                self._writer[ours].shape,
                self._reader[self._pairs[ours]].shape,
                Route(ours),
                None,
            )
            for ours in names
        ]
        seen: set[object] = {
            (route.name, None, writer, reader) for writer, reader, route, _ in pending
        }
        for writer, reader, route, repointed in pending:
            if not repointed and self.structure.is_repointed(writer, reader):
                repointed = writer.place, reader.place
            for step in self.structure.step(writer, reader):
                if not isinstance(step, Inner):
                    suspicion = step._replace(places=repointed or step.places)
                    site = repointed or (writer.place, reader.place)
                    origin = Origin.of(step, writer)
                    yield _Occurrence(route, suspicion, site, origin)
                elif (
                    key := (route.name, repointed, step.writer, step.reader)
                ) not in seen:
                    seen.add(key)
                    if values.sizes.has_value(step.writer):
                        inner = route.into(step.container(values), step.key)
                        pending.append((step.writer, step.reader, inner, repointed))

    def _place(self, suspicion: Suspicion) -> tuple[Place, bool]:
        old, new = suspicion.places[:: 1 if self._name == "backward" else -1]
        is_new = bool(new and new.file) or not (old and old.file)
        return (new if is_new else old) or Place(), is_new

    def _is_in_own_type(self, occurrence: _Occurrence) -> bool:
        """Tell whether a suspicion's place is in the schema of the type that met it."""
        place, is_new = self._place(occurrence.suspicion)
        name, types = occurrence.route.name, self._writers_types
        if is_new == (self._name == "backward"):
            name, types = self._pairs[name], self._readers_types
        while place.pointer and place not in types:
            place = Place(place.file, place.pointer.rpartition("/")[0])
        return types.get(place) == name

    def _examine(self, occurrence: _Occurrence, site: _Places | None) -> None:
        """Record one finding for each type, rule, place and ``site``."""
        route, suspicion = occurrence.route, occurrence.suspicion
        rule, witness = suspicion.rule, None
        key = route.name, rule, self._place(suspicion)[0], site
        earlier = self._found.get(key)
        if earlier and earlier[0].rule == rule:
            return
        if RULES[rule][0] == "wire":
            witness = self._witnesses.refused(route, suspicion)
            rule = rule if witness else "undecided"
        elif rule == "variant-shadowed" and not self._witnesses.loses(route, suspicion):
            return
        self._found[key] = self._finding(route.name, suspicion, rule, witness)

    def _finding(
        self, name: str, suspicion: Suspicion, rule: str, witness: Witness | None
    ) -> tuple[Finding, bool]:
        (place, is_new), message = self._place(suspicion), suspicion.message
        if rule == "undecided":
            message = f"cannot tell whether this breaks: {message}"
        elif witness and rule == "sample-refused":
            message += f": {witness.refusal.removeprefix(': ')}"
        for plain, exact in _SIDE_NAMES[self._name].items():
            message = message.replace(plain, exact)
        finding = Finding(
            rule=rule,
            direction=self._name,
            type=name if self._name == "forward" else self._pairs[name],
            file=place.file,
            pointer=place.pointer,
            message=message,
            witness=witness.value if witness else None,
        )
        return finding, is_new
