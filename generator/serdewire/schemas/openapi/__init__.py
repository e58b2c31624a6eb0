"""OpenAPI: the schemas in its documents, and its keywords rewritten as 2020-12.

The loader leaves ``nullable`` and ``discriminator`` on the nodes, and ``normalise``
replaces them with ordinary keywords. No later step knows of either.
"""

from __future__ import annotations

from ...errors import Notice
from ..nodes import Definition
from .nullable import allow_null
from .parents import split_parents
from .tags import DISCRIMINATOR, AnnotationsAt, Rewriter
from .unions import tag_unions


def normalise(
    definitions: list[Definition], annotations_at: AnnotationsAt
) -> list[Notice]:
    """Rewrite ``definitions`` in place, which may add some, and return any warnings."""
    notices: list[Notice] = []
    if any(DISCRIMINATOR in node for d in definitions for node in d.node.walk()):
        rewriter = Rewriter(definitions, annotations_at, notices)
        split_parents(rewriter)
        tag_unions(rewriter)
    for definition in definitions:
        allow_null(definition.node)
        definition.node.set_paths()
    return notices
