"""The Rust that describes a crate's types to the library in rust/support/.

Each statement stands alone on one line, so that one which does not compile can be left out.
Its own names start with two underscores, which keeps them from hiding the crate's.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..rust.model import Type
from ..translate import Translator, library
from . import literals
from .paths import Home, Paths

_UNSIZED = ("str", "Path", "OsStr", "CStr", "RawValue")
ID = "\0"
_LONGEST_TUPLE = 4
LEAF = ".traced().recorded().with_default()"
IN_JSON = ".readable::<__F>().writable::<__F>()"


class Statement(NamedTuple):
    home: Home
    code: str


def quoted(text: str) -> str:
    """Return a text as a Rust literal that has only plain ASCII."""
    escaped = re.sub(r'[^ -~]|["\\]', lambda m: f"\\u{{{ord(m[0]):x}}}", text)
    return f'"{escaped}"'


def listed_type(path: str) -> Statement:
    """Return the statement for a type of which only the path is known."""
    code = f'__r.place::<{path}>("").alias({quoted(path)}){IN_JSON}.traced().with_default();'
    return Statement(Home(), code)


class Plan:
    """The statements for all that a translator has defined, and for all that those hold.

    ``types`` has the type of each id that the program may report.
    """

    def __init__(self, translator: Translator, paths: Paths) -> None:
        self.translator, self.paths = translator, paths
        self.statements: list[Statement] = []
        self.types: dict[str, Type] = {}
        self._seen: set[Type] = set()
        self._waiting: deque[Type] = deque()
        self.hand_written, self.asked = translator.places, translator.asked_fields
        for rust in list(translator.definitions):
            self._item_with_home(rust)

    def items(self) -> Iterator[Type]:
        """Yield each type that needs statements of its own, also those that are found meanwhile."""
        while self._waiting:
            yield self._waiting.popleft()

    def _item_with_home(self, rust: Type) -> bool:
        """Tell whether a type gets statements of its own, and see that it does."""
        index = self.translator.index
        if not (index.is_at_hand(rust) and index.item(rust)) or rust.is_too_deep:
            return False
        if rust not in self.translator.definitions and self.translator.has_serde(rust):
            # A hand-written holder may turn out to write it.
            self.translator.define(rust)
        if self.paths.home_of(rust) is None:
            return False
        if rust not in self._seen:
            self._seen.add(rust)
            self._waiting.append(rust)
        return True

    def id_of(self, rust: Type) -> str:
        """Return a type's id as a literal. One that holds a type that is not known has none."""
        if any(part.kind == "opaque" for part in rust.walk()):
            return '""'
        # The program cannot tell a parameter from the Value that stands for it.
        self.types[rust.id] = rust.with_any_json()
        return quoted(rust.id)

    def marks(self, place: str) -> str:
        """Return the call that marks a place as hand-written, if it is."""
        if (question := self.hand_written.get(place)) is None:
            return ""
        texts = ", ".join(map(quoted, literals.near(question.sources)))
        return f".hand_written(&[{texts}])"

    def held(
        self, rust: Type, start: str, *, is_recorded: bool = False
    ) -> Iterator[str]:
        """Yield the statements for a field's type, and for the types inside that.

        ``start`` gives the type's place, with ``ID`` where its id belongs.
        """
        index = self.translator.index
        if index.is_at_hand(replace(rust, args=())):
            rust = index.resolved(rust)
        if is_recorded:
            yield start.replace(ID, self.id_of(rust)) + ".recorded();"
        if _is_built_in(rust) or self._item_with_home(rust) or rust in self._seen:
            return
        if all(part.kind != "opaque" for part in rust.walk()):
            self._seen.add(rust)
        place = start.replace(ID, self.id_of(rust))
        steps = _steps_into(rust)
        if not steps:
            yield f"{place}{self.marks(rust.id)}{LEAF};"
        for method, inner in steps:
            way = f"{place}.{method}({ID})"
            yield from list(self.held(inner, way)) or [way.replace(ID, '""') + ";"]


def _is_built_in(rust: Type) -> bool:
    """Tell whether the library builds this type by itself."""
    if rust.kind == "reference":
        return rust.args[0].name == "str"
    is_string = library.key(rust) == "std::String"
    return is_string or rust.kind == "primitive" or rust == Type("tuple")


def _steps_into(rust: Type) -> list[tuple[str, Type]]:
    """Return the methods that build a container, each with the type that it leads to."""
    if not rust.args or rust.args[0].name in _UNSIZED:
        return []
    first, name = rust.args[0], library.key(rust)
    if name == "reference" and first.kind == "slice":
        return [("slice_items", first.args[0])]
    if name == "tuple" and 1 < len(rust.args) <= _LONGEST_TUPLE:
        return [(f"member{n}", item) for n, item in enumerate(rust.args)]
    if library.is_map(rust):
        return [("entries", Type("tuple", args=rust.args[:2]))]
    if name in ("std::Box", "std::Rc", "std::Arc", "reference"):
        if first.kind in ("slice", "opaque"):
            return []
        return [("referent" if name == "reference" else "pointee", first)]
    if library.is_list(rust):
        return [("array_items" if name == "array" else "items", first)]
    return [("some", first)] if library.is_option(rust) else []
