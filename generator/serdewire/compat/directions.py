"""The findings of one direction: one side writes, and the other reads."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from .. import ir
from ..errors import Place
from ..samples.routes import Route
from ..table import Codecs
from .findings import RULES, Finding, Suspicion
from .occurrences import Occurrence, occurrences
from .origins import Origins
from .proofs import Proofs
from .structure import Structure
from .witnesses import Witness, Witnesses
from .wording import show, with_sides


class Found(NamedTuple):
    """A finding, and whether its place is in the new schema."""

    finding: Finding
    is_new: bool


class _Verdict(NamedTuple):
    occurrence: Occurrence
    rule: str
    witness: Witness | None = None


class Direction:
    """``pairs`` maps the writer's name of each named type to the reader's."""

    def __init__(
        self, name: str, writer: ir.Catalog, reader: ir.Catalog, pairs: dict[str, str]
    ) -> None:
        self._name, self._pairs = name, pairs
        self._writer, self._reader = writer, reader
        self.structure = Structure(writer, reader, pairs, name == "backward")
        self._witnesses = Witnesses(Codecs(self._writer), Codecs(self._reader), pairs)
        self._proofs = Proofs(writer, reader, pairs)
        self._writers_types = {self._writer[n].place: n for n in self._writer.names}
        self._readers_types = {self._reader[n].place: n for n in self._reader.names}
        self._groundless: set[int] = set()

    def findings(self, changed: Iterable[str], edited: set[str]) -> list[Found]:
        """``changed`` are the writer's types that differ in any way, and ``edited`` those
        whose own schema does.
        """
        names = sorted(changed, key=lambda name: name not in edited)
        met = list(
            occurrences(self.structure, self._writer, self._reader, self._pairs, names)
        )
        found = self._of_occurrences(met)
        # Samples catch what the rules miss. Every edited type is tried, since the waiver
        # of one finding must not hide a second break in the same type.
        origins = (
            o.origin
            for o in met
            if RULES[o.suspicion.rule][0] == "wire" and id(o) not in self._groundless
        )
        suspected = Origins(self._writer, origins)
        for name in sorted(edited):
            if witness := self._witnesses.any_refused(name, suspected):
                places = self._writer[name].place, self._reader[self._pairs[name]].place
                message = (
                    f"the reader refuses this: {witness.refusal.removeprefix(': ')}"
                )
                suspicion = Suspicion("sample-refused", message, places)
                found.append(self._found(name, suspicion, suspicion.rule, witness))
        return found

    def _of_occurrences(self, met: list[Occurrence]) -> list[Found]:
        """Return one finding for each change."""
        own: dict[object, list[Occurrence]] = {}
        foreign: dict[object, dict[str, list[Occurrence]]] = {}
        for occurrence in met:
            name = occurrence.visit.route.name
            if self._is_in_own_type(occurrence):
                own.setdefault((name, self._change(occurrence)), []).append(occurrence)
            else:
                change = self._change(occurrence), occurrence.site
                foreign.setdefault(change, {}).setdefault(name, []).append(occurrence)
        found: list[Found] = []
        reported: set[object] = set()
        for group in own.values():
            for verdict in self._verdicts(group):
                reported.update(occurrence.cause for occurrence in group)
                found.append(self._of_verdict(verdict))
        for by_type in foreign.values():
            merged: dict[object, int] = {}
            for group in by_type.values():
                # What a type reports itself is not repeated in those that flatten it.
                group = [o for o in group if o.cause not in reported]
                for new in map(self._of_verdict, self._verdicts(group)):
                    key = new.finding.rule, new.finding.pointer, new.finding.message
                    index = merged.setdefault(key, len(found))
                    if index == len(found):
                        found.append(new)
                    else:
                        first = found[index].finding
                        holders = first.holders + new.finding.holders
                        first = replace(first, holders=holders)
                        found[index] = found[index]._replace(finding=first)
        return found

    def _change(self, occurrence: Occurrence) -> object:
        """Return what the occurrences of one change in one type have in common."""
        suspicion = occurrence.suspicion
        if occurrence.visit.opening:
            return occurrence.visit.opening
        return suspicion.rule, self._place(suspicion.places)[0]

    def _verdicts(self, group: list[Occurrence]) -> list[_Verdict]:
        """Return the first proven break of one change or, failing that, what else it does."""
        lesser: dict[str, _Verdict] = {}
        for occurrence in sorted(group, key=_rank):
            if verdict := self._verdict(occurrence):
                kind = RULES[verdict.rule][0]
                if kind == "wire" or verdict.witness:
                    return [verdict]
                lesser.setdefault(kind, verdict)
        return list(lesser.values())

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
        failing = proofs.failing(suspicion.demand) if suspicion.demand else []
        if failing is None:
            return None
        # A sample of the leaf need not fail a rule, but it does show any other change.
        tries = failing, suspicion.values()
        values = chain(*(tries if suspicion.rule == "rule-added" else tries[::-1]))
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
        old, new = places[:: 1 if self._name == "backward" else -1]
        is_new = bool(new and new.file) or not (old and old.file)
        return (new if is_new else old) or Place(), is_new

    def _is_in_own_type(self, occurrence: Occurrence) -> bool:
        """Tell whether a change's place is in the schema of the type that met it."""
        opening = occurrence.visit.opening
        places = opening.places if opening else occurrence.suspicion.places
        place, is_new = self._place(
            (None, places[1]) if opening and opening.key else places
        )
        name, types = occurrence.visit.route.name, self._writers_types
        if is_new == (self._name == "backward"):
            name, types = self._pairs[name], self._readers_types
        while place.pointer and place not in types:
            place = Place(place.file, place.pointer.rpartition("/")[0])
        return types.get(place) == name

    def _new_name(self, name: str) -> str:
        return name if self._name == "forward" else self._pairs[name]

    def _of_verdict(self, verdict: _Verdict) -> Found:
        visit, suspicion = verdict.occurrence.visit, verdict.occurrence.suspicion
        message, key = suspicion.message, visit.opening and visit.opening.key
        if key is not None and suspicion.key != key:
            message = (
                f"{show(key)} is a field to the reader, but the writer passes it on "
                f"as an unknown key, with any value that those may have"
            )
            message += "" if verdict.witness else f": {suspicion.message}"
        if verdict.rule == "undecided":
            message = f"cannot tell whether this breaks: {message}"
        suspicion = suspicion._replace(message=message)
        return self._found(visit.route.name, suspicion, verdict.rule, verdict.witness)

    def _found(
        self, name: str, suspicion: Suspicion, rule: str, witness: Witness | None
    ) -> Found:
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
        return Found(finding, is_new)


def _rank(occurrence: Occurrence) -> tuple[int, bool]:
    """The outermost break says most about a change, and a refused null says least."""
    return len(occurrence.visit.route.path), occurrence.suspicion.rule == "null-refused"
