"""Loading schema files, and every local file that they refer to."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from referencing import Registry
from referencing.exceptions import Unresolvable

from ..common.limits import guarding_depth
from ..common.textfiles import label
from ..errors import Notice, Place, SerdewireError, suggest
from . import checks, dialects, recognition, xserde
from .bundle import targets
from .duplicates import merge_duplicates
from .dynamic import DynamicReferences
from .files import overlay_of, read_json, schema_files
from .nodes import Definition, Node, SchemaSet
from .patches import Patches, no_schema_at

_REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")


@dataclass(eq=False)
class _Document:
    path: Path
    name: str
    raw: Any
    draft: str
    overlay: dict[str, dict[str, Any]]
    refusal: SerdewireError | None = None  # Set if the file itself is no schema.
    holds_schemas: bool = False  # Another file refers to a schema inside it.

    @property
    def is_usable(self) -> bool:
        return self.refusal is None or self.holds_schemas

    @property
    def stem(self) -> str:
        return self.path.stem.removesuffix(".schema")


class _Reference(NamedTuple):
    node: Node
    keyword: str
    text: str
    base: str
    document: _Document


def load(
    sources: Iterable[Path],
    name_of: Callable[[Path], str] = label,
    read_overlay: Callable[[Path], Any] | None = None,
) -> SchemaSet:
    """Load files and folders. ``name_of`` gives a file's name for messages."""

    def from_disk(path: Path) -> Any:
        return read_json(path, name_of(path)) if path.exists() else {}

    paths = schema_files(sources)
    loader = _Loader(name_of, read_overlay or from_disk)
    try:
        with guarding_depth(name_of(paths[0]) if paths else ""):
            for path in paths:
                loader.add_file(path)
            loader.finish()
            checks.refuse_cycles(loader.definitions)
            loader.notices += checks.unusable_patterns(loader.definitions)
            definitions = merge_duplicates(loader.definitions)
    except SerdewireError as error:
        explained = (patches.explain(error) for patches in loader.patches)
        raise next(filter(None, explained), error) from None
    if not definitions:
        raise SerdewireError(", ".join(map(name_of, paths)), "defines no type")
    files = {document.name: document.path for document in loader.documents.values()}
    return SchemaSet(definitions, files, loader.notices)


