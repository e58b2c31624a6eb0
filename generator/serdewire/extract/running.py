"""One run of `serdewire extract`, from the settings to the files."""

from __future__ import annotations

import json
import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

from .. import ir
from ..common import graph
from ..common.textfiles import label, read_text, replacing
from ..errors import SerdewireError
from ..lower.catalogs import load_catalog
from ..runtime import DecodeError, EncodeError
from ..schemas.files import overlay_of, read_json
from ..schemas.xserde import pointer_of
from ..settings import ExtractSettings, RustType, Settings
from ..table import Codecs
from . import local_types, settings_file
from .crates import Crates
from .document import MARK, Document
from .finishing import finish
from .rust.model import Type
from .subject import Subject
from .tracing import messages
from .tracing.process import answering
from .tracing.reviewing import Review
from .tracing.settling import Settler
from .translate import Translator
from .translate.drafts import Schema, references


@dataclass(kw_only=True)
class Extracted:
    """What a run found. ``old`` is the text that the schema file had, if there was one.

    ``untyped`` counts the values left as ``Json``. ``unchecked`` has the reason why the
    gate cannot check a type, by its name. ``notes`` say what became of the settings.
    ``removed`` are the types that only the old schema has, and ``not_chosen`` those that
    would be there without ``--type``. ``folders`` are those of the local packages.
    """

    out: Path
    text: str
    old: str | None
    types: int
    untyped: int = 0
    warnings: list[str] = field(default_factory=list)
    unchecked: dict[str, str] = field(default_factory=dict)
    unused_generics: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    not_chosen: list[str] = field(default_factory=list)
    folders: set[Path] = field(default_factory=set)


def extract(
    settings: Settings,
    wishes: ExtractSettings | None = None,
    *,
    check: bool = False,
    progress: Callable[[str], None] = lambda doing: None,
) -> Extracted:
    """Write the schema of a crate's types, and the settings. With ``check``, write nothing.

    ``wishes`` take the place of the settings' own ``extract`` table.
    """
    wishes = wishes or settings.extract
    if not wishes.crate:
        message = "no crate: name its folder or NAME@VERSION, or set extract.crate"
        raise SerdewireError("", message)
    ignores = settings.conform.ignore_rust_version
    subject = Subject(wishes, progress, ignore_rust_version=ignores)
    crates, translator, name = subject.crates, subject.translator, _short_name(subject)
    out = wishes.out or _default_out(settings, crates, name)
    old = read_text(out) if out.is_file() else None
    if old and old.strip() and MARK not in old and not check:
        message = (
            "was not written by `serdewire extract`, so it stays; choose another --out"
        )
        raise SerdewireError(label(out), message)
    samples, about = _trace(subject, settings, progress)
    progress("Writing the schema")
    document = Document(translator, subject.roots, crates.name or out.stem, about)
    done = Extracted(out=out, text=document.text(), old=old, types=len(document.names))
    used = {rust.path for rust in document.names if not rust.is_generic}
    generics = (rust for rust in subject.roots.added if rust.path not in used)
    done.unused_generics = [rust.name for rust in generics]
    catalog = _loaded(done)
    done.warnings += [
        *crates.warnings(),
        *translator.warnings,
        *translator.index.warnings(),
    ]
    mains = (crates.top_file(binary) for binary in crates.binaries)
    done.warnings += local_types.warnings(main.parent for main in mains)
    _add_warnings(done, translator, document)
    paths = _gate_paths(subject, document, done)
    if check:
        return done
    python_names = _python_names(document, catalog)
    done.folders = crates.source_folders()
    done.removed = sorted(_names_in(old) - set(document.names.values()))
    done.not_chosen = sorted(str(t) for t in subject.not_chosen(document.names))
    found = settings_file.Findings(
        wishes=wishes,
        schema=out,
        library=name,
        libraries=frozenset(subject.libraries.values()),
        dependencies={
            package: (
                entry | {"version": f"={crates.version}"}
                if "version" in entry
                else entry
            )
            for package, entry in crates.dependencies.items()
        },
        removed=frozenset(done.removed),
        preserve_order=crates.has_preserve_order(),
        types=dict(sorted((python_names[t], RustType(p)) for t, p in paths.items())),
        samples={python_names[t]: samples[t] for t in paths if t in samples},
        crate_folder=crates.folder,
        defined=frozenset(catalog.names),
    )
    files = {out: done.text} if done.text != old else {}
    files |= _settings_files(done, settings, found)
    with ExitStack() as drafts:  # No file takes its place until all are written.
        for path, text in files.items():
            drafts.enter_context(replacing(path))(text)
    return done


def _short_name(subject: Subject) -> str:
    """Return the name that the schema file and the package get, unless settings name them."""
    crates = subject.crates
    if crates.name or len(crates.dependencies) == 1:
        if crates.roots[0] in crates.binaries:
            return next(iter(crates.dependencies)).replace("-", "_")
        return subject.libraries[crates.roots[0]]
    name = re.sub(r"\W+", "_", crates.folder.name, flags=re.ASCII).lower()
    return name if name[:1].isalpha() else f"workspace_{name}"


def _default_out(settings: Settings, crates: Crates, name: str) -> Path:
    is_known = not crates.dependencies.keys().isdisjoint(settings.conform.dependencies)
    if settings.extract.out and is_known:
        return settings.extract.out
    folder = settings.file.parent if settings.file else Path.cwd()
    return folder / "schema" / f"{name}.json"


