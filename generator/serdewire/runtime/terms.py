"""Reading a type annotation that is made of a package's types and Python's own."""

from __future__ import annotations

import json
import typing
from collections import defaultdict
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Any, NamedTuple

from .base import Shape
from .values import Json

_UNIONS = (typing.Union, UnionType)
_ARGUMENT_COUNTS = {"list": 1, "set": 1, "dict": 2}


class Term(NamedTuple):
    """A type by its name, with its arguments.

    The name is a generated type's, a scalar's, or one of "Json", "list", "set", "dict",
    "tuple", "union" and "literal". The arguments of a literal are named by their JSON.
    """

    name: str
    arguments: tuple[Term, ...] = ()

    def __str__(self) -> str:
        inner = ", ".join(map(str, self.arguments))
        return f"{self.name}[{inner}]" if inner else self.name


class Terms:
    """Turns annotations into terms, given a package's types and their shapes by name.

    Python evaluates an alias to what it stands for, which says less than its shape does.
    So an alias is recognised again wherever that can be done, and becomes its name.
    ``builtins`` has the name of each of Python's own classes that may be used.
    """

    def __init__(
        self,
        types: Mapping[str, Any],
        shapes: Mapping[str, Shape],
        parameters: Mapping[str, list[str]],
        builtins: Mapping[type, str],
    ) -> None:
        self._types = {name: types[name] for name in types if name in shapes}
        self._shapes, self._parameters, self._builtins = shapes, parameters, builtins
        self._aliases: dict[int, list[str]] = defaultdict(list)
        self._unions: dict[tuple[Any, ...], list[str]] = defaultdict(list)
        self._enums: dict[frozenset[Any], str] = {}
        for name, annotation in self._types.items():
            if typing.get_origin(annotation):
                self._note_alias(name, annotation)

    def _note_alias(self, name: str, annotation: Any) -> None:
        shape: Any = self._shapes[name]
        if hasattr(shape, "by_tag") or hasattr(shape, "by_key"):
            self._enums.setdefault(frozenset(leaf.cls for leaf in shape.leaves), name)
        if name in self._parameters:
            return
        self._aliases[id(annotation)].append(name)
        members = typing.get_args(annotation)
        # Anyone may write ``int | str``, and so it does not mean the package's own.
        if typing.get_origin(annotation) in _UNIONS and any(map(self._is_own, members)):
            self._unions[members].append(name)

    def _is_own(self, annotation: Any) -> bool:
        """Tell whether an annotation names a type of the package anywhere."""
        name = getattr(annotation, "__name__", "")
        if name in self._types and self._types[name] is annotation:
            return True
        return any(map(self._is_own, typing.get_args(annotation)))

    def _only(self, names: Sequence[str]) -> Term | None:
        """Return the first of some aliases that look alike, unless they read differently."""
        is_one = len({self._shapes[name] for name in names}) == 1
        return Term(names[0]) if is_one else None

    def of(self, annotation: Any) -> Term:
        if isinstance(annotation, str | typing.ForwardRef):
            return self._named(getattr(annotation, "__forward_arg__", annotation))
        if annotation in (Any, object, Json) or isinstance(annotation, typing.TypeVar):
            return Term("Json")
        if alias := self._only(self._aliases.get(id(annotation), ())):
            return alias
        origin = typing.get_origin(annotation) or annotation
        given = typing.get_args(annotation)
        if origin is typing.Annotated:
            return self.of(given[0])
        if origin is typing.Literal:
            return self._literal(given)
        if origin in _UNIONS:
            return self._union(given)
        name, count = self._name_of(origin, len(given))
        if given and len(given) != count:
            raise TypeError(f"{name} takes {count} type arguments, not {len(given)}")
        return Term(name, tuple(map(self.of, given or [Any] * count)))

    def _named(self, name: Any) -> Term:
        """Read a name in quotes. As with a bare class, a generic one takes any JSON."""
        if name != "Json" and name not in self._types:
            raise TypeError(
                f"{name!r} names no type that this package can read or write"
            )
        return Term(name, tuple(Term("Json") for _ in self._parameters.get(name, ())))

    def _literal(self, values: tuple[Any, ...]) -> Term:
        if not all(type(value) in (str, int, bool) for value in values):
            raise TypeError("a Literal may hold only strings, integers and booleans")
        return Term("literal", tuple(Term(json.dumps(value)) for value in values))

    def _name_of(self, origin: Any, count: int) -> tuple[str, int]:
        """Return a type's name, and how many arguments it takes."""
        origin = NoneType if origin is None else origin
        if isinstance(origin, type) and (name := self._builtins.get(origin)):
            return name, count if origin is tuple else _ARGUMENT_COUNTS.get(name, 0)
        name = getattr(origin, "__name__", "")
        if name in self._types and self._types[name] is origin:
            return name, len(self._parameters.get(name, ()))
        raise TypeError(f"{origin!r} is no type that this package can read or write")

    def _union(self, members: tuple[Any, ...]) -> Term:
        """All variants of a tagged enum stand for that enum, which chooses by the tag."""
        others = tuple(member for member in members if member is not NoneType)
        classes = frozenset(typing.get_origin(member) or member for member in others)
        if len(classes) == len(others) > 1 and (name := self._enums.get(classes)):
            terms = self._as_enum(name, list(map(self.of, others)))
        else:
            terms = self._with_named_unions(others)
        if len(others) < len(members):
            terms.append(Term("None"))
        return Term("union", tuple(terms)) if terms[1:] else terms[0]

    def _with_named_unions(self, members: tuple[Any, ...]) -> list[Term]:
        """``Shape | Id`` holds the members of each in a row, which stand for it again."""
        terms = []
        while members:
            for length in range(len(members), 1, -1):
                if term := self._only(self._unions.get(members[:length], ())):
                    break
            else:
                term, length = self.of(members[0]), 1
            terms.append(term)
            members = members[length:]
        return terms

    def _as_enum(self, name: str, variants: list[Term]) -> list[Term]:
        """Return the enum alone, unless its variants disagree about its arguments."""
        arguments: dict[str, Term] = {}
        for variant in variants:
            parameters = self._parameters.get(variant.name, ())
            for parameter, argument in zip(parameters, variant.arguments, strict=True):
                if arguments.setdefault(parameter, argument) != argument:
                    return variants
        own = self._parameters.get(name, ())
        return [Term(name, tuple(arguments[parameter] for parameter in own))]
