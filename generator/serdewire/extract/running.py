"""One run of `serdewire extract`, from the settings to the files."""

from __future__ import annotations

import json
import shutil
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from .. import ir
from ..common.textfiles import label, read_text, replacing
from ..errors import SerdewireError
from ..lower.catalogs import load_catalog
from ..schemas.files import overlay_of, read_json
from ..schemas.xserde import pointer_of
from ..settings import ExtractSettings, Settings
from . import asking, gate_types, roots, settings_file
from .asking.program import answering
from .crates import Crates
from .document import MARK, Document
from .rust.index import Index
from .rust.model import Type
from .translate import Translator, library


@dataclass(kw_only=True)
class Extracted:
    """What a run found. ``old`` is the text that the schema file had, if there was one.

    ``untyped`` counts the values left as ``Json``. ``unchecked`` has the reason why the
    gate cannot check a type, by its name. ``notes`` say what became of the settings.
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
    crates = Crates(wishes, progress, ignore_rust_version=ignores)
    name = crates.library_name(crates.root)
    out = wishes.out or _default_out(settings, crates)
    old = read_text(out) if out.is_file() else None
    if old and old.strip() and MARK not in old and not check:
        message = (
            "was not written by `serdewire extract`, so it stays; choose another --out"
        )
        raise SerdewireError(label(out), message)
    translator = Translator(
        Index(crates.root, crates.load, crates.local, library.is_known)
    )
    chosen = _choose(translator, wishes)
    start = partial(answering, build=crates.build)
    respelling = asking.settle(translator, chosen.types, crates.name_in_snippets, start)
    progress("Writing the schema")
    document = Document(translator.definitions, chosen.types, crates.name)
    done = Extracted(out=out, text=document.text(), old=old, types=len(document.names))
    used = {rust.path for rust in document.names}
    done.unused_generics = [
        rust.name for rust in chosen.generic if rust.path not in used
    ]
    catalog = _loaded(done)
    done.warnings += [*crates.warnings(), *translator.index.warnings()]
    _add_warnings(done, translator, document)
    gate = gate_types.choose(translator, document.names, name, respelling)
    done.unchecked = {document.names[t]: why for t, why in gate.left_out.items()}
    if check:
        return done
    python_names = _python_names(document, catalog)
    dependency = dict(crates.dependency)
    if "version" in dependency:
        dependency["version"] = f"={crates.version}"
    found = settings_file.Findings(
        wishes=wishes,
        schema=out,
        package=crates.name,
        library=name,
        dependency=dependency,
        preserve_order=crates.has_preserve_order(),
        types=dict(
            sorted((python_names[t], entry) for t, entry in gate.checked.items())
        ),
        defined=frozenset(catalog.names),
    )
    files = {out: done.text} if done.text != old else {}
    files |= _settings_files(done, settings, found)
    with ExitStack() as drafts:  # No file takes its place until all are written.
        for path, text in files.items():
            drafts.enter_context(replacing(path))(text)
    return done


def _default_out(settings: Settings, crates: Crates) -> Path:
    if settings.extract.out and crates.name in settings.conform.dependencies:
        return settings.extract.out
    folder = settings.file.parent if settings.file else Path.cwd()
    return folder / "schema" / f"{crates.library_name(crates.root)}.json"


def _choose(translator: Translator, wishes: ExtractSettings) -> roots.Roots:
    named = [roots.named_type(translator, text) for text in wishes.types]
    chosen = roots.Roots(named, []) if named else roots.public_types(translator)
    if not chosen.types:
        advice = "turn on its serde feature with --features, or name a private type with --type"
        if chosen.generic:
            advice = f"name a use of a generic one, as in --type '{chosen.generic[0]}<String>'"
        message = f"has no public type that serialises or deserialises; {advice}"
        raise SerdewireError(wishes.crate, message)
    for rust in chosen.types:
        translator.define(rust)
    return chosen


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
        if pointer is None or (remark.overlay and pointer in settled):
            continue
        text = f"{remark.source}: {remark.message}"
        if remark.overlay:
            entry = json.dumps({pointer: remark.overlay}, ensure_ascii=False)
            text += f"; to settle it, {label(overlay)} could say {entry}"
        found[remark.source, text] = remark
    done.warnings += [text for _, text in sorted(found)]
    done.untyped = sum(remark.is_untyped for remark in found.values())


def _settings_files(
    done: Extracted, settings: Settings, found: settings_file.Findings
) -> dict[Path, str]:
    """Return the settings to write. Those that are about something else are left alone."""
    if settings.file is None:
        done.notes.append("Wrote serdewire.toml.")
        return {Path("serdewire.toml"): settings_file.new_text(found, Path.cwd())}
    file, own = settings.file, settings.extract
    own_out = own.out or file.parent / "schema" / f"{found.library}.json"
    if not own.crate or own_out.resolve() != done.out.resolve():
        done.notes.append(
            f"{label(file)} is left as it is. For this crate it would say:"
        )
        lines = settings_file.new_text(found, file.parent).splitlines()
        done.notes += [f"  {line}" for line in lines]
        return {}
    if (text := settings_file.updated_text(found, settings)) is None:
        return {}
    done.notes.append(f"Updated {label(file)}, so that the gate follows the crate.")
    return {file: text}
