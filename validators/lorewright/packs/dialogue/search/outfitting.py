"""Works out what play outside dialogue must have given the player, for some moves to be made."""

from collections.abc import Iterator, Sequence
from itertools import product

from lorewright.api import quote
from lorewright.packs.dialogue.search import facts, variables
from lorewright.packs.dialogue.search.graph import BEAT, Edge, Graph
from lorewright.packs.dialogue.search.states import FIGHT, LAUNCH, Move
from lorewright_engine.dialogue import Save
from lorewright_engine.face import Json

_OWNED = (facts.IN_RESERVE, facts.IN_PARTY)


class AstrayError(Exception):
    """The engine will not do as the moves say."""


class Outfitter:
    def __init__(self, graph: Graph, save: Save, fills_party: bool) -> None:
        """A full party sends a newcomer to the reserve."""
        self._graph = graph
        self._save = save
        self._fills_party = fills_party

    def report(self, moves: Sequence[Move], first: int) -> Json:
        """The amounts that the stretch from `first` needs, and that the save lacks."""
        last = next(
            (n for n in range(first + 1, len(moves)) if begins_stretch(moves[n])), len(moves)
        )
        stretch, save, names = moves[first:last], self._save, self._graph.variables.names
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
        return report

    def _recruits_met(self, moves: Sequence[Move], first: int) -> Iterator[str]:
        """A recruit appears only if the player lacks their class at the launch."""
        for index in range(first + 1, len(moves)) if moves[first].way == LAUNCH else ():
            way = moves[index].way
            if isinstance(way, str) and way != FIGHT:
                return
            if isinstance(way, Edge) and way.door and way.door.recruit:
                yield self._graph.story.recruits[way.door.recruit]["class"]

    def _amount(self, sort: str, name: str) -> int:
        save = self._save
        return {
            variables.GOLD: save.gold,
            variables.ITEM: save.items.get(name, 0),
            variables.HERO: (name in save.roster) + (name in save.party),
            variables.GAME_FLAG: int(name in save.flags),
            variables.WEAR: 100 - save.durability,
            variables.BREW: int(save.can_brew),
        }[sort]

    def _line_up(self, places: dict[str, int]) -> tuple[list[str], list[str]]:
        story, save = self._graph.story, self._save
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


def begins_stretch(move: Move) -> bool:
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
    raise AstrayError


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


def report_in_words(report: Json) -> str:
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
