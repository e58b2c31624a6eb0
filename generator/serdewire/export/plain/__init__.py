"""Rewriting a schema as the plainest one that accepts the same values.

Code generators understand only a part of JSON Schema. An export therefore holds the plain
form, and beside it an overlay that gives serdewire the schema as its author wrote it.
"""

from .documents import plain_document

__all__ = ["plain_document"]
