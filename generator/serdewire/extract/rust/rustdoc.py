"""From rustdoc's JSON to our model. Only this and ``rustdoc_details`` know that format.

rustdoc gives resolved types, impls, docs and lines. ``joining`` adds the attributes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from . import rustdoc_details as details
from .attributes import FieldAttributes, VariantAttributes
from .model import (
    OPAQUE,
    Body,
    Constant,
    Crate,
    Entry,
    Field,
    Item,
    Source,
    Type,
    Variant,
)
from .scopes import RustPath
from .surroundings import Surroundings

_TYPE_KINDS = ("struct", "enum", "type_alias")
_KINDS = (*_TYPE_KINDS, "constant")
_USERS = ("function", "impl", "assoc_type", "type_alias")
_DOC_CONDITION = re.compile(r'#\[(<cfg>|cfg|attr = Cfg).*[(", ]doc[)", ]', re.DOTALL)


class Documented:
    """A crate as rustdoc sees it, which is with ``cfg(doc)`` on.

    ``depends_on_doc`` has the types and modules that ask for that, or whose members do.
    """

    def __init__(self, document: Any, surroundings: Surroundings) -> None:
        self._index, self._paths = document["index"], document["paths"]
        self._surroundings = surroundings
        root = self._index[str(document["root"])]
        self.crate = Crate(root["name"], surroundings.scopes)
        self.depends_on_doc: set[RustPath] = set()
        self._local: dict[int, RustPath] = {}
        self._find_paths(root, ())
        for key, path in self._local.items():
            raw = self._raw(key)
            self._path = path
            if "module" in raw["inner"]:
                self._module = path
                self._note_condition(raw)
                self.crate.modules[path] = self._entries(raw)
                continue
            self._module = path[:-1]
            if "constant" in raw["inner"]:
                self.crate.constants[path] = self._constant(raw)
            else:
                self.crate.items[path] = self._item(raw, path)
        self._module = (self.crate.name,)
        self.crate.uses = sorted(set(self._uses()))

    def _raw(self, key: int) -> Any:
        return self._index[str(key)]

    def _members(self, module: Any) -> list[Any]:
        keys = map(str, module["inner"]["module"]["items"])
        return [self._index[key] for key in keys if key in self._index]

    def _find_paths(self, raw: Any, parent: tuple[str, ...]) -> None:
        [kind] = raw["inner"]
        if kind in (*_KINDS, "module"):
            self._local[raw["id"]] = path = (*parent, raw["name"])
            for member in self._members(raw) if kind == "module" else ():
                self._find_paths(member, path)
        if kind == "constant":
            value = raw["inner"][kind]["const"]["value"] or ""
            self._surroundings.add_constant((*parent, raw["name"]), value)

    def _named(self, key: int, written: str, args: tuple[Type, ...] = ()) -> Type:
        if key in self._local:
            return Type("named", self._local[key], args, self._surroundings.package)
        if (summary := self._paths.get(str(key))) is None:
            return OPAQUE
        path = tuple(summary["path"])
        package = self._surroundings.package_of(
            path[0],
            summary["crate_id"],
            self._module,
            tuple(written.split("::")),
            is_alias=summary["kind"] == "type_alias",
        )
        return Type("named", path, args, package)

    def _path_type(self, raw: Any) -> Type:
        return self._named(raw["id"], raw["path"], self._arguments(raw))

    def _entries(self, module: Any) -> list[Entry]:
        found = []
        for raw in self._members(module):
            key, name, written = raw["id"], raw["name"], ""
            if use := raw["inner"].get("use"):
                key, name = use["id"], "*" if use["is_glob"] else use["name"]
                written = use["source"]
            if key in self._local:
                [kind] = self._raw(key)["inner"]
            else:
                kind = self._paths.get(str(key), {}).get("kind")
            if kind == "module" or (kind in _KINDS and name not in ("*", "_")):
                is_public = raw["visibility"] == "public"
                target = self._named(key, written)
                found.append(Entry(name, target, kind == "module", is_public))
        return found

    def _type(self, raw: Any) -> Type:
        if not isinstance(raw, dict):
            return OPAQUE
        [(kind, inner)] = raw.items()
        match kind:
            case "resolved_path":
                return self._path_type(inner)
            case "primitive":
                return Type("primitive", (inner,))
            case "generic":
                return Type("parameter", (inner,))
            case "tuple":
                return Type("tuple", args=tuple(map(self._type, inner)))
            case "slice":
                return Type("slice", args=(self._type(inner),))
            case "array":
                length = Type("constant", (inner["len"],))
                return Type("array", args=(self._type(inner["type"]), length))
            case "borrowed_ref":
                return Type("reference", args=(self._type(inner["type"]),))
            case "qualified_path":
                owner = self._type(inner["self_type"])
                return Type("associated", (inner["name"],), (owner,))
        return OPAQUE

    def _arguments(self, path: Any) -> tuple[Type, ...]:
        found = []
        for raw in (path["args"] or {}).get("angle_bracketed", {}).get("args", ()):
            if "type" in raw:
                found.append(self._type(raw["type"]))
            elif "const" in raw:
                value = raw["const"]["value"] or raw["const"]["expr"]
                found.append(self._surroundings.constant(self._module, value))
        return tuple(found)

    def _source(self, raw: Any) -> Source:
        span = raw["span"] or {"filename": self.crate.name, "begin": [1]}
        return Source(self._surroundings.folder / span["filename"], span["begin"][0])

    def _note_condition(self, raw: Any) -> None:
        # Before format 54, every attribute was a string.
        texts = [a if isinstance(a, str) else a.get("other", "") for a in raw["attrs"]]
        if any(map(_DOC_CONDITION.match, texts)):
            self.depends_on_doc.add(self._path)

    def _common(self, raw: Any) -> dict[str, Any]:
        self._note_condition(raw)
        return self._described(raw)

    def _described(self, raw: Any) -> dict[str, Any]:
        deprecation = raw.get("deprecation")
        return {
            "doc": (raw["docs"] or "").strip(),
            "source": self._source(raw),
            "deprecated": details.notice(**deprecation) if deprecation else None,
        }

    def _constant(self, raw: Any) -> Constant:
        [inner] = raw["inner"].values()
        return Constant(raw["name"], self._type(inner["type"]), **self._described(raw))

    def _uses(self) -> Iterator[Type]:
        for raw in self._index.values():
            [(kind, inner)] = raw["inner"].items()
            is_implied = kind == "impl" and (
                inner["blanket_impl"] or inner["is_synthetic"]
            )
            if kind in _USERS and raw["crate_id"] == 0 and not is_implied:
                paths = details.values_of("resolved_path", inner)
                yield from (self._path_type(path) for path in paths if path["args"])

    def _body(self, kind: Any) -> Body:
        if isinstance(kind, str):
            return Body()
        [(style, inner)] = kind.items()
        fields = tuple(
            Field(
                raw["name"],
                self._type(raw["inner"]["struct_field"]),
                FieldAttributes(),
                is_public=raw["visibility"] == "public",
                **self._common(raw),
            )
            for raw in map(self._raw, inner if style == "tuple" else inner["fields"])
        )
        return Body("tuple" if style == "tuple" else "struct", fields)

    def _variants(self, keys: list[int]) -> tuple[Variant, ...]:
        found, number = [], -1
        for raw in map(self._raw, keys):
            inner = raw["inner"]["variant"]
            given = inner["discriminant"]
            number = int(given["value"]) if given else number + 1
            body = self._body(inner["kind"])
            found.append(
                Variant(
                    raw["name"],
                    body,
                    VariantAttributes(),
                    discriminant=number,
                    **self._common(raw),
                )
            )
        return tuple(found)

    def _item(self, raw: Any, path: tuple[str, ...]) -> Item:
        [(kind, inner)] = raw["inner"].items()
        item = Item(path=path, kind="alias", **self._common(raw))
        item.takes_any_json = details.takes_any_json(inner["generics"])
        for parameter in inner["generics"]["params"]:
            [(sort, about)] = parameter["kind"].items()
            if sort == "lifetime":
                item.lifetimes += 1
            elif (default := about["default"]) is None:
                item.parameters[parameter["name"]] = None
            else:
                item.parameters[parameter["name"]] = (
                    self._type(default)
                    if sort == "type"
                    else self._surroundings.constant(self._module, default)
                )
        if kind == "type_alias":
            item.target = self._type(inner["type"])
        elif kind == "struct":
            item.kind, item.body = "struct", self._body(inner["kind"])
        else:
            item.kind, item.variants = "enum", self._variants(inner["variants"])
        for key in inner.get("impls", ()):
            self._add_impl(item, self._raw(key))
        return item

    def _add_impl(self, item: Item, raw: Any) -> None:
        impl = raw["inner"]["impl"]
        if impl["blanket_impl"] or impl["is_synthetic"]:
            return
        members = [self._raw(key) for key in impl["items"] if str(key) in self._index]
        if not impl["trait"]:
            item.constants += [
                self._constant(member)
                for member in members
                if "assoc_const" in member["inner"] and member["visibility"] == "public"
            ]
            return
        trait = self._path_type(impl["trait"])
        subject = self._type(impl["for"])
        if trait.name in ("From", "TryFrom", "Into"):
            item.conversions += [*trait.args, subject]
        if subject.path != item.path:
            return
        for member in members:
            if given := member["inner"].get("assoc_type", {}).get("type"):
                item.associated[member["name"]] = self._type(given)
        item.has_drop |= trait.name == "Drop"
        item.has_ord |= trait.name == "Ord"
        item.has_bit_or |= trait.name == "BitOr"
        if trait.path[0] not in ("serde", "serde_core"):
            return
        item.takes_any_json &= details.takes_any_json(impl["generics"])
        if trait.name == "Serialize":
            item.serialize = details.origin(members)
            item.impl_sources.append(self._source(raw))
        elif trait.name == "Deserialize":
            item.deserialize, item.borrows = details.origin(members), details.borrows(
                impl
            )
            item.impl_sources.append(self._source(raw))
