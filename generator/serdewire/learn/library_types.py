"""Recognising library types, and other strings that Rust parses, by their behaviour."""

from __future__ import annotations

import json
from functools import cache, lru_cache
from typing import Any

from .. import ir
from ..runtime import DecodeError
from ..samples import library_types, strings, trees
from ..samples.routes import Route
from ..samples.trees import GONE, Raw
from ..table import Codecs
from .containers import learn_enum_keys
from .experiments import Context, Experiment, Reply, ask

_DURATION, _RAW_VALUE = "std::time::Duration", "serde_json::value::RawValue"
_ARBITRARY_TEXT = "No such value!"
# Only RawValue writes this again with its spaces and its trailing zero.
_ODD_JSON = '{ "b": 1.50, "a": [ ] }'
_MOST_EXAMPLES = 3
# These tell apart the library types that read the same usual values.
_TELLING_TEXTS = (
    *("2024-2-9", "20240209", "2024-02-29 12:30:45", "dGV4dA", "+/8", "-_8"),
    *("0.1234567890123", "-1", "+7", "1e3", "inf"),
)
# Values of the types that services often parse, from which examples are taken.
_USUAL_TEXTS = (
    *("https://example.com/", "https://example.org/a?b=c", "HTTPS://Example.com:443"),
    *("192.0.2.1", "2001:db8::1", "2001:DB8::1", "192.0.2.1:80", "192.0.2.0/24"),
    *("1.2.3", "^1.2", "a@example.com", "example.com", "text/plain", "/a/b", "GET"),
    *("30s", "PT30S", "UTC", "en-US", "EUR", "x86_64-unknown-linux-gnu", "text"),
    *("2024-02-29 12:30:45.0 +00:00:00", "2024-02-29T12:30:45+00:00[UTC]", "12:30"),
    *("01ARZ3NDEKTSV4RRFFQ69G5FAV", "0f" * 12, "0f" * 20, "0f" * 32),
)

Parsed = ir.Str | ir.LibraryType


def learn_library_type(
    context: Context, shape: Parsed | ir.Json | ir.Struct, routes: list[Route]
) -> Experiment[None]:
    observations = context.observations
    kind = shape.type.kind if isinstance(shape, ir.LibraryType) else None
    if observations.is_given(shape.place, "with") or kind == "RawValue":
        is_finished = True
    elif isinstance(shape, ir.Json):
        is_finished = yield from _learn_raw_value(context, shape, routes[0])
    elif isinstance(shape, ir.Struct) and set(shape.by_key) != {"secs", "nanos"}:
        is_finished = yield from learn_enum_keys(context, shape, routes[0])
    elif isinstance(shape, ir.Struct) or kind == "Duration":
        [reply] = yield from ask(routes[0], [{"secs": 0, "nanos": 1_000_000_002}])
        if is_finished := reply.value == {"secs": 1, "nanos": 2}:
            observations.add(shape.place, "with", _DURATION)
    else:
        is_finished = yield from _learn_string(context, shape, routes)
    if is_finished:
        observations.finished.add(("values", shape.place, type(shape).__name__))
        if not isinstance(shape, ir.Struct) and _owns_its_place(context, shape):
            observations.asked.add(shape.place)


def _owns_its_place(context: Context, shape: ir.Shape) -> bool:
    """Tell whether an annotation at a shape's place would concern that shape alone."""
    return all(
        isinstance(other, ir.Option | ir.Ref | type(shape))
        for other in context.shapes_at[shape.place]
    )


def _learn_raw_value(
    context: Context, shape: ir.Json, route: Route
) -> Experiment[bool]:
    [reply] = yield from ask(route, [Raw(_ODD_JSON)])
    if _ODD_JSON in (reply.answer.output or "") and _owns_its_place(context, shape):
        if not context.is_ambiguous(route):
            context.observations.add(shape.place, "with", _RAW_VALUE)
    return reply.is_read


def _learn_string(
    context: Context, shape: Parsed, routes: list[Route]
) -> Experiment[bool]:
    """Return whether the testee's answers settled what the string is."""
    observations = context.observations
    is_given = observations.is_given(shape.place, "from_str")
    if isinstance(shape, ir.Str) and (shape.is_char or (is_given and shape.examples)):
        return True
    if _owns_its_place(context, shape):
        observations.reopen(shape.place)
    [first] = yield from ask(routes[0], [_ARBITRARY_TEXT])
    if first.value == _ARBITRARY_TEXT:
        return True
    if first.expected("variant"):
        why = "the testee reads this as an enum; list its values"
        observations.leave_unsettled(shape.place, why)
        return True
    examples = shape.examples if isinstance(shape, ir.Str) else ()
    own = [*examples, *context.varied(shape)]
    texts = list(dict.fromkeys([*own, *_USUAL_TEXTS, *_library_texts()]))
    for route in routes:
        replies = yield from ask(route, texts)
        outputs = {t: r.value for t, r in zip(texts, replies, strict=True)}
        if any(isinstance(output, str) for output in outputs.values()):
            if first.is_read and first.value is not GONE and first.value is not None:
                if all(isinstance(outputs[text], str) for text in texts if text):
                    return True  # It takes any text, though it may trim or change it.
            _settle_string(context, shape, outputs)
            return True
    yield from _find_examples(context, shape, routes[0], texts)
    return False


