"""Talking to the program that is built around a crate."""

from __future__ import annotations

import json
import queue
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol

from ..harness.building import MARK

_SECONDS = 30


class Ask(Protocol):
    def __call__(self, question: dict[str, Any], *, afresh: bool = False) -> Any:
        """Return the program's answer. With ``afresh``, a second process gives it."""


@contextmanager
def answering(executable: Path) -> Iterator[Ask]:
    """Yield a function that asks the program."""
    first, second = _Process(executable), _Process(executable)

    def ask(question: dict[str, Any], *, afresh: bool = False) -> Any:
        return (second if afresh else first).answer(json.dumps(question) + "\n")

    try:
        yield ask
    finally:
        first.stop()
        second.stop()


class _Process:
    """The running program. One that crashes or hangs is replaced."""

    def __init__(self, executable: Path) -> None:
        self._executable = executable
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def answer(self, question: str) -> Any:
        process = self._process = self._process or self._start()
        assert process.stdin is not None
        with suppress(OSError, queue.Empty):
            process.stdin.write(question.encode())
            process.stdin.flush()
            if line := self._answers.get(timeout=_SECONDS):
                return json.loads(line)
        self.stop()
        return {"error": "the program crashed or hung"}

    def _start(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [self._executable, MARK],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        answers = self._answers = queue.SimpleQueue()

        def collect() -> None:
            assert process.stdout is not None
            with process.stdout:
                for line in process.stdout:
                    if line.startswith(MARK.encode()):
                        answers.put(line[len(MARK) :])
            answers.put(b"")

        threading.Thread(target=collect, daemon=True).start()
        return process

    def stop(self) -> None:
        if (process := self._process) is not None:
            self._process = None
            process.kill()
            process.wait()
            with suppress(OSError):
                assert process.stdin is not None
                process.stdin.close()
