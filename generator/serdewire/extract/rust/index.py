"""Finding types across a crate and its dependencies, each read when it is first needed."""

from __future__ import annotations

import keyword
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from ...common import graph
from .model import OPAQUE, Body, Crate, Entry, Item, Type
from .scopes import STANDARD_CRATES

# Where the standard library exports the types that are defined in private modules.
_STANDARD_PATHS = {
    **dict.fromkeys(("String", "Vec", "Option", "Box", "Result"), ""),
    **dict.fromkeys(("BTreeMap", "BTreeSet", "HashMap", "HashSet"), "collections"),
    **dict.fromkeys(("VecDeque", "LinkedList", "BinaryHeap"), "collections"),
    **{"PathBuf": "path", "Duration": "time", "Arc": "sync", "Rc": "rc"},
}
# Those of Rust's keywords that Python lacks, and that may name a module or a field.
_KEYWORDS = (
    "abstract become box const do dyn enum extern false final fn gen impl let loop "
    "macro match mod move mut override priv pub ref static struct trait true type "
    "typeof unsafe unsized use virtual where"
).split()


def identifier(name: str) -> str:
    """Return a name as Rust's source must spell it."""
    is_keyword = name in _KEYWORDS or (keyword.iskeyword(name) and name.islower())
    return f"r#{name}" if is_keyword else name


