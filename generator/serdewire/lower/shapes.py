"""Deciding which shape a schema has."""

from __future__ import annotations

from .. import ir
from ..errors import Place
from ..schemas.nodes import Node
from . import arrays, hand_written, library_types, lossless, names, scalars, structs
from .context import Context, Naming
from .rules import only_narrows, opaque, rules_of, shaping_unions
from .unions import lower_union
from .view import SHAPING, UNIONS, Union, View

# Containers deeper or wider than this get an alias, so that annotations stay short.
_INLINE_DEPTH, _INLINE_WIDTH = 5, 16


class Shapes:
    """Lowers views, each once, so that recursion ends and inline types are shared."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.context.lower = self._lower
        self._waiting = {
            definition.node: definition for definition in context.definitions
        }
        self._running: dict[View, Naming] = {}
        self._done: dict[View, ir.Shape | None] = {}

    def define_all(self) -> None:
        for node in sorted(self._waiting, key=self.context.names.__getitem__):
            self._define(node)

    def _define(self, node: Node) -> None:
        if node not in self._waiting:
            return
        name, view = self.context.names[node], View((node,))
        naming = Naming(name, name=name, definition=self._waiting.pop(node))
        shape = self._shape(view, naming)
        if shape and (direction := self.context.apply([node], "only")):
            self.context.add_rule(shape, naming, ir.Only(direction))

    def _lower(self, view: View, naming: Naming) -> ir.Shape | None:
        if (reference := self._reference(view)) is not None:
            return reference
        # Inline types are named by the definition that they stand in, not by one
        # that flattens it.
        for node in view.nodes:
            self._define(node.owner)
        if view in self._done and naming.name is None:
            return self._done[view]
        if view in self._running and naming.definition is None:
            running = self._running[view]
            running.is_referred_to = True
            again = ir.Ref(self.context.claim(running), place=view.parts[0].place)
            return ir.Option(again) if running.is_nullable else again
        self._running[view] = naming
        shape = self._shape(view, naming)
        self._running.pop(view, None)
        self._done[view] = shape
        return shape

    def _shape(self, view: View, naming: Naming) -> ir.Shape | None:
        """Lower a view anew. Whatever is merged with a hand-written node is so too."""
        if naming.definition and (reference := self._reference(view)):
            return self._finish(view, naming, reference)
        shape = self._finish(view, naming, self._classify(view, naming))
        # What stands outside a picked branch has its rule around the whole union.
        own = View((view.picks[-1].branch,)) if view.picks else view
        rule = hand_written.rule_of(self.context, view, own.nodes)
        return shape and hand_written.with_rule(self.context, shape, naming, rule)

    def _finish(
        self, view: View, naming: Naming, shape: ir.Shape | None
    ) -> ir.Shape | None:
        """Declare an alias where something already refers to its name."""
        context = self.context
        if naming.name is not None and naming.name not in context.declarations:
            if shape is None:
                if naming.definition is None and not naming.is_referred_to:
                    return None
                shape = context.untyped(
                    view.parts[0].place, "no value meets this", (ir.NO_VALUE,)
                )
            return context.declare(naming, shape, view)
        if shape and (_depth(shape) > _INLINE_DEPTH or _width(shape) > _INLINE_WIDTH):
            return context.declare(naming, shape, view)
        return shape

    def _reference(self, view: View) -> ir.Shape | None:
        """Return a reference, if the view only points at a schema and narrows it."""
        shape = self._plain_reference(view)
        rule = shape and hand_written.rule_of(self.context, view, view.surface)
        return ir.Custom(shape, rule) if shape and rule else shape

    def _plain_reference(self, view: View) -> ir.Shape | None:
        context, surface = self.context, view.surface
        targets = {node.ref for node in surface if node.ref}
        is_merged = any(pick.branch not in view.parts for pick in view.picks)
        if len(targets) != 1 or is_merged or any(map(self._changes_shape, surface)):
            return None
        if view.has_shaping_annotation:
            return None
        [target] = targets
        if View((target,)).kinds == []:
            return None
        rules = rules_of(context, surface)
        if (
            any("type" in node for node in surface)
            and view.kinds != View((target,)).kinds
        ):
            rules += tuple(opaque(context, n, "type") for n in surface if "type" in n)
        place = view.parts[0].place
        if target in context.names:
            return ir.Ref(context.names[target], place=place, rules=rules)
        self._define(target.owner)
        label = str(target.path[-1])
        inner = Naming(context.names[target.owner] + names.pascal(label))
        shape = self._lower(View((target,)), inner)
        return shape and shape.with_rules(rules)

    def _changes_shape(self, node: Node) -> bool:
        """Tell whether a node beside a ``$ref`` does more than add rules to it."""
        unions = [Union(node, keyword) for keyword in UNIONS if keyword in node]
        return (
            "required" in node
            or not SHAPING.isdisjoint(node.keywords)
            or not all(only_narrows(self.context, union) for union in unions)
        )

    def _classify(self, view: View, naming: Naming) -> ir.Shape | None:
        context = self.context
        if naming.definition:
            for node in view.nodes:
                self._define(node.owner)
        place = view.picks[-1].branch.place if view.picks else view.parts[0].place
        if view.kinds == []:
            return None
        if view.values is not None:
            allowed = [scalars.Allowed(value) for value in view.values]
            return scalars.constants(context, view, naming, allowed)
        if shaping_unions(context, view):
            return lower_union(context, view, naming)
        kinds = [kind for kind in view.kinds or () if kind != "null"]
        is_nullable = "null" in (view.kinds or ())
        if view.kinds != ["null"] and (
            library := library_types.recognise(context, view, kinds, place)
        ):
            return ir.Option(library, place=place) if is_nullable else library
        if view.kinds is None:
            rules = rules_of(context, view.nodes)
            rules += tuple(
                opaque(context, n, "required") for n in view.nodes if "required" in n
            )
            if any(rule.keyword != "format" for rule in rules):
                return context.untyped(
                    place, "rules with no type have no serde shape", rules
                )
            return ir.Json(place=place, rules=rules)
        if (
            context.lossless
            and not view.picks
            and lossless.implied_kinds(context, view)
        ):
            context.claim(naming)
            shapes = [self._of_kind(view, naming.child(k), k, place) for k in kinds]
            return lossless.with_other_values(
                context, view, naming, list(filter(None, shapes)), place
            )
        if not is_nullable:
            return self._of_kinds(view, naming, kinds, place)
        inner = (
            self._of_kinds(view, naming.inside_option(), kinds, place)
            if kinds
            else None
        )
        return ir.Option(inner, place=place) if inner else ir.Null(place=place)

    def _of_kinds(
        self, view: View, naming: Naming, kinds: list[str], place: Place
    ) -> ir.Shape | None:
        if len(kinds) == 1:
            return self._of_kind(view, naming, kinds[0], place)
        self.context.claim(naming)
        shapes = [
            self._of_kind(view, naming.child(kind), kind, place) for kind in kinds
        ]
        variants = tuple(ir.Variant(None, shape) for shape in shapes if shape)
        if not variants:
            return None
        enum = ir.Enum(ir.Untagged(), variants, place=place)
        return self.context.declare(naming, enum, view)

    def _of_kind(
        self, view: View, naming: Naming, kind: str, place: Place
    ) -> ir.Shape | None:
        context = self.context
        match kind:
            case "boolean":
                return ir.Bool(place=place, rules=rules_of(context, view.nodes, kind))
            case "integer":
                return scalars.integer(context, view, place)
            case "number":
                return scalars.number(context, view, place)
            case "string":
                return scalars.string(context, view, place)
            case "array":
                return arrays.array(context, view, naming, place)
        return structs.lower_object(context, view, naming, place)


def _depth(shape: ir.Shape) -> int:
    shape = shape.plain
    if isinstance(shape, ir.Enum):
        return 0
    return 1 + max(map(_depth, shape.children()), default=0)


def _width(shape: ir.Shape) -> int:
    """Count the items that an annotation would spell out."""
    if isinstance(shape, ir.Tuple):
        return sum(map(_width, shape.items))
    return (
        1
        if isinstance(shape, ir.Enum)
        else max(map(_width, shape.children()), default=1)
    )
