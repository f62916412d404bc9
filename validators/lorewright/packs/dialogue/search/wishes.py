"""Plans a playthrough: the flags that it should have, and the edges that it should seek out."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import NamedTuple

from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.graph import BEAT, BRANCHES, Edge, Graph

_EARLIEST_SHARE = 0.7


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
        self._known_needs: dict[Edge, Needs] = {}
        self._approaches: dict[str, dict[int, Needs]] = {}

    def greedy(self, edges: Iterable[Edge]) -> Wishes:
        """Every flag that is asked for, and every dialogue once it has those that it asks for."""
        asked = dict.fromkeys(self._graph.spans, 0)
        for edge in edges:
            if edge.guard.on:
                asked[self._graph.dialogue_of(edge)] |= edge.guard.on
        doors = self._graph.doors.values()
        errands = {door.edges[0]: Needs(asked[door.dialogue] & ~door.writes) for door in doors}
        return Wishes(facts.union(asked.values()), 0, errands)

    def wishes(self, edges: Iterable[Edge]) -> Wishes:
        """For as many of the edges as seem to agree."""
        wishes = Wishes()
        setters: dict[int, Edge] = {}
        histories: dict[int, Needs] = {}
        for edge in sorted(edges, key=lambda _: self._chance.random()):
            on, off, _ = needs = self._needs(edge)
            if on & wishes.off or off & ~on & wishes.on:
                continue
            for bit in facts.bits(on & ~wishes.on):
                history = histories.get(bit) or self._history(bit, setters, histories)
                on, off = on | history.on, off | history.off
            if not (on & wishes.off or off & ~on & wishes.on):
                wishes.on, wishes.off = wishes.on | on, wishes.off | off & ~on
                wishes.errands[edge] = needs
        chosen = (setters[bit] for bit in facts.bits(wishes.on) if bit in setters)
        wishes.errands |= {edge: self._needs(edge) for edge in chosen}
        return wishes

    def _history(self, flag: int, setters: dict[int, Edge], histories: dict[int, Needs]) -> Needs:
        """All that must go before a flag is set, by one of the edges that set it."""
        pending = [flag]
        while pending:
            bit = pending[-1]
            if bit not in histories:
                histories[bit] = Needs(bit)
                if known := self._graph.setters.get(bit):
                    setters[bit] = known[int(self._chance.random() * len(known))]
                    if len(known) > 1 and self._chance.random() < _EARLIEST_SHARE:
                        setters[bit] = self._earliest.get(bit, setters[bit])
                    pending += [
                        b for b in facts.bits(self._needs(setters[bit]).on) if b not in histories
                    ]
                    continue
            if pending.pop() in setters:
                on, off, _ = self._needs(setters[bit])
                for earlier in facts.bits(on):
                    on, off = on | histories[earlier].on, off | histories[earlier].off
                histories[bit] = Needs(on | bit, off)
        return histories[flag]

    @cached_property
    def _earliest(self) -> dict[int, Edge]:
        """For each flag, the edge that seems able to set it soonest. Sooner suits more errands."""
        graph = self._graph
        due = ~facts.union(door.bit for door in graph.doors.values() if door.sort == BEAT)
        waiting = [edge for edges in graph.setters.values() for edge in edges]
        found: dict[int, Edge] = {}
        have = 0
        for starts, unlocks in [(0, 0), *((e.starts, e.unlocks) for e in graph.launches), (-1, 0)]:
            if not starts & ~due and found:
                due |= unlocks
                continue
            due |= starts
            before = None
            while before != have:
                before = have
                for edge in waiting:
                    if graph.doors_to([edge]) & due and not self._needs(edge).on & ~have:
                        found |= dict.fromkeys(facts.bits(edge.change.sets & ~have), edge)
                        have |= edge.change.sets
                waiting = [edge for edge in waiting if edge.change.sets & ~have]
            due |= unlocks
        return found

    def _needs(self, edge: Edge) -> Needs:
        if edge not in self._known_needs:
            self._known_needs[edge] = self._work_out(edge)
        return self._known_needs[edge]

    def _work_out(self, edge: Edge) -> Needs:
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
