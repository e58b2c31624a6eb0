"""An order and three well-known documents, with the settings that ``extract`` writes."""

import importlib
import json
import sys
from functools import partial

import pydantic

from serdewire.generate import generate
from serdewire.settings import Settings

from ..support import REAL, SHARED
from . import messages, mirrors
from .measuring import report, side_by_side

DOCUMENTS = REAL / "json-benchmark"
STEPS = "decode", "encode", "from_dict", "to_dict"


def _package(folder, name, schema):
    generate(Settings(schemas=(schema,), out=folder / name, rich_types=True))
    sys.path.insert(0, str(folder))
    return importlib.import_module(name)


def _calls(functions, arguments):
    return {name: partial(call, arguments[name]) for name, call in functions.items()}


def _compare(title, cls, text, targets):
    """``targets`` has the most that each step may take, as a multiple of msgspec's time."""
    libraries, data = mirrors.steps_of(cls), json.loads(text)
    # Values that fill the heap's gaps are slower to walk, so a first set only fills them.
    sets = [{name: own[0](text) for name, own in libraries.items()} for _ in range(2)]
    values, expected = sets[1], cls.from_json(text)
    for name, (_, encode, from_dict, to_dict) in libraries.items():
        results = cls.from_json(encode(values[name])), cls.from_dict(
            to_dict(from_dict(data))
        )
        assert results == (expected, expected), f"{name} does other work"
    inputs = dict.fromkeys(values, text), values, dict.fromkeys(values, data), values
    for at, step in enumerate(STEPS):
        functions = {name: own[at] for name, own in libraries.items()}
        times = side_by_side(_calls(functions, inputs[at]), rounds=15, seconds=0.01)
        own = times.pop("ours")
        report(f"{title}, {step}", own * 1e6, "us")
        for peer, time in times.items():
            most = targets.get(step) if peer == "msgspec" else None
            report(f"{title}, {step} / {peer}", own / time, at_most=most)


def _inside_pydantic(order, target):
    """Compare a model that holds our order with one that holds pydantic's own."""
    models = {
        name: pydantic.create_model("Envelope", topic=(str, ...), order=(cls, ...))
        for name, cls in (("ours", order), ("pydantic", mirrors.pydantic_model(order)))
    }
    text = b'{"topic":"placed","order":%b}' % messages.ORDER
    data = json.loads(text)
    values = {name: model.model_validate(data) for name, model in models.items()}
    for method, arguments in (
        ("model_validate_json", dict.fromkeys(models, text)),
        ("model_validate", dict.fromkeys(models, data)),
        ("model_dump_json", values),
        ("model_dump", values),
    ):
        functions = {name: getattr(model, method) for name, model in models.items()}
        times = side_by_side(_calls(functions, arguments), seconds=0.01)
        ratio = times["ours"] / times["pydantic"]
        report(f"order in a model, {method} / all pydantic", ratio, at_most=target)


def _f32_against_f64(folder, single, text):
    schema = (DOCUMENTS / "schema.json").read_text().replace('"float"', '"double"')
    (folder / "f64.json").write_text(schema)
    classes = {
        "f32": single,
        "f64": _package(folder, "f64_wire", folder / "f64.json").FeatureCollection,
    }
    values = {name: cls.from_json(text) for name, cls in classes.items()}
    assert values["f32"].to_json() != values["f64"].to_json()
    for step, calls in (
        (
            "decode",
            {name: partial(cls.from_json, text) for name, cls in classes.items()},
        ),
        ("encode", {name: value.to_json_bytes for name, value in values.items()}),
    ):
        times = side_by_side(calls, rounds=5)
        report(
            f"canada.json, {step}, f32 / f64", times["f32"] / times["f64"], at_most=2
        )


def main(folder, is_native):
    if not DOCUMENTS.is_dir():
        sys.exit("Set SERDEWIRE_SHARED first; see docs/architecture.md")
    order = _package(folder, "orders_wire", SHARED / "corpus/orders.schema.json").Order
    wire = _package(folder, "documents_wire", DOCUMENTS / "schema.json")
    canada = (DOCUMENTS / "canada.json").read_bytes()
    for title, cls, text, most in (
        ("order", order, messages.ORDER, 1.25),
        ("twitter.json", wire.Twitter, None, 1.0),
        ("citm_catalog.json", wire.CitmCatalog, None, 1.0),
        ("canada.json", wire.FeatureCollection, canada, 1.25),
    ):
        targets = {"decode": most, "encode": 1.25, "from_dict": 1.5}
        text = text or (DOCUMENTS / title).read_bytes()
        _compare(title, cls, text, targets if is_native else {})
    _inside_pydantic(order, 1.0 if is_native else None)
    if not is_native:
        _f32_against_f64(folder, wire.FeatureCollection, canada)
