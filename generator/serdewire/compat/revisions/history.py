"""The schemas as they stood at a git ref."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from ...common.textfiles import label, repository_root
from ...errors import Notice, Place, SerdewireError
from ...lower.catalogs import LoadedSchemas, load_schemas
from ...schemas.files import (
    OVERLAY_SUFFIX,
    SCHEMA_SUFFIXES,
    SOURCE_FORM_SUFFIX,
    schema_files,
)
from ...settings import Settings, load_settings
from ..pairing.files import renamed_files
from .checkout import Checkout
from .git import Repository

_SETTINGS_FILES = ("serdewire.toml", "pyproject.toml")


class History:
    """The settings' schemas at a git ref, which are copied to the empty folder ``into``.

    ``files`` are all that the schemas consist of today. ``notices`` name what has no
    counterpart, and so cannot be compared.
    """

    def __init__(
        self, settings: Settings, ref: str, into: Path, files: Collection[Path]
    ) -> None:
        self._settings, self._place = settings, f"--against {ref}"
        self._sources = [_as_git_sees(path) for path in settings.required_schemas()]
        repository = self._repository()
        for source in self._sources:
            if not source.is_relative_to(repository.top):
                message = f"is not in the git repository {repository.top}"
                raise SerdewireError(label(source), message)
        suffixes = {*SCHEMA_SUFFIXES, SOURCE_FORM_SUFFIX}
        suffixes |= {path.suffix.lower() for path in files}
        self._checkout = Checkout(repository, ref, into, suffixes)
        self.notices: list[Notice] = []

    def load(self) -> LoadedSchemas:
        checkout, sources = self._checkout, self._old_sources()
        if not sources:
            name = self._sources[0].relative_to(checkout.top)
            raise SerdewireError(self._place, f"that commit has no {name}")
        load = partial(
            load_schemas,
            settings=self._settings,
            name_of=checkout.label,
            with_routes=True,
        )
        with suppress(SerdewireError):  # A $ref may lead out of the schemas' folders.
            return load(sources)
        checkout.fetch_everything()
        try:
            return load(sources)
        except SerdewireError as error:
            hints = [
                str(checkout.missing_submodule_error(s))
                for s in checkout.missing_submodules
            ]
            error.detail = "\n".join([*error.detail.splitlines(), *hints])
            raise

    def _repository(self) -> Repository:
        """Return the schemas' repository or, for a submodule, the one that the user is in."""
        first = self._sources[0]
        folder = next(
            p for p in (first, *first.parents) if p.is_dir() and p == p.resolve()
        )
        own = Repository(folder, self._place)
        outer: Repository | None = own
        while outer and not Path.cwd().is_relative_to(outer.top):
            outer = outer.superproject()
        return outer or own

    def _old_sources(self) -> list[Path]:
        """Return the SCHEMA arguments of that time, as paths in the copy."""
        checkout = self._checkout
        kept = {s: copy for s in self._sources if (copy := self._same_path(s))}
        configured = self._configured_sources()
        if configured is None:
            return [*kept.values(), *self._renamed_sources(kept)]
        found = [path for path in configured if checkout.fetch(path)]
        now = {checkout.copy_of(source) for source in self._sources}
        dropped = [path for path in found if path not in now]
        added = [s for s in self._sources if checkout.copy_of(s) not in found]
        for path in dropped:
            message = "is no longer in the settings; its types count as removed"
            self._warn(
                checkout.label(path), f"{message} unless another schema has them"
            )
        if dropped:
            # An added source may replace a dropped one. It is then compared with that,
            # and not with its own earlier version.
            for source in added:
                message = (
                    "is new in the settings; it is compared only with what left them"
                )
                self._warn(label(source), message)
            return found
        existed = [kept[source] for source in added if source in kept]
        others = [source for source in added if source not in kept]
        self._warn_of_new(others)
        return found + existed

    def _same_path(self, source: Path) -> Path | None:
        """Return a source at its own path or, if it is a new link, at its target's."""
        for path in (source, source.resolve()):
            if path.name.endswith(OVERLAY_SUFFIX):
                [path] = schema_files([path])
            copy = self._checkout.copy_of(path)
            if copy != path and self._checkout.fetch(copy):
                return copy
        return None

    def _configured_sources(self) -> list[Path] | None:
        """Return the schemas that the settings listed in the commit.

        The result is None if today's sources do not come from a settings file.
        """
        file, checkout = self._settings.file, self._checkout
        if not file or not file.is_file():
            return None
        if load_settings(file).schemas != self._settings.schemas:
            return None
        copy = checkout.copy_of(_as_git_sees(file))
        others = _SETTINGS_FILES if file.name in _SETTINGS_FILES else ()
        candidates = [copy, *map(copy.with_name, others)]
        checkout.copy(candidates)
        for candidate in candidates:
            if candidate.resolve().is_relative_to(checkout.root):
                with suppress(SerdewireError):  # Absent, or without our table.
                    configured = load_settings(candidate).schemas
                    paths = [
                        checkout.copy_of(Path(os.path.normpath(p))) for p in configured
                    ]
                    return paths or None
        return None

    def _renamed_sources(self, kept: dict[Path, Path]) -> Iterator[Path]:
        """Yield the old paths of renamed schemas, found among the files removed since."""
        checkout = self._checkout
        added_files = {
            file: source
            for source in self._sources
            for file in schema_files([source])
            if source not in kept
            or (
                source.is_dir()
                and not (kept[source] / file.relative_to(source)).exists()
            )
        }
        if not added_files:
            return
        folders = [path.resolve() for path in kept.values()]
        removed = [
            path
            for path in checkout.removed_files()
            if not path.name.endswith(OVERLAY_SUFFIX)
            and not any(map(path.is_relative_to, folders))
        ]
        checkout.copy(removed)
        renames = renamed_files(removed, added_files)
        for old, new in renames.items():
            source = added_files[new]
            if source.is_dir() and source not in kept:
                old = self._renamed_folder(old, len(new.relative_to(source).parts))
            if checkout.fetch(old):
                yield old
        accounted_for = {*kept, *(added_files[new] for new in renames.values())}
        unknown = [source for source in self._sources if source not in accounted_for]
        for source in unknown:
            for path in removed:
                if (
                    path not in renames
                    and path.parent == checkout.copy_of(source).parent
                ):
                    message = (
                        f"may be what was {checkout.label(path)}; give OLD and NEW"
                    )
                    raise SerdewireError(label(source), message)
        self._warn_of_new(unknown)

    def _renamed_folder(self, file: Path, depth: int) -> Path:
        """Return the folder ``depth`` levels above a file if it is gone, or else the file."""
        name = file.relative_to(self._checkout.root)
        if depth < len(name.parts):
            folder = name.parents[depth - 1]
            if not (self._checkout.top / folder).exists():
                return self._checkout.root / folder
        return file

    def _warn_of_new(self, sources: Sequence[Path]) -> None:
        for source in sources:
            message = f"is not in {self._checkout.ref}, so there is nothing to compare it with"
            self._warn(label(source), message)

    def _warn(self, name: str, message: str) -> None:
        self.notices.append(Notice(Place(name), message))


def _as_git_sees(source: Path) -> Path:
    """Return an absolute path in which only the links inside a repository are kept.

    Those may have led elsewhere in an earlier commit.
    """
    path, parts = Path(), source.absolute().parts
    for index, part in enumerate(parts):
        if (path / part).is_symlink() and repository_root(path):
            return path.joinpath(*parts[index:])
        path = (path / part).resolve()
    return path
