"""JSON text that people will read."""

from __future__ import annotations

import json
import re
from typing import Any

from ..runtime.errors import printable


def json_text(value: Any, indent: int | None = None) -> str:
    """Return JSON in which every character that would be invisible is escaped."""

    def visible(found: re.Match[str]) -> str:
        is_visible = printable(found[0]) == found[0]
        return found[0] if is_visible else json.dumps(found[0])[1:-1]

    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return re.sub(r"[^\n -~]", visible, text)
