"""Library types: what they read as, and how they are written."""

import copy
import pickle
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal
from uuid import UUID

import pytest

from serdewire.runtime import DecodeError, EncodeError
from tests.support import root, struct

UTC_TIME, OFFSET_TIME = "chrono::DateTime<Utc>", "chrono::DateTime<FixedOffset>"
DECIMAL, DURATION = "rust_decimal::Decimal", "std::time::Duration"
ID = "a1a2a3a4-b1b2-41c2-91d2-e1e2e3e4e5e6"


@pytest.fixture
def codec(compiled):
    def build(rust, rich_types=True):
        schema = root({"x-serde": {"with": rust}})
        return compiled(schema, rich_types=rich_types)["Root"]

    return build


@pytest.mark.parametrize("rich_types", [True, False])
@pytest.mark.parametrize(
    ("rust", "text", "written"),
    [
        (UTC_TIME, '"2024-02-29t14:30:00.5+02:00"', '"2024-02-29T12:30:00.500Z"'),
        (UTC_TIME, '"2016-12-31T23:59:60.000000001Z"', None),
        (OFFSET_TIME, '"2024-02-29T14:30:00.123456789-08:00"', None),
        (OFFSET_TIME, '"2024-02-29T14:30:00+00:00"', '"2024-02-29T14:30:00Z"'),
        (
            "time::OffsetDateTime",
            '"2024-02-29T14:30:00.500Z"',
            '"2024-02-29T14:30:00.5Z"',
        ),
        (
            "jiff::Timestamp",
            '"2024-02-29T01:00:00.10+02:00"',
            '"2024-02-28T23:00:00.1Z"',
        ),
        ("chrono::NaiveDateTime", '"0987-06-05T01:02:03.000004"', None),
        ("chrono::NaiveTime", '"01:02:03.0000001"', '"01:02:03.000000100"'),
        ("uuid::Uuid", f'"urn:uuid:{ID.upper()}"', f'"{ID}"'),
        (DECIMAL, '"19.90"', None),
        (DECIMAL, '"1e3"', '"1000"'),
        (DECIMAL, "2.50", '"2.5"'),
        (DECIMAL, "12345678901234567.89", '"12345678901234567.89"'),
        ("Base64", '"dGV4dA"', '"dGV4dA=="'),
        ("Base64<UrlSafe, Unpadded>", '"-_8="', '"-_8"'),
        ("DisplayFromStr<u64>", '"+007"', '"7"'),
        ("DisplayFromStr<u64>", '"100"', None),
        ("DisplayFromStr<f64>", '"1e21"', '"1000000000000000000000"'),
        ("DisplayFromStr<f32>", '"1e39"', '"inf"'),
    ],
)
def test_spellings(codec, rich_types, rust, text, written):
    codec = codec(rust, rich_types)
    value = codec.from_json(text)
    assert isinstance(value, str) != rich_types
    for same in (value, copy.deepcopy(value), pickle.loads(pickle.dumps(value))):
        assert codec.to_json(same) == (written or text)


@pytest.mark.parametrize(
    ("rust", "text", "value"),
    [
        (UTC_TIME, '"2024-02-29T12:30:00Z"', datetime(2024, 2, 29, 12, 30, tzinfo=UTC)),
        ("chrono::NaiveDate", '"2024-02-29"', date(2024, 2, 29)),
        ("jiff::civil::Time", '"12:30:00.25"', time(12, 30, 0, 250_000)),
        ("uuid::Uuid", f'"{ID}"', UUID(ID)),
        (DECIMAL, '"0.10"', Decimal("0.10")),
        ("Base64", '"AAEC"', b"\0\1\2"),
        (DURATION, '{"secs":90,"nanos":500000000}', timedelta(seconds=90.5)),
    ],
)
def test_values(codec, rust, text, value):
    codec = codec(rust)
    assert repr(codec.from_json(text)) == repr(value) and codec.to_json(value) == text


def test_no_nanosecond_is_lost(codec):
    longest = '{"secs":18446744073709551615,"nanos":999999999}'
    durations, times = codec(DURATION), codec(UTC_TIME)
    assert durations.to_json(copy.copy(durations.from_json(longest))) == longest
    one, two = (times.from_json(f'"2024-01-01T00:00:00.00000000{n}Z"') for n in (1, 2))
    assert (
        one != two and one != datetime(2024, 1, 1, tzinfo=UTC) and one.nanosecond == 1
    )


