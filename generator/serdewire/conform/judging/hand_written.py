"""The places that hand-written Rust reads or writes, where only examples are known.

A ``from_str`` string is not among them, since serde reads the string before Rust parses it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice
from typing import Any, TypeGuard

from ... import ir
from ...runtime import DecodeError, EncodeError
from ...runtime.parsing import parse
from ...samples import trees
from ...samples.sites import Site, Sites
from ...samples.trees import GONE, Path
from ...table import Codecs
from .alignment import Aligned


def _is_hand_written(shape: ir.Shape) -> bool:
    rule = shape.custom(ir.HandWritten)
    return rule is not None and not rule.is_from_str


def _may_be_place(shape: ir.Shape) -> bool:
    if isinstance(shape, ir.Enum) and isinstance(shape.tagging, ir.Untagged):
        return shape.tagging.keeps_most
    return _is_hand_written(shape)


def _is_skipped_by_no_rule(site: Site) -> bool:
    """Tell whether the schema lets a key be absent, without saying for which value.

    That is so where a function writes a skipped value and a kept one as the same text.
    """
    stated = site.field.stated if site.field else ir.Presence()
    return not (stated.is_required or stated.has_skip_rule or site.value is None)


class HandWrittenPlaces:
    """``holders`` are the types with such a place, at any depth.

    ``with_directions`` are those with a form that Rust only reads, or only writes.
    """

    def __init__(self, codecs: Codecs, sites: Sites) -> None:
        self._codecs, self._sites, catalog = codecs, sites, codecs.catalog
        parts = {n: list(d.shape.walk()) for n, d in catalog.declarations.items()}
        self.holders = catalog.users_of(
            {name for name in parts if any(map(_may_be_place, parts[name]))}
        )
        # A whole type that goes one way says nothing of the form at a place that holds it.
        tops = (catalog[name].shape.custom(ir.Only) for name in catalog.names)
        self._of_whole_types = {
            id(only) for only in tops if only and not only.constants
        }
        self.with_directions = catalog.users_of(
            {name for name in parts if any(map(self._has_direction, parts[name]))}
        )
        self._reader = cache(codecs.reader)
        self._keeps_most = cache(sites.keeps_most)
        self._holds = cache(self._holds_a_place)
        self._examples = cache(self._forms_of_examples)
        self._directions = lru_cache(maxsize=4096)(self._directions_of_text)

    def of(self, root: ir.Declaration, tree: Any) -> Iterator[Site]:
        """Yield the outermost hand-written places of a value."""
        if root.name not in self.holders or tree is GONE:
            return
        pending = self._sites.along(root.shape, tree, ())
        while pending:
            site = pending.pop()
            if self._sites.is_for_rust_alone(site) or self._is_ambiguous(site):
                yield site
            else:
                pending += self._sites.inside(self._narrowed(site))

    def covers(self, root: ir.Declaration, tree: Any, path: Path) -> bool:
        """Tell whether a path leads to such a place, or into one."""
        along = self._sites.along(root.shape, tree, path)
        return any(map(self._sites.is_for_rust_alone, along))

    def has_untried(self, root: ir.Declaration, tree: Any) -> bool:
        """Tell whether a place holds a value that Rust is not known to read."""
        return any(
            self._example(site) is GONE or self.directions(site) == {"written"}
            for site in self.of(root, tree)
        )

    def masked(
        self,
        places: Iterable[Site],
        aligned: Aligned,
        *,
        are_given: bool,
        may_drop: bool,
    ) -> Aligned:
        """Make two outputs alike at the ``places`` of Python's, where Rust may respell.

        If the values ``are_given`` by us, an example must come back unchanged. With
        ``may_drop``, Rust may read another value as one whose key it leaves out.
        """
        python, testee, claims = aligned.python, aligned.testee, aligned.false_claims
        for site in places:
            path = site.path
            ours, theirs = trees.get(python, path), trees.get(testee, path)
            example = self._unchanged_example(site) if are_given else GONE
            if ours is GONE:
                continue
            if example is not GONE and not any(
                trees.same(v, theirs) for v in (ours, example)
            ):
                continue
            if theirs is not GONE:
                testee = trees.put(testee, path, ours)
            elif site.owner and (may_drop or _is_skipped_by_no_rule(site)):
                python = trees.put(python, path, GONE)
            claims = tuple(c for c in claims if c.path[: len(path)] != path)
        return aligned._replace(python=python, testee=testee, false_claims=claims)

    def _unchanged_example(self, site: Site) -> Any:
        """Return the example at a place if Rust must write it back, and otherwise GONE."""
        example = self._example(site)
        if example is GONE or "both" not in self.directions(
            site._replace(value=example)
        ):
            return GONE
        return example

    def never_written(self, root: ir.Declaration, tree: Any) -> list[Path]:
        """Return the places whose value has a form that Rust is said only to read."""
        return [
            site.path
            for site in self._sites.of(root.shape, tree)
            if self._sites.is_for_rust_alone(site) and self.directions(site) == {"read"}
        ]

    def directions(self, site: Site) -> frozenset[str]:
        """Return "read", "written" or "both" for each form that the value at a place fits.

        It is "unknown" for a form that is itself a type which goes one way.
        """
        return self._directions(site.declared, trees.to_text(site.value))

    def _directions_of_text(self, declared: ir.Shape, text: str) -> frozenset[str]:
        value, found = trees.read(text), set()
        for option in self._sites.alternatives(declared):
            if self._fits(option, value, text):
                rules = self._sites.custom_rules(declared, option)
                ways = (
                    r.direction for r in rules if self._is_form(r) and r.covers(value)
                )
                is_one_way = any(id(rule) in self._of_whole_types for rule in rules)
                found.add(next(ways, "unknown" if is_one_way else "both"))
        return frozenset(found)

    def _fits(self, option: ir.Shape, value: Any, text: str) -> bool:
        """A union and an Option only choose among their parts, which are tried too."""
        if isinstance(option, ir.Enum | ir.Option):
            return isinstance(option, ir.Option) and value is None
        with suppress(DecodeError):
            self._reader(option)(parse(text))
            return True
        return False

    def _is_form(self, rule: ir.CustomRule) -> TypeGuard[ir.Only]:
        return isinstance(rule, ir.Only) and id(rule) not in self._of_whole_types

    def _has_direction(self, shape: ir.Shape) -> bool:
        return any(map(self._is_form, shape.custom_rules))

    def _example(self, site: Site) -> Any:
        """Return the example that a place holds, as it is or as Python writes it."""
        forms = self._examples(site.declared, site.shape)
        return next((e for e, form in forms if trees.same(site.value, form)), GONE)

    def _forms_of_examples(
        self, declared: ir.Shape, option: ir.Shape
    ) -> list[tuple[Any, Any]]:
        """Pair each example with itself, and with what Python writes for it."""
        rule = self._sites.hand_written(Site((), None, declared, option))
        known = rule.known if rule else ()
        forms = [(example, example) for example in known]
        for example in known:
            with suppress(DecodeError, EncodeError):
                data = parse(trees.to_text(example))
                forms.append((example, self._codecs.round_trip(declared, "", data)))
        return forms

    def _is_ambiguous(self, site: Site) -> bool:
        """Tell whether several variants of a union that Rust only writes read an object.

        Python may then hold another than Rust did, and write further keys for it.
        """
        if not isinstance(site.value, dict) or not self._keeps_most(site.declared):
            return False
        text, options = trees.to_text(site.value), self._sites.alternatives(
            site.declared
        )
        fitting = (option for option in options if self._fits(option, site.value, text))
        return len(list(islice(fitting, 2))) > 1

    def _holds_a_place(self, shape: ir.Shape) -> bool:
        return any(
            _may_be_place(part)
            or (isinstance(part, ir.Ref) and part.name in self.holders)
            for part in shape.walk()
        )

    def _narrowed(self, site: Site) -> Site:
        """Leave out the fields that hold no such place, which are most."""
        if not isinstance(site.shape, ir.Struct) or not isinstance(site.value, dict):
            return site
        fields = site.shape.by_key
        members = {
            key: item
            for key, item in site.value.items()
            if key not in fields or self._holds(fields[key].shape)
        }
        return site._replace(value=members)
