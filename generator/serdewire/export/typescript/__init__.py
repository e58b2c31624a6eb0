"""TypeScript declarations of the JSON that each type has on the wire."""

from .declarations import declarations_file
from .syntax import type_name

__all__ = ["declarations_file", "type_name"]
