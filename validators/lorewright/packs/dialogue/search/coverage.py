"""Settles, for every edge, whether any playthrough takes it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from lorewright.api import components
from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.asking import Asker
from lorewright.packs.dialogue.search.exploring import Explorer
from lorewright.packs.dialogue.search.graph import NOWHERE, Edge, Graph
from lorewright.packs.dialogue.search.loops import spread
from lorewright.packs.dialogue.search.plans import Goal
from lorewright.packs.dialogue.search.states import OutOfBudgetError, Trust
from lorewright.packs.dialogue.search.trails import Trail


@dataclass
class Coverage:
    graph: Graph
    reached: dict[Edge, Trail]
    entered: set[int]
    # Edges that the player can come to, and never take.
    gates: list[Edge]
    # Edges on which the search ran out of budget.
    unknown: list[Edge]

    def causes(self) -> list[list[Edge]]:
        """The gates that are not shut by another gate. Those that shut one another are a group."""
        shut_by = {gate: list(self._shutters(gate)) for gate in self.gates}
        groups = components(self.gates, lambda gate: [g for g in shut_by[gate] if g in shut_by])
        return [g for g in groups if all(other in g for gate in g for other in shut_by[gate])]

    def unset_flags(self, gate: Edge) -> list[int]:
        setters = self.graph.setters
        needed = facts.bits(gate.guard.on)
        return [bit for bit in needed if not any(e in self.reached for e in setters.get(bit, ()))]

    def hides_lines(self, gate: Edge) -> bool:
        """Whether some line or choice that lies behind it is shown nowhere."""
        graph = self.graph
        behind = spread(gate.target, lambda n: [] if n in self.entered else graph.nodes[n].ways)
        written = [graph.written(n) for n in behind if n >= 0 and n not in self.entered]
        parts = [part for node in written for part in (node, *node.get("choices", ()))]
        return any("lineId" in part and part["lineId"] not in self.shown for part in parts)

    @cached_property
    def shown(self) -> set[str]:
        """The ids of the lines and choices that some playthrough shows."""
        nodes = (
            self.graph.written(index)
            for index in self.entered
            if index >= 0 and self.graph.is_written(index)
        )
        choices = (edge.written for edge in self.reached if edge.position is not None)
        return {part["lineId"] for part in (*nodes, *choices) if "lineId" in part}

    def _shutters(self, gate: Edge) -> Iterator[Edge]:
        """The edges before which play stops short of setting a flag that the gate needs."""
        for bit in self.unset_flags(gate):
            pending = list(self.graph.setters.get(bit, ()))
            visited = set(pending)
            for edge in pending:
                earlier = self.graph.incoming.get(edge.source, ())
                if edge.door or edge.source in self.entered or not earlier:
                    yield edge
                else:
                    pending += [each for each in earlier if each not in visited]
                    visited.update(earlier)


def cover(asker: Asker, trust: Trust) -> Coverage:
    graph = asker.graph
    wanted = [edge for edge in graph.edges() if edge.target != NOWHERE]
    explorer = Explorer(asker.finder(trust, share=None).whole, wanted)
    trails = explorer.trails
    with suppress(OutOfBudgetError):
        explorer.explore()
    coverage = Coverage(graph, trails.reached, trails.entered, [], [])
    asked: set[Edge] = set()

    def frontier() -> list[Edge]:
        return [edge for edge in trails.left if edge.door or edge.source in trails.entered]

    # An edge that needs a flag which nothing has set yet must wait for whatever sets it.
    while pending := [e for e in frontier() if e not in asked and not coverage.unset_flags(e)]:
        for edge in filter(trails.left.__contains__, pending):
            asked.add(edge)
            try:
                if found := asker.find(Goal([edge]), trust):
                    trails.absorb(found.moves)
            except OutOfBudgetError:
                coverage.unknown.append(edge)
    coverage.unknown = [edge for edge in coverage.unknown if edge in trails.left]
    # While anything is unknown, it may yet set what the waiting edges need.
    sure = [edge for edge in frontier() if edge in asked or not coverage.unknown]
    coverage.gates = [edge for edge in sure if edge not in coverage.unknown]
    return coverage
