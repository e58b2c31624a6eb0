"""Asking what a missing key reads as, and which value is left out on writing."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any

from ...samples import trees
from ..translate.drafts import FieldQuestion, Remark, annotate, serde_keys
from .channels import ABSENT, Channel, Reply, Special, same

_HOUR = 3600


def settle(
    question: FieldQuestion,
    channel: Channel | None,
    defaults: Iterable[Callable[[bool], Reply]],
    candidates: Callable[[], list[Any]],
    empties: list[Any],
) -> list[Remark]:
    """Write a field's default and skip rule into its schema.

    Each of ``defaults`` is a way to ask for the default, in a new process if told to.
    ``candidates`` gives the values that the skip rule is tried on. ``empties`` are those
    of null, the empty string, the empty list and the empty map that the field can hold.
    """
    schema, field = question.schema, question.field
    name = f"{question.owner.name}.{field.name}"
    remarks = []
    is_hidden = False
    if question.asks_default:
        for ask in defaults:
            reply = ask(False)
            is_hidden |= reply.is_accepted and reply.output is ABSENT
            if reply.is_accepted and not isinstance(reply.output, Special):
                _set_default(
                    question, [reply.output, ask(False).output, ask(True).output]
                )
                break
    is_known = "default" in schema or "dynamic_default" in serde_keys(schema)
    rule = serde_keys(schema).get("skip_serializing_if")
    if channel and question.asks_skip and not _is_double_option(question, channel):
        if rule is None:
            tried = [schema["default"]] if "default" in schema else []
            rule = _skip_rule(channel, [*tried, *candidates()])
            is_settled = is_known or (rule == "none" and not question.asks_default)
            if is_settled and empties[1:]:
                if all(channel(empty) == Reply(ABSENT) for empty in empties):
                    rule = "empty"
    if (
        rule is not None and is_hidden and not is_known
    ):  # The default is what is skipped.
        is_known = _default_from_rule(question, rule, channel)
    if rule is not None:
        is_default = "default" in schema and rule == {"equals": schema["default"]}
        annotate(schema, skip_serializing_if="default" if is_default else rule)
    elif question.asks_skip and "double_option" not in serde_keys(schema):
        why = f"the value of {name} that Rust leaves out could not be asked"
        entry = {"skip_serializing_if": "default"}
        remarks.append(
            Remark(schema, field.source, f"{why}, so Python writes all", entry)
        )
        if question.key in question.holder["required"]:
            question.holder["required"].remove(question.key)
    if (
        question.asks_default
        and not is_known
        and "double_option" not in serde_keys(schema)
    ):
        annotate(schema, dynamic_default=True)
        why = f"the default of {name} could not be asked"
        message = f"{why}, so Python leaves the key out and Rust fills it in"
        settled: dict[str, Any] = {"dynamic_default": False, "default": "THE DEFAULT"}
        remarks.append(Remark(schema, field.source, message, settled))
    return remarks


def _set_default(question: FieldQuestion, answers: list[Any]) -> None:
    schema = question.schema
    if serde_keys(schema).get("collection") == "HashSet":
        answers = [
            sorted(a, key=json.dumps) if isinstance(a, list) else a for a in answers
        ]
    if all(same(answers[0], answer) for answer in answers) and not _is_now(answers[0]):
        schema["default"] = json.loads(json.dumps(answers[0], sort_keys=True))
    else:
        annotate(schema, dynamic_default=True)


def _is_now(value: Any) -> bool:
    """Tell whether a value holds the present time, which two quick calls may agree on."""
    now = time.time()
    days = [f"{datetime.now(zone):%Y-%m-%d}" for zone in (UTC, None)]
    for _, part in trees.nodes(value):
        if isinstance(part, str) and re.search("|".join(days), part):
            return True
        if type(part) in (int, float):
            if any(abs(part / scale - now) < _HOUR for scale in (1, 1e3, 1e6, 1e9)):
                return True
    return False


def _is_double_option(question: FieldQuestion, channel: Channel) -> bool:
    missing, null = channel(ABSENT), channel(None)
    if missing != Reply(ABSENT) or null != Reply(None):
        return False
    if "default" in question.schema and question.schema["default"] is not None:
        return False
    question.schema.pop("default", None)
    serde_keys(annotate(question.schema, double_option=True)).pop(
        "skip_serializing_if", None
    )
    return True


def _skip_rule(channel: Channel, values: list[Any]) -> Any:
    for value in values:
        if channel(value) == Reply(ABSENT):
            return "none" if value is None else {"equals": value}
    return None


def _default_from_rule(
    question: FieldQuestion, rule: Any, channel: Channel | None
) -> bool:
    if isinstance(rule, dict):
        question.schema["default"] = rule["equals"]
    elif rule == "empty" and channel:
        empties: list[Any] = ["", {}, []]
        question.schema["default"] = next(e for e in empties if channel(e).is_accepted)
    return True
