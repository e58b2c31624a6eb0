"""The differences from serde that we keep on purpose. docs/mapping.md lists them."""

from __future__ import annotations

from typing import Any

from .. import ir
from ..runtime import Codec, DecodeError
from ..runtime.cases import Case
from ..runtime.parsing import parse
from ..samples import trees
from ..samples.sites import Site, Sites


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
    value = site.value
    for option in sites.alternatives(site.declared):
        if isinstance(option, ir.Record) and isinstance(value, list):
            if not isinstance(written, list):
                return True
        elif isinstance(option, ir.Constant) and _is_wrapped(value, option.values):
            if not isinstance(written, dict):
                return True
        elif isinstance(option, ir.Int) and option.low < -(2**63):
            if value == trees.Raw("-0"):  # Only i128 reads this.
                return True
        elif (
            isinstance(option, ir.Enum)
            and option.tag is not None
            and isinstance(value, dict)
        ):
            tag, names = value.get(option.tag), [v.name for v in option.variants]
            is_index = type(tag) is int and tag not in names
            if is_index or _is_wrapped(tag, names):
                if isinstance(trees.get(written, (option.tag,)), str):
                    return True
    is_tag = site.field is not None and site.field.is_tag
    return is_tag and type(value) is int and isinstance(written, str)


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
            if site.shape.rules:
                return True
    return False
