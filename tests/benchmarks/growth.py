"""The commands on schemas that are long, deep or wide, where a cost could grow too fast."""

import json
from random import Random

from ..support import TEXT, ref, struct
from .measuring import SERDEWIRE, peak_of_all_processes, report, run

SIZE = {"type": "integer", "format": "uint32"}


def _tree(count):
    """Return a schema in which each definition refers to the one at half its number."""
    definitions = {}
    for index in range(count):
        fields = {
            "name": TEXT,
            "size": SIZE,
            "mode": {"enum": [f"on{index}", "off"]},
            "parent": {"type": "array", "items": ref(f"T{index // 2}")},
        }
        definitions[f"T{index}"] = struct(fields, ["name", "size"])
    return {"$defs": definitions}


def _deep_graph(count):
    """Return a schema whose definitions refer to near ones, so that each reaches most others."""
    rng, definitions = Random(0), {"T0": TEXT}

    def near():
        return ref(f"T{rng.choice(range(len(definitions))[-30:])}")

    for index in range(1, count):
        variants = [struct({"t": {"const": t}, "x": near()}, ["t"]) for t in "ab"]
        fields = {"id": SIZE, f"s{index}": TEXT, "one": near()}
        record = struct(fields | {"many": {"type": "array", "items": near()}}, ["id"])
        kinds = [{"enum": list("abcd")}, {"oneOf": variants}, record, record, record]
        definitions[f"T{index}"] = kinds[index % len(kinds)]
    return {"$defs": definitions}


def _wide_union(count):
    variants = [struct({"t": {"const": f"v{n}"}, f"x{n}": TEXT}) for n in range(count)]
    return {"title": "Wide", "oneOf": variants}


def _cost(measure, folder, command, schema):
    """Measure a command on a schema, with an empty cache."""
    own = folder / str(len(list(folder.iterdir())))
    own.mkdir()
    (own / "schema.json").write_text(json.dumps(schema))
    words = SERDEWIRE, command, "schema.json", "--out", "wire"
    return measure(*words, cwd=own, SERDEWIRE_CACHE_DIR=own / "cache")


def main(folder):
    small, large = (_cost(run, folder, "generate", _tree(n)) for n in (300, 3000))
    for index, what in enumerate(("time", "memory")):
        ratio = large[index] / small[index]
        report(f"{what} for 3,000 definitions / for 300", ratio, at_most=12)
    for what, command, schema, most_seconds, most_megabytes in (
        ("a deep graph of 5,000 definitions", "generate", _deep_graph(5000), 60, 600),
        ("a union of 1,000 variants", "export", _wide_union(1000), None, 400),
    ):
        seconds, _ = _cost(run, folder, command, schema)
        report(f"{command}, {what}", seconds, "s", at_most=most_seconds)
        megabytes = _cost(peak_of_all_processes, folder, command, schema)
        report(f"{command}, {what}, memory", megabytes, "MB", at_most=most_megabytes)
