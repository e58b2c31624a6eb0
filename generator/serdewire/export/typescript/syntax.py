"""Users' names and text as TypeScript, in which they must stay names and text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from textwrap import indent

from ...runtime.errors import printable
from ..json_text import json_text

_RESERVED = frozenset("""
    any as await bigint boolean break case catch class const continue debugger default delete
    do else enum export extends false finally for function globalThis if implements import in
    infer instanceof interface intrinsic keyof let never new null number object package
    private protected public readonly return static string super switch symbol this throw
    true try typeof undefined unique unknown var void while with yield
    """.split())


def type_name(name: str) -> str:
    """A word that TypeScript reserves gets a ``$``, which no other type's name holds."""
    return f"{name}$" if name in _RESERVED else name


def property_name(key: str) -> str:
    # Without quotes, only ASCII is an identifier for every target of the compiler.
    return key if key.isascii() and key.isidentifier() else json_text(key)


def starting_with(prefix: str) -> str:
    """Return the type of the strings that start with a prefix."""
    escaped = re.sub(r"[`$]", r"\\\g<0>", json_text(prefix)[1:-1])
    return f"`{escaped}${{string}}`" if prefix else "string"


def union(options: Iterable[str]) -> str:
    distinct = dict.fromkeys(options)
    return "unknown" if "unknown" in distinct else " | ".join(distinct) or "never"


def block(members: Iterable[str]) -> str:
    return "{\n" + indent("\n".join(members), "  ") + "\n}"


def comment(paragraphs: Iterable[str], tags: Iterable[str] = ()) -> str:
    """Return a doc comment with its line end, or nothing if there is nothing to say."""
    text = "\n\n".join(filter(None, (paragraph.strip() for paragraph in paragraphs)))
    # An @ that starts a word would be a tag, or an order to the compiler.
    text = re.sub(r"(?<![\w`])@", r"\\@", text)
    lines = [
        printable(line.expandtabs(4)).replace("*/", "*\\/")
        for line in (*text.splitlines(), *tags)
    ]
    if not lines[1:]:
        return "".join(f"/** {line} */\n" for line in lines)
    return "/**\n" + "".join(f" * {line}".rstrip() + "\n" for line in lines) + " */\n"
