"""Choosing a variant: by tag, by key, by class, or by trying each in turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, TypeAlias

from .errors import DecodeError, EncodeError, WireError, choices, step

Convert: TypeAlias = Callable[[Any], Any]

# What each untagged union made of each value, for as long as the outermost one runs.
# Without it, unions nested in unions would try the same value exponentially often.
_tried: ContextVar[dict[tuple[int, int], tuple[Any, Any]] | None] = ContextVar(
    "tried", default=None
)


def _chosen(error: WireError) -> WireError:
    """Mark an error as raised inside a variant that its tag selected."""
    error.chosen = True
    return error


def by_tag(key: str, variants: dict[Any, Convert]) -> Convert:
    """Return a decoder that picks the variant named by the member ``key``."""
    # No other JSON value equals a string, but 1.0 and true equal 1.
    kinds = {type(tag) for tag in variants}
    are_names = kinds == {str}

    def decode(data: Any) -> Any:
        try:
            variant = variants[data[key]]
        except (KeyError, TypeError):
            raise _wrong_tag(data, key, variants) from None
        if not are_names and type(data[key]) not in kinds:
            raise _wrong_tag(data, key, variants)
        try:
            return variant(data)
        except DecodeError as error:
            raise _chosen(error) from None

    return decode


def _wrong_tag(data: Any, key: str, tags: Iterable[object]) -> WireError:
    if not isinstance(data, dict):
        return DecodeError.expected("an object", data)
    if key not in data:
        return DecodeError("missing field", step(key))
    return DecodeError.expected(choices(tags), data[key]).within(key)


def by_key(units: dict[str, Convert], keys: dict[str, Convert]) -> Convert:
    """Return a decoder for a variant's bare name, or an object that has it as a key."""

    def decode(data: Any) -> Any:
        if type(data) is str and data in units:
            return units[data](data)
        if isinstance(data, dict):
            for key in data:
                if key in keys:
                    try:
                        return keys[key](data)
                    except DecodeError as error:
                        raise _chosen(error) from None
        wanted = [choices(units)] if units else []
        wanted.append(f"an object with the key {choices(keys)}")
        raise DecodeError.expected(" or ".join(wanted), data)

    return decode


def by_class(name: str, classes: dict[type, Convert], *others: Convert) -> Convert:
    """Return an encoder that goes by class, and tries ``others`` on anything else."""
    fallback = first_of(name, *others, error=EncodeError)

    def encode(value: Any) -> Any:
        try:
            variant = classes[type(value)]
        except KeyError:
            known = (classes[base] for base in type(value).__mro__ if base in classes)
            variant = next(known, fallback)
        return variant(value)

    return encode


def first_of(
    name: str, *variants: Convert, error: type[WireError] = DecodeError
) -> Convert:
    """Return a converter that takes the first variant that does not refuse."""

    def convert(data: Any) -> Any:
        tried = _tried.get()
        if tried is None:
            token = _tried.set({})
            try:
                return convert(data)
            finally:
                _tried.reset(token)
        key = (id(variants), id(data))
        if key in tried:
            outcome = tried[key][1]
            if isinstance(outcome, WireError):
                raise outcome.with_traceback(None)
            return outcome
        failures: list[WireError] = []
        for variant in variants:
            try:
                outcome = variant(data)
            except WireError as failure:
                failures.append(failure)
            else:
                if data and isinstance(data, dict | list | tuple):
                    tried[key] = data, outcome  # Holding ``data`` keeps its id unique.
                return outcome
        blamed = _blame(failures) or error.expected(f"a variant of {name}", data)
        tried[key] = data, blamed
        raise blamed

    return convert


def _blame(failures: list[WireError]) -> WireError | None:
    """Return the failure of the variant that was plainly meant, if there is one."""
    meant = [f for f in failures if f.chosen] or [f for f in failures if f.path]
    return meant[0] if len(meant) == 1 else None
