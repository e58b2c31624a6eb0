"""Small outputs kept whole, so that a template change shows as a diff: `make goldens`."""

import os
from pathlib import Path

import pytest

GOLDENS = Path(__file__).with_name("goldens")
MODULES = "models.py", "_shapes.py", "codecs.py"


@pytest.mark.parametrize("schema", sorted(GOLDENS.glob("*.json")), ids=lambda p: p.stem)
def test_golden(bindings, schema):
    folder = Path(bindings(schema).__file__).parent
    text = "".join(
        f"==> {name}\n{(folder / name).read_text('utf-8')}\n" for name in MODULES
    )
    if os.environ.get("UPDATE_GOLDENS"):
        schema.with_suffix(".txt").write_text(text, "utf-8")
    assert text == schema.with_suffix(".txt").read_text("utf-8")
