"""Finds the beats that never end for a bot, which always takes the first visible choice."""

from collections.abc import Collection
from contextlib import suppress

from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.acting import Actor, act
from lorewright.packs.dialogue.search.asking import Asker, Shown
from lorewright.packs.dialogue.search.graph import BEAT, Door, Edge, Graph
from lorewright.packs.dialogue.search.loops import loops
from lorewright.packs.dialogue.search.plans import Found, Goal
from lorewright.packs.dialogue.search.space import Space
from lorewright.packs.dialogue.search.states import Move, OutOfBudgetError, State, Trust


def endless_for_bots(asker: Asker, trapped: Collection[int]) -> list[Shown]:
    """Each is shown from its opening. Its last moves go round the loop."""
    graph = asker.graph
    among = [index for loop in asker.loops for index in sorted(loop)]
    doors = spared = 0
    for loop in loops(lambda index: _may_come_first(graph, index), among):
        doors |= facts.union(graph.openers[graph.nodes[index].dialogue] for index in loop)
    for index in trapped:
        spared |= graph.openers[graph.nodes[index].dialogue]
    beats = [d for bit in facts.bits(doors & ~spared) if (d := graph.doors[bit]).sort == BEAT]
    return [shown for door in beats if (shown := _endless(asker, door))]


def _may_come_first(graph: Graph, index: int) -> list[Edge]:
    ways = graph.nodes[index].ways
    last = next((n for n, edge in enumerate(ways) if edge.guard is facts.ALWAYS), len(ways))
    return ways[: last + 1]


def _endless(asker: Asker, door: Door) -> Shown | None:
    graph, (opening,) = asker.graph, door.edges
    reached, reads = [opening.target], 0
    known = set(reached)
    for index in reached:
        for edge in _may_come_first(graph, index):
            reads |= edge.guard.reads
            reached += [edge.target] if edge.target >= 0 and edge.target not in known else []
            known.add(edge.target)
    alone = Space(graph, Trust.NONE, asker.finder().effort, reads, 0)
    with suppress(OutOfBudgetError):
        if _round_and_round(alone, State(opening.target, facts.NOTHING)) is None:
            return None

    def then(space: Space, _: State, move: Move) -> list[Move] | None:
        moves = _round_and_round(space, move.to)
        return None if moves is None else [move, *moves]

    def play(found: Found) -> Actor | None:
        actor = act(graph, found.moves[: found.at_goal + 1], found.moves[found.at_goal + 1 :])
        if actor is None or actor.state.conversation is None:
            return None
        actor.do("Skip", "let it play by itself")
        return actor if any(event["kind"] == "GaveUp" for event in actor.events) else None

    goal = Goal([opening], then=then, tracked=reads)
    return asker.ask([goal], opening, "a bot can finish this beat", play)


def _round_and_round(space: Space, start: State) -> list[Move] | None:
    """The moves until a state comes round again."""
    moves: list[Move] = []
    on_the_way, finished = {start: 0}, set()
    pending = [iter(space.steps(start, takes_first=True))]
    while pending:
        space.effort.spend()
        if (move := next(pending[-1], None)) is None:
            pending.pop()
            finished.add(on_the_way.popitem()[0])
            del moves[-1:]
        elif move.to in on_the_way:
            if not _runs_out(space.graph, [*moves[on_the_way[move.to] :], move]):
                return [*moves, move]
        elif move.to.at >= 0 and move.to not in finished:
            moves.append(move)
            on_the_way[move.to] = len(moves)
            pending.append(iter(space.steps(move.to, takes_first=True)))
    return None


def _runs_out(graph: Graph, lap: list[Move]) -> bool:
    """A lap that asks for gold and spends it ends when the gold does."""
    edges, gold = [move.way for move in lap if isinstance(move.way, Edge)], graph.variables.gold
    asks = any(edge.guard.reads & gold for edge in edges)
    return asks and facts.total([edge.change for edge in edges], gold) < 0
