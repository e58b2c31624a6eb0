"""Everything that applies to one value: a node, its ``$ref``, its ``allOf``."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ..schemas.dialects import JSON_TYPES, type_names
from ..schemas.nodes import Node

UNIONS = ("oneOf", "anyOf")
OBJECT_KEYWORDS = frozenset(
    {"properties", "additionalProperties", "patternProperties", "unevaluatedProperties"}
)
ARRAY_KEYWORDS = frozenset({"items", "prefixItems"})
# The keywords that decide a shape, apart from ``type`` and unions.
SHAPING = OBJECT_KEYWORDS | ARRAY_KEYWORDS | {"enum", "const"}
# The ``x-serde`` keys that change the shape of a value, even beside a ``$ref``.
SHAPING_ANNOTATIONS = frozenset({"with", "collection", "from_str", "try_from"})


class Union(NamedTuple):
    """One ``oneOf`` or ``anyOf``."""

    node: Node
    keyword: str

    @property
    def branches(self) -> list[Node]:
        return self.node.under(self.keyword)


class Pick(NamedTuple):
    """The branch taken in a union.

    It is selected by the value of ``tag``, or by the presence of ``key``, or by neither.
    ``content`` is the key beside the tag in an adjacently tagged enum.
    """

    union: Union
    branch: Node
    tag: str | None = None
    key: str | None = None
    content: str | None = None


def json_type(value: Any) -> str:
    kinds = {bool: "boolean", int: "integer", float: "number", str: "string"}
    containers = {list: "array", dict: "object", type(None): "null"}
    return (kinds | containers)[type(value)]


def common_kinds(a: Sequence[str], b: Sequence[str]) -> list[str]:
    """Intersect two lists of ``type`` names, knowing that integers are numbers."""
    both = [kind for kind in JSON_TYPES if kind in a and kind in b]
    if ("integer" in a and "number" in b) or ("number" in a and "integer" in b):
        both += [] if "integer" in both else ["integer"]
    return both


@dataclass(frozen=True)
class View:
    """The nodes ``parts``, with a branch picked in some of their unions."""

    parts: tuple[Node, ...]
    picks: tuple[Pick, ...] = ()

    @cached_property
    def nodes(self) -> list[Node]:
        """Every node that applies, each before those that it flattens."""
        picked = {pick.union: pick.branch for pick in self.picks}
        found: dict[Node, None] = {}
        pending = list(reversed(self.parts))
        while pending:
            node = pending.pop()
            if node not in found:
                found[node] = None
                inner = [node.ref] if node.ref else []
                inner += node.get("allOf", ())
                if picked:
                    unions = (Union(node, keyword) for keyword in UNIONS)
                    inner += [picked[union] for union in unions if union in picked]
                pending += reversed(inner)
        return list(found)

    @cached_property
    def surface(self) -> list[Node]:
        """The nodes that apply without following a reference."""
        found = list(self.parts)
        for node in found:
            found += node.get("allOf", ())
        return found

    def pick(self, pick: Pick) -> View:
        return View(self.parts, (*self.picks, pick))

    def all(self, keyword: str) -> list[Any]:
        return [
            node.keywords[keyword] for node in self.nodes if keyword in node.keywords
        ]

    def has(self, keywords: frozenset[str]) -> bool:
        return any(not keywords.isdisjoint(node.keywords) for node in self.nodes)

    @cached_property
    def has_shaping_annotation(self) -> bool:
        return any(not SHAPING_ANNOTATIONS.isdisjoint(n.serde) for n in self.surface)

    def annotation(self, key: str) -> Any:
        """Return an ``x-serde`` value. A variant's own outranks its union's."""
        nodes = [pick.branch for pick in reversed(self.picks)] + self.nodes
        return next((node.serde[key] for node in nodes if key in node.serde), None)

    def own_annotations(self, key: str) -> list[Any]:
        """Return the ``x-serde`` values that stand on the parts themselves."""
        return [node.serde[key] for node in self.parts if key in node.serde]

    @cached_property
    def open_unions(self) -> list[Union]:
        picked = {pick.union for pick in self.picks}
        unions = (Union(n, k) for n in self.nodes for k in UNIONS if k in n.keywords)
        return [union for union in unions if union not in picked]

    @cached_property
    def declared_kinds(self) -> list[str] | None:
        """What every ``type`` allows, or None where there is none."""
        kinds: list[str] | None = None
        for declared in map(type_names, self.all("type")):
            kinds = common_kinds(declared if kinds is None else kinds, declared)
        return kinds

    @cached_property
    def kinds(self) -> list[str] | None:
        """The JSON types of the value: as declared, or else as other keywords imply."""
        if any(_refuses_all(node) for node in self.nodes):
            return []
        if self.values is not None:
            return [kind for kind in JSON_TYPES if kind in map(json_type, self.values)]
        if self.declared_kinds is not None:
            return self.declared_kinds
        implied = ["array"] if self.has(ARRAY_KEYWORDS) else []
        return implied + (["object"] if self.has(OBJECT_KEYWORDS) else []) or None

    @cached_property
    def values(self) -> list[Any] | None:
        """What every ``const`` and ``enum`` allows, or None where there is none."""
        lists = [[value] for value in self.all("const")] + self.all("enum")
        if not lists:
            return None
        allowed = [{_identity(value) for value in values} for values in lists[1:]]
        kinds = self.declared_kinds or JSON_TYPES
        found = {}
        for value in lists[0]:
            if type(value) is float and value.is_integer() and "number" not in kinds:
                value = int(value)
            if common_kinds([json_type(value)], kinds) and not (
                type(value) is float and "number" not in kinds
            ):
                if all(_identity(value) in others for others in allowed):
                    found[_identity(value)] = value
        return list(found.values())

    @cached_property
    def properties(self) -> dict[str, tuple[Node, ...]]:
        found: dict[str, tuple[Node, ...]] = {}
        for properties in self.all("properties"):
            for key, node in properties.items():
                found[key] = (*found.get(key, ()), node)
        return found

    @cached_property
    def required(self) -> dict[str, None]:
        return {key: None for keys in self.all("required") for key in keys}

    @cached_property
    def tags(self) -> dict[str, Any]:
        """The required properties that can have one scalar value only."""
        found = {}
        for key, nodes in self.properties.items():
            values = View(nodes).values if key in self.required else None
            if values and len(values) == 1 and isinstance(values[0], str | int):
                found[key] = values[0]
        return found

    @property
    def is_deprecated(self) -> bool:
        nodes = [pick.branch for pick in self.picks] + self.surface
        return any(node.get("deprecated") is True for node in nodes)

    @property
    def doc(self) -> str:
        nodes = [pick.branch for pick in reversed(self.picks)] + self.surface
        # A named type has a docstring of its own; a shared property has not.
        nodes += [n.ref for n in self.surface if n.ref and n.ref.owner is not n.ref]
        return next((n.get("description") for n in nodes if n.get("description")), "")


def _identity(value: Any) -> tuple[bool, Any]:
    is_container = isinstance(value, list | dict)
    return type(value) is bool, (repr(value),) if is_container else value


def _refuses_all(node: Node) -> bool:
    negated = node.get("not")
    if negated is not None and not negated.keywords and not negated.ref:
        return negated.literal is not False
    return node.literal is False


def is_closed(node: Node) -> bool:
    """Tell whether a node refuses properties that it does not know."""
    rest = node.get("additionalProperties") or node.get("unevaluatedProperties")
    return rest is not None and rest.literal is False
