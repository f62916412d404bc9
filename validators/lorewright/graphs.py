"""Walks over a directed graph, in linear time and without recursion."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def groups_by_head(graph: Mapping[Node, Collection[Node]]) -> Iterator[list[Node]]:
    """Every node once. Each group starts with one that leads to all the rest of it."""
    seen: set[Node] = set()
    for node in _sources_first(graph):
        if node not in seen:
            yield _flood(graph, node, seen)


def cycles(graph: Mapping[Node, Collection[Node]]) -> Iterator[list[Node]]:
    """One shortest cycle for each knot of nodes that all lead to one another."""
    backwards: dict[Node, list[Node]] = {node: [] for node in graph}
    for node in graph:
        for onward in _onward(graph, node):
            backwards[onward].append(node)
    order = {node: position for position, node in enumerate(graph)}
    seen: set[Node] = set()
    for node in _sources_first(graph):
        knot = [] if node in seen else _flood(backwards, node, seen)
        if len(knot) > 1 or (knot and node in graph[node]):
            yield _shortest_cycle(graph, min(knot, key=order.__getitem__), set(knot))


def _onward(graph: Mapping[Node, Collection[Node]], node: Node) -> Iterable[Node]:
    return (each for each in graph[node] if each in graph)


def _flood(graph: Mapping[Node, Collection[Node]], start: Node, seen: set[Node]) -> list[Node]:
    seen.add(start)
    found = [start]
    for node in found:
        for onward in _onward(graph, node):
            if onward not in seen:
                seen.add(onward)
                found.append(onward)
    return found


def _sources_first(graph: Mapping[Node, Collection[Node]]) -> list[Node]:
    """The reverse of the order in which a depth-first search leaves the nodes."""
    left: list[Node] = []
    seen: set[Node] = set()
    for start in graph:
        stack = [] if start in seen else [(start, iter(_onward(graph, start)))]
        seen.add(start)
        while stack:
            for onward in stack[-1][1]:
                if onward not in seen:
                    seen.add(onward)
                    stack.append((onward, iter(_onward(graph, onward))))
                    break
            else:
                left.append(stack.pop()[0])
    return left[::-1]


def _shortest_cycle(
    graph: Mapping[Node, Collection[Node]], start: Node, knot: set[Node]
) -> list[Node]:
    came_from: dict[Node, Node] = {}
    pending = [start]
    for node in pending:
        for onward in graph[node]:
            if onward in knot and onward not in came_from:
                came_from[onward] = node
                pending.append(onward)
    cycle = [came_from[start]]
    while cycle[-1] != start:
        cycle.append(came_from[cycle[-1]])
    return cycle[::-1]
