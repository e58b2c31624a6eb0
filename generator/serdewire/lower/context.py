"""The state of one lowering: names handed out, and declarations made so far."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from .. import ir
from ..common.graph import digest
from ..errors import Notice, Place, SerdewireError, suggest
from ..schemas.bundle import Fingerprints, reference_in, targets, to_json
from ..schemas.dialects import DOCUMENTATION
from ..schemas.nodes import Definition, Node
from . import names
from .variant_names import VariantNames
from .view import Union, View


@dataclass(eq=False)
class Naming:
    """The name that a type will have, should it need one.

    That is ``wanted``, followed by ``suffix`` if another type has taken it. ``name`` is
    set once it is claimed. ``is_nullable`` means that the value is an Option of the type.
    """

    wanted: str
    suffix: str = "Inline"
    name: str | None = None
    definition: Definition | None = None
    is_nullable: bool = False
    is_referred_to: bool = False
    schemas: tuple[Node, ...] = ()

    def child(self, label: str) -> Naming:
        return Naming((self.name or self.wanted) + names.pascal(label))

    def inside_option(self) -> Naming:
        """Return the naming of ``T`` where this one's value is ``Option<T>``."""
        if self.definition:
            return self.child("Value")
        self.is_nullable = True
        return self


class Context:
    """``lower`` turns a view into a shape, or None if no value can meet it."""

    lower: Callable[[View, Naming], ir.Shape | None]

    def __init__(
        self, definitions: list[Definition], rich_types: bool, lossless: bool
    ) -> None:
        self.definitions, self.rich_types = definitions, rich_types
        self.lossless = lossless
        self.names, self.notices = names.of_definitions(definitions)
        self.fingerprints = Fingerprints(self.names)
        self.reference = reference_in(self.names)
        self.declarations: dict[str, ir.Declaration] = {}
        self.field_views: dict[ir.Field, View] = {}
        self.variant_names: dict[Node, VariantNames] = {}
        self.member_titles: dict[str, list[str | None]] = {}
        self.member_nodes: dict[str, list[Node]] = {}
        # The fields that another schema, merged with their own, makes stricter.
        self.narrowed: set[ir.Field] = set()
        # For each node with an x-serde order, the keys that the order may list.
        self.ordered: dict[Node, set[str]] = {}
        # The digest, node and keywords of each rule that holds schemas.
        self.rule_sources: list[tuple[str, Node, tuple[str, ...] | None]] = []
        # The x-serde keys that took effect, of those that count only in some places.
        self.applied: set[tuple[Place, str]] = set()
        # The inputs that stand for others, each with the shape that must read them.
        self.replacements: list[tuple[ir.Shape, ir.ShortForm, Place]] = []
        # The types that are declared inside a definition that only serialises.
        self.never_read: set[str] = set()
        self.memo: dict[tuple[str, Node | Union], Any] = {}
        self._taken = set(self.names.values()) | names.RESERVED_TYPES
        self.deprecated: set[str] = set()
        self.parameters = {p for node in self.names for p in self.parameters_of(node)}

    def definition_named(self, key: str, user: Node) -> Node | None:
        """Find a definition by its key or its Python name, first in the file of ``user``."""
        found = [d.node for d in self.definitions if key in (d.key, self.names[d.node])]
        return min(found, key=lambda n: n.place.file != user.place.file, default=None)

    def parameters_of(self, generic: Node) -> list[Node]:
        """Return the definitions that a definition lists as its type parameters."""
        found = []
        for key in generic.serde.get("parameters", ()):
            node = self.definition_named(key, generic)
            message = f"x-serde parameters lists {key!r}, which is"
            if node is None:
                hint = suggest(key, self.names.values())
                raise SerdewireError(generic.place, f"{message} no definition; {hint}")
            if node is generic or node.ref or node.keywords.keys() - DOCUMENTATION:
                raise SerdewireError(generic.place, f"{message} not an empty schema")
            found.append(node)
        return found

    def claim(self, naming: Naming) -> str:
        """Decide a type's name."""
        if naming.name is None:
            name = (
                naming.wanted
                if naming.wanted not in self._taken
                else naming.wanted + naming.suffix
            )
            while name in self._taken:
                name += "X" + digest(name)[:4]
            self._taken.add(name)
            naming.name = name
        return naming.name

    def declare(self, naming: Naming, shape: ir.Shape, view: View) -> ir.Ref:
        """Declare ``shape`` under its name, and return a reference to it."""
        name, definition = self.claim(naming), naming.definition
        nodes = (*naming.schemas, *view.parts, *(pick.branch for pick in view.picks))
        used, own_fingerprint = [], ""
        if definition:
            view, nodes = View((definition.node,)), (definition.node,)
            used = targets(definition.node)
            schema = to_json(definition.node, self.reference, docs=False)
            own_fingerprint = digest(json.dumps(schema, sort_keys=True))
        if view.parts[0].owner.serde.get("only") == "written":
            self.never_read.add(name)
        if view.is_deprecated:
            self.deprecated.add(name)
        self.declarations[name] = ir.Declaration(
            name=name,
            shape=shape,
            doc=view.doc,
            is_named=definition is not None,
            is_root=definition is not None and definition.is_root,
            examples=tuple(view.parts[0].get("examples", ())),
            schemas=tuple(dict.fromkeys(map(self.reference, nodes))),
            refers_to=tuple(self.names[node] for node in used),
            own_fingerprint=own_fingerprint,
            place=definition.node.place if definition else shape.place,
        )
        return ir.Ref(name, place=shape.place)

    def schema_in(self, definitions: dict[str, Any], node: Node) -> Any:
        """Return the JSON that stands for a node among the definitions of a bundle."""
        schema = definitions[self.names[node.owner]]
        for key in node.path:
            schema = schema[key]
        return schema

    def rule(self, name: str, node: Node, keywords: tuple[str, ...] | None) -> ir.Rule:
        """Return some keywords of a node, or all of it, as a rule that is a digest."""
        rule = ir.Rule(name, self.fingerprints.of(node, keywords))
        self.rule_sources.append((rule.value, node, keywords))
        return rule

    def apply(self, nodes: Iterable[Node], key: str) -> Any:
        """Return the first ``x-serde`` value of some nodes, and note that it took effect."""
        having = [node for node in nodes if key in node.serde]
        self.applied.update((node.place, key) for node in having)
        return having[0].serde[key] if having else None

    def add_rule(
        self, shape: ir.Shape, naming: Naming, rule: ir.CustomRule
    ) -> ir.Shape:
        """Add a custom rule to a shape, or to its type if one was declared for ``naming``."""
        if declared := self.declarations.get(naming.name or ""):
            whole = ir.Custom(declared.shape, rule)
            self.declarations[declared.name] = replace(declared, shape=whole)
            return shape
        return ir.Custom(shape, rule)

    def warn(self, place: Place, message: str) -> None:
        self.notices.append(Notice(place, message))

    def untyped(
        self, place: Place, why: str, rules: tuple[ir.Rule, ...] = ()
    ) -> ir.Json:
        """Return Json for a value with no serde shape, and warn of it."""
        self.notices.append(Notice(place, f"{why}; typed Json", untyped=True))
        return ir.Json(place=place, rules=rules)
