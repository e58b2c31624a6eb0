"""The differences from serde that we keep on purpose. docs/mapping.md lists them."""

from __future__ import annotations

import re
from collections import Counter
from decimal import Decimal
from typing import Any

from ... import ir
from ...runtime import Codec, DecodeError
from ...runtime.cases import Case
from ...runtime.custom_reading import UNSENT
from ...runtime.parsing import parse
from ...runtime.values import Repeated
from ...samples import trees
from ...samples.sites import Site, Sites
from ..report import Answer
from .alignment import names_in
from .claims import written_path

# The keys of Duration and of SystemTime.
_TIME_STRUCTS = ({"secs", "nanos"}, {"secs_since_epoch", "nanos_since_epoch"})


def is_never_written(
    sites: Sites, shape: ir.Shape, case: Case, tree: Any, written: Any
) -> bool:
    """Tell whether an input that the testee read is in a form that serde never writes."""
    try:
        parse(case.input)
    except DecodeError:
        # serde does not check the escapes or numbers in a value that it ignores.
        return tree is not trees.GONE and _ignores_the_malformed_value(tree, written)
    return any(
        _is_alternative_form(sites, site, trees.get(written, site.path))
        for site in sites.of(shape, tree)
    )


def _ignores_the_malformed_value(tree: Any, written: Any) -> bool:
    for path, value in trees.nodes(tree):
        if (
            not isinstance(value, dict | list)
            and trees.get(written, path) is trees.GONE
        ):
            try:
                parse(trees.to_text(value))
            except DecodeError:
                return True
    return False


def _is_alternative_form(sites: Sites, site: Site, written: Any) -> bool:
    if isinstance(site.shape, ir.LibraryType):
        if _is_exact_number(site.shape, site.value, written):
            return True
    if _is_tag_by_index(site) and isinstance(written, str):
        return True
    options = sites.alternatives(site.declared)
    return any(_is_other_form_of(option, site, written) for option in options)


def _is_tag_by_index(site: Site) -> bool:
    return site.field is not None and site.field.is_tag and type(site.value) is int


def _is_other_form_of(option: ir.Shape, site: Site, written: Any) -> bool:
    """Tell whether a value is one of serde's further spellings of a shape."""
    value = site.value
    if isinstance(option, ir.Record) and isinstance(value, list):
        return not isinstance(written, list)
    if isinstance(option, ir.Constant) and _is_wrapped(value, option.values):
        return not isinstance(written, dict)
    if isinstance(value, Repeated) and _repeats_flattened_variant(option, site):
        return True
    if isinstance(option, ir.Int) and option.low < -(2**63):
        return bool(value == trees.Raw("-0"))  # Only i128 reads this.
    if isinstance(option, ir.Enum) and option.tag is not None:
        is_named = isinstance(trees.get(written, (option.tag,)), str)
        return is_named and _has_unnamed_tag(option, value)
    return False


def _has_unnamed_tag(enum: ir.Enum, value: Any) -> bool:
    """Tell whether a tag holds a variant's index, or its name as ``{"V": null}``."""
    if enum.tag is None or not isinstance(value, dict):
        return False
    tag, names = value.get(enum.tag), [variant.key for variant in enum.variants]
    return (type(tag) is int and tag not in names) or _is_wrapped(tag, names)


def may_be_rare_spelling(sites: Sites, along: list[Site]) -> bool:
    """Tell whether Python may have refused a spelling that Rust reads but never writes.

    This is for a type that does not serialise, so that no output can confirm it.
    ``along`` are the sites down to the refusal.
    """
    site = along[-1]
    if isinstance(site.shape, ir.LibraryType):
        is_pair = site.shape.type.kind == "Duration" and isinstance(site.value, list)
        return is_pair or sites.takes_json_type(site.shape, site.value)
    if site.owner is not None and set(site.owner.by_key) in _TIME_STRUCTS:
        return type(site.value) is int
    return _is_tag_by_index(site) or any(
        isinstance(option, ir.Enum) and _has_unnamed_tag(option, site.value)
        for option in sites.alternatives(site.declared)
    )


def _repeats_flattened_variant(enum: ir.Shape, site: Site) -> bool:
    """serde takes the first key that names a flattened variant, and ignores a second."""
    if not (isinstance(enum, ir.Enum) and isinstance(enum.tagging, ir.External)):
        return False
    counts = Counter(key for key, _ in site.value.pairs)
    repeated = {key for key, count in counts.items() if count > 1}
    names = {variant.key for variant in enum.variants}
    return isinstance(site.shape, ir.Struct) and repeated <= names


def _is_exact_number(shape: ir.LibraryType, value: Any, written: Any) -> bool:
    """rust_decimal reads a JSON number as an f64, where we keep all of its digits."""
    if shape.type.kind != "Decimal" or not isinstance(written, str):
        return False
    if type(value) is int:
        return not -(2**63) <= value < 2**64
    return isinstance(value, trees.Raw) and (
        Decimal(value.text) != Decimal(repr(float(value.text)))
    )