@pytest.mark.parametrize(
    ("rust", "text"),
    [
        (UTC_TIME, '"2024-02-30T00:00:00Z"'),
        (UTC_TIME, '"2024-02-29T00:00:00"'),
        (UTC_TIME, '"0001-01-01T00:00:00+01:00"'),
        (UTC_TIME, '"２０２４-02-29T00:00:00Z"'),
        ("uuid::Uuid", f'"{ID[1:]}"'),
        (DECIMAL, '"NaN"'),
        (DECIMAL, f'"{2**96}"'),
        (DECIMAL, '"1e9999"'),
        (DECIMAL, f'"5e-{"9" * 30}"'),
        (DECIMAL, f"5e-{'9' * 30}"),
        (DECIMAL, "true"),
        ("Base64", '"dGV4dB=="'),
        ("Base64", '"é"'),
        ("DisplayFromStr<u8>", '"256"'),
        ("DisplayFromStr<u8>", '"-0"'),
        ("DisplayFromStr<u8>", "1"),
    ],
)
def test_refused_input(codec, rust, text):
    with pytest.raises(DecodeError):
        codec(rust).from_json(text)


@pytest.mark.parametrize(
    ("rust", "value"),
    [
        (UTC_TIME, datetime(2024, 1, 1)),
        (UTC_TIME, datetime(1, 1, 1, tzinfo=timezone(timedelta(hours=1)))),
        ("chrono::NaiveDateTime", datetime(2024, 1, 1, tzinfo=UTC)),
        ("chrono::NaiveDate", datetime(2024, 1, 1)),
        (DECIMAL, 0.1),
        (DECIMAL, Decimal("NaN")),
        (DECIMAL, Decimal("1e-29")),
        (DURATION, timedelta(seconds=-1)),
        ("serde_json::value::RawValue", "{"),
    ],
)
def test_refused_values(codec, rust, value):
    with pytest.raises(EncodeError):
        codec(rust).to_json(value)


def test_raw_json_keeps_its_text(compiled):
    raw = {"x-serde": {"with": "serde_json::value::RawValue"}}
    codec = compiled(root(struct({"a": raw, "b": raw})))["Root"]
    text = '{"a":{ "z" : [1.50, "\\u0041]"], "z": {} },"b":1E2}'
    value = codec.from_json(text.replace('"b":', ' "b" : '))
    assert value.b == "1E2" and codec.to_json(value) == text


@pytest.mark.parametrize(
    ("rust", "ascending"),
    [
        (
            OFFSET_TIME,
            [
                "2016-12-31T23:59:59Z",
                "2017-01-01T00:59:59.000000001+01:00",
                "2016-12-31T23:59:59.000000002Z",
                "2016-12-31T23:59:59.9Z",
                "2016-12-31T23:59:60.1Z",
                "2017-01-01T00:00:00Z",
            ],
        ),
        ("chrono::NaiveTime", ["01:00:00", "01:00:00.000000009", "01:00:00.000001"]),
        (
            DURATION,
            [
                {"secs": secs, "nanos": nanos}
                for secs, nanos in [(0, 0), (0, 1), (2**60, 5000), (2**60 + 1, 0)]
            ],
        ),
    ],
)
def test_times_compare_by_all_of_their_parts(codec, rust, ascending):
    read = codec(rust).from_dict
    for i, a in enumerate(map(read, ascending)):
        for j, b in enumerate(map(read, ascending)):
            found = (a < b, a <= b, a == b, a != b, a >= b, a > b)
            assert found == (i < j, i <= j, i == j, i != j, i >= j, i > j)
    assert len({read(data) for data in ascending * 2}) == len(ascending)


@pytest.mark.parametrize("rich_types", [False, True])
def test_keys_that_differ_in_nanoseconds_are_sorted(compiled, rich_types):
    names = {"type": "string", "x-serde": {"with": UTC_TIME}}
    schema = {
        "type": "object",
        "propertyNames": names,
        "additionalProperties": {"type": "integer"},
        "x-serde": {"collection": "BTreeMap"},
    }
    codec = compiled(root(schema), rich_types=rich_types)["Root"]
    early, late = (f"2024-01-01T00:00:00.00000000{n}Z" for n in (1, 2))
    assert list(codec.to_dict(codec.from_dict({late: 2, early: 1}))) == [early, late]
