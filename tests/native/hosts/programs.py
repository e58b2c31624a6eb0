"""Programs that a codec could harm. Each takes the ``codecs`` of schema.json's package.

Usage: python programs.py PACKAGE PROGRAM native|python
"""

import copy
import importlib
import multiprocessing
import pickle
import resource
import signal
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

EVENT = '{"name":"a","at":"2024-01-01T00:00:00Z"}'


def array(item, count):
    return "[" + ",".join([item] * count) + "]"


def raises(error, call, argument):
    with suppress(error):
        call(argument)
        return False
    return True


def exit_beside_daemon_threads(codecs):
    def work(text):
        while True:
            with suppress(ValueError):
                codecs.Events.to_json(codecs.Events.from_json(text))

    for text in (array(EVENT, 50), array(EVENT, 50), "[1]"):
        threading.Thread(target=work, args=[text], daemon=True).start()
    time.sleep(0.1)


def time_out(codecs):
    def late(*_):
        raise TimeoutError("deadline")

    def with_deadline(call):
        signal.setitimer(signal.ITIMER_REAL, 0.005)
        while time.monotonic() < end:
            call()

    text, end = array(EVENT, 2000), time.monotonic() + 20
    events = codecs.Events.from_json(text)
    signal.signal(signal.SIGALRM, late)
    for _ in range(5):
        assert raises(
            TimeoutError, with_deadline, lambda: codecs.Events.from_json(text)
        )
        assert raises(
            TimeoutError, with_deadline, lambda: codecs.Events.to_json(events)
        )


def run_out_of_memory(codecs):
    """Each call needs far more than the 16 MB that are left, for a different purpose."""
    many, long = 6_000_000, 60_000_000
    calls = [
        (codecs.Strings.to_json, ["x" * 1_000_000] * 400),
        (codecs.Any.to_json, "\0" * 10_000_000),
        (codecs.Any.to_json, [[2**63] * 10_000] * 10_000),
        (codecs.Any.to_json, (None,) * many),
        (codecs.Any.to_json, dict.fromkeys(map(str, range(1_500_000)))),
        (codecs.Any.from_json, array("null", many).encode()),
        (codecs.Any.from_json, array(array("0.5", 1000), 3000).encode()),
        (codecs.Any.from_json, array(array("{}", 1000), 3000).encode()),
        (codecs.Any.from_json, b'"\\n' + b"x" * long + b'"'),
        (codecs.Any.from_json, bytearray(b" " * long + b"1")),
    ]
    assert codecs.Any.from_json("1") == 1 and codecs.Strings.from_json("[]") == []
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    hard = resource.getrlimit(resource.RLIMIT_AS)[1]
    resource.setrlimit(resource.RLIMIT_AS, (used + (16 << 20), hard))
    for number, (call, argument) in enumerate(calls):
        assert raises(MemoryError, call, argument), number
    assert codecs.Strings.to_json(["a"]) == '["a"]'


def nest_on_a_small_stack(codecs):
    def work():
        deepest = "[" * 127 + "]" * 127
        for codec in (codecs.Tree, codecs.Any):
            for text in (deepest, '{"k":' * 126 + "1" + "}" * 126):
                assert codec.to_json(codec.from_json(text)) == text
            assert raises(ValueError, codec.from_json, "[" * 5000 + "]" * 5000)
            assert raises(ValueError, codec.to_json, [codec.from_json(deepest)])
        unknown = '[{"unknown":' + deepest[2:-2] + "," + EVENT[1:] + "]"
        assert codecs.Events.from_json(unknown)[0].name == "a"

    for kilobytes in (64, 72, 96, 128):
        threading.stack_size(kilobytes * 1024)
        with ThreadPoolExecutor(1) as pool:
            pool.submit(work).result()


def copy_used_codecs(codecs):
    for codec, text in ((codecs.Events, array(EVENT, 1)), (codecs.Tree, '{"k":[1]}')):
        value = codec.from_json(text)
        assert codec.validate(value) == [] and codec.validate(True) != []
        assert pickle.loads(pickle.dumps(codec)) is codec
        for twin in (copy.copy(codec), copy.deepcopy(codec)):
            assert pickle.loads(pickle.dumps(twin)).to_json(value) == text
            assert twin.from_json(text) == value and twin.is_native == codec.is_native
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            assert pool.submit(codec.from_json, text).result() == value
            assert pool.submit(codec.from_json, "[true]").exception().kind


if __name__ == "__main__":
    package, program, engine = sys.argv[1:]
    module = importlib.import_module(f"{package}.codecs")
    globals()[program](module)
    assert module.Events.is_native == (engine == "native")
