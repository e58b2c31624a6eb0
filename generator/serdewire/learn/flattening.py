"""Finding the fields of a struct that belong to a flattened ``Option<Struct>``."""

from __future__ import annotations

from ..samples import trees
from ..samples.trees import GONE
from .experiments import Experiment
from .objects import REFUSED, Sample


def learn_flattened_options(sample: Sample) -> Experiment[bool]:
    """A fault in one key of a flattened Option makes all of its keys vanish.

    Return whether there is any such Option.
    """
    context, struct = sample.context, sample.struct
    optional = [field for field in sample.fields if not field.presence.is_required]
    if (
        len(optional) < 2
        or struct.denies_unknown
        or ("groups", struct.name) in context.observations.finished
    ):
        return False
    full = sample.base | {
        f.key: context.values.full(f.shape, levels=1) for f in optional
    }
    faults = [
        (field.key, value)
        for field in optional
        for value in (GONE, *context.mistyped(field.shape))
    ]
    faulty = [trees.put(full, (key,), value) for key, value in faults]
    whole, *outputs = yield from sample.ask([full, *faulty])
    if whole is REFUSED:
        return False
    keys = [key for key in whole if key in (field.key for field in optional)]
    lost = {
        (key, value is GONE): [k for k in keys if k not in output]
        for (key, value), output in zip(faults, outputs, strict=True)
        # If a required key is lost too, it was another variant that read the input.
        if output is not REFUSED and whole.keys() - output.keys() <= set(keys)
    }
    groups: list[dict[str, list[str]]] = []
    for (key, _), members in sorted(lost.items(), key=lambda item: -len(item[1])):
        is_new = all(set(members).isdisjoint(g["properties"]) for g in groups)
        if len(members) > 1 and key in members and is_new:
            required = [k for k in members if lost.get((k, True)) == members]
            groups.append({"properties": members, "required": required})
    if not groups:
        return False
    context.observations.add(struct.place, "flatten_option", groups)
    context.observations.finished.add(("groups", struct.name))
    return True
