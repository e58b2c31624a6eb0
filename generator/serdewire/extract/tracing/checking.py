"""Running all that Rust has shown through the draft, and widening what fails."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ... import ir
from ...runtime import DecodeError, EncodeError
from ...runtime.values import Repeated
from ...samples import trees
from ...samples.decoded_sites import DecodedSites
from ...samples.losses import losses
from ...samples.sites import Site
from ...table import Codecs
from ..translate.drafts import Schema, serde_keys


class Evidence(NamedTuple):
    """A text that Python must read as the draft ``schema``.

    ``kept`` is what Rust makes of it, if it is a real message. Otherwise Rust wrote it,
    and ``reread`` gives what Rust makes of it, or None if Rust refuses it.
    """

    schema: Schema
    text: str
    kept: str | None = None
    reread: Callable[[], str | None] = lambda: None


class Fault(NamedTuple):
    """Python refuses or loses what stands at ``path`` in ``tree``. ``sites`` lead there.

    If it ``is_addition``, Python only writes a key there that Rust did not.
    """

    evidence: Evidence
    tree: Any
    path: trees.Path
    sites: list[Site]
    is_refused: bool = False
    is_addition: bool = False


class Checker:
    """``names`` has the name under which the catalog has a draft, by the draft's id."""

    def __init__(self, catalog: ir.Catalog, names: Mapping[int, str]) -> None:
        self._catalog, self._names = catalog, names
        self._codecs = Codecs(catalog)
        self.sites = DecodedSites(self._codecs)

    def may_fit(self, schema: Schema, tree: Any) -> bool:
        """Rule out the structs that cannot fit an object, so that Rust need not try them."""
        shape = self._catalog[self._names[id(schema)]].shape
        is_plain = isinstance(shape, ir.Struct) and isinstance(tree, dict)
        return not is_plain or _has_fields_for_half(shape, tree)

    def fit(self, schema: Schema, tree: Any) -> tuple[int, int] | None:
        """Return how well a draft fits a message: more keys with fields, then fewer fields.

        It does not fit at all unless it has fields for half of the keys at the top.
        """
        shape = self._catalog[self._names[id(schema)]].shape
        top = tree[:1] if isinstance(tree, list) else tree
        sites = self.sites.along(shape, top, (0,) if isinstance(tree, list) else ())
        if not _has_fields_for_half(sites[-1].shape, sites[-1].value):
            return None
        return self.sites.count_fields(shape, tree), -len(_keys_of(sites[-1].shape))

    def faults(self, evidence: Iterable[Evidence]) -> Iterator[Fault]:
        for each in {id(each): each for each in evidence}.values():
            if id(each.schema) in self._names:
                yield from self._faults(each)

    def _faults(self, evidence: Evidence) -> list[Fault]:
        name = self._names[id(evidence.schema)]
        codec, shape = self._codecs[name], self._catalog[name].shape
        output, refused_at = None, None
        try:
            output = codec.to_json(codec.from_json(evidence.text))
        except DecodeError as error:
            refused_at = error.path
        except EncodeError:  # Python may read what it must not send.
            pass
        if output == evidence.text:
            return []
        tree = trees.read(evidence.text)
        if any(isinstance(part, Repeated) for _, part in trees.nodes(tree)):
            return []

        def at(path: trees.Path) -> Fault:
            return Fault(evidence, tree, path, self.sites.along(shape, tree, path))

        if refused_at is not None:
            return [at(trees.path_of(tree, refused_at))._replace(is_refused=True)]
        ours = trees.GONE if output is None else trees.read(output)
        if lost := _kept_by_rust(evidence, tree, losses(self.sites, shape, tree, ours)):
            return list(map(at, lost))
        if (
            evidence.kept is not None
            or serde_keys(evidence.schema).get("only") != "written"
        ):
            return []
        added = (p for p, _ in trees.nodes(ours) if trees.get(tree, p) is trees.GONE)
        return [at(path)._replace(is_addition=True) for path in islice(added, 1)]


def _keys_of(shape: ir.Shape) -> Mapping[str, ir.Field]:
    return shape.by_key if isinstance(shape, ir.Record) else {}


def _has_fields_for_half(shape: ir.Shape, value: Any) -> bool:
    if not value or not isinstance(value, dict):
        return False
    return 2 * len(value.keys() & _keys_of(shape).keys()) >= len(value)


def _kept_by_rust(
    evidence: Evidence, tree: Any, paths: Sequence[trees.Path]
) -> list[trees.Path]:
    """Of a real message, Python need keep only what Rust keeps."""
    if evidence.kept is None:
        return list(paths)
    kept = trees.read(evidence.kept)
    return [p for p in paths if trees.same(trees.get(tree, p), trees.get(kept, p))]
