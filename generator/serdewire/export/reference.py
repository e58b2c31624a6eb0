"""What the reference page says of each type."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, assert_never

from .. import ir
from ..schemas.bundle import WIDTHS
from .links import Links

_LONGEST_EXAMPLE = 900
_WIDTH_NAMES = {
    span: name.replace("uint", "u").replace("int", "i")
    for name, span in WIDTHS.items()
    if name[-1].isdecimal()
}
_DIRECTIONS = {
    "both": "",
    "to-rust": "; Rust reads it, but never writes it",
    "from-rust": "; Rust writes it, but ignores it on input",
}
_ORDERS = {
    None: "",
    "sorted": "sorted ",
    "insertion": "insertion-ordered ",
    "unordered": "unordered ",
}
_SHOWN_RULES = (
    *(
        "format",
        "pattern",
        "minLength",
        "maxLength",
        "minItems",
        "maxItems",
        "uniqueItems",
    ),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
)


class Word(NamedTuple):
    """A part of a type's description. ``is_link`` if it names another type."""

    text: str
    is_link: bool = False


class Row(NamedTuple):
    """A field, an enum value or a variant."""

    wire: str
    python: str
    words: list[Word]
    presence: str
    doc: str


class Entry(NamedTuple):
    name: str
    kind: str
    is_root: bool
    doc: str
    words: list[Word]
    note: str
    headings: tuple[str, ...]
    rows: list[Row]
    example: str
    users: list[str]


def entries(
    catalog: ir.Catalog,
    examples: Mapping[str, list[str]],
    *,
    links: Mapping[str, Links],
) -> list[Entry]:
    """``examples`` are valid JSON texts by type, the best first."""
    users: dict[str, list[str]] = {name: [] for name in catalog.declarations}
    for name in catalog.declarations:
        for used in catalog.uses(name):
            users[used].append(name)
    return [
        _entry(catalog, declaration)._replace(
            example=_example(examples.get(name, [])), users=users[name]
        )
        for name, declaration in catalog.declarations.items()
    ]


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _example(texts: list[str]) -> str:
    short = [text for text in texts if len(text) <= _LONGEST_EXAMPLE] or texts
    return (
        json.dumps(json.loads(short[0]), indent=2, ensure_ascii=False) if short else ""
    )


def _entry(catalog: ir.Catalog, declaration: ir.Declaration) -> Entry:
    name, shape = declaration.name, declaration.shape
    entry = Entry(
        name, "alias", declaration.is_root, declaration.doc, [], "", (), [], "", []
    )
    match shape:
        case ir.Struct() | ir.DataVariant():
            rows = [_field(catalog, name, field) for field in declaration.fields]
            headings = ("Wire name", "Python", "Type", "Null or omitted")
            return entry._replace(
                kind="struct",
                note=_note(shape, declaration.struct or shape),
                headings=headings,
                rows=rows,
            )
        case ir.UnitEnum():
            members = zip(
                shape.values,
                catalog.python.members[name].values(),
                shape.docs,
                strict=True,
            )
            rows = [
                Row(_json(value), member, [], "", doc) for value, member, doc in members
            ]
            note = (
                "Any other string is kept."
                if shape.is_open
                else "Any other value is refused."
            )
            note = _further_names(shape.aliases, shape.other) + (
                "" if shape.other is not None else note
            )
            kind = "open enum" if shape.is_open else "enum"
            return entry._replace(
                kind=kind, note=note, headings=("Wire value", "Python"), rows=rows
            )
        case ir.Enum():
            rows = _variants(catalog, shape, "")
            aliases = [(alias, v.name) for v in shape.variants for alias in v.aliases]
            return entry._replace(
                kind="union",
                note=_further_names(aliases, shape.other),
                headings=("Chosen by", "Variant"),
                rows=rows,
            )
    return entry._replace(
        kind="variant" if declaration.is_class else "alias", words=_words(shape)
    )


def _note(struct: ir.Record, body: ir.Record) -> str:
    unknown_keys = (
        "kept in `extra`"
        if body.extra
        else "refused" if body.denies_unknown else "ignored"
    )
    inside = (
        ""
        if body is struct
        else f"The fields stand under the key {_json(struct.fields[0].key)}. "
    )
    note = f"{inside}Keys are written in this order. Unknown keys are {unknown_keys}."
    for group in body.groups if isinstance(body, ir.Struct) else ():
        keys = ", ".join(f"`{key}`" for key in group.keys)
        note += (
            f" The keys {keys} form an optional group: all are left out, and read as"
            " None, unless those of them that are required are there and valid."
        )
    return note


def _further_names(
    aliases: Iterable[tuple[str, ir.Scalar | None]], other: ir.Scalar | None
) -> str:
    """Return the sentences on an enum's aliases and its catch-all."""
    text = "".join(f"`{_json(a)}` is read as `{_json(name)}`. " for a, name in aliases)
    return text + (
        "" if other is None else f"Any unknown variant is read as `{_json(other)}`."
    )


