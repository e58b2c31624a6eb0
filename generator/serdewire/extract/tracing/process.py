"""Talking to the program that is built around a crate."""

from __future__ import annotations

import json
import queue
import re
import subprocess
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Protocol

from ...errors import SerdewireError
from ..harness.building import MARK, working_folder

_SECONDS = 30
_SHOWN_BYTES = 2000
_MOST_FAILURES = 3
_DIGEST = re.compile(r"-[0-9a-f]+")


class Ask(Protocol):
    def __call__(self, question: dict[str, Any], *, afresh: bool = False) -> Any:
        """Return the program's answer. With ``afresh``, a second process gives it."""


@contextmanager
def answering(executable: Path, warnings: list[str]) -> Iterator[Ask]:
    """Yield a function that asks the program.

    A place that crashes or hangs gets a warning, and after a few times is asked no more.
    """
    failures: Counter[str] = Counter()
    with tempfile.TemporaryFile() as errors:
        first, second = _Process(executable, errors), _Process(executable, errors)

        def ask(question: dict[str, Any], *, afresh: bool = False) -> Any:
            place = question.get("type", "")
            if failures[place] < _MOST_FAILURES:
                if (
                    answer := (second if afresh else first).answer(question)
                ) is not None:
                    return answer
                failures[place] += 1
            return {"error": "the program crashed or hung"}

        try:
            if first.answer({}) is None:
                errors.seek(0)
                detail = errors.read(_SHOWN_BYTES).decode(errors="replace")
                raise SerdewireError(
                    "", "the program around the crate does not run", detail
                )
            yield ask
        finally:
            first.stop()
            second.stop()
    warnings += [
        f"the crate's code crashed or hung on a value of {_DIGEST.sub('', place) or 'a real message'}, "
        "so less is known of its form"
        for place in failures
    ]


class _Process:
    """The running program. One that crashes or hangs is replaced."""

    def __init__(self, executable: Path, errors: IO[bytes]) -> None:
        self._executable, self._errors = executable, errors
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def answer(self, question: dict[str, Any]) -> Any:
        """Return the answer, or None if the program gives none."""
        process = self._process = self._process or self._start()
        assert process.stdin is not None
        with suppress(OSError, queue.Empty):
            process.stdin.write(f"{json.dumps(question)}\n".encode())
            process.stdin.flush()
            if line := self._answers.get(timeout=_SECONDS):
                return json.loads(line)
        self.stop()
        return None

    def _start(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [self._executable, MARK],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            cwd=working_folder(),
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
