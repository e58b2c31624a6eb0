"""The Jinja2 templates of a package's modules."""

from __future__ import annotations

from pathlib import Path

from ..common.templating import template_environment
from ..common.writing import MARKER
from . import literals
from .formatting import formatted

_environment = template_environment(Path(__file__).with_name("templates"))
_environment.filters.update(literal=literals.value, formatted=formatted)


def render(file: str, **facts: object) -> str:
    """Return a module's source, under the comment that marks it as generated."""
    return f"# {MARKER}\n" + _environment.get_template(f"{file}.jinja2").render(facts)
