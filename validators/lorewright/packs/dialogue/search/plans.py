"""Searches one space for a way to a goal."""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.facts import ALWAYS, Guard, Known, Ranges
from lorewright.packs.dialogue.search.graph import BEAT, Door, Edge
from lorewright.packs.dialogue.search.space import Space
from lorewright.packs.dialogue.search.states import FIGHT, Move, State

_OUTWEIGHS = 1 << 20
# Beside 1 for opening a dialogue: relying on what is not tracked, and a flag that is not as hoped.
_GUESS, _UNMET_HOPE = 2, 6


@dataclass(frozen=True)
class Goal:
    """A move along one of some edges or, with none, any move."""

    edges: Collection[Edge]
    # The amounts with which it must be made.
    ranges: Ranges = ()
    # Given such a move and the state before it, the moves that show the goal, starting with it.
    then: Callable[[Space, State, Move], list[Move] | None] | None = None
    # What the slice must have from the start.
    tracked: int = 0
    doors: int = 0


class Found(NamedTuple):
    moves: list[Move]
    # Where among them the move that the goal asked for is.
    at_goal: int

    @property
    def decisions(self) -> int:
        return sum(map(is_decision, self.moves))


class _Hop(NamedTuple):
    cost: int
    moves: Sequence[Move]
    # None once the goal is shown.
    to: State | None


class Search:
    """Any plan will do, unless it must be shortest. `hopes` says which flags to try for."""

    def __init__(
        self, space: Space, goal: Goal, is_shortest: bool = False, hopes: Guard = ALWAYS
    ) -> None:
        # The edges of the goal's dialogues that have been taken.
        self.taken: set[Edge | str] = set()
        self._space = space
        self._goal = goal
        self._edges = set(goal.edges)
        self._is_shortest = is_shortest
        self._hopes = ALWAYS if is_shortest else hopes
        self._needed = space.graph.doors_to(goal.edges) if goal.edges else facts.EVERYTHING
        doors = (space.graph.doors[bit] for bit in facts.bits(self._needed))
        self._can_be_spent = bool(goal.edges) and all(door.is_once for door in doors)
        self.stops_at_doors = bool(goal.edges) and all(edge.door for edge in goal.edges)
        self._crossings: dict[tuple[Edge, Known, int], list[_Hop]] = {}

    def plan(self) -> Found | None:
        for _, moves, shown in _cheapest(self._space.start(), self._hops, self._distance):
            return Found(moves, len(moves) - shown)
        return None

    def _hops(self, state: State) -> Iterator[_Hop]:
        is_spent = self._can_be_spent and not self._needed & ~state.seen
        if is_spent and (state.at < 0 or self.stops_at_doors):
            return
        for move in self._space.moves(state):
            way, cost = move.way, self._cost(move)
            self.taken.add(way)
            is_wanted = way in self._edges or not self._edges
            if is_wanted and (shown := showing(self._space, self._goal, state, move)):
                yield _Hop(cost, shown, None)
            elif (
                type(way) is Edge
                and way.door
                and not (way.door.bit & self._needed or way.door.recruit)
            ):
                yield from self._across(move, way, way.door, cost)
            else:
                yield _Hop(cost, (move,), move.to)

    def _across(self, opening: Move, edge: Edge, door: Door, cost: int) -> Iterator[_Hop]:
        """A dialogue that is only on the way is searched once for all that it cannot see."""
        start, mask = opening.to, door.reads | door.writes
        on, off, ranges = start.known
        key = edge, (on & mask, off & mask, ranges), start.back
        if key not in self._crossings:
            inside = State(start.at, key[1], back=start.back)
            ends = _cheapest(inside, self._within, lambda _: 0, start.back)
            self._crossings[key] = [_Hop(price, moves, None) for price, moves, _ in ends]
        for crossing in self._crossings[key]:
            self._space.effort.spend()
            then_on, then_off, ranges = crossing.moves[-1].to.known
            known = on & ~mask | then_on, off & ~mask | then_off, ranges
            ended = State(start.back, known, *start[2:6])
            yield _Hop(cost + crossing.cost, (opening, *crossing.moves), ended)

    def _within(self, state: State) -> Iterator[_Hop]:
        for move in self._space.moves(state) if state.at >= 0 else ():
            yield _Hop(self._cost(move), (move,), move.to)

    def _cost(self, move: Move) -> int:
        is_guess = type(move.way) is Edge and move.way.guard.reads & ~self._space.tracked
        if self._is_shortest:
            return _OUTWEIGHS * is_decision(move) + bool(is_guess)
        is_detour = type(move.way) is Edge and move.way.door and move.way.door.sort != BEAT
        return _GUESS * bool(is_guess) + bool(is_detour)

    def _distance(self, state: State | None) -> int:
        on, off, _ = state.known if state else facts.NOTHING
        return _UNMET_HOPE * (self._hopes.on & off | self._hopes.off & on).bit_count()


def _cheapest(
    start: State,
    hops: Callable[[State], Iterable[_Hop]],
    distance: Callable[[State | None], int],
    end: int | None = None,
) -> Iterator[tuple[int, list[Move], int]]:
    """To the goal, or to each state at `end`: the cost, the moves, and those of the last hop."""
    parents: dict[State | None, tuple[State | None, _Hop]] = {}
    # Among equals the latest is first, so that the search goes deep.
    ties = count(-1, -1)
    pending: list[tuple[int, int, int, State | None, _Hop]] = [(0, 0, 0, None, _Hop(0, (), start))]
    while pending:
        _, _, cost, before, hop = heapq.heappop(pending)
        if hop.to in parents:
            continue
        parents[hop.to] = before, hop
        if hop.to is None or hop.to.at == end:
            path = [hop]
            while before is not None:
                before, earlier = parents[before]
                path.append(earlier)
            yield cost, [m for each in reversed(path) for m in each.moves], len(hop.moves)
            continue
        for onward in hops(hop.to):
            if onward.to not in parents:
                total = cost + onward.cost
                heapq.heappush(
                    pending, (total + distance(onward.to), next(ties), total, hop.to, onward)
                )


def showing(space: Space, goal: Goal, state: State, move: Move) -> list[Move] | None:
    if (fitted := space.within(state, move, goal.ranges)) is None:
        return None
    return goal.then(space, state, fitted) if goal.then else [fitted]


def is_decision(move: Move) -> bool:
    """Whether the player does something, rather than watches."""
    if isinstance(move.way, str):
        return move.way != FIGHT
    if move.way.door:
        return move.way.door.sort != BEAT
    return move.way.position is not None and "label" in move.way.written


class Reach:
    """Whether a move of some sort can still be made from a state. It remembers what it learns."""

    def __init__(
        self, moves: Callable[[State], Iterable[Move]], is_wanted: Callable[[Move], bool]
    ) -> None:
        self._moves = moves
        self._is_wanted = is_wanted
        self._answers: dict[State, bool] = {}

    def __call__(self, start: State) -> bool:
        if start in self._answers:
            return self._answers[start]
        parents: dict[State, State | None] = {start: None}
        pending = [start]
        while pending:
            state = pending.pop()
            for move in self._moves(state):
                if self._is_wanted(move) or self._answers.get(move.to):
                    on_the_way: State | None = state
                    while on_the_way:
                        self._answers[on_the_way] = True
                        on_the_way = parents[on_the_way]
                    return True
                if move.to not in parents and move.to not in self._answers:
                    parents[move.to] = state
                    pending.append(move.to)
        self._answers.update(dict.fromkeys(parents, False))
        return False
