"""Finding the records of a log, however it was saved."""

import gzip
import io
import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from serdewire.logs import streams
from serdewire.logs.records import Flaw, _Reader, records

VALUES = [{"a": 'é}{"]\\', "b": [{"c": 1}, {}]}, {}, {"d": {"e": None}}]
LINES = "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in VALUES)


def read(data, **options):
    found = records(
        io.BytesIO(data.encode() if isinstance(data, str) else data), **options
    )
    return [
        (line, text.kind if isinstance(text, Flaw) else _parsed(text))
        for line, text in found
    ]


def _parsed(text):
    try:
        return json.loads(text)
    except ValueError:
        return "bad"


@pytest.fixture(params=[1, 7, 2**16], autouse=True, scope="module")
def _piece_size(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streams, "_CHUNK_BYTES", request.param)
        yield


@pytest.mark.parametrize(
    "data",
    [
        LINES,
        LINES.rstrip(),
        LINES.replace("\n", "\r\n"),
        LINES.replace("\n", "\r"),
        LINES.replace("\n", " \t\n"),
        "\ufeff" + LINES.replace("\n", "\n\ufeff"),
        *(
            LINES.encode(name)
            for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        gzip.compress(LINES[:9].encode(), mtime=0)
        + gzip.compress(LINES[9:].encode(), mtime=0),
        gzip.compress(LINES.encode("utf-16"), mtime=0),
    ],
    ids=range(12),
)
def test_ways_of_saving_lines(data):
    assert read(data) == list(enumerate(VALUES, 1))


@given(
    st.lists(st.sampled_from(VALUES), min_size=1, max_size=4),
    st.sampled_from([None, 0, 2, "\t"]),
    st.sampled_from(["array", "\n", "\n\n"]),
)
def test_layouts(values, indent, between):
    texts = [json.dumps(value, indent=indent) for value in values]
    text = (
        json.dumps(values, indent=indent) if between == "array" else between.join(texts)
    )
    assert [value for _, value in read(text)] == values


@pytest.mark.parametrize(
    "bad",
    ['{"a":', '{"a":[', '{"a":"b', '{"a":1,', "[INFO] up", "oops", "}", "{", '{"a":{}'],
)
def test_a_bad_line_costs_only_itself(bad):
    assert read(f'{{"n":1}}\n{bad}\n{{"n":3}}\n{{"n":4}}\n') == [
        (1, {"n": 1}),
        (2, "bad"),
        (3, {"n": 3}),
        (4, {"n": 4}),
    ]


def test_a_bad_pretty_record_costs_only_itself():
    assert read('{\n "a": "b,\n "c": 1\n}\n{\n "n": 5\n}\n') == [
        (1, "bad"),
        (5, {"n": 5}),
    ]
    assert read('[\n {\n  "a": "b\n },\n {\n  "n": 5\n }\n]') == [
        (2, "bad"),
        (5, {"n": 5}),
    ]


@pytest.mark.parametrize(
    "tail", ['{"a":{"b":1}', '{"a":"b', '{"a":"b\n', '{\n  "a": 1,\n', '"te']
)
def test_a_cut_off_end_is_called_that(tail):
    assert read("{}\n" + tail) == [(1, {}), (2, "cut-off")]


def test_faults_of_an_array():
    assert read("[{},\n{}") == [(1, {}), (2, {}), (2, "cut-off")]
    assert read("[{},\n]") == [(1, {}), (2, "malformed")]
    assert read("[{} {}]") == [(1, {}), (1, "malformed"), (1, {})]
    assert read("[1]\n[2]", split_arrays=False) == [(1, [1]), (2, [2])]


def test_a_cut_off_gzip_file_gives_what_it_has():
    assert read(gzip.compress(LINES.encode())[:-6]) == [
        *enumerate(VALUES, 1),
        (4, "cut-off"),
    ]


@pytest.mark.parametrize("form", ['{"a":"%s"}\n{}', '[{"a":"%s"},\n{}]', "%s\n{}"])
def test_a_record_past_the_limit_is_passed_over(form):
    assert read(form % ('x\\"' * 400), limit=100) == [(1, "too-large"), (2, {})]


def test_a_huge_record_is_never_held(monkeypatch):
    monkeypatch.setattr(streams, "_CHUNK_BYTES", 2**16)
    data = gzip.compress(b'{"a":"' + b"x" * 30_000_000 + b'"}\n{}\n', 1)
    tracemalloc.start()
    found = read(data, limit=2**20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == [(1, "too-large"), (2, {})] and peak < 6_000_000


def test_a_line_that_only_looks_like_one_record():
    assert read('{ "a": {"x":1}\n, "b": 2\n}\n') == [(1, {"a": {"x": 1}, "b": 2})]
    assert read('{"a":1}{"a":2}\n') == [(1, {"a": 1}), (1, {"a": 2})]
    assert read('{"a":{"b":1}\n') == [(1, "cut-off")]
    assert read("[2026-01-01] started\n") == [(1, "bad")]
    assert read('[{},{"a":"x},{}]') == [(1, {}), (1, "malformed")]


def test_many_cut_lines_are_each_scanned_a_few_times_only(monkeypatch):
    calls, span = [], _Reader._match_end
    monkeypatch.setattr(_Reader, "_match_end", lambda *a: calls.append(1) or span(*a))
    assert len(read('{"a":1,\n' * 500)) == 500 and len(calls) < 500 * 100
