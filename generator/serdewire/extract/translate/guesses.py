"""The forms that a type with hand-written impls is likely to have."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import replace

from ..rust import attributes, mentions
from ..rust.attributes import ContainerAttributes, Directed
from ..rust.model import Body, Item, Type
from . import enums, library
from .context import Context
from .drafts import FormQuestion, Schema


def question_for(context: Context, rust: Type, item: Item) -> FormQuestion:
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
        mentions.converted_type(context.index, rust, item, text)
        for text in item.serde.proxies
    ]
    proxies = [context.schema_of(t) for t in dict.fromkeys(converted) if t]
    question.guesses += proxies
    if item.serialize == "derived" and not item.serde.into_type:
        question.declared, question.writes_as_declared = context.layout(item), True
    elif proxies and item.serialize != "by hand":
        question.declared = proxies[0]
    elif item.serde.remote == "Self":  # The impls wrap the derived functions.
        question.declared = context.layout(item)
    elif item.deserialize == "derived" and not proxies:
        question.guesses.append(context.layout(item))
    else:
        question.guesses += _from_fields(context, item)
    if item.kind == "enum":
        for field in item.fields:  # Snippets build each variant from its fields.
            if context.has_serde(field.type):
                question.parts[field] = context.schema_of(field.type)
    return question


def _from_fields(context: Context, item: Item) -> list[Schema]:
    """Return what a derive would give, under each attribute that people imitate."""
    if not all(
        context.index.is_at_hand(field.type) and context.has_serde(field.type)
        for field in item.fields
    ):
        return []
    if item.kind == "enum" and not item.fields:
        numbers = [(variant.discriminant, variant) for variant in item.variants]
        return [enums.constants(numbers)] if numbers else []
    if item.kind == "enum":
        return [context.layout(replace(item, serde=ContainerAttributes(untagged=True)))]
    as_tuple = replace(item, body=Body("tuple", item.body.fields))
    if item.body.style != "struct":
        return [context.layout(item)]
    rules = (None, *attributes.RENAME_RULES)
    renamed = [
        replace(item, serde=ContainerAttributes(rename_all=Directed(rule, rule)))
        for rule in rules
    ]
    return [context.layout(each) for each in (*renamed, as_tuple)]
