"""Finds a playthrough that reaches a goal, or shows that there is none.

It searches a small slice first. If the goal cannot be reached there, it cannot be reached at all.
If it can, the playthrough is tried in the whole campaign, and whatever stood in its way is added
to the slice. So a flag that does not matter to the question never enters the search.
"""

import heapq
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.facts import ALWAYS, EVERYTHING, Ranges
from lorewright.packs.dialogue.search.following import Follower, MisledError, rivals
from lorewright.packs.dialogue.search.graph import BEAT, CHOICES, Edge, Graph
from lorewright.packs.dialogue.search.space import FIGHT, Effort, Move, Space, State, Trust

# More variables than this are tracked only once they prove to matter.
_FEW = 8
_OUTWEIGHS = 1 << 20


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


class Finder:
    def __init__(self, graph: Graph, exits: dict[int, Edge], trust: Trust, effort: Effort) -> None:
        self.graph = graph
        self.exits = exits
        self.effort = effort
        self.whole = Space(graph, trust, effort)

    def find(self, goal: Goal, is_shortest: bool = False) -> Found | None:
        """None when there is surely no playthrough. Raises OutOfBudgetError."""
        graph = self.graph
        tracked = goal.tracked | facts.union(each[0] for each in goal.ranges)
        reads = facts.union(map(graph.deciding, goal.edges))
        tracked |= reads if reads.bit_count() <= _FEW else 0
        doors = goal.doors | graph.doors_to(goal.edges)
        if reads.bit_count() > _FEW and not (is_shortest or goal.then):
            alone = (self.slice(tracked | bit, doors) for bit in facts.bits(reads))
            if any(search(space, goal) is None for space in alone):
                return None
        if is_shortest:
            doors |= facts.union(
                door.bit for door in graph.doors.values() if is_forced(door.edges[0])
            )
        carries = False
        while True:
            space = self.slice(
                tracked, doors, carries, merges_stages=not is_shortest and doors != EVERYTHING
            )
            if (plan := search(space, goal, is_shortest)) is None:
                return None
            try:
                return self._followed(plan, space.doors, is_shortest)
            except MisledError as error:
                if error.variables & ~tracked or error.doors & ~space.doors:
                    tracked, doors = tracked | error.variables, doors | error.doors
                elif not carries:
                    carries = True
                elif doors != EVERYTHING:
                    tracked = doors = EVERYTHING
                else:
                    self.effort.spend(self.effort.left + 1)

    def slice(
        self, tracked: int, doors: int, carries: bool = False, merges_stages: bool = True
    ) -> Space:
        """It has whatever writes a tracked variable."""
        lasting = tracked & self.graph.variables.flags & ~self.graph.variables.declined
        for door in self.graph.doors.values() if lasting or carries else ():
            if door.writes & (tracked if carries and door.sort == BEAT else lasting):
                doors |= door.bit
        return Space(
            self.graph,
            self.whole.trust,
            self.effort,
            tracked,
            doors,
            carries=carries,
            merges_stages=merges_stages,
        )

    def _followed(self, plan: Found, doors: int, is_strict: bool) -> Found:
        self._try_last_dialogue(plan.moves)
        follower = Follower(self.whole, self.exits, doors, is_strict)
        follower.follow(plan.moves[: plan.at_goal + 1])
        index = len(follower.moves) - 1
        follower.follow(plan.moves[plan.at_goal + 1 :])
        return Found(follower.moves, index)

    def _try_last_dialogue(self, moves: list[Move]) -> None:
        """Most false playthroughs contradict themselves, which is much quicker to see."""
        state = None
        first = max(
            (n for n, m in enumerate(moves) if isinstance(m.way, Edge) and m.way.door), default=0
        )
        for move in moves[first:]:
            if isinstance(edge := move.way, str):
                return
            if state is None:
                known = facts.assume(edge.guard, facts.NOTHING, EVERYTHING) or facts.NOTHING
                state = State(edge.target, known)
                continue
            options = [each for each in self.whole.steps(state) if each.way is edge]
            if not options:
                blocked = facts.against(edge.guard, state.known)
                raise MisledError(blocked or rivals(self.whole, edge, state.known))
            state = options[0].to if len(options) == 1 else State(edge.target, facts.NOTHING)
            if state.at < 0:
                return


def search(space: Space, goal: Goal, is_shortest: bool = False) -> Found | None:
    """The plan with the fewest decisions or, unless it must be shortest, the fewest guesses."""
    decision, guess = (_OUTWEIGHS, 1) if is_shortest else (1, _OUTWEIGHS)
    edges, untracked = set(goal.edges), ~space.tracked
    needed = space.graph.doors_to(edges)
    # Once all of these are spent, there is no use in going on.
    is_spendable = bool(edges) and all(space.graph.doors[b].is_once for b in facts.bits(needed))
    is_at_door = all(edge.door for edge in edges)
    start = space.start()
    parents: dict[State, tuple[State, Move] | None] = {}
    ties = count()
    pending: list[tuple[int, int, State, Move | None, list[Move] | None]] = [
        (0, next(ties), start, None, None)
    ]
    while pending:
        cost, _, before, move, shown = heapq.heappop(pending)
        if shown:
            path = _path(parents, before)
            return Found(path + shown, len(path))
        state = move.to if move else start
        if state in parents:
            continue
        parents[state] = (before, move) if move else None
        if is_spendable and not needed & ~state.seen and (state.at < 0 or is_at_door):
            continue
        is_choice = state.at >= 0 and space.graph.nodes[state.at].sort == CHOICES
        for move in space.moves(state):
            way = move.way
            price = cost + (decision if state.at < 0 and is_decision(move) else 0)
            if type(way) is Edge:
                price += decision * (is_choice and way.position is not None)
                price += guess * bool(way.guard.reads & untracked)
            if (way in edges or not edges) and (shown := showing(space, goal, state, move)):
                heapq.heappush(pending, (price, next(ties), state, move, shown))
            elif move.to not in parents:
                heapq.heappush(pending, (price, next(ties), state, move, None))
    return None


def showing(space: Space, goal: Goal, state: State, move: Move) -> list[Move] | None:
    if (fitted := space.within(state, move, goal.ranges)) is None:
        return None
    return goal.then(space, state, fitted) if goal.then else [fitted]


def _path(parents: dict[State, tuple[State, Move] | None], state: State) -> list[Move]:
    moves = []
    while step := parents[state]:
        state = step[0]
        moves.append(step[1])
    return moves[::-1]


def is_decision(move: Move) -> bool:
    """Whether the player does something, rather than watches."""
    if isinstance(move.way, str):
        return move.way != FIGHT
    if move.way.door:
        return move.way.door.sort != BEAT
    return move.way.position is not None and "label" in move.way.written


def is_forced(edge: Edge) -> bool:
    door = edge.door
    return bool(door and door.sort == BEAT and edge.guard is ALWAYS and not door.when_ready)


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
