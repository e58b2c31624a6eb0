"""YAML 1.2 text to JSON values, with the line of each value.

ruamel.yaml parses the text into events. The values are built here, by YAML's core
schema, because a loader's values are not JSON: it makes dates, keys that are numbers,
and objects that are shared between an anchor and its aliases.
"""

from __future__ import annotations

import copy
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import SerdewireError
from ..runtime.errors import show, steps_of
from ..runtime.values import MAX_DEPTH, TOO_DEEP
from .limits import ALIAS_CHARACTERS, ALIAS_FACTOR

SUFFIXES = (".yaml", ".yml")

_CORE_TAG = "tag:yaml.org,2002:"
# A plain scalar has the first of these types whose pattern it matches.
_SCALAR_PATTERNS = {
    "null": re.compile(r"|~|null|Null|NULL"),
    "bool": re.compile(r"true|True|TRUE|false|False|FALSE"),
    "int": re.compile(r"[-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+"),
    "float": re.compile(
        r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"
        r"|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)"
    ),
    "str": re.compile(r".*", re.DOTALL),
}
_VALUE_SIZE = 8  # For the limit on aliases, a value counts as this plus its text.


class YamlError(SerdewireError):
    """The text is not YAML, or holds something that JSON cannot."""

    def __init__(self, name: str, line: int, message: str) -> None:
        super().__init__(f"{name}:{line}", message)
        self.line, self.message = line, message

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as the base class, since ``args`` holds that constructor's arguments."""
        return SerdewireError, self.args


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


@dataclass(slots=True)
class Located:
    """A value, its line, and the same for its members. A member's line is its key's.

    ``size`` and ``depth`` are those of the value with its aliases expanded. ``text`` is
    how a scalar was written.
    """

    value: Any
    line: int
    members: dict[str, Located] = field(default_factory=dict)
    size: int = _VALUE_SIZE
    depth: int = 0
    text: str | None = None

    def line_of(self, pointer: str) -> int:
        """Return the line at a JSON pointer, or that of the nearest value on the way."""
        found = self
        for key in steps_of(pointer):
            if key not in found.members:
                break
            found = found.members[key]
        return found.line


def documents(text: str, name: str) -> Iterator[Located]:
    """Yield each document that is not empty. ``name`` is the file's, for messages."""
    from ruamel.yaml import YAML  # This is slow to import, and most runs read no YAML.
    from ruamel.yaml.error import MarkedYAMLError
    from ruamel.yaml.reader import ReaderError

    events = YAML(typ="safe", pure=True).parse(text)
    builder = _Builder(events, name, ALIAS_CHARACTERS + ALIAS_FACTOR * len(text))
    try:
        yield from builder.documents()
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        message = f"invalid YAML: {error.problem or error.context}"
        if error.problem and error.context and error.context_mark:
            message += f" ({error.context} from line {error.context_mark.line + 1})"
        message += _whitespace_hint(text, mark.line)
        raise YamlError(name, mark.line + 1, message) from None
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        message = f"invalid YAML: the character U+{error.character:04X} is not allowed"
        raise YamlError(name, line, message) from None
    except (ValueError, OverflowError, AssertionError) as error:
        # The parser raises these for an unknown version or an escape outside Unicode.
        raise builder.error(f"invalid YAML here or just after: {error}") from None


def _whitespace_hint(text: str, index: int) -> str:
    """Name a character that looks like a space, in the line of an error or the one before."""
    start = max(0, index - 1)
    for number, line in enumerate(text.split("\n")[start : index + 1], start + 1):
        for character, name in (("\t", "a tab"), ("\xa0", "a no-break space")):
            if re.search(rf"(^ *|[:-]){character}", line):
                return f"; line {number} has {name} where a space belongs"
    return ""


def single_document(text: str, name: str) -> Located:
    found = documents(text, name)
    if (first := next(found, None)) is None:
        raise SerdewireError(name, "holds no YAML document")
    if (second := next(found, None)) is not None:
        message = "a second YAML document starts here; give each its own file"
        raise YamlError(name, second.line, message)
    return first