def _presence(catalog: ir.Catalog, field: ir.Field, is_required: bool) -> str:
    presence, takes_null = field.presence, catalog.takes_null(field.shape)
    if presence.has_dynamic_default:
        return "optional; Rust fills in a new value each time"
    if presence.missing == "unset":
        return "optional; absent (`UNSET`) differs from null"
    if presence.missing == "refuse" or (is_required and not takes_null):
        return "required; may be null" if takes_null else "required"
    if presence.missing == "default":
        return f"defaults to `{_json(presence.default)}`"
    if presence.skip == "always" or presence.direction == "to-rust":
        return "optional"
    if presence.skip in ("never", "equal") and takes_null:
        return "optional; written as null"
    return "optional; omitted when unset" + ("" if takes_null else ", never null")


def _field(catalog: ir.Catalog, owner: str, field: ir.Field) -> Row:
    direction, skip = field.presence.direction, field.presence.skip
    is_required = direction == "to-rust" and field.presence.is_required
    presence = _presence(catalog, field, is_required)
    if skip in ("empty", "default"):
        presence += f"; omitted when {skip}"
    elif skip == "equal":
        presence += f"; omitted when `{_json(field.presence.skipped)}`"
    presence += _DIRECTIONS[direction]
    for alias in field.aliases:
        how = "Rust writes it as" if alias == field.rust_key else "also read as"
        presence += f"; {how} `{alias}`"
    return Row(
        field.key or '""',
        catalog.python.attributes[owner][field.key],
        _words(field.shape),
        presence,
        field.doc,
    )


def _variants(catalog: ir.Catalog, shape: ir.Shape, how: str) -> list[Row]:
    """``how`` says what has selected ``shape`` in the enums around it."""
    if not isinstance(shape, ir.Enum):
        doc = catalog[shape.name].doc if isinstance(shape, ir.Ref) else ""
        summary = doc.partition("\n")[0]
        return [Row(how or "first that fits", "", _words(shape), "", summary)]
    rows = []
    for variant in shape.variants:
        selectors = filter(None, (how, _selector(shape, variant)))
        rows += _variants(catalog, variant.shape, ", ".join(selectors))
    return rows


def _selector(enum: ir.Enum, variant: ir.Variant) -> str:
    name = _json(variant.name)
    match enum.tagging:
        case ir.Internal() | ir.Adjacent():
            return f"{_json(enum.tag)}: {name}"
        case ir.External():
            return name if variant.is_unit else f"{{{name}: …}}"
        case ir.Untagged():
            return ""
    assert_never(enum.tagging)


def _words(shape: ir.Shape) -> list[Word]:
    rules = [f"{k}: {v}" for k, v in shape.rules if k in _SHOWN_RULES]
    return _plain_words(shape) + ([Word(f" ({', '.join(rules)})")] if rules else [])


def _plain_words(shape: ir.Shape) -> list[Word]:
    match shape:
        case ir.Ref():
            return [Word(shape.name, is_link=True)]
        case ir.Option():
            return [*_words(shape.inner), Word(" | null")]
        case ir.List():
            noun = f"{_ORDERS[shape.set_order]}set" if shape.set_order else "array"
            return [Word(f"{noun} of "), *_words(shape.item)]
        case ir.Map():
            keys = (
                [Word(" by "), *_plain_words(shape.key)] if shape.has_typed_keys else []
            )
            keys = [Word(" by integer")] if isinstance(shape.key, ir.Int) else keys
            noun = f"{_ORDERS[shape.order]}map"
            return [Word(noun), *keys, Word(" of "), *_words(shape.value)]
        case ir.Tuple():
            items = [
                word for item in shape.items for word in (Word(", "), *_words(item))
            ]
            return [Word("["), *items[1:], Word("]")]
        case ir.Constant():
            return [Word(" | ".join(map(_json, shape.values)))]
        case ir.Int():
            span = shape.low, shape.high
            width = _WIDTH_NAMES.get(span, f"integer, {shape.low} to {shape.high}")
            return [Word(f"{width}, not 0" if shape.is_non_zero else width)]
        case ir.Float():
            return [Word(f"f{shape.bits}")]
        case ir.Str():
            return [Word("string that Rust parses" if shape.is_opaque else "string")]
        case ir.Native():
            forms = {"Duration": "{secs, nanos}", "RawValue": "any JSON"}
            return [Word(f"{forms.get(shape.type.kind, 'string')} ({shape.rust})")]
        case ir.Bool():
            return [Word("boolean")]
        case ir.Null():
            return [Word("null")]
        case ir.Json():
            return [Word("any JSON")]
        case ir.Struct() | ir.DataVariant() | ir.Enum():
            return [Word("object")]
    assert_never(shape)
