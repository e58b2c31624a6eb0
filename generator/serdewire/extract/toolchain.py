"""Putting a small crate of known answers through a toolchain, before we trust it.

rustdoc's JSON and the expanded source are both unstable, and may change with no new
format number. The crate in ``known_answers`` has its own stand-in for serde, so it needs
no download. A toolchain that passes is remembered in the cache.
"""

from __future__ import annotations

import difflib
import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ..common.cache import cache_folder, toolkit_digest
from ..common.graph import digest
from ..common.textfiles import read_text, replace_file
from ..errors import SerdewireError
from ..rust import Program
from . import roots
from .document import Document
from .rust.index import Index
from .rust.joining import load_crate
from .translate import Translator, library

_KNOWN = Path(__file__).with_name("known_answers")
_SHOWN_LINES = 30


def check(program: Program, progress: Callable[[str], None]) -> None:
    """Raise unless the toolchain that builds a program gives the known answers."""
    version = program.cargo.version
    home = cache_folder() / "toolchains" / digest(version, toolkit_digest())
    if (home / "passed").exists():
        return
    name = version.partition("\n")[0]
    progress(f"Trying {name} on a crate of known answers")
    for path in (*_KNOWN.rglob("*.rs"), *_KNOWN.rglob("*.toml")):
        if not (copy := home / path.relative_to(_KNOWN)).exists():
            replace_file(copy, read_text(path))
    try:
        cause = _differences(
            _definitions(replace(program, manifest=home / "Cargo.toml"))
        )
    except SerdewireError as error:
        cause = str(error)
    except (LookupError, TypeError, ValueError, AttributeError, OSError) as error:
        cause = f"its output has a form that serdewire does not know: {error!r}"
    if cause:
        message = (
            f"the toolchain of {name} gives wrong answers for a small crate that serdewire "
            "knows; upgrade serdewire, or choose another Rust from 1.89 on, for example "
            "with RUSTUP_TOOLCHAIN=1.95.0"
        )
        raise SerdewireError("", message, cause)
    replace_file(home / "passed", version)


def _definitions(program: Program) -> Any:
    packages = program.resolution.packages
    load = partial(load_crate, program)
    translator = Translator(
        Index(packages.root, load, packages.local, library.is_known)
    )
    chosen = roots.defined(translator, roots.public_types(translator))
    return Document(translator, chosen, "known").schema["$defs"]


def _differences(found: Any) -> str:
    expected = json.loads(read_text(_KNOWN / "expected.json"))
    old, new = (json.dumps(each, indent=1).split("\n") for each in (expected, found))
    diff = difflib.unified_diff(old, new, "expected", "found", lineterm="")
    return "\n".join(list(diff)[:_SHOWN_LINES])
