"""Plans a playthrough: the flags that it should have, and the edges that it should seek out."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.graph import BRANCHES, Edge, Graph


class Needs(NamedTuple):
    on: int = 0
    off: int = 0
    # What the way there has set by itself.
    sets: int = 0


@dataclass
class Wishes:
    on: int = 0
    off: int = 0
    errands: dict[Edge, Needs] = field(default_factory=dict)


class Planner:
    """It only guesses. A playthrough that follows its wishes shows whether they were any good."""

    def __init__(self, graph: Graph, chance: Random) -> None:
        self._graph = graph
        self._chance = chance
        self._approaches: dict[str, dict[int, Needs]] = {}

    def wishes(self, edges: Iterable[Edge]) -> Wishes:
        """For as many of the edges as seem to agree."""
        wishes = Wishes()
        for edge in sorted(edges, key=lambda _: self._chance.random()):
            errands = {edge: self._needs(edge)}
            on, off, _ = errands[edge]
            pending = on & ~wishes.on
            while pending and not (on & wishes.off or off & wishes.on):
                bit = pending & -pending
                pending ^= bit
                if setters := self._graph.setters.get(bit):
                    setter = setters[int(self._chance.random() * len(setters))]
                    needs = errands[setter] = self._needs(setter)
                    pending |= needs.on & ~on & ~wishes.on
                    on, off = on | needs.on, off | needs.off
            off &= ~on
            if not (on & wishes.off or off & wishes.on):
                wishes.on, wishes.off = wishes.on | on, wishes.off | off
                wishes.errands |= errands
        return wishes

    def _needs(self, edge: Edge) -> Needs:
        if edge.door:
            return Needs(edge.guard.on, edge.guard.off)
        dialogue = self._graph.dialogue_of(edge)
        if dialogue not in self._approaches:
            self._approaches[dialogue] = self._approach(dialogue)
        return self._after(self._approaches[dialogue].get(edge.source, Needs()), edge)

    def _approach(self, dialogue: str) -> dict[int, Needs]:
        """For each node, what its least guarded way in needs."""
        graph, span = self._graph, self._graph.spans[dialogue]
        doors = (graph.doors[bit] for bit in facts.bits(graph.openers[dialogue]))
        entries = [edge for door in doors if door.dialogue == dialogue for edge in door.edges]
        pending = deque((edge.target, self._needs(edge)) for edge in entries)
        pending.append((graph.starts[dialogue], Needs()))
        found: dict[int, Needs] = {}
        while pending:
            index, needs = pending.popleft()
            if index in span and index not in found:
                found[index] = needs
                for edge in graph.nodes[index].ways:
                    after = self._after(needs, edge)
                    is_free = after[:2] == needs[:2]
                    (pending.appendleft if is_free else pending.append)((edge.target, after))
        return found

    def _after(self, needs: Needs, edge: Edge) -> Needs:
        on, off, node = edge.guard.on, edge.guard.off, self._graph.nodes[edge.source]
        if node.sort == BRANCHES or edge is node.fallback:
            for rival in (each.guard for each in node.edges[: edge.position]):
                if rival.on & off or rival.off & on:
                    continue
                if unmet := rival.on & ~on:
                    off |= unmet & -unmet
                elif unmet := rival.off & ~off:
                    on |= unmet & -unmet
        sets = needs.sets | edge.change.sets
        return Needs(needs.on | on & ~needs.sets, (needs.off | off) & ~sets, sets)
