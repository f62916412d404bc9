"""Walks a playthrough through dialogues, taking the choices that best serve its wishes."""

from collections import Counter
from random import Random
from typing import NamedTuple

from lorewright.packs.dialogue.search.facts import Known, Ranges, bits
from lorewright.packs.dialogue.search.graph import NOWHERE, Door, Edge, Graph
from lorewright.packs.dialogue.search.space import Space
from lorewright.packs.dialogue.search.states import Move, State
from lorewright.packs.dialogue.search.trails import Trail, Trails, moves_of
from lorewright.packs.dialogue.search.wishes import Wishes

# How often an edge is taken for the sake of what lies beyond it.
_TRIES = 3
_PASSAGES_KEPT = 6


class Passage(NamedTuple):
    """A way through a dialogue, which a later playthrough may take again without walking it."""

    moves: list[Move]
    # The flags that it depends on, which of them were on, and the amounts that it began with.
    reads: int
    on: int
    ranges: Ranges
    sets: int
    clears: int

    @classmethod
    def of(cls, graph: Graph, moves: list[Move], before: Known) -> "Passage":
        reads = sets = clears = 0
        for edge in (move.way for move in moves if isinstance(move.way, Edge)):
            reads |= graph.deciding(edge)
            if (change := edge.change).writes:
                sets = sets & ~change.clears | change.sets
                clears = clears & ~change.sets | change.clears
        return cls(
            moves, reads, before[0] & reads, before[2], sets & ~graph.variables.declined, clears
        )

    def fits(self, known: Known) -> bool:
        return known[0] & self.reads == self.on and known[2] == self.ranges

    def after(self, known: Known) -> Known:
        on, off, _ = known
        ranges = self.moves[-1].to.known[2]
        return on & ~self.clears | self.sets, off & ~self.sets | self.clears, ranges


Passages = dict[Edge, list[Passage]]


class LostError(Exception):
    """The playthrough cannot go on, or need not."""


class Walker:
    def __init__(
        self,
        whole: Space,
        trails: Trails,
        wishes: Wishes,
        chance: Random,
        passages: Passages,
        most_arrivals: int,
    ) -> None:
        """With no arrivals it does not branch out, and so reaches only what it really shows."""
        self.state = whole.start()
        self.trail: Trail = None
        self._whole = whole
        self._graph = whole.graph
        self._trails = trails
        self._wishes = wishes
        self._chance = chance
        self._passages = passages
        self._most_arrivals = most_arrivals
        self._busy = self._graph.doors_to(e for e in wishes.errands if e in trails.left or e.door)
        self._is_all_once = all(self._graph.doors[bit].is_once for bit in bits(self._busy))
        self._ahead: dict[int, int] = {}
        self._surveyed: set[str] = set()
        # Each errand has a bit, above those of the variables and apart within its dialogue.
        self._errand_bits: dict[Edge, int] = {}
        self._errands_run = 0

    def take(self, move: Move) -> None:
        self._trails.note(self.trail, self.state, move)
        self.trail, self.state = (self.trail, move), move.to
        if self._trails.is_done:
            raise LostError

    def pick(self, moves: list[Move]) -> Move:
        if not moves:
            raise LostError
        return moves[int(self._chance.random() * len(moves))]

    def look_through(self, openings: list[Move]) -> None:
        """Else a dialogue with a thousand entries, that plays once, takes a thousand rounds."""
        untried = [move for move in openings if move.way in self._trails.left]
        if self._most_arrivals and len(untried) > 1:
            for move in untried:
                self._trails.note(self.trail, self.state, move)
            starts = [((self.trail, move), move.to) for move in untried]
            self._trails.branch_out_from(starts, self._most_arrivals)

    def converse(self, opening: Move) -> None:
        self.take(opening)
        self._whole.effort.spend()
        if not (isinstance(opening.way, Edge) and (door := opening.way.door)):
            return
        known, since = self.state.known, self.trail
        passages = self._passages.setdefault(opening.way, [])
        for passage in passages if not door.bit & self._busy else ():
            if passage.fits(known) and self._serves(door, passage, known):
                self.trail = self.trail, passage.moves
                self.state = State(self.state.back, passage.after(known), *self.state[2:6])
                return
        self._walk(seeks=bool(door.bit & self._busy))
        if not door.recruit:
            passages.insert(0, Passage.of(self._graph, moves_of(self.trail, since), known))
            del passages[_PASSAGES_KEPT:]

    def _serves(self, door: Door, passage: Passage, known: Known) -> bool:
        on = passage.after(known)[0]
        return not (self._wishes.on & door.writes & ~on or self._wishes.off & on & ~known[0])

    @property
    def has_passed_all(self) -> bool:
        """Whether every errand lies in a dialogue that has had its one chance."""
        return self._is_all_once and not self._busy & ~self.state.seen

    def _walk(self, seeks: bool) -> None:
        trails, arrivals = self._trails, self._most_arrivals * seeks
        if arrivals:
            trails.branch_out(self.trail, self.state, arrivals)
        taken: Counter[Edge | str] = Counter()
        while self.state.at >= 0:
            moves = self._whole.steps(self.state)
            if len(moves) > 1:
                self._look_round(moves, arrivals)
                moves = [min(moves, key=lambda move: self._rank(move, taken[move.way]))]
            move = moves[0] if moves else self.pick(moves)
            taken[move.way] += 1
            self.take(move)
            if isinstance(move.way, Edge):
                self._errands_run |= self._errand_bits.get(move.way, 0)
            if move.to.at == NOWHERE or taken[move.way] > _TRIES * (len(taken) + 1):
                raise LostError
        self._whole.effort.spend(taken.total())

    def _look_round(self, moves: list[Move], arrivals: int) -> None:
        for move in (each for each in moves if each.way in self._trails.left):
            if self._most_arrivals or _is_on_show(move.way):
                self._trails.note(self.trail, self.state, move)
            if arrivals:
                self._trails.branch_out((self.trail, move), move.to, arrivals)
        self._survey(self._graph.nodes[self.state.at].dialogue)

    def _rank(self, move: Move, times: int) -> tuple[bool, int, int, int, float]:
        """The least is best."""
        edge, wishes = move.way, self._wishes
        assert isinstance(edge, Edge)
        on, off, _ = self.state.known
        ahead = self._own(edge) | self._ahead.get(edge.target, 0)
        flags = self._graph.variables.flags
        gain = (ahead & (wishes.on & off | ~flags & ~self._errands_run)).bit_count()
        sets, clears = self._at_once(edge)
        harm = (sets & wishes.off & off | clears & wishes.on & on).bit_count()
        is_bad = move.to.at == NOWHERE
        return is_bad, times // _TRIES, 2 * harm - gain, times, self._chance.random()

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
        span, ahead, left = self._graph.spans[dialogue], self._ahead, self._trails.left
        errand_bit = 1 << len(self._graph.variables.names)
        pending = []
        for index in span:
            for edge in self._graph.nodes[index].ways:
                if edge in left and (edge in self._wishes.errands or not self._most_arrivals):
                    self._errand_bits[edge] = errand_bit
                    self._errands_run &= ~errand_bit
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


def _is_on_show(way: Edge | str) -> bool:
    """A choice that asks nothing of the amounts is shown, whichever is then taken."""
    if isinstance(way, str) or way.position is None or "label" not in way.written:
        return False
    return not (way.guard.tests or way.guard.is_unknown)
