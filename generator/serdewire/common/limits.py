"""The sizes past which the toolkit stops at once. docs/limits.md explains each."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import SerdewireError

SCHEMA_BYTES = 32 * 2**20
REFERENCE_CHAIN = 128
# YAML's aliases may add this many characters to a file, and this many times its length.
ALIAS_CHARACTERS, ALIAS_FACTOR = 2**20, 20
MULTIPLIED_VARIANTS = 2048
TUPLE_ITEMS = 32
DEFAULT_VALUES = 20_000
FIXTURE_EFFORT = 3_000_000  # Characters decoded in search of one type's fixtures.
EXPORT_CASES = 8_000_000  # Characters of input and output in an export's cases.


@contextmanager
def guarding_depth(place: object) -> Iterator[None]:
    """Turn running out of stack, in a walk over a schema, into an error that says so."""
    try:
        yield
    except RecursionError:
        message = "types are nested or merged too deeply; give some a plain $ref"
        raise SerdewireError(place, message) from None
