"""Finds rewards that can be had without limit, and payments that need not be made."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from lorewright.api import Value
from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.asking import Asker, Shown
from lorewright.packs.dialogue.search.graph import OPEN, TALK, Edge, Graph
from lorewright.packs.dialogue.search.loops import spread
from lorewright.packs.dialogue.search.plans import Goal
from lorewright.packs.dialogue.search.space import Space
from lorewright.packs.dialogue.search.states import Move, State
from lorewright.packs.dialogue.search.variables import ITEM


class AtEffect(NamedTuple):
    shown: Shown
    # The effect's place in its list.
    position: int


def _effects(edge: Edge) -> Iterator[tuple[int, Value]]:
    return enumerate(edge.written["effects"] if edge.change.steps else ())


def unchecked_payments(asker: Asker) -> list[AtEffect]:
    gold, found = asker.graph.variables.gold, []
    for edge in (each for each in asker.graph.edges() if each.change.writes & gold):
        checked = max((test.low for test in edge.guard.tests if test.bit == gold), default=0)
        change = 0
        for position, effect in _effects(edge):
            if effect["kind"] != "GrantGold":
                continue
            change += effect["amount"]
            if effect["amount"] < 0 and checked < -change:
                goal = Goal([edge], ((gold, 0, -change - 1),))
                if shown := asker.ask([goal], edge, "the player always has the gold for this"):
                    found.append(AtEffect(shown, position))
                    break
    return found


def farmed_in_loops(asker: Asker) -> list[AtEffect]:
    nodes = asker.graph.nodes
    inside = [
        e for loop in asker.loops for n in sorted(loop) for e in nodes[n].edges if e.target in loop
    ]
    return [found for edge in inside if (found := _farmed(asker, edge, through_camp=False))]


def farmed_in_talks(asker: Asker, reported: set[Edge]) -> list[AtEffect]:
    graph = asker.graph
    repeatable = facts.union(
        door.bit
        for door in graph.doors.values()
        if door.recruit or (door.sort == TALK and not door.is_once)
    )
    edges = [
        edge
        for name, span in graph.spans.items()
        if graph.openers[name] & repeatable
        for index in span
        for edge in graph.nodes[index].edges
        if edge not in reported
    ]
    return [found for edge in edges if (found := _farmed(asker, edge, through_camp=True))]


def _farmed(asker: Asker, edge: Edge, through_camp: bool) -> AtEffect | None:
    graph = asker.graph
    for position, effect in enumerate(edge.written.get("effects", ()) if edge.written else ()):
        kind = effect["kind"]
        if kind == "GrantGold" and effect["amount"] > 0:
            reward = graph.variables.gold
        elif kind == "GrantItem":
            reward = graph.variables.bit(ITEM, effect["id"])
        elif kind == "JoinHero" and (through_camp or _comes_round_by_a_jump(graph, edge)):
            reward = 0
        else:
            continue
        doors = [graph.doors[bit] for bit in facts.bits(graph.doors_to([edge]))]
        guards = facts.union(door.reads & door.writes for door in doors) & graph.variables.flags
        tracked = reward | (guards if guards.bit_count() <= 4 else 0)
        laps = _Laps(graph, edge, reward, through_camp)
        goals = [Goal([edge], then=laps, tracked=tracked)] * laps.may_break_even
        if shown := asker.ask(goals, edge, "this reward can be had without limit"):
            return AtEffect(shown, position)
    return None


def _comes_round_by_a_jump(graph: Graph, edge: Edge) -> bool:
    """A jump has JoinHero pick afresh, as an opening does."""

    def ways(index: int) -> list[Edge]:
        return [each for each in graph.nodes[index].ways if "jump" not in (each.written or ())]

    return "jump" in edge.written or edge.source not in spread(edge.target, ways)


class _Laps:
    """Looks for a way back to the same state that costs no gold, and needs no lack of the reward.

    Effects on flags give the same result each time. So a lap that can be run twice can be run for
    ever.
    """

    def __init__(self, graph: Graph, edge: Edge, reward: int, through_camp: bool) -> None:
        self._edge = edge
        self._reward = reward
        self._through_camp = through_camp
        self._gold = graph.variables.gold
        self._least_gain = int(reward == self._gold)
        span = graph.spans[graph.dialogue_of(edge)]
        sums = [facts.total([e.change], self._gold) for n in span for e in graph.nodes[n].edges]
        # No lap need stray further than this from the gold that it began with.
        self._lowest = -sum(each for each in sums if each > 0)
        self._highest = 1 - sum(each for each in sums if each < 0) - self._lowest
        self.may_break_even = facts.total([edge.change], self._gold) >= self._lowest

    def __call__(self, space: Space, _: State, move: Move) -> list[Move] | None:
        home = _at_rest(space, move.to)
        start = home, 0
        parents: dict[tuple[State, int], tuple[tuple[State, int], Move] | None] = {start: None}
        pending = deque([start])
        while pending:
            state, gain = here = pending.popleft()
            for step in filter(self._may_take, space.moves(state)):
                changes = [step.way.change] if isinstance(step.way, Edge) else []
                total = min(self._highest, gain + facts.total(changes, self._gold))
                if (
                    step.way is self._edge
                    and _at_rest(space, step.to) == home
                    and total >= self._least_gain
                ):
                    lap = [step]
                    while link := parents[here]:
                        here = link[0]
                        lap.append(link[1])
                    lap = [each._replace(known=facts.NOTHING) for each in reversed(lap)]
                    return [move, *lap, *lap]
                if total >= self._lowest and (step.to, total) not in parents:
                    parents[step.to, total] = here, step
                    pending.append((step.to, total))
        return None

    def _may_take(self, move: Move) -> bool:
        if facts.range_of(move.known[2], self._reward)[1] < facts.ENDLESS:
            return False
        if not self._through_camp:
            return move.to.at >= 0
        return not (isinstance(move.way, Edge) and move.way.door and move.way.door.sort == OPEN)


def _at_rest(space: Space, state: State) -> State:
    return state._replace(known=(state.known[0], state.known[1], space.lasting(state.known[2])))
