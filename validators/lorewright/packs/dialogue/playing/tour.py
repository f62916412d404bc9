"""A few playthroughs of the campaign that show every line and choice between them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from lorewright.api import Playthrough, Sight, Tour, Value, listing
from lorewright.packs.dialogue.search.acting import act
from lorewright.packs.dialogue.search.building import build
from lorewright.packs.dialogue.search.coverage import cover
from lorewright.packs.dialogue.search.exploring import Explorer
from lorewright.packs.dialogue.search.graph import Edge
from lorewright.packs.dialogue.search.inquiry import Inquiry
from lorewright.packs.dialogue.search.states import OutOfBudgetError, Trust
from lorewright.packs.dialogue.search.trails import Trail, moves_of
from lorewright.packs.dialogue.search.variables import Doubts
from lorewright_engine.dialogue import Story
from lorewright_engine.dialogue.story import effects_of
from lorewright_engine.face import Json

# `prove` counts an engine's steps, and a move of the search is worth several.
_STEPS_A_MOVE = 4
_MOST_ROUNDS = 60
_MOST_NAMED = 2


def tour(story: Story, only: str | None, steps: int) -> Tour:
    inquiry = Inquiry(
        build(story, Doubts(_left_to_the_game(story).__contains__)), steps // _STEPS_A_MOVE
    )
    names = [only] if only else list(story.dialogues)
    sights = [sight for name in names for sight in _sights(inquiry, story.dialogues[name])]
    guide = _Guide(inquiry, {sight.key for sight in sights})
    return Tour(("campaign", story.campaign["id"]), sights, guide.playthroughs(), _shows)


def _left_to_the_game(story: Story) -> set[str]:
    """The flags that an imported story reads and never sets."""
    read = {
        condition["id"]
        for dialogue in story.dialogues.values()
        if "origin" in dialogue
        for node in dialogue["nodes"]
        for arm in node.get("choices") or node.get("branches") or ()
        for condition in arm["conditions"]
        if "Flag" in condition["kind"]
    }
    effects = (e for each in story.dialogues.values() if read for _, e in effects_of(each))
    return read - {effect["id"] for effect in effects if effect["kind"] == "SetFlag"}


def _sights(inquiry: Inquiry, dialogue: Value) -> Iterator[Sight]:
    coverage, name = inquiry.coverage, dialogue["id"]
    never = None if coverage.unknown else "no playthrough comes to it"
    is_entered = any(index in coverage.entered for index in inquiry.graph.spans[name])
    title = dialogue.get("title", "")
    yield Sight(
        "dialogue",
        name,
        "reachable",
        None,
        f"dialogue:{name}",
        title,
        None if is_entered else never,
    )
    parts = {
        part["lineId"]: part
        for node in dialogue["nodes"]
        for part in (node, *node.get("choices", ()))
        if "lineId" in part
    }
    graph = inquiry.graph
    varied = {
        graph.written(n).get("lineId") for n in graph.variations.intersection(graph.spans[name])
    }
    for line_id, part in parts.items():
        noun, text = ("choice", part["label"]) if "label" in part else ("line", part["text"])
        refutation = None if line_id in coverage.shown else never
        yield Sight(
            "dialogue",
            name,
            f"{noun}:{line_id}",
            noun,
            f"line:{line_id}",
            text,
            refutation,
            "what the game says of an unsupported condition" if line_id in varied else None,
        )


def _shows(event: Json) -> Iterable[str]:
    if event["kind"] in ("DialogueOpened", "Jumped"):
        return [f"dialogue:{event['dialogue']}"]
    if event["kind"] == "ChoicesOffered":
        return [f"line:{each['lineId']}" for each in event["choices"]]
    return [f"line:{event['lineId']}"] if event["kind"] == "Line" else ()


class _Guide:
    def __init__(self, inquiry: Inquiry, keys: set[str]) -> None:
        self._inquiry = inquiry
        self._graph = inquiry.graph
        self._unseen = keys

    def playthroughs(self) -> Iterator[tuple[Playthrough, str | None]]:
        asker, possible = self._inquiry.asker, self._inquiry.coverage.reached
        for trust in (Trust.NONE, Trust.ANSWERS):
            # Whole playthroughs show much at once. What they miss gets one of its own.
            wanted = [e for e in possible if not e.door and self._is_new(e, e.source)]
            explorer = Explorer(asker.finder(trust, share=None).whole, wanted)
            with suppress(OutOfBudgetError):
                for _ in range(_MOST_ROUNDS):
                    before = len(explorer.trails.left)
                    trail = explorer.play(branches_out=False) if before else None
                    if len(explorer.trails.left) == before:
                        break
                    yield from self._played(trail, trust)
            if any(self._is_new(edge, edge.target) for edge in possible):
                for edge, trail in reversed(cover(asker, trust).reached.items()):
                    if self._is_new(edge, edge.target):
                        yield from self._played(trail, trust)

    def _is_new(self, edge: Edge, index: int) -> bool:
        """Whether an edge, or a node at one end of it, has something that is yet to be shown."""
        if not edge.door and edge in self._graph.nodes[edge.source].asides:
            return False
        parts = [edge.written] if edge.position is not None else []
        if index >= 0:
            if f"dialogue:{self._graph.nodes[index].dialogue}" in self._unseen:
                return True
            parts += [self._graph.written(index)] * self._graph.is_written(index)
        return any(f"line:{part.get('lineId')}" in self._unseen for part in parts)

    def _played(self, trail: Trail, trust: Trust) -> Iterator[tuple[Playthrough, str | None]]:
        if actor := act(self._graph, moves_of(trail)):
            self._unseen -= {key for event in actor.events for key in _shows(event)}
            asked = dict.fromkeys(e["text"] for e in actor.events if e["kind"] == "Answered")
            assumption = None
            if trust is not Trust.NONE and asked:
                assumption = f"what the game says of {listing(list(asked)[-_MOST_NAMED:])}"
            yield Playthrough(0, actor.actions), assumption
