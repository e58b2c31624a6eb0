"""Fuzzing, outside CI: ``python -m tests.fuzz decoders|native|loader -max_total_time=600``.

It needs atheris. What it finds belongs in the tests.
"""

import json
import sys
import tempfile
from functools import partial
from pathlib import Path
from random import Random

import atheris

from tests.support import DATA, ROOT, SERVICES, ZOO, read_json, read_lines

with atheris.instrument_imports(include=["serdewire"]):
    from serdewire.errors import SerdewireError
    from serdewire.generate import generate
    from serdewire.lower.catalogs import load_catalog
    from serdewire.samples import trees
    from serdewire.samples.fixtures import Fixtures
    from serdewire.settings import Settings
    from serdewire.table import Codecs


def decoders(folder):
    """Any bytes decode or raise DecodeError, and what decodes can be written and read."""
    from tests.answers import answer

    generate(
        Settings(schemas=(ZOO / "schemas/deserialize.json",), out=folder / "zoo_wire")
    )
    sys.path.insert(0, str(folder))
    with atheris.instrument_imports(include=["zoo_wire"]):
        import zoo_wire
    answers, names = partial(answer, zoo_wire), zoo_wire.codecs.NAMES

    def one(data):
        name, text = names[sum(data[:1]) % len(names)], data[1:]
        if (output := answers(name, text)) is not None:
            assert answers(name, output) is not None
            getattr(zoo_wire.codecs, name).validate(json.loads(text))

    cases = read_lines(ROOT / "tests/oracle/recordings/zoo.jsonl")
    seeds = [
        bytes([names.index(c["type"])]) + c.get("input", "").encode() for c in cases
    ]
    return one, seeds, {}


def native(folder):
    """The native core and Python agree on any bytes, and on writing any value."""
    from tests.native import comparing, ordinary, random_forms

    # The seed is fixed, so that an input which was saved means the same shape again.
    maker = random_forms.Maker(Random(0))
    samples = [maker.sample() for _ in range(1500)]
    codecs = [
        comparing.codec_of(s.shape, keeps_source=True, lossless=at % 4 == 0)
        for at, s in enumerate(samples)
    ]
    texts = [(at, maker.input(sample).encode()) for at, sample in enumerate(samples)]
    texts.append((len(codecs), ordinary.TEXT))
    codecs.append(comparing.codec_of(ordinary.SHAPE))
    if not codecs[-1].is_native:
        sys.exit("Install the native core first: pip install ./native")
    for schema, recording, settings in (
        (ZOO / "schemas/deserialize.json", "zoo", Settings()),
        (SERVICES / "services.json", "services", Settings(rich_types=True)),
    ):
        zoo = Codecs(load_catalog([schema], settings), native=True)
        positions = {
            name: len(codecs) + at for at, name in enumerate(zoo.catalog.names)
        }
        codecs += [zoo[name] for name in positions]
        for case in read_lines(ROOT / f"tests/oracle/recordings/{recording}.jsonl"):
            texts.append((positions[case["type"]], case.get("input", "").encode()))

    def one(data):
        """The first two bytes choose the codec."""
        codec, text = codecs[int.from_bytes(data[:2]) % len(codecs)], data[2:]
        if comparing.assert_alike(codec, text):
            maker.rng.seed(data)
            comparing.assert_alike_when_spoiled(codec, text, maker)

    def mutate(data, most, seed):
        """Most changes to bytes only break the JSON, so often start from a fresh input."""
        maker.rng.seed(seed)
        if maker.rng.random() < 0.5:
            return atheris.Mutate(data, most)
        at = maker.rng.randrange(len(samples))
        return (at.to_bytes(2) + maker.input(samples[at]).encode())[:most]

    return (
        one,
        [at.to_bytes(2) + text for at, text in texts],
        {"custom_mutator": mutate},
    )


def loader(folder):
    """Any file loads or raises SerdewireError, and what loads compiles and has fixtures."""
    schemas = [pitfall["schema"] for pitfall in read_json(DATA / "pitfalls.json")]
    schemas += [pair["new"] for pair in read_json(DATA / "compat-pairs.json")]
    schemas += [
        read_json(path) for path in (ROOT / "tests/emit/goldens").glob("*.json")
    ]
    schemas += [read_json(path) for path in (ROOT / "schema").glob("*.json")]
    parts = [part for schema in schemas for path, part in trees.nodes(schema) if path]
    members = [
        pair for part in parts if isinstance(part, dict) for pair in part.items()
    ]

    def one(data):
        (folder / "s.json").write_bytes(data)
        try:
            codecs = Codecs(load_catalog([folder / "s.json"]))
        except SerdewireError:
            return
        fixtures = Fixtures(codecs.catalog)
        for name in codecs.catalog.names:
            fixtures.of(name, codecs[name])

    def graft(data, most, seed):
        """Most changes to bytes only break the JSON, so mostly move parts of schemas."""
        rng, tree = Random(seed), trees.read(data.decode(errors="replace"))
        if tree is trees.GONE or rng.random() < 0.15:
            return atheris.Mutate(data, most)
        path, node = rng.choice(list(trees.nodes(tree)))
        if isinstance(node, dict) and rng.random() < 0.7:
            new = node | dict([rng.choice(members)])
        else:
            new = rng.choice(parts) if rng.random() < 0.8 or not path else trees.GONE
        return trees.to_text(trees.put(tree, path, new)).encode(errors="replace")[:most]

    return (
        one,
        [json.dumps(schema).encode() for schema in schemas],
        {"custom_mutator": graft},
    )


with tempfile.TemporaryDirectory() as name:
    target, seeds, options = {"decoders": decoders, "native": native, "loader": loader}[
        sys.argv.pop(1)
    ](Path(name))
    (corpus := Path(name, "corpus")).mkdir()
    for index, seed in enumerate(seeds):
        (corpus / str(index)).write_bytes(seed)
    atheris.Setup([*sys.argv, str(corpus)], target, **options)
    atheris.Fuzz()
