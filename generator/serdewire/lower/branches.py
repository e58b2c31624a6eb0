"""What the branches of a union have in common, which decides the kind of enum it is."""

from __future__ import annotations

from collections import Counter
from itertools import takewhile

from .. import ir
from ..schemas.nodes import Node
from ..schemas.openapi.flattening import is_flattened_none
from . import custom_reading, scalars
from .context import Context
from .lossless import implied_kinds, is_surely_closed
from .rules import rules_of, shaping_unions
from .view import SHAPING, Union, View, common_kinds, is_closed

_KIND_LABELS = {"array": "List", "string": "Text"}


class Branches:
    """Answers questions about the first of a view's ``unions``. It declares no type.

    ``views`` has a view of each branch by itself. ``possible`` lists the branches that
    some value can meet, apart from short forms. The union ``is_bare`` if nothing beside
    it shapes the value, so that each branch can be lowered alone.
    """

    def __init__(self, context: Context, view: View, unions: list[Union]) -> None:
        self.context, self.view, self.union = context, view, unions[0]
        self.place = self.union.node.place
        outer = view.kinds
        self.views = {branch: View((branch,)) for branch in self.union.branches}
        self.possible = [
            branch
            for branch, own in self.views.items()
            if own.kinds != []
            and not custom_reading.is_short_form(branch)
            and (outer is None or own.kinds is None or common_kinds(own.kinds, outer))
        ]
        self.is_bare = (
            len(unions) == 1
            and not (view.picks or view.required or view.has(SHAPING))
            and not view.has_shaping_annotation
            and all(self._stands_alone(self.views[b], outer) for b in self.possible)
        )
        self.rules = rules_of(context, view.nodes) if self.is_bare else ()

    def _stands_alone(self, own: View, outer: list[str] | None) -> bool:
        if outer is None or own.kinds is None:
            return outer is None or bool(shaping_unions(self.context, own))
        return set(own.kinds) <= set(common_kinds(own.kinds, outer))

    def enum_values(self, branches: list[Node]) -> tuple[list[scalars.Allowed], bool]:
        """Return the values if the branches form a unit enum, and whether it is open."""
        lists = {
            branch: scalars.allowed_values(self.context, branch) for branch in branches
        }
        values = [item for items in lists.values() for item in items or ()]
        others = [self.views[branch] for branch in branches if lists[branch] is None]
        if not others:
            # Named enums stay types of their own.
            named = any(node.ref for b in branches for node in self.views[b].surface)
            return ([] if named else values), False
        is_open = all(isinstance(item.value, str) for item in values) and all(
            (own.kinds or self.view.kinds) == ["string"]
            and not rules_of(self.context, own.nodes)
            and not own.open_unions
            and not own.has_shaping_annotation
            and not any(map(own.annotation, ("skip_serializing", "skip_deserializing")))
            for own in others
        )
        return (values if is_open else []), is_open

    def other_values(self, branches: list[Node]) -> list[ir.Shape]:
        """Return a variant for the JSON types that a branch with no ``type`` lets pass."""
        implied = [
            implied_kinds(self.context, self.views[branch]) for branch in branches
        ]
        kinds = {kind for some in implied for kind in some or ()}
        if self.view.kinds is not None:
            kinds.update(self.view.kinds)
        return [ir.Json(tuple(sorted(kinds)), place=self.place)] if kinds else []

    def exclusivity(self, branches: list[Node]) -> tuple[ir.Rule, ...]:
        """Return the rule that no value meets two branches, if one might.

        ``oneOf`` refuses such a value, where serde takes it.
        """
        kinds = [self.views[branch].kinds or ["any", "any"] for branch in branches]
        flat = [kind.replace("integer", "number") for some in kinds for kind in some]
        if self.union.keyword == "anyOf" or len(set(flat)) == len(flat):
            return ()
        return (self.context.rule("exclusive", self.union.node, ("oneOf",)),)

    def leading_tagged(self, branches: list[Node]) -> tuple[str, list[Node]]:
        """Return the tag, and the leading branches that it tells apart."""
        best: tuple[int, str, list[Node]] = (0, "", [])
        for key, value in self.views[branches[0]].tags.items():
            if self.context.lossless and type(value) is int:
                continue  # 1.0 meets such a tag too, so the variants are tried in turn.
            has_key = [key in self.views[branch].tags for branch in branches]
            run = branches[: [*has_key, False].index(False)]
            values = {repr(self.views[branch].tags[key]) for branch in run}
            # A dict takes true and 1 for one key, so such tags cannot select a variant.
            as_keys = {self.views[branch].tags[key] for branch in run}
            if len(values) == len(as_keys) > best[0] and (
                len(values) > 1 or len(run) == 1
            ):
                best = len(values), key, run
        return best[1:]

    def content_key(self, tag: str, branches: list[Node]) -> str | None:
        """Return the key beside the tag, if the enum is adjacently tagged.

        An internally tagged enum whose variants share one field has the same schema,
        so one variant with content is not proof enough unless ``x-serde`` says so.
        """
        keys = Counter(
            k for b in branches for k in self.views[b].properties if k != tag
        )
        tagging = self.union.node.serde.get("tagging")
        if len(keys) != 1 or tagging == "internal" or self.context.lossless:
            return None
        [(key, count)] = keys.items()
        return key if count > 1 or tagging == "adjacent" else None

    def variant_key(self, branch: Node) -> str | None:
        """Return the only key of a branch that is an externally tagged variant."""
        own = self.views[branch]
        is_one_key = len(own.properties) == 1 and list(own.required) == list(
            own.properties
        )
        if not is_one_key or own.open_unions or any(node.ref for node in own.surface):
            return None
        is_variant = any(map(is_closed, own.nodes)) or self.union.keyword == "oneOf"
        if self.context.lossless:
            is_variant = is_surely_closed(own) and not own.all("patternProperties")
        return next(iter(own.properties)) if is_variant else None

    def unit_values(self, branch: Node) -> list[scalars.Allowed]:
        """Return the names of the unit variants that a branch of strings lists."""
        values = scalars.allowed_values(self.context, branch) or []
        return values if all(isinstance(item.value, str) for item in values) else []

    def leading_keyed(self, branches: list[Node]) -> list[Node]:
        """Return the leading branches that form an externally tagged enum."""
        run = list(
            takewhile(
                lambda b: self.variant_key(b) is not None or self.unit_values(b),
                branches,
            )
        )
        keys = [key for key in map(self.variant_key, run) if key is not None]
        return run if keys and len(set(keys)) == len(keys) else []

    def labels(self, branches: list[Node]) -> list[str]:
        """Label untagged variants by a property that only they have, or else by kind."""
        if len(branches) == 2 and is_flattened_none(branches[1]):
            # The flattened enum's variants are named for the owner.
            return ["", "Plain"]
        counts = Counter(key for b in branches for key in self.views[b].properties)
        labels: list[str] = []
        for position, branch in enumerate(branches, 1):
            own = self.views[branch]
            keys = [*own.required, *own.properties]
            wishes = [self.context.names.get(n.ref) for n in own.surface if n.ref]
            wishes += [key for key in keys if counts[key] == 1] + keys
            if shaping_unions(self.context, own) and not self.is_bare:
                wishes.append("")
            wishes += [_KIND_LABELS.get(kind, kind) for kind in own.kinds or ["Plain"]]
            free = (wish for wish in wishes if wish is not None and wish not in labels)
            labels.append(next(free, f"Variant {position}"))
        return labels
