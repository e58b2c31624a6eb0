"""The records of a YAML file, each as the JSON text that it stands for."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

from ..common.textfiles import label, read_text
from ..common.yaml_text import Located, YamlError, documents
from ..logs.records import Flaw


def yaml_records(
    path: Path, *, split_arrays: bool
) -> Iterator[tuple[Located, bytes | Flaw]]:
    """Yield each document, or each item of one that is a list, as for JSON."""
    try:
        found = documents(read_text(path), label(path))
        for index, document in enumerate(found):
            if split_arrays and document.value == [] and index == 0:
                # An empty list holds no records, unless it is one among other documents.
                if (second := next(found, None)) is None:
                    return
                yield document, b"[]"
                document = second
            is_split = (
                split_arrays and isinstance(document.value, list) and document.value
            )
            for record in document.members.values() if is_split else [document]:
                yield record, json.dumps(record.value).encode()
    except YamlError as error:
        message = f"{error.message}; the rest of the file is unread"
        yield Located(None, error.line), Flaw("malformed", message)
