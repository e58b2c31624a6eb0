"""Finding the schemas that apply to a type or a key, for what the IR does not hold."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias
from urllib.parse import unquote

from referencing import Registry
from referencing.jsonschema import DRAFT202012

from ... import ir
from ...lower.view import SHAPING, UNIONS

Schema: TypeAlias = dict[str, Any]


def named_type(reference: str) -> str | None:
    """Return the type that a reference names, or None if it leads inside one."""
    _, _, name, *inside = reference.split("/")
    return None if inside else unquote(name)


def owner_of(declaration: ir.Declaration) -> str:
    """Return the named type in whose schema a type is written."""
    return unquote(declaration.schemas[0].split("/")[2])


def members(schemas: Iterable[Schema], key: str) -> list[Any]:
    """Return the schemas that an object's schemas give one of its keys."""
    return [s["properties"][key] for s in schemas if key in s.get("properties", ())]


class Subschemas:
    """The parts of the validators' bundle."""

    def __init__(self, catalog: ir.Catalog) -> None:
        resource = DRAFT202012.create_resource(catalog.bundle)
        self._resolver = Registry[Any]().resolver_with_root(resource)
        self._targets: dict[str, Any] = {}
        self._declared = {
            id(schema)
            for declaration in catalog.declarations.values()
            for schema in self.own(declaration)
        }

    def at(self, reference: str) -> Any:
        if reference not in self._targets:
            self._targets[reference] = self._resolver.lookup(reference).contents
        return self._targets[reference]

    def own(self, declaration: ir.Declaration) -> list[Any]:
        return [self.at(reference) for reference in declaration.schemas]

    def is_declared(self, schema: Any) -> bool:
        """Tell whether a schema is that of a type, which has a page of its own."""
        return isinstance(schema, dict) and id(schema) in self._declared

    def applying(self, schemas: Iterable[Any], *, deep: bool = True) -> list[Schema]:
        """Return ``schemas`` and all that a value of theirs must meet too, unless it is null.

        Only a ``deep`` search enters the schemas of other types.
        """
        found: dict[int, Schema] = {}
        pending = list(schemas)
        for schema in pending:
            if not isinstance(schema, dict) or id(schema) in found:
                continue
            found[id(schema)] = schema
            inner = [self.at(schema["$ref"])] if "$ref" in schema else []
            inner += schema.get("allOf", ())
            for keyword in UNIONS:
                branches = [b for b in schema.get(keyword, ()) if not _is_null(b)]
                if len(branches) == 1 and not self.only_narrows(schema[keyword]):
                    inner += branches
            pending += [part for part in inner if deep or not self.is_declared(part)]
        return list(found.values())

    def only_narrows(self, branches: list[Any]) -> bool:
        """Tell whether the branches of a union are conditions, and not variants."""
        return all(
            SHAPING.isdisjoint(part)
            and part.get("type") in (None, "object" if "required" in part else None)
            and all(self.only_narrows(part[key]) for key in UNIONS if key in part)
            for part in self.applying(branches)
        )

    def is_deprecated(self, schemas: Iterable[Any]) -> bool:
        parts = self.applying(schemas, deep=False)
        return any(part.get("deprecated") is True for part in parts)


def _is_null(schema: Any) -> bool:
    return isinstance(schema, dict) and schema.get("type") in ("null", ["null"])
