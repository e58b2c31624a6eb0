"""What ``#[serde(...)]`` says of a container, a variant or a field.

The three classes follow serde_derive's own, and leave out what cannot change JSON.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

DEFAULT = "Default::default"
"""The function that a bare ``default`` stands for."""


class Meta(NamedTuple):
    """One entry of an attribute: ``key``, ``key = "value"`` or ``key(nested)``."""

    key: str
    value: str | None = None
    nested: tuple[Meta, ...] = ()


class Directed(NamedTuple):
    """A name or a rule, which may differ between writing and reading."""

    serialize: str | None = None
    deserialize: str | None = None

    def otherwise(self, other: Directed) -> Directed:
        return Directed(
            self.serialize or other.serialize, self.deserialize or other.deserialize
        )


class Names(NamedTuple):
    """The names under which Rust writes and reads a field or a variant."""

    written: str
    read: str


@dataclass(frozen=True, kw_only=True)
class ContainerAttributes:
    """``default`` is the path of a function, and ``remote`` and the three after it are types."""

    rename: Directed = Directed()
    rename_all: Directed = Directed()
    rename_all_fields: Directed = Directed()
    deny_unknown_fields: bool = False
    default: str | None = None
    tag: str | None = None
    content: str | None = None
    untagged: bool = False
    transparent: bool = False
    field_identifier: bool = False
    remote: str | None = None
    into_type: str | None = None
    from_type: str | None = None
    try_from_type: str | None = None

    @classmethod
    def parse(cls, metas: Sequence[Meta]) -> Self:
        return cls(
            rename=_directed(metas, "rename"),
            rename_all=_directed(metas, "rename_all"),
            rename_all_fields=_directed(metas, "rename_all_fields"),
            deny_unknown_fields=_has(metas, "deny_unknown_fields"),
            default=_default(metas),
            tag=_value(metas, "tag"),
            content=_value(metas, "content"),
            untagged=_has(metas, "untagged"),
            transparent=_has(metas, "transparent"),
            field_identifier=_has(metas, "field_identifier"),
            remote=_value(metas, "remote"),
            into_type=_value(metas, "into"),
            from_type=_value(metas, "from"),
            try_from_type=_value(metas, "try_from"),
        )

    @property
    def proxies(self) -> list[str]:
        """The types that it is converted to for writing, or from for reading."""
        return list(filter(None, (self.into_type, self.from_type, self.try_from_type)))


@dataclass(frozen=True, kw_only=True)
class MemberAttributes:
    """What fields and variants share. ``with_module`` also sets the two functions."""

    rename: Directed = Directed()
    aliases: tuple[str, ...] = ()
    skip_serializing: bool = False
    skip_deserializing: bool = False
    with_module: str = ""
    serialize_with: str | None = None
    deserialize_with: str | None = None

    @property
    def is_skipped(self) -> bool:
        """Whether it is neither written nor read."""
        return self.skip_serializing and self.skip_deserializing

    @property
    def has_one_skip(self) -> bool:
        return self.skip_serializing != self.skip_deserializing

    @property
    def has_functions(self) -> bool:
        """Whether it names a function that writes or reads it."""
        return bool(self.serialize_with or self.deserialize_with)


@dataclass(frozen=True, kw_only=True)
class VariantAttributes(MemberAttributes):
    rename_all: Directed = Directed()
    other: bool = False
    untagged: bool = False

    @classmethod
    def parse(cls, metas: Sequence[Meta]) -> Self:
        return cls(
            **_shared(metas),
            rename_all=_directed(metas, "rename_all"),
            other=_has(metas, "other"),
            untagged=_has(metas, "untagged"),
        )


@dataclass(frozen=True, kw_only=True)
class FieldAttributes(MemberAttributes):
    """``default`` and ``skip_serializing_if`` are the paths of functions."""

    default: str | None = None
    skip_serializing_if: str | None = None
    flatten: bool = False

    @classmethod
    def parse(cls, metas: Sequence[Meta]) -> Self:
        return cls(
            **_shared(metas),
            default=_default(metas),
            skip_serializing_if=_value(metas, "skip_serializing_if"),
            flatten=_has(metas, "flatten"),
        )


def _shared(metas: Sequence[Meta]) -> dict[str, Any]:
    module = _value(metas, "with")
    # A rename may be given several names for reading, and all but the first are aliases.
    read_names = _values(_nested(metas, "rename"), "deserialize")
    found = {
        "rename": _directed(metas, "rename"),
        "aliases": tuple(dict.fromkeys(read_names[1:] + _values(metas, "alias"))),
        "skip_serializing": _has(metas, "skip", "skip_serializing"),
        "skip_deserializing": _has(metas, "skip", "skip_deserializing"),
        "with_module": module or "",
    }
    for function in ("serialize", "deserialize"):
        key = f"{function}_with"
        found[key] = f"{module}::{function}" if module else _value(metas, key)
    return found


def _has(metas: Sequence[Meta], *keys: str) -> bool:
    return any(meta.key in keys for meta in metas)


def _values(metas: Sequence[Meta], key: str) -> list[str]:
    return [m.value for m in metas if m.key == key and m.value is not None]


def _value(metas: Sequence[Meta], key: str) -> str | None:
    return next(iter(_values(metas, key)), None)


def _nested(metas: Sequence[Meta], key: str) -> list[Meta]:
    return [inner for meta in metas if meta.key == key for inner in meta.nested]


def _directed(metas: Sequence[Meta], key: str) -> Directed:
    if (both := _value(metas, key)) is not None:
        return Directed(both, both)
    nested = _nested(metas, key)
    return Directed(_value(nested, "serialize"), _value(nested, "deserialize"))


def _default(metas: Sequence[Meta]) -> str | None:
    if not _has(metas, "default"):
        return None
    path = (_value(metas, "default") or DEFAULT).replace(" ", "")
    return DEFAULT if path.endswith(f"::{DEFAULT}") else path


def wire_names(
    name: str, rename: Directed, rules: Directed, *, is_variant: bool
) -> Names:
    """Apply a member's ``rename``, or else ``rules``: its container's ``rename_all``."""
    written, read = (
        renamed(name, rule, is_variant=is_variant) if given is None else given
        for given, rule in zip(rename, rules, strict=True)
    )
    return Names(written, read)


def renamed(name: str, rule: str | None, *, is_variant: bool) -> str:
    """Apply a rule as serde does: it takes fields for snake_case, variants for PascalCase."""
    if is_variant:
        pascal, lower = name, _lower(name)
        marked = "".join(f"_{c}" if c.isupper() else c for c in name[1:])
        snake = _lower(name[0] + marked)
    else:
        pascal = "".join(_upper(word[:1]) + word[1:] for word in name.split("_"))
        snake = lower = name
    return {
        "lowercase": lower,
        "UPPERCASE": _upper(name),
        "PascalCase": pascal,
        "camelCase": _lower(pascal[:1]) + pascal[1:],
        "snake_case": snake,
        "SCREAMING_SNAKE_CASE": _upper(snake),
        "kebab-case": snake.replace("_", "-"),
        "SCREAMING-KEBAB-CASE": _upper(snake).replace("_", "-"),
    }.get(rule or "", name)


# serde changes the case of ASCII letters only.
def _lower(text: str) -> str:
    return re.sub("[A-Z]+", lambda match: match[0].lower(), text)


def _upper(text: str) -> str:
    return re.sub("[a-z]+", lambda match: match[0].upper(), text)
