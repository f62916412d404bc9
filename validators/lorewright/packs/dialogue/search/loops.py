"""The shape of a graph: its loops, and its sure ways out."""

from collections import deque
from collections.abc import Callable, Iterable

from lorewright.api import components, reachable
from lorewright.packs.dialogue.search.facts import ALWAYS
from lorewright.packs.dialogue.search.graph import BRANCHES, END, Edge, Graph


def loops(ways: Callable[[int], Iterable[Edge]], among: Iterable[int]) -> list[set[int]]:
    """The groups of those nodes within which one can go round."""
    within = dict.fromkeys(among)

    def onward(index: int) -> list[int]:
        return [edge.target for edge in ways(index) if edge.target in within]

    groups = components(within, onward)
    found = [set(group) for group in groups if len(group) > 1 or group[0] in onward(group[0])]
    return sorted(found, key=min)


def sure_exits(graph: Graph) -> dict[int, Edge]:
    """The nodes from which an end can be reached whatever the save holds, with a step toward it."""
    incoming: dict[int, list[Edge]] = {}
    # A node that branches is sure only once all of its branches are.
    waiting: dict[int, int] = {}
    for index, node in enumerate(graph.nodes):
        ways = node.ways if node.sort == BRANCHES else [e for e in node.edges if e.guard is ALWAYS]
        waiting[index] = len(ways) if node.sort == BRANCHES else 1
        for edge in ways:
            incoming.setdefault(edge.target, []).append(edge)
    exits: dict[int, Edge] = {}
    pending = deque([END])
    while pending:
        for edge in incoming.get(pending.popleft(), ()):
            waiting[edge.source] -= 1
            if waiting[edge.source] == 0:
                exits[edge.source] = edge
                is_free = edge.position is None or graph.nodes[edge.source].sort == BRANCHES
                (pending.appendleft if is_free else pending.append)(edge.source)
    return exits


def spread(start: int, ways: Callable[[int], list[Edge]]) -> set[int]:
    return set(reachable([start], lambda at: (e.target for e in ways(at)) if at >= 0 else ()))