def _settle_string(context: Context, shape: Parsed, outputs: dict[str, Any]) -> None:
    observations, place = context.observations, shape.place
    rust = None if observations.is_given(place, "from_str") else _best_match(outputs)
    if rust and (_owns_its_place(context, shape) or rust == "rust_decimal::Decimal"):
        observations.withdraw(place, "from_str", "patch")
        observations.add(place, "with", rust)
    elif not context.is_annotated(shape, "from_str") or observations.is_given(
        place, "from_str"
    ):
        kept = [text for text, output in outputs.items() if output == text]
        _declare_opaque(context, shape, list(outputs), kept)


def _find_examples(
    context: Context, shape: Parsed, route: Route, texts: list[str]
) -> Experiment[None]:
    """Find strings that the testee parses, where it writes none of them.

    The field may be write-only, or another string in the message may be refused. serde
    reports a missing field last, so each is sent in a message that has nothing else.
    """
    rule = context.catalog.with_custom_rules(shape).custom(ir.HandWritten)
    if rule and rule.examples:
        return
    along, message = context.along(route), route.around(None)
    for site in along[:-1]:
        if isinstance(site.shape, ir.Struct) and isinstance(site.value, dict):
            for field in site.shape.fields:
                if not field.is_tag and field.key != route.path[len(site.path)]:
                    message = trees.put(message, (*site.path, field.key), GONE)
    alone = Route(route.name, message, route.path)
    arbitrary, *replies = yield from ask(alone, [_ARBITRARY_TEXT, *texts])
    if _is_parsed(arbitrary):
        return
    read = [t for t, reply in zip(texts, replies, strict=True) if _is_parsed(reply)]
    if read:
        _declare_opaque(context, shape, texts, read)
    elif route.path and _is_parsed((yield from ask(alone, [GONE]))[0]):
        why = "the testee parses this string, and refused all that were tried; "
        why += "give it examples and x-serde from_str"
        context.observations.leave_unsettled(shape.place, why)


def _is_parsed(reply: Reply) -> bool:
    return reply.is_read or reply.answer.error.startswith("missing field")


def _declare_opaque(
    context: Context, shape: Parsed, tried: list[str], good: list[str]
) -> None:
    """Add ``from_str`` if the schema allows strings that are not among ``good``."""
    if isinstance(shape, ir.LibraryType):
        allowed = library_types.valid(shape)[:1]
    else:
        allowed = [text for text in tried if text and strings.fits(shape, text)]
    if set(allowed) <= set(good):
        return
    observations, place = context.observations, shape.place
    has_examples = isinstance(shape, ir.Str) and bool(shape.examples)
    examples = [text for text in good if text and strings.fits(shape, text)]
    if not has_examples and not examples:
        why = "the testee parses this string; give it examples and x-serde from_str"
        return observations.leave_unsettled(place, why)
    if not observations.is_given(place, "from_str"):
        observations.add(place, "from_str", True)
    if not has_examples:
        observations.add(place, "patch", {"examples": examples[:_MOST_EXAMPLES]})


def _best_match(outputs: dict[str, Any]) -> str | None:
    """Return the library type that behaves most like the testee, if any is like it.

    Each of the two must read all that the other writes, and leave it as it is.
    """
    scores = {}
    # A skip rule may have left out the empty string.
    outputs = {t: out for t, out in outputs.items() if t or isinstance(out, str)}
    written = {output for output in outputs.values() if isinstance(output, str)}
    for rust in _string_types():
        usual = [text for text in outputs if _respelled(rust, text) == text]
        if all(outputs[text] == text for text in usual):
            if usual and all(_respelled(rust, text) == text for text in written):
                scores[rust] = sum(_respelled(rust, t) == o for t, o in outputs.items())
    return max(scores, key=scores.__getitem__, default=None)


def _string_types() -> list[str]:
    return [name for name in ir.LIBRARY_TYPES if name not in (_DURATION, _RAW_VALUE)]


@cache
def _library_texts() -> list[str]:
    usual = [
        text
        for name in _string_types()
        for text in library_types.valid(ir.LibraryType(name))
    ]
    spellings = [_respelled(name, text) for name in _string_types() for text in usual]
    texts = [*usual, *(text for text in spellings if text is not GONE), *_TELLING_TEXTS]
    return list(dict.fromkeys(texts))


@cache
def _codecs() -> Codecs:
    types = {
        n: ir.Declaration(name=n, shape=ir.LibraryType(n)) for n in _string_types()
    }
    return Codecs(ir.Catalog(types, ir.PythonNames()))


@lru_cache(maxsize=2**14)
def _respelled(rust: str, text: str) -> Any:
    """Return what our own codec of a library type writes for a string, or GONE."""
    codec = _codecs()[rust]
    try:
        return json.loads(codec.to_json(codec.from_json(json.dumps(text))))
    except DecodeError:
        return GONE
