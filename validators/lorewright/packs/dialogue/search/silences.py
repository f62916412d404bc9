"""Runs of steps with no line or choice that are too long for the engine to follow."""

from collections.abc import Iterator

from lorewright.api import components
from lorewright.packs.dialogue.search.graph import CHOICES, Graph
from lorewright_engine.dialogue import StoryGame
from lorewright_engine.dialogue.runner import LOOPS, SILENT_NODES

_RICH = 10**9


def long_silences(graph: Graph, trapped: set[int]) -> Iterator[tuple[int, bool]]:
    """Where each begins, and whether it is a loop. Loops with no way out are `trapped`."""
    silent = dict.fromkeys(n for n in range(len(graph.nodes)) if _may_be_silent(graph, n))

    def onward(index: int) -> list[int]:
        node = graph.nodes[index]
        # A choice waits for the player.
        ways = node.ways[len(node.edges) :] if node.sort == CHOICES else node.ways
        return [edge.target for edge in ways if edge.target in silent]

    lengths: dict[int, int] = {}
    for group in components(silent, onward):
        after = [lengths.get(each, 0) for index in group for each in onward(index)]
        length = sum(map(graph.is_written, group)) + max(after, default=0)
        first = min(group)
        is_loop = len(group) > 1 or first in onward(first)
        if length >= SILENT_NODES:
            yield first, False
            return
        if is_loop and trapped.isdisjoint(group) and _counts_too_far(graph, group):
            yield first, True
        lengths |= dict.fromkeys(group, length)


def _may_be_silent(graph: Graph, index: int) -> bool:
    written = graph.written(index)
    return "text" not in written and ("choices" not in written or "otherwise" in written)


def _counts_too_far(graph: Graph, loop: list[int]) -> bool:
    """The engine is asked, for a player who has nothing and for one who has plenty."""
    effects = [effect for index in loop for effect in graph.written(index)["effects"]]
    if not any(each["kind"] in ("GrantGold", "GrantItem") for each in effects):
        return False
    dialogue, entry = graph.nodes[min(loop)].dialogue, graph.written(min(loop))["id"]
    for gold in (0, _RICH):
        _, events = StoryGame(graph.story, dialogue, {"gold": gold}, entry, is_partial=True).start()
        if events[-1].get("reason") == LOOPS:
            return True
    return False
