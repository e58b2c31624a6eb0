"""Whether one leaf of a reader can take any value of one leaf of a writer."""

from __future__ import annotations

from ... import ir
from ..leaves import (
    Leaves,
    extra_of,
    fields_of,
    finite_values,
    json_type_of_leaf,
    json_type_of_value,
    may_be_absent,
    written_shape,
)
from .other_inputs import OtherInputs
from .scalars import count_range

_LEVELS = 3


def is_decimal(leaf: ir.Shape) -> bool:
    """Tell whether a leaf is a decimal, which writes strings but reads numbers too."""
    return isinstance(leaf, ir.LibraryType) and leaf.type.kind == "Decimal"


class Overlap:
    """Answers yes when in doubt, and ignores the rules that only the validator checks."""

    def __init__(self, writer: Leaves, reader: Leaves) -> None:
        self._writer, self._reader = writer, reader
        self._inputs = OtherInputs(reader.catalog)

    def can_take(self, ours: ir.Shape, theirs: ir.Shape, levels: int = _LEVELS) -> bool:
        ours, theirs = ours.plain, theirs.plain
        if is_decimal(theirs) and json_type_of_leaf(ours) == "number":
            return True
        json_types = {json_type_of_leaf(ours), json_type_of_leaf(theirs)}
        if len(json_types - {"any"}) > 1:
            return False
        values, known = finite_values(ours), finite_values(theirs)
        if values is not None and known is not None:
            taken = {(type(value), value) for value in known}
            return any((type(value), value) in taken for value in values)
        if values is not None:
            written = {"any", *map(json_type_of_value, values)}
            return json_type_of_leaf(theirs) in written
        if isinstance(ours, ir.Int) and isinstance(theirs, ir.Int):
            return ours.low <= theirs.high and theirs.low <= ours.high
        if isinstance(theirs, ir.Tuple) and json_types == {"array"}:
            least, most = count_range(ours, "Items")
            return least <= len(theirs.items) <= most
        if isinstance(theirs, ir.Record) and json_types == {"object"}:
            return self._struct(ours, theirs, levels)
        return True

    def _struct(self, ours: ir.Shape, theirs: ir.Record, levels: int) -> bool:
        fields = fields_of(ours)
        for key, field in theirs.by_key.items():
            if isinstance(theirs, ir.Struct) and theirs.group_of(field.key):
                continue  # A flattened Option refuses nothing: it reads as None.
            if field.presence.is_conditional:
                continue  # A value that does not fit it is kept in ``extra``.
            own = fields.get(key)
            is_needed = field.presence.missing == "refuse" and not field.aliases
            if own is None:
                if is_needed and extra_of(ours) is None:
                    return False
            elif self._inputs.rewriting(field.shape):
                continue  # It takes more than its leaves show.
            elif levels and (is_needed or not may_be_absent(own)):
                if not any(
                    self.can_take(a, b, levels - 1)
                    for a in self._writer.of(written_shape(own))
                    for b in self._reader.of(field.shape)
                ):
                    return False
        always = {key for key, field in fields.items() if not may_be_absent(field)}
        return not theirs.denies_unknown or always <= theirs.by_key.keys()
