"""What the explorer's playthroughs have reached, and by which way."""

from collections import Counter, deque
from collections.abc import Iterable
from typing import TypeAlias

from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.graph import Edge
from lorewright.packs.dialogue.search.plans import Found, Goal, showing
from lorewright.packs.dialogue.search.space import Space
from lorewright.packs.dialogue.search.states import Move, State

# A playthrough, last move first, so that playthroughs share their beginnings. A list is a passage
# that another playthrough made first: its ways and amounts hold here too, but not its states.
Trail: TypeAlias = "tuple[Trail, Move | list[Move]] | None"


def moves_of(trail: Trail, since: Trail = None) -> list[Move]:
    moves: list[Move] = []
    while trail and trail is not since:
        trail, last = trail
        moves += reversed(last) if isinstance(last, list) else [last]
    return moves[::-1]


class Trails:
    def __init__(self, whole: Space, wanted: Iterable[Edge], goal: Goal | None) -> None:
        """With a goal, an edge counts as reached only by a move that shows it."""
        self.left = dict.fromkeys(wanted)
        self.reached: dict[Edge, Trail] = {}
        self.entered: set[int] = set()
        self.found: Found | None = None
        self._whole = whole
        self._goal = goal
        self._left_in = Counter(map(whole.graph.dialogue_of, self.left))

    @property
    def is_done(self) -> bool:
        return not self.left or self.found is not None

    def note(self, trail: Trail, state: State, move: Move) -> None:
        edge = move.way
        if edge in self.reached or isinstance(edge, str):
            return
        if self._goal and edge in self.left and not self.found:
            if not (shown := showing(self._whole, self._goal, state, move)):
                return
            path = moves_of(trail)
            self.found = Found(path + shown, len(path))
        self.reached[edge] = trail, move
        self.entered.add(edge.target)
        if edge in self.left:
            del self.left[edge]
            self._left_in[self._whole.graph.dialogue_of(edge)] -= 1

    def absorb(self, moves: list[Move]) -> None:
        trail: Trail = None
        state = self._whole.start()
        for move in moves:
            self.note(trail, state, move)
            trail, state = (trail, move), move.to
        self.branch_out(trail, state, 1)

    def branch_out(self, trail: Trail, state: State, most_arrivals: int) -> None:
        self.branch_out_from([(trail, state)], most_arrivals)

    def branch_out_from(self, starts: Iterable[tuple[Trail, State]], most_arrivals: int) -> None:
        """Follows every way to the dialogue's end, coming to each node only so many times."""
        nodes = self._whole.graph.nodes
        arrivals: dict[int, list[facts.Known]] = {}
        pending = deque(start for start in starts if start[1].at >= 0)
        while pending:
            trail, state = pending.popleft()
            if not self._left_in[nodes[state.at].dialogue]:
                continue
            for move in self._whole.steps(state):
                self.note(trail, state, move)
                at, known = move.to[:2]
                earlier = arrivals.setdefault(at, [])
                if at >= 0 and len(earlier) < most_arrivals and known not in earlier:
                    earlier.append(known)
                    pending.append(((trail, move), move.to))
