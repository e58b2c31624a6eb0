"""Moving the part of a draft that refuses or loses a value one step down.

The steps are a full type, then its JSON type alone, and then any JSON.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ... import ir
from ...samples import trees
from ...samples.sites import Site
from ..rust.model import Source, Type
from ..translate import Translator, library
from ..translate.drafts import (
    Schema,
    annotate,
    branches_of,
    is_hand_written,
    mark_hand_written,
    serde_keys,
    set_value,
    union,
    value_of,
)
from .checking import Fault
from .evidence import kind_of

_SHOWN = 60


def _json_type(value: Any) -> Schema:
    """Return the widest schema of a value's JSON type."""
    kind = kind_of(value)
    if kind == "integer":
        return library.integer("i128")
    if kind == "object":
        schema = {"type": kind, "additionalProperties": {}}
        return annotate(schema, collection="IndexMap")
    return {"type": kind, "items": {}} if kind == "array" else {"type": kind}


@dataclass
class Widener:
    """Mends the faults of one round. ``drafts`` and ``types`` go by the catalog's pointers.

    ``examples_of`` gives values of a definition that Rust writes back as they are.
    ``changed`` has what was widened, each of which moves only one step in a round.
    """

    translator: Translator
    alternatives: Callable[[ir.Shape], list[ir.Shape]]
    drafts: Mapping[str, Schema]
    types: Mapping[str, Type]
    examples_of: Callable[[Type], list[Any]]
    kinds_of: Callable[[Schema], set[str]]
    changed: set[tuple[str, Any]] = field(default_factory=set)

    @property
    def changed_types(self) -> set[Type]:
        return {self.types[_definition_of(pointer)] for pointer, _ in self.changed}

    def make_opaque(self, pointer: str, cause: str) -> bool:
        """Give up the hand-written form around a pointer, and tell whether there was one."""
        around = [
            s for s in self._around(pointer) if is_hand_written(s) and value_of(s)
        ]
        if not around:
            return False
        set_value(around[-1], {})
        why = (
            f"the form of {self.types[_definition_of(pointer)]} has no schema ({cause})"
        )
        self.translator.untyped(around[-1], self._source_of(pointer), why)
        return True

    def warn_of(self, fault: Fault) -> None:
        """Say that a fault remains, though the draft is as wide as it gets."""
        if not fault.is_addition and (found := self._culprit(fault)):
            self._warn(found[1], self._cause(fault, found[1]), "the gate may fail")

    def mend(self, faults: Sequence[Fault]) -> list[Fault]:
        """Widen the draft, and return those of the faults that are ours and not the crate's.

        A fault inside an untagged enum waits while there are others, since it may show
        only that the right variant has one of those.
        """
        plain = [f for f in faults if not self._untagged_enums(f) and not f.is_addition]
        waiting = [f for f in faults if self._untagged_enums(f) and self._is_ours(f)]
        for fault in plain:
            self._step_down(fault)
        for fault in () if self.changed else waiting:
            self._lose_nothing(fault)
        for fault in () if self.changed else waiting:
            if not fault.is_addition:
                self._step_down(fault)
        return plain + waiting

    def _untagged_enums(self, fault: Fault) -> list[str]:
        """Return the enums on the way to a fault in which an earlier variant may have won."""
        found = []
        for site in () if fault.is_refused else fault.sites:
            options = self.alternatives(site.declared)
            rivals = [o for o in options if isinstance(o, ir.Record | ir.Map | ir.List)]
            enums = [o for o in options if isinstance(o, ir.Enum) and o.is_untagged]
            if rivals[1:] or site is fault.sites[-1]:
                found += [enum.place.pointer for enum in enums]
        return [pointer for pointer in found if pointer in self.drafts]

    def _is_ours(self, fault: Fault) -> bool:
        """It is the crate's if serde's derive takes the earlier variant too."""
        if any(map(self._is_in_hand_written, self._untagged_enums(fault))):
            return True
        kept = fault.evidence.kept or fault.evidence.reread()
        return kept is None or trees.get(trees.read(kept), fault.path) is not trees.GONE

    def _lose_nothing(self, fault: Fault) -> None:
        for pointer in self._untagged_enums(fault):
            schema = self.drafts[pointer]
            chooses_well = "only" in serde_keys(schema) and not fault.is_addition
            if not is_hand_written(schema) and not chooses_well:
                self.changed.add((pointer, None))
                rust = self._mark_definition(pointer)
                mark_hand_written(schema, [])
                cause = f"Rust does not always read {rust} as serde's derive does"
                self._warn(
                    pointer, cause, "Python takes the variant that loses nothing"
                )

    def _culprit(self, fault: Fault) -> tuple[Site, str] | None:
        """Return the innermost hand-written schema on the way, or else the innermost of all."""
        last = fault.sites[-1]
        way = [
            (site, pointer) for site in fault.sites for pointer in self._pointers(site)
        ]
        if last.path != fault.path and last.shape.place.pointer in self.drafts:
            # The fault is about one of its keys.
            way.append((last, last.shape.place.pointer))
        forms = self.translator.forms
        own = [
            step for step in way if any(id(s) in forms for s in self._around(step[1]))
        ]
        return (own or way)[-1] if way else None

    def _cause(self, fault: Fault, pointer: str) -> str:
        verb = "refused" if fault.is_refused else "changed"
        shown = trees.to_text(fault.sites[-1].value)[:_SHOWN]
        return f"the draft of {self.types[_definition_of(pointer)]} {verb} {shown}"

    def _step_down(self, fault: Fault) -> None:
        if (found := self._culprit(fault)) is None:
            return
        site, pointer = found
        schema, value = self.drafts[pointer], json.loads(trees.to_text(site.value))
        is_last = site is fault.sites[-1]
        key = (
            fault.path[len(site.path)] if is_last and site.path != fault.path else None
        )
        is_missing = key in schema.get("required", ()) and key not in value
        change = pointer, key if is_missing else None
        if change in self.changed or not value_of(schema):
            return
        self.changed.add(change)
        self._mark_definition(pointer)
        if is_missing:
            schema["required"].remove(key)
            outcome = f"{key!r} may be missing"
        elif key is not None and "properties" in schema and not _keeps_others(schema):
            keyword = "unevaluated" if "allOf" in schema else "additional"
            schema[f"{keyword}Properties"] = True
            outcome = "it keeps its other keys"
        elif (
            is_last
            and not fault.is_refused
            and "skip_serializing_if" in serde_keys(schema)
        ):
            outcome = self._write_always(schema)
        else:
            outcome = self._widen_type(schema, value)
        self._warn(pointer, self._cause(fault, pointer), outcome)

    def _write_always(self, schema: Schema) -> str:
        del serde_keys(schema)["skip_serializing_if"]
        if "null" in self.kinds_of(schema) and "default" not in schema:
            annotate(schema, double_option=True)
        return "Python writes what it is given"

    def _widen_type(self, schema: Schema, value: Any) -> str:
        wide, kind = _json_type(value), kind_of(value)
        branches = branches_of(value_of(schema))
        if wide in branches:
            set_value(schema, {})
            return "it is typed Json"
        kept = [
            b for b in branches if self.kinds_of(b) != {kind} or _is_worth_keeping(b)
        ]
        set_value(schema, union([*kept, wide]))
        mark_hand_written(schema, [])
        return f"it takes any {kind}"

    def _pointers(self, site: Site) -> list[str]:
        """Return where a site's schema stands, and then where the types that it refers to do."""
        pointer = (site.field or site.declared).place.pointer
        found = []
        while pointer in self.drafts and pointer not in found:
            found.append(pointer)
            targets = [
                b["$ref"] for b in branches_of(self.drafts[pointer]) if "$ref" in b
            ]
            if len(targets) == 1 and site.value is not None:
                pointer = next(
                    p for p, rust in self.types.items() if rust == targets[0]
                )
        return found

    def _around(self, pointer: str) -> list[Schema]:
        """Return the draft at a pointer, and those of its definition that hold it."""
        steps = pointer.split("/")
        around = ("/".join(steps[:length]) for length in range(3, len(steps) + 1))
        return [self.drafts[each] for each in around if each in self.drafts]

    def _is_in_hand_written(self, pointer: str) -> bool:
        return any(map(is_hand_written, self._around(pointer)))

    def _mark_definition(self, pointer: str) -> Type:
        """Mark the definition around a pointer, unless that is in a hand-written place."""
        top = _definition_of(pointer)
        if not self._is_in_hand_written(pointer):
            mark_hand_written(self.drafts[top], self.examples_of(self.types[top]))
        return self.types[top]

    def _source_of(self, pointer: str) -> Source:
        item = self.translator.index.item(self.types[_definition_of(pointer)])
        return item.source if item else self.translator.source

    def _warn(self, pointer: str, cause: str, outcome: str) -> None:
        """Say what has become of a schema, in the place of what an earlier step said."""
        translator, schema = self.translator, self.drafts[pointer]
        translator.remarks = [
            r
            for r in translator.remarks
            if r.schema is not schema or not r.can_be_settled
        ]
        source = self._source_of(pointer)
        if value_of(schema):
            translator.warn(
                schema, source, f"{cause}, so {outcome}", can_be_settled=True
            )
        else:
            translator.untyped(schema, source, cause)


def _definition_of(pointer: str) -> str:
    return "/".join(pointer.split("/")[:3])


def _is_worth_keeping(schema: Schema) -> bool:
    """Tell whether a form has a Python type of its own, which can stay for what it holds."""
    is_named = bool({"$ref", "properties", "oneOf", "anyOf"} & schema.keys())
    return is_named or "with" in serde_keys(schema)


def _keeps_others(schema: Schema) -> bool:
    keywords = ("additionalProperties", "unevaluatedProperties")
    return any(schema.get(keyword) in (True, {}) for keyword in keywords)
