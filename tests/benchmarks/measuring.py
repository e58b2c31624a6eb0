"""Timing, and reporting a ratio against its target."""

import gc
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

SERDEWIRE = str(Path(sys.executable).with_name("serdewire"))


def side_by_side(calls, rounds=25, seconds=0.02):
    """Return the best processor time of each call. Rounds interleave, to share the noise."""
    counts = {}
    for name, call in calls.items():
        call()
        start = time.process_time()
        call()
        counts[name] = max(1, int(seconds / (time.process_time() - start)))
    best = dict.fromkeys(calls, float("inf"))
    for _ in range(rounds):
        for name, call in calls.items():
            gc.collect()
            repeats = range(counts[name])
            start = time.process_time()
            for _ in repeats:
                call()
            best[name] = min(best[name], (time.process_time() - start) / len(repeats))
    return best


def _start(command, cwd, environment):
    # An installed package has its bytecode, so the measured ones may keep theirs.
    environment = {"PYTHONDONTWRITEBYTECODE": "", **environment}
    return subprocess.Popen(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | {key: str(value) for key, value in environment.items()},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def run(*command, cwd=None, status=0, **environment):
    """Return the seconds of a command, and the peak megabytes of its largest process."""
    start = time.perf_counter()
    process = _start(command, cwd, environment)
    _, ending, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(ending)
    assert process.returncode == status, f"{command} exited with {process.returncode}"
    megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return time.perf_counter() - start, usage.ru_maxrss / megabyte


def peak_of_all_processes(*command, cwd=None, **environment):
    """Return the most megabytes that a command and its children held together.

    Memory that they share counts twice, so the figure errs on the high side.
    """
    import psutil  # Only `make bench` installs it.

    process, peak = _start(command, cwd, environment), 0
    parent = psutil.Process(process.pid)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [parent, *parent.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.01)
    assert process.returncode == 0, f"{command} exited with {process.returncode}"
    return peak / 2**20


def best_of(times, *command, **options):
    return min(run(*command, **options)[0] for _ in range(times))


def report(what, figure, unit="x", at_most=None, at_least=None):
    line = f"{what:<62}{figure:9.2f} {unit:<3}"
    if at_most is not None:
        line += f"at most {at_most}: {'met' if figure <= at_most else 'MISSED'}"
    if at_least is not None:
        line += f"at least {at_least}: {'met' if figure >= at_least else 'MISSED'}"
    print(line.rstrip(), flush=True)
