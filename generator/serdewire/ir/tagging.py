"""serde's four ways to say on the wire which variant of an enum a value is."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class External:
    """serde's default: ``"Stop"``, or ``{"Move": data}``."""


@dataclass(frozen=True)
class Internal:
    """``#[serde(tag = "t")]``: ``{"t": "Move", "x": 1}``."""

    tag: str


@dataclass(frozen=True)
class Adjacent:
    """``#[serde(tag = "t", content = "c")]``: ``{"t": "Move", "c": data}``."""

    tag: str
    content: str


@dataclass(frozen=True)
class Untagged:
    """``#[serde(untagged)]``: the first variant that reads the input wins.

    If it is exclusive, as ``oneOf`` is, one whose rules the input meets comes before that.
    With ``keeps_most``, serde's derive does not read it, and the variant that loses least wins.
    """

    is_exclusive: bool = False
    keeps_most: bool = False


Tagging: TypeAlias = External | Internal | Adjacent | Untagged
