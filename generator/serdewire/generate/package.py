"""Every file of a package. Slow steps are cached, and run beside each other."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Executor

from .. import ir
from ..common.cache import Cache
from ..common.limits import guarding_depth
from ..common.writing import PACKAGE_MANIFEST, sha256
from ..emit import models, package, table, type_hints
from ..emit.formatting import caching_in
from ..emit.mixins import Mixins
from ..errors import Notice
from ..runtime import DecodeError
from ..table import Codecs
from .fixtures import build_fixtures
from .losses import silent_losses

_FORMAT_VERSION = 1


def build_package(
    catalog: ir.Catalog,
    cache: Cache,
    worker: Executor,
    *,
    without: Collection[str] = (),
    mixins: Mixins | None = None,
) -> tuple[dict[str, str], list[Notice]]:
    """Return the text of each file by name, except those in ``without``, and all warnings."""
    codecs = Codecs(catalog)
    with guarding_depth(""), caching_in(cache):
        derived = _start_deriving(catalog, cache, worker)
        fixtures, unmet = build_fixtures(codecs, cache)
        notices = [*catalog.notices, *_notices(codecs, unmet), *silent_losses(codecs)]
        shapes = table.module(codecs)
        files = package.with_supporting_files(
            catalog,
            models.module(codecs, derived(), mixins or Mixins(catalog, {})),
            shapes,
        )
        files["_fixtures.json"] = fixtures
    files = {name: text for name, text in files.items() if name not in without}
    manifest = {
        "generator": "serdewire",
        "format_version": _FORMAT_VERSION,
        "files": {name: sha256(files[name]) for name in sorted(files)},
    }
    files[PACKAGE_MANIFEST] = json.dumps(manifest, indent=1) + "\n"
    return files, sorted(notices)


def _start_deriving(
    catalog: ir.Catalog, cache: Cache, worker: Executor
) -> Callable[[], dict[str, list[str]]]:
    """Start on the annotations that are not cached, and return how to wait for all."""
    schemas = models.schemas(catalog)
    keys = {name: list(map(json.dumps, some)) for name, some in schemas.items()}
    texts = {
        text: schema
        for name, some in schemas.items()
        for text, schema in zip(keys[name], some, strict=True)
    }
    missing = [text for text in texts if cache.get(text) is None]
    job = missing and worker.submit(type_hints.derive, [texts[t] for t in missing])

    def finish() -> dict[str, list[str]]:
        new = dict(zip(missing, job.result() if job else (), strict=True))
        found = {text: new.get(text) or cache.get(text) or "" for text in texts}
        for text, annotation in found.items():
            cache.put(text, annotation)
        return {name: [found[text] for text in some] for name, some in keys.items()}

    return finish


def _notices(codecs: Codecs, unmet: list[str]) -> Iterator[Notice]:
    for name in codecs.catalog.names:
        declaration = codecs.catalog[name]
        if name in unmet:
            message = (
                "found no value that meets this schema, so it has no valid fixture"
            )
            yield Notice(declaration.place, f"{message}; add one to its examples")
        for index, example in enumerate(declaration.examples):
            try:
                codecs[name].from_dict(example)
                violations = codecs[name].validate(example)
                faults = [f"{v.path}: {v.message}" for v in violations]
            except DecodeError as error:
                faults = [str(error)]
            if faults:
                message = f"this example is not valid: {faults[0].removeprefix(': ')}"
                yield Notice(declaration.place.child("examples", index), message)
