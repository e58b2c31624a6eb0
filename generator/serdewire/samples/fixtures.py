"""Choosing the fixtures of a type: its probes, and which of them meet its schema."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import permutations
from random import Random
from typing import Any

from .. import ir
from ..common.limits import FIXTURE_EFFORT
from ..runtime import Codec
from ..runtime.cases import Case
from ..runtime.probes import ALWAYS_KEPT, Probe, Recipe, expand, make_cases, valid_cases
from . import strings, trees
from .probes import Probes
from .repair import Repairer

_REPAIR_TRIES = 300
_RANDOM_TRIES = 20
_CHEAP_UNION = 8  # An untagged enum with more variants than this is slow to decode.
# An alias gets this many times less effort, since its target has all the fixtures.
_ALIAS_SHARE = 30


class Fixtures:
    def __init__(self, catalog: ir.Catalog) -> None:
        self.probes = Probes(catalog)
        self._catalog = catalog
        self._string_rules: dict[tuple[Any, ...], bool] = {}
        may_be_invalid = {
            name
            for name, declaration in catalog.declarations.items()
            if any(map(self._may_break_a_rule, declaration.shape.walk()))
        }
        self._may_be_invalid = catalog.users_of(may_be_invalid)
        self._widest: dict[str, int] = {}
        for group in catalog.groups:
            enums = [
                s for n in group if isinstance(s := catalog[n].shape.plain, ir.Enum)
            ]
            widths = [len(enum.variants) for enum in enums if enum.is_untagged]
            widths += [self._widest.get(u, 0) for n in group for u in catalog.uses(n)]
            self._widest.update(dict.fromkeys(group, max([_CHEAP_UNION, *widths])))

    def of(self, name: str, codec: Codec[Any]) -> list[Case]:
        """Return the cases that a package's ``fixtures`` module gives for a type."""
        return make_cases(name, codec, self.recipe(name, codec))

    def recipe(self, name: str, codec: Codec[Any]) -> Recipe:
        """Return what a package stores. The slow validator runs only if a probe may fail it."""
        effort = FIXTURE_EFFORT * _CHEAP_UNION // self._widest[name]
        if isinstance(self._catalog[name].shape, ir.Ref):
            effort //= _ALIAS_SHARE
        is_named = self._catalog[name].is_named
        plan = self.probes.plan(name) if is_named else self.probes.short_plan(name)
        recipe = Recipe(plan, effort)
        if name not in self._may_be_invalid and not self._catalog[name].examples:
            probes = (probe for probe in expand(recipe.plan) if not probe.is_fault)
            if any(valid_cases(name, codec, probes, effort)):
                return recipe
        return recipe._replace(valid=list(self._validated(name, codec, recipe)))

    def _validated(
        self, name: str, codec: Codec[Any], recipe: Recipe
    ) -> Iterator[int | Probe]:
        """Yield the position of each valid probe, or the probe as it was repaired."""
        repairer = Repairer(self.probes, name, codec, _REPAIR_TRIES, recipe.effort)
        tried, has_one = set(), False

        def repaired(probe: Probe) -> Probe | None:
            value = repairer.repair(probe.value, probe.path)
            if value is trees.GONE:
                return None
            found = probe if value is probe.value else Probe(probe.kind, value)
            is_usable = has_one or any(valid_cases(name, codec, [found], 0))
            return found if is_usable else None

        examples = [Probe("example", value) for value in self._catalog[name].examples]
        for position, probe in enumerate(expand(recipe.plan)):
            if repairer.is_spent and probe.kind not in ALWAYS_KEPT:
                break
            if not probe.is_fault and (text := repairer.text(probe.value)) not in tried:
                tried.add(text)
                if found := repaired(probe):
                    has_one = True
                    yield position if found is probe else found
        for probe in examples:
            if repairer.text(probe.value) not in tried and (found := repaired(probe)):
                has_one = True
                yield found
        shape, values, rng = self._catalog[name].shape, self.probes.values, Random(0)
        for _ in range(_RANDOM_TRIES if values.sizes.has_value(shape) else 0):
            if has_one or repairer.is_spent:
                return
            if found := repaired(Probe("random", values.random(shape, rng))):
                has_one = True
                yield found

    def _may_break_a_rule(self, shape: ir.Shape) -> bool:
        """Tell whether a probe, as encoding writes it, might not meet the schema."""
        if isinstance(shape, ir.Custom):  # The shape inside it is looked at too.
            return self._has_examples_under_rules(shape)
        if isinstance(shape, ir.Str) and shape.rules:
            whole = self._catalog.with_custom_rules(shape)
            key = shape.rules, shape.examples, whole.custom(ir.HandWritten) is None
            if key not in self._string_rules:
                wishes = ("", "text", strings.AWKWARD, *shape.examples)
                samples = (strings.like(whole, wish) for wish in wishes)
                self._string_rules[key] = not all(
                    strings.fits(shape, s) for s in samples
                )
            return self._string_rules[key] or not strings.has_only_string_rules(shape)
        for field in shape.fields if isinstance(shape, ir.Struct) else ():
            presence = field.presence
            if presence.is_required and presence.skip != "never":
                return True
            if presence.default is not None and not self._is_safe_default(field):
                return True
        if isinstance(shape, ir.Enum) and shape.rule("exclusive"):
            if self._has_separate_variants(shape):
                return any(rule.keyword != "exclusive" for rule in shape.rules)
        return bool(shape.rules)

    def _has_examples_under_rules(self, shape: ir.Custom) -> bool:
        """Examples are the author's, so they may break a rule that our own samples keep."""
        rule = shape.custom_rule
        if (
            not isinstance(rule, ir.HandWritten)
            or rule.is_from_str
            or not rule.examples
        ):
            return False
        return any(
            part.rules or (isinstance(part, ir.Ref) and part.name in self._with_rules)
            for part in shape.walk()
        )

    @cached_property
    def _with_rules(self) -> set[str]:
        """The types that hold a rule of the validator, at any depth."""
        declarations = self._catalog.declarations.values()
        return self._catalog.users_of(
            {d.name for d in declarations if any(s.rules for s in d.shape.walk())}
        )

    def _has_separate_variants(self, enum: ir.Enum) -> bool:
        """Tell whether each variant requires a key that each other one never writes."""
        variants = list(map(self._catalog.resolve, enum.children()))
        structs = [v for v in variants if isinstance(v, ir.Struct) and not v.extra]
        return len(structs) == len(variants) and all(
            any(
                field.presence.is_required
                and not field.is_one_way
                and written.by_key.keys().isdisjoint((field.key, *field.aliases))
                for field in other.fields
            )
            for written, other in permutations(structs, 2)
        )

    def _is_safe_default(self, field: ir.Field) -> bool:
        """A default is the author's, so it may break a rule that our own samples keep."""
        default, shape = field.presence.default, self._catalog.resolve(field.shape)
        if isinstance(default, str):
            options = self.probes.sites.alternatives(shape)
            return all(strings.fits(option, default) for option in options)
        return not any(isinstance(value, str) for _, value in trees.nodes(default))
