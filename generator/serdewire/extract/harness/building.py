"""Compiling the program, in copies of the packages that it is made of."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...common.cache import cache_folder
from ...common.graph import digest
from ...common.textfiles import replace_file
from ...errors import SerdewireError
from ...rust import CompileError, Program, write_if_changed
from ...rust.copies import Copies
from . import injection
from .literals import COMMON_TEXTS
from .paths import LENT_VALUE
from .statements import Statement, quoted

MARK = "serdewire-answer "
"""Starts each line that is an answer, and so tells those from what the crate prints."""

_SUPPORT = Path(__file__).parents[2] / "rust" / "support"
_MAIN = """\
//! Written by serdewire: answers questions about a crate's types.
#![allow(warnings)]

mod serving;

use serdewire_support::{{self as __s, Lacking as _, Module}};
use serving::SerdeJson as __F;

fn main() -> std::io::Result<()> {{
let __r = &mut __s::Registry::new(&[{texts}]);
{statements}
serving::serve(__r)
}}
"""


def build(
    program: Program,
    statements: Sequence[Statement],
    required: Sequence[Statement] = (),
    aliases: Mapping[str, str] | None = None,
) -> Path:
    """Return the executable of ``program`` with these statements in it.

    Those that the compiler refuses are left out, unless they are ``required``. Only the
    compiler knows the bounds of generic impls, and what a module may see. ``aliases`` has
    the name that the statements give each package which is no dependency of the program.
    """
    codes = [statement.code for statement in statements]
    key = digest(program.cargo.version, *codes, *_local_sources(program))
    memory = program.manifest.parent / f"refused-{key}.json"
    refused: set[str] = set()
    with suppress(OSError, ValueError):
        refused = set(json.loads(memory.read_bytes()))
    while True:
        kept = [statement for statement in statements if statement.code not in refused]
        try:
            executable = _compile(program, [*kept, *required], aliases or {})
        except CompileError as error:
            blamed = error.lines.intersection(codes)
            # serde_json's impls of PartialEq can break the inference in a crate's own code.
            blamed = blamed or frozenset(code for code in codes if LENT_VALUE in code)
            if blamed <= refused:
                raise
            refused |= blamed
        else:
            replace_file(memory, json.dumps(sorted(refused)))
            return executable


def working_folder() -> Path:
    """Return where the program runs, so that no made-up path names a file of the user's."""
    folder = cache_folder() / "scratch"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _local_sources(program: Program) -> Iterator[str]:
    """Yield the source of the user's own crates, a change to which may let a statement compile."""
    packages = program.resolution.packages
    for package in sorted(packages.local - {packages.root}):
        if packages.library_name(package):
            for file in sorted(packages.library_file(package).parent.rglob("*.rs")):
                yield file.read_text("utf-8", errors="replace")


def _compile(
    program: Program, statements: list[Statement], aliases: Mapping[str, str]
) -> Path:
    packages = program.resolution.packages
    inside = [statement for statement in statements if statement.home.package]
    binaries = filter(packages.is_binary, packages)
    changed = sorted({*binaries, *(statement.home.package for statement in inside)})
    published = [package for package in changed if package not in packages.local]
    copies = Copies(program.manifest.parent.with_name("copies"), packages, published)
    folder, mirror = program.manifest.parent, copies.mirror
    tops = map(packages.library_file, changed)
    injected = injection.inject(inside, tops, folder / "src", mirror.path)
    support = {"serdewire-support": {"path": str(_support())}}
    for package in changed:
        manifest = copies.manifest_of(package)
        manifest.setdefault("dependencies", {}).update(support)
        if any(LENT_VALUE in s.code for s in inside if s.home.package == package):
            lender = {"path": str(_support() / "json")}
            manifest["dependencies"]["serdewire-json"] = lender
        manifest.pop("lints", None)
    names = {package: name for name, package in packages.uses(packages.root).items()}
    added = {p: f"copy{n}" for n, p in enumerate(changed)} | dict(aliases)
    needed = copies.manifest_of(packages.root)["dependencies"]
    profile = copies.manifest_of(packages.root)["profile"]["dev"]
    profile["package"] = {name: {"opt-level": 1} for name in support}
    needed |= support | {
        name: copies.dependency_on(p) for p, name in added.items() if p not in names
    }
    lines = [
        *(f"use {names[p]} as {name};" for p, name in aliases.items() if p in names),
        *(
            f"{(added | names)[package]}::__SerdewireModule::<{number}>::register::<__F>(__r);"
            for number, package in enumerate(injected.modules)
        ),
        *(s.code for s in statements if not s.home.package),
    ]
    copies.write(injected.files | _own_files(folder, lines))
    try:
        return replace(program, manifest=mirror.path(program.manifest)).build()
    except SerdewireError as error:
        error.detail = mirror.with_original_paths(error.detail)
        raise


def _own_files(folder: Path, statements: Iterable[str]) -> dict[Path, str]:
    texts = ", ".join(map(quoted, COMMON_TEXTS))
    main = _MAIN.format(texts=texts, statements="\n".join(statements))
    return {
        folder / "Cargo.lock": (folder / "Cargo.lock").read_text("utf-8"),
        folder / "src" / "main.rs": main,
        folder / "src" / "serving.rs": (_SUPPORT / "serving.rs").read_text("utf-8"),
    }


def _support() -> Path:
    """Return the library's folder in the cache, where cargo may look around as it likes."""
    paths = sorted([*_SUPPORT.rglob("Cargo.toml"), *_SUPPORT.rglob("src/*.rs")])
    texts = {path.relative_to(_SUPPORT): path.read_text("utf-8") for path in paths}
    folder = cache_folder() / "support" / digest(*texts.values())
    for path, text in texts.items():
        write_if_changed(folder / path, text)
    return folder
