"""Which earlier variant of an untagged union takes a value that is meant for a later one."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from ... import ir
from ...errors import Place
from ...lower.library_types import DURATION
from ...runtime import DecodeError, EncodeError
from ...samples import trees
from ...table import Codecs
from ..findings import Suspicion
from ..wording import variant_name
from .other_inputs import OtherInputs


class VariantCodecs:
    """Runs values through single variants of one side."""

    def __init__(self, catalog: ir.Catalog) -> None:
        self._codecs = Codecs(catalog)
        self._shapes: dict[ir.Shape, Any] = {}

    def read(self, variant: ir.Shape, value: Any) -> Any:
        """Return a value as a variant would read and then write it, or GONE."""
        if variant not in self._shapes:
            self._shapes[variant] = self._runtime_shape(variant)
        shape = self._shapes[variant]
        try:
            return json.loads(shape.encode(shape.decode(value)))
        except (DecodeError, EncodeError):
            return trees.GONE

    def is_taken_by(self, variants: list[ir.Shape], value: Any) -> bool:
        """Tell whether a value stops at one of the variants that a union tries first."""
        if self._codecs.catalog.lossless:
            return False  # The best fit wins, and it need not be the first.
        return any(self.read(v, value) is not trees.GONE for v in variants)

    def _runtime_shape(self, variant: ir.Shape) -> Any:
        if isinstance(variant, ir.Record | ir.UnitEnum | ir.UnitVariant):
            if variant.name in self._codecs.catalog.declarations:
                return self._codecs.shape(variant.name)
            # The one undeclared struct is the leaf that stands for a duration.
            is_struct = isinstance(variant, ir.Struct)
            variant = ir.LibraryType(DURATION) if is_struct else ir.Json()
        return self._codecs.build(self._codecs.describer.shape(variant, ""))


class Shadowing:
    """Tries sample values on variants. ``samples`` gives those of a writer's leaf."""

    def __init__(
        self, reader: ir.Catalog, samples: Callable[[ir.Shape], Iterable[Any]]
    ) -> None:
        self._reader, self._samples = VariantCodecs(reader), samples
        self._inputs = OtherInputs(reader)
        self._unique_samples: dict[ir.Shape, list[Any]] = {}

    def suspicions(
        self,
        leaf: ir.Shape,
        earlier: list[ir.Shape],
        meant: ir.Shape,
        places: tuple[Place, Place],
    ) -> Iterator[Suspicion]:
        """Yield a suspicion for each of the variants that come before ``meant``."""
        for index, variant in enumerate(earlier):
            message = (
                f"the reader tries {variant_name(variant)} before "
                f"{variant_name(meant)}, and so loses part of the value"
            )
            values = partial(self._taken_by, variant, leaf)
            confirms = partial(self._confirms, variant, earlier[:index], meant)
            yield Suspicion(
                "variant-shadowed", message, places, values, confirms=confirms
            )

    def diverted(
        self,
        leaf: ir.Shape,
        others: list[ir.Shape],
        meant: ir.Shape,
        places: tuple[Place, Place],
    ) -> Iterator[Suspicion]:
        """Yield a suspicion for each variant that may take what ``meant`` refuses."""
        for variant in others:
            message = (
                f"the reader takes {variant_name(variant)} where it refuses "
                f"{variant_name(meant)}, and so loses part of the value"
            )
            values = partial(self._writers_values, leaf)
            confirms = partial(self._confirms_diverted, variant, meant)
            yield Suspicion(
                "variant-shadowed", message, places, values, confirms=confirms
            )

    def _writers_values(self, leaf: ir.Shape) -> list[Any]:
        if leaf not in self._unique_samples:
            by_text = {trees.to_text(value): value for value in self._samples(leaf)}
            self._unique_samples[leaf] = list(by_text.values())
        return self._unique_samples[leaf]

    def _taken_by(self, variant: ir.Shape, leaf: ir.Shape) -> Iterator[Any]:
        values = chain(self._writers_values(leaf), self._inputs.of(variant))
        return (v for v in values if self._reader.read(variant, v) is not trees.GONE)

    def _confirms_diverted(
        self, variant: ir.Shape, meant: ir.Shape, value: Any
    ) -> bool:
        kept = self._reader.read(variant, value)
        if kept is trees.GONE or self._reader.read(meant, value) is not trees.GONE:
            return False
        return bool(lost_parts(value, kept))

    def _confirms(
        self, variant: ir.Shape, before: list[ir.Shape], meant: ir.Shape, value: Any
    ) -> bool:
        """Tell whether ``variant`` takes a value, and loses a part that ``meant`` keeps."""
        kept, better = self._reader.read(variant, value), self._reader.read(
            meant, value
        )
        if kept is trees.GONE or better is trees.GONE:
            return False
        if not lost_parts(value, kept) - lost_parts(value, better):
            return False
        return not self._reader.is_taken_by(before, value)


def lost_parts(value: Any, kept: Any) -> set[trees.Path]:
    """Return where ``value`` has a scalar, other than null, that ``kept`` does not."""
    return {
        path
        for path, part in trees.nodes(value)
        if part is not None and not isinstance(part, dict | list)
        if not trees.same(part, trees.get(kept, path))
    }
