"""Plays the whole campaign a few times over, steering for what has not been reached.

It settles nearly every question of whether something can happen, and never that it cannot.
"""

from collections import Counter, deque
from collections.abc import Iterable
from random import Random
from typing import TypeAlias

from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.finding import Finder, Found, Goal, showing
from lorewright.packs.dialogue.search.graph import NOWHERE, OPEN, TALK, Door, Edge
from lorewright.packs.dialogue.search.space import BATTLE, BEATS, CAMP, WIN, Move, State
from lorewright.packs.dialogue.search.wishes import Needs, Planner, Wishes

# A playthrough, last move first. Playthroughs share their beginnings.
Trail: TypeAlias = "tuple[Trail, Move] | None"

_IDLE_ROUNDS = 3
# How often an edge is taken for the sake of what lies beyond it, and a dialogue opened.
_TRIES = 3
_MOST_ARRIVALS = 4


class _LostError(Exception):
    """The playthrough cannot go on."""


def moves_of(trail: Trail) -> list[Move]:
    moves = []
    while trail:
        trail, move = trail
        moves.append(move)
    return moves[::-1]


class Explorer:
    def __init__(self, finder: Finder, wanted: Iterable[Edge], goal: Goal | None = None) -> None:
        """With a goal, an edge counts as reached only by a move that shows it."""
        self.graph = finder.graph
        self.whole = finder.whole
        self.exits = finder.exits
        self.left = dict.fromkeys(wanted)
        self.reached: dict[Edge, Trail] = {}
        self.entered: set[int] = set()
        self.found: Found | None = None
        self.chance = Random(0)
        self._goal = goal
        self._planner = Planner(self.graph, self.chance)
        self._left_in = Counter(map(self.graph.dialogue_of, self.left))
        self._rounds = 0

    def explore(self) -> None:
        idle = 0
        while self.left and idle < _IDLE_ROUNDS and not self.found:
            before = len(self.left)
            self.play(branches_out=True)
            idle = 0 if len(self.left) < before else idle + 1

    def play(self, branches_out: bool) -> Trail:
        """One playthrough. If it branches out, each dialogue's side ways are followed too."""
        self._rounds += 1
        if self._rounds == 1 and not self._goal:
            wishes = Wishes(facts.union(edge.guard.on for edge in self.left))
            wishes.errands = {door.edges[0]: Needs() for door in self.graph.doors.values()}
        else:
            wishes = self._planner.wishes(self.left)
        return _Round(self, wishes, branches_out).play()

    def absorb(self, moves: list[Move]) -> None:
        trail: Trail = None
        state = self.whole.start()
        for move in moves:
            self.note(trail, state, move)
            trail, state = (trail, move), move.to
        self.branch_out(trail, state)

    def note(self, trail: Trail, state: State, move: Move) -> None:
        edge = move.way
        if isinstance(edge, str) or edge in self.reached:
            return
        if self._goal and edge in self.left and not self.found:
            if not (shown := showing(self.whole, self._goal, state, move)):
                return
            path = moves_of(trail)
            self.found = Found(path + shown, len(path))
        self.reached[edge] = trail, move
        self.entered.add(edge.target)
        if edge in self.left:
            del self.left[edge]
            self._left_in[self.graph.dialogue_of(edge)] -= 1

    def branch_out(self, trail: Trail, state: State) -> None:
        nodes, most = self.graph.nodes, min(self._rounds, _MOST_ARRIVALS)
        arrivals: dict[int, list[facts.Known]] = {}
        pending = deque([(trail, state)] * (state.at >= 0))
        while pending:
            trail, state = pending.popleft()
            if not self._left_in[nodes[state.at].dialogue]:
                continue
            for move in self.whole.steps(state):
                self.note(trail, state, move)
                earlier = arrivals.setdefault(move.to.at, [])
                if move.to.at >= 0 and len(earlier) < most and move.to.known not in earlier:
                    earlier.append(move.to.known)
                    pending.append(((trail, move), move.to))


