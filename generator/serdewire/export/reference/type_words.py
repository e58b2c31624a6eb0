"""A shape in a few words, such as "map of (string | null)"."""

from __future__ import annotations

from typing import assert_never

from markupsafe import Markup

from ... import ir
from ...ir.library_types import LibraryTypeInfo
from ...schemas.bundle import WIDTHS
from ..json_text import json_text
from .markup import code, link, literal, sentence

_MOST_PREVIEWED = 8
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_INTEGERS = {
    **{WIDTHS[f"int{n}"]: f"{n}-bit integer" for n in (32, 64, 128)},
    **{WIDTHS[f"uint{n}"]: f"unsigned {n}-bit integer" for n in (32, 64, 128)},
    (WIDTHS["int128"][0], WIDTHS["uint128"][1]): "integer",
}
_LIMITS = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "exclusiveMinimum": "more than {}",
    "exclusiveMaximum": "less than {}",
    "multipleOf": "a multiple of {}",
    "format": "in the format {}",
    "pattern": "matching {}",
    "uniqueItems": "without repeats",
}
_COUNTS = {"Length": "character", "Items": "item", "Properties": "key"}
_LIBRARY_FORMS = {
    "DateTime": "an RFC 3339 date and time, with an offset",
    "NaiveDateTime": "a date and time with no offset, as in 2030-01-31T09:30:00",
    "Date": "a date, as in 2030-01-31",
    "Time": "a time of day, as in 09:30:00",
    "Uuid": "a UUID",
    "Decimal": "a decimal number, as in 12.50",
}
_ORDERS = {
    "sorted": "sorted",
    "insertion": "order is kept",
    "unordered": "any order",
    "custom": "sorted by Rust",
}


def limit(keyword: str, value: object) -> Markup | None:
    """Return a keyword that has a scalar value in words, or None for any other."""
    if keyword in _LIMITS:
        shown = code(value) if isinstance(value, str) else json_text(value)
        return sentence(_LIMITS[keyword], shown)
    if keyword[:3] in ("min", "max") and (unit := _COUNTS.get(keyword[3:])):
        side = "least" if keyword.startswith("min") else "most"
        return sentence("at {} {} {}", side, value, unit if value == 1 else f"{unit}s")
    return None


def words(shape: ir.Shape) -> Markup:
    return _words(shape, [])


def _words(shape: ir.Shape, custom_limits: list[Markup]) -> Markup:
    limits = _limits(shape) + custom_limits
    match shape:
        case ir.Custom():
            more = [t for t in _custom(shape.custom_rule) if t not in custom_limits]
            return _words(shape.inner, custom_limits + more)
        case ir.Ref():
            return _noun(link(shape.name), limits)
        case ir.Option():
            inner = shape.inner
            is_container = isinstance(inner.plain, ir.List | ir.Map)
            text = _bracketed(inner) if is_container else words(inner)
            return _noun(text, limits) + " | null"
        case ir.List():
            return _list(shape, limits)
        case ir.Map():
            return _map(shape, limits)
        case ir.Tuple():
            return _tuple(shape, limits)
        case ir.Constant():
            return _noun(Markup(" | ").join(map(literal, shape.values)), custom_limits)
        case ir.Null() | ir.Bool() | ir.Int() | ir.Float() | ir.Str():
            return _scalar(shape, limits)
        case ir.LibraryType():
            return _library_type(shape.type, limits)
        case ir.Json():
            others = [sentence("no {}", kind) for kind in shape.excluded]
            return _noun("any JSON", others + limits)
        case ir.Struct() | ir.DataVariant() | ir.Enum():
            return Markup("object")
    assert_never(shape)


def custom_notes(shape: ir.Shape) -> list[Markup]:
    """Return the custom rules of a type that has a table of its own, as sentences."""
    notes = []
    if shape.custom(ir.HandWritten):
        notes.append(Markup("The service may refuse more than is said here."))
    for rule in shape.custom_rules:
        if isinstance(rule, ir.Only):
            notes.append(sentence("The {}.", _never(rule, "this type")))
    return notes


def preview(catalog: ir.Catalog, shape: ir.Shape) -> Markup:
    """Spell out the type that a shape links to, if that takes only a few words."""
    while isinstance(shape, ir.Option | ir.List | ir.Custom):
        [shape] = shape.children()
    if not isinstance(shape, ir.Ref):
        return Markup()
    target = catalog.resolve(shape)
    if isinstance(target, ir.Constant) and len(target.values) > _MOST_PREVIEWED:
        return Markup()
    if isinstance(target, ir.UnitEnum) and target.is_open:
        return words(target) + " | any other string"
    if not isinstance(target, ir.Enum):
        return (
            Markup() if isinstance(target, ir.Record) else words(catalog.follow(shape))
        )
    options = target.leaves()
    if options[_MOST_PREVIEWED:] or any(isinstance(o.plain, ir.Ref) for o in options):
        return Markup()
    return Markup(" | ").join(map(_bracketed, options))


