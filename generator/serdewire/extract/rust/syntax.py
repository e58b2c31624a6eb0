"""Rust's syntax, as tree-sitter parses it: paths, types, attributes and literals."""

from __future__ import annotations

import re
from itertools import groupby

import tree_sitter_rust
from tree_sitter import Language, Node, Parser

from .attributes import Meta
from .model import OPAQUE, Type
from .scopes import RustPath

RUST = Language(tree_sitter_rust.language())
_ESCAPE = re.compile(r"\\(?:x(\w\w)|u\{([\w]+)\}|\n\s*|(.))")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "0": "\0"}
_NUMBER = re.compile(r"(-?\d+(\.\d*)?)(?:[iuf](?:\d+|size))?")
PRIMITIVES = frozenset(
    {"bool", "char", "str", "f32", "f64"}
    | {sign + size for sign in "iu" for size in ("8", "16", "32", "64", "128", "size")}
)


def parse(source: str) -> Node:
    return Parser(RUST).parse(source.encode()).root_node


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def name_of(node: Node | None) -> str:
    """Return an identifier without the mark of a raw one."""
    return text_of(node).removeprefix("r#")


def parts_of(node: Node | None) -> list[Node]:
    """Return the children of a node that are neither punctuation nor comments."""
    return [part for part in node.named_children if not part.is_extra] if node else []


def string_value(token: str) -> str:
    """Return the text that a string literal stands for."""
    if token.startswith("r"):
        return token[1:].strip("#")[1:-1]

    def unescape(match: re.Match[str]) -> str:
        if digits := match[1] or match[2]:
            return chr(int(digits.replace("_", ""), 16))
        return _ESCAPED.get(match[3], match[3] or "")

    return _ESCAPE.sub(unescape, token[1:-1])


def metas_of(tree: Node | None) -> tuple[Meta, ...]:
    """Return the entries between the brackets of an attribute."""
    found: list[Meta] = []
    for token in tree.children[1:-1] if tree else ():
        if token.type == "token_tree" and found:
            found[-1] = found[-1]._replace(nested=metas_of(token))
        elif token.type.endswith("string_literal") and found:
            found[-1] = found[-1]._replace(value=string_value(text_of(token)))
        elif token.type not in (",", "=") and not token.is_extra:
            found.append(Meta(text_of(token)))
    return tuple(found)


def expressions_of(tree: Node | None) -> tuple[Meta, ...]:
    """Return the entries of an attribute whose values are expressions, as they are written.

    An expression that stands alone is the key of its entry. ``key(nested)`` may be a call,
    so its value is all of that.
    """
    if tree is None:
        return ()
    start, text = tree.start_byte, tree.text or b""

    def written(tokens: list[Node]) -> str:
        return text[tokens[0].start_byte - start : tokens[-1].end_byte - start].decode()

    found = []
    tokens = (token for token in tree.children[1:-1] if not token.is_extra)
    for is_comma, group in groupby(tokens, lambda token: token.type == ","):
        first, *rest = entry = list(group)
        if rest[1:] and rest[0].type == "=":
            found.append(Meta(text_of(first), written(rest[1:])))
        elif [token.type for token in rest] == ["token_tree"]:
            found.append(Meta(text_of(first), written(entry), expressions_of(rest[0])))
        elif not is_comma:
            found.append(Meta(written(entry)))
    return tuple(found)


def literal_value(expression: str) -> str | int | float | None:
    """Return the string or the number that an expression is, if it is a plain one."""
    if re.fullmatch(r'"(\\.|[^"\\])*"|r(#*)".*"\2', expression, re.DOTALL):
        return string_value(expression)
    if number := _NUMBER.fullmatch(re.sub(r"(?<=\d)_+|\s", "", expression)):
        return float(number[1]) if number[2] else int(number[1])
    return None


def path_of(node: Node | None) -> RustPath:
    """Return the names of a path. If it starts with ``::``, the first is empty."""
    if node is None:
        return ("",)
    if node.type.startswith("scoped_"):
        name = name_of(node.child_by_field_name("name"))
        return (*path_of(node.child_by_field_name("path")), name)
    if node.type.startswith("generic_type"):
        return path_of(node.child_by_field_name("type"))
    return (name_of(node),)


def type_of(node: Node | None) -> Type:
    """Return a type whose paths are as they were written."""
    if node is None or text_of(node) == "_":
        return OPAQUE
    part = node.child_by_field_name
    match node.type:
        case "primitive_type" | "type_identifier" | "scoped_type_identifier":
            path = path_of(node)
            is_primitive = len(path) == 1 and path[0] in PRIMITIVES
            return Type("primitive" if is_primitive else "named", path)
        case "generic_type":
            given = [
                p for p in parts_of(part("type_arguments")) if p.type != "lifetime"
            ]
            return Type("named", path_of(node), tuple(map(type_of, given)))
        case "reference_type":
            return Type("reference", args=(type_of(part("type")),))
        case "unit_type" | "tuple_type":
            return Type("tuple", args=tuple(map(type_of, parts_of(node))))
        case "array_type" if part("length"):
            length = Type("constant", (text_of(part("length")),))
            return Type("array", args=(type_of(part("element")), length))
        case "array_type":
            return Type("slice", args=(type_of(part("element")),))
    if node.type == "block" or node.type.endswith("_literal"):
        return Type("constant", (text_of(node),))
    return OPAQUE


def parse_type(text: str) -> Type:
    """Return the type that a text spells, with or without a turbofish. Raises ValueError."""
    plain = re.sub(r"::\s*<", "<", text)
    file = parse(f"type T = {plain};")
    if file.has_error or len(parts_of(file)) != 1:
        raise ValueError(text)
    return type_of(parts_of(file)[0].child_by_field_name("type"))