class _Round:
    def __init__(self, explorer: Explorer, wishes: Wishes, branches_out: bool) -> None:
        self._explorer = explorer
        self._graph = explorer.graph
        self._whole = explorer.whole
        self._wishes = wishes
        self._branches_out = branches_out
        self._state = self._whole.start()
        self._trail: Trail = None
        self._ahead: dict[int, int] = {}
        self._surveyed: set[str] = set()
        # An errand that has not been run has a bit above those of the flags.
        self._errand_bits: dict[Edge, int] = {}
        self._run = 0
        self._calls: dict[Door, list[Edge]] = {}
        self._tries: Counter[Edge] = Counter()
        for edge in wishes.errands:
            for bit in facts.bits(self._graph.doors_to([edge])):
                if (door := self._graph.doors[bit]).sort in (TALK, OPEN):
                    self._calls.setdefault(door, []).append(edge)

    def play(self) -> Trail:
        launches = self._whole.launches
        try:
            for index in range(len(launches)):
                self._make_calls(insists=False)
                self._launch(index)
            for insists in (False, True):
                before = None
                while before != (before := (self._state.seen, self._state.known[0])):
                    self._make_calls(insists)
                    for index in filter(self._is_worth_a_replay, range(len(launches))):
                        self._launch(index)
        except _LostError:
            pass
        return self._trail

    def _take(self, move: Move) -> None:
        self._explorer.note(self._trail, self._state, move)
        self._trail, self._state = (self._trail, move), move.to
        if not self._explorer.left or self._explorer.found:
            raise _LostError

    def _pick(self, moves: list[Move]) -> Move:
        if not moves:
            raise _LostError
        return moves[int(self._explorer.chance.random() * len(moves))]

    def _launch(self, index: int) -> None:
        self._take(self._whole.launch(self._state, index))
        while self._state.at == BEATS:
            moves = list(self._whole.beats_due(self._state))
            self._converse(self._pick([m for m in moves if m.way in self._explorer.left] or moves))
        met: set[Edge | str] = set()
        while self._state.at == BATTLE:
            move = next(m for m in self._whole.in_battle(self._state) if m.way not in met)
            met.add(move.way)
            self._take(move) if move.way == WIN else self._converse(move)

    def _is_worth_a_replay(self, index: int) -> bool:
        state, whole = self._state, self._whole
        due = (whole.launches[index].starts | state.unlocked | whole.ready) & ~state.seen
        guards = (self._graph.doors[bit].edges[0].guard for bit in facts.bits(due & whole.beats))
        return any(whole.assume(guard, state.known) for guard in guards)

    def _make_calls(self, insists: bool) -> None:
        """Opens each optional dialogue that holds an errand whose time seems to have come."""
        has_called = True
        while has_called:
            has_called = False
            for door, errands in list(self._calls.items()):
                on, off, _ = self._state.known
                if door.edges[0].guard.on & off or door.edges[0].guard.off & on:
                    continue
                missing = off & ~door.writes * (not insists)
                ready = [e for e in errands if not self._wishes.errands[e].on & missing]
                if ready and any(map(self._is_undone, ready)) and not self._call(door, ready[0]):
                    continue
                has_called |= bool(ready)
                self._tries.update(ready)
                errands[:] = [e for e in errands if self._is_undone(e) and self._tries[e] < _TRIES]
                if not errands:
                    del self._calls[door]

    def _is_undone(self, errand: Edge) -> bool:
        sets = errand.change.sets & self._wishes.on & self._state.known[1]
        return bool(sets) or errand in self._explorer.left

    def _call(self, door: Door, errand: Edge) -> bool:
        """False if it is not on offer yet."""
        if door.sort == OPEN:
            moves = list(self._whole.openings(self._state, door))
            if moves:
                self._converse(
                    next((m for m in moves if m.way is errand), None) or self._pick(moves)
                )
            return bool(moves) or bool(door.bit & self._state.seen)
        partners = self._whole.partners_of[door]
        partner = (
            partners[int(self._explorer.chance.random() * len(partners))] if partners else None
        )
        while (
            partner
            and self._state.at == CAMP
            and not (door.is_once and door.bit & self._state.seen)
        ):
            moves = list(self._whole.talks(self._state, partner))
            if not moves:
                return False
            move = next((m for m in moves if m.way is door.edges[0]), moves[0])
            if move.way is not door.edges[0] and move.to.seen == self._state.seen:
                break
            self._converse(move)
            if move.way is door.edges[0]:
                break
        return True

    def _converse(self, opening: Move) -> None:
        self._take(opening)
        explorer, nodes = self._explorer, self._graph.nodes
        if self._branches_out:
            explorer.branch_out(self._trail, self._state)
        taken: Counter[Edge | str] = Counter()
        while self._state.at >= 0:
            moves = self._whole.steps(self._state)
            self._whole.effort.spend()
            if len(moves) > 1:
                for move in moves:
                    is_new = move.way in explorer.left
                    if self._branches_out or self._is_offered(move):
                        explorer.note(self._trail, self._state, move)
                    if is_new and self._branches_out:
                        explorer.branch_out((self._trail, move), move.to)
                self._survey(nodes[self._state.at].dialogue)
                moves = [min(moves, key=lambda move: self._rank(move, taken[move.way]))]
            move = self._pick(moves)
            taken[move.way] += 1
            self._take(move)
            if self._errand_bits and isinstance(move.way, Edge):
                self._run |= self._errand_bits.get(move.way, 0)
            if move.to.at == NOWHERE or taken[move.way] > _TRIES * len(taken) + _TRIES:
                raise _LostError

    def _is_offered(self, move: Move) -> bool:
        """A choice that asks nothing of the amounts is on show, whichever is then taken."""
        edge = move.way
        is_choice = isinstance(edge, Edge) and edge.position is not None and "label" in edge.written
        return (
            is_choice and isinstance(edge, Edge) and not (edge.guard.tests or edge.guard.is_unknown)
        )

    def _rank(self, move: Move, times: int) -> tuple[bool, int, int, int, float]:
        """The least is best."""
        edge, wishes = move.way, self._wishes
        assert isinstance(edge, Edge)
        on, off, _ = self._state.known
        ahead = self._own(edge) | self._ahead.get(edge.target, 0)
        flags = self._graph.variables.flags
        gain = (ahead & (wishes.on & off | ~flags & ~self._run)).bit_count()
        sets, clears = self._at_once(edge)
        harm = (sets & wishes.off & off | clears & wishes.on & on).bit_count()
        is_bad = move.to.at == NOWHERE
        return is_bad, times // _TRIES, 2 * harm - gain, times, self._explorer.chance.random()

    def _at_once(self, edge: Edge) -> tuple[int, int]:
        """What is set and cleared before the next fork."""
        sets, clears, nodes = edge.change.sets, edge.change.clears, self._graph.nodes
        for _ in range(len(self._graph.spans[self._graph.dialogue_of(edge)])):
            if edge.target < 0 or len(nodes[edge.target].edges) != 1:
                break
            (edge,) = nodes[edge.target].edges
            sets, clears = sets | edge.change.sets, clears | edge.change.clears
        return sets, clears

    def _own(self, edge: Edge) -> int:
        return edge.change.sets & self._wishes.on | self._errand_bits.get(edge, 0)

    def _survey(self, dialogue: str) -> None:
        """Marks each node with the wanted flags and the errands that lie beyond it."""
        if dialogue in self._surveyed:
            return
        self._surveyed.add(dialogue)
        span, ahead, left = self._graph.spans[dialogue], self._ahead, self._explorer.left
        errand_bit = 1 << len(self._graph.variables.names)
        pending = []
        for index in span:
            for edge in self._graph.nodes[index].ways:
                if edge in left and (edge in self._wishes.errands or not self._branches_out):
                    self._errand_bits[edge] = errand_bit
                    self._run &= ~errand_bit
                    errand_bit <<= 1
                if own := self._own(edge):
                    ahead[index] = ahead.get(index, 0) | own
                    pending.append(index)
        while pending:
            index = pending.pop()
            for edge in self._graph.incoming.get(index, ()):
                if edge.source in span and ahead[index] & ~ahead.get(edge.source, 0):
                    ahead[edge.source] = ahead.get(edge.source, 0) | ahead[index]
                    pending.append(edge.source)
