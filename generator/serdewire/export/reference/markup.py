"""Small pieces of HTML. ``Markup`` escapes every plain string that is joined to it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from markupsafe import Markup, escape

from ...runtime.errors import printable
from ..json_text import json_text

_FENCED = re.compile(r"^ *```[\w+, -]*\n(.*?)\n *``` *$", re.MULTILINE | re.DOTALL)
_JSON_TOKEN = re.compile(r'("(?:[^"\\]|\\.)*")(:?)')


def sentence(template: str, *parts: object) -> Markup:
    """Fill a template of our own, escaping the parts that are not markup already."""
    return Markup(template).format(*parts)


def code(text: str) -> Markup:
    return sentence("<code>{}</code>", printable(text) or '""')


def literal(value: Any) -> Markup:
    return code(json_text(value))


def searchable(name: object) -> Markup:
    """Return a key or a value that the search finds."""
    shown = name if isinstance(name, str) and name else json_text(name)
    return sentence("<code data-name>{}</code>", printable(shown))


def searchable_literal(value: Any) -> Markup:
    return sentence("<code data-name>{}</code>", json_text(value))


def link(name: str) -> Markup:
    return sentence('<a href="#{}">{}</a>', quote(name), name)


def breakable(name: str) -> Markup:
    """Return a type's name such that a narrow window breaks it between its words."""
    return Markup("<wbr>").join(re.split(r"(?<=[a-z0-9])(?=[A-Z])", name))


def anchor(owner: str, member: object) -> str:
    """Return the id of a part of a type. No type has a dot in its name."""
    text = member if isinstance(member, str) else f"~{json.dumps(member)}"
    return owner + "." + re.sub(r"[^\w/-]", lambda m: f"~{ord(m[0]):x}~", text)


def listing(parts: Iterable[Markup], last: str = "and") -> Markup:
    """Join parts as in "a, b and c"."""
    *others, final = parts
    if not others:
        return final
    return sentence("{} {} {}", Markup(", ").join(others), last, final)


def prose(text: str) -> Markup:
    """Return a description as paragraphs. Of Markdown, only code is recognised."""
    lines = (printable(line.expandtabs(4)) for line in text.splitlines())
    blocks = []
    for index, part in enumerate(_FENCED.split("\n".join(lines))):
        if index % 2:
            blocks.append(sentence("<pre>{}</pre>", part))
        else:
            paragraphs = filter(str.strip, re.split(r"\n\s*\n", part.strip("\n")))
            blocks += [sentence("<p>{}</p>", _with_code(p)) for p in paragraphs]
    return Markup().join(blocks)


def summary(text: str) -> Markup:
    """Return the first paragraph of a description, on one line."""
    return _with_code(printable(" ".join(text.strip().partition("\n\n")[0].split())))


def _with_code(text: str) -> Markup:
    parts = enumerate(re.split(r"`([^`\n]+)`", text))
    return Markup().join(code(part) if n % 2 else part for n, part in parts)


def highlighted(value: Any) -> Markup:
    """Return indented JSON in which keys and strings can be given colours."""
    text, parts, end = json_text(value, indent=2), [], 0
    for found in _JSON_TOKEN.finditer(text):
        kind = "json-key" if found[2] else "json-string"
        parts.append(escape(text[end : found.start()]))
        parts.append(sentence('<span class="{}">{}</span>', kind, found[1]))
        end = found.end(1)
    return Markup().join([*parts, text[end:]])
