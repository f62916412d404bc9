"""A card world as the core plays it."""

from functools import partial

from lorewright.api import Balance, BotTable, Claim, Notice, Playable, Section, Setup, Tally, View
from lorewright.packs.cards.playing import counting, winning
from lorewright.packs.cards.playing.appraisal import Appraisal, Line
from lorewright.packs.cards.playing.policies import POLICIES, Bot
from lorewright.packs.cards.playing.view import CardView
from lorewright_engine import Bundle
from lorewright_engine.cards import CardGame, State
from lorewright_engine.chance import Chance
from lorewright_engine.face import Json

_PREFERENCES = ("play", "keep", "clear", "discard")


class CardTable(BotTable):
    engine: CardGame

    def __init__(self, bundle: Bundle, world_id: str, setup: Setup) -> None:
        self.engine = CardGame(bundle, world_id, setup["deck"])
        self._bundle = bundle
        self._world = self.engine.world
        self._appraisals: dict[str | None, Appraisal] = {}

    def _appraisal(self, line: str | None) -> Appraisal:
        if line not in self._appraisals:
            written = self._world.record["balance"]["lines"][line] if line else {}
            preferences = Line(*(frozenset(written.get(name, ())) for name in _PREFERENCES))
            self._appraisals[line] = Appraisal(self._world, preferences)
        return self._appraisals[line]

    def claims(self) -> list[Claim]:
        refutation = partial(winning.why_unwinnable, self._world)
        search = partial(winning.search, self.engine, self._appraisal(None))
        return [Claim("winnable", refutation, search, lambda state: state.status == "won")]

    def bot(self, policy: str, line: str | None, seed: int) -> Bot:
        # Its chance is its own: a game's seed is never negative.
        return POLICIES[policy](self._appraisal(line), Chance(-1 - seed))

    def tally(self, tally: Tally, state: State, events: list[Json]) -> None:
        counting.count_game(tally, state, events)

    def summarise(
        self, tally: Tally, games: int, line: str | None
    ) -> tuple[Json, list[Section], list[str]]:
        return counting.summarise(self._world, tally, games, self._appraisal(line).line.keep)

    def view(self) -> View:
        return CardView(self._world)

    def balance(self) -> Balance | None:
        if (written := self._world.record.get("balance")) is None:
            return None
        band = written.get("winRate")
        win_rate = (band["min"], band["max"]) if band else None
        return Balance(written["policy"], win_rate, list(written["lines"]), written["margin"])

    def notices(self) -> list[Notice]:
        return [
            Notice(
                name,
                notice["title"],
                notice["body"],
                [(link["label"], link["url"]) for link in notice["links"]],
                notice.get("footer", ""),
            )
            for name, notice in self._bundle.records("notice").items()
            if self._world.id in notice["worlds"]
        ]


def _decks(bundle: Bundle, world_id: str) -> list[Setup]:
    return [{"deck": deck} for deck in bundle.record("world", world_id)["starterDecks"]]


WORLDS = Playable("world", list(POLICIES), _decks, CardTable)
