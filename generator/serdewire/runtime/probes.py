"""Making a type's fixtures from its probes.

A probe is an input that tries one part of a type. Most are a small edit of one valid
value, so a package stores a plan of such edits, and makes the cases when they are asked
for. The codec says what each one is written back as, or where it is refused.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

from .cases import Case
from .codec import Codec
from .errors import DecodeError, EncodeError
from .trees import Path, put, to_text

LONGEST_FIXTURE = 50_000
ALWAYS_KEPT = ("smallest", "example")
"""The kinds of valid probe that are kept whatever their length."""


class Probe(NamedTuple):
    """A fault is an input that is meant to be refused. ``path`` is the part that it tries."""

    kind: str
    value: Any
    is_fault: bool = False
    path: Path = ()


class Edit(NamedTuple):
    """Puts each probe of ``plan`` at ``key`` in ``base``. ``kind`` renames the valid ones."""

    base: Any
    key: str | int
    plan: Plan
    kind: str = ""


Plan: TypeAlias = Probe | Edit | list["Plan"]


class Recipe(NamedTuple):
    """All that a package stores of one type's fixtures.

    ``effort`` is how many characters may be decoded for the valid ones, and again for
    the others. ``valid`` is None if every probe that decodes also meets the schema.
    Otherwise it lists those that do: by their position in the plan, or in full.
    """

    plan: Plan
    effort: int
    valid: list[int | Probe] | None = None


def expand(plan: Plan) -> Iterator[Probe]:
    """Yield the probes of a plan."""
    if isinstance(plan, Probe):
        yield plan
    elif isinstance(plan, Edit):
        for kind, value, is_fault, path in expand(plan.plan):
            kind = kind if is_fault else plan.kind or kind
            value = put(plan.base, (plan.key,), value)
            yield Probe(kind, value, is_fault, (plan.key, *path))
    else:
        for part in plan:
            yield from expand(part)


def split(recipe: Recipe) -> tuple[list[Probe], list[Probe]]:
    """Return the valid probes of a recipe, and its faults."""
    probes = list(expand(recipe.plan))
    valid = [probe for probe in probes if not probe.is_fault]
    if recipe.valid is not None:
        valid = [probes[p] if isinstance(p, int) else p for p in recipe.valid]
    return valid, [probe for probe in probes if probe.is_fault]


def make_cases(name: str, codec: Codec[Any], recipe: Recipe) -> list[Case]:
    """Return the valid cases, whose output is their input, and then the refused ones."""
    probes, faults = split(recipe)
    valid = list(valid_cases(name, codec, probes, recipe.effort))
    shortest = min((len(case.input) for case in valid), default=0)
    return valid + list(refused_cases(name, codec, faults, recipe.effort, shortest))


def written(codec: Codec[Any], text: str) -> str | None:
    """Return an input as encoding writes it, or None if decoding refuses it."""
    try:
        return codec.to_json(codec.from_json(text))
    except (DecodeError, EncodeError):
        return None


def valid_cases(
    name: str, codec: Codec[Any], probes: Iterable[Probe], effort: int
) -> Iterator[Case]:
    seen = set()
    for probe in probes:
        is_wanted = probe.kind in ALWAYS_KEPT
        if effort < 0 and not is_wanted:
            continue
        given = to_text(probe.value)
        text = written(codec, given)
        if text is None or text in seen:
            continue
        seen.add(text)
        effort -= len(text)
        if not is_wanted and len(text) > LONGEST_FIXTURE:
            continue
        # An untagged enum can read its own output as an earlier variant.
        if text == given or written(codec, text) == text:
            yield Case(name, probe.kind, text, text)


def refused_cases(
    name: str, codec: Codec[Any], faults: Iterable[Probe], effort: int, shortest: int
) -> Iterator[Case]:
    """No input costs less than ``shortest``, since decoding also fills in defaults."""
    seen = set()
    for probe in faults:
        # Faults of the whole value come last, and are always tried.
        if effort <= 0 and probe.path:
            continue
        if (text := to_text(probe.value)) not in seen:
            seen.add(text)
            effort -= max(len(text), shortest)
            try:
                codec.from_json(text)
            except DecodeError as error:
                yield Case(name, probe.kind, text, None, error.message, error.path)
