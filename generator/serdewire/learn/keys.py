"""Which keys of a struct Rust reads and writes, and under which names."""

from __future__ import annotations

import re
from typing import Any

from .. import ir
from ..runtime.trees import Twice
from ..samples import trees
from ..samples.routes import Route
from ..samples.trees import GONE
from ..samples.values import UNKNOWN_KEY
from .experiments import Context, Experiment, ask
from .fields import skippable_values
from .flattening import learn_flattened_options
from .objects import REFUSED, Sample, candidates, find_sample

_MISSING_OR_UNKNOWN = re.compile(r"(missing|unknown) field `([^`]*)`")
_WORDS = re.compile(r"[A-Z]?[a-z0-9]+|[A-Z]+(?![a-z])")
_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}

Trials = list[tuple[Any, Any]]
"""Values of one field that the testee read, each with the object that it then wrote."""


def learn_keys(
    context: Context, struct: ir.Struct, routes: list[Route]
) -> Experiment[None]:
    sample = yield from find_sample(context, struct, routes)
    if sample is None:
        yield from _learn_required_keys(candidates(context, struct, routes[:1])[1])
        return
    is_strict = yield from sample.is_strict()
    if is_strict and not struct.groups and (yield from learn_flattened_options(sample)):
        return  # The rest needs the flattened Options, so it waits for the next round.
    context.observations.finished.add(("keys", struct.name))
    fields = [f for f in sample.fields if f.presence.skip != "always"]
    tried = [
        (field, value)
        for field in fields
        for value in (
            *context.varied(field.shape, 1),
            *skippable_values(context.values, field)[:3],
        )
    ]
    changed = [sample.changed(field, value) for field, value in tried]
    plain, *outputs = yield from sample.ask([sample.base, *changed])
    if plain is REFUSED:
        return
    trials: dict[ir.Field, Trials] = {field: [] for field in fields}
    for (field, value), output in zip(tried, outputs, strict=True):
        trials[field] += [(value, output)] if output is not REFUSED else []
    new_keys = [key for key in plain if key not in (*struct.by_key, *sample.base)]
    for field in fields:
        if not any(field.key in output for _, output in trials[field]):
            if field.key not in plain:
                name = yield from _learn_unwritten(sample, field, trials[field], plain)
                new_keys = [key for key in new_keys if key != name]
                continue
        if is_strict:
            yield from _learn_unread(sample, field, trials[field])
    for key in new_keys if is_strict else ():
        yield from _learn_new_key(sample, key, plain[key])
    if struct.denies_unknown:
        yield from _learn_aliases(sample)


def _learn_unwritten(
    sample: Sample, field: ir.Field, trials: Trials, plain: dict[str, Any]
) -> Experiment[str | None]:
    """Explain a key that is never written. Return the name that takes its place, if any."""
    context, struct = sample.context, sample.struct
    for value, output in trials:
        for key in output.keys() - struct.by_key.keys() - sample.base.keys():
            others = [plain, *(other for _, other in trials)]
            if any(not trees.same(output[key], o.get(key, GONE)) for o in others):
                if _is_written_for(value, output[key], trials, key):
                    names = {"serialize": key, "deserialize": field.key}
                    context.observations.add(field.place, "rename", names)
                    return str(key)
    is_unit = isinstance(context.catalog.resolve(field.shape), ir.Null)
    if trials and not is_unit and not context.is_annotated(field, "skip_serializing"):
        faults = context.mistyped(field.shape) or [Twice(trials[0][0])]
        [reply] = yield from ask(sample.route, [sample.changed(field, faults[0])])
        # The schema's own writeOnly is enough, and keeps the field's annotation.
        if not reply.is_read and not field.skip_serializing:
            if not context.is_ambiguous(sample.route):
                context.observations.add(field.place, "skip_serializing", True)
    return None


def _is_written_for(value: Any, written: Any, trials: Trials, key: str) -> bool:
    """Tell whether ``key`` holds a field's value, perhaps with its defaults filled in."""
    by_value = {trees.to_text(v): trees.to_text(o.get(key)) for v, o in trials}
    return trees.same(value, written) or (
        isinstance(value, dict | list)
        and type(value) is type(written)
        and len(set(by_value.values())) > 1
    )


def _learn_unread(sample: Sample, field: ir.Field, trials: Trials) -> Experiment[None]:
    """Find out whether the testee writes a key without reading it."""
    context, key = sample.context, field.key
    echoed = {
        trees.to_text(v) for v, out in trials if trees.same(v, out.get(key, GONE))
    }
    if len(echoed) > 1 or context.is_annotated(field, "skip_deserializing"):
        return
    value = context.values.full(field.shape, levels=0)
    faults = [Twice(value), *context.mistyped(field.shape)]
    replies = yield from ask(sample.route, [sample.changed(field, v) for v in faults])
    is_ignored = all(sample.written(reply) is not REFUSED for reply in replies)
    is_unknown = replies[0].answer.error.startswith(f"unknown field `{key}`")
    if not is_ignored and not is_unknown:
        return
    # The schema may have the name that Rust writes, where Rust reads another.
    names = [*replies[0].expected("field"), *_other_spellings(key)]
    names = [name for name in names if name not in sample.struct.by_key]
    without = sample.changed(field, GONE)
    plain, *outputs = yield from sample.ask(
        [without, *(without | {n: value} for n in names)]
    )
    for name, output in zip(names, outputs, strict=True):
        if REFUSED not in (plain, output) and trees.same(value, output.get(key)):
            if not trees.same(value, plain.get(key)):
                rename = {"serialize": key, "deserialize": name}
                return context.observations.add(field.place, "rename", rename)
    _declare_unread(context, field)


