"""How ``models.py`` spells generic types, and the classes that derive from them."""

from __future__ import annotations

from collections.abc import Mapping

from .. import ir
from . import literals
from .type_hints import Schema, names_of, renamed


def arguments_key(name: str) -> str:
    """Return the key under which the arguments of an instance are derived."""
    return f"{name}[]"


def in_order_of_parameters(generics: ir.Generics, name: str, schema: Schema) -> Schema:
    """Sort the variants of a generic enum, since an alias takes its parameters as they come."""
    parameters = generics.of[name]

    def rank(variant: Schema) -> int:
        own = generics.of.get(variant.get("$ref", ""), ())
        return max(map(parameters.index, own), default=len(parameters))

    return {"anyOf": sorted(schema["anyOf"], key=rank)} if "anyOf" in schema else schema


class GenericHints:
    """Gives each generic type in an annotation its arguments: ``Page`` becomes ``Page[T]``."""

    def __init__(self, catalog: ir.Catalog, derived: Mapping[str, list[str]]) -> None:
        self._catalog, self._generics, self._derived = (
            catalog,
            catalog.generics,
            derived,
        )
        self._parents = {i.generic for i in self._generics.instances.values()}
        self._spelled: dict[str, str] = {}

    def applied(self, hint: str) -> str:
        if not self._generics.of:
            return hint
        names = [name for name in names_of(hint) if name in self._generics.of]
        return renamed(hint, {name: self._spelling(name) for name in names})

    def _spelling(self, name: str) -> str:
        if name in self._spelled:
            return self._spelled[name]
        # This stands until the end, so that a type which holds itself finds it.
        self._spelled[name] = _subscript(name, [*self._generics.of[name]])
        if instance := self._generics.instances.get(name):
            self._spelled[name] = _subscript(instance.generic, self._arguments(name))
        elif not self._catalog[name].is_class:
            names = names_of(self.applied(" ".join(self._derived[name])))
            used = [n for n in dict.fromkeys(names) if n in self._generics.parameters]
            self._spelled[name] = _subscript(name, used)
        return self._spelled[name]

    def _arguments(self, name: str) -> list[str]:
        return list(map(self.applied, self._derived[arguments_key(name)]))

    def is_in_family(self, name: str) -> bool:
        """Tell whether a class is generic, or is the parent or the child of a class."""
        generics = self._generics
        return (
            name in generics.of or name in generics.instances or name in self._parents
        )

    def bases(self, name: str) -> str:
        bases = [
            "_runtime.GenericModel" if self.is_in_family(name) else "_runtime.Model"
        ]
        if instance := self._generics.instances.get(name):
            # The arguments are quoted, since they may be defined further down.
            quoted = list(map(literals.string, self._arguments(name)))
            bases = [_subscript(instance.generic, quoted)]
        if name in self._generics.of:
            bases.append(_subscript("typing.Generic", [*self._generics.of[name]]))
        return ", ".join(bases)

    def changes_field(self, name: str, position: int) -> bool:
        """Tell whether a field of an instance is more than its parent's with the arguments in.

        A ``PageOfOrder`` holds a further ``PageOfOrder``, say, where a ``Page`` holds a ``Page``.
        """
        if (instance := self._generics.instances.get(name)) is None:
            return False
        parameters = self._generics.of.get(instance.generic, ())
        arguments = dict(zip(parameters, self._arguments(name), strict=True))
        inherited = self.applied(self._derived[instance.generic][position])
        own, parents = (
            self._catalog[n].fields[position] for n in (name, instance.generic)
        )
        is_same = renamed(inherited, arguments) == self.applied(
            self._derived[name][position]
        )
        return not is_same or own.presence.missing != parents.presence.missing


def _subscript(name: str, arguments: list[str]) -> str:
    return f"{name}[{', '.join(arguments)}]" if arguments else name
