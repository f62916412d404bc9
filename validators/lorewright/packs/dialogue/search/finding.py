"""Finds a playthrough that reaches a goal, or shows that there is none.

It searches a small slice first. If the goal cannot be reached there, it cannot be reached at all.
If it can, the playthrough is tried in the whole campaign, and whatever stood in its way is added
to the slice. So a flag that does not matter to the question never enters the search.
"""

from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.facts import ALWAYS, EVERYTHING, Guard
from lorewright.packs.dialogue.search.following import Follower, MisledError, rivals
from lorewright.packs.dialogue.search.graph import BEAT, Edge, Graph
from lorewright.packs.dialogue.search.plans import Found, Goal, Search
from lorewright.packs.dialogue.search.space import Space
from lorewright.packs.dialogue.search.states import Effort, Move, State, Trust

# More variables than this are tracked only once they prove to matter.
_FEW = 8


class Finder:
    def __init__(self, graph: Graph, exits: dict[int, Edge], trust: Trust, effort: Effort) -> None:
        self.graph = graph
        self.exits = exits
        self.effort = effort
        self.whole = Space(graph, trust, effort)
        self._forced = facts.union(d.bit for d in graph.doors.values() if is_forced(d.edges[0]))
        self._recruiting = facts.union(door.bit for door in graph.doors.values() if door.recruit)
        # For some doors, all that was taken behind them in each slice that was searched to its end.
        self._searched: dict[int, list[set[Edge | str]]] = {}

    def find(self, goal: Goal, is_shortest: bool = False) -> Found | None:
        """None when there is surely no playthrough. Raises OutOfBudgetError."""
        graph = self.graph
        tracked = goal.tracked | facts.union(each[0] for each in goal.ranges)
        reads = facts.union(map(graph.deciding, goal.edges))
        tracked |= reads if reads.bit_count() <= _FEW else 0
        openers = graph.doors_to(goal.edges)
        if goal.edges and any(
            each.isdisjoint(goal.edges) for each in self._searched.get(openers, ())
        ):
            return None
        doors = goal.doors | openers
        if reads.bit_count() > _FEW and not (is_shortest or goal.then):
            alone = (self.slice(tracked | bit, doors) for bit in facts.bits(reads))
            if any(Search(space, goal).plan() is None for space in alone):
                return None
        if is_shortest:
            doors |= self._forced
        carries = False
        hopes = next(iter(goal.edges)).guard if len(goal.edges) == 1 else ALWAYS
        while True:
            space = self.slice(
                tracked, doors, carries, merges_stages=not is_shortest and doors != EVERYTHING
            )
            search = Search(space, goal, is_shortest, hopes)
            if (plan := search.plan()) is None:
                if not search.stops_at_doors:
                    self._searched.setdefault(openers, []).append(search.taken)
                return None
            try:
                return self._followed(plan, space.doors, is_shortest)
            except MisledError as error:
                fresh = error.variables & ~tracked
                hopes = hopes.also(Guard(fresh & error.known[1], fresh & error.known[0]))
                if error.variables & ~tracked or error.doors & ~(
                    doors | space.doors & self._forced
                ):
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
        """Besides `doors`, it has whatever writes a tracked variable, loosely if that will do."""
        exact = doors | self._forced | self._recruiting
        lasting = tracked & self.graph.variables.flags & ~self.graph.variables.declined
        lasting |= tracked & self.graph.variables.heroes * carries
        for door in self.graph.doors.values() if lasting or carries else ():
            if door.writes & (tracked if carries and door.sort == BEAT else lasting):
                doors |= door.bit
        return Space(
            self.graph,
            self.whole.trust,
            self.effort,
            tracked,
            doors,
            loose=doors & ~exact,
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
                raise MisledError(blocked or rivals(self.whole, edge, state.known), 0, state.known)
            state = options[0].to if len(options) == 1 else State(edge.target, facts.NOTHING)
            if state.at < 0:
                return


def is_forced(edge: Edge) -> bool:
    door = edge.door
    return bool(door and door.sort == BEAT and edge.guard is ALWAYS and not door.when_ready)
