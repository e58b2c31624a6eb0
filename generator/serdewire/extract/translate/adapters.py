"""Fields that name a well-known module in ``with``, or one of serde_with's adapters."""

from __future__ import annotations

from ..rust.model import Type
from ..rust.syntax import parse_type
from . import library
from .context import Context
from .drafts import Schema, annotate, array, not_one_item, nullable, tuple_of

# These change how a value is read, or nothing in JSON, and write it as the next does.
_WRAPPERS = ("DefaultOnError", "DefaultOnNull", "PickFirst", "Box", "Rc", "Arc")
_SAME = Type("opaque", ("_",))
_BYTES = ("Bytes", "BytesOrString", "BorrowCow", "Same", "_")


def is_double_option(module: str) -> bool:
    return module.replace(" ", "").endswith("rust::double_option")


def known_form(context: Context, rust: Type, module: str) -> Schema | None:
    """Return what ``with = module`` writes for a type, if the module is well known."""
    try:
        written = parse_type(module)
    except ValueError:
        return None
    if written.name == "As" and written.args:
        return _adapted(context, rust, written.args[0])
    if is_double_option(module) or written.name == "serde_bytes":
        return context.schema_of(rust)
    path = tuple(name for name in written.path if name != "option")
    found = None
    if path[-1:] == ("rfc3339",):
        found = library.instant("time::OffsetDateTime", "+01:00")
    elif path[-1:] and path[-1].startswith("ts_") and _holds(rust, "chrono::DateTime"):
        found = library.integer("i64")
    is_option = library.is_option(context.bare(rust))
    return nullable(found) if found and is_option else found


def likely_forms(context: Context, rust: Type) -> list[Schema]:
    """Return what people's own functions often write a number or bytes as."""
    rust = context.bare(rust)
    if library.is_option(rust):
        return likely_forms(context, rust.args[0])
    found = [_displayed(rust)]
    if library.key(rust) == "std::Vec" and rust.args[0].name == "u8":
        alphabets, paddings = ("Standard", "UrlSafe"), ("Padded", "Unpadded")
        found = [_base64([a, padding]) for a in alphabets for padding in paddings]
    return [schema for schema in found if schema]


def _holds(rust: Type, name: str) -> bool:
    return any(library.key(part) == name for part in rust.walk())


def _adapted(context: Context, rust: Type, adapter: Type) -> Schema | None:
    rust, name = context.bare(rust), adapter.name
    if name in _BYTES:
        return context.schema_of(rust) if context.has_serde(rust) else None
    if name in _WRAPPERS:
        inner = adapter.args[0] if adapter.args else _SAME
        return _adapted(context, rust, inner.args[0] if name == "PickFirst" else inner)
    if name == "DisplayFromStr":
        return _displayed(rust)
    if name == "Base64":
        return _base64([arg.name for arg in adapter.args])
    if name == "OneOrMany" and "PreferMany" not in (arg.name for arg in adapter.args):
        # One schema cannot stand in two places, since each is filled in by itself.
        one, item = (_adapted(context, rust.args[0], adapter.args[0]) for _ in range(2))
        return one and item and {"anyOf": [one, array(item) | not_one_item()]}
    if library.is_map(rust) and len(adapter.args) == 1:
        return _pairs(context, rust, adapter.args[0])
    return _adapted_inside(context, rust, adapter)


def _adapted_inside(context: Context, rust: Type, adapter: Type) -> Schema | None:
    """Return the schema of a container whose adapter has one adapter for each part."""
    held = library.contents(rust)
    is_container = (
        library.is_option(rust) or library.is_list(rust) or library.is_map(rust)
    )
    if not (is_container or rust.kind == "tuple") or len(adapter.args) < len(held):
        return None
    inside = [
        schema
        for part, its_adapter in zip(held, adapter.args, strict=False)
        if (schema := _adapted(context, part, its_adapter)) is not None
    ]
    if len(inside) < len(held):
        return None
    if rust.kind == "tuple":
        return tuple_of(inside)
    return library.schema_of(rust, lambda _: inside.pop(0))


def _pairs(context: Context, rust: Type, adapter: Type) -> Schema | None:
    """Return the schema of a map that is written as a list of pairs."""
    pair = _adapted(context, Type("tuple", args=rust.args[:2]), adapter)
    return pair and annotate(array(pair), collection=rust.name)


def _displayed(rust: Type) -> Schema | None:
    if rust.kind != "primitive":
        return None
    if rust.name == "bool":
        return library.opaque_string(["true", "false"])
    if rust.name[0] not in "iuf":
        return None
    return library.checked_string(
        f"DisplayFromStr<{rust.name.replace('size', '64')}>", "7"
    )


def _base64(options: list[str]) -> Schema | None:
    alphabet, padding = [*options, *["Standard", "Padded"][len(options) :]]
    if alphabet not in ("Standard", "UrlSafe"):
        return None
    if padding == "Unpadded":
        return library.checked_string(
            f"Base64<{alphabet}, Unpadded>", "+/8" if alphabet == "Standard" else "-_8"
        )
    if alphabet == "UrlSafe":
        return library.checked_string("Base64<UrlSafe>", "-_8=")
    return library.checked_string("Base64", "+/8=", contentEncoding="base64")
