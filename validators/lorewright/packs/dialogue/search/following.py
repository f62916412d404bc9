"""Tries a slice's playthrough in the whole campaign, and says what the slice lacked if it fails."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.graph import BRANCHES, NOWHERE, Edge, Launch, Partner
from lorewright.packs.dialogue.search.space import Space
from lorewright.packs.dialogue.search.states import BEATS, FIGHT, LAUNCH, WIN, Move, State

_LONGEST_WANDER = 2_000


class MisledError(Exception):
    """The variables and the doors that a slice must have to see why its playthrough failed."""

    def __init__(self, variables: int, doors: int, known: facts.Known) -> None:
        self.variables, self.doors, self.known = variables, doors, known


class Follower:
    def __init__(self, whole: Space, exits: dict[int, Edge], planned: int, is_strict: bool) -> None:
        """A dialogue that is not `planned` is got through somehow or, if strict, is a failure."""
        self.moves: list[Move] = []
        self.state = whole.start()
        self._whole = whole
        self._exits = exits
        self._planned = planned
        self._is_strict = is_strict
        self._launches = {each.stages[0]: index for index, each in enumerate(whole.launches)}
        self._partners = {each.name: each for each in whole.partners}

    def follow(self, plan: Iterable[Move]) -> None:
        for move in plan:
            way, detail = move.way, move.detail
            if isinstance(detail, Launch) and way == LAUNCH:
                self._launch(detail.stages[0])
            elif isinstance(detail, Partner):
                self._talk(move, self._partners[detail.name])
            elif self.state.at == BEATS:
                self._insist(move, self._whole.beats_due)
            else:
                self._take(self._like(move, self._options(move)) or self._blame(move))
                for stage in detail.stages[1:] if isinstance(detail, Launch) else ():
                    self._launch(stage)
                    self._insist(Move(FIGHT, facts.NOTHING, self.state), self._whole.beats_due)
                    self._take(next(m for m in self._whole.in_battle(self.state) if m.way == WIN))

    def _take(self, move: Move) -> None:
        self._whole.effort.spend()
        self.moves.append(move)
        self.state = move.to

    def _launch(self, stage: str) -> None:
        self._take(self._whole.launch(self.state, self._launches[stage]))

    def _options(self, move: Move) -> Iterable[Move]:
        if isinstance(move.way, Edge) and move.way.door and not move.way.door.recruit:
            return self._whole.openings(self.state, move.way.door)
        return self._whole.moves(self.state)

    def _like(self, planned: Move, options: Iterable[Move]) -> Move | None:
        for option in options:
            if option.way == planned.way and (
                fitted := self._whole.within(self.state, option, planned.known[2])
            ):
                return fitted
        return None

    def _talk(self, move: Move, partner: Partner) -> None:
        if blocked := facts.against(partner.guard, self.state.known):
            raise MisledError(blocked, 0, self.state.known)
        self._insist(move, lambda state: self._whole.talks(state, partner))

    def _insist(self, move: Move, offered: Callable[[State], Iterable[Move]]) -> None:
        """Plays whatever comes first, until the planned move is on offer."""
        while True:
            options = list(offered(self.state))
            if found := self._like(move, options):
                self._take(found)
                return
            if isinstance(move.way, Edge) and facts.against(move.way.guard, self.state.known):
                self._blame(move)
            opening = [(m, m.way.door) for m in options if isinstance(m.way, Edge) and m.way.door]
            passable = [
                m for m, door in opening if not door.bit & (self._planned | self.state.seen)
            ]
            if self._is_strict or not passable:
                # A door's guard matters only once the door itself is in the slice.
                doors = facts.union(door.bit for _, door in opening)
                inside = [m.way for m, door in opening if door.bit & self._planned]
                self._blame(move, doors, facts.union(map(_tested, [*inside, move.way])))
            self._take(passable[-1])
            self._leave()

    def _leave(self) -> None:
        opened = self.moves[-1].way
        taken: Counter[Edge | str] = Counter()
        while self.state.at >= 0:
            options = [move for move in self._whole.steps(self.state) if move.to.at != NOWHERE]
            if not options or taken.total() > _LONGEST_WANDER:
                door = opened.door if isinstance(opened, Edge) else None
                raise MisledError(0, door.bit if door else 0, self.state.known)
            way_out = self._exits.get(self.state.at)
            if way_out is None or self._whole.graph.nodes[self.state.at].sort == BRANCHES:
                best = min(
                    options,
                    key=lambda m: (m.to.at >= 0 and m.to.at not in self._exits, taken[m.way]),
                )
                taken[best.way] += way_out is None
            else:
                best = next(move for move in options if move.way is way_out)
            self._take(best)

    def _blame(self, move: Move, doors: int = 0, variables: int = 0) -> Move:
        way, known = move.way, self.state.known
        if isinstance(way, Edge) and (blocked := facts.against(way.guard, known)):
            raise MisledError(blocked, 0, known)
        if isinstance(way, Edge) and way.door:
            doors |= way.door.bit
        if isinstance(way, Edge) and way.source >= 0:
            variables = rivals(self._whole, way, known)
        raise MisledError(variables | facts.union(each[0] for each in move.known[2]), doors, known)


def rivals(whole: Space, edge: Edge, known: facts.Known) -> int:
    """What is read by the first choice or branch that holds, and so shuts out the edge."""
    edges: Sequence[Edge] = whole.graph.nodes[edge.source].edges[: edge.position]
    holding = [e.guard for e in edges if not facts.deny(e.guard, known, facts.EVERYTHING, True)]
    return holding[0].reads if holding else facts.union(e.guard.reads for e in (*edges, edge))


def _tested(way: Edge | str) -> int:
    if isinstance(way, str):
        return 0
    return facts.union(
        each.reads for each in (way.guard, *(way.door.when_ready if way.door else ()))
    )
