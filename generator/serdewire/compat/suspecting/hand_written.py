"""The changes that only Rust could judge: to hand-written code, and to one-way forms."""

from __future__ import annotations

from collections.abc import Iterator

from ... import ir
from ...errors import Place
from ...samples import trees
from ..findings import Suspicion
from ..leaves import Leaves, alternatives, doubt_of, finite_values
from ..wording import show
from .shadowing import VariantCodecs

Doubts = dict[Place, set[str]]
"""For the place of a leaf, the reasons why Rust may refuse what the leaf takes."""


def doubts(leaves: Leaves, shape: ir.Shape) -> Doubts:
    """Return the doubts about each leaf of a shape that has any."""
    found: Doubts = {}
    for custom in alternatives(leaves.catalog, shape):
        if isinstance(custom, ir.Custom) and (doubt := doubt_of(custom.custom_rule)):
            for leaf in leaves.of(custom.inner):
                if _concerns(custom.custom_rule, leaf):
                    found.setdefault(leaf.place, set()).add(doubt)
    return found


def _concerns(rule: ir.CustomRule, leaf: ir.Shape) -> bool:
    if isinstance(rule, ir.Only) and rule.constants:
        return any(rule.covers(value) for value in finite_values(leaf) or ())
    return True


def unread_short_forms(
    catalog: ir.Catalog, writer: ir.Shape, codecs: VariantCodecs, reader: ir.Shape
) -> Iterator[Suspicion]:
    """Report the constants that only the writer's Rust writes, if the reader refuses them.

    The writer's codec turns them into other values, so it can give no witness.
    """
    rules = (
        s.custom_rule for s in alternatives(catalog, writer) if isinstance(s, ir.Custom)
    )
    for rule in rules:
        for form in rule.forms if isinstance(rule, ir.ShortForms) else ():
            is_written = form.only == "written" and form.path is None
            if is_written and codecs.read(reader, form.match) is trees.GONE:
                message = (
                    f"the writer may write {show(form.match)}, which the reader refuses"
                )
                yield Suspicion("undecided", message, (writer.place, reader.place))
