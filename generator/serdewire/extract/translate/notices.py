"""``#[deprecated]``, as a schema says it."""

from __future__ import annotations

from .drafts import Schema, described


def mark_deprecated(schema: Schema, notice: str | None) -> Schema:
    """Mark a schema if there is a notice, which becomes its description's last paragraph."""
    if notice is None:
        return schema
    schema["deprecated"] = True
    paragraphs = filter(None, (schema.get("description"), notice))
    return described(schema, "\n\n".join(paragraphs))
