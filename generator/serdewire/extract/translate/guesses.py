"""The forms that a type with hand-written impls is likely to have."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING

from ..rust import attributes, scopes
from ..rust.model import Body, Item, Type
from . import enums, library
from .drafts import FormQuestion, Schema

if TYPE_CHECKING:
    from .translator import Translator


def question_for(translator: Translator, rust: Type, item: Item) -> FormQuestion:
    """Return the question about a type whose impls are not simply derived."""
    question = FormQuestion(
        schema={},
        owner=rust,
        rust=rust,
        subject=str(rust),
        source=(item.impl_sources or [item.source])[0],
        item=item,
        guesses=deepcopy(library.FEATURE_DEPENDENT.get(library.key(rust), [])),
    )
    converted = [
        scopes.converted_type(translator.index, rust, item, item.serde[key])
        for key in ("into", "from", "try_from")
        if key in item.serde
    ]
    proxies = [translator.schema_of(t) for t in dict.fromkeys(converted) if t]
    question.guesses += proxies
    if item.serialize == "derived" and "into" not in item.serde:
        question.declared, question.writes_as_declared = translator.layout(item), True
    elif proxies and item.serialize != "by hand":
        question.declared = proxies[0]
    elif item.serde.get("remote") == "Self":  # The impls wrap the derived functions.
        question.declared = translator.layout(item)
    elif item.deserialize == "derived" and not proxies:
        question.guesses.append(translator.layout(item))
    else:
        question.guesses += _from_fields(translator, item)
    if item.kind == "enum":
        for field in item.fields:  # Snippets build each variant from its fields.
            if translator.has_serde(field.type):
                question.parts[field] = translator.schema_of(field.type)
    return question


def _from_fields(translator: Translator, item: Item) -> list[Schema]:
    """Return what a derive would give, under each attribute that people imitate."""
    if not all(
        translator.index.is_at_hand(field.type) and translator.has_serde(field.type)
        for field in item.fields
    ):
        return []
    if item.kind == "enum" and not item.fields:
        numbers = [(variant.discriminant, variant) for variant in item.variants]
        return [enums.constants(numbers)] if numbers else []
    if item.kind == "enum":
        return [translator.layout(replace(item, serde={"untagged": True}))]
    as_tuple = replace(item, body=Body("tuple", item.body.fields))
    if item.body.style != "struct":
        return [translator.layout(item)]
    rules = (None, *attributes.RENAME_RULES)
    renamed = [replace(item, serde={"rename_all": rule}) for rule in rules]
    return [translator.layout(each) for each in (*renamed, as_tuple)]
