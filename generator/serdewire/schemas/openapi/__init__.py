"""OpenAPI: the schemas in its documents, and its keywords rewritten as 2020-12.

The loader leaves ``nullable`` and ``discriminator`` on the nodes, and ``normalise``
replaces them with ordinary keywords. No later step knows of either.
"""

from __future__ import annotations

from collections.abc import Collection

from ...errors import Notice
from ..nodes import Definition, Node
from .enums import drop_mistyped_constants
from .flattening import rewrite_flattened_options
from .nullable import allow_null
from .parents import split_parents
from .tags import DISCRIMINATOR, AnnotationsAt, Rewriter
from .unions import tag_unions


def normalise(
    definitions: list[Definition], annotations_at: AnnotationsAt, files: Collection[str]
) -> list[Notice]:
    """Rewrite ``definitions`` in place, which may add some, and return any warnings.

    ``files`` are the OpenAPI documents and their parts. Only there is a schema that no
    value can meet read as what its author meant.
    """
    notices: list[Notice] = []
    for node in _nodes_in(files, definitions):
        notices += drop_mistyped_constants(node)
    if any(DISCRIMINATOR in node for d in definitions for node in d.node.walk()):
        rewriter = Rewriter(definitions, annotations_at, notices)
        split_parents(rewriter)
        tag_unions(rewriter)
    for definition in definitions:
        allow_null(definition.node)
    for node in _nodes_in(files, definitions):
        rewrite_flattened_options(node)
    for definition in definitions:
        definition.node.set_paths()
    return notices


def _nodes_in(files: Collection[str], definitions: list[Definition]) -> list[Node]:
    roots = (d.node for d in definitions if d.node.place.file in files)
    return [node for root in roots for node in root.walk()]
