"""Adding to the settled drafts what the source says beyond the forms of its types."""

from __future__ import annotations

from collections.abc import Callable

from . import constants, generics
from .document import Document
from .rules import RuleWriter
from .tracing.process import Ask
from .translate import Translator
from .translate.drafts import Schema
from .translate.notices import mark_deprecated


def finish(
    translator: Translator,
    document: Document,
    ask: Ask,
    kinds_of: Callable[[Schema], set[str]],
) -> Schema:
    """Complete the drafts of a document, and return the ``x-serde`` keys of its file."""
    generics.link(translator, document.names)
    found = constants.write_down(translator, document.names, ask)
    rules = RuleWriter(translator, ask, kinds_of)
    for owner, field, schema in translator.annotated:
        if id(schema) in document.pointers:
            if not schema.get("deprecated"):
                mark_deprecated(schema, field.deprecated)
            rules.write_field(owner, field, schema)
    for rust in document.names:
        if item := translator.index.item(rust):
            mark_deprecated(translator.definitions[rust], item.deprecated)
            rules.write_type(rust)
    return {"constants": found} if found else {}