class _Loader:
    def __init__(
        self, name_of: Callable[[Path], str], read_overlay: Callable[[Path], Any]
    ) -> None:
        self.name_of, self._read_overlay = name_of, read_overlay
        self.documents: dict[Path, _Document] = {}
        self.definitions: list[Definition] = []
        self.notices: list[Notice] = []
        self.patches: list[Patches] = []
        self._registry: Registry[Any] = Registry()
        self._by_uri: dict[str, _Document] = {}
        self._dynamic = DynamicReferences()
        self._nodes: dict[int, Node] = {}
        # Roots that only hold definitions. One is a type only if it is referred to.
        self._definition_lists: dict[Node, Definition] = {}
        self._references: list[_Reference] = []

    def add_file(self, path: Path) -> _Document:
        key = path.resolve()
        if key in self.documents:
            return self.documents[key]
        name = self.name_of(path)
        raw, overlay = self._read(path, name)
        refusal = recognition.refusal(raw, Place(name))
        try:
            draft = dialects.checked_draft(raw, Place(name))
        except SerdewireError as error:
            raise refusal or error from None
        document = _Document(path, name, _as_object(raw), draft, overlay, refusal)
        self.documents[key] = self._by_uri[key.as_uri()] = document
        root = self._define(
            document.raw, Place(name), key.as_uri(), document, document.stem
        )
        root.key, root.is_root = root.node.get("title") or root.key, True
        root.identifier = dialects.specification(draft).id_of(document.raw) or ""
        if _only_holds_definitions(document.raw, root.node):
            self.definitions.remove(root)
            self._definition_lists[root.node] = root
        elif not (
            root.node.keywords.keys() - dialects.DOCUMENTATION or "$ref" in document.raw
        ):
            if any(
                key[:1] != "$" and key[:2] != "x-" and key not in dialects.KEYWORDS
                for key in document.raw
            ):
                message = (
                    "has no JSON Schema keyword, so it may not be a schema; typed Json"
                )
                self.notices.append(Notice(Place(name), message, untyped=True))
        resource = dialects.specification(draft).create_resource(document.raw)
        self._registry = self._registry.with_resource(key.as_uri(), resource)
        return document

    def _read(self, path: Path, name: str) -> tuple[Any, dict[str, dict[str, Any]]]:
        """Return a file's patched content, and its overlay's annotations by pointer."""
        raw, beside = read_json(path, name), overlay_of(path)
        overlay = xserde.of_overlay(self._read_overlay(beside), self.name_of(beside))
        by_pointer = {
            pointer: entry.pop(xserde.PATCH)
            for pointer, entry in overlay.items()
            if xserde.PATCH in entry
        }
        self.patches.append(patches := Patches(name, self.name_of(beside), by_pointer))
        return patches.apply(raw), overlay

    def finish(self) -> None:
        """Resolve every reference, which may load more files."""
        # In a file that is not itself a schema, such as an OpenAPI document, references
        # are followed only after a schema has referred to a part of that file.
        while ready := [r for r in self._references if r.document.is_usable]:
            self._references = [r for r in self._references if not r.document.is_usable]
            for node, keyword, text, base, document in ready:
                node.ref = self._resolve(node, text, base, document)
                self._dynamic.add_reference(node, keyword, text)
        for document in self.documents.values():
            if document.refusal and not document.holds_schemas:
                raise document.refusal
        self.definitions += self._dynamic.resolve(
            [*self.definitions, *self._definition_lists.values()]
        )
        for definition in self.definitions:
            for target in targets(definition.node) if self._definition_lists else ():
                if target in self._definition_lists:
                    self.definitions.append(self._definition_lists.pop(target))
        for document in self.documents.values():
            for pointer in document.overlay:
                file = self.name_of(overlay_of(document.path))
                raise no_schema_at(Place(file, pointer), document.name)

    def _define(
        self, raw: Any, place: Place, base: str, document: _Document, key: str
    ) -> Definition:
        node = Node(place)
        node.owner = node
        definition = Definition(key, node, document.stem)
        self.definitions.append(definition)
        self._fill(node, raw, base, document)
        return definition

    def _fill(self, node: Node, raw: Any, base: str, document: _Document) -> None:
        place = node.place
        if isinstance(raw, bool):
            node.literal = raw
        elif isinstance(raw, dict):
            self._nodes[id(raw)] = node
            node.serde = xserde.of_schema(raw, place)
            warnings = filter(None, map(checks.keyword_warning, raw))
            self.notices += [Notice(place, warning) for warning in warnings]
            base = self._enter(raw, base, document, place)
            for keyword, written_as, value in dialects.normalise_keywords(
                raw, document.draft
            ):
                value = self._value(node, keyword, written_as, value, base, document)
                node.keywords[keyword] = value
            self._dynamic.add_node(node, raw, base)
            keywords = [key for key in _REFERENCES if isinstance(raw.get(key), str)]
            for keyword in keywords:
                holder = node if keyword == keywords[0] else _added_part(node, keyword)
                self._references.append(
                    _Reference(holder, keyword, raw[keyword], base, document)
                )
            for keyword in dialects.DEFINITIONS:
                group = raw.get(keyword)
                for key in group if isinstance(group, dict) else ():
                    raw[keyword][key] = inner = _as_object(raw[keyword][key])
                    self._define(inner, place.child(keyword, key), base, document, key)
        else:
            raise SerdewireError(place, "a schema must be an object or a boolean")
        node.serde |= document.overlay.pop(place.pointer, {})
        checks.check_placement(node)

    def _enter(self, raw: Any, base: str, document: _Document, place: Place) -> str:
        """Return the base URI inside a schema, which its ``$id`` may change."""
        identifier = dialects.specification(document.draft).id_of(raw)
        if not identifier:
            return base
        base = _join(base, identifier, place)[0]
        if (
            self._by_uri.setdefault(base, document) is not document
            and not place.pointer
        ):
            message = f"{self._by_uri[base].name} has the same $id; give each its own"
            raise SerdewireError(place.child("$id"), message)
        return base

    def _value(
        self,
        node: Node,
        keyword: str,
        written_as: str,
        value: Any,
        base: str,
        document: _Document,
    ) -> Any:
        def child(raw: Any, *steps: str | int) -> Node:
            inner = Node(
                node.place.child(written_as, *steps), (*node.path, keyword, *steps)
            )
            inner.owner = node.owner
            self._fill(inner, raw, base, document)
            return inner

        if keyword == written_as:
            dialects.check_newer(keyword, value, document.draft, node.place)
        if keyword in dialects.SCHEMA_MAPS:
            return {key: child(raw, key) for key, raw in value.items()}
        if keyword in dialects.SCHEMA_LISTS:
            return [child(raw, index) for index, raw in enumerate(value)]
        return child(value) if keyword in dialects.ONE_SCHEMA else value

    def _resolve(
        self, node: Node, reference: str, base: str, document: _Document
    ) -> Node | None:
        place = node.place.child("$ref")
        uri, fragment = _join(base, reference, place)
        if uri not in self._by_uri:
            if urlsplit(uri).hostname == "json-schema.org":
                message = (
                    "a value that is itself a schema has no serde shape; typed Json"
                )
                self.notices.append(Notice(node.place, message, untyped=True))
                return None
            uri = (
                self._find_file(reference, uri, document, place).path.resolve().as_uri()
            )
        home = self._by_uri[uri]
        if home.refusal and not fragment:
            raise home.refusal
        home.holds_schemas = True
        self._registry = self._registry.crawl()
        if not fragment.startswith("/") and uri == home.path.resolve().as_uri():
            uri = self._enter(home.raw, uri, home, Place(home.name))
        try:
            raw = self._registry.resolver(uri).lookup(f"#{fragment}").contents
        except (Unresolvable, ValueError, TypeError):
            keys = [definition.key for definition in self.definitions]
            hint = suggest(fragment.rpartition("/")[2], keys)
            raise SerdewireError(
                place, f"{reference!r} points at nothing; {hint}"
            ) from None
        if isinstance(raw, dict) and id(raw) in self._nodes:
            return self._nodes[id(raw)]
        # A schema under a keyword that we do not know, such as "components".
        there = Place(home.name, unquote(fragment))
        dialects.check(raw, home.draft, there)
        return self._define(
            raw, there, uri, home, there.pointer.rpartition("/")[2]
        ).node

    def _find_file(
        self, reference: str, uri: str, document: _Document, place: Place
    ) -> _Document:
        """Look beside the referring file, by path and then by ``$id``. Never fetch."""
        folder, parts = document.path.parent, urlsplit(reference)
        if not parts.scheme and not parts.netloc and "\0" not in unquote(parts.path):
            if (folder / unquote(parts.path)).is_file():
                return self.add_file(folder / unquote(parts.path))
        for path in schema_files([folder]):
            try:
                raw = read_json(path)
            except SerdewireError:
                continue  # The user did not name this file, so its errors are not reported.
            if isinstance(raw, dict) and str(raw.get("$id")).rstrip("#") == uri:
                return self.add_file(path)
        raise SerdewireError(
            place,
            f"{reference!r} is neither a file beside this one nor the $id of one; "
            "the network is never used, so save that schema here or pass it too",
        )


def _join(base: str, reference: str, place: Place) -> tuple[str, str]:
    if reference.startswith("#"):
        return base, reference[1:]
    try:
        uri, fragment = urldefrag(urljoin(base, reference))
    except ValueError:
        raise SerdewireError(place, f"{reference!r} is not a valid URI") from None
    return uri, fragment


def _added_part(node: Node, keyword: str) -> Node:
    """Add a node to an ``allOf``, to hold a second reference of the same schema."""
    parts = node.keywords.setdefault("allOf", [])
    part = Node(node.place.child(keyword), (*node.path, "allOf", len(parts)))
    part.owner = node.owner
    parts.append(part)
    return part


def _as_object(raw: Any) -> Any:
    """Turn a boolean schema into an object, since references find nodes by ``id()``."""
    if isinstance(raw, bool):
        return {} if raw else {"not": {}}
    return raw


def _only_holds_definitions(raw: dict[str, Any], root: Node) -> bool:
    said = root.keywords.keys() - dialects.DOCUMENTATION
    return (
        any(keyword in raw for keyword in dialects.DEFINITIONS)
        and not any(keyword in raw for keyword in _REFERENCES)
        and (not said or (said == {"type"} and root.get("type") == "object"))
    )
