"""A package's fixtures. A type keeps its cached ones until it or a type it uses changes."""

from __future__ import annotations

import hashlib
import json
import pickle
from dataclasses import replace

from .. import ir
from ..common.cache import Cache
from ..common.graph import digest
from ..emit.fixtures import Writer
from ..samples.fixtures import Fixtures
from ..table import Codecs

_CACHE_KEY = "fixtures"


def build_fixtures(codecs: Codecs, cache: Cache) -> tuple[str, list[str]]:
    """Return the text of ``_fixtures.json``, and the types that have no valid fixture."""
    catalog = codecs.catalog
    earlier, parts = json.loads(cache.get(_CACHE_KEY) or "[{}, {}]")
    samples, writer, digests = Fixtures(catalog), Writer(parts), _digests(catalog)
    entries, texts, unmet = {}, {}, []
    classes = [n for n, d in catalog.declarations.items() if _is_class(d)]
    for name in dict.fromkeys([*catalog.names, *classes]):
        key = f"{name} {digests[name]}"
        if key in earlier:
            entries[key] = earlier[key]
        else:
            recipe = samples.recipe(name, codecs[name])
            entries[key] = writer.text(recipe), recipe.valid != []
        texts[name], has_valid = entries[key]
        unmet += [] if has_valid else [name]
    document, parts = writer.document(texts)
    cache.put(_CACHE_KEY, json.dumps([entries, parts]))
    return document, unmet


def _is_class(declaration: ir.Declaration) -> bool:
    return declaration.is_class or isinstance(declaration.shape.plain, ir.UnitEnum)


def _digests(catalog: ir.Catalog) -> dict[str, str]:
    """Return, for each type, a digest of all that its fixtures are made from.

    Pickling takes in every attribute of the IR, also those that are added later. Equal
    types may pickle differently, which only costs time. Nothing is ever unpickled.
    """
    options = replace(
        catalog,
        declarations={},
        python=ir.PythonNames(),
        bundle={},
        fingerprints={},
        files={},
        origins={},
        rule_schemas={},
        constant_rules={},
        notices=(),
        generics=ir.Generics(),
        constants=ir.Constants(),
    )
    digests: dict[str, str] = {}
    for group in catalog.groups:
        own = [(catalog[name], catalog.fingerprints.get(name)) for name in group]
        used = [digests.get(u, "") for name in group for u in catalog.uses(name)]
        pickled = hashlib.sha256(pickle.dumps((options, own))).hexdigest()
        digests.update(dict.fromkeys(group, digest(pickled, *used)))
    return digests