def _declare_unread(context: Context, field: ir.Field) -> None:
    context.observations.reopen(field.place)  # It no longer matters what Rust parses.
    context.observations.add(field.place, "skip_deserializing", True)


def _other_spellings(key: str) -> list[str]:
    """Return a key as serde's ``rename_all`` rules would spell it."""
    words = [word.lower() for word in _WORDS.findall(key)]
    pascal, snake = "".join(map(str.capitalize, words)), "_".join(words)
    camel = pascal[:1].lower() + pascal[1:]
    return list(dict.fromkeys([snake, camel, pascal, "-".join(words), snake.upper()]))


def _learn_required_keys(sample: Sample) -> Experiment[None]:
    """Follow serde's errors, where a schema has only the keys that Rust writes."""
    struct, given, renames = sample.struct, dict(sample.base), {}
    dropped: list[str] = []
    for _ in range(2 * len(struct.fields)):
        [reply] = yield from ask(sample.route, [given])
        if not (error := _MISSING_OR_UNKNOWN.match(reply.answer.error)):
            break
        if error[1] == "unknown" and error[2] in given and error[2] in struct.by_key:
            dropped.append(error[2])
            del given[error[2]]
        elif error[1] == "missing" and error[2] not in struct.by_key:
            free = [f.key for f in sample.fields if f.key not in renames]
            free = [key for key in free if key in sample.base]
            alike = [key for key in free if error[2] in _other_spellings(key)]
            if not (keys := alike or dropped[-1:] or free):
                return
            # Where the spelling gives no hint, take the key whose value moves with it.
            tries = [
                trees.put(given, (k,), GONE) | {error[2]: sample.base[k]} for k in keys
            ]
            outputs = yield from sample.ask(tries)
            index = next((n for n, out in enumerate(outputs) if out is not REFUSED), 0)
            given, renames[keys[index]] = tries[index], error[2]
        else:
            return
    if not (renames or dropped) or (output := sample.written(reply)) is REFUSED:
        return
    observations = sample.context.observations
    for key in dict.fromkeys([*renames, *dropped]):
        place = struct.by_key[key].place
        if key in renames and trees.same(sample.base[key], output.get(key, GONE)):
            observations.add(
                place, "rename", {"serialize": key, "deserialize": renames[key]}
            )
        elif key not in renames and key in output:
            _declare_unread(sample.context, struct.by_key[key])


def _learn_new_key(sample: Sample, key: str, value: Any) -> Experiment[None]:
    """Add a property for a key that the testee writes, if it does not read it."""
    others: list[Any] = [[[]], "text", 7]
    tries = [sample.base | {key: other} for other in others]
    tries.append(trees.put(sample.base, (key,), Twice(value)))
    replies = yield from ask(sample.route, tries)
    for given, reply in zip(tries[:-1], replies, strict=False):
        if not sample.struct.extra and trees.same(
            given[key], trees.get(reply.value, (key,))
        ):
            if not trees.same(given[key], value):
                return
    is_unknown = (r.answer.error.startswith(f"unknown field `{key}`") for r in replies)
    is_ignored = (sample.written(reply) is not REFUSED for reply in replies)
    if all(is_unknown) or all(is_ignored):
        schema: dict[str, Any] = {"x-serde": {"skip_deserializing": True}}
        if type(value) in _JSON_TYPES:
            schema = {"type": _JSON_TYPES[type(value)], **schema}
        observations, place = sample.context.observations, sample.struct.place
        observations.add(place, "patch", {"properties": {key: schema}})
        why = f"added {key!r}, which only the testee writes; its type is a guess from one value"
        observations.leave_unsettled(place, why)


def _learn_aliases(sample: Sample) -> Experiment[None]:
    """A closed struct lists its aliases. Beside its own field, an alias is a duplicate."""
    context = sample.context
    [reply] = yield from ask(sample.route, [sample.base | {UNKNOWN_KEY: 1}])
    names = [n for n in reply.expected("field") if n not in sample.struct.by_key]
    tried = [(field, name) for field in sample.fields for name in names]
    values = {field: context.values.smallest(field.shape) for field in sample.fields}
    both = [sample.changed(f, values[f]) | {name: values[f]} for f, name in tried]
    replies = yield from ask(sample.route, both)
    aliases: dict[ir.Field, list[str]] = {}
    for (field, name), reply in zip(tried, replies, strict=True):
        if reply.answer.error.startswith(f"duplicate field `{field.key}`"):
            aliases.setdefault(field, []).append(name)
    for field, found in aliases.items():
        context.observations.add(field.place, "alias", found)
