"""Taking checked values out of a user's TOML table."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, TypeVar

from ..errors import SerdewireError, suggest

T = TypeVar("T")

_NOUNS: dict[type, str] = {
    bool: "true or false",
    int: "a whole number",
    str: "a string",
    list: "a list",
    dict: "a table",
}


class TomlTable:
    """One table of a TOML file.

    ``name`` is its dotted key. ``keys`` are the keys that it may have, or None for any.
    """

    def __init__(
        self, data: object, file: str, name: str, keys: Collection[str] | None
    ) -> None:
        self._file, self._name = file, name
        if not isinstance(data, dict):
            raise SerdewireError(file, f"{name} must be a table")
        self.data: dict[str, Any] = data
        for key in data:
            if keys is not None and key not in keys:
                raise self.error(key, f"is not a setting; {suggest(key, keys)}")

    def _dotted(self, key: str) -> str:
        return f"{self._name}.{key}" if self._name else key

    def error(self, key: str, problem: str) -> SerdewireError:
        return SerdewireError(self._file, f"{self._dotted(key)} {problem}")

    def get(self, key: str, default: T) -> T:
        """Return a value of the same type as ``default``."""
        value: T = self.data.get(key, default)
        if type(value) is not type(default):
            raise self.error(key, f"must be {_NOUNS[type(default)]}")
        if isinstance(value, str) and "\0" in value:
            raise self.error(key, "must not hold a NUL character")
        return value

    def text(self, key: str) -> str:
        """Return a string that must be there."""
        if not self.get(key, "").strip():
            raise self.error(key, "is missing or empty; give one")
        return self.get(key, "")

    def number(self, key: str, default: int, least: int) -> int:
        if self.get(key, default) < least:
            raise self.error(key, f"must be at least {least}")
        return self.get(key, default)

    def word(self, key: str, default: str, allowed: Collection[str]) -> str:
        return self._among(key, self.get(key, default), allowed)

    def words(
        self, key: str, default: tuple[str, ...] = (), allowed: Collection[str] = ()
    ) -> tuple[str, ...]:
        """Return a list of strings. A lone string counts as a list of one."""
        value = self.data.get(key, list(default))
        items = [value] if isinstance(value, str) else value
        if not isinstance(items, list) or not all(
            isinstance(item, str) and "\0" not in item for item in items
        ):
            raise self.error(key, "must be a list of strings")
        return tuple(self._among(key, i, allowed) if allowed else i for i in items)

    def _among(self, key: str, word: str, allowed: Collection[str]) -> str:
        if word not in allowed:
            raise self.error(key, f"cannot be {word!r}; {suggest(word, allowed)}")
        return word

    def table(self, key: str, keys: Collection[str] | None) -> TomlTable:
        return TomlTable(self.data.get(key, {}), self._file, self._dotted(key), keys)

    def tables(self, key: str, keys: Collection[str]) -> list[TomlTable]:
        items: list[object] = self.get(key, [])
        return [
            TomlTable(item, self._file, f"{self._dotted(key)}[{index}]", keys)
            for index, item in enumerate(items)
        ]
