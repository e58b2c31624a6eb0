"""Asking a testee: cases go to its standard input, and it answers each with a line.

Each batch gets a process of its own, so a testee need not flush.
"""

from __future__ import annotations

import json
import queue
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeVar

from ...errors import SerdewireError
from ...runtime.cases import Case
from ...rust.processes import running
from ..report import Answer
from . import protocol
from .protocol import Abilities, Built

T = TypeVar("T")

_LONGEST_LINE = 16 * 2**20
_EXIT_WAIT_SECONDS = 1.0
_PROTOCOL = 'answer each case with one line of JSON that holds "output" or "error"'


class _ProtocolError(Exception):
    """The testee broke the protocol."""


@dataclass(frozen=True)
class Testee:
    """The program under test. ``timeout`` is how many seconds one answer may take.

    If there is a ``mark``, answers start with it, and all other lines are ignored.
    ``warnings`` are about how it was built.
    """

    command: str | list[str]
    folder: Path | None
    timeout: float
    mark: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def is_ours(self) -> bool:
        """Whether we built it, so that it can also describe types and build values."""
        return bool(self.mark)

    def ask(self, cases: Sequence[Case]) -> list[Answer]:
        """Return an answer to each case. The testee never sees the expected ones."""
        lines = [Case(c.type, c.kind, c.input).to_line() for c in cases]
        return self._send(lines, protocol.answer)

    def describe(self, names: Sequence[str]) -> dict[str, Abilities]:
        lines = [protocol.question(name, describe=True) for name in names]
        return dict(zip(names, self._send(lines, protocol.abilities), strict=True))

    def build(self, values: Sequence[tuple[str, int]]) -> list[Built | None]:
        """Have Rust build and write some values, each given by its type and number."""
        lines = [protocol.question(name, build=number) for name, number in values]
        return self._send(lines, protocol.built)

    def _send(self, cases: list[str], read: Callable[[Any], T]) -> list[T]:
        if not cases:
            return []
        lines = (line + "\n" for line in cases)
        answers: list[T] = []
        with running(self.command, self.folder, "".join(lines).encode()) as run:
            process, read_errors = run
            try:
                for line in self._lines(process, len(cases)):
                    if len(answers) == len(cases):
                        raise _ProtocolError("printed more lines than there were cases")
                    answers.append(_answer(line, read))
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_EXIT_WAIT_SECONDS)
                if len(answers) < len(cases) or process.returncode:
                    raise _ProtocolError(_describe_exit(process.returncode))
            except _ProtocolError as fault:
                name = self.command if isinstance(self.command, str) else "for Rust"
                message = f"the testee ({name}) {fault}"
                message += f", after {len(answers)} of {len(cases)} answers"
                waiting = [
                    f"first case with no answer: {_describe_case(case)}"
                    for case in cases[len(answers) :][:1]
                ]
                detail = "\n".join([*waiting, f"it must {_PROTOCOL}", read_errors()])
                raise SerdewireError("", message, detail.strip()) from None
        return answers

    def _lines(self, process: subprocess.Popen[bytes], wanted: int) -> Iterator[bytes]:
        chunks: queue.Queue[bytes] = queue.Queue(maxsize=64)
        done = threading.Event()
        arguments = process.stdout, chunks, done
        threading.Thread(target=_read_chunks, args=arguments, daemon=True).start()
        rest, deadline = bytearray(), time.monotonic() + self.timeout
        try:
            while time.monotonic() < deadline:
                has_ended = process.poll() is not None
                try:
                    chunk = chunks.get(timeout=_EXIT_WAIT_SECONDS / 4)
                except queue.Empty:
                    # A child that it left behind may hold the pipe open.
                    if not has_ended and wanted > 0:
                        continue
                    chunk = b""
                first, *others = (chunk or b"\n").split(b"\n")
                rest += first  # In place, so that an endless line costs no copying.
                lines = [bytes(rest), *others[:-1]] if others else []
                rest = bytearray(others[-1]) if others else rest
                if len(rest) > _LONGEST_LINE:
                    raise _ProtocolError("printed a line that does not end")
                marked = (line for line in lines if line.startswith(self.mark.encode()))
                for line in filter(bytes.strip, marked):
                    yield line[len(self.mark) :]
                    wanted, deadline = wanted - 1, time.monotonic() + self.timeout
                if not chunk:
                    return
            raise _ProtocolError(
                f"timed out: it gave no answer for {self.timeout} seconds"
            )
        finally:
            done.set()


def _read_chunks(
    pipe: IO[bytes], chunks: queue.Queue[bytes], done: threading.Event
) -> None:
    with pipe:
        chunk = None
        while chunk != b"" and not done.is_set():
            chunk = pipe.read(2**16)
            while not done.is_set():
                with suppress(queue.Full):
                    chunks.put(chunk, timeout=0.1)
                    break


def _describe_case(line: str) -> str:
    data = json.loads(line)
    if "kind" not in data:
        return line
    case = Case.from_dict(data)
    return f"{case.type} {case.input[:300]!r}"


def _answer(line: bytes, read: Callable[[Any], T]) -> T:
    with suppress(ValueError, RecursionError, AttributeError, TypeError):
        return read(json.loads(line))
    raise _ProtocolError(
        f"printed {line[:200].decode(errors='replace')!r}, which is no answer"
    )


def _describe_exit(status: int | None) -> str:
    if status is None:
        return "closed its output"
    return (
        f"was killed by signal {-status}"
        if status < 0
        else f"exited with status {status}"
    )
