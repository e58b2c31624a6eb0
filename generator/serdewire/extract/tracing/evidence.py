"""What the tracer and the recorder report about one place, and sending values to it."""

from __future__ import annotations

import enum
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeAlias

from ...samples import trees
from .process import Ask

_KINDS = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}
KINDS = tuple(_KINDS.values())
"""The JSON types, by their names in a schema."""


class Unseen(enum.Enum):
    """Stands for an output that does not show, since the place is never written."""

    UNSEEN = enum.auto()


UNSEEN = Unseen.UNSEEN


def kind_of(value: Any) -> str:
    return _KINDS[type(value)]


def text_of(value: Any) -> str:
    """Return JSON text that is the same for equal values, whatever the order of their keys."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), default=str)


def distinct(values: Iterable[Any]) -> list[Any]:
    """Return each value once, the shortest first."""
    by_text = {text_of(value): value for value in values}
    return [by_text[text] for text in sorted(by_text, key=lambda t: (len(t), t))]


class Node:
    """A JSON value, with what serde did there. ``notes`` gives those of the program's answer.

    ``fields`` are those fields of the whole that Rust writes in just this way when they
    stand alone.
    """

    def __init__(self, value: Any, notes: Callable[[], Any] = lambda: ("", ())):
        self.value, self._read_notes = value, notes
        self.fields: Sequence[str] = ()

    @cached_property
    def _notes(self) -> Any:
        return self._read_notes()

    @property
    def call(self) -> str:
        """The last of serde's methods that was called here, such as "u64"."""
        return str(self._notes[0])

    @property
    def types(self) -> list[str]:
        """The ids of the Rust types that were read or written here, the outermost first."""
        return list(self._notes[1])

    @property
    def kind(self) -> str:
        return kind_of(self.value)

    @cached_property
    def members(self) -> dict[Any, Node]:
        return {
            key: Node(item, partial(self._notes_of, key))
            for key, item in trees.members(self.value)
        }

    def _notes_of(self, key: Any) -> Any:
        return ("raw", ()) if self.call == "raw" else self._notes[2][key]

    def walk(self) -> Iterator[Node]:
        yield self
        for member in self.members.values():
            yield from member.walk()


def _node(texts: list[str]) -> Node:
    return Node(json.loads(texts[0]), partial(json.loads, texts[1]))


def _spelled(value: Any) -> Any:
    """Return a value in the form that the program takes, which loses no order or digit."""
    if isinstance(value, dict):
        return {"members": [[key, _spelled(item)] for key, item in value.items()]}
    if isinstance(value, list):
        return list(map(_spelled, value))
    if type(value) in (int, float):
        return {"integer" if isinstance(value, int) else "float": repr(value)}
    return value


class Seen(NamedTuple):
    """One value of a place: the input that it was read from, if any, and what it writes.

    ``variant`` is its variant's number, and ``fields`` has each of its fields as that would
    be written alone. ``is_skipped`` says whether the holder leaves this value out.
    """

    input: Node | None
    output: Node | None
    variant: int | None = None
    fields: dict[str, Any] = {}
    is_skipped: bool = False

    @property
    def written(self) -> Any:
        return self.output.value if self.output else UNSEEN


def _seen(answer: Any) -> Seen | None:
    if "error" in answer:
        return None
    given, output = (
        answer.get(key) and _node(answer[key]) for key in ("input", "output")
    )
    fields = {name: json.loads(text) for name, text in answer["fields"].items()}
    return Seen(given, output, answer["variant"], fields, bool(answer["skipped"]))


Channel: TypeAlias = Callable[[Any], Seen | None]
"""Sends a value to a reader, and returns what became of it, or None if it was refused."""


class Place:
    """A type, a field or a variant in the running program."""

    def __init__(self, ask: Ask, place: str) -> None:
        self._ask, self._id = ask, place
        self._of_wrong_type: set[str] = set()
        self._sent: dict[str, Seen | None] = {}

    @cached_property
    def _shown(self) -> Any:
        return self._ask({"type": self._id, "show": True})

    @property
    def is_read(self) -> bool:
        return bool(self._shown.get("reads"))

    @cached_property
    def built(self) -> list[Seen]:
        """The values that Rust built."""
        return list(filter(None, map(_seen, self._shown.get("built", ()))))

    @cached_property
    def accepted(self) -> list[Seen]:
        """The values that were read from inputs which the tracer found."""
        return list(filter(None, map(self._read, self._shown.get("accepted", ()))))

    def _read(self, answer: Any) -> Seen | None:
        """Count an input as refused if the writer fails on what the reader made of it."""
        seen = _seen(answer)
        if seen is None or seen.output or seen.is_skipped:
            return seen
        return None if any(other.output for other in self.built) else seen

    def written_afresh(self) -> set[str]:
        """Return the texts of what another process writes, to tell which are always so."""
        answer = self._ask({"type": self._id, "recorded": True}, afresh=True)
        return {text_of(json.loads(text)) for text in set(answer.get("outputs", ()))}

    def send(self, value: Any) -> Seen | None:
        if (text := json.dumps(value)) not in self._sent:
            answer = self._ask({"type": self._id, "trace": _spelled(value)})
            self._sent[text] = self._read(answer)
            if answer.get("error") == "WrongType":
                self._of_wrong_type.add(text)
        return self._sent[text]

    def refuses_only_the_value(self, value: Any) -> bool:
        """Tell whether a value is refused although the reader may take its JSON type."""
        return not self.send(value) and json.dumps(value) not in self._of_wrong_type

    def send_nothing(self, *, afresh: bool = False) -> Seen | None:
        """Run the reader as serde does when a struct lacks the key."""
        return _seen(
            self._ask({"type": self._id, "trace": {"missing": True}}, afresh=afresh)
        )

    def taken(self) -> list[Any]:
        """Return each input that the reader has accepted so far."""
        every = (*self.accepted, *self._sent.values())
        return [seen.input.value for seen in every if seen and seen.input]

    def default(self, *, afresh: bool = False) -> Seen | None:
        return _seen(self._ask({"type": self._id, "default": True}, afresh=afresh))


def returns(channel: Channel, value: Any) -> bool:
    """Tell whether Rust reads a value and, as far as shows, writes it back."""
    seen = channel(value)
    return seen is not None and (seen.output is None or trees.same(seen.written, value))


def inside(channel: Channel, holders: Sequence[Any], key: str | int) -> Channel:
    """Return the channel to one member of a container.

    A value is tried in each of ``holders``, since its neighbours may decide about it too.
    """

    def send(value: Any) -> Seen | None:
        for holder in holders:
            if seen := channel(trees.put(holder, (key,), value)):
                assert seen.input is not None
                output = seen.output and seen.output.members.get(key)
                if seen.output and not output:  # It was dropped, and so changed.
                    output = Node(None)
                return Seen(seen.input.members[key], output)
        return None

    return send
