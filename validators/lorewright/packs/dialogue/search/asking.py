"""Puts each question to the search, within a budget, and has the engine confirm each answer."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from lorewright.packs.dialogue.search.acting import Actor, act
from lorewright.packs.dialogue.search.exploring import Explorer
from lorewright.packs.dialogue.search.finding import Finder
from lorewright.packs.dialogue.search.graph import Edge, Graph
from lorewright.packs.dialogue.search.loops import loops, sure_exits
from lorewright.packs.dialogue.search.plans import Found, Goal, is_decision
from lorewright.packs.dialogue.search.states import Effort, Move, OutOfBudgetError, Trust

# In moves. A run as a whole has several times that, and more for a larger campaign.
QUESTION_BUDGET = 100_000
_QUESTIONS_A_RUN = 8
_MOVES_A_NODE = 120
_FIRST_TRY = 0.25
# What may go on shortening one playthrough or naming one cause, and on all of that.
_EXPLAINING = 20_000
_EXPLAININGS_A_RUN = 8


class Shown(NamedTuple):
    """A fault, with the playthrough that shows it."""

    edge: Edge
    found: Found
    actor: Actor

    @property
    def last_choice(self) -> Edge | None:
        """The last that was made in the dialogue, up to where the fault shows."""
        return _last_choice(self.found.moves[: self.found.at_goal + 1])

    @property
    def last_choice_of_all(self) -> Edge | None:
        return _last_choice(self.found.moves)


def _last_choice(moves: list[Move]) -> Edge | None:
    for move in reversed(moves):
        if isinstance(move.way, str) or move.way.door:
            return None
        if is_decision(move):
            return move.way
    return None


class Undecided(NamedTuple):
    edge: Edge
    # Completes "it is unknown whether ...".
    question: str


class Asker:
    def __init__(self, graph: Graph, budget: int = QUESTION_BUDGET) -> None:
        self.graph = graph
        self.exits = sure_exits(graph)
        self.undecided: list[Undecided] = []
        self._budget = budget
        self._left = _QUESTIONS_A_RUN * budget + _MOVES_A_NODE * len(graph.nodes)
        self._left_for_explaining = _EXPLAININGS_A_RUN * _EXPLAINING
        self._explaining = Effort(_EXPLAINING)
        self._effort = Effort(0)
        self._allowed = 0
        self._finders: dict[Trust, Finder] = {}

    @cached_property
    def loops(self) -> list[set[int]]:
        nodes = self.graph.nodes
        return loops(lambda index: nodes[index].ways, range(len(nodes)))

    def finder(self, trust: Trust = Trust.NONE, share: float | None = 1) -> Finder:
        """With a fresh budget: a share of one question's or, with None, all that is left."""
        self._left -= self._allowed - self._effort.left
        question = self._budget + 4 * len(self.graph.nodes)
        allowed = self._left if share is None else min(self._left, int(share * question))
        # Even when the run has spent its all, an easy question still gets its answer.
        self._allowed = self._effort.left = max(allowed, self._budget // 100)
        if trust not in self._finders:
            self._finders[trust] = Finder(self.graph, self.exits, trust, self._effort)
        return self._finders[trust]

    def find(self, goal: Goal, trust: Trust = Trust.NONE) -> Found | None:
        """None when there is surely no playthrough. Raises OutOfBudgetError."""
        with suppress(OutOfBudgetError):
            return self.finder(trust, _FIRST_TRY).find(goal)
        # Steered play gets through what a search finds hardest, such as a hub of many topics.
        explorer = Explorer(self.finder(trust).whole, goal.edges, goal)
        with suppress(OutOfBudgetError):
            explorer.explore()
        return explorer.trails.found or self.finder(trust).find(goal)

    def ask(
        self,
        goals: Iterable[Goal],
        about: Edge,
        question: str,
        play: Callable[[Found], Actor | None] | None = None,
    ) -> Shown | None:
        """Any goal may show the fault, and only the last can rule it out."""
        is_decided = True
        for goal in goals:
            try:
                found = self.find(goal)
            except OutOfBudgetError:
                is_decided = False
                break
            is_decided = found is None
            for each in filter(None, [self._shortened(goal, found), found]) if found else ():
                if actor := play(each) if play else act(self.graph, each.moves):
                    way = each.moves[each.at_goal].way
                    return Shown(way if isinstance(way, Edge) else about, each, actor)
        if not is_decided:
            self.undecided.append(Undecided(about, question))
        return None

    def for_explaining(self, trust: Trust) -> Finder:
        """With a small budget of its own, so that no verdict depends on what it spends."""
        self._left_for_explaining -= _EXPLAINING - self._explaining.left
        self._explaining.left = _EXPLAINING
        if self._left_for_explaining <= 0:
            raise OutOfBudgetError
        return Finder(self.graph, self.exits, trust, self._explaining)

    def _shortened(self, goal: Goal, found: Found) -> Found | None:
        with suppress(OutOfBudgetError):
            if found.decisions > 1:
                return self.for_explaining(Trust.NONE).find(goal, is_shortest=True)
        return None
