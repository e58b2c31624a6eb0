"""The files of one load: reading each once, and finding what a reference points at."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from referencing import Registry
from referencing.exceptions import Unresolvable

from ..errors import Place, SerdewireError
from . import dialects, recognition, xserde
from .dialects import NO_SCHEMA
from .files import overlay_of, read_document, read_json, schema_files_in, source_form_of
from .openapi.documents import use_numeric_bounds
from .patches import Patches


class NoTarget(SerdewireError):
    """A reference leads to no file, or to nothing in its file."""


@dataclass(eq=False)
class Document:
    """One file. ``overlay`` holds the annotations that no node has taken yet."""

    path: Path
    name: str
    raw: Any
    draft: str
    overlay: dict[str, dict[str, Any]]
    refusal: SerdewireError | None = None  # Set if the file itself is no schema.
    holds_schemas: bool = False  # A part of it is used, though it may be no schema.
    openapi: str = ""  # The version of the OpenAPI document that it is, or belongs to.

    @property
    def is_usable(self) -> bool:
        return self.refusal is None or self.holds_schemas

    @property
    def stem(self) -> str:
        return self.path.stem.removesuffix(".schema")

    @property
    def uri(self) -> str:
        return self.path.resolve().as_uri()


class Documents:
    """The files read so far. ``by_uri`` has each by its own URI and by every ``$id`` in it."""

    def __init__(
        self, name_of: Callable[[Path], str], read_overlay: Callable[[Path], Any]
    ) -> None:
        self.name_of, self._read_overlay = name_of, read_overlay
        self.by_path: dict[Path, Document] = {}
        self.files: dict[str, Path] = {}  # By name, also those that failed to load.
        self.by_name: dict[str, Document] = {}
        self.by_uri: dict[str, Document] = {}
        self.patches: list[Patches] = []
        self._registry: Registry[Any] = Registry()

    def read(self, path: Path) -> Document:
        """Return a file's document, patched by its overlay and checked if it is a schema."""
        if path.resolve() in self.by_path:
            return self.by_path[path.resolve()]
        name = self.name_of(path)
        self.files[name] = path
        raw, overlay = self._read_patched(path, name)
        refusal = recognition.refusal(raw, Place(name))
        try:
            draft = draft_of(raw, Place(name))
        except SerdewireError as error:
            if refusal is None or not isinstance(raw, dict):
                raise refusal or error from None
            draft = NO_SCHEMA
        document = Document(path, name, as_object(raw), draft, overlay, refusal)
        if recognition.is_openapi(raw):
            document.openapi = str(raw["openapi"])
        self.by_path[path.resolve()] = self.by_name[name] = document
        self.by_uri[document.uri] = document
        self.register(document, document.raw)
        return document

    def read_referred(
        self, reference: str, uri: str, document: Document, place: Place
    ) -> Document:
        """Read the file that ``document`` refers to. With no ``$schema``, it has its dialect."""
        found = self.read(self._find_file(reference, uri, document, place))
        if "$schema" not in found.raw:
            found.openapi = found.openapi or document.openapi
        return found

    def _read_patched(
        self, path: Path, name: str
    ) -> tuple[Any, dict[str, dict[str, Any]]]:
        """Return a file's patched content, and its overlay's annotations by pointer."""
        raw = read_document(path, name)
        if (source_form := source_form_of(path)).exists():
            entries = read_json(source_form, self.name_of(source_form))
            raw, _ = self._apply_overlay(entries, source_form, raw, name)
        return self._apply_overlay(
            self._read_overlay(overlay_of(path)), overlay_of(path), raw, name
        )

    def _apply_overlay(
        self, entries: Any, file: Path, raw: Any, name: str
    ) -> tuple[Any, dict[str, dict[str, Any]]]:
        overlay = xserde.of_overlay(entries, self.name_of(file))
        by_pointer = {
            pointer: entry.pop(xserde.PATCH)
            for pointer, entry in overlay.items()
            if xserde.PATCH in entry
        }
        self.patches.append(patches := Patches(name, self.name_of(file), by_pointer))
        return patches.apply(raw), overlay

    def register(self, document: Document, raw: Any) -> None:
        """Make ``raw`` the value in which references to a document are looked up."""
        resource = dialects.specification(document.draft).create_resource(raw)
        self._registry = self._registry.with_resource(document.uri, resource)

    def enter(self, raw: Any, base: str, document: Document, place: Place) -> str:
        """Return the base URI inside a schema, which its ``$id`` may change."""
        identifier = dialects.specification(document.draft).id_of(raw)
        if not identifier:
            return base
        base = join(base, identifier, place)[0]
        holder = self.by_uri.setdefault(base, document)
        if holder.path != document.path and not place.pointer:
            message = f"{holder.name} has the same $id; give each its own"
            raise SerdewireError(place.child("$id"), message)
        return base

    def look_up(self, uri: str, fragment: str) -> tuple[Any, str] | None:
        """Return the value at a fragment and its base URI, or None if there is none."""
        home = self.by_uri[uri]
        self._registry = self._registry.crawl()
        if not fragment.startswith("/") and uri == home.uri:
            uri = self.enter(home.raw, uri, home, Place(home.name))
        try:
            return self._registry.resolver(uri).lookup(f"#{fragment}").contents, uri
        except (Unresolvable, ValueError, TypeError):
            return None

    def _find_file(
        self, reference: str, uri: str, document: Document, place: Place
    ) -> Path:
        """Look beside the referring file, by path and then by ``$id``. Never fetch."""
        folder, parts = document.path.parent, urlsplit(reference)
        if not parts.scheme and not parts.netloc and "\0" not in unquote(parts.path):
            if (folder / unquote(parts.path)).is_file():
                return folder / unquote(parts.path)
        for path in sorted(schema_files_in(folder), key=lambda p: (p.name, p.parts)):
            try:
                raw = read_document(path)
            except SerdewireError:
                continue  # The user did not name this file, so its errors are not reported.
            if isinstance(raw, dict) and str(raw.get("$id")).rstrip("#") == uri:
                return path
        raise NoTarget(
            place,
            f"{reference!r} is neither a file beside this one nor the $id of one; "
            "the network is never used, so save that schema here or pass it too",
        )


def draft_of(schema: Any, place: Place) -> str:
    """Check a schema and return its draft, after converting any OpenAPI 3.0 bounds."""
    if isinstance(schema, dict) and "json-schema.org" not in str(schema.get("$schema")):
        use_numeric_bounds(schema)
    return dialects.checked_draft(schema, place)


def join(base: str, reference: str, place: Place) -> tuple[str, str]:
    """Return the URI and the fragment that a reference leads to."""
    if reference.startswith("#"):
        return base, reference[1:]
    try:
        uri, fragment = urldefrag(urljoin(base, reference))
    except ValueError:
        raise SerdewireError(place, f"{reference!r} is not a valid URI") from None
    return uri, fragment


def as_object(raw: Any) -> Any:
    """Turn a boolean schema into an object, since references find nodes by ``id()``."""
    if isinstance(raw, bool):
        return {} if raw else {"not": {}}
    return raw
