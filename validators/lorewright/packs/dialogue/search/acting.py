"""Plays a search's moves in the real engine. Only what gets through here is believed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from lorewright.api import Value, quote
from lorewright.packs.dialogue.search import facts, variables
from lorewright.packs.dialogue.search.graph import (
    BEAT,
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
from lorewright.packs.dialogue.search.space import FIGHT, LAUNCH, WIN, Move
from lorewright_engine import IllegalActionError
from lorewright_engine.dialogue import StoryGame
from lorewright_engine.dialogue.recruiting import RECRUIT
from lorewright_engine.dialogue.state import ANSWER
from lorewright_engine.face import Json

_OWNED = (facts.IN_RESERVE, facts.IN_PARTY)


class _AstrayError(Exception):
    pass


def act(graph: Graph, moves: Sequence[Move], plan: Sequence[Move] = ()) -> "Actor | None":
    """None if the engine does not do as the moves say. `plan` is the moves that would follow."""
    for fills_party in (False, True):
        actor = Actor(graph, fills_party)
        with suppress(_AstrayError, IllegalActionError):
            actor.play([*moves, *plan], len(moves))
            return actor
    return None


class Actor:
    def __init__(self, graph: Graph, fills_party: bool) -> None:
        """A full party sends a newcomer to the reserve."""
        self.game = StoryGame(graph.story)
        self.state, self.events = self.game.start()
        self.actions: list[Json] = []
        # What the player does, in words.
        self.steps: list[str] = []
        self._graph = graph
        self._fills_party = fills_party

    def do(self, kind: str, words: str = "", **fields: Value) -> None:
        self.actions.append({"kind": kind, **fields})
        self.events += self.game.step(self.state, self.actions[-1])
        self.steps += [words] if words else []

    def play(self, moves: Sequence[Move], count: int) -> None:
        opened = []
        for index, move in enumerate(moves[:count]):
            way = move.way
            if _begins_stretch(move):
                self._report(moves, index)
            if isinstance(way, str):
                self._outside_dialogue(way, move)
            elif way.door:
                opened.append(way.door.dialogue)
                self._open(way.door, way, move)
            else:
                self._pass(way)
        played = [each["dialogue"] for each in self.events if each["kind"] == "DialogueOpened"]
        if played[: len(opened)] != opened:
            raise _AstrayError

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
            raise _AstrayError
        if node.sort == CHOICES:
            self._answer(edge, written)
            talk = self.state.conversation
            if edge.position is not None:
                if not talk or talk.node != written["id"] or edge.position not in talk.visible:
                    raise _AstrayError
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

    def _report(self, moves: Sequence[Move], first: int) -> None:
        """Gives the save the amounts that the coming stretch needs, where it lacks them."""
        last = next(
            (n for n in range(first + 1, len(moves)) if _begins_stretch(moves[n])), len(moves)
        )
        stretch, save, names = moves[first:last], self.state.save, self._graph.variables.names
        places = dict.fromkeys(self._recruits_met(moves, first), facts.ABSENT)
        report: Json = {}
        for bit in sorted({each[0] for move in stretch for each in move.known[2]}):
            sort, name = names[bit]
            now = self._amount(sort, name)
            value = _start_value(stretch, bit, now)
            if sort == variables.HERO:
                # One who need only be owned is left wherever there is room.
                is_free = all(_will_do(stretch, bit, each, True) for each in _OWNED)
                places |= {} if is_free and now and name not in places else {name: value}
            elif value != now and sort in (variables.ITEM, variables.GAME_FLAG):
                field = "items" if sort == variables.ITEM else "flags"
                report.setdefault(field, {})[name] = value if field == "items" else bool(value)
            elif value != now:
                single: dict[str, Json] = {
                    variables.GOLD: {"gold": value},
                    variables.WEAR: {"durability": 100 - value},
                    variables.BREW: {"canBrew": bool(value)},
                }
                report |= single[sort]
        party, reserve = self._line_up(places)
        if set(party) != set(save.party) or set(reserve) != set(save.reserve):
            report |= {"party": party, "reserve": reserve}
        if report:
            self.do("Report", f"have {_in_words(report)}", **report)

    def _recruits_met(self, moves: Sequence[Move], first: int) -> Iterator[str]:
        """A recruit appears only if the player lacks their class at the launch."""
        for index in range(first + 1, len(moves)) if moves[first].way == LAUNCH else ():
            way = moves[index].way
            if isinstance(way, str) and way != FIGHT:
                return
            if isinstance(way, Edge) and way.door and way.door.recruit:
                yield self._graph.story.recruits[way.door.recruit]["class"]

    def _amount(self, sort: str, name: str) -> int:
        save = self.state.save
        return {
            variables.GOLD: save.gold,
            variables.ITEM: save.items.get(name, 0),
            variables.HERO: (name in save.roster) + (name in save.party),
            variables.GAME_FLAG: int(name in save.flags),
            variables.WEAR: 100 - save.durability,
            variables.BREW: int(save.can_brew),
        }[sort]

    def _line_up(self, places: dict[str, int]) -> tuple[list[str], list[str]]:
        story, save = self._graph.story, self.state.save
        size = story.campaign["partySize"]
        party = [name for name, place in places.items() if place == facts.IN_PARTY]
        others = [name for name in save.party if name not in places]
        if self._fills_party:
            spare = story.heroes or [f"hero-{n}" for n in range(size)]
            others += [name for name in spare if name not in places and name not in others]
        # A newcomer may be wanted in the party.
        room = size - len(party) - (not self._fills_party) * sum(not p for p in places.values())
        party = others[: max(0, room)] + party
        reserve = [name for name in save.roster if name not in places and name not in party]
        return party, reserve + [
            name for name, place in places.items() if place == facts.IN_RESERVE
        ]


def _begins_stretch(move: Move) -> bool:
    """Between stretches there is play outside dialogue, which can change any amount."""
    way = move.way
    return way == LAUNCH or (
        isinstance(way, Edge) and way.door is not None and way.door.sort != BEAT
    )


def _start_value(stretch: Sequence[Move], bit: int, now: int) -> int:
    """The present value if it will do, or else the least that will."""
    candidates, shift = {0, facts.IN_RESERVE, facts.IN_PARTY}, 0
    for move in stretch:
        candidates.add(max(0, facts.range_of(move.known[2], bit)[0] - shift))
        shift += facts.total([move.way.change], bit) if isinstance(move.way, Edge) else 0
    for has_room, value in product((True, False), (now, *sorted(candidates))):
        if _will_do(stretch, bit, value, has_room):
            return value
    raise _AstrayError


def _will_do(stretch: Sequence[Move], bit: int, value: int, has_room: bool) -> bool:
    low = high = value
    for move in stretch:
        least, most = facts.range_of(move.known[2], bit)
        low, high = max(low, least), min(high, most)
        if low > high:
            return False
        for to, what, amount in move.way.change.steps if isinstance(move.way, Edge) else ():
            if to == bit and what != facts.FORGET:
                low, high = facts.stepped(
                    low, high, what, facts.IN_PARTY if has_room and what == facts.OWN else amount
                )
    return True


def _in_words(report: Json) -> str:
    words = [f"{report['gold']} gold"] if "gold" in report else []
    words += [f"{count} of {quote(name)}" for name, count in report.get("items", {}).items()]
    words += [f"{quote(n)} {'set' if on else 'clear'}" for n, on in report.get("flags", {}).items()]
    words += [f"gear at {report['durability']}%"] if "durability" in report else []
    words += (
        [f"{'something' if report['canBrew'] else 'nothing'} to brew"]
        if "canBrew" in report
        else []
    )
    for group in ("party", "reserve"):
        if report.get(group) or (group == "party" and group in report):
            words.append(f"a {group} of {', '.join(map(quote, report[group])) or 'nobody'}")
    return ", ".join(words)
