"""Checking what a schema claims of the testee alone, across all of its answers.

Comparing the two sides cannot show that Rust ignores a key, or that a default differs
on each call. Both are judged from what the testee writes for many inputs.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ... import ir
from ...runtime.cases import Case
from ...samples import trees
from ...samples.sites import Site, Sites
from ..report import Difference, Report
from .alignment import Aligned
from .causes import difference

_ENOUGH_INPUTS = 5
_EMPTY_VALUES = ("null", "false", "0", "0.0", '""', "[]", "{}")
_IS_READ = "The testee reads this key: remove x-serde skip_deserializing."


def written_path(along: list[Site]) -> trees.Path:
    """Return the path at which Rust writes the last of some nested sites."""
    return tuple(
        site.field.name.serialize if site.field else site.path[-1] for site in along[1:]
    )


class Claims:
    def __init__(self, catalog: ir.Catalog, sites: Sites) -> None:
        self._catalog, self._sites = catalog, sites
        self._first_echo: dict[ir.Field, str] = {}
        self._defaults: dict[str, set[str]] = {}
        self._inputs: dict[str, set[str | bytes]] = {}

    def keys_that_are_read(
        self, root: ir.Declaration, given: Any, written: Any
    ) -> Iterator[Difference]:
        """Find the ``skip_deserializing`` fields whose value follows the input.

        One such value may be the field's default, so it takes two different ones.
        """
        for site in self._sites.of(root.shape, given):
            # This leaves out readOnly, a weaker claim that lets the testee read the key.
            if site.field and site.field.skip_deserializing:
                along = self._sites.along(root.shape, given, site.path)
                echo = trees.get(written, written_path(along))
                if trees.same(site.value, echo):
                    text = trees.to_text(echo)
                    if self._first_echo.setdefault(site.field, text) != text:
                        found = difference("one-way", root.name, along)
                        yield found._replace(fix=_IS_READ)

    def note_defaults(self, case: Case, aligned: Aligned) -> None:
        for struct, field, value in aligned.filled:
            name = f"{struct.name}.{field.key}"
            values = self._defaults.setdefault(name, set())
            inputs = self._inputs.setdefault(name, set())
            if len(values) < 2:
                values.add(trees.to_text(value))
            if len(inputs) < _ENOUGH_INPUTS:
                inputs.add(case.input)

    def report_fixed_defaults(self, report: Report) -> None:
        """Report each dynamic default that was the same in every answer.

        Today's date or the host's name would be too, so only an empty value fails.
        """
        for name, (value, *others) in self._defaults.items():
            if not others and len(self._inputs[name]) >= _ENOUGH_INPUTS:
                message = (
                    f"{name} has x-serde dynamic_default, but the testee filled in "
                    f"{value:.100} every time; if that is its default, say so instead"
                )
                is_empty = value in _EMPTY_VALUES
                (report.problems if is_empty else report.warnings).append(message)
