"""The findings of one direction: one side writes, and the other reads."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .. import ir
from ..emit.memory import Codecs
from ..errors import Place
from ..samples.routes import Route
from .findings import RULES, Finding, Suspicion
from .objects import Inner
from .structure import Structure
from .witnesses import Witness, Witnesses

_WHO = {
    "backward": {"the writer": "the old writer", "the reader": "the new reader"},
    "forward": {"the writer": "the new writer", "the reader": "the old reader"},
}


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
        self._found: dict[tuple[str, Place], tuple[Finding, bool]] = {}

    def findings(
        self, changed: Iterable[str], edited: set[str]
    ) -> list[tuple[Finding, bool]]:
        """Return each finding, and whether its place is in the new schema.

        ``changed`` are the writer's types that differ in any way, and ``edited`` those
        whose own schema does.
        """
        suspected = set()
        for route, suspicion in self._suspicions(
            sorted(changed, key=lambda name: name not in edited)
        ):
            if RULES[suspicion.rule][0] == "wire":
                suspected.add(route.name)
            self._examine(route, suspicion)
        for name in sorted(edited - self._writer.users_of(suspected)):
            if witness := self._witnesses.any_refused(name):
                places = self._writer[name].place, self._reader[self._pairs[name]].place
                suspicion = Suspicion(
                    "sample-refused", "the reader refuses this", places
                )
                self._add(name, suspicion, suspicion.rule, witness)
        return list(self._found.values())

    def _suspicions(self, names: list[str]) -> Iterator[tuple[Route, Suspicion]]:
        """Go breadth first, so that each place is met by its shortest route."""
        values = self.structure.values
        # The last is the place of a reference that was repointed, where one led here.
        pending: list[tuple[ir.Shape, ir.Shape, Route, tuple[Place, Place] | None]] = [
            (
                self._writer[ours].shape,
                self._reader[self._pairs[ours]].shape,
                Route(ours),
                None,
            )
            for ours in names
        ]
        seen = {entry[:2] for entry in pending}
        for writer, reader, route, blamed in pending:
            if not blamed and self.structure.is_repointed(writer, reader):
                blamed = writer.place, reader.place
            for step in self.structure.step(writer, reader):
                if not isinstance(step, Inner):
                    yield route, step._replace(places=blamed or step.places)
                elif (step.writer, step.reader) not in seen:
                    seen.add((step.writer, step.reader))
                    if values.sizes.has_value(step.writer):
                        inner = route.into(step.container(values), step.key)
                        pending.append((step.writer, step.reader, inner, blamed))

    def _place(self, suspicion: Suspicion) -> tuple[Place, bool]:
        old, new = suspicion.places[:: 1 if self._name == "backward" else -1]
        is_new = bool(new and new.file) or not (old and old.file)
        return (new if is_new else old) or Place(), is_new

    def _examine(self, route: Route, suspicion: Suspicion) -> None:
        rule, witness = suspicion.rule, None
        earlier = self._found.get((rule, self._place(suspicion)[0]))
        if earlier and earlier[0].rule == rule:
            return
        if RULES[rule][0] == "wire":
            witness = self._witnesses.refused(route, suspicion)
            rule = rule if witness else "undecided"
        elif rule == "variant-shadowed" and not self._witnesses.loses(route, suspicion):
            return
        self._add(route.name, suspicion, rule, witness)

    def _add(
        self, name: str, suspicion: Suspicion, rule: str, witness: Witness | None
    ) -> None:
        (place, is_new), message = self._place(suspicion), suspicion.message
        if rule == "undecided":
            message = f"cannot tell whether this breaks: {message}"
        elif witness and rule == "sample-refused":
            message += f": {witness.refusal.removeprefix(': ')}"
        for plain, exact in _WHO[self._name].items():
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
        self._found[suspicion.rule, place] = finding, is_new
