"""Putting an export together."""

from __future__ import annotations

import base64
import hashlib
import json
import keyword
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from .. import ir
from ..common.cache import Cache
from ..common.limits import guarding_depth
from ..common.templating import template_environment
from ..common.textfiles import label
from ..common.writing import PACKAGE_MANIFEST, Folder, sha256
from ..errors import Notice, Place, SerdewireError, refuse_untyped
from ..generate.package import build_package
from ..generate.worker import worker_for
from ..lower.catalogs import load_and_lower
from ..lower.names import snake
from ..runtime.errors import printable
from ..schemas.files import EXPORT_FORMAT, MANIFEST, export_manifest, source_form_of
from ..schemas.outputs import refuse_overlap
from ..settings import TYPE_SETTINGS, Settings
from ..table import Codecs
from . import reference, typescript
from .cases import TypeCases, export_cases
from .filenames import case_paths, is_portable, schema_paths
from .links import type_links
from .reference.declared import constant_values
from .rust_cases import types_that_rust_writes_differently
from .standalone import constants_file, definition_files, holding_roots, root_schemas
from .strictness import marked_line
from .versions import python_version

_TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True)
class Exported:
    roots: list[str]
    package: str
    notices: list[Notice]


def export(settings: Settings, out: Path, *, package: str | None = None) -> Exported:
    """Write an export to ``out``. ``package`` defaults to the name of ``settings.out``."""
    sources, out = settings.required_schemas(), Path(out)
    refuse_overlap(out, sources, ())
    schemas, catalog = load_and_lower(sources, settings)
    refuse_untyped(catalog.notices if settings.strict else ())
    refuse_overlap(out, sources, schemas.files.values(), is_export=True)
    earlier = export_manifest(sources[0]) or {}
    package = _package_name(package or earlier.get("package"), settings, sources[0])
    version = settings.version or str(earlier.get("version", schemas.version or "0"))
    cache = Cache("export", *(str(source.absolute()) for source in sources))
    with worker_for(sources) as worker:
        bindings, notices = build_package(catalog, cache, worker)
    cache.save()
    del bindings[PACKAGE_MANIFEST]
    with guarding_depth(""):
        roots = root_schemas(schemas, catalog)
        paths = schema_paths(roots)
        cases = export_cases(Codecs(catalog))
        links = type_links(holding_roots(roots), cases)
        by_type = {name: found.cases for name, found in cases.items()}
        # The page and TypeScript describe the service, and not what Python sends to it.
        service = ir.views.without_request_views(catalog)
        entries = reference.entries(service, by_type, links=links, schemas=schemas)
        files = definition_files(schemas, catalog)
        files["typescript/types.d.ts"] = typescript.declarations_file(service)
    notices += _missing_cases(catalog, cases)
    for_pip, is_equivalent = python_version(version)
    if not is_equivalent:
        place = Place(label(settings.file) if settings.file else "version")
        message = (
            f"Python has no version like {version!r}, so the bindings have {for_pip}"
        )
        notices.append(Notice(place, f"{message}; use a form such as 1.2.0-beta.1"))
    files |= {paths[name]: root.text for name, root in roots.items()}
    files |= {
        source_form_of(Path(paths[name])).as_posix(): root.overlay
        for name, root in roots.items()
        if root.overlay
    }
    if text := constants_file(catalog):
        files["schemas/constants.json"] = text
    files |= {f"python/{package}/{name}": text for name, text in bindings.items()}
    files |= _case_files(cases)
    files |= _pages(
        package=package,
        version=version,
        python_version=for_pip,
        entries=entries,
        constants=constant_values("constants", catalog.constants.free),
        roots=list(roots),
        first_type=typescript.type_name(min(paths)),
        first_schema=paths[min(paths)],
    )
    manifest = {
        "generator": "serdewire",
        "format_version": EXPORT_FORMAT,
        "version": version,
        "package": package,
        **{key: getattr(catalog, key) for key in TYPE_SETTINGS},
        "roots": list(roots),
        "schemas": paths,
        "types": {name: asdict(link) for name, link in links.items()},
        "digest": "sha256",
        "files": {name: sha256(files[name]) for name in sorted(files)},
    }
    files[MANIFEST] = json.dumps(manifest, indent=2) + "\n"
    Folder(out, files, MANIFEST).update()
    return Exported(list(roots), package, notices)


def _case_files(by_type: dict[str, TypeCases]) -> dict[str, str]:
    """Return the file of all cases, and a file for each type that has some."""
    texts = {
        name: "".join(f"{marked_line(case, is_sample=is_sample)}\n" for case in cases)
        for name, (cases, is_sample, _) in by_type.items()
        if cases
    }
    files = {path: texts[name] for name, path in case_paths(texts).items()}
    return {"cases.jsonl": "".join(texts.values()), **files}


def _missing_cases(
    catalog: ir.Catalog, by_type: dict[str, TypeCases]
) -> Iterator[Notice]:
    """Name the types and the variants that have no valid case, and say why."""
    affected = types_that_rust_writes_differently(catalog)
    for name, (cases, _, unmet) in by_type.items():
        if any(case.output is not None for case in cases):
            message = (
                f"found no valid case for this variant of {name}; "
                f"add one to the examples of {name}"
            )
            yield from (Notice(variant.place, message) for variant in unmet)
        elif name in affected:
            message = (
                "has no valid case, since the schema does not tell what Rust writes for "
                "it; a field that Rust ignores on input needs a fixed default"
            )
            yield Notice(catalog[name].place, message)


def _package_name(given: object, settings: Settings, source: Path) -> str:
    if given is None:
        stem = source.resolve().name.partition(".")[0]
        name = settings.out.name if settings.out else f"{snake(stem)}_wire"
        given = name if _is_package_name(name) else "exported_wire"
    if not _is_package_name(str(given)):
        raise SerdewireError(
            "--package", f"{given!r} is no name for a package; try my_wire"
        )
    return str(given)


def _is_package_name(name: str) -> bool:
    return (
        bool(re.fullmatch(r"[A-Za-z](\w*[A-Za-z0-9])?", name, re.ASCII))
        and not keyword.iskeyword(name)
        and is_portable(name)
    )


def _pages(**context: object) -> dict[str, str]:
    environment = template_environment(_TEMPLATES)
    environment.filters["lines"] = lambda text: "\n".join(
        map(printable, text.splitlines())
    )
    for name in ("page.css", "page.js"):
        text = (_TEMPLATES / name).read_text("utf-8")
        digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
        context[name.removeprefix("page.")] = {"text": text, "digest": digest}
    names = ("index.html", "README.md", "testee-protocol.md", "python/pyproject.toml")
    return {
        name: environment.get_template(f"{Path(name).name}.jinja2").render(context)
        for name in names
    }
