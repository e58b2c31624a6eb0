"""What a package's ``fixtures`` module offers."""

from __future__ import annotations

import dataclasses
import typing
from typing import TYPE_CHECKING, Any, TypeVar, overload

from .bundled import cases, has_fixtures
from .cases import Case
from .package_codecs import PackageCodecs

if TYPE_CHECKING:  # Type checkers bring this module along, so it need not be installed.
    from typing_extensions import TypeForm  # pyright: ignore[reportMissingModuleSource]

T = TypeVar("T")


class Fixtures:
    """Finds a type's fixtures by its name or by the type itself."""

    def __init__(self, codecs: PackageCodecs) -> None:
        self._codecs = codecs

    def valid(self, name: object) -> list[str]:
        """Return JSON texts that validate, each as encoding writes it."""
        return [case.output for case in self._cases(name) if case.output is not None]

    def invalid(self, name: object) -> list[Case]:
        """Return cases that decoding refuses, each with the ``path`` of the error."""
        return [case for case in self._cases(name) if case.output is None]

    @overload
    def make(self, annotation: type[T], /, **fields: object) -> T: ...

    @overload
    def make(self, annotation: TypeForm[T], /, **fields: object) -> T: ...

    @overload
    def make(self, annotation: object, /, **fields: object) -> Any: ...

    def make(self, annotation: object, /, **fields: object) -> Any:
        """Return a valid value that has these fields, and is otherwise the smallest.

        Raise TypeError for an unknown field, and ValueError if the fields break the schema.
        """
        codec = self._codecs.of(annotation)
        name = codec.name.partition("[")[0]  # A generic type lends its fixtures.
        texts = self.valid(name if has_fixtures(name) else annotation)
        if not texts:
            raise ValueError(f"{name} has no valid fixture; add one to its examples")
        faults, known = [], set[str]()
        # Where one field has a rule about another, a larger fixture may meet it.
        for value in map(self._codecs.named[name].from_json, texts):
            if not fields and name == codec.name:
                return value
            known |= (own := _field_names(value))
            if own.issuperset(fields):
                made = dataclasses.replace(value, **fields) if fields else value
                if not (violations := codec.validate(made)):
                    return made
                faults.append(violations)
        if not faults:
            if unknown := sorted(fields.keys() - known):
                raise TypeError(f"{name} has no field {unknown[0]!r}")
            raise TypeError(f"no variant of {name} has all of {', '.join(fields)}")
        path, message = min(faults, key=len)[0]
        raise ValueError(f"not a valid {codec.name}: {path and path + ': '}{message}")

    def _cases(self, wanted: object) -> list[Case]:
        if isinstance(wanted, str):
            if not has_fixtures(name := wanted):
                raise KeyError(f"no type is called {name!r}; codecs.NAMES lists them")
        else:
            name = self._codecs.of(wanted).name
            name = name if typing.get_args(wanted) else name.partition("[")[0]
            if not has_fixtures(name):
                raise TypeError(f"{name} has no fixtures; give a class, or a name")
        return cases(name, self._codecs.named[name])


def _field_names(value: Any) -> set[str]:
    is_instance = dataclasses.is_dataclass(value)
    return {field.name for field in dataclasses.fields(value)} if is_instance else set()
