"""The worker that runs datamodel-code-generator while the main process does the rest."""

from __future__ import annotations

import multiprocessing
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from ..schemas.files import schema_files

_BYTES_WORTH_A_PROCESS = 100_000


@contextmanager
def worker_for(sources: Sequence[Path]) -> Iterator[Executor]:
    """Yield an executor with one worker: a process for large schemas, else a thread."""
    executor: Executor = ThreadPoolExecutor(1)
    size = sum(path.stat().st_size for path in schema_files(sources) if path.exists())
    if size > _BYTES_WORTH_A_PROCESS and _can_fork():
        with suppress(OSError, NotImplementedError):  # Some systems lack semaphores.
            # Forked, so that a script which calls us needs no main guard.
            fork = multiprocessing.get_context("fork")
            executor = ProcessPoolExecutor(1, fork, initializer=_prepare_worker)
            executor.submit(_load_library)
    try:
        yield executor
    finally:
        executor.shutdown(cancel_futures=True)


def _can_fork() -> bool:
    """Forking is unsafe beside another thread, and a daemon may have no children."""
    is_alone = threading.active_count() == 1
    is_daemon = multiprocessing.current_process().daemon
    return sys.platform == "linux" and is_alone and not is_daemon


def _load_library() -> None:
    """Import the library while the schemas are read, since that takes as long as using it."""
    from ..emit.type_hints import derive

    derive([{"type": "null"}])


def _prepare_worker() -> None:
    """Leave Ctrl-C to the main process, and end when that one does, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGKILL)