class Index:
    """The types of the packages that are extracted, and of those that they use.

    ``roots`` are the extracted ones: ``root``, and then any ``others`` of its workspace.
    ``binaries`` are those of them that stand for a binary. ``load`` reads a package.
    ``local`` are the packages whose source is the user's own. ``is_known`` tells the
    library types whose source need not be read.
    """

    def __init__(
        self,
        root: str,
        load: Callable[[str], Crate],
        local: Collection[str],
        is_known: Callable[[Type], bool],
        *,
        others: Collection[str] = (),
        binaries: Collection[str] = (),
    ) -> None:
        self.roots, self.binaries = [root, *others], binaries
        self.root, self._load, self._local = root, load, local
        self._is_known = is_known
        self._crates: dict[str, Crate | None] = {}
        self._exports: dict[tuple[str, bool], dict[Type, tuple[str, ...]]] = {}

    def crate(self, package: str) -> Crate | None:
        if package not in self._crates:
            self._crates[package] = self._load(package) if package else None
        return self._crates[package]

    def warnings(self) -> list[str]:
        """Return the warnings of the roots, and of the local crates that were read."""
        keys = {*self.roots, *self._local}
        own = (crate for key, crate in self._crates.items() if key in keys)
        return [warning for crate in own if crate for warning in crate.warnings]

    def top(self, package: str) -> Type:
        """Return the module at the top of a package."""
        crate = self.crate(package)
        return Type("named", (crate.name if crate else "",), package=package)

    def is_at_hand(self, rust: Type) -> bool:
        """Tell whether a type can be looked at without reading another published crate."""
        return all(
            part.package in ("", *self._crates, *self._local) or self._is_known(part)
            for part in rust.walk()
        )

    def item(self, rust: Type) -> Item | None:
        """Return a type's definition, unless it is a known library type."""
        if rust.kind != "named" or self._is_known(rust):
            return None
        crate = self.crate(rust.package)
        return crate.items.get(rust.path) if crate else None

    def defined(self, rust: Type) -> Type:
        """Follow a path that leads through re-exports to the type's definition."""
        if not rust.package or self._is_known(rust) or self.item(rust):
            return rust
        found = self.find(self.top(rust.package), rust.path[1:])
        return replace(found, args=rust.args) if found else rust

    def resolved(self, rust: Type) -> Type:
        """Replace an outermost alias or associated type, and fill in default arguments.

        Arguments are resolved only for a struct or an enum, where they are part of its
        identity. So the crate of one that serde never looks at is not read.
        """
        if rust.kind == "associated":
            owner = self.resolved(rust.args[0])
            if owner.kind == "parameter":
                return Type("parameter", rust.path)
            item = self.item(owner)
            if item is None or rust.name not in item.associated:
                return OPAQUE
            return self.resolved(item.associated[rust.name].bound(_values(item, owner)))
        rust = self.defined(rust)
        if (item := self.item(rust)) is None:
            return rust
        values = _values(item, rust)
        if item.kind == "alias":
            return self.resolved(item.target.bound(values))
        args = (self.resolved_throughout(values[name]) for name in item.parameters)
        return replace(rust, args=tuple(args))

    def resolved_throughout(self, rust: Type) -> Type:
        """Return the one spelling of a type, by which its uses can be compared."""
        rust = self.resolved(rust)
        if rust.kind == "named" and self._is_known(rust):
            crate = "std" if rust.path[0] in STANDARD_CRATES else rust.path[0]
            rust = Type("named", (crate, rust.name), rust.args)
        return replace(rust, args=tuple(map(self.resolved_throughout, rust.args)))

    def instance(self, rust: Type) -> Item:
        """Return a type's definition, with its arguments in the places of parameters."""
        item = self.item(rust)
        assert item is not None
        values = _values(item, rust)

        def bound(body: Body, place: str) -> Body:
            fields = (
                replace(f, type=f.type.bound(values), place=f"{place}.{f.name}")
                for f in body.fields
            )
            return replace(body, fields=tuple(fields))

        own = rust.id
        variants = (replace(v, place=f"{own}::{v.name}") for v in item.variants)
        return replace(
            item,
            body=bound(item.body, own),
            variants=tuple(replace(v, body=bound(v.body, v.place)) for v in variants),
            target=item.target.bound(values),
            conversions=[other.bound(values) for other in item.conversions],
        )

    def entries(self, module: Type, *, loads: bool = True) -> Iterator[Entry]:
        """Yield the names in a module, and then those that its glob imports bring."""

        def own(holder: Type) -> list[Entry]:
            crate = (
                self.crate(holder.package) if loads or self.is_at_hand(holder) else None
            )
            found = crate.modules.get(holder.path, []) if crate else []
            return [entry for entry in found if holder == module or entry.is_public]

        def globs(holder: Type) -> list[Type]:
            return [e.target for e in own(holder) if e.name == "*" and e.is_public]

        seen = {"*"}
        for holder in graph.reachable([module], globs):
            for entry in own(holder):
                if entry.name not in seen:
                    seen.add(entry.name)
                    yield entry

    def find(self, module: Type, path: tuple[str, ...]) -> Type | None:
        """Return the type that a path leads to from a module."""
        for position, name in enumerate(path, 1):
            found = (
                entry
                for loads in (False, True)
                for entry in self.entries(module, loads=loads)
                if entry.name == name and entry.is_module == (position < len(path))
            )
            if (entry := next(found, None)) is None:
                return None
            module = entry.target
        return module if path else None

    def exports(
        self, package: str, *, loads: bool = False
    ) -> dict[Type, tuple[str, ...]]:
        """Return the shortest public path of each type, without the crate's name."""
        if (package, loads) not in self._exports:
            found: dict[Type, tuple[str, ...]] = {}
            modules: dict[Type, tuple[str, ...]] = {self.top(package): ()}
            waiting = list(modules)
            for module in waiting:
                for name, target, is_module, is_public in self.entries(
                    module, loads=loads
                ):
                    if is_public and not is_module:
                        found.setdefault(target, (*modules[module], name))
                    elif is_public and target not in modules:
                        # A whole published crate is re-exported only as a convenience.
                        if target.path[1:] or target.package in self._local:
                            modules[target] = (*modules[module], name)
                            waiting.append(target)
            self._exports[package, loads] = found
        return self._exports[package, loads]

    def defined_in(self, package: str) -> list[Type]:
        """Return the types that a package defines, the private ones too."""
        crate = self.crate(package)
        return [Type("named", p, package=package) for p in crate.items] if crate else []

    def offered(self) -> dict[Type, tuple[str, ...]]:
        """Return the types that the roots offer, each with a path that starts at a root.

        A library offers its public types. A binary has no users, so it offers all.
        """
        found: dict[Type, tuple[str, ...]] = {}
        for package in self.roots:
            if package in self.binaries:
                # Its aliases of other types are mostly for state, such as `Arc<Mutex<Db>>`.
                own = self.defined_in(package)
                found |= {
                    t: t.path for t in own if self.resolved(t).package in self._local
                }
                continue
            for rust, path in self.exports(package, loads=True).items():
                found.setdefault(rust, (self.top(package).name, *path))
        return found

    def public_path(self, rust: Type, crate_name: Callable[[str], str]) -> str | None:
        """Return a type as a program outside its crate spells it, if one can.

        ``crate_name`` gives that program's name for a package, or "" if it has none.
        """
        args = [self.public_path(arg, crate_name) or "" for arg in rust.args]
        return self.outside_path(rust, args, crate_name)

    def outside_path(
        self, rust: Type, args: list[str], crate_name: Callable[[str], str]
    ) -> str | None:
        """Return a type as ``public_path`` does, given the spellings of its arguments."""
        if not all(args) or rust.kind in ("opaque", "associated"):
            return None
        if rust.kind == "parameter":
            return "serde_json::Value"
        if rust.kind == "constant":
            return rust.value
        if rust.kind != "named":
            return rust.spelled(rust.name, args)
        if rust.path[0] in STANDARD_CRATES and rust.name in _STANDARD_PATHS:
            module = _STANDARD_PATHS[rust.name]
            name = f"std::{module}::{rust.name}" if module else rust.name
            return rust.spelled(name, args)
        if rust.path[0] == "serde_json" and rust.name == "Value":
            return "serde_json::Value"
        return self._exported_path(rust, args, crate_name)

    def _exported_path(
        self, rust: Type, args: list[str], crate_name: Callable[[str], str]
    ) -> str | None:
        if (item := self.item(rust)) is None:
            return None
        is_own = rust.package in self.roots
        for package in (
            (rust.package, *self.roots) if is_own else (*self.roots, rust.package)
        ):
            path = self.exports(package).get(replace(rust, args=()))
            if path and (crate := crate_name(package)):
                name = "::".join([crate, *map(identifier, path)])
                return rust.spelled(name, ["'static"] * item.lifetimes + args)
        return None


def _values(item: Item, rust: Type) -> dict[str, Type]:
    """Return the value of each generic parameter in a use of an item."""
    values = {"Self": rust, **dict(zip(item.parameters, rust.args, strict=False))}
    for name, default in item.parameters.items():
        values.setdefault(name, default.bound(values) if default else OPAQUE)
    return values
