"""Gathering all that Rust shows, and widening the draft until Python keeps all of it."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ... import ir
from ...common import graph
from ...errors import Place, SerdewireError
from ...probing.defaults import holds_now
from ...runtime.errors import step
from ...samples import trees
from ..document import Document
from ..rust.model import Type
from ..translate import Translator
from ..translate.drafts import Schema, is_hand_written, references, walk
from . import examples
from .checking import Checker, Evidence
from .evidence import text_of
from .messages import Message
from .process import Ask
from .settling import Settler
from .widening import Widener

_MOST_ROUNDS = 12


class Review:
    """``draft`` gives the document as it stands now, and ``lower`` the IR of a schema."""

    def __init__(
        self,
        translator: Translator,
        settler: Settler,
        ask: Ask,
        draft: Callable[[], Document],
        lower: Callable[[Schema], ir.Catalog],
    ) -> None:
        self._translator, self._settler, self._ask = translator, settler, ask
        self._draft, self._lower = draft, lower
        self._document = draft()
        self._checker = self._new_checker()
        self.samples: dict[Type, list[Path]] = {}
        """The files among the messages, under the type that fits each best."""

    def run(
        self, messages: Iterable[Message], named: Iterable[tuple[Type, str]]
    ) -> None:
        """Check the draft. ``named`` are real messages whose types are known."""
        pairs = [
            *named,
            *(pair for message in messages for pair in self._offer(message)),
        ]
        evidence = [
            *self._settler.evidence,
            *(each for rust in self._in_doubt() for each in self._built(rust)),
            *(each for rust, text in pairs for each in self._real(rust, text)),
        ]
        doubted, changed_types = evidence, set[Type]()
        for _ in range(_MOST_ROUNDS):
            widener = self._widener()
            faults = widener.mend(list(self._checker.faults(doubted)))
            if widener.changed:
                doubted = [fault.evidence for fault in faults]
                changed_types |= widener.changed_types
                self._document = self._draft()
                self._checker = self._new_checker()
            elif changed_types:  # A wider form may have taken values from another.
                doubted = [f.evidence for f in faults] + self._about(
                    changed_types, evidence
                )
                changed_types = set()
            else:
                break
        for fault in faults:
            widener.warn_of(fault)

    def _about(self, types: set[Type], evidence: list[Evidence]) -> list[Evidence]:
        """Return the evidence for these types, for those that hold them, and for their parts."""
        holders = self._with_holders(types)
        own = {
            id(part)
            for rust in holders
            for part in walk(self._translator.definitions[rust])
        }
        return [each for each in evidence if id(each.schema) in own]

    def _new_checker(self) -> Checker:
        """Return a checker of the draft. A form that is no valid schema becomes opaque."""
        while True:
            try:
                return self._checker_of(self._document)
            except SerdewireError as error:
                place = error.args[0]
                pointer = place.pointer if isinstance(place, Place) else ""
                if not self._widener().make_opaque(pointer, error.args[1]):
                    raise
                self._document = self._draft()

    def _checker_of(self, document: Document) -> Checker:
        places = {id(each.schema): each.schema for each in self._settler.evidence}
        drafts = [schema for key, schema in places.items() if key in document.pointers]
        drafts += [self._translator.definitions[rust] for rust in document.names]
        pointers = {id(draft): document.with_alias(draft) for draft in drafts}
        catalog = self._lower(document.schema)
        names = {catalog[name].place.pointer: name for name in catalog.names}
        return Checker(catalog, {key: names[p] for key, p in pointers.items()})

    def _widener(self) -> Widener:
        document = self._document
        return Widener(
            self._translator,
            lambda shape: self._checker.sites.alternatives(shape),
            document.drafts,
            {f"/$defs{step(name)}": rust for rust, name in document.names.items()},
            self._examples,
            self._settler.kinds_of,
        )

    def _in_doubt(self) -> list[Type]:
        """Return the types whose form is not simply that of serde's derives, both ways."""
        return self._with_holders(
            rust
            for rust in self._document.names
            if not self._translator.implements(rust, "deserialize")
            or any(map(is_hand_written, walk(self._translator.definitions[rust])))
        )

    def _with_holders(self, types: Iterable[Type]) -> list[Type]:
        holders: dict[Type, list[Type]] = defaultdict(list)
        for rust in self._document.names:
            for used in references(self._translator.definitions[rust]):
                holders[used].append(rust)
        return graph.reachable(types, holders.__getitem__)

    def _outputs(self, rust: Type, *, afresh: bool = False) -> list[str]:
        answer = self._ask({"type": rust.id, "outputs": True}, afresh=afresh)
        return list(dict.fromkeys(answer.get("outputs", ())))

    def _reread(self, rust: Type, text: str) -> str | None:
        output: str | None = self._ask({"type": rust.id, "input": text}).get("output")
        return output

    def _built(self, rust: Type) -> list[Evidence]:
        schema = self._translator.definitions[rust]
        return [
            Evidence(schema, text, reread=partial(self._reread, rust, text))
            for text in self._outputs(rust)
        ]

    def _real(self, rust: Type, text: str) -> list[Evidence]:
        schema = self._translator.definitions[rust]
        answer = self._ask({"type": rust.id, "input": text})
        if "output" not in answer:
            return [Evidence(schema, text, kept="null")] if "read" in answer else []
        output = answer["output"]
        written = Evidence(schema, output, reread=partial(self._reread, rust, output))
        return [Evidence(schema, text, kept=output), written]

    def _offer(self, message: Message) -> list[tuple[Type, str]]:
        """Return a message with the types that it may be meant for.

        Many types read any object, so those count that have fields for the most of it.
        """
        tree, definitions = trees.read(message.text), self._translator.definitions
        by_id = {
            rust.id: rust
            for rust in self._document.names
            if self._checker.may_fit(definitions[rust], tree)
        }
        readers = self._ask({"offer": message.text, "types": list(by_id)})
        fits = {
            by_id[each]: self._checker.fit(definitions[by_id[each]], tree)
            for each in readers.get("types", ())
        }
        ranked = sorted((r for r in fits if fits[r]), key=lambda rust: fits[rust] or ())
        if ranked and message.file:
            self.samples.setdefault(ranked[-1], []).append(message.file)
        return [(rust, message.text) for rust in ranked[-3:]]

    def _examples(self, rust: Type) -> list[Any]:
        """Return values that Rust builds in every run, and that it writes back as they are."""
        is_read = self._translator.implements(rust, "deserialize")
        steady = _texts(self._outputs(rust, afresh=True))
        values = [
            json.loads(text)
            for text in sorted(_texts(self._outputs(rust)) & steady)
            if not is_read or text in _texts([self._reread(rust, text) or ""])
        ]
        return examples.few(value for value in values if not holds_now(value))


def _texts(outputs: Sequence[str]) -> set[str]:
    return {text_of(json.loads(output)) for output in outputs if output}
