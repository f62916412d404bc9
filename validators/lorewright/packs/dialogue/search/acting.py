"""Plays a search's moves in the real engine. Only what gets through here is believed."""

from collections.abc import Sequence
from contextlib import suppress

from lorewright.api import Value, quote
from lorewright.packs.dialogue.search.graph import (
    CHOICES,
    NOWHERE,
    OFFER,
    OPEN,
    Door,
    Edge,
    Graph,
    Launch,
    Partner,
)
from lorewright.packs.dialogue.search.outfitting import (
    AstrayError,
    Outfitter,
    begins_stretch,
    report_in_words,
)
from lorewright.packs.dialogue.search.states import FIGHT, LAUNCH, WIN, Move
from lorewright_engine import IllegalActionError
from lorewright_engine.dialogue import StoryGame
from lorewright_engine.dialogue.recruiting import RECRUIT
from lorewright_engine.dialogue.state import ANSWER
from lorewright_engine.face import Json


def act(graph: Graph, moves: Sequence[Move], plan: Sequence[Move] = ()) -> "Actor | None":
    """None if the engine does not do as the moves say. `plan` is the moves that would follow."""
    for fills_party in (False, True):
        actor = Actor(graph, fills_party)
        with suppress(AstrayError, IllegalActionError):
            actor.play([*moves, *plan], len(moves))
            return actor
    return None


class Actor:
    def __init__(self, graph: Graph, fills_party: bool) -> None:
        self.game = StoryGame(graph.story, is_partial=True)
        self.state, self.events = self.game.start()
        self.actions: list[Json] = []
        # What the player does, in words.
        self.steps: list[str] = []
        self._graph = graph
        self._outfitter = Outfitter(graph, self.state.save, fills_party)

    def do(self, kind: str, words: str = "", **fields: Value) -> None:
        self.actions.append({"kind": kind, **fields})
        self.events += self.game.step(self.state, self.actions[-1])
        self.steps += [words] if words else []

    def play(self, moves: Sequence[Move], count: int) -> None:
        opened = []
        for index, move in enumerate(moves[:count]):
            way = move.way
            if begins_stretch(move) and (report := self._outfitter.report(moves, index)):
                self.do("Report", f"have {report_in_words(report)}", **report)
            if isinstance(way, str):
                self._outside_dialogue(way, move)
            elif way.door:
                opened.append(way.door.dialogue)
                self._open(way.door, way, move)
            else:
                self._pass(way)
        played = [each["dialogue"] for each in self.events if each["kind"] == "DialogueOpened"]
        if played[: len(opened)] != opened:
            raise AstrayError

    def _outside_dialogue(self, way: str, move: Move) -> None:
        if way == LAUNCH and isinstance(move.detail, Launch):
            stage = move.detail.stages[0]
            self.do("Launch", f"launch {quote(stage)}", stage=stage)
            if self.state.crawl is not None:
                self.do("Advance")
        elif way != FIGHT:
            self.do("EndBattle", way, won=way == WIN)

    def _open(self, door: Door, edge: Edge, move: Move) -> None:
        if isinstance(move.detail, Partner):
            self.do("Talk", f"talk to {quote(move.detail.name)}", partner=move.detail.name)
        elif door.sort == OPEN:
            entry = (
                {} if edge is door.edges[0] else {"entry": self._graph.written(edge.target)["id"]}
            )
            self.do("Open", f"open {quote(door.dialogue)}", dialogue=door.dialogue, **entry)
        elif door.recruit:
            self._approach(self._graph.story.recruits[door.recruit], door.sort == OFFER)

    def _approach(self, recruit: Value, meets_terms: bool) -> None:
        target = RECRUIT + recruit["id"]
        beside = {"x": recruit["x"] + recruit["width"], "y": recruit["y"], "team": "hero"}
        hero = next(iter(self.state.save.party), "hero")
        for term in recruit["conditions"] if meets_terms else ():
            helper = term.get("id", hero)
            if self.state.battle and helper not in self.state.battle.units:
                self.do("Place", unit=helper, **beside)
            if term["kind"] == "HealedBy":
                self.do("Heal", hero=helper, target=target)
            elif term["kind"] != "PayGold":
                self.do("Pincer", units=[helper, target])
        self.do("Place", unit=hero, **beside)
        self.do("TalkCommand", f"talk to {quote(recruit['id'])}", hero=hero, target=target)

    def _pass(self, edge: Edge) -> None:
        """The engine runs ahead through whatever is silent, so most edges need no action."""
        node, written = self._graph.nodes[edge.source], self._graph.written(edge.source)
        if edge in node.asides:
            raise AstrayError
        if node.sort == CHOICES:
            self._answer(edge, written)
            talk = self.state.conversation
            if edge.position is not None:
                if not talk or talk.node != written["id"] or edge.position not in talk.visible:
                    raise AstrayError
                words = f"choose {quote(edge.written['label'])}"
                self.do("Choose", words, index=talk.visible.index(edge.position))
            elif edge.target != NOWHERE and "text" in written:
                self.do("Advance")
            return
        is_fork = edge.position is not None or edge is node.fallback
        leaves = is_fork or (
            edge.written is written and not written.keys() & {"choices", "branches"}
        )
        if leaves and "text" in written:
            self.do("Advance")
        if is_fork:
            self._answer(edge, written)

    def _answer(self, edge: Edge, written: Value) -> None:
        """So that this edge holds, and no other."""
        arms = written.get("choices") or written["branches"]
        wanted = {
            c["text"]: c["negated"] for arm in arms[::-1] for c in arm["conditions"] if "text" in c
        }
        own = edge.written["conditions"] if edge.position is not None else ()
        wanted |= {c["text"]: not c["negated"] for c in own if "text" in c}
        asked: set[str | None] = set()
        while (talk := self.state.conversation) and talk.waits_for == ANSWER:
            if talk.node != written["id"] or talk.question not in wanted.keys() - asked:
                return
            asked.add(talk.question)
            self.do("Answer", holds=wanted[talk.question])
