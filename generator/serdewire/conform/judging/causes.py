"""The causes of a mismatch, and the likely fix for each."""

from __future__ import annotations

from ... import ir
from ...samples.sites import Site
from ..report import Difference

_LEARN = "run `serdewire learn`, or "

# Each of these causes has two fixes. The first is for an input that only Python
# refuses, and the second for one that only the testee refuses.
_VERDICTS = {
    "missing-key": (
        f"The testee can do without this key: {_LEARN}give it a default.",
        "The testee needs a key that the schema does not: add it, and to `required`.",
    ),
    "null": (
        "The testee takes null here: make the property nullable.",
        "The testee refuses null here: take null out of the property's type.",
    ),
    "repeated-key": (
        "The testee forgives a repeated key: accept that, with a reason.",
        "The testee refuses this key twice: add it to the properties.",
    ),
    "unknown-key": (
        f"The testee takes keys that the schema refuses: add them, {_LEARN}open the object.",
        f"The testee refuses this key: rename it, {_LEARN}set additionalProperties to false.",
    ),
    "number-range": (
        "The testee takes a wider or other number: change the format or the bounds.",
        "The testee takes a narrower number: change the format or the bounds.",
    ),
    "variant": (
        "The testee knows a value that the schema does not: add it, "
        f"{_LEARN}set x-serde alias or other.",
        "The testee does not know this value: rename or remove it, or close the enum.",
    ),
    "type": (
        "The testee takes a value here that the schema does not: check the type and the key's name.",
        "The testee refuses this value: check the type, or add the rule that it breaks. "
        f"For a string that Rust parses, {_LEARN}set x-serde with or from_str.",
    ),
    "swallowed": (
        "The testee drops or replaces a bad value: check the key's name, or accept that. "
        f"For a catch-all variant or a flattened Option, {_LEARN}set x-serde other or flatten_option.",
        "",
    ),
    "text": (
        "The testee reads text that serde_json would refuse.",
        "The testee refuses text that serde_json would read.",
    ),
}
_VALUES = {
    "skip-rule": f"Only one side leaves this key out: {_LEARN}change x-serde skip_serializing_if.",
    "default": f"A missing key reads differently: {_LEARN}change its default, or set x-serde dynamic_default.",
    "extra-keys": f"Only one side keeps unknown keys: {_LEARN}change additionalProperties.",
    "new-field": "The testee writes a key that the schema lacks: add it, or rename one. "
    f"If it goes one way, {_LEARN}set x-serde skip_deserializing or rename.",
    "lost-field": "The testee drops this key: rename it, remove it, or change its skip rule. "
    f"If it goes one way, {_LEARN}set x-serde skip_serializing or rename.",
    "lost-data": "Python does not keep this part of what the testee wrote: add it to the "
    "schema, or widen its type.",
    "one-way": "The testee does not read or write this key as the schema says.",
    "set": f"The items are the same, apart from order and repeats: {_LEARN}set x-serde "
    "collection to the set's Rust type. For a set of an enum, check its x-serde order.",
    "value": "The value changes on one side: check the type, its width and the variants' order.",
}
_BYTES = {
    "key-order": f"Fields are written in another order: {_LEARN}set x-serde order or flatten.",
    "map-order": f"A map's keys come in another order: {_LEARN}set x-serde collection to the map's Rust type. "
    "For serde_json's own Map or Value, set preserve_order as the service has it.",
    "spelling": "The same value is spelled differently: check integer against number.",
}
# These come from how serde_json was built. Each is reported once, and does not fail.
NOTES = {
    "float-parser": "serde_json's default parser can miss a float's last digit: turn on "
    'its feature "float_roundtrip" in the service.',
    "float-exponent": "serde_json before 1.0.147 writes 1e16 for 1e+16, which is the "
    "same number: upgrade it in the service if the bytes matter.",
}
# Rust does not read back what it wrote. Each is reported once for a place, and does not fail.
CRATE_FAULTS = {
    "unreadable-output": "Rust refuses what it wrote here.",
    "changed-output": "Rust changes what it wrote here, when it reads it.",
    "shadowed-variant": "Rust reads what it wrote as an earlier variant, and loses data. "
    "Python does the same.",
    "repeated-output": "Rust writes a key twice here.",
}
HARMLESS = NOTES | CRATE_FAULTS
UNCHECKED = "unchecked"
CAUSES = (*_VERDICTS, *_VALUES, *_BYTES, *HARMLESS, UNCHECKED)
UNREADABLE = (
    f"The testee writes what it cannot read itself: {_LEARN}set x-serde "
    "skip_serializing, skip_deserializing or rename. If it is a skip rule that leaves "
    "out a required field, add #[serde(default)] in Rust."
)
ONLY_READ = 'The testee writes this form: remove x-serde only = "read" from it.'
OTHER_MEANING = (
    "The testee reads this otherwise than the input from which Python wrote it: widen "
    "the hand-written type here, so that Python keeps all of it."
)
DOUBLE_OPTION = (
    f"The testee tells null from a missing key: {_LEARN}set x-serde double_option."
)
LIBRARY_TYPE = (
    f"The testee parses this value and writes it anew: {_LEARN}set x-serde with or "
    "from_str."
)


def difference(
    cause: str,
    root: str,
    sites: list[Site],
    key: str | None = None,
    by_testee: bool = False,
) -> Difference:
    """Describe a difference at the last of ``sites``, or at its member ``key``."""
    if cause in _VERDICTS:
        level, fix = "verdict", _VERDICTS[cause][by_testee]
    elif cause in NOTES:
        level, fix = "value" if cause == "float-parser" else "bytes", NOTES[cause]
    elif cause in CRATE_FAULTS:
        level, fix = "crate", CRATE_FAULTS[cause]
    else:
        level, fix = "value" if cause in _VALUES else "bytes", (_VALUES | _BYTES)[cause]
    shape = sites[-1].shape
    if isinstance(shape, ir.Record) and key is not None:
        place = shape.by_key[key].place if key in shape.by_key else shape.place
        return Difference(level, cause, f"{shape.name}.{key}", place, fix)
    concerns_whole_type = cause in (
        "key-order",
        "extra-keys",
        "unknown-key",
        "variant",
        "missing-key",
    )
    if concerns_whole_type and isinstance(shape, ir.Record | ir.UnitEnum):
        return Difference(level, cause, shape.name, shape.place, fix)
    for site in reversed(sites):
        if site.owner and site.field:
            at = f"{site.owner.name}.{site.field.key}"
            return Difference(level, cause, at, site.field.place, fix)
        if site.owner:
            return Difference(level, cause, site.owner.name, site.owner.place, fix)
    return Difference(level, cause, root, sites[0].declared.place, fix)


def as_cause(cause: str, found: Difference) -> Difference:
    """Return a difference of two values under another such cause."""
    return found._replace(cause=cause, fix=_VALUES[cause])
