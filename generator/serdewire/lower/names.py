"""Python names for types, fields and enum members."""

from __future__ import annotations

import keyword
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from ..common.graph import digest
from ..errors import Notice, Place, SerdewireError
from ..schemas.nodes import Definition, Node
from . import characters

# What a generated package exports, or its ``codecs`` module needs, beside its types.
RESERVED_TYPES = frozenset(
    {
        "Json",
        "DecodeError",
        "EncodeError",
        "Violation",
        "NAMES",
        "None",
        "True",
        "False",
    }
)
# A class's methods, and the modules that its body may refer to.
RESERVED_FIELDS = frozenset(
    {
        *("from_json", "from_dict", "to_json", "to_json_bytes", "to_dict", "validate"),
        *("builtins", "dataclasses", "typing", "mro"),
        *keyword.kwlist,
    }
)
RESERVED_MEMBERS = frozenset(
    {"name", "value", "mro", "is_known", *dir(str), *dir(int), *keyword.kwlist}
)

_MAX_LENGTH = 120
_BOUNDARY = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def words(text: str) -> list[str]:
    """Split any text into words that can stand inside an identifier."""
    text = characters.normalize(text)
    kept = "".join(
        c if c != "_" and characters.is_identifier(f"a{c}") else " " for c in text
    )
    found = _BOUNDARY.sub(" ", kept[:_MAX_LENGTH]).split()
    if found or not text:
        return found or ["empty"]
    spelled = " ".join(map(characters.name, text[:3]))
    return re.findall(r"[a-z0-9]+", spelled.lower())


def _identifier(name: str, prefix: str) -> str:
    name = characters.normalize(name)
    return name if characters.is_identifier(name) else prefix + name


@lru_cache(maxsize=4096)
def pascal(text: str) -> str:
    return characters.normalize(
        "".join(characters.upper(w[0]) + w[1:] for w in words(text))
    )


@lru_cache(maxsize=4096)
def snake(text: str) -> str:
    return _identifier(characters.lower("_".join(words(text))), "field_")


def shout(text: str) -> str:
    """Return a text in SCREAMING_SNAKE_CASE."""
    return _identifier(characters.upper("_".join(words(text))), "VALUE_")


def constant_name(text: str) -> str:
    """Keep a name that is already fit for a constant; otherwise make it one."""
    return text if _is_identifier(text) and text[0] != "_" else shout(text)


def type_name(text: str) -> str:
    """Keep a name that is already fit for a class; otherwise make it one."""
    name = text if _is_identifier(text) and text[0].isupper() else pascal(text)
    return (
        name if name[0].isupper() and characters.is_identifier(name) else f"Type{name}"
    )


def _is_identifier(text: str) -> bool:
    return characters.is_identifier(text) and characters.normalize(text) == text


def chosen(node: Node, reserved: Iterable[str], is_type: bool = False) -> str | None:
    """Return the name that ``x-serde`` gives a node, if it is a usable one."""
    name: str | None = node.serde.get("name")
    if name is None:
        return None
    if not _is_identifier(name) or name.startswith("_") or name in reserved:
        message = (
            f"x-serde name {name!r} is not a free, public Python name; pick another"
        )
        raise SerdewireError(node.place, message)
    if is_type and not name[0].isupper():
        message = f"x-serde name {name!r} names a type, so it must start with a capital"
        raise SerdewireError(node.place, message)
    return name


def unique_names(
    originals: Sequence[str],
    convert: Callable[[str], str],
    reserved: Iterable[str] = (),
    fixed: Sequence[tuple[str | None, Place]] = (),
) -> list[str]:
    """Name each of ``originals``. In a clash, a text that is already a name wins.

    ``fixed`` runs parallel to them, with the names that ``x-serde`` gives.
    """
    taken = set(reserved)
    names: dict[int, str] = {}
    for index, (name, place) in enumerate(fixed):
        if name in taken:
            raise SerdewireError(place, f"x-serde name {name!r} is taken; pick another")
        if name is not None:
            names[index] = name
            taken.add(name)
    wanted = {i: convert(text) for i, text in enumerate(originals) if i not in names}
    clashing = []
    for index in sorted(
        wanted, key=lambda i: (wanted[i] != originals[i], originals[i])
    ):
        if wanted[index] in taken:
            clashing.append(index)
        else:
            names[index] = wanted[index]
            taken.add(wanted[index])
    for index in clashing:
        name = wanted[index] + "_"
        while name in taken:
            name = convert(f"{name}_x{digest(originals[index])[:4]}")
        names[index] = name
        taken.add(name)
    return [names[index] for index in range(len(originals))]


def of_definitions(
    definitions: list[Definition],
) -> tuple[dict[Node, str], list[Notice]]:
    """Name the named types.

    Where different types want one name, the first keeps it, and each other one is
    prefixed with its file's name. A new file can so take a name over, and a warning
    therefore always says which type the name stands for.
    """
    keys: list[str] = []
    notices = []
    first: dict[str, Definition] = {}
    for definition in sorted(definitions, key=lambda d: (d.is_lookalike, d.is_root)):
        if "name" not in definition.node.serde:
            first.setdefault(definition.key, definition)
    for definition in definitions:
        key, holder = definition.key, first.get(definition.key, definition)
        if holder is not definition and "name" not in definition.node.serde:
            same_file = holder.node.place.file == definition.node.place.file
            key = (
                f"{key} root"
                if same_file and definition.is_root
                else f"{definition.stem} {key}"
            )
            message = (
                f"differs from {holder.node.place}, which has the same name, so it is "
                f"called {type_name(key)}, and {type_name(holder.key)} means that other "
                "type; choose a name with x-serde"
            )
            notices.append(Notice(definition.node.place, message))
        keys.append(key)
    fixed = [(chosen(d.node, RESERVED_TYPES, True), d.node.place) for d in definitions]
    names = unique_names(keys, type_name, RESERVED_TYPES, fixed)
    return dict(zip((d.node for d in definitions), names, strict=True)), notices


def variant_name(owner: str, title: str | None, label: str) -> str:
    """Name a variant. The name includes its union's, so it cannot clash with another's."""
    name = pascal(title or label)
    holds_owner = name != owner and (name.startswith(owner) or name.endswith(owner))
    return type_name(name) if title and holds_owner else owner + name
