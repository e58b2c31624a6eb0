"""A testee written by hand: it treats a Job as this Rust struct would be treated.

struct Job { name: String, #[serde(default = "three")] tries: u8,
             #[serde(skip_serializing_if = "Option::is_none")] note: Option<String> }
"""

import json
import sys


def no_repeats(pairs):
    known = [key for key, _ in pairs if key in ("name", "tries", "note")]
    if len(known) != len(set(known)):
        raise ValueError("duplicate field")
    return dict(pairs)


def finite(text):
    if abs(float(text)) < float("inf"):
        return float(text)
    raise ValueError("number out of range")


def round_trip(text):
    data = json.loads(
        text,
        object_pairs_hook=no_repeats,
        parse_float=finite,
        parse_constant=finite,
        parse_int=lambda digits: -0.0 if digits == "-0" else int(digits),
    )
    json.dumps(data, ensure_ascii=False).encode()
    job = {
        "name": data["name"],
        "tries": data.get("tries", 3),
        "note": data.get("note"),
    }
    if type(job["name"]) is not str or not isinstance(job["note"], str | None):
        raise ValueError("expected a string")
    if type(job["tries"]) is not int or not 0 <= job["tries"] < 256:
        raise ValueError("expected u8")
    kept = {key: value for key, value in job.items() if value is not None}
    return json.dumps(kept, ensure_ascii=False, separators=(",", ":"))


if __name__ == "__main__":
    for line in sys.stdin:
        case = json.loads(line)
        assert "output" not in case and "error" not in case
        try:
            print(json.dumps({"output": round_trip(case["input"])}))
        except (ValueError, KeyError, TypeError) as error:
            print(json.dumps({"error": str(error)}))
