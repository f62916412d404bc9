"""Walks over a directed graph, in linear time and without recursion."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def reachable(
    starts: Iterable[Node], onward: Callable[[Node], Iterable[Node]], seen: set[Node] | None = None
) -> list[Node]:
    """The starts and all that they lead to, nearest first. It skips `seen`, and adds to it."""
    seen = set() if seen is None else seen
    found = [node for node in dict.fromkeys(starts) if node not in seen]
    seen.update(found)
    for node in found:
        for other in onward(node):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def components(
    items: Iterable[Node], onward: Callable[[Node], Iterable[Node]]
) -> Iterator[list[Node]]:
    """Groups whose members all lead to one another, each after those that it leads to."""
    order: dict[Node, int] = {}
    lowest: dict[Node, int] = {}
    open_items: list[Node] = []
    for root in items:
        path = [] if root in order else [(root, iter(onward(root)), len(open_items))]
        while path:
            item, rest, depth = path[-1]
            if item not in order:
                order[item] = lowest[item] = len(order)
                open_items.append(item)
            for other in rest:
                if other not in order:
                    path.append((other, iter(onward(other)), len(open_items)))
                    break
                lowest[item] = min(lowest[item], lowest.get(other, lowest[item]))
            else:
                path.pop()
                if lowest[item] < order[item]:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[item])
                    continue
                group = open_items[depth:]
                del open_items[depth:]
                for member in group:
                    del lowest[member]
                yield group


def groups_by_head(graph: Mapping[Node, Collection[Node]]) -> Iterator[list[Node]]:
    """Every node once. Each group starts with one that leads to all the rest of it."""
    seen: set[Node] = set()
    for node in _sources_first(graph):
        if node not in seen:
            yield reachable([node], lambda each: _onward(graph, each), seen)


def cycles(graph: Mapping[Node, Collection[Node]]) -> Iterator[list[Node]]:
    """One shortest cycle for each knot of nodes that all lead to one another."""
    order = {node: position for position, node in enumerate(graph)}
    knots = list(components(graph, lambda node: _onward(graph, node)))
    for knot in reversed(knots):
        if len(knot) > 1 or knot[0] in graph[knot[0]]:
            yield _shortest_cycle(graph, min(knot, key=order.__getitem__), set(knot))


def _onward(graph: Mapping[Node, Collection[Node]], node: Node) -> Iterable[Node]:
    return (each for each in graph[node] if each in graph)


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
