"""What every shape has, and the two shapes that only stand for another."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ..errors import Place
from .custom import CustomRule
from .rules import Rule

if TYPE_CHECKING:
    from .shapes import Shape

R = TypeVar("R", bound=CustomRule)


@dataclass(frozen=True, eq=False, kw_only=True)
class BaseShape:
    """A shape's place in a schema, and the validator's rules that stand there."""

    place: Place = field(default=Place(), repr=False)
    rules: tuple[Rule, ...] = ()

    def children(self) -> tuple[Shape, ...]:
        return ()

    def walk(self) -> Iterator[Shape]:
        """Yield this shape and all inside it, without following references."""
        yield cast("Shape", self)
        for child in self.children():
            yield from child.walk()

    def rule(self, keyword: str) -> list[Any]:
        """Return every value that the rules give ``keyword``."""
        return [rule.value for rule in self.rules if rule.keyword == keyword]

    def with_rules(self, more: Iterable[Rule]) -> Shape:
        """Return a copy that has further rules."""
        plain = cast(BaseShape, self.plain)
        changed = replace(plain, rules=(*plain.rules, *more))
        return self.with_plain(cast("Shape", changed))

    @property
    def plain(self) -> Shape:
        """This shape without any ``Custom`` around it."""
        return cast("Shape", self)

    @property
    def custom_rules(self) -> tuple[CustomRule, ...]:
        """The rules that stand around ``plain``, the outermost first."""
        return ()

    def custom(self, kind: type[R]) -> R | None:
        """Return the outermost of the custom rules that is of one kind."""
        return next((r for r in self.custom_rules if isinstance(r, kind)), None)

    def with_plain(self, plain: Shape) -> Shape:
        """Return another shape inside the custom rules of this one."""
        for rule in reversed(self.custom_rules):
            plain = Custom(plain, rule)
        return plain


@dataclass(frozen=True, eq=False)
class Ref(BaseShape):
    """A use of the type that is declared under ``name``."""

    name: str


@dataclass(frozen=True, eq=False)
class Custom(BaseShape):
    """A shape, and one rule that hand-written Rust adds to it.

    It has the Python type of ``inner``, and also its place and the validator's rules.
    """

    inner: Shape
    custom_rule: CustomRule
    place: Place = field(init=False, repr=False)
    rules: tuple[Rule, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "place", self.inner.place)
        object.__setattr__(self, "rules", self.inner.rules)

    def children(self) -> tuple[Shape, ...]:
        return (self.inner,)

    @property
    def plain(self) -> Shape:
        return self.inner.plain

    @property
    def custom_rules(self) -> tuple[CustomRule, ...]:
        return self.custom_rule, *self.inner.custom_rules
