"""The sizes past which the toolkit stops at once. docs/limits.md explains each."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from .errors import SerdewireError

SCHEMA_BYTES = 32 * 2**20
REFERENCE_CHAIN = 128
MULTIPLIED_VARIANTS = 2048
TUPLE_ITEMS = 32
DEFAULT_VALUES = 20_000
FIXTURE_LENGTH = 50_000
FIXTURE_EFFORT = 3_000_000  # Characters decoded in search of one type's fixtures.

_STACK_FRAMES = 6000


@contextmanager
def deep_stack(place: object) -> Iterator[None]:
    """Give walks over schemas the stack that the deepest allowed one needs."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, _STACK_FRAMES))
    try:
        yield
    except RecursionError:
        message = "types are merged into each other too deeply; give some a plain $ref"
        raise SerdewireError(place, message) from None
    finally:
        sys.setrecursionlimit(before)
