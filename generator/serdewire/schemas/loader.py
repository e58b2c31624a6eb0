"""Loading schema files, and every local file that they refer to."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from ..common.limits import guarding_depth
from ..common.textfiles import label
from ..common.yaml_text import is_yaml
from ..errors import Notice, Place, SerdewireError, suggest
from ..runtime.errors import steps_of
from . import checks, dialects, openapi
from .building import REFERENCES, Builder, Reference
from .bundle import targets
from .documents import Document, Documents, NoTarget, as_object, draft_of, join
from .duplicates import merge_duplicates
from .files import overlay_of, read_json, schema_files
from .lines import Lines
from .nodes import Definition, Node, SchemaSet
from .openapi.documents import Bodies, components, descendants
from .openapi.nullable import NULLABLE
from .openapi.operations import Element, Operations
from .openapi.routes import Route, RouteReader
from .openapi.tags import DISCRIMINATOR
from .patches import no_schema_at
from .recognition import is_openapi

_COMPONENTS = "/components/schemas/"


def load(
    sources: Iterable[Path],
    name_of: Callable[[Path], str] = label,
    read_overlay: Callable[[Path], Any] | None = None,
    *,
    with_routes: bool = False,
) -> SchemaSet:
    """Load files and folders. ``name_of`` gives a file's name for messages.

    ``with_routes`` also reads OpenAPI's routes, and defines each schema that stands in one.
    """

    def from_disk(path: Path) -> Any:
        return read_json(path, name_of(path)) if path.exists() else {}

    paths = schema_files(sources)
    documents = Documents(name_of, read_overlay or from_disk)
    builder = Builder(documents)
    loader = _Loader(documents, builder)
    try:
        with guarding_depth(name_of(paths[0]) if paths else ""):
            holders = loader.load(paths, with_routes)
            checks.refuse_cycles(builder.definitions)
            builder.notices += checks.unusable_patterns(builder.definitions)
            definitions = merge_duplicates(builder.definitions)
    except SerdewireError as error:
        explained = (patches.explain(error) for patches in documents.patches)
        lines = Lines(documents.files)
        raise lines.explain(next(filter(None, explained), error)) from None
    if not (definitions or loader.routes):
        raise SerdewireError(", ".join(map(name_of, paths)), "defines no type")
    return SchemaSet(
        definitions, documents.files, builder.notices, holders, loader.routes
    )


class _Loader:
    def __init__(self, documents: Documents, builder: Builder) -> None:
        self._documents, self._builder = documents, builder
        self._added: set[Document] = set()
        self._openapi_documents: list[Document] = []  # Only those that the user named.
        # Roots that only hold definitions. One is a type only if it is referred to.
        self._definition_lists: dict[Node, Definition] = {}
        self.routes: list[Route] | None = None

    def load(self, paths: list[Path], with_routes: bool) -> list[Node]:
        """Return the roots that only hold definitions, and so are no types."""
        documents, builder = self._documents, self._builder
        self._openapi_documents = [
            d for d in map(documents.read, paths) if is_openapi(d.raw)
        ]
        for path in paths:
            self._add_file(path)
        # The components come last, so that they take no name from the other schemas.
        for document in self._openapi_documents:
            self._add_components(document)
        for document in self._openapi_documents:
            self._add_bodies(document)
        self._resolve_all()
        if with_routes and self._openapi_documents:
            self._add_routes()
        for document in documents.by_path.values():
            if document.refusal and not document.holds_schemas:
                raise document.refusal
        lists = self._definition_lists
        builder.definitions += builder.dynamic.resolve(
            [*builder.definitions, *lists.values()]
        )
        for definition in builder.definitions:
            for target in targets(definition.node) if lists else ():
                if target in lists:
                    builder.definitions.append(lists.pop(target))
        in_openapi = {d.name for d in documents.by_path.values() if d.openapi}
        builder.notices += openapi.normalise(
            builder.definitions, self._annotations_at, in_openapi
        )
        for document in documents.by_path.values():
            for pointer in document.overlay:
                file = documents.name_of(overlay_of(document.path))
                raise no_schema_at(Place(file, pointer), document.name)
        return list(lists)

    def _annotations_at(self, place: Place) -> dict[str, Any]:
        return self._documents.by_name[place.file].overlay.pop(place.pointer, {})

    def _add_file(self, path: Path) -> Document:
        """Read a file, and define its root and its definitions."""
        document, builder = self._documents.read(path), self._builder
        is_container = document.draft == dialects.NO_SCHEMA or (
            document.refusal and (self._openapi_documents or is_yaml(path))
        )
        if document in self._added or is_container:
            return document
        self._added.add(document)
        raw, place = document.raw, Place(document.name)
        root = builder.define(raw, place, document.uri, document, document.stem)
        root.key, root.is_root = root.node.get("title") or root.key, True
        root.identifier = dialects.specification(document.draft).id_of(raw) or ""
        if _only_holds_definitions(raw, root.node):
            builder.definitions.remove(root)
            self._definition_lists[root.node] = root
        elif not (root.node.keywords.keys() - dialects.DOCUMENTATION or "$ref" in raw):
            if any(
                key[:1] != "$" and key[:2] != "x-" and key not in dialects.KEYWORDS
                for key in raw
            ):
                message = (
                    "has no JSON Schema keyword, so it may not be a schema; typed Json"
                )
                builder.notices.append(Notice(place, message, untyped=True))
        return document

    def _define_element(self, key: str, element: Element, base: str = "") -> Definition:
        """Check and define a schema that stands under a keyword that JSON Schema lacks."""
        home = self._documents.by_name[element.place.file]
        if home.refusal is None:
            dialects.check(element.raw, home.draft, element.place)
        elif (draft := draft_of(element.raw, element.place)) != home.draft:
            home = replace(home, draft=draft, holds_schemas=True)
        return self._builder.define(
            element.raw, element.place, base or home.uri, home, key
        )

    def _add_components(self, document: Document) -> None:
        document.holds_schemas = True
        roots = {d.key for d in self._builder.definitions if d.is_root}
        anchored = {}
        whole = Element(document.raw, Place(document.name))
        for key, element in components(whole).items():
            document.raw["components"]["schemas"][key] = raw = as_object(element.raw)
            # Of two roots that want one name, the earlier one keeps it.
            self._define_element(key, replace(element, raw=raw)).is_root = key in roots
            if dialects.checked_draft(raw, element.place) == document.draft:
                anchored[key] = raw
        # Only schemas under a keyword such as $defs are searched for $id and $anchor.
        self._documents.register(document, document.raw | {"$defs": anchored})

    def _add_bodies(self, document: Document) -> None:
        bodies = Bodies(self._operations(document))
        self._builder.notices += bodies.notices()
        for key, element in bodies.named:
            definition = self._define_element(key, element)
            definition.is_root = definition.is_body = True
        for named in self._builder.definitions:
            place = named.node.place
            named.is_patch_body |= place in bodies.patches
            if place.file == document.name and place.pointer in bodies.components:
                named.is_named_by_body = True

    def _add_routes(self) -> None:
        definitions, self.routes = self._builder.definitions, []
        for operations in map(self._operations, self._openapi_documents):
            reader = RouteReader(operations, definitions, self._define_element)
            self.routes += reader.routes()
        self._resolve_all()

    def _operations(self, document: Document) -> Operations:
        return Operations(Element(document.raw, Place(document.name)), self._follow)

    def _follow(self, element: Element) -> Element:
        """Return what the ``$ref`` of a part of an operation leads to."""
        documents, place = self._documents, element.place.child("$ref")
        document, reference = documents.by_name[place.file], str(element.raw["$ref"])
        uri, fragment = join(document.uri, reference, place)
        if uri not in documents.by_uri:
            uri = documents.read_referred(reference, uri, document, place).uri
        documents.by_uri[uri].holds_schemas = True
        if (found := documents.look_up(uri, fragment)) is None:
            raise SerdewireError(place, f"{reference!r} points at nothing; correct it")
        return Element(found[0], Place(documents.by_uri[uri].name, unquote(fragment)))

    def _resolve_all(self) -> None:
        """Resolve every reference, which may load more files."""
        builder = self._builder
        while True:
            # In a file that is not itself a schema, references are followed only after
            # a schema has referred to a part of that file.
            if ready := [r for r in builder.references if r.document.is_usable]:
                builder.references = [
                    r for r in builder.references if not r.document.is_usable
                ]
                for reference in ready:
                    node, keyword, text = reference[:3]
                    node.ref = self._resolve(reference, node.place.child("$ref"))
                    builder.dynamic.add_reference(node, keyword, text)
            elif builder.discriminated:
                self._add_descendants(builder.discriminated.pop(0))
            elif builder.mappings:
                entry = builder.mappings.pop(0)
                if target := self._mapped(entry, "mapping", entry.keyword):
                    entry.node.get(DISCRIMINATOR).mapping[entry.keyword] = target
            elif builder.default_mappings:
                entry = builder.default_mappings.pop(0)
                entry.node.get(DISCRIMINATOR).default = self._mapped(
                    entry, entry.keyword
                )
            else:
                return

    def _resolve(self, reference: Reference, place: Place) -> Node | None:
        documents, builder = self._documents, self._builder
        node, _, text, base, document = reference
        uri, fragment = join(base, text, place)
        if uri not in documents.by_uri:
            if urlsplit(uri).hostname == "json-schema.org":
                message = (
                    "a value that is itself a schema has no serde shape; typed Json"
                )
                builder.notices.append(Notice(node.place, message, untyped=True))
                return None
            referred = documents.read_referred(text, uri, document, place)
            uri = self._add_file(referred.path).uri
        home = documents.by_name[documents.by_uri[uri].name]
        if home.refusal and not fragment and uri == home.uri:
            raise home.refusal
        home.holds_schemas = True
        if (found := documents.look_up(uri, fragment)) is None:
            keys = [definition.key for definition in builder.definitions]
            hint = suggest(fragment.rpartition("/")[2], keys)
            raise NoTarget(place, f"{text!r} points at nothing; {hint}")
        raw, base = found
        if isinstance(raw, dict) and id(raw) in builder.by_identity:
            return builder.by_identity[id(raw)]
        element = Element(raw, Place(home.name, unquote(fragment)))
        return self._define_element(
            element.place.pointer.rpartition("/")[2], element, base
        ).node

    def _add_descendants(self, parent: Node) -> None:
        """Define the children of a component, which no reference may lead to."""
        document = self._documents.by_name[parent.place.file]
        pointer = parent.place.pointer
        if pointer.startswith(_COMPONENTS) and document not in self._openapi_documents:
            whole = Element(document.raw, Place(document.name))
            for key, element in descendants(whole, steps_of(pointer)[2]).items():
                if id(element.raw) not in self._builder.by_identity:
                    self._define_element(key, element)

    def _mapped(self, entry: Reference, *steps: str) -> Node | None:
        """Resolve an entry of a mapping, which is a reference or the name of a schema.

        Tools that move schemas between files often leave the mapping as it was, so the
        last step of a reference that leads nowhere is tried as a name too.
        """
        place = entry.node.get(DISCRIMINATOR).place.child(*steps)
        target, name = None, unquote(entry.text.rpartition("/")[2])
        for text in (entry.text, f"#{_COMPONENTS}{quote(name)}"):
            if target is None and not set(text).isdisjoint("#/."):
                with suppress(NoTarget):
                    target = self._resolve(entry._replace(text=text), place)
        named = [d.node for d in self._builder.definitions if d.key == name]
        named.sort(key=lambda node: node.place.file != place.file)
        if not (target := target or next(iter(named), None)):
            message = f"{entry.text!r} names no schema, so this entry is ignored"
            self._builder.notices.append(Notice(place, message))
        return target


def _only_holds_definitions(raw: dict[str, Any], root: Node) -> bool:
    constraints = (
        root.keywords.keys() - dialects.DOCUMENTATION - {NULLABLE, DISCRIMINATOR}
    )
    return (
        any(keyword in raw for keyword in dialects.DEFINITIONS)
        and not any(keyword in raw for keyword in REFERENCES)
        and (
            not constraints
            or (constraints == {"type"} and root.get("type") == "object")
        )
    )
