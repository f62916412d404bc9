"""Finds the NPCs and recruits whom a player can lose, or never have."""

from collections.abc import Callable, Collection, Iterator
from functools import cache

from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.asking import Asker, Shown
from lorewright.packs.dialogue.search.finding import is_forced
from lorewright.packs.dialogue.search.graph import (
    BRANCHES,
    END,
    NOWHERE,
    OFFER,
    OPEN,
    TALK,
    Door,
    Edge,
    Graph,
)
from lorewright.packs.dialogue.search.loops import spread
from lorewright.packs.dialogue.search.plans import Goal, Reach
from lorewright.packs.dialogue.search.space import Space
from lorewright.packs.dialogue.search.states import Move, State, Trust
from lorewright.packs.dialogue.search.variables import HERO
from lorewright_engine.dialogue.story import NPC


def lost_npcs(asker: Asker, reached: Collection[Edge]) -> dict[str, Shown]:
    graph, found = asker.graph, {}
    for bit, joins in graph.setters.items():
        name = graph.variables.names[bit][1]
        if name.startswith(NPC) and any(edge in reached for edge in joins):
            doors = [graph.doors[each] for each in facts.bits(graph.doors_to(joins))]
            if not any(_is_sure(graph, door, joins) for door in doors):
                question = f"`{name.removeprefix(NPC)}` can always join"
                if shown := asker.ask(_goals(asker, bit, doors), joins[0], question):
                    found[name.removeprefix(NPC)] = shown
    return found


def is_unavoidable(graph: Graph, start: int, edges: Collection[Edge]) -> bool:
    """Every path from a node to an end takes one of the edges."""
    return END not in spread(start, lambda n: [e for e in graph.nodes[n].ways if e not in edges])


def _is_sure(graph: Graph, door: Door, joins: list[Edge]) -> bool:
    opening = door.edges[0]
    if is_forced(opening):
        return is_unavoidable(graph, opening.target, joins)
    first_repeats = (
        next((d for d in p.topics if not d.is_once), None)
        for p in graph.partners
        if not p.name.startswith(NPC)
    )
    is_always_there = door in first_repeats or (door.sort == OPEN and not door.is_once)

    def free_ways(index: int) -> list[Edge]:
        node = graph.nodes[index]
        edges = node.edges[:1] if node.sort == BRANCHES else node.edges
        return [edge for edge in edges if edge.guard is facts.ALWAYS]

    within = (
        spread(opening.target, free_ways)
        if is_always_there and opening.guard is facts.ALWAYS
        else ()
    )
    return any(edge.source in within and edge in free_ways(edge.source) for edge in joins)


def _goals(asker: Asker, npc: int, doors: list[Door]) -> Iterator[Goal]:
    """Ever wider slices, until one has all that can bear on the joining."""
    graph = asker.graph

    def joins(move: Move) -> bool:
        return bool(move.to.known[0] & npc)

    @cache
    def can_join(space: Space) -> Callable[[State], bool]:
        return Reach(space.trusting(Trust.ASIDES).moves, joins)

    def then(space: Space, state: State, move: Move) -> list[Move] | None:
        if joins(move) or move.to.at == NOWHERE or (state.at >= 0 and graph.nodes[state.at].asides):
            return None
        return [move] if can_join(space)(state) and not can_join(space)(move.to) else None

    tracked, included = npc, facts.union(door.bit for door in doors)
    while True:
        yield Goal((), then=then, tracked=tracked, doors=included)
        wider, more = tracked, included
        for door in (
            graph.doors[bit] for bit in facts.bits(asker.finder().slice(tracked, included).doors)
        ):
            wider |= door.reads
            more |= door.bit
            for partner in graph.partners if door.sort == TALK else ():
                if door in partner.topics:
                    wider |= partner.guard.reads & graph.variables.flags
                    before = partner.topics[: partner.topics.index(door)]
                    more |= facts.union(each.bit for each in before if not each.is_once)
        if (wider, more) == (tracked, included):
            return
        tracked, included = wider, more


def always_recruited(graph: Graph, hero: str, stage: str) -> Edge | None:
    """Where a hero is sure to have joined, by the time that a stage's battle begins."""
    bit, due = graph.variables.bit(HERO, hero), 0
    for launch in graph.launches:
        if launch.stages == [stage]:
            due = due * bool(launch.after) | launch.starts
            break
        due |= launch.starts | launch.unlocks
    for door in (graph.doors[each] for each in facts.bits(due)):
        if door.writes & bit and is_forced(door.edges[0]):
            edges = (edge for n in graph.spans[door.dialogue] for edge in graph.nodes[n].edges)
            joins = [
                edge for edge in edges if any(s[:2] == (bit, facts.OWN) for s in edge.change.steps)
            ]
            if joins and is_unavoidable(graph, door.edges[0].target, joins):
                return joins[0]
    return None


def always_declines(graph: Graph, recruit: str) -> bool:
    def ways(index: int) -> list[Edge]:
        taken = graph.nodes[index].ways + graph.nodes[index].asides
        return [edge for edge in taken if not edge.change.sets & graph.variables.declined]

    return any(
        END not in spread(door.edges[0].target, ways)
        for door in graph.doors.values()
        if door.recruit == recruit and door.sort == OFFER
    )
