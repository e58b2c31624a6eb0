"""The settings of a project: ``serdewire.toml``, or ``[tool.serdewire]`` in pyproject.toml."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from .common.textfiles import label, read_toml
from .common.toml_tables import TomlTable
from .errors import SerdewireError

__all__ = [
    "ConformSettings",
    "DiffSettings",
    "ExtractSettings",
    "RustType",
    "Settings",
    "Waiver",
    "load_settings",
]

KINDS = ("wire", "data-loss", "source", "undecided")
DIRECTIONS = ("backward", "forward")
DEPLOY_ORDERS = ("server-first", "client-first")
TYPE_SETTINGS = ("preserve_order", "rich_types", "lossless", "frozen", "request_views")
"""The settings that change the types which a schema gives."""
LEVELS = ("verdict", "value", "bytes")

_CARGO_SOURCE_KEYS = ("version", "path", "git")
_CARGO_STRING_KEYS = (
    *_CARGO_SOURCE_KEYS,
    "branch",
    "tag",
    "rev",
    "package",
    "registry",
)
_CRATE = re.compile(r"[A-Za-z_][\w-]*", re.ASCII)
_RUST_TYPE = re.compile(r"[\w:<>,()\[\];#' ]+")


@dataclass(frozen=True)
class RustType:
    """A type's Rust path, if it has one, and the strictest level that is compared."""

    rust: str = ""
    compare: str = "bytes"


@dataclass(frozen=True, kw_only=True)
class ConformSettings:
    """The gate's settings.

    ``dependencies`` are as in Cargo.toml. The testee, or cargo, runs in ``folder``.
    ``samples`` has globs of real messages for each type, relative to that folder.
    """

    dependencies: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    types: Mapping[str, RustType] = field(default_factory=dict)
    testee: str = ""
    cases: int = 200
    seed: int = 0
    accepted: Path | None = None
    ignore_key_order: bool = False
    ignore_rust_version: bool = False
    timeout: int = 20
    samples: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    require_all: bool = False
    folder: Path | None = None


@dataclass(frozen=True, kw_only=True)
class Waiver:
    """Lets the findings that it matches pass. An empty part matches anything."""

    rule: str = ""
    reason: str
    type: str = ""
    pointer: str = ""
    direction: str = ""


@dataclass(frozen=True, kw_only=True)
class DiffSettings:
    """The settings of ``diff``.

    ``requests`` and ``responses`` are globs of the root types that each side sends.
    """

    fail_on: tuple[str, ...] = ("wire", "data-loss", "undecided")
    directions: tuple[str, ...] = DIRECTIONS
    waivers: tuple[Waiver, ...] = ()
    against: str = ""
    deploy: str = ""
    requests: tuple[str, ...] = ()
    responses: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ExtractSettings:
    """The settings of ``extract``.

    ``crate`` is a path from ``folder``, or NAME@VERSION. ``out`` is the schema file.
    ``packages`` are names or globs of members, whose binaries are then taken too.
    With ``all``, ``types`` are taken as well as the default ones, and not in their place.
    """

    crate: str = ""
    types: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    default_features: bool = True
    packages: tuple[str, ...] = ()
    all: bool = False
    out: Path | None = None
    folder: Path | None = None


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What every command is given. ``file`` is where it was read from, if anywhere.

    ``mixins`` has a "module:Class" for the name of each type that is to inherit one.
    """

    schemas: tuple[Path, ...] = ()
    out: Path | None = None
    strict: bool = False
    preserve_order: bool = False
    rich_types: bool = False
    lossless: bool = False
    frozen: bool = False
    request_views: bool = False
    mixins: Mapping[str, str] = field(default_factory=dict)
    version: str = ""
    conform: ConformSettings = field(default_factory=ConformSettings)
    diff: DiffSettings = field(default_factory=DiffSettings)
    extract: ExtractSettings = field(default_factory=ExtractSettings)
    file: Path | None = None

    def required_schemas(self) -> tuple[Path, ...]:
        if not self.schemas:
            message = 'no schema: name one, or set schemas = ["..."] in serdewire.toml'
            raise SerdewireError("", message)
        return tuple(map(Path, self.schemas))


def load_settings(file: Path | None = None) -> Settings:
    """Read ``file``, or else the nearest one from here up to the repository's root."""
    if file is not None:
        if (found := _read(file)) is None:
            raise SerdewireError(label(file), "has no [tool.serdewire] table")
        return found
    for folder in (Path.cwd(), *Path.cwd().parents):
        for name in ("serdewire.toml", "pyproject.toml"):
            if (folder / name).is_file() and (found := _read(folder / name)):
                return found
        if (folder / ".git").exists():
            break
    return Settings()


def _keys(cls: type) -> list[str]:
    return [item.name for item in fields(cls) if item.name not in ("file", "folder")]


