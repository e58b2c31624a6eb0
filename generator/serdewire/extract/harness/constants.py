"""The statements that let the program tell the values of constants, and asking for those."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from ..rust.index import Index, identifier
from ..rust.model import Constant, Type
from ..translate import library
from ..translate.checks import checks_of
from .paths import Home
from .statements import Plan, Statement, quoted


def of_modules(index: Index) -> dict[Type, tuple[tuple[str, ...], Constant]]:
    """Return the public constants of the crates that are extracted, each with its path."""
    paths = index.offered()
    for package in index.binaries:
        modules = crate.modules if (crate := index.crate(package)) else {}
        entries = (entry for module in modules.values() for entry in module)
        paths |= {e.target: e.target.path for e in entries if e.is_public}
    found = {}
    for rust, path in paths.items():
        crate = index.crate(rust.package) if rust.package in index.roots else None
        if crate and rust.path in crate.constants:
            found[rust] = path, crate.constants[rust.path]
    return found


def of_type(index: Index, rust: Type) -> list[Constant]:
    """Return a type's public constants. A library type that Python has too has none."""
    item = index.item(rust)
    is_library_type = library.key(rust) in library.FEATURE_DEPENDENT
    return item.constants if item and not is_library_type else []


def is_value_of(index: Index, rust: Type, constant: Constant) -> bool:
    """Tell whether one of a type's constants is of that type."""
    given = constant.type
    return given.name == "Self" or (given.path, given.package) == (
        rust.path,
        rust.package,
    )


def id_of(place: str, expression: str) -> str:
    """Return the id of a constant or another expression that belongs to a place."""
    return f"{place} = {expression}"


def value_of(ask: Callable[[dict[str, Any]], Any], place: str) -> list[Any]:
    """Return what Rust writes for a constant, in a list that is empty if it writes nothing."""
    answer = ask({"type": place, "build": 0})
    return [json.loads(answer["output"])] if "output" in answer else []


def statements(plan: Plan) -> Iterator[Statement]:
    """Yield those of the crate's constants, of its types', and of the limits in attributes."""
    translator, index = plan.translator, plan.translator.index
    for rust, (path, constant) in of_modules(index).items():
        if rust.package in index.binaries:
            home, start = Home(rust.package, constant.source), "crate"
        else:
            package = next(p for p in index.roots if index.top(p).name == path[0])
            home, start = Home(), plan.paths.alias(package)
        spelled = "::".join([start, *map(identifier, path[1:])])
        yield Statement(home, _constant(id_of(rust.id, constant.name), spelled))
    for rust in translator.definitions:
        lines = list(_of_type(plan, rust))
        if lines and (found := plan.paths.home_of(rust)):
            for line in lines:
                yield Statement(found[0], f"{{ type __T = {found[1]}; {line} }}")


def _of_type(plan: Plan, rust: Type) -> Iterator[str]:
    index = plan.translator.index
    for constant in of_type(index, rust):
        path = f"__T::{identifier(constant.name)}"
        line = _constant(id_of(rust.id, constant.name), path)
        if is_value_of(index, rust, constant):
            line += f' __r.place::<__T>("").with_constant(|| {path});'
        yield line
    for field in index.instance(rust).fields if index.item(rust) else ():
        for expression in (e for c in checks_of(field.checks) for e in c.expressions):
            code = re.sub(r"\bSelf\b", "__T", " ".join(expression.split()))
            yield _constant(id_of(field.place, expression), code)


def _constant(place: str, expression: str) -> str:
    return f"__r.constant({quoted(place)}, || {expression}).writable::<__F>();"
