"""Walks over reference graphs, without recursion: chains can be thousands long."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

N = TypeVar("N", bound=Hashable)


def digest(*parts: str) -> str:
    """Return a short, stable hash of some text."""
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:24]


def reachable(starts: Iterable[N], edges: Callable[[N], Iterable[N]]) -> list[N]:
    """Return the starts and all that they lead to, nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for target in edges(node):
            if target not in seen:
                seen.add(target)
                found.append(target)
    return found


def components(nodes: Iterable[N], edges: Callable[[N], Iterable[N]]) -> list[list[N]]:
    """Return the strongly connected components, each after all that it leads to."""
    # This is Tarjan's algorithm, with an explicit stack in place of recursion.
    order: dict[N, int] = {}
    low: dict[N, int] = {}  # Holds exactly the nodes that are not yet in a component.
    waiting: list[N] = []
    found: list[list[N]] = []

    def enter(node: N) -> tuple[N, Iterator[N], int]:
        order[node] = low[node] = len(order)
        waiting.append(node)
        return node, iter(edges(node)), len(waiting) - 1

    for start in nodes:
        path = [] if start in order else [enter(start)]
        while path:
            node, targets, position = path[-1]
            for target in targets:
                if target not in order:
                    path.append(enter(target))
                    break
                if target in low:
                    low[node] = min(low[node], order[target])
            else:
                path.pop()
                if low[node] < order[node]:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
                    continue
                found.append(waiting[position:])
                del waiting[position:]
                for member in found[-1]:
                    del low[member]
    return found


def is_cycle(component: list[N], edges: Callable[[N], Iterable[N]]) -> bool:
    return len(component) > 1 or component[0] in edges(component[0])
