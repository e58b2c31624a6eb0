"""What a missing key reads as, and which values are left out, by the field's own functions."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from ...probing.defaults import is_dynamic
from ...probing.skipping import EMPTY_VALUES, USUAL_INTEGERS, is_left_out, skip_rule
from ...samples import trees
from ..translate import Translator
from ..translate.drafts import (
    AbsenceQuestion,
    FieldQuestion,
    annotate,
    mark_hand_written,
    serde_keys,
)
from . import examples
from .evidence import UNSEEN, Place, Seen, distinct, kind_of, returns, text_of


def settle(
    translator: Translator,
    question: FieldQuestion,
    place: Place,
    kinds: set[str],
    literals: Sequence[str],
) -> None:
    """Write a field's default and skip rule into its schema, whose JSON types are ``kinds``."""
    schema = question.schema
    default = place.default() if question.asks_default else None
    if default and default.is_skipped and not _is_skipped_again(place, default):
        # No text stands for this default, so a missing key is a state of its own.
        null = place.send(None)
        if "null" in kinds and null and not null.is_skipped:
            serde_keys(annotate(schema, double_option=True)).pop(
                "skip_serializing_if", None
            )
        else:
            annotate(schema, skip_serializing_if="none")
        return
    is_none = serde_keys(schema).get("skip_serializing_if") == "none"
    if question.asks_default and ((default and default.output) or not is_none):
        _write_default(translator, question, place, default)
    if question.asks_skip:
        _write_skip_rule(translator, question, place, kinds, literals)


def _is_skipped_again(place: Place, default: Seen) -> bool:
    if default.output is None or not place.is_read:
        return True
    again = place.send(default.written)
    return again is not None and again.is_skipped


def _write_default(
    translator: Translator, question: FieldQuestion, place: Place, default: Seen | None
) -> None:
    schema = question.schema
    answers = [default, place.default(), place.default(afresh=True)]
    values = [_settled(question, seen.written if seen else UNSEEN) for seen in answers]
    if values[0] is UNSEEN:
        annotate(schema, dynamic_default=True)
        message = (
            f"the default of {question.subject} could not be asked, "
            "so Python leaves the key out and Rust fills it in"
        )
        if default is None:
            translator.warn(schema, question.field.source, message, can_be_settled=True)
    elif is_dynamic(values) or (place.is_read and not place.send(values[0])):
        annotate(schema, dynamic_default=True)
    elif values[0] is not None or not question.field.serde.has_functions:
        schema["default"] = json.loads(text_of(values[0]))


def _settled(question: FieldQuestion, value: Any) -> Any:
    """Put the items of a hash set in an order that is the same in every run."""
    is_set = serde_keys(question.schema).get("collection") == "HashSet"
    return sorted(value, key=text_of) if is_set and isinstance(value, list) else value


def _write_skip_rule(
    translator: Translator,
    question: FieldQuestion,
    place: Place,
    kinds: set[str],
    literals: Sequence[str],
) -> None:
    schema = question.schema
    numbers = [*USUAL_INTEGERS, *(int(text) for text in literals if text.isdecimal())]
    offers = [*EMPTY_VALUES, *numbers, *map(float, numbers[:4]), *literals]
    sent = (place.send(value) for value in offers if kind_of(value) in kinds)
    values = [seen for seen in (*place.built, *filter(None, sent)) if seen.output]
    first = [schema["default"]] if "default" in schema else []
    skipped = distinct(_settled(question, s.written) for s in values if s.is_skipped)
    default = place.default() if first else None
    if default and default.is_skipped:
        skipped = [*first, *(v for v in skipped if not trees.same(v, first[0]))]
    stated = serde_keys(schema).get("skip_serializing_if")
    kept = [seen.written for seen in values if not seen.is_skipped]
    empties = [value for value in skipped if is_left_out("empty", value)]
    can_be_empty = stated == "empty" or len(empties) > 1
    can_be_empty &= not any(is_left_out("empty", value) for value in kept)
    rule = skip_rule(skipped, can_be_empty=can_be_empty)
    if stated == "none" and "null" in kinds:
        rule = stated
    if rule is None:
        _leave_unsettled(translator, question)
        return
    is_default = bool(first) and rule == {"equals": first[0]}
    annotate(schema, skip_serializing_if="default" if is_default else rule)
    if not all(is_left_out(rule, value) for value in skipped):
        # No rule says all that the function does, so the gate must keep to these.
        kept = [
            value for value in kept if not place.is_read or returns(place.send, value)
        ]
        mark_hand_written(schema, schema.get("examples") or examples.few(kept))


def _leave_unsettled(translator: Translator, question: FieldQuestion) -> None:
    if "skip_serializing_if" in serde_keys(question.schema):
        return
    if question.key in question.holder["required"]:
        question.holder["required"].remove(question.key)
    message = (
        f"no value of {question.subject} was seen that Rust leaves out, "
        "so Python writes all"
    )
    source = question.field.source
    translator.warn(question.schema, source, message, can_be_settled=True)


def settle_absence(question: AbsenceQuestion, place: Place, kinds: set[str]) -> None:
    """Find what a missing key means for a hand-written type, whose reader serde then asks."""
    schema = question.schema
    answers = [place.send_nothing(afresh=afresh) for afresh in (False, False, True)]
    if not place.is_read:
        return
    if answers[0] is None:
        if "null" in kinds:
            annotate(schema, refuse_missing=True)
        return
    question.holder["required"].remove(question.key)
    serde_keys(schema).pop("refuse_missing", None)
    values = [seen.written if seen else UNSEEN for seen in answers]
    if values[0] is UNSEEN or is_dynamic(values):
        annotate(schema, dynamic_default=True)
    else:
        schema["default"] = json.loads(text_of(values[0]))
