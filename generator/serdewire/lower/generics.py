"""Generics: which types have parameters, and which classes are instances of them."""

from __future__ import annotations

from .. import ir
from ..common import graph
from .context import Context


class _Mismatch(Exception):
    """A type is not the generic that it names, with arguments in place of parameters."""


def generics(context: Context, catalog: ir.Catalog) -> ir.Generics:
    parameters = sorted(context.names[node] for node in context.parameters)
    found = ir.Generics(tuple(parameters), _parameters_of(context, catalog, parameters))
    instances: dict[str, ir.Instance] = {}
    for node, name in context.names.items():
        if (key := node.serde.get("instance_of")) is None:
            continue
        generic = context.definition_named(key, node)
        is_generic = generic is not None and context.names[generic] in found.of
        if generic is None or not is_generic or "instance_of" in generic.serde:
            message = f"x-serde instance_of names {key!r}, which is no generic type"
            context.warn(node.place, f"{message} of these schemas; it is ignored")
            continue
        try:
            instances |= _Matching(catalog, found).instances(
                context.names[generic], name
            )
        except _Mismatch:
            message = f"does not have the fields and variants of {key}, so it is no"
            context.warn(node.place, f"{message} subclass; remove x-serde instance_of")
    plain = (
        n for node, n in context.names.items() if node.serde.get("parameters") == []
    )
    return ir.Generics(found.parameters, found.of, instances, frozenset(plain))


def _parameters_of(
    context: Context, catalog: ir.Catalog, parameters: list[str]
) -> dict[str, tuple[str, ...]]:
    """Return the parameters that each type reaches, in the order that its schema lists them."""
    reached: dict[str, list[str]] = {}
    for parameter in parameters:
        for name in sorted(catalog.users_of({parameter}) - {parameter}):
            reached.setdefault(name, []).append(parameter)
    for node, name in context.names.items():
        listed = [context.names[p] for p in context.parameters_of(node)]
        for part in _with_inline_types(catalog, name) if listed else ():
            if own := reached.get(part):
                ordered = [p for p in listed if p in own]
                reached[part] = ordered + [p for p in own if p not in listed]
    return {name: tuple(own) for name, own in sorted(reached.items())}


def _with_inline_types(catalog: ir.Catalog, name: str) -> list[str]:
    return graph.reachable(
        [name], lambda n: [u for u in catalog.uses(n) if not catalog[u].is_named]
    )


class _Matching:
    """Lays a generic and one of its uses side by side, to find the arguments."""

    def __init__(self, catalog: ir.Catalog, generics: ir.Generics) -> None:
        self._catalog, self._generics = catalog, generics
        self._arguments: dict[str, ir.Shape] = {}
        # ``Option<T>`` hides whether T is an Option itself, so other places come first.
        self._inside_options: dict[str, ir.Shape] = {}
        self._pairs: dict[tuple[str, str], None] = {}

    def instances(self, generic: str, use: str) -> dict[str, ir.Instance]:
        """Return each class of ``use`` as an instance of its counterpart in ``generic``."""
        catalog = self._catalog
        own = _with_inline_types(catalog, generic)
        if not any(catalog[name].is_class for name in own):
            return {}  # A type alias needs no link, since only its structure counts.
        self._match(ir.Ref(generic), ir.Ref(use))
        arguments = self._inside_options | self._arguments
        attributes, found = catalog.python.attributes, {}
        for parent, child in self._pairs:
            if parent in own and parent != child and catalog[parent].is_class:
                if attributes.get(parent) != attributes.get(child):
                    raise _Mismatch
                parameters = self._generics.of.get(parent, ())
                found[child] = ir.Instance(
                    parent, tuple(map(arguments.__getitem__, parameters))
                )
        return found

    def _match(self, pattern: ir.Shape, shape: ir.Shape) -> None:
        pattern = pattern.plain
        if isinstance(pattern, ir.Ref):
            self._match_name(pattern, shape)
        elif isinstance(pattern, ir.Option):
            inner = shape.plain.inner if isinstance(shape.plain, ir.Option) else shape
            held = pattern.inner.plain
            if isinstance(held, ir.Ref) and held.name in self._generics.parameters:
                self._inside_options.setdefault(held.name, inner)
            else:
                self._match(held, inner)
        else:
            shape = self._catalog.resolve(shape)
            ours, theirs = _parts(pattern), _parts(shape)
            if type(pattern) is not type(shape) or len(ours) != len(theirs):
                raise _Mismatch
            for pair in zip(ours, theirs, strict=True):
                self._match(*pair)

    def _match_name(self, pattern: ir.Ref, shape: ir.Shape) -> None:
        catalog, name = self._catalog, ""
        if pattern.name in self._generics.parameters:
            self._arguments.setdefault(pattern.name, shape)
            return
        declaration, target = catalog[pattern.name], shape.plain
        while isinstance(target, ir.Ref):
            name, target = target.name, catalog[target.name].shape.plain
        if declaration.is_named and pattern.name not in self._generics.of:
            if catalog.resolve(pattern).place != target.place:
                raise _Mismatch
        elif not name or (pattern.name, name) not in self._pairs:
            self._pairs[pattern.name, name] = None
            self._match(declaration.shape, shape)


def _parts(shape: ir.Shape) -> tuple[ir.Shape, ...]:
    return shape.items if isinstance(shape, ir.Tuple) else shape.children()
