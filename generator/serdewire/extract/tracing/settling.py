"""Answering each open question about the types that are used."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache, partial

from ...common import graph
from ...samples.trees import to_text
from ..harness import literals
from ..rust.model import Field, Type
from ..translate import Translator, library
from ..translate.drafts import (
    FormQuestion,
    Schema,
    branches_of,
    mark_hand_written,
    references,
    serde_keys,
    set_value,
    walk,
)
from . import examples, presence
from .checking import Evidence
from .evidence import KINDS, Place, distinct, kind_of
from .forms import Form, Keeps
from .process import Ask
from .reading import Reader
from .written import Describer


class Settler:
    """Fills in the drafts of a translator. ``types`` has the type of each id in the program.

    ``evidence`` collects what each hand-written place has shown, for the check of the draft.
    """

    def __init__(
        self, translator: Translator, types: Mapping[str, Type], ask: Ask, keeps: Keeps
    ) -> None:
        self._translator, self._types, self._keeps = translator, types, keeps
        self._place = cache(partial(Place, ask))
        self._forms, self._fields = dict(translator.forms), dict(translator.fields)
        self._absences = dict(translator.absences)
        self.evidence: list[Evidence] = []

    def settle(self, roots: Iterable[Type]) -> None:
        """Answer the questions in these definitions, and in all that they come to use."""
        for rust in graph.reachable(roots, self._settle_definition):
            for part in walk(self._translator.definitions[rust]):
                self._keep_flattened_maps(part)

    def _settle_definition(self, rust: Type) -> list[Type]:
        schema = self._translator.definitions[rust]
        self._settle_inside(schema)
        return references(schema)

    def _settle_inside(self, schema: Schema) -> None:
        for part in walk(schema):
            if question := self._forms.pop(id(part), None):
                self._settle_form(question)
            if asked := self._fields.pop(id(part), None):
                near = literals.near([asked.field.source])
                place, kinds = self._place(asked.field.place), self.kinds_of(part)
                presence.settle(self._translator, asked, place, kinds, near)
            if absence := self._absences.pop(id(part), None):
                if absence.key in absence.holder["required"]:
                    kinds = self.kinds_of(part)
                    presence.settle_absence(absence, self._place(absence.place), kinds)

    def _settle_form(self, question: FormQuestion) -> None:
        for stated in filter(None, (question.written, question.read)):
            self._settle_inside(stated)
        translator, place = self._translator, self._place(question.place)
        reader = Reader(self._describer(question), self.kinds_of)
        form = Form(translator, question, place, reader, self._keeps)
        if question.is_library_type and (found := form.library_type()) is not None:
            set_value(question.schema, found)
            return
        if (found := form.schema()) is None:
            why = f"the hand-written form of {question.subject} could not be seen"
            translator.untyped(question.schema, question.source, why)
            found = {}
        elif question.is_flattened:
            set_value(question.schema, self._any_member(found))
            return
        elif not form.values:
            message = (
                f"{question.subject} could not be asked, so its source is believed"
            )
            translator.warn(question.schema, question.source, message)
        chosen = examples.choose(place, found, reader.resembles)
        set_value(question.schema, found)
        translator.remarks = [
            (
                remark._replace(schema=question.schema)
                if remark.schema is found
                else remark
            )
            for remark in translator.remarks
        ]
        mark_hand_written(question.schema, chosen)
        # An impl for just these arguments reads, although the arguments have none.
        if place.accepted and serde_keys(question.schema).get("only") == "written":
            del serde_keys(question.schema)["only"]
        outputs = distinct(seen.written for seen in form.values if seen.output)
        self.evidence += [Evidence(question.schema, to_text(v)) for v in outputs]
        for value in chosen:
            seen = place.send(value) if place.is_read else None
            kept = seen.written if seen and seen.output else value
            self.evidence.append(
                Evidence(question.schema, to_text(value), to_text(kept))
            )

    def _describer(self, question: FormQuestion) -> Describer:
        fields = {field.name: field for field in question.fields}
        near = literals.near(question.sources)
        return Describer(self._of_type, self._of_field, question.place, near, fields)

    def _of_type(self, type_id: str) -> Schema | None:
        return self._stated(self._types[type_id]) if type_id in self._types else None

    def _of_field(self, field: Field) -> Schema | None:
        return self._stated(field.type)

    def _stated(self, rust: Type) -> Schema | None:
        """Return the schema of a type apart from null, if all that it refers to is known."""
        translator = self._translator
        if not translator.index.is_at_hand(rust) or not translator.has_serde(rust):
            return None
        while library.is_option(rust := translator.bare(rust)):
            rust = rust.args[0]
        schema = translator.schema_of(rust)
        is_defined = all(used in translator.definitions for used in references(schema))
        return schema if is_defined and not translator.is_unknown(rust) else None

    def kinds_of(self, schema: Schema, inside: tuple[Type, ...] = ()) -> set[str]:
        """Return the JSON types that a schema allows, apart from its short forms."""
        if question := self._forms.pop(id(schema), None):
            self._settle_form(question)
        if "deserialize_with" in serde_keys(schema):
            return set()
        if kinds := schema.get("type"):
            found = {kinds} if isinstance(kinds, str) else set(kinds)
            return found | {"integer"} if "number" in found else found
        if "const" in schema or "enum" in schema:
            return set(map(kind_of, schema.get("enum", [schema.get("const")])))
        if (rust := schema.get("$ref")) is not None:
            if rust in inside:
                return set()
            return self.kinds_of(self._translator.definitions[rust], (*inside, rust))
        branches = [*schema.get("anyOf", ()), *schema.get("oneOf", ())]
        return set().union(*(self.kinds_of(b, inside) for b in branches)) or set(KINDS)

    def _any_member(self, schema: Schema) -> Schema:
        """Return the schema of the values of a flattened object, whatever their keys."""
        objects = [b for b in branches_of(schema) if b.get("type") != "null"]
        values = [branch.get("additionalProperties") for branch in objects]
        is_map = len(objects) == 1 and "properties" not in objects[0]
        return values[0] if is_map and isinstance(values[0], dict) else {}

    def _keep_flattened_maps(self, holder: Schema) -> None:
        """Give a struct the other keys, where a type that it flattens turns out to be a map."""
        for part in list(holder.get("allOf", ())):
            rust = part.get("anyOf", [part])[0].get("$ref")
            target = self._translator.definitions.get(rust, {"properties": {}})
            named = ("properties", "oneOf", "$ref")
            if not any(key in b for b in branches_of(target) for key in named):
                holder["allOf"].remove(part)
                holder["unevaluatedProperties"] = self._any_member(target) or True
        if holder.get("allOf") == []:
            del holder["allOf"]
            holder["additionalProperties"] = holder.pop("unevaluatedProperties")