class _Builder:
    """Builds values from the parser's events. Aliases may add up to ``budget`` in size."""

    def __init__(self, events: Iterator[Any], name: str, budget: int) -> None:
        from ruamel.yaml import events as event_types

        self._events, self._event_types = events, event_types
        self._name, self._budget, self._line = name, budget, 1
        self._anchors: dict[str, Located | None] = {}  # None while it is being built.

    def error(self, message: str, line: int | None = None) -> SerdewireError:
        return YamlError(self._name, line or self._line, message)

    def documents(self) -> Iterator[Located]:
        for event in self._events:
            if isinstance(event, self._event_types.DocumentStartEvent):
                if event.version not in (None, (1, 2)):
                    message = "only YAML 1.2 is read; remove the %YAML directive"
                    raise self.error(message, event.start_mark.line + 1)
                self._anchors = {}
                document = self._value(next(self._events), 0)
                if document.value is not None or document.text:
                    yield document

    def _value(self, event: Any, depth: int, is_key: bool = False) -> Located:
        self._line = line = event.start_mark.line + 1
        if isinstance(event, self._event_types.AliasEvent):
            return self._alias(event.anchor, depth)
        if event.anchor is not None:
            self._anchors[event.anchor] = None
        if isinstance(event, self._event_types.ScalarEvent):
            found = self._scalar(event, is_key)
        elif depth == MAX_DEPTH:
            raise self.error(TOO_DEEP)
        else:
            is_list = isinstance(event, self._event_types.SequenceStartEvent)
            self._tagged_type(event, ["seq" if is_list else "map"])
            members = self._items(depth + 1) if is_list else self._entries(depth + 1)
            values = {key: member.value for key, member in members.items()}
            found = Located(list(values.values()) if is_list else values, line, members)
            found.size += sum(len(key) + m.size for key, m in members.items())
            found.depth = 1 + max((m.depth for m in members.values()), default=0)
        if event.anchor is not None:
            self._anchors[event.anchor] = found
        return found

    def _alias(self, anchor: str, depth: int) -> Located:
        """Return a copy of an anchor's value, since the loader tells schemas apart by ``id()``."""
        if anchor not in self._anchors:
            raise self.error(f"the alias *{anchor} has no anchor before it")
        if (original := self._anchors[anchor]) is None:
            raise self.error(f"the alias *{anchor} is inside its own anchor")
        self._budget -= original.size
        if self._budget < 0:
            raise self.error("aliases expand the file past the limit; use fewer")
        if depth + original.depth > MAX_DEPTH:
            raise self.error(TOO_DEEP)
        found = copy.copy(original)
        found.value, found.line = copy.deepcopy(original.value), self._line
        return found

    def _until_end(self) -> Iterator[Any]:
        for event in self._events:
            if isinstance(event, self._event_types.CollectionEndEvent):
                return
            yield event

    def _items(self, depth: int) -> dict[str, Located]:
        events = enumerate(self._until_end())
        return {str(index): self._value(event, depth) for index, event in events}

    def _entries(self, depth: int) -> dict[str, Located]:
        """Read a mapping. Its own keys override those that ``<<`` merges into it."""
        found: dict[str, Located] = {}
        own: dict[str, int] = {}
        for event in self._until_end():
            key = self._value(event, depth, is_key=True)
            if key.text is None:
                message = "a key must be a scalar; quote it if it is text"
                raise self.error(message, key.line)
            if key.text in own:
                message = f"the key {key.text!r} repeats line {own[key.text]}; keep one"
                raise self.error(message)
            own[key.text] = key.line
            member = self._value(next(self._events), depth)
            member.line = key.line
            if key.text == "<<" and self._is_plain(event):
                for name, merged in self._merged(member):
                    found.setdefault(name, merged)
            else:
                found[key.text] = member
        return found

    def _merged(self, source: Located) -> Iterator[tuple[str, Located]]:
        is_list = isinstance(source.value, list)
        values = source.value if is_list else [source.value]
        places = source.members.values() if is_list else [source]
        for value, located in zip(values, places, strict=True):
            if not isinstance(value, dict):
                raise self.error("<< merges a mapping, or a list of them", source.line)
            for key in value:
                # An alias has its own value, but shares ``members`` with its anchor.
                member = copy.copy(located.members[key])
                member.value = value[key]
                yield key, member

    def _is_plain(self, event: Any) -> bool:
        is_scalar = isinstance(event, self._event_types.ScalarEvent)
        return is_scalar and not event.style and event.tag is None

    def _tagged_type(self, event: Any, allowed: list[str]) -> str | None:
        """Return the type that a value's tag names, if it has one."""
        if event.tag in (None, "!"):
            return None
        tag = str(event.tag)
        if tag not in [_CORE_TAG + kind for kind in allowed]:
            shown = tag.replace(_CORE_TAG, "!!")
            raise self.error(f"the tag {shown} has no meaning in JSON here; remove it")
        return tag.removeprefix(_CORE_TAG)

    def _scalar(self, event: Any, is_key: bool) -> Located:
        try:  # An escaped surrogate pair is one character, as in JSON.
            text = event.value.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeError:
            raise self.error("a string holds half of a surrogate pair") from None
        kind = self._tagged_type(event, list(_SCALAR_PATTERNS))
        if is_key or (kind is None and not self._is_plain(event)):
            kind = "str"
        elif kind is None:
            kind = next(k for k, p in _SCALAR_PATTERNS.items() if p.fullmatch(text))
        elif not _SCALAR_PATTERNS[kind].fullmatch(text):
            raise self.error(f"{show(text)} is not a !!{kind}")
        try:
            value = _converted(text, kind)
        except (ValueError, OverflowError):
            message = f"JSON has no number {show(text)}; quote it if it is text"
            raise self.error(message) from None
        return Located(value, self._line, size=_VALUE_SIZE + len(text), text=text)


def _converted(text: str, kind: str) -> Any:
    if kind == "str":
        return text
    if kind in ("null", "bool"):
        return None if kind == "null" else text.lower() == "true"
    base = {"0x": 16, "0o": 8}.get(text[:2], 10)
    number = int(text, base) if kind == "int" else float(text)
    if not math.isfinite(number):
        raise OverflowError
    return number
