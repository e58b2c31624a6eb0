"""Constants as source: a class for each scalar type that has some, and ``constants.py``."""

from __future__ import annotations

from .. import ir
from . import literals
from .formatting import formatted
from .lines import Class, documented, line, make_class
from .mixins import Mixins
from .rendering import render


def class_with_constants(catalog: ir.Catalog, name: str, mixins: Mixins) -> Class:
    constants = catalog.constants.of[name]
    scalar = type(catalog.resolve(catalog[name].shape)).__name__
    kind = "Flags" if name in catalog.constants.flags else "WithConstants"
    lines = [
        line(f"{c.name}: typing.ClassVar[{name}]", documented(c.doc, c.is_deprecated))
        for c in constants
    ]
    header = mixins.header(name, f"_runtime.{scalar}{kind}")
    is_deprecated = (name, None) in catalog.python.deprecated
    made = make_class(header, catalog[name].doc, lines, is_deprecated)
    values = [f"{name}.{c.name} = {name}({literals.value(c.value)})" for c in constants]
    return made._replace(after=list(map(formatted, values)))


def module(catalog: ir.Catalog) -> str:
    """Return the source of the module that has the constants of no type."""
    lines = []
    for name, value, doc, is_deprecated in catalog.constants.free:
        hint = "[typing.Any]" if isinstance(value, dict | list) else ""
        code = f"{name}: typing.Final{hint} = {literals.value(value)}"
        lines.append(line(code, documented(doc, is_deprecated), 0))
    return render("constants.py", lines=lines)
