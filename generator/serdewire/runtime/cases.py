"""A case: one input for one type, with its answer. It is one line of JSON."""

from __future__ import annotations

import base64
import json
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True, slots=True)
class Case:
    """``input`` is bytes only where it is not UTF-8. ``path`` is where it is refused."""

    type: str
    kind: str
    input: str | bytes
    output: str | None = None
    error: str | None = None
    path: str = ""

    @classmethod
    def from_dict(cls, line: dict[str, Any]) -> Self:
        """Read a parsed line. Keys that this version does not know are ignored."""
        if "input_b64" in line:
            data = base64.b64decode(line["input_b64"], validate=True)
        else:
            data = line["input"]
        output, error = line.get("output"), line.get("error")
        kind, path = line.get("kind", ""), line.get("path", "")
        return cls(line["type"], kind, data, output, error, path)

    def to_line(self, **more: object) -> str:
        """Return the case as one line of ASCII, with no line end."""
        line: dict[str, object] = {"type": self.type, "kind": self.kind}
        if isinstance(self.input, bytes):
            line["input_b64"] = base64.b64encode(self.input).decode()
        else:
            line["input"] = self.input
        if self.output is not None:
            line["output"] = self.output
        if self.error is not None:
            line["error"] = self.error
        if self.path:
            line["path"] = self.path
        return json.dumps(line | more, separators=(",", ":"))
