"""Finds where a player can be stranded: with nothing to choose, or with no way out of a loop."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import product

from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.acting import Actor, act
from lorewright.packs.dialogue.search.asking import Asker, Shown
from lorewright.packs.dialogue.search.facts import Known
from lorewright.packs.dialogue.search.finding import Finder
from lorewright.packs.dialogue.search.graph import CHOICES, END, NOWHERE, Edge, Graph
from lorewright.packs.dialogue.search.loops import loops
from lorewright.packs.dialogue.search.plans import Found, Goal, Reach
from lorewright.packs.dialogue.search.space import Space
from lorewright.packs.dialogue.search.states import Move, OutOfBudgetError, State, Trust

_DEEPEST_PROOF = 150
_MOST_SINGLES = 64
_LONGEST_LAP = 200


def all_hidden(asker: Asker, edge: Edge) -> Shown | None:
    """A playthrough in which no choice or branch of a node holds. The edge is its fallback."""
    graph = asker.graph
    node = graph.nodes[edge.source]
    with suppress(OutOfBudgetError):
        guards = [each.guard for each in node.edges]
        cases = asker.finder().whole.all_failing(guards, facts.NOTHING)
        if node.asides or next(cases, None) is None:
            return None

    def play(found: Found) -> Actor | None:
        actor = act(graph, found.moves)
        is_stuck = actor is not None and actor.game.outcome(actor.state) == "stuck"
        return actor if is_stuck or edge.target != NOWHERE else None

    question = (
        "every choice here can be hidden" if node.sort == CHOICES else "some branch always holds"
    )
    return asker.ask([Goal([edge])], edge, question, play)


def soft_locks(asker: Asker) -> list[Shown]:
    ends = [n.fallback for n in asker.graph.nodes if n.fallback and n.fallback.target == NOWHERE]
    return [shown for edge in ends if (shown := all_hidden(asker, edge))]


def traps(asker: Asker) -> list[tuple[Shown, set[int]]]:
    """Each with the nodes of its loop."""
    graph = asker.graph
    unsure = [n for loop in asker.loops for n in sorted(loop) if n not in asker.exits]
    restarts = restart_nodes(graph, asker.loops)
    unsure = [n for n in unsure if n not in restarts and not graph.nodes[n].asides]
    found = []
    for loop in loops(lambda index: graph.nodes[index].ways, unsure):
        with suppress(OutOfBudgetError):
            if _Escape(asker.finder(Trust.ANSWERS), loop).is_sure():
                continue
        if shown := _trap(asker, loop):
            found.append((shown, loop))
    return found


def restart_nodes(graph: Graph, all_loops: list[set[int]]) -> set[int]:
    """In an imported story, an offer to begin again is an ending."""
    starts = {
        graph.starts[name]
        for name, dialogue in graph.story.dialogues.items()
        if (origin := dialogue.get("origin"))
        and (origin["format"] == "twee" or origin.get("title", name) == "Start")
    }
    asking = (loop for loop in all_loops if any(graph.nodes[n].sort == CHOICES for n in loop))
    return {index for loop in asking for index in loop & starts} if starts else set()


def allow_escape(graph: Graph, nodes: set[int]) -> None:
    """What comes after a fault is still checked, as if the fault were mended."""
    for index in nodes:
        graph.nodes[index].asides.append(Edge(index, END, facts.UNKNOWN))


class _Escape:
    """Tries to show that a loop can be left from any of its nodes, whatever the save holds.

    A hub whose exit needs n topics has 2^n states. One order of hearing them is proof enough.
    """

    def __init__(self, finder: Finder, loop: set[int]) -> None:
        reads = facts.union(
            e.guard.reads for index in loop for e in finder.graph.nodes[index].edges
        )
        self._space = Space(finder.graph, finder.whole.trust, finder.effort, reads, 0)
        self._reads = reads
        self._unsure = set(loop)
        self._answers: dict[tuple[int, Known], bool] = {}

    def is_sure(self) -> bool:
        nodes = self._space.graph.nodes
        for index in sorted(self._unsure, key=lambda n: (-len(nodes[n].edges), n)):
            self._answers.clear()
            if not self._escapes(index, facts.NOTHING, 0):
                return False
            self._unsure.remove(index)
        return True

    def _escapes(self, index: int, known: Known, depth: int) -> bool:
        nodes = self._space.graph.nodes
        for _ in self._unsure:
            if index not in self._unsure or nodes[index].fallback or len(nodes[index].edges) > 1:
                break
            (edge,) = nodes[index].edges
            index, known = edge.target, facts.changed(edge.change, known, self._reads)
        if index not in self._unsure:
            return True
        if (index, known) not in self._answers and depth < _DEEPEST_PROOF:
            self._space.effort.spend(len(nodes[index].edges))
            self._answers[index, known] = False
            self._answers[index, known] = self._from_fork(index, known, depth + 1)
        return self._answers.get((index, known), False)

    def _from_fork(self, index: int, known: Known, depth: int) -> bool:
        space, node = self._space, self._space.graph.nodes[index]
        if node.sort != CHOICES:
            moves = space.steps(State(index, known))
            return all(self._escapes(move.to.at, move.to.known, depth) for move in moves)
        cases = [known]
        for edge in sorted(node.edges, key=lambda each: each.target in self._unsure):
            left = []
            for case in cases:
                held = space.assume(edge.guard, case)
                if held and self._escapes(
                    edge.target, facts.changed(edge.change, held, self._reads), depth
                ):
                    left += facts.deny(edge.guard, case, self._reads, True)
                else:
                    left.append(case)
            space.effort.spend(len(left))
            cases = left
        rest = (move for case in cases for move in space.steps(State(index, case)))
        return all(
            m.way is node.fallback and self._escapes(m.to.at, m.to.known, depth) for m in rest
        )


def _trap(asker: Asker, loop: set[int]) -> Shown | None:
    graph = asker.graph
    inside = [edge for index in sorted(loop) for edge in graph.nodes[index].ways]
    into = [edge for index in sorted(loop) for edge in graph.incoming[index]]
    reads = facts.union(edge.guard.reads for edge in inside)
    tests = [test for edge in inside for test in edge.guard.tests]

    @cache
    def way_out(space: Space) -> Callable[[State], bool]:
        return Reach(space.trusting(Trust.ANSWERS).moves, lambda move: move.to.at not in loop)

    def then(space: Space, state: State, move: Move) -> list[Move] | None:
        for ranges in _each_amount(move.known[2], [t for t in tests if t.bit & space.tracked]):
            space.effort.spend()
            fitted = space.within(state, move, ranges)
            if fitted and not way_out(space)(fitted.to):
                return [fitted]
        return None

    def play(found: Found) -> Actor | None:
        return act(graph, found.moves + _lap(asker, found.moves[-1].to)) or act(graph, found.moves)

    # One variable often tells the whole story, and all of them may be too many.
    singles = list(facts.bits(reads))[:_MOST_SINGLES] if reads.bit_count() > 8 else []
    goals = [Goal(into, then=then, tracked=each) for each in (*singles, reads)]
    return asker.ask(goals, inside[0], "this loop can always be left", play)


def _each_amount(ranges: facts.Ranges, tests: list[facts.Test]) -> Iterator[facts.Ranges]:
    """All amounts at once, and then one of each sort that the tests tell apart."""
    yield ()
    values: dict[int, set[int]] = {}
    for bit, low, high, most in tests:
        least, greatest = facts.range_of(ranges, bit)
        edges = (least, low, high + 1)
        values.setdefault(bit, set()).update(n for n in edges if least <= n <= min(greatest, most))
    if values:
        yield from product(*([(bit, n, n) for n in sorted(each)] for bit, each in values.items()))


def _lap(asker: Asker, state: State) -> list[Move]:
    """Once round, to show it."""
    whole, visited = asker.finder().whole, {state.at}
    moves: list[Move] = []
    while len(moves) < _LONGEST_LAP and (move := next(iter(whole.steps(state)), None)):
        moves.append(move)
        if (state := move.to).at in visited:
            break
        visited.add(state.at)
    return moves
