"""The checks of a user's mixins, which run as a package is imported."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from .model import Model

C = TypeVar("C", bound=type)

# Decoding fills in an empty instance, and a dataclass replaces the comparison.
_WITHOUT_EFFECT = {"__new__", "__init__", "__post_init__", "__eq__", "__hash__"}
_OURS = {name for name in vars(Model) if not name.startswith("_")} | {"_codec"}


@contextmanager
def importing_mixin(reference: str) -> Iterator[None]:
    """Say which setting an import comes from, if it fails."""
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f'cannot import the mixin "{reference}", which the setting mixins names: '
            f"{error}. A mixin's module must be on sys.path, and may import the "
            "generated package only inside functions or under TYPE_CHECKING."
        ) from error


def checked_mixin(mixin: object, reference: str) -> Callable[[C], C]:
    """Return a class decorator that refuses a mixin whose names the class would not honour."""
    if not isinstance(mixin, type):
        raise TypeError(f'the mixin "{reference}" is not a class')

    def check(cls: C) -> C:
        if problem := next(_problems(mixin, cls), None):
            raise TypeError(f'the mixin "{reference}" of {cls.__name__} {problem}')
        return cls

    return check


def _problems(mixin: Any, cls: type) -> Iterator[str]:
    users = [base for base in mixin.__mro__ if base not in Model.__mro__]
    names = {name for base in users for name in vars(base)}
    is_model = issubclass(cls, Model)
    own = {*cls.__annotations__, *getattr(cls, "__members__", ())}
    for name in sorted(names & own):
        kind = "field" if is_model else "member"
        yield f"defines {name}, which clashes with the {kind} of that name; rename it"
    if dataclasses.is_dataclass(mixin) and dataclasses.fields(mixin):
        yield "is a dataclass with fields, which decoding would not set; use properties"
    for name in sorted(names & (_OURS | _WITHOUT_EFFECT) if is_model else ()):
        yield f"defines {name}, which the generated class does not let it replace"
