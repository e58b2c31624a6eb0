"""One run: skip it if nothing has changed, else build the package and write it."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ..common.cache import Cache
from ..common.graph import digest
from ..common.textfiles import label
from ..common.writing import MARKER, PACKAGE_MANIFEST, Change, Folder, names_in, text_of
from ..errors import Notice, Place, SerdewireError, refuse_untyped
from ..schemas.files import notes_of, overlay_of, schema_files
from ..schemas.outputs import refuse_overlap
from ..settings import TYPE_SETTINGS, Settings
from .worker import worker_for


@dataclass(frozen=True)
class Generated:
    """``changes`` are the files written or, when checking, those out of date."""

    out: Path
    types: int
    changes: list[Change]
    notices: list[Notice]
    inputs: list[Path] = field(repr=False)


def generate(settings: Settings, *, check: bool = False) -> Generated:
    """Write the package to ``settings.out``. With ``check``, only compare."""
    sources = settings.required_schemas()
    if settings.out is None:
        message = 'no output folder: pass --out, or set out = "..." in serdewire.toml'
        raise SerdewireError("", message)
    out = Path(settings.out)
    refuse_overlap(out, sources, ())
    cache = Cache(str(out.absolute()))
    if done := _unchanged(cache, settings, out):
        refuse_untyped(done.notices if settings.strict else ())
        return done

    before = input_digest(schema_files(sources))
    with worker_for(sources) as worker:
        # These are slow to import, and a run with nothing to do needs none.
        from ..emit.mixins import Mixins
        from ..lower.catalogs import load_catalog
        from .package import build_package

        catalog = load_catalog(sources, settings)
        refuse_overlap(out, sources, catalog.files.values())
        refuse_untyped(catalog.notices if settings.strict else ())
        file = label(settings.file) if settings.file else ""
        mixins = Mixins(catalog, settings.mixins, file)
        files, notices = build_package(
            catalog, cache, worker, without=_users_own(out), mixins=mixins
        )
    folder = Folder(out, files, PACKAGE_MANIFEST)
    changes = folder.changes if check else folder.update()
    advice = (
        "is a generated file that no longer belongs here, so --check fails; delete it"
    )
    notices += [
        Notice(Place(label(c.path)), advice) for c in folder.changes if c not in changes
    ]
    done = Generated(
        out, len(catalog.names), changes, notices, [*catalog.files.values()]
    )
    is_current = not changes if check else changes == folder.changes
    # A schema that was saved again meanwhile must not count as done.
    if is_current and before == input_digest(schema_files(sources)):
        _remember(cache, settings, done)
    cache.save()
    return done


def _users_own(out: Path) -> list[str]:
    """A package can do without our ``.gitattributes``, so one of the user's stays."""
    text = text_of(out / ".gitattributes")
    return [] if text is None or MARKER in text else [".gitattributes"]


def input_digest(files: Iterable[Path]) -> str:
    """Return a digest of schema files and their overlays."""
    parts = []
    for path in (
        path for file in files for path in (file, overlay_of(file), notes_of(file))
    ):
        try:
            parts += [label(path), path.read_bytes().decode("latin-1")]
        except OSError:
            parts += [label(path)]
    return digest(*parts)


def _stamp(settings: Settings, inputs: list[Path], out: Path) -> str:
    """Return a digest of all that a run reads, and of all that the folder holds."""
    given = schema_files(settings.required_schemas())
    held = [name for name in names_in(out) if (out / name).is_file()]
    return digest(
        str([getattr(settings, key) for key in TYPE_SETTINGS]),
        str(sorted(settings.mixins.items())),
        input_digest(dict.fromkeys([*given, *inputs])),
        *map(label, given),
        *(f"{name}\0{text_of(out / name)}" for name in held),
    )


def _remember(cache: Cache, settings: Settings, done: Generated) -> None:
    inputs = [path.absolute() for path in done.inputs]
    record = {
        "stamp": _stamp(settings, inputs, done.out),
        "inputs": list(map(str, inputs)),
        "types": done.types,
        "notices": [
            (n.place.file, n.place.pointer, n.message, n.untyped) for n in done.notices
        ],
    }
    cache.put("last run", json.dumps(record))


def _unchanged(cache: Cache, settings: Settings, out: Path) -> Generated | None:
    if (stored := cache.get("last run")) is None:
        return None
    record = json.loads(stored)
    inputs = list(map(Path, record["inputs"]))
    if record["stamp"] != _stamp(settings, inputs, out):
        return None
    notices = [
        Notice(Place(file, pointer), message, untyped)
        for file, pointer, message, untyped in record["notices"]
    ]
    return Generated(out, record["types"], [], notices, inputs)
