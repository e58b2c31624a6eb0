"""The findings of one direction: one side writes, and the other reads."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from ... import ir
from ...errors import Place
from ...samples.routes import Route
from ...table import Codecs
from ..findings import RULES, Finding, LocatedFinding, Suspicion
from ..suspecting.occurrences import Occurrence, occurrences
from ..suspecting.structure import ShapeComparer
from ..suspecting.suspected import SuspectedPlaces
from ..wording import show, with_sides
from .proofs import Proofs
from .witnesses import Witness, Witnesses


class _Verdict(NamedTuple):
    occurrence: Occurrence
    rule: str
    witness: Witness | None = None


class Direction:
    """Turns suspicions into findings for one direction, backward or forward.

    ``pairs`` maps the writer's name of each named type to the reader's. The types in
    ``route_parts`` own no place in a schema, since several routes may share one.
    """

    def __init__(
        self,
        name: str,
        writer: ir.Catalog,
        reader: ir.Catalog,
        pairs: dict[str, str],
        route_parts: Collection[str],
    ) -> None:
        self._name, self._pairs = name, pairs
        self._writer, self._reader = writer, reader
        self.structure = ShapeComparer(writer, reader, pairs, name == "backward")
        self._witnesses = Witnesses(Codecs(writer), Codecs(reader), pairs)
        self._proofs = Proofs(writer, reader, pairs)
        self._writers_types, self._readers_types = (
            {side[name].place: name for name in side.names if name not in route_parts}
            for side in (writer, reader)
        )
        self._groundless: set[int] = set()

    def findings(
        self, changed: Iterable[str], edited: set[str]
    ) -> list[LocatedFinding]:
        """Return the findings for the writer's types that have ``changed``.

        Those differ in any way, perhaps only in a type that they use. The ones whose own
        schema differs are also in ``edited``.
        """
        names = sorted(changed, key=lambda name: name not in edited)
        raised = list(
            occurrences(self.structure, self._writer, self._reader, self._pairs, names)
        )
        found = self._one_finding_per_change(raised)
        # Samples catch what the rules miss. Every edited type is tried, since the waiver
        # of one finding must not hide a second break in the same type.
        suspects = (
            o.suspected_place
            for o in raised
            if RULES[o.suspicion.rule][0] == "wire" and id(o) not in self._groundless
        )
        suspected = SuspectedPlaces(self._writer, suspects)
        for name in sorted(edited):
            if witness := self._witnesses.any_refused(name, suspected):
                places = self._writer[name].place, self._reader[self._pairs[name]].place
                message = (
                    f"the reader refuses this: {witness.refusal.removeprefix(': ')}"
                )
                suspicion = Suspicion("sample-refused", message, places)
                found.append(
                    self._located_finding(name, suspicion, suspicion.rule, witness)
                )
        return found

    def _one_finding_per_change(self, raised: list[Occurrence]) -> list[LocatedFinding]:
        """Return one finding for each change."""
        own: dict[object, list[Occurrence]] = {}
        inherited: dict[object, dict[str, list[Occurrence]]] = {}
        for occurrence in raised:
            name = occurrence.visit.route.name
            if self._is_in_own_type(occurrence):
                key: object = name, self._change_key(occurrence)
                own.setdefault(key, []).append(occurrence)
            else:
                change = self._change_key(occurrence), occurrence.reported_at
                inherited.setdefault(change, {}).setdefault(name, []).append(occurrence)
        found: list[LocatedFinding] = []
        reported: set[object] = set()
        for group in own.values():
            for verdict in self._verdicts(group):
                reported.update(occurrence.cause for occurrence in group)
                found.append(self._finding_of(verdict))
        for by_type in inherited.values():
            merged: dict[object, LocatedFinding] = {}
            for group in by_type.values():
                # What a type reports itself is not repeated in those that flatten it.
                group = [o for o in group if o.cause not in reported]
                for new in map(self._finding_of, self._verdicts(group)):
                    key = new.finding.rule, new.finding.pointer, new.finding.message
                    if first := merged.get(key):
                        holders = first.finding.holders + new.finding.holders
                        new = first._replace(
                            finding=replace(first.finding, holders=holders)
                        )
                    merged[key] = new
            found += merged.values()
        return found

    def _change_key(self, occurrence: Occurrence) -> object:
        """Return what the occurrences of one change in one type have in common."""
        suspicion = occurrence.suspicion
        if occurrence.visit.newly_typed:
            return occurrence.visit.newly_typed
        return suspicion.rule, self._place(suspicion.places)[0]

    def _verdicts(self, group: list[Occurrence]) -> list[_Verdict]:
        """Return the first proven break of one change or, failing that, what else it does."""
        unproven: dict[str, _Verdict] = {}
        for occurrence in sorted(group, key=_priority):
            if verdict := self._verdict(occurrence):
                kind = RULES[verdict.rule][0]
                if kind == "wire" or verdict.witness:
                    return [verdict]
                unproven.setdefault(kind, verdict)
        return list(unproven.values())

    def _verdict(self, occurrence: Occurrence) -> _Verdict | None:
        """Confirm a suspicion, call it undecided, or return None if it is groundless."""
        route, suspicion = occurrence.visit.route, occurrence.suspicion
        if suspicion.rule == "variant-shadowed":
            witness = self._witnesses.lost(route, suspicion)
            return _Verdict(occurrence, suspicion.rule, witness) if witness else None
        if RULES[suspicion.rule][0] != "wire":
            return _Verdict(occurrence, suspicion.rule)
        verdict = self._wire_verdict(occurrence)
        if verdict is None:
            self._groundless.add(id(occurrence))
        return verdict

    def _wire_verdict(self, occurrence: Occurrence) -> _Verdict | None:
        visit, suspicion, proofs = occurrence.visit, occurrence.suspicion, self._proofs
        route, name = visit.route, visit.route.name
        failing = proofs.failing(suspicion.requirement) if suspicion.requirement else []
        if failing is None:
            return None
        # Only the solver's values are sure to break an added rule, so they come first
        # there. Any other change is shown by the suspicion's own values.
        if suspicion.rule == "rule-added":
            values = chain(failing, suspicion.values())
        else:
            values = chain(suspicion.values(), failing)
        at = route.path if suspicion.key is None else (*route.path, suspicion.key)
        if witness := self._witnesses.refused(route, values, at):
            return _Verdict(occurrence, suspicion.rule, witness)
        # Another variant may take the values, or a rule further out may exclude them.
        whole = self._writer[name].shape, self._reader[self._pairs[name]].shape
        for start, shapes in (
            (route, (visit.writer, visit.reader)),
            (Route(name), whole),
        ):
            if (refused := proofs.refused(*shapes)) is None:
                return None
            if witness := self._witnesses.refused(start, refused, at):
                return _Verdict(occurrence, suspicion.rule, witness)
        return _Verdict(occurrence, "undecided")

    def _place(self, places: tuple[Place | None, Place | None]) -> tuple[Place, bool]:
        """Return the place to report, and whether it is in the new schema."""
        old, new = places if self._name == "backward" else reversed(places)
        is_new = bool(new and new.file) or not (old and old.file)
        return (new if is_new else old) or Place(), is_new

    def _is_in_own_type(self, occurrence: Occurrence) -> bool:
        """Tell whether a change is written in the schema of the type that it was found in."""
        newly_typed = occurrence.visit.newly_typed
        places = newly_typed.places if newly_typed else occurrence.suspicion.places
        place, is_new = self._place(
            (None, places[1]) if newly_typed and newly_typed.key else places
        )
        name, types = occurrence.visit.route.name, self._writers_types
        if is_new == (self._name == "backward"):
            name, types = self._pairs[name], self._readers_types
        while place.pointer and place not in types:
            place = Place(place.file, place.pointer.rpartition("/")[0])
        return types.get(place) == name

    def _new_name(self, name: str) -> str:
        return name if self._name == "forward" else self._pairs[name]

    def _finding_of(self, verdict: _Verdict) -> LocatedFinding:
        visit, suspicion = verdict.occurrence.visit, verdict.occurrence.suspicion
        message, key = suspicion.message, visit.newly_typed and visit.newly_typed.key
        if key is not None and suspicion.key != key:
            message = (
                f"{show(key)} is a field to the reader, but the writer passes it on "
                f"as an unknown key, with any value that those may have"
            )
            message += "" if verdict.witness else f": {suspicion.message}"
        if verdict.rule == "undecided":
            message = f"cannot tell whether this breaks: {message}"
        suspicion = suspicion._replace(message=message)
        return self._located_finding(
            visit.route.name, suspicion, verdict.rule, verdict.witness
        )

    def _located_finding(
        self, name: str, suspicion: Suspicion, rule: str, witness: Witness | None
    ) -> LocatedFinding:
        place, is_new = self._place(suspicion.places)
        finding = Finding(
            rule=rule,
            direction=self._name,
            type=self._new_name(name),
            holders=(self._new_name(name),),
            file=place.file,
            pointer=place.pointer,
            message=with_sides(suspicion.message, self._name),
            witness=witness.value if witness else None,
        )
        return LocatedFinding(finding, is_new)


def _priority(occurrence: Occurrence) -> tuple[int, bool]:
    """Order the occurrences of a change: the outermost first, and a refused null last."""
    return len(occurrence.visit.route.path), occurrence.suspicion.rule == "null-refused"
