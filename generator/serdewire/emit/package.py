"""The modules of a generated package, as pieces that are yet to be formatted."""

from __future__ import annotations

import json
import re
from pathlib import Path

from .. import ir, runtime
from ..writing import MARKER
from . import converters
from .depths import depth_limits
from .expressions import Decoding, Encoding
from .mirrors import Mirrors
from .rendering import Piece, macros

_DIGITS = re.compile(r"\d+")
_STRING = re.compile(r'""".*?"""|"(?:[^"\\\n]|\\.)*"', re.DOTALL)


def modules(catalog: ir.Catalog) -> dict[str, list[Piece]]:
    """Return each module but ``models.py`` by file name."""
    template, mirrors = macros("package"), Mirrors(catalog)
    names = sorted(catalog.declarations, key=_import_order)
    return {
        "__init__.py": [Piece(template.init(MARKER, names))],
        "_decode.py": _decoders(catalog),
        "_encode.py": _encoders(catalog),
        "_shortcuts.py": _shortcuts(mirrors),
        "codecs.py": _codecs(catalog, mirrors),
        "fixtures.py": [Piece(template.fixtures(MARKER))],
    }


def fixed_files(catalog: ir.Catalog) -> dict[str, str]:
    """Return the files that black has no part in, or has formatted already."""
    sources = sorted(Path(runtime.__file__).parent.glob("*.py"))
    files = {
        f"_runtime/{p.name}": f"# {MARKER}\n{p.read_text('utf-8')}" for p in sources
    }
    bundle = json.dumps(catalog.bundle, indent=1).removeprefix("{")
    schema = f'{{"$comment": "{MARKER}",{bundle}\n'
    return files | {"_schema.json": schema, "py.typed": ""}


def _import_order(name: str) -> tuple[bool, tuple[str, str]]:
    """Sort as isort does, so that linters leave the import alone."""
    return not (name.isupper() and len(name) > 1), _natural_order(name)


def _natural_order(name: str) -> tuple[str, str]:
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), name.lower()), name


def _used(pieces: list[Piece], *names: str) -> list[str]:
    code = _STRING.sub("", "".join(piece.source for piece in pieces))
    # A module is followed by a dot, and `new` by its argument.
    return [n for n in names if re.search(rf"\b{n}\b" + "[.(]" * n.islower(), code)]


def _from(module: str, names: list[str]) -> list[str]:
    return [f"from {module} import {', '.join(names)}"] if names else []


def _head(doc: str, standard: list[str], own: list[str]) -> Piece:
    return Piece(macros("package").head(MARKER, doc, standard, own))


def models(declared: list[str], aliases: list[Piece]) -> list[Piece]:
    """Return ``models.py``, from the source of each class."""
    body = [Piece(source, True) for source in declared] + aliases
    standard = _used(body, "builtins", "dataclasses", "enum", "typing")
    own = _from(".", _used(body, "_runtime")) + _from("._runtime", _used(body, "Json"))
    doc = "The types: dataclasses, enums, and aliases for unions and newtypes."
    return [_head(doc, [f"import {name}" for name in standard], own), *body]


def _decoders(catalog: ir.Catalog) -> list[Piece]:
    body = converters.pieces(Decoding(catalog), catalog.declarations)
    if _used(body, "new"):
        why = "# Filling in an empty instance is quicker than calling its class.\n"
        body.insert(0, Piece(f"{why}new = object.__new__\n"))
    own = _from(".", _used(body, "models"))
    own += _from("._runtime", _used(body, "read", "unions"))
    doc = "Parsed JSON to values, by serde's rules."
    return [_head(doc, _from("typing", _used(body, "Any")), own), *body]


def _encoders(catalog: ir.Catalog) -> list[Piece]:
    body = converters.pieces(Encoding(catalog), catalog.declarations)
    own = _from(".", _used(body, "models"))
    own += _from("._runtime", _used(body, "EncodeError", "unions", "write"))
    doc = "Values to what the JSON writer takes, in serde's order."
    return [_head(doc, _from("typing", _used(body, "Any")), own), *body]


def _shortcuts(mirrors: Mirrors) -> list[Piece]:
    body = mirrors.pieces()
    code = "".join(piece.source for piece in body)
    own = _from(".", _used(body, "models"))
    for verb in ("decode", "encode"):
        called = set(re.findall(rf"\b{verb}_(\w+)", _STRING.sub("", code)))
        names = sorted(
            called.intersection(mirrors.catalog.declarations), key=_natural_order
        )
        own += _from(f"._{verb}", [f"{verb}_{name}" for name in names])
    own += _from("._runtime", _used(body, "read", "write"))
    tools = _used(
        body,
        "BATCH",
        "DEEPEST",
        "Shortcut",
        "in_batches",
        "mirror",
        "one_of",
        "step_aside",
    )
    own += _from("._runtime.shortcuts", [*tools, "unset"])
    # The mirrors' annotations are strings, which msgspec looks up here.
    standard = ["from typing import Any, Literal  # noqa: F401"]
    start = Piece("UNSET = unset()\nnew = object.__new__\n")
    doc = "Mirrors for msgspec: see ``_runtime.shortcuts``. Loaded only if that is installed."
    return [_head(doc, standard, own), start, *body]


def _codecs(catalog: ir.Catalog, mirrors: Mirrors) -> list[Piece]:
    template, depths = macros("package"), depth_limits(catalog)
    own = ["from . import _decode, _encode, _runtime, models"]
    own += _from("._runtime", ["bundled"])
    doc = "A codec for every named type, unions and newtypes included."
    declarations = sorted(catalog.declarations.values(), key=lambda d: not d.is_named)
    return [
        _head(doc, [], own),
        Piece(template.codec_table(catalog.names)),
        *(
            Piece(
                template.codec(
                    declaration,
                    depths.get(declaration.name),
                    declaration.name in mirrors.names,
                )
            )
            for declaration in declarations
            if declaration.is_named or declaration.is_class
        ),
    ]
