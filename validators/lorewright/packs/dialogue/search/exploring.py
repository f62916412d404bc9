"""Plays the whole campaign a few times over, steering for what has not been reached.

It settles nearly every question of whether something can happen, and never that it cannot.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from random import Random

from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.graph import OPEN, TALK, Door, Edge
from lorewright.packs.dialogue.search.plans import Goal
from lorewright.packs.dialogue.search.space import Space
from lorewright.packs.dialogue.search.states import BATTLE, BEATS, Move
from lorewright.packs.dialogue.search.trails import Trail, Trails
from lorewright.packs.dialogue.search.walking import LostError, Passages, Walker
from lorewright.packs.dialogue.search.wishes import Planner, Wishes

_IDLE_ROUNDS = 3
_MOST_ARRIVALS = 4
# How often a dialogue is opened for the sake of one errand.
_CALLS = 3


class Explorer:
    def __init__(self, whole: Space, wanted: Iterable[Edge], goal: Goal | None = None) -> None:
        self.trails = Trails(whole, wanted, goal)
        self._whole = whole
        self._chance = Random(0)
        self._planner = Planner(whole.graph, self._chance)
        self._passages: Passages = {}
        self._is_greedy = goal is None
        self._idle = 0

    def explore(self) -> None:
        self._idle = 0
        while not self.trails.is_done and self._idle < _IDLE_ROUNDS:
            self.play(branches_out=True)

    def play(self, branches_out: bool) -> Trail:
        """One playthrough. If it branches out, each dialogue's side ways are followed too."""
        left = self.trails.left
        before = len(left)
        wishes = self._planner.greedy(left) if self._is_greedy else self._planner.wishes(left)
        arrivals = branches_out * (_MOST_ARRIVALS if self._idle else 1)
        walker = Walker(self._whole, self.trails, wishes, self._chance, self._passages, arrivals)
        with suppress(LostError):
            _Round(self._whole, self.trails, wishes, walker).play()
        self._is_greedy, self._idle = False, (self._idle + 1) * (len(left) == before)
        return walker.trail


class _Round:
    """What a playthrough does between dialogues."""

    def __init__(self, whole: Space, trails: Trails, wishes: Wishes, walker: Walker) -> None:
        self._whole = whole
        self._graph = whole.graph
        self._left = trails.left
        self._wishes = wishes
        self._walker = walker
        # The errands that lie in dialogues which the player must choose to open.
        self._errands: dict[Door, list[Edge]] = {}
        self._calls: Counter[Edge] = Counter()
        self._looked_with: int | None = None
        optional = facts.union(d.bit for d in self._graph.doors.values() if d.sort in (TALK, OPEN))
        for edge in wishes.errands:
            for bit in facts.bits(self._graph.doors_to([edge]) & optional):
                self._errands.setdefault(self._graph.doors[bit], []).append(edge)

    def play(self) -> None:
        launches = range(len(self._whole.launches))
        for index in launches:
            self._make_calls(insists=False)
            self._launch(index)
            if self._walker.has_passed_all:
                return
        for insists in (False, True):
            before = self._looked_with = None
            while before != (now := (self._walker.state.seen, self._walker.state.known[0])):
                before = now
                self._make_calls(insists)
                for index in filter(self._is_worth_a_replay, launches):
                    self._launch(index)

    def _launch(self, index: int) -> None:
        whole, walker = self._whole, self._walker
        walker.take(whole.launch(walker.state, index))
        while walker.state.at == BEATS:
            moves = list(whole.beats_due(walker.state))
            walker.converse(walker.pick([m for m in moves if m.way in self._left] or moves))
        met: set[Edge | str] = set()
        while walker.state.at == BATTLE:
            move = next(each for each in whole.in_battle(walker.state) if each.way not in met)
            met.add(move.way)
            walker.converse(move)

    def _is_worth_a_replay(self, index: int) -> bool:
        state, whole = self._walker.state, self._whole
        due = (whole.launches[index].starts | state.unlocked | whole.ready) & ~state.seen
        guards = (self._graph.doors[bit].edges[0].guard for bit in facts.bits(due & whole.beats))
        return any(whole.assume(guard, state.known) for guard in guards)

    def _make_calls(self, insists: bool) -> None:
        """Opens each optional dialogue that holds an errand whose time seems to have come."""
        while self._looked_with != self._walker.state.known[0]:
            self._looked_with = self._walker.state.known[0]
            for door in list(self._errands):
                ready = door in self._errands and self._ready(door, insists)
                if ready and self._call(door, ready[0], insists):
                    self._calls.update(ready)
                    self._looked_with = None
                    self._errands[door] = list(filter(self._is_undone, self._errands[door]))
                    if not self._errands[door] or door.is_once:
                        del self._errands[door]

    def _ready(self, door: Door, insists: bool) -> list[Edge]:
        on, off, _ = self._walker.state.known
        if door.edges[0].guard.on & off or door.edges[0].guard.off & on:
            return []
        errands, needs = self._errands[door], self._wishes.errands
        if insists:
            return errands
        missing = off & ~door.writes
        ready = [each for each in errands if not needs[each].on & missing]
        if door.is_once and ready != errands:
            # It plays once, so it waits for whatever other errands are waiting for.
            awaited = [each for each in errands if each.change.sets & self._wishes.on]
            return ready if awaited and all(each in ready for each in awaited) else []
        return ready

    def _is_undone(self, errand: Edge) -> bool:
        sets = errand.change.sets & self._wishes.on & self._walker.state.known[1]
        return self._calls[errand] < _CALLS and (bool(sets) or errand in self._left)

    def _call(self, door: Door, errand: Edge, insists: bool) -> bool:
        """False if it is not to be had yet."""
        walker = self._walker
        if door.sort == OPEN:
            if moves := list(self._whole.openings(walker.state, door)):
                walker.look_through(moves)
                walker.converse(
                    next((m for m in moves if m.way is errand), None) or walker.pick(moves)
                )
            return bool(moves)
        while not (door.is_once and door.bit & walker.state.seen):
            if (move := self._toward(door, insists)) is None:
                return False
            walker.converse(move)
            if move.way is door.edges[0]:
                break
        return True

    def _toward(self, door: Door, insists: bool) -> Move | None:
        """A talk's opening or, failing that, one that stands in its way and can be spent."""
        state = self._walker.state
        in_the_way = []
        for partner in self._whole.partners_of[door]:
            for move in self._whole.talks(state, partner):
                if move.way is door.edges[0]:
                    return move
                if move.to.seen != state.seen and isinstance(move.way, Edge) and move.way.door:
                    other = move.way.door
                    is_kept = (
                        other.is_once and other in self._errands and not self._ready(other, insists)
                    )
                    in_the_way += [] if is_kept else [move]
        return in_the_way[0] if in_the_way else None
