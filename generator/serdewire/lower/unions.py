"""``oneOf`` and ``anyOf``: options, enums, and serde's four ways of tagging."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace

from .. import ir
from ..common.limits import MULTIPLIED_VARIANTS
from ..errors import SerdewireError
from ..schemas.nodes import Node
from ..schemas.openapi.flattening import is_flattened_none
from . import custom_reading, hand_written, names, scalars, structs
from .branches import Branches
from .context import Context, Naming
from .rules import rules_of, shaping_unions
from .variant_names import VariantNames, variant_names, with_skips
from .view import SHAPING, Pick, Union, View, is_closed


def lower_union(context: Context, view: View, naming: Naming) -> ir.Shape | None:
    """Lower the first union of a view in which no branch is picked yet.

    Each of its variants is then split again by the view's other unions.
    """
    unions = shaping_unions(context, view)
    if len(unions) > 1 or view.picks:
        _refuse_too_many_variants(context, view, unions)
    lowering = _Lowering(context, view, unions)
    shape = lowering.lower(naming)
    is_outermost = not view.picks and unions[0].node in view.surface
    if shape is None:
        return None
    branches = unions[0].branches
    if lowering.branches.is_bare or is_outermost:
        shape = custom_reading.with_short_forms(context, shape, branches, naming)
    return hand_written.with_directions_of_constants(context, shape, branches, naming)


def _refuse_too_many_variants(
    context: Context, view: View, unions: list[Union]
) -> None:
    """Count the unions that one schema splits into. A view with no picks starts anew."""
    counter = ("variants", view.parts[0])
    made = (context.memo.get(counter, 0) if view.picks else 0) + 1
    context.memo[counter] = made
    if max(made, math.prod(len(u.branches) for u in unions)) > MULTIPLIED_VARIANTS:
        raise SerdewireError(
            view.parts[0].place,
            f"these unions multiply into more than {MULTIPLIED_VARIANTS} variants, "
            "the limit; nest some under a property instead of flattening them",
        )


class _Lowering:
    """Builds the shape of the first of a view's ``unions``, and declares its variants."""

    def __init__(self, context: Context, view: View, unions: list[Union]) -> None:
        self.context, self.view, self.union = context, view, unions[0]
        self.place = self.union.node.place
        self.branches = Branches(context, view, unions)
        self.views = self.branches.views

    def lower(self, naming: Naming) -> ir.Shape | None:
        possible, rules = self.branches.possible, self.branches.rules
        branches = [b for b in possible if self.views[b].kinds != ["null"]]
        if not branches:
            return ir.Null(place=self.place, rules=rules) if possible else None
        if len(branches) == len(possible):
            return self._without_null(branches, naming)
        is_untagged = len(branches) > 1 and not self.branches.enum_values(branches)[0]
        if (
            naming.definition
            and is_untagged
            and len(self.branches.leading_tagged(branches)[1]) < len(branches)
        ):
            # In a named untagged enum, null is a unit variant and not an Option.
            return self._choice(possible, naming)
        inner = self._without_null(branches, naming.inside_option())
        if inner is None or isinstance(inner.plain, ir.Option):
            return inner or ir.Null(place=self.place)
        return ir.Option(inner, place=self.place)

    def _without_null(self, branches: list[Node], naming: Naming) -> ir.Shape | None:
        is_optional = len(branches) == 2 and is_flattened_none(branches[1])
        if is_optional and not shaping_unions(self.context, self.views[branches[0]]):
            # A flattened Option of a struct needs no variants: its fields are optional.
            return self._branch(Pick(self.union, branches[0]), naming)
        values, is_open = self.branches.enum_values(branches)
        if values:
            context, view = self.context, self.view
            shape = scalars.constants(context, view, naming, values, is_open=is_open)
            rule = hand_written.rule_of_branches(context, view, branches)
            return shape and hand_written.with_rule(context, shape, naming, rule)
        lone_variant = (
            len(self.views) == 1 and not self.views[branches[0]].surface[0].ref
        )
        if len(branches) == 1 and not (
            lone_variant
            and (
                self.branches.leading_tagged(branches)[1]
                or self.branches.leading_keyed(branches)
            )
        ):
            shape = self._branch(Pick(self.union, branches[0]), naming)
            only = hand_written.direction_of(branches[0])
            shape = shape and shape.with_rules(self.branches.rules)
            return shape and hand_written.with_rule(self.context, shape, naming, only)
        return self._choice(branches, naming)

    def _choice(self, branches: list[Node], naming: Naming) -> ir.Shape | None:
        # A union inside a variant needs no name, since it nests in the outer enum.
        nests = naming.suffix == "Variant" and bool(self.view.picks)
        if not nests:
            self.context.claim(naming)
        key, leading = self.branches.leading_tagged(branches)
        tagged = None
        if leading:
            tagged = self._tagged_enum(key, leading, naming)
        elif leading := self.branches.leading_keyed(branches):
            tagged = self._externally_tagged_enum(leading, naming)
        elif "other" in self.union.node.serde:
            message = "x-serde other needs a tag, and this union has none; remove it"
            raise SerdewireError(self.place, message)
        options = [ir.Variant(None, tagged) if tagged else None]
        rest = branches[len(leading) :]
        for branch, label in zip(rest, self.branches.labels(rest), strict=True):
            options.append(self._variant(Pick(self.union, branch), naming, label))
        if (
            self.context.lossless
            and not self.view.picks
            and self.view.declared_kinds is None
        ):
            others = self.branches.other_values(branches)
            options += [ir.Variant(None, shape) for shape in others]
        found = [option for option in options if option is not None]
        if not found:
            return None
        choice = self._first_of(found)
        rules = self.branches.rules + (
            self.branches.exclusivity(branches) if rest else ()
        )
        choice = choice.with_rules(rules)
        return choice if nests else self.context.declare(naming, choice, self.view)

    def _first_of(self, variants: list[ir.Variant]) -> ir.Shape:
        if len(variants) == 1 and variants[0].is_symmetric:
            return variants[0].shape
        keeps_most = any(
            hand_written.is_hand_written(node) or hand_written.is_never_read(node)
            for node in (self.union.node, *self.view.surface)
        )
        tagging = ir.Untagged(self.union.keyword == "oneOf", keeps_most)
        return ir.Enum(tagging, tuple(variants), place=self.place)

    def _tagged_enum(
        self, key: str, branches: list[Node], naming: Naming
    ) -> ir.Shape | None:
        """Return an internally or adjacently tagged enum, whose tag is ``key``."""
        content = self.branches.content_key(key, branches)
        cases: dict[ir.Scalar, list[ir.Variant]] = {}
        for branch in branches:
            value = self.views[branch].tags[key]
            pick = Pick(self.union, branch, tag=key, content=content)
            label = str(value) if isinstance(value, str) else f"{key} {value}"
            if variant := self._variant(pick, naming, label):
                cases.setdefault(value, []).append(variant)
        if not cases:
            return None
        by_value = {self.views[branch].tags[key]: branch for branch in branches}
        further = self._variant_names(by_value, key)
        variants = []
        for value, own in cases.items():
            variant = ir.Variant(None, self._first_of(own)) if own[1:] else own[0]
            variants.append(replace(variant, name=further.names[value]))
        other = further.other if further.other in cases else None
        share_a_tag = any(own[1:] for own in cases.values())
        rules = self.branches.exclusivity(branches) if share_a_tag else ()
        tagging = ir.Internal(key) if content is None else ir.Adjacent(key, content)
        return ir.Enum(tagging, tuple(variants), other, place=self.place, rules=rules)

    def _variant_names(
        self, branches: Mapping[ir.Scalar, Node | None], tag: str | None = None
    ) -> VariantNames:
        further = variant_names(
            [self.union.node], branches, tag, apply=self.context.apply
        )
        if further.aliases or further.other is not None:
            self.context.variant_names[self.union.node] = further
        return further

    def _externally_tagged_enum(
        self, branches: list[Node], naming: Naming
    ) -> ir.Shape | None:
        units: dict[str, ir.Variant | None] = {}
        keys: dict[str, ir.Variant | None] = {}
        schemas: dict[ir.Scalar, Node | None] = {}
        is_flat = False
        for branch in branches:
            key, own = self.branches.variant_key(branch), self.views[branch]
            schemas |= {} if key is None else {key: branch}
            if key is None:
                for value, node in self.branches.unit_values(branch):
                    schemas[value] = node
                    inner = self._naming(node or Node(branch.place), naming, value)
                    unit = ir.UnitVariant(
                        (value,), self.context.claim(inner), place=branch.place
                    )
                    declared = self.context.declare(inner, unit, own)
                    units[value] = self._as_variant(declared, node or branch)
            elif self.branches.is_bare and any(map(is_closed, own.nodes)):
                inner = self._naming(branch, naming, key)
                keys[key] = self._as_variant(
                    self._data_variant(own, key, inner), branch
                )
            else:
                is_flat = True
                keys[key] = self._variant(
                    Pick(self.union, branch, key=key), naming, key
                )
        further = self._variant_names(schemas)
        if further.other is not None and further.other not in units:
            message = (
                f"x-serde other names {further.other!r}, which is not a unit variant"
            )
            raise SerdewireError(self.place, message)
        variants = tuple(
            replace(variant, name=further.names[name], is_unit=group is units)
            for group in (units, keys)
            for name, variant in group.items()
            if variant
        )
        rules = self.branches.exclusivity(branches) if is_flat else ()
        enum = ir.Enum(
            ir.External(), variants, further.other, place=self.place, rules=rules
        )
        return enum if variants else None

    def _data_variant(self, own: View, key: str, naming: Naming) -> ir.Shape | None:
        """Lower ``{key: content}``. A struct's fields go straight on the class."""
        context, content = self.context, View(own.properties[key])
        name, place = context.claim(naming), content.parts[0].place
        is_struct = (
            content.kinds == ["object"]
            and not any(node.ref for node in content.surface)
            and not (content.open_unions or content.values)
            and (content.properties or not content.has(SHAPING))
            and not (context.lossless and content.declared_kinds is None)
        )
        inner: ir.Shape | None
        if is_struct:
            inner = structs.build(context, content, naming, place)
            inner = inner and self._if_hand_written(inner, content)
        else:
            inner = context.lower(content, naming.child("Value"))
        if inner is None:
            return None
        rules = rules_of(context, own.nodes, "object")
        variant = ir.DataVariant(
            name, key, inner, place=own.parts[0].place, rules=rules
        )
        return self._if_hand_written(context.declare(naming, variant, own), own)

    def _if_hand_written(self, shape: ir.Shape, view: View) -> ir.Shape:
        rule = hand_written.rule_of(self.context, view, view.nodes)
        return ir.Custom(shape, rule) if rule else shape

    def _naming(self, branch: Node, naming: Naming, label: str | None) -> Naming:
        owner = naming.name or naming.wanted
        chosen = names.chosen(branch, names.RESERVED_TYPES, is_type=True)
        if chosen and self.branches.is_bare and self.union.node in self.view.surface:
            wanted = chosen
        elif label is None and not (chosen or branch.get("title")):
            wanted = owner
        else:
            wanted = names.variant_name(
                owner, chosen or branch.get("title"), label or ""
            )
        schemas = (*naming.schemas, *self.view.parts)
        return Naming(wanted, suffix="Variant", schemas=schemas)

    def _variant(self, pick: Pick, naming: Naming, label: str) -> ir.Variant | None:
        is_selected = pick.tag is not None or pick.key is not None
        own = self._naming(pick.branch, naming, label if is_selected else label or None)
        return self._as_variant(self._branch(pick, own), pick.branch)

    def _as_variant(self, shape: ir.Shape | None, branch: Node) -> ir.Variant | None:
        """Return a branch's variant, which has no name yet, if the branch has a shape."""
        if shape and (only := hand_written.direction_of(branch)):
            shape = ir.Custom(shape, only)
        variant = ir.Variant(None, shape or ir.Null())
        variant = with_skips(variant, [branch], self.context.apply)
        return variant if shape else None

    def _branch(self, pick: Pick, naming: Naming) -> ir.Shape | None:
        if not self.branches.is_bare:
            return self.context.lower(self.view.pick(pick), naming)
        # The pick stays only to say which key selects the branch.
        picks = (pick,) if pick.tag is not None or pick.key is not None else ()
        return self.context.lower(View((pick.branch,), picks), naming)
