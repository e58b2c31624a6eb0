"""Every file of a package. Slow steps run on all cores, and only on what changed."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from .. import ir
from ..cache import Cache
from ..emit import classes, package
from ..emit.declaring import declare
from ..emit.formatting import format_all, needs_black
from ..emit.memory import Codecs
from ..emit.rendering import join
from ..errors import Notice
from ..graph import digest
from ..limits import deep_stack
from ..runtime import DecodeError
from ..samples.fixtures import Fixtures
from ..writing import MARKER, PACKAGE_MANIFEST, sha256

_FORMAT_VERSION = 1
# Less work than this is not worth a process.
_CLASSES_A_CORE, _PIECES_A_CORE, _TYPES_A_CORE = 500, 60, 16


def build_package(
    catalog: ir.Catalog, cache: Cache
) -> tuple[dict[str, str], list[Notice]]:
    """Return the text of each file by name, and all warnings."""
    codecs = Codecs(catalog)
    with deep_stack(""):
        with _fixtures(codecs, cache) as lines:
            files = _modules(catalog, cache) | package.fixed_files(catalog)
            fixtures = dict(zip(catalog.names, lines(), strict=True))
        notices = [*catalog.notices, *_notices(codecs, fixtures)]
    files["_fixtures.jsonl"] = f'{{"$comment": "{MARKER}"}}\n' + "".join(
        fixtures.values()
    )
    manifest = {
        "generator": "serdewire",
        "format_version": _FORMAT_VERSION,
        "files": {name: sha256(files[name]) for name in sorted(files)},
    }
    return files | {PACKAGE_MANIFEST: json.dumps(manifest, indent=1) + "\n"}, sorted(
        notices
    )


def _declare(blueprints: list[classes.Blueprint]) -> list[str]:
    return format_all(declare(blueprints))


def _modules(catalog: ir.Catalog, cache: Cache) -> dict[str, str]:
    blueprints = {digest("class", repr(b)): b for b in classes.blueprints(catalog)}
    with cache.filling(blueprints, _declare, _CLASSES_A_CORE) as declared:
        modules = package.modules(catalog)
        aliases = classes.aliases(catalog)
        pieces = [*aliases, *(piece for module in modules.values() for piece in module)]
        jobs = {
            digest("black", p.source): p.source for p in pieces if needs_black(p.source)
        }
        with cache.filling(jobs, format_all, _PIECES_A_CORE) as formatted:
            final = dict(zip(jobs.values(), formatted(), strict=True))
        modules["models.py"] = package.models(declared(), aliases)
    return {
        name: join([p._replace(source=final.get(p.source, p.source)) for p in pieces])
        for name, pieces in modules.items()
    }


def _fixtures(
    codecs: Codecs, cache: Cache
) -> AbstractContextManager[Callable[[], list[str]]]:
    """Start on the fixtures of each named type, as lines of JSON."""
    catalog = codecs.catalog
    fixtures = Fixtures(catalog)

    def lines(names: list[str]) -> list[str]:
        cases = (fixtures.of(name, codecs[name]) for name in names)
        return ["".join(f"{case.to_line()}\n" for case in some) for some in cases]

    shapes: dict[str, str] = {}  # A digest of each shape and all that it refers to.
    for group in catalog.groups:
        parts = [f"{name}{catalog[name].shape!r}" for name in sorted(group)]
        parts += [shapes.get(u, "") for n in sorted(group) for u in catalog.uses(n)]
        shapes.update(dict.fromkeys(group, digest(*parts)))
    jobs = {
        digest(
            *("fixtures", name, shapes[name], catalog.fingerprints[name]),
            repr((catalog[name].examples, catalog.preserve_order)),
        ): name
        for name in catalog.names
    }
    return cache.filling(jobs, lines, _TYPES_A_CORE)


def _notices(codecs: Codecs, fixtures: dict[str, str]) -> Iterator[Notice]:
    for name, lines in fixtures.items():
        declaration = codecs.catalog[name]
        if '"output":' not in lines.partition("\n")[0]:
            message = (
                "found no value that meets this schema, so it has no valid fixture"
            )
            yield Notice(declaration.place, f"{message}; add one to its examples")
        for index, example in enumerate(declaration.examples):
            try:
                codecs[name].from_dict(example)
                faults = [
                    f"{v.path}: {v.message}" for v in codecs[name].validate(example)
                ]
            except DecodeError as error:
                faults = [str(error)]
            if faults:
                message = f"this example is not valid: {faults[0].removeprefix(': ')}"
                yield Notice(declaration.place.child("examples", index), message)