def _read(file: Path) -> Settings | None:
    top = TomlTable(read_toml(file), label(file), "", None)
    if file.name == "pyproject.toml" or list(top.data) == ["tool"]:
        if "serdewire" not in top.table("tool", None).data:
            return None
        table = top.table("tool", None).table("serdewire", _keys(Settings))
    else:
        table = TomlTable(top.data, label(file), "", _keys(Settings))
    folder = file.absolute().parent
    return Settings(
        schemas=tuple(folder / name for name in table.words("schemas")),
        out=folder / table.text("out") if "out" in table.data else None,
        strict=table.get("strict", False),
        preserve_order=table.get("preserve_order", False),
        rich_types=table.get("rich_types", False),
        lossless=table.get("lossless", False),
        frozen=table.get("frozen", False),
        request_views=table.get("request_views", False),
        mixins=_mixins(table.table("mixins", None)),
        version=table.get("version", ""),
        conform=_conform(table.table("conform", _keys(ConformSettings)), folder),
        diff=_diff(table.table("diff", _keys(DiffSettings))),
        extract=_extract(table.table("extract", _keys(ExtractSettings)), folder),
        file=file.absolute(),
    )


def _mixins(table: TomlTable) -> dict[str, str]:
    return {name: table.text(name) for name in table.data}


def _extract(table: TomlTable, folder: Path) -> ExtractSettings:
    return ExtractSettings(
        crate=table.get("crate", ""),
        types=table.words("types"),
        features=table.words("features"),
        default_features=table.get("default_features", True),
        packages=table.words("packages"),
        all=table.get("all", False),
        out=folder / table.text("out") if "out" in table.data else None,
        folder=folder,
    )


def _conform(table: TomlTable, folder: Path) -> ConformSettings:
    crates, types = table.table("dependencies", None), table.table("types", None)
    samples = table.table("samples", None)
    return ConformSettings(
        dependencies={name: _dependency(crates, name, folder) for name in crates.data},
        types={name: _rust_type(types, name) for name in types.data},
        testee=table.get("testee", ""),
        cases=table.number("cases", ConformSettings.cases, least=0),
        seed=table.get("seed", ConformSettings.seed),
        accepted=folder / table.text("accepted") if "accepted" in table.data else None,
        ignore_key_order=table.get("ignore_key_order", False),
        ignore_rust_version=table.get("ignore_rust_version", False),
        timeout=table.number("timeout", ConformSettings.timeout, least=1),
        samples={name: samples.words(name) for name in samples.data},
        require_all=table.get("require_all", False),
        folder=folder,
    )


def _dependency(crates: TomlTable, name: str, folder: Path) -> dict[str, Any]:
    if not _CRATE.fullmatch(name):
        raise crates.error(name, "is not the name of a crate")
    if isinstance(crates.data[name], str):
        return {"version": crates.text(name)}
    table = crates.table(name, (*_CARGO_STRING_KEYS, "features", "default-features"))
    found: dict[str, Any] = {
        k: table.text(k) for k in _CARGO_STRING_KEYS if k in table.data
    }
    if found.keys().isdisjoint(_CARGO_SOURCE_KEYS):
        raise crates.error(name, "needs a version, a path or git")
    if "path" in found:
        found["path"] = str((folder / found["path"]).resolve())
    found["features"] = list(table.words("features"))
    found["default-features"] = table.get("default-features", True)
    return found


def _rust_type(types: TomlTable, name: str) -> RustType:
    if isinstance(types.data[name], str):
        found = RustType(types.get(name, ""))
    elif name in _keys(ConformSettings):
        raise types.error(name, "is no type; move it up, under the table conform")
    else:
        table = types.table(name, _keys(RustType))
        found = RustType(table.get("rust", ""), table.word("compare", "bytes", LEVELS))
    if found.rust and not _RUST_TYPE.fullmatch(found.rust):
        raise types.error(name, "must be a Rust type, such as my_crate::Message")
    return found


def _diff(table: TomlTable) -> DiffSettings:
    return DiffSettings(
        fail_on=table.words("fail_on", DiffSettings.fail_on, KINDS),
        directions=table.words("directions", DIRECTIONS, DIRECTIONS),
        waivers=tuple(map(_waiver, table.tables("waivers", _keys(Waiver)))),
        against=table.get("against", ""),
        deploy=table.word("deploy", "", ("", *DEPLOY_ORDERS)),
        requests=table.words("requests"),
        responses=table.words("responses"),
    )


def _waiver(table: TomlTable) -> Waiver:
    found = Waiver(
        rule=table.get("rule", ""),
        reason=table.text("reason"),
        type=table.get("type", ""),
        pointer=table.get("pointer", ""),
        direction=table.word("direction", "", ("", *DIRECTIONS)),
    )
    if not (found.rule or found.type or found.direction):
        raise table.error("rule", "is needed, unless a type or a direction is given")
    return found