def _names_in(schema: str | None) -> set[str]:
    """Return the names of a schema's types. One that a merge has broken has none."""
    try:
        return set(json.loads(schema or "")["$defs"])
    except (ValueError, LookupError, TypeError):
        return set()


def _trace(
    subject: Subject, settings: Settings, progress: Callable[[str], None]
) -> tuple[dict[Type, list[Path]], Schema]:
    """Fill in and check the drafts.

    Return the crate's JSON files by their types, and the ``x-serde`` keys of the schema file.
    """
    translator, crates, roots = subject.translator, subject.crates, subject.roots.types
    draft = partial(Document, translator, subject.roots, crates.name)
    with answering(crates.build(subject.plan), translator.warnings) as ask:
        progress("Tracing the hand-written impls")
        settler = Settler(translator, subject.plan.types, ask, _keeps)
        settler.settle(roots)
        progress("Checking the draft against what Rust reads and writes")
        review = Review(translator, settler, ask, draft, _lowered)
        types = {path: t for t, path in subject.gate_paths(draft().names).items()}
        named = messages.in_settings(settings.conform)
        review.run(
            messages.in_crate(crates.folder),
            [(types[path], text) for path, text in named if path in types],
        )
        about = finish(translator, draft(), ask, settler.kinds_of)
    return review.samples, {"version": crates.version, **about}


def _lowered(schema: Schema) -> ir.Catalog:
    """Return the IR of a draft, under the settings that ``extract`` writes."""
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "draft.json"
        draft.write_text(json.dumps(schema), encoding="utf-8")
        return load_catalog([draft], Settings(rich_types=True), lambda path: path.name)


def _keeps(schema: Schema, values: Sequence[Any]) -> bool:
    codec = _codecs(json.dumps(schema))["Value"]
    try:
        return all(codec.to_dict(codec.from_dict(value)) == value for value in values)
    except (DecodeError, EncodeError):
        return False


@cache
def _codecs(text: str) -> Codecs:
    return Codecs(_lowered({"$defs": {"Value": json.loads(text)}}))


def _gate_paths(
    subject: Subject, document: Document, done: Extracted
) -> dict[Type, str]:
    """Return the Rust path of each type that the gate can check, and note those it cannot."""
    translator = subject.translator
    paths = subject.gate_paths(document.names)
    reached = set(
        graph.reachable(paths, lambda t: references(translator.definitions[t]))
    )
    done.unchecked = {
        name: (
            "is generic, with bounds that serde_json::Value does not meet"
            if rust.is_generic
            else "has no path that can be named"
        )
        for rust, name in document.names.items()
        if rust not in reached and rust.kind != "parameter"
    }
    return paths


def _loaded(done: Extracted) -> ir.Catalog:
    """Return the IR of the new schema, which shows that the other commands can use it."""
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "schema.json"
        draft.write_text(done.text, encoding="utf-8")
        overlay = overlay_of(done.out)
        labels = {draft: label(done.out), overlay_of(draft): label(overlay)}
        load = partial(load_catalog, [draft], name_of=lambda p: labels.get(p, p.name))
        if overlay.is_file():
            shutil.copyfile(overlay, overlay_of(draft))
            try:
                return load()
            except SerdewireError as error:
                done.warnings.append(f"the overlay no longer fits: {error.summary}")
                overlay_of(draft).unlink()
        return load()


def _python_names(document: Document, catalog: ir.Catalog) -> dict[Type, str]:
    named = (catalog[name] for name in catalog.names if catalog[name].is_named)
    by_pointer = {each.place.pointer: each.name for each in named}
    return {t: by_pointer.get(f"/$defs/{n}", n) for t, n in document.names.items()}


def _add_warnings(done: Extracted, translator: Translator, document: Document) -> None:
    overlay = overlay_of(done.out)
    try:
        settled = set(map(pointer_of, read_json(overlay)))
    except (SerdewireError, TypeError):
        settled = set()
    found = {}
    for remark in translator.remarks:
        pointer = document.pointers.get(id(remark.schema))
        if pointer is None or (remark.can_be_settled and pointer in settled):
            continue
        text = f"{remark.source}: {remark.message}"
        if remark.can_be_settled:
            text += f"; {label(overlay)} can say more under {json.dumps(pointer)}"
        found[remark.source, text] = remark
    done.warnings += [text for _, text in sorted(found)]
    done.untyped = sum(remark.is_untyped for remark in found.values())


def _settings_files(
    done: Extracted, settings: Settings, found: settings_file.Findings
) -> dict[Path, str]:
    """Return the settings to write. Those that are about something else are left alone."""
    if settings.file is None:
        done.notes.append("Wrote serdewire.toml.")
        text = settings_file.new_text(found, Path.cwd())
        return {Path("serdewire.toml"): text, **settings_file.sample_copies(found)}
    file, own = settings.file, settings.extract
    own_out = own.out or file.parent / "schema" / f"{found.library}.json"
    if not own.crate or own_out.resolve() != done.out.resolve():
        done.notes.append(
            f"{label(file)} is left as it is. For this crate it would say:"
        )
        lines = settings_file.new_text(found, file.parent).splitlines()
        done.notes += [f"  {line}" for line in lines]
        return {}
    if (updated := settings_file.updated_text(found, settings)) is None:
        return {}
    done.notes.append(f"Updated {label(file)}, so that the gate follows the crate.")
    return {file: updated}