def is_respelled_by_library(
    sites: Sites, shape: ir.Shape, tree: Any, refused_at: trees.Path, written: Any
) -> bool:
    """Tell whether Python refused a spelling that a library type reads but never writes.

    Examples are a decimal that must be rounded, and a second's worth of nanoseconds.
    """
    along = sites.along(shape, tree, refused_at)
    site, output = along[-1], trees.get(written, written_path(along))
    if site.path != refused_at or trees.same(site.value, output):
        return False
    if isinstance(site.shape, ir.LibraryType):
        if site.shape.type.kind == "Duration":
            return isinstance(site.value, list) and isinstance(output, dict)
        is_number = site.shape.type.kind == "Decimal" and type(site.value) in (
            int,
            trees.Raw,
        )
        return isinstance(output, str) and (isinstance(site.value, str) or is_number)
    is_nanos = site.owner is not None and set(site.owner.by_key) in _TIME_STRUCTS
    return is_nanos and type(site.value) is int and output == site.value % 10**9


def _is_wrapped(value: Any, names: Any) -> bool:
    """Tell whether this is a unit variant spelled ``{"V": null}``."""
    if not isinstance(value, dict) or len(value) != 1:
        return False
    [(name, content)] = value.items()
    return content in (None, {}) and name in names


def breaks_a_rule(sites: Sites, shape: ir.Shape, codec: Codec[Any], case: Case) -> bool:
    """Tell whether our validator refuses a scalar, as a Rust type such as Uuid would."""
    try:
        data = parse(case.input)
    except DecodeError:
        return False
    for violation in codec.validate(data):
        path = trees.path_of(data, violation.path)
        site = sites.along(shape, data, path)[-1]
        if site.path == path and isinstance(site.shape, ir.Str | ir.Int | ir.Float):
            # An example of an opaque string must be read, whatever else it breaks.
            if site.shape.rules and not sites.hand_written(site):
                return True
    return False


def has_name_that_only_rust_writes(
    sites: Sites, shape: ir.Shape, tree: Any, python: Any, refused_at: trees.Path
) -> bool:
    """Tell whether an input has a key or a variant's name that Python reads, but never sends to Rust.

    Such an input is Rust's own output, which Rust need not be able to read. ``python``
    is Python's output, or GONE if it refused the value at ``refused_at``.
    """
    for site in sites.of(shape, tree):
        if site.field and site.field.is_ignored:
            if site.field.is_tag and (
                site.value != site.field.tag_value
                or isinstance(trees.get(tree, site.path[:-1]), Repeated)
            ):
                return True  # Python checks the tag of a struct, which Rust ignores.
            if python is trees.GONE:
                if refused_at[: len(site.path)] == site.path:
                    return True
            elif site.owner and (site.owner.denies_unknown or site.owner.extra):
                if trees.get(python, site.path) is trees.GONE:
                    return True
        elif site.field and site.field.name.is_split:
            if site.path[-1] == site.field.name.serialize:
                return True
        for enum in sites.enums(site):
            written = {name.serialize for name in enum.split_names}
            read = {name.deserialize for name in enum.split_names}
            if not (written - read).isdisjoint(names_in(site.value, enum.tag)):
                return True
    return False


def lacks_key_that_rust_needs(sites: Sites, shape: ir.Shape, tree: Any) -> bool:
    """Tell whether a key is missing that Rust leaves out itself, so that Python reads it."""
    return any(
        field.stated.refuse_missing
        and site.value.keys().isdisjoint((field.key, *field.aliases))
        for site in sites.of(shape, tree)
        if isinstance(site.shape, ir.Struct) and isinstance(site.value, dict)
        for field in site.shape.fields
    )


def is_unwritable_variant(theirs: Answer) -> bool:
    """Tell whether Rust read an input, and failed only on a ``skip_serializing`` variant."""
    return bool(re.match(r"the enum variant \S+ cannot be serialized", theirs.error))


def is_unreadable_variant(ours: Answer, tree: Any, written: Any) -> bool:
    """Tell whether Rust read a ``skip_deserializing`` variant as another, its catch-all."""
    path = trees.path_of(tree, ours.path)
    is_kept = trees.same(trees.get(tree, path), trees.get(written, path))
    return ours.error.endswith(UNSENT) and not is_kept


def has_untried_string(sites: Sites, shape: ir.Shape, tree: Any) -> bool:
    """Tell whether a string or a map's key that only Rust can parse is none of its examples."""
    for site in sites.of(shape, tree):
        parts = [site]
        if site.map and isinstance(site.value, dict):
            own = site.shape.by_key if isinstance(site.shape, ir.Struct) else ()
            plain = sites.nearest_variant(site.map.key, "")
            keys = (key for key in site.value if key not in own)
            parts = [Site(site.path, key, site.map.key, plain) for key in keys]
        for part in parts:
            if isinstance(part.value, str) and (rule := sites.hand_written(part)):
                is_parsed = rule.is_from_str or part is not site
                examples = part.shape.examples if isinstance(part.shape, ir.Str) else ()
                if is_parsed and part.value not in map(str, rule.known or examples):
                    return True
    return False
