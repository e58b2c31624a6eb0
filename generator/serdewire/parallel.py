"""Sharing work among the machine's cores."""

from __future__ import annotations

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MOST_WORKERS = 16


@contextmanager
def started(
    work: Callable[[list[T]], list[R]], items: list[T], least: int
) -> Iterator[Callable[[], list[R]]]:
    """Start ``work(items)`` in shares of at least ``least``, and yield how to await it.

    Workers are forked, so they need nothing pickled on the way in and no main guard
    in a user's script. A share whose worker fails is done again here, which raises
    its error in the ordinary way.
    """
    count = min(_cores(), len(items) // least, _MOST_WORKERS) if _cores() > 1 else 0
    shares = [items[start::count] for start in range(count)]
    workers: list[tuple[int, BinaryIO]] = []

    def results() -> list[R]:
        if not workers:
            return work(items) if items else []
        done = []
        for share, (_, pipe) in zip(shares, workers, strict=True):
            try:
                done.append(pickle.load(pipe))
            except (EOFError, pickle.UnpicklingError):
                done.append(work(share))
        return [done[index % count][index // count] for index in range(len(items))]

    try:
        for share in shares:
            workers.append(_fork(work, share))
        yield results
    finally:
        for process, pipe in workers:
            pipe.close()
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)


def _cores() -> int:
    if sys.platform == "win32" or len(sys._current_frames()) > 1:
        return 1  # Forking is impossible, or unsafe beside another thread.
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _fork(work: Callable[[list[T]], list[R]], share: list[T]) -> tuple[int, BinaryIO]:
    reading, writing = os.pipe()
    if process := os.fork():
        os.close(writing)
        return process, open(reading, "rb")
    try:
        os.close(reading)
        with open(writing, "wb") as pipe:
            pickle.dump(work(share), pipe)
    finally:
        os._exit(0)
