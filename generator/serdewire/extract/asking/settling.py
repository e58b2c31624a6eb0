"""Answering each open question about the types that are used."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from functools import partial, reduce
from typing import Any

from ...common import graph
from ...runtime.trees import to_text
from ..rust.model import Type, Variant
from ..translate import Translator
from ..translate.drafts import (
    FieldQuestion,
    FormQuestion,
    Remark,
    Schema,
    annotate,
    serde_keys,
    walk,
)
from . import literals, presence, variants
from .channels import ABSENT, Channel, Reply, member, reply_of, same
from .examples import Examples, NoExample, Route
from .forms import Forms, json_without_null
from .planning import Plan
from .program import Ask
from .spelling import has_own_spelling

_EMPTIES: dict[str, Any] = {"null": None, "string": "", "array": [], "object": {}}
_ROUGH_VALUES: tuple[Any, ...] = (None, 1, True, [], {}, *literals.FORMATTED_TEXTS)


def settle(
    translator: Translator,
    roots: Iterable[Type],
    crate_name: Callable[[str], str],
    start: Callable[[list[str]], AbstractContextManager[Ask]],
) -> set[Type]:
    """Fill in the drafts that the roots use, and return the types that spell text their own way.

    ``start`` compiles some snippets and runs them. ``crate_name`` gives the name that the
    snippets may call a package by.
    """
    plan = Plan(translator, crate_name)
    # Even with no snippet, the build finds the errors in functions, which rustdoc skips.
    with start(plan.snippets()) as ask:
        settler = _Settler(translator, plan, ask)
        for rust in graph.reachable(roots, settler.settle_forms):
            settler.settle_fields(rust)
    return settler.respelling


class _Settler:
    def __init__(self, translator: Translator, plan: Plan, ask: Ask) -> None:
        self._translator, self._plan, self._ask = translator, plan, ask
        self._definitions = translator.definitions
        self._waiting = dict(translator.forms)
        self._running: dict[int, FormQuestion] = {}
        self._examples = Examples(self._definitions, self._stand_in)
        self._rough_values: dict[int, list[Any]] = {}
        self.respelling: set[Type] = set()

    def settle_forms(self, rust: Type) -> list[Type]:
        """Settle the forms in a definition, and return the types that it then uses."""
        used = []
        for part in walk(self._definitions[rust]):
            self._settle_form(part)
            used += [part["$ref"]] if "$ref" in part else []
        return used

    def settle_fields(self, rust: Type) -> None:
        for part in walk(self._definitions[rust]):
            if question := self._translator.fields.get(id(part)):
                self._settle_field(question)
            if flattened := self._translator.flattened_maps.get(id(part)):
                self._settle_keys(flattened)

    def _call(self, snippet: str | None, value: Any, afresh: bool = False) -> Reply:
        try:
            text = to_text(value)
        except TypeError:  # The value has a gap where no example is known.
            return Reply(error="no example")
        return reply_of(self._ask(snippet or "", text, afresh=afresh))

    def _route(
        self, owner: Type, target: Schema, examples: Examples
    ) -> tuple[str, Route] | None:
        """Return a snippet whose input has a place for the target, and the way there."""
        for holder, *via in self._plan.holders(owner):
            snippet = self._plan.read(holder)
            with suppress(NoExample):
                if snippet and self._ask(snippet, "null"):
                    if route := examples.route(self._definitions[holder], target, via):
                        return snippet, route
        return None

    def _send(
        self, snippet: str, route: Route, value: Any, afresh: bool = False
    ) -> Reply:
        reply = self._call(snippet, route.wrap(value), afresh)
        return reply._replace(output=route.unwrap(reply.output))

    def _stand_in(self, schema: Schema) -> list[Any]:
        """Settle a form when an example of it is needed, unless that is under way."""
        self._settle_form(schema)
        if (question := self._running.get(id(schema))) is None:
            return []
        if id(schema) not in self._rough_values:
            self._rough_values[id(schema)] = self._rough_value(question)
        if not self._rough_values[id(schema)]:
            raise NoExample
        return self._rough_values[id(schema)]

    def _rough_value(self, question: FormQuestion) -> list[Any]:
        """Find one input for a form whose neighbours in a struct are as unknown as itself.

        They are left out. serde reads the keys that are there before it misses others.
        """
        examples = Examples(
            self._definitions,
            lambda s: [ABSENT] * (id(s) in self._waiting or id(s) in self._running),
        )
        if (found := self._route(question.owner, question.schema, examples)) is None:
            return []
        values = []
        for guess in filter(None, [question.declared, *question.guesses]):
            with suppress(NoExample):
                values.append(examples.of(guess))
                # The smallest map is {}, which might miss a field of its own.
                values.append(examples.of(guess, 1))
        for value in (*values, *_ROUGH_VALUES, *self._literals(question).texts):
            reply = self._send(*found, value)
            misses = found[1].keys and (reply.error or "").startswith("missing field")
            if value is not ABSENT and (reply.is_accepted or (misses and value != {})):
                return [value]
        return []

    def _literals(self, question: FormQuestion) -> literals.Literals:
        item = question.item
        own = [item.source, *item.impl_sources] if item else []
        return literals.near([question.source, *own])

    def _settle_form(self, schema: Schema) -> None:
        if (question := self._waiting.pop(id(schema), None)) is None:
            return
        self._running[id(schema)] = question
        route = self._route(question.owner, schema, self._examples)
        channel = partial(self._send, *route) if route else None
        found = self._unit_variant(question, route[1].keys if route else None)
        found = found or self._form(question, channel)
        del self._running[id(schema)]
        if found is None and question.declared is not None:
            found = question.declared
            if channel is None and question.writes_as_declared:
                self._remark_on_reading(question)
        if found is None:
            why = "was not recognised" if channel else "could not be asked for"
            message = f"the hand-written form of {question.subject} {why}"
            self._translator.untyped(schema, question.source, message)
            return
        own = dict(serde_keys(schema))
        schema.update(
            {**found, **{k: v for k, v in schema.items() if k == "description"}}
        )
        if own or serde_keys(found):
            schema["x-serde"] = {**serde_keys(found), **own}
        if id(found) in self._waiting:  # The answer is itself a field's open question.
            inner = self._waiting.pop(id(found))
            inner.schema = schema
            self._waiting[id(schema)] = inner
            self._settle_form(schema)

    def _unit_variant(
        self, question: FormQuestion, keys: tuple[str | int, ...] | None
    ) -> Schema | None:
        """Return the one value that a unit variant's function writes, at these keys."""
        if question.variant is None or keys is None:
            return None
        reply = self._call(self._plan.variant(question.owner, question.variant), [])
        return variants.constant(reduce(member, (0, *keys), reply.output))

    def _remark_on_reading(self, question: FormQuestion) -> None:
        if self._translator.implements(question.owner, "deserialize"):
            message = (
                f"what Rust reads as {question.subject} could not be asked, "
                "so it is taken to be what Rust writes"
            )
            self._translator.remarks.append(
                Remark(question.schema, question.source, message)
            )

    def _form(self, question: FormQuestion, channel: Channel | None) -> Schema | None:
        near = self._literals(question)
        forms = Forms(self._examples, near)
        found = None
        if question.item and question.item.kind == "enum":
            found = self._enum(question, channel, near)
        if channel is None:
            return found
        declared = question.declared
        if found is None and declared is not None:
            if question.writes_as_declared or forms.fits(channel, declared):
                found = forms.narrowed(channel, declared)
        if found is None and question.item:
            found = json_without_null(channel, {"$ref": question.owner})
        if found is None:
            found = forms.recognise(channel, question.guesses)
        if found is not None and has_own_spelling(channel, found, self._examples):
            self.respelling.add(question.owner)
        return found and forms.with_short_forms(channel, found)

    def _enum(
        self, question: FormQuestion, channel: Channel | None, near: literals.Literals
    ) -> Schema | None:
        def make(variant: Variant, fields: list[str]) -> Reply:
            return self._call(self._plan.variant(question.owner, variant), fields)

        assert question.item is not None
        if found := variants.unit_enum(question.item, make, channel, near):
            return found
        if question.declared is not None and "$ref" in question.declared:
            return None
        if question.writes_as_declared:
            return None
        enum = variants.DataEnum(question, make, self._examples)
        found = enum.schema(channel)
        if found and enum.sorts_keys:
            self.respelling.add(question.owner)
        return found

    def _settle_field(self, question: FieldQuestion) -> None:
        found = self._route(question.owner, question.schema, self._examples)
        channel = partial(self._send, *found) if found else None
        defaults: list[Callable[[bool], Reply]] = []
        if found:
            defaults.append(partial(self._send, *found, ABSENT))
        with suppress(NoExample):
            if snippet := self._plan.field(question):
                smallest = self._examples.of(self._definitions[question.owner])
                defaults.append(partial(self._call, snippet, smallest))
        if snippet := self._plan.default(question):
            defaults.append(partial(self._call, snippet, None))
        candidates = partial(self._skip_candidates, question)
        self._translator.remarks += presence.settle(
            question, channel, defaults, candidates, self._empties(question.schema)
        )

    def _settle_keys(self, question: FormQuestion) -> None:
        """Find which keys the function of a flattened map takes: all, or those with a prefix."""
        holder, [values] = question.schema, question.guesses
        with suppress(NoExample):
            if route := self._route(question.owner, holder, self._examples):
                rest, value = self._examples.of(holder), self._examples.of(values)
                texts = sorted(self._literals(question).texts, key=len)
                for prefix in ("", *literals.KEY_PREFIXES, *texts):
                    output = self._send(*route, {**rest, f"{prefix}qZ": value}).output
                    if isinstance(output, dict) and f"{prefix}qZ" in output:
                        if prefix:
                            flatten = serde_keys(holder).get("flatten", {})
                            annotate(holder, flatten=flatten | {"prefix": prefix})
                        return
        self._remark_on_reading(question)

    def _empties(self, schema: Schema, levels: int = 2) -> list[Any]:
        """Return the empty values of a schema, or of the branches of its union."""
        if "$ref" in schema and levels:
            return self._empties(self._definitions[schema["$ref"]], levels - 1)
        if "anyOf" in schema:
            found = (self._empties(branch, levels) for branch in schema["anyOf"])
            return list({repr(e): e for some in found for e in some}.values())
        kinds = schema.get("type", [])
        if {"properties", "prefixItems", "maxItems", "enum", "const"} & schema.keys():
            return []
        if {"with", "deserialize_with"} & serde_keys(schema).keys():
            return []
        return [empty for kind, empty in _EMPTIES.items() if kind in kinds]

    def _skip_candidates(self, question: FieldQuestion) -> list[Any]:
        schema, values = question.schema, []
        if "$ref" in schema:
            schema = self._definitions[schema["$ref"]]
        for part in (schema, *schema.get("oneOf", ()), *schema.get("anyOf", ())):
            values += part.get("enum", [])
            with suppress(NoExample):
                values.append(self._examples.of(part))
        near = literals.near([question.field.source])
        zeros: list[Any] = [None, False, True, 0, "", {}, []]
        if "items" in schema:
            zeros.remove({})
        # A short form that is left out only stands for the value that is.
        short_forms = [
            part["const"]
            for part in schema.get("anyOf", ())
            if "const" in part and "deserialize_with" in serde_keys(part)
        ]
        tried = [*zeros, *values, 1, -1, *near.numbers, *near.texts]
        return [v for v in tried if not any(same(v, form) for form in short_forms)]
