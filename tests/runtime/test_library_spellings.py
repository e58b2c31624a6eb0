"""Unusual spellings of library types. Each answer is the one that the real crate gave."""

import json
from datetime import UTC, datetime

import pytest

from serdewire.runtime import DecodeError, EncodeError
from tests.support import root, struct

UUID = "f23e4567-e89b-42d3-a456-426614174000"
ANSWERS = [
    ("chrono::DateTime<Utc>", "2024-02-29T12:30:45+0530", "2024-02-29T07:00:45Z"),
    ("chrono::DateTime<Utc>", "2024-02-29T12:30:45 UTC", "2024-02-29T12:30:45Z"),
    ("chrono::DateTime<Utc>", "2024-02-29T12:30Z", None),
    ("chrono::NaiveDate", "2024-2-9", "2024-02-09"),
    ("chrono::NaiveDate", "20240209", None),
    ("chrono::NaiveTime", "12:30", "12:30:00"),
    ("jiff::civil::Date", "20240209", "2024-02-09"),
    ("jiff::civil::Date", "2024-2-9", None),
    ("jiff::civil::Time", "12:30:45,5", "12:30:45.5"),
    ("jiff::civil::Time", "23:59:59.9999999999", None),
    ("jiff::Timestamp", "2024-02-29T12:30:45+05", "2024-02-29T07:30:45Z"),
    ("jiff::Timestamp", "9999-12-31T12:30:45Z", None),
    ("time::OffsetDateTime", "2024-02-29T12:30:60.5Z", None),
    ("time::OffsetDateTime", "2016-12-31T23:59:60Z", "2016-12-31T23:59:59.999999999Z"),
    ("DisplayFromStr<f32>", "1.00000005960464477539062500001", "1.0000001"),
    ("uuid::Uuid", f"URN:UUID:{UUID}", UUID),
]


def codec_of(compiled, rust):
    schema = root({"type": "string", "x-serde": {"with": rust}})
    return compiled(schema, rich_types=True)["Root"]


@pytest.mark.parametrize(("rust", "given", "written"), ANSWERS)
def test_a_spelling_is_read_as_the_crate_reads_it(compiled, rust, given, written):
    codec = codec_of(compiled, rust)
    if written is None:
        with pytest.raises(DecodeError):
            codec.from_json(json.dumps(given))
    else:
        assert codec.to_json(codec.from_json(json.dumps(given))) == f'"{written}"'


def test_a_moment_that_jiff_would_refuse_is_not_sent(compiled):
    with pytest.raises(EncodeError, match="ends at 9999-12-30"):
        codec_of(compiled, "jiff::Timestamp").to_json(datetime.max.replace(tzinfo=UTC))


@pytest.mark.parametrize("odd", ["1e400", '"\\ud800"', '{"\\ud800": [-1e999]}'])
def test_only_raw_json_may_hold_what_serde_json_cannot_parse(compiled, odd):
    raw = {"x-serde": {"with": "serde_json::value::RawValue"}}
    codec = compiled(root(struct({"raw": raw, "value": {}})))["Root"]
    text = f'{{"raw":{odd},"value":0}}'
    assert codec.to_json(codec.from_json(text)) == text
    for refused in f'{{"raw":{odd},"value":{odd}}}', '{"raw":NaN,"value":0}':
        with pytest.raises(DecodeError):
            codec.from_json(refused)
