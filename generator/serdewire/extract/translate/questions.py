"""The questions about hand-written code, each with all that the source says of its form."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import replace

from ..rust import mentions
from ..rust.model import Field, Item, Type, Variant
from . import adapters, library
from .context import Context
from .drafts import FormQuestion, Schema


def about_type(
    context: Context, rust: Type, item: Item, layout: Schema | None
) -> FormQuestion:
    """Return the question about a type. It has a ``layout`` if only a part is hand-written."""
    candidates = deepcopy(library.FEATURE_DEPENDENT.get(library.key(rust), []))
    question = FormQuestion(
        place=rust.id,
        subject=str(rust),
        sources=[*item.impl_sources, item.source],
        item=item,
        fields=item.body.fields,
        candidates=candidates,
        is_library_type=bool(candidates),
    )
    serde = item.serde
    if item.writes_its_layout or serde.remote:
        question.written = context.layout(item) if layout is None else layout
    elif item.reads_its_layout:
        question.read = context.layout(item) if layout is None else layout
    if serde.into_type and item.serialize == "derived":
        question.written = _proxy(context, rust, item, serde.into_type)
    if (
        text := serde.from_type or serde.try_from_type
    ) and item.deserialize == "derived":
        question.read = _proxy(context, rust, item, text)
    for (
        field
    ) in item.fields:  # The code is likely to hand its fields to their own impls.
        if item.kind == "enum" or context.index.is_at_hand(field.type):
            _own_form(context, field.type)
    return question


def _proxy(context: Context, rust: Type, item: Item, text: str) -> Schema | None:
    proxy = mentions.converted_type(context.index, rust, item, text)
    return _own_form(context, proxy) if proxy else None


def _own_form(context: Context, rust: Type) -> Schema | None:
    """Return the schema of a type, if its impls say what that is."""
    is_known = context.has_serde(rust) and not context.is_unknown(rust)
    return context.schema_of(rust) if is_known else None


def about_field(context: Context, field: Field) -> FormQuestion:
    """Return the question about a field that has functions, or a type that is not known."""
    serde, rust = field.serde, field.type
    question = FormQuestion(
        place=field.place,
        subject=f"{context.owner.name}.{field.name}",
        sources=[field.source],
        fields=(replace(field, name="", doc=""),),
        written=adapters.known_form(context, rust, serde.with_module),
    )
    is_at_hand = context.index.is_at_hand(rust)
    own = _own_form(context, rust) if is_at_hand or not serde.with_module else None
    _add_own_form(context, question, own, field)
    if is_at_hand and serde.has_functions:
        question.candidates = adapters.likely_forms(context, rust)
    return question


def about_variant(
    context: Context, variant: Variant, layout: Schema | None
) -> FormQuestion:
    """Return the question about a variant's functions. ``layout`` is its form without them."""
    fields = variant.body.fields
    question = FormQuestion(
        place=variant.place,
        subject=f"{context.owner.name}::{variant.name}",
        sources=[variant.source],
    )
    if len(fields) == 1:
        question.fields = (replace(fields[0], name="", doc=""),)
        question.candidates = adapters.likely_forms(context, fields[0].type)
    _add_own_form(context, question, layout, variant)
    return question


def _add_own_form(
    context: Context,
    question: FormQuestion,
    own: Schema | None,
    member: Field | Variant,
) -> None:
    """Let a member's own form stand for the direction in which it has no function."""
    owner, serde = context.index.item(context.owner), member.serde
    if owner is None or question.written is not None:
        return
    if owner.serialize != "none" and not (
        serde.serialize_with or serde.skip_serializing
    ):
        question.written = own
    elif owner.deserialize != "none" and not serde.deserialize_with:
        question.read = own
