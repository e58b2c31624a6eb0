"""Finding what Python loses or changes of a value that Rust wrote.

The gate and ``extract`` both judge by this, so a draft that passes one passes the other.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .. import ir
from . import trees
from .sites import Site, Sites
from .trees import GONE, Path

_ANY = ir.Json()


def losses(sites: Sites, shape: ir.Shape, written: Any, kept: Any) -> list[Path]:
    """Return the paths in the tree ``written`` at which ``kept`` lacks or changes data.

    ``kept`` is the tree of what Python writes after reading ``written``. If Python read
    it but may not send it, pass GONE: then only the keys that no field holds are lost.
    Pass ``DecodedSites``, so that a union's variant is the one that reads the value.

    The order of keys, the spelling of numbers and a key that Python adds are no loss.
    Nor is what the schema declares: the order of a set, a second name of a field or a
    variant, a form that Rust only writes, and a key that Rust does not read. Where a
    union takes the variant that loses least, neither is a key that a skip rule leaves out.
    """
    if trees.same(written, kept):
        return []
    return list(_lost(sites, sites.along(shape, written, ())[0], kept))


def _lost(
    sites: Sites, site: Site, kept: Any, is_chosen: bool = False
) -> Iterator[Path]:
    """``is_chosen`` holds inside a variant that Rust may not have chosen too."""
    value = site.value
    if trees.same(value, kept) or _is_short_form(sites, site):
        return
    is_chosen = is_chosen or sites.keeps_most(site.declared)
    if isinstance(value, dict) and (kept is GONE or isinstance(kept, dict)):
        yield from _lost_members(sites, _with_pythons_tag(sites, site), kept, is_chosen)
    elif isinstance(value, list) and (kept is GONE or isinstance(kept, list)):
        yield from _lost_items(sites, site, kept, is_chosen)
    elif kept is not GONE and not _is_other_name(sites, site.declared, value, kept):
        yield site.path


def _members(sites: Sites, site: Site) -> list[Site]:
    """Return every member of a container. One that has no shape counts as any JSON."""
    known = {member.path[-1]: member for member in sites.inside(site)}
    return [
        known.get(key) or Site((*site.path, key), item, _ANY, _ANY)
        for key, item in trees.members(site.value)
    ]


def _lost_members(
    sites: Sites, site: Site, kept: Any, is_chosen: bool
) -> Iterator[Path]:
    names = _python_names(sites, site.declared)
    if site.map:
        names |= _python_names(sites, site.map.key)
    for member in _members(sites, site):
        key, field = member.path[-1], member.field
        own_key = field.key if field else key
        found = (
            trees.get(kept, (k,)) for k in (names.get(own_key, own_key), own_key, key)
        )
        other = next((item for item in found if item is not GONE), GONE)
        if other is not GONE:
            yield from _lost(sites, member, other, is_chosen)
        elif member.declared is _ANY and isinstance(site.shape, ir.Record):
            yield member.path
        elif kept is GONE or _may_be_left_out(sites, member, is_chosen):
            yield from _lost(sites, member, GONE)
        else:
            yield member.path


def _with_pythons_tag(sites: Sites, site: Site) -> Site:
    """Return the site of a tagged variant under the name that Python writes for it."""
    for enum in sites.alternatives(site.declared):
        if isinstance(enum, ir.Enum) and (names := _python_names(sites, enum)):
            value = site.value
            if enum.tag is None and len(value) == 1:
                value = {names.get(key, key): item for key, item in value.items()}
            elif isinstance(tag := value.get(enum.tag), str):
                value = {**value, enum.tag: names.get(tag, tag)}
            if value != site.value:
                shape = sites.nearest_variant(site.declared, value)
                return site._replace(value=value, shape=shape)
    return site


def _lost_items(sites: Sites, site: Site, kept: Any, is_chosen: bool) -> Iterator[Path]:
    items = _members(sites, site)
    if kept is GONE:
        kept = [GONE] * len(items)
    if isinstance(site.shape, ir.List) and site.shape.set_order:
        texts = set(map(trees.to_text, (item for item in kept if item is not GONE)))
        for item in items:
            if trees.to_text(item.value) not in texts:
                if all(list(_lost(sites, item, other, is_chosen)) for other in kept):
                    yield item.path
    elif len(items) == len(kept):
        for item, other in zip(items, kept, strict=True):
            yield from _lost(sites, item, other, is_chosen)
    else:
        yield site.path


def _may_be_left_out(sites: Sites, member: Site, is_chosen: bool) -> bool:
    """Tell whether Python rightly leaves out a key that Rust wrote."""
    if member.field is None:
        return False
    if member.field.is_ignored or (is_chosen and member.field.presence.skip != "never"):
        return True
    # Rust writes Some(Value::Null) and Some(None) as null, which both sides read as None.
    options = sites.alternatives(member.declared)
    is_nested = sum(isinstance(option, ir.Option) for option in options) > 1
    holds_json = any(isinstance(option, ir.Json) for option in options)
    return member.value is None and (is_nested or holds_json)


def _is_short_form(sites: Sites, site: Site) -> bool:
    """Tell whether the schema says that Rust writes this value, and reads another for it."""
    return any(
        (
            trees.same(form.match, site.value)
            if form.path is None
            else not sites.takes_json_type(site.declared, site.value)
        )
        for option in sites.alternatives(site.declared)
        for rule in sites.custom_rules(site.declared, option)
        if isinstance(rule, ir.ShortForms)
        for form in rule.forms
        if form.only == "written"
    )


def _python_names(sites: Sites, shape: ir.Shape) -> dict[Any, Any]:
    """Return the name that Python writes for each variant that Rust writes by another."""
    return {
        name.serialize: name.deserialize
        for enum in sites.alternatives(shape)
        if isinstance(enum, ir.Enum | ir.UnitEnum)
        for name in enum.split_names
    }


def _is_other_name(sites: Sites, shape: ir.Shape, value: Any, kept: Any) -> bool:
    return (
        isinstance(value, str) and _python_names(sites, shape).get(value, GONE) == kept
    )