def _limits(shape: ir.Shape) -> list[Markup]:
    """Return the validator's rules in words."""
    rules, found = shape.rules, []
    if isinstance(shape, ir.Str) and shape.is_char:
        rules = tuple(rule for rule in rules if not rule.keyword.endswith("Length"))
        found.append(Markup("one character"))
    return found + [text for rule in rules if (text := limit(*rule))]


def _custom(rule: ir.CustomRule) -> list[Markup]:
    match rule:
        case ir.Chunks():
            return [sentence("a multiple of {} items", rule.size)]
        case ir.Excluded():
            return [sentence("not {}", literal(text)) for text in rule.strings]
        case ir.TimeParts() | ir.HandWritten():
            return [Markup("in a form that the service checks")]
        case ir.Only():
            return [sentence("the {}", _never(rule, "it"))]
        case ir.ShortForms() | ir.KeyPrefix():
            # The page gives the full form, and a key's pattern as a condition.
            return []
    assert_never(rule)


def _never(rule: ir.Only, whole: str) -> Markup:
    """Say what the service does not do. ``whole`` names the value that has the rule."""
    verb = "reads" if rule.direction == "written" else "sends"
    what = Markup(" or ").join(map(literal, rule.constants)) or whole
    return sentence("service never {} {}", verb, what)


def _noun(noun: str, limits: list[Markup]) -> Markup:
    if not limits:
        return sentence("{}", noun)
    return sentence("{} <small>({})</small>", noun, Markup(", ").join(limits))


def _bracketed(shape: ir.Shape) -> Markup:
    """Return a shape's words, in brackets where their end would be in doubt."""
    plain = shape.plain
    is_choice = isinstance(plain, ir.Constant) and len(plain.values) > 1
    if is_choice or isinstance(plain, ir.Option | ir.List | ir.Map):
        return sentence("({})", words(shape))
    return words(shape)


def _scalar(
    shape: ir.Null | ir.Bool | ir.Int | ir.Float | ir.Str, limits: list[Markup]
) -> Markup:
    match shape:
        case ir.Null():
            return Markup("null")
        case ir.Bool():
            return _noun("boolean", limits)
        case ir.Int():
            name = _INTEGERS.get((shape.low, shape.high))
            span = sentence("{} to {}", _bound(shape.low), _bound(shape.high))
            if shape.is_non_zero:
                limits.append(Markup("not 0"))
            return _noun(name or "integer", limits if name else [span, *limits])
        case ir.Float():
            if shape.bits == 32:
                limits.insert(0, Markup("32-bit"))
            return _noun("number", limits)
        case ir.Str():
            return _noun("string", limits)
    assert_never(shape)


def _list(shape: ir.List, limits: list[Markup]) -> Markup:
    if shape.set_order:
        repeats = "repeated first items" if shape.is_map else "repeats"
        own = [f"without {repeats}", _ORDERS[shape.set_order]]
        limits = list(dict.fromkeys([*limits, *map(Markup, own)]))
    return _noun("array", limits) + " of " + _bracketed(shape.item)


def _tuple(shape: ir.Tuple, limits: list[Markup]) -> Markup:
    if count := len(shape.defaults):
        limits.append(sentence("the last {} may be left out", count))
    if len(shape.items) > 2 and len(shape.children()) == 1:
        limits.insert(0, sentence("exactly {} items", len(shape.items)))
        return _noun("array", limits) + " of " + _bracketed(shape.items[0])
    items = Markup(", ").join(map(words, shape.items))
    return _noun(sentence("[{}]", items), limits)


def _map(shape: ir.Map, limits: list[Markup]) -> Markup:
    if shape.order:
        limits.append(Markup(_ORDERS[shape.order]))
    text = _noun("map", limits)
    # The pattern of a plain string key is among the conditions, which are exact.
    if not isinstance(shape.key.plain, ir.Str):
        text += sentence(" from {} to ", _bracketed(shape.key))
    else:
        text += " of "
    text += _bracketed(shape.value)
    if shape.matching:
        pattern, value = shape.matching
        text += sentence(
            ", or of {} for keys matching {}", _bracketed(value), code(pattern)
        )
    return text


def _library_type(info: LibraryTypeInfo, limits: list[Markup]) -> Markup:
    if info.kind == "RawValue":
        return _noun("any JSON", limits)
    if info.kind == "Duration":
        return Markup("{secs: whole seconds, nanos: nanoseconds}")
    if info.kind == "Base64":
        form = "URL-safe Base64" if info.options.get("url_safe") else "Base64"
        form += "" if info.options.get("padded", True) else " without padding"
    elif info.kind == "DisplayFromStr":
        signed = "an {}-bit integer" if info.number == "i8" else "a {}-bit integer"
        forms = {"i": signed, "u": "an unsigned {}-bit integer"}
        form = forms.get(info.number[0], "a number").format(info.number[1:])
    else:
        form = _LIBRARY_FORMS[info.kind]
    return _noun("string", [Markup(form), *limits])


def _bound(number: int) -> str:
    """Write the edge of a wide integer as a power of two, which is easier to read."""
    size = -number if number < 0 else number + 1
    if size < 2**31 or size.bit_count() != 1:
        return str(number)
    power = "2" + str(size.bit_length() - 1).translate(_SUPERSCRIPTS)
    return f"−{power}" if number < 0 else f"{power}−1"
