"""``oneOf`` and ``anyOf``: options, enums, and serde's four ways of tagging."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import takewhile

from .. import ir
from ..common.limits import MULTIPLIED_VARIANTS
from ..errors import Place, SerdewireError
from ..schemas.nodes import Node
from . import by_hand, names, scalars, structs
from .context import Context, Naming
from .lossless import implied_kinds, is_surely_closed
from .rules import opaque, rules_of, shaping_unions
from .variant_names import VariantNames, variant_names
from .view import SHAPING, Pick, Union, View, common_kinds, is_closed

_KIND_LABELS = {"array": "List", "string": "Text"}


def lower_union(context: Context, view: View, naming: Naming) -> ir.Shape | None:
    """Lower the first open union of a view. Others multiply into its variants."""
    unions = shaping_unions(context, view)
    if len(unions) > 1 or view.picks:
        counter = ("variants", view.parts[0])
        context.memo[counter] = made = (
            context.memo.get(counter, 0) * bool(view.picks) + 1
        )
        if max(made, math.prod(len(u.branches) for u in unions)) > MULTIPLIED_VARIANTS:
            raise SerdewireError(
                view.parts[0].place,
                f"these unions multiply into more than {MULTIPLIED_VARIANTS} variants, "
                "the limit; nest some under a property instead of flattening them",
            )
    lowering = _Lowering(context, view, unions)
    shape = lowering.lower(naming)
    if shape is None or not lowering.is_bare:
        return shape
    return by_hand.with_short_forms(context, shape, unions[0].branches, naming)


def untagged(
    shapes: Iterable[ir.Shape], place: Place, is_exclusive: bool = False
) -> ir.Enum:
    variants = tuple(ir.Variant(None, shape) for shape in shapes)
    return ir.Enum(ir.Untagged(is_exclusive), variants, place=place)


class _Lowering:
    def __init__(self, context: Context, view: View, unions: list[Union]) -> None:
        self.context, self.view, self.union = context, view, unions[0]
        self.place = self.union.node.place
        outer = view.kinds
        self.own = {branch: View((branch,)) for branch in self.union.branches}
        self.branches = [
            branch
            for branch, own in self.own.items()
            if own.kinds != []
            and not by_hand.is_short_form(branch)
            and (outer is None or own.kinds is None or common_kinds(own.kinds, outer))
        ]
        # Where nothing beside the union shapes the value, each branch stands alone.
        self.is_bare = (
            len(unions) == 1
            and not (view.picks or view.required or view.has(SHAPING))
            and not view.has_shaping_annotation
            and all(self._stands_alone(self.own[b], outer) for b in self.branches)
        )
        self.rules = rules_of(context, view.nodes) if self.is_bare else ()

    def _stands_alone(self, own: View, outer: list[str] | None) -> bool:
        if outer is None or own.kinds is None:
            return outer is None or bool(shaping_unions(self.context, own))
        return set(own.kinds) <= set(common_kinds(own.kinds, outer))

    def lower(self, naming: Naming) -> ir.Shape | None:
        branches = [b for b in self.branches if self.own[b].kinds != ["null"]]
        if not branches:
            return (
                ir.Null(place=self.place, rules=self.rules) if self.branches else None
            )
        if len(branches) == len(self.branches):
            return self._without_null(branches, naming)
        is_untagged = len(branches) > 1 and not self._enum_values(branches)[0]
        if (
            naming.definition
            and is_untagged
            and len(self._tagged(branches)[1]) < len(branches)
        ):
            return self._choice(self.branches, naming)  # Null is a unit variant.
        inner = self._without_null(branches, naming.inside_option())
        if inner is None or isinstance(inner, ir.Option):
            return inner or ir.Null(place=self.place)
        return ir.Option(inner, place=self.place)

    def _without_null(self, branches: list[Node], naming: Naming) -> ir.Shape | None:
        values, is_open = self._enum_values(branches)
        if values:
            return scalars.constants(
                self.context, self.view, naming, values, is_open=is_open
            )
        lone_variant = len(self.own) == 1 and not self.own[branches[0]].surface[0].ref
        if len(branches) == 1 and not (
            lone_variant and (self._tagged(branches)[1] or self._keyed(branches))
        ):
            shape = self._branch(Pick(self.union, branches[0]), naming)
            return shape and replace(shape, rules=shape.rules + self.rules)
        return self._choice(branches, naming)

    def _enum_values(self, branches: list[Node]) -> tuple[list[scalars.Allowed], bool]:
        """Return the values of a unit enum, if that is what this is, and its openness."""
        lists = {
            branch: scalars.allowed_values(self.context, branch) for branch in branches
        }
        values = [item for items in lists.values() for item in items or ()]
        others = [self.own[branch] for branch in branches if lists[branch] is None]
        if not others:
            # Named enums stay types of their own.
            named = any(node.ref for b in branches for node in self.own[b].surface)
            return ([] if named else values), False
        is_open = all(isinstance(item.value, str) for item in values) and all(
            (own.kinds or self.view.kinds) == ["string"]
            and not rules_of(self.context, own.nodes)
            and not own.open_unions
            for own in others
        )
        return (values if is_open else []), is_open

    def _choice(self, branches: list[Node], naming: Naming) -> ir.Shape | None:
        # A choice inside a variant needs no name: it nests in the outer one.
        nests = naming.suffix == "Variant" and bool(self.view.picks)
        if not nests:
            self.context.claim(naming)
        key, leading = self._tagged(branches)
        options: list[ir.Shape | None] = []
        if leading:
            options.append(self._by_tag(key, leading, naming))
        elif leading := self._keyed(branches):
            options.append(self._by_key(leading, naming))
        elif "other" in self.union.node.serde:
            message = "x-serde other needs a tag, and this union has none; remove it"
            raise SerdewireError(self.place, message)
        rest = branches[len(leading) :]
        for branch, label in zip(rest, self._labels(rest), strict=True):
            options.append(self._variant(Pick(self.union, branch), naming, label))
        if (
            self.context.lossless
            and not self.view.picks
            and self.view.declared_kinds is None
        ):
            options += self._other_values(branches)
        found = [option for option in options if option is not None]
        if not found:
            return None
        choice = self._first_of(found)
        rules = self.rules + (self._exclusivity(branches) if rest else ())
        choice = replace(choice, rules=choice.rules + rules)
        return choice if nests else self.context.declare(naming, choice, self.view)

    def _other_values(self, branches: list[Node]) -> list[ir.Shape]:
        """Return a variant for the JSON types that a branch with no ``type`` lets pass."""
        implied = [implied_kinds(self.context, self.own[branch]) for branch in branches]
        kinds = {kind for some in implied for kind in some or ()}
        if self.view.kinds is not None:
            kinds.update(self.view.kinds)
        return [ir.Json(tuple(sorted(kinds)), place=self.place)] if kinds else []

    def _first_of(self, shapes: list[ir.Shape]) -> ir.Shape:
        is_exclusive = self.union.keyword == "oneOf"
        return (
            shapes[0]
            if len(shapes) == 1
            else untagged(shapes, self.place, is_exclusive)
        )

    def _exclusivity(self, branches: list[Node]) -> tuple[ir.Rule, ...]:
        """``oneOf`` refuses a value that meets two branches, where serde takes it."""
        kinds = [self.own[branch].kinds or ["any", "any"] for branch in branches]
        flat = [kind.replace("integer", "number") for some in kinds for kind in some]
        if self.union.keyword == "anyOf" or len(set(flat)) == len(flat):
            return ()
        rule = opaque(self.context, self.union.node, "oneOf")
        return (rule._replace(keyword="exclusive"),)

    def _tagged(self, branches: list[Node]) -> tuple[str, list[Node]]:
        """Return the tag, and the leading branches that it tells apart."""
        best: tuple[int, str, list[Node]] = (0, "", [])
        for key, value in self.own[branches[0]].tags.items():
            if self.context.lossless and type(value) is int:
                continue  # 1.0 meets such a tag too, so the variants are tried in turn.
            has_key = [key in self.own[branch].tags for branch in branches]
            run = branches[: [*has_key, False].index(False)]
            values = {repr(self.own[branch].tags[key]) for branch in run}
            unhashed = {self.own[branch].tags[key] for branch in run}  # true is not 1
            if len(values) == len(unhashed) > best[0] and (
                len(values) > 1 or len(run) == 1
            ):
                best = len(values), key, run
        return best[1:]

    def _by_tag(
        self, key: str, branches: list[Node], naming: Naming
    ) -> ir.Shape | None:
        content = self._content_key(key, branches)
        cases: dict[ir.Scalar, list[ir.Shape]] = {}
        for branch in branches:
            value = self.own[branch].tags[key]
            pick = Pick(self.union, branch, tag=key, content=content)
            label = str(value) if isinstance(value, str) else f"{key} {value}"
            if shape := self._variant(pick, naming, label):
                cases.setdefault(value, []).append(shape)
        if not cases:
            return None
        own = {self.own[branch].tags[key]: branch for branch in branches}
        further = self._variant_names(own, key)
        variants = tuple(
            ir.Variant(value, self._first_of(shapes), aliases=further.aliases_of(value))
            for value, shapes in cases.items()
        )
        other = further.other if further.other in cases else None
        share_a_tag = any(shapes[1:] for shapes in cases.values())
        rules = self._exclusivity(branches) if share_a_tag else ()
        tagging = ir.Internal(key) if content is None else ir.Adjacent(key, content)
        return ir.Enum(tagging, variants, other, place=self.place, rules=rules)

    def _variant_names(
        self, branches: Mapping[ir.Scalar, Node | None], tag: str | None = None
    ) -> VariantNames:
        further = variant_names([self.union.node], branches, tag)
        if further.aliases or further.other is not None:
            self.context.variant_names[self.union.node] = further
        return further

    def _content_key(self, tag: str, branches: list[Node]) -> str | None:
        """Return the key beside the tag, if the enum is adjacently tagged.

        An internally tagged enum whose variants share one field has the same schema,
        so one variant with content is not proof enough unless ``x-serde`` says so.
        """
        keys = Counter(k for b in branches for k in self.own[b].properties if k != tag)
        tagging = self.union.node.serde.get("tagging")
        if len(keys) != 1 or tagging == "internal" or self.context.lossless:
            return None
        [(key, count)] = keys.items()
        return key if count > 1 or tagging == "adjacent" else None

    def _variant_key(self, branch: Node) -> str | None:
        own = self.own[branch]
        is_one_key = len(own.properties) == 1 and list(own.required) == list(
            own.properties
        )
        if not is_one_key or own.open_unions or any(node.ref for node in own.surface):
            return None
        is_variant = any(map(is_closed, own.nodes)) or self.union.keyword == "oneOf"
        if self.context.lossless:
            is_variant = is_surely_closed(own) and not own.all("patternProperties")
        return next(iter(own.properties)) if is_variant else None

    def _units(self, branch: Node) -> list[scalars.Allowed]:
        values = scalars.allowed_values(self.context, branch) or []
        return values if all(isinstance(item.value, str) for item in values) else []

    def _keyed(self, branches: list[Node]) -> list[Node]:
        """Return the leading branches that form an externally tagged enum."""
        run = list(
            takewhile(
                lambda b: self._variant_key(b) is not None or self._units(b), branches
            )
        )
        keys = [key for key in map(self._variant_key, run) if key is not None]
        return run if keys and len(set(keys)) == len(keys) else []

    def _by_key(self, branches: list[Node], naming: Naming) -> ir.Shape | None:
        units: dict[str, ir.Shape | None] = {}
        keys: dict[str, ir.Shape | None] = {}
        schemas: dict[ir.Scalar, Node | None] = {}
        is_flat = False
        for branch in branches:
            key, own = self._variant_key(branch), self.own[branch]
            schemas |= {} if key is None else {key: branch}
            if key is None:
                for value, node in self._units(branch):
                    schemas[value] = node
                    inner = self._naming(node or Node(branch.place), naming, value)
                    unit = ir.UnitVariant(
                        (value,), self.context.claim(inner), place=branch.place
                    )
                    units[value] = self.context.declare(inner, unit, own)
            elif self.is_bare and any(map(is_closed, own.nodes)):
                keys[key] = self._data_variant(
                    own, key, self._naming(branch, naming, key)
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
            ir.Variant(name, shape, group is units, further.aliases_of(name))
            for group in (units, keys)
            for name, shape in group.items()
            if shape
        )
        rules = self._exclusivity(branches) if is_flat else ()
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
        else:
            inner = context.lower(content, naming.child("Value"))
        if inner is None:
            return None
        rules = rules_of(context, own.nodes, "object")
        variant = ir.DataVariant(
            name, key, inner, place=own.parts[0].place, rules=rules
        )
        return context.declare(naming, variant, own)

    def _labels(self, branches: list[Node]) -> list[str]:
        """Label untagged variants by a property that only they have, or else by kind."""
        counts = Counter(key for b in branches for key in self.own[b].properties)
        labels: list[str] = []
        for position, branch in enumerate(branches, 1):
            own = self.own[branch]
            keys = [*own.required, *own.properties]
            wishes = [self.context.names.get(n.ref) for n in own.surface if n.ref]
            wishes += [key for key in keys if counts[key] == 1] + keys
            if shaping_unions(self.context, own) and not self.is_bare:
                wishes.append("")
            wishes += [_KIND_LABELS.get(kind, kind) for kind in own.kinds or ["Plain"]]
            free = (wish for wish in wishes if wish is not None and wish not in labels)
            labels.append(next(free, f"Variant {position}"))
        return labels

    def _naming(self, branch: Node, naming: Naming, label: str | None) -> Naming:
        owner = naming.name or naming.wanted
        chosen = names.chosen(branch, names.RESERVED_TYPES, is_type=True)
        if chosen and self.is_bare and self.union.node in self.view.surface:
            wanted = chosen
        elif label is None and not (chosen or branch.get("title")):
            wanted = owner
        else:
            wanted = names.variant_name(
                owner, chosen or branch.get("title"), label or ""
            )
        schemas = (*naming.schemas, *self.view.parts)
        return Naming(wanted, suffix="Variant", schemas=schemas)

    def _variant(self, pick: Pick, naming: Naming, label: str) -> ir.Shape | None:
        is_selected = pick.tag is not None or pick.key is not None
        return self._branch(
            pick,
            self._naming(pick.branch, naming, label if is_selected else label or None),
        )

    def _branch(self, pick: Pick, naming: Naming) -> ir.Shape | None:
        if not self.is_bare:
            return self.context.lower(self.view.pick(pick), naming)
        # The pick stays only to say which key selects the branch.
        picks = (pick,) if pick.tag is not None or pick.key is not None else ()
        return self.context.lower(View((pick.branch,), picks), naming)
