"""Building and running the program that holds the snippets.

A snippet is one line of Rust that turns the JSON text ``input`` into other JSON text.
"""

from __future__ import annotations

import json
import queue
import re
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol

from ...common.templating import template_environment
from ...errors import SerdewireError

_MARK = "serdewire-answer "
_SECONDS = 10
_MOST_BUILDS = 8


class Ask(Protocol):
    def __call__(
        self, snippet: str, text: str, *, afresh: bool = False
    ) -> dict[str, str]:
        """Return an ``output`` or an ``error``, or neither if the snippet did not compile.

        With ``afresh``, a new process answers.
        """


@contextmanager
def answering(snippets: Sequence[str], build: Callable[[str], Path]) -> Iterator[Ask]:
    """Yield a function that runs snippets. ``build`` compiles a main.rs."""
    executable, compiled = _compile(list(snippets), build)
    numbers = {snippet: number for number, snippet in enumerate(compiled)}
    process = _Process(executable)

    def ask(snippet: str, text: str, *, afresh: bool = False) -> dict[str, str]:
        if snippet not in numbers:
            return {}
        if afresh:
            process.stop()
        return process.answer(f"{numbers[snippet]} {text}\n")

    try:
        yield ask
    finally:
        process.stop()


def _compile(
    snippets: list[str], build: Callable[[str], Path]
) -> tuple[Path, list[str]]:
    """Build the program, without the snippets that the compiler refuses.

    Bounds on generic impls, and variants that only their crate may build, show only now.
    """
    environment = template_environment(Path(__file__).with_name("templates"))
    template = environment.get_template("main.rs.jinja2")
    builds_left = _MOST_BUILDS
    while True:
        main = template.render(snippets=snippets, mark=_MARK)
        try:
            return build(main), snippets
        except SerdewireError as error:
            numbers = map(int, re.findall(r"src[/\\]main\.rs:(\d+)", error.detail))
            lines = dict(enumerate(main.split("\n"), 1))
            refused = "\n".join(lines.get(number, "") for number in numbers)
            kept = [
                snippet for snippet in snippets if f"{{ {snippet} }}," not in refused
            ]
            builds_left -= 1
            if kept == snippets or not builds_left:
                raise
            snippets = kept


class _Process:
    """The running program. One that crashes or hangs is replaced."""

    def __init__(self, executable: Path) -> None:
        self._executable = executable
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def answer(self, question: str) -> dict[str, str]:
        process = self._process = self._process or self._start()
        assert process.stdin is not None
        with suppress(OSError, queue.Empty):
            process.stdin.write(question.encode())
            process.stdin.flush()
            if line := self._answers.get(timeout=_SECONDS):
                found: dict[str, str] = json.loads(line)
                return found
        self.stop()
        return {"error": "the program crashed or hung"}

    def _start(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [self._executable],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        answers = self._answers = queue.SimpleQueue()

        def collect() -> None:
            assert process.stdout is not None
            with process.stdout:
                for line in process.stdout:  # The crate may print lines of its own.
                    if line.startswith(_MARK.encode()):
                        answers.put(line[len(_MARK) :])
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
