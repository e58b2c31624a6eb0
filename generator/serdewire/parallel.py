"""Sharing work among the machine's cores."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from typing import BinaryIO, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MOST_WORKERS = 16


def spread(work: Callable[[list[T]], list[R]], items: list[T], least: int) -> list[R]:
    """Return ``work(items)``, done in shares of at least ``least`` items.

    Workers are forked, so they need nothing pickled on the way in and no main guard
    in a user's script. A share whose worker fails is done again here, which raises
    its error in the ordinary way.
    """
    count = min(_cores(), len(items) // least, _MOST_WORKERS)
    if count < 2:
        return work(items)
    shares = [items[start::count] for start in range(count)]
    workers: list[tuple[int, BinaryIO]] = []
    try:
        for share in shares[1:]:
            workers.append(_fork(work, share))
        done = [work(shares[0])]
        for share, (_, pipe) in zip(shares[1:], workers, strict=True):
            try:
                done.append(pickle.load(pipe))
            except (EOFError, pickle.UnpicklingError):
                done.append(work(share))
    finally:
        for process, pipe in workers:
            pipe.close()
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)
    return [done[index % count][index // count] for index in range(len(items))]


def _cores() -> int:
    if sys.platform == "win32" or threading.active_count() > 1:
        return 1  # Forking is impossible, or unsafe.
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
