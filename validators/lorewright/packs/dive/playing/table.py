"""A biome on an encounter model, as the core plays it."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from lorewright.api import Balance, BotTable, Claim, Playable, Section, Setup, Tally, View
from lorewright.packs.dive.playing import claims, counting
from lorewright.packs.dive.playing.policies import EXTREMES, RANDOM, Bot, Policy, RandomBot
from lorewright.packs.dive.playing.view import DiveView
from lorewright_engine import Bundle, BundleError
from lorewright_engine.dive.arithmetic import LARGEST
from lorewright_engine.dive.model_game import Action, ModelGame, State
from lorewright_engine.dive.state import RAID
from lorewright_engine.dive.tuning import ENABLED, Domain
from lorewright_engine.face import Json

# The dials that are not tunables. The limits replace those of the content's own policies.
_LIMITS = {
    "bankBelowHealth": Domain("number", 0, 1),
    "bankAtValue": Domain("integer", 0, LARGEST),
    "bankAtDepth": Domain("integer", 0, 50),
}
_START = ("floor", "run")


def _parsed(text: str) -> Any:
    """Text that is no value stays text, for the message that refuses it."""
    if re.fullmatch(r"[-+]?\d{1,18}", text, re.ASCII):
        return int(text)
    if re.fullmatch(r"[-+]?(?:\d++\.?\d*+|\.\d+)(?:[eE][-+]?\d+)?", text, re.ASCII):
        return float(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def _within(name: str, domain: Domain, value: Any) -> Any:
    if not domain.holds(value):
        raise BundleError(f"{name} must be {domain}, not {value!r}")
    return domain.normal(value)


class DiveTable(BotTable):
    engine: ModelGame
    won_word = "Banked"
    score_noun = "banked value"

    def __init__(self, bundle: Bundle, model: str, setup: Setup) -> None:
        values = {name: _parsed(text.strip()) for name, text in setup.items() if name != "biome"}
        tuning = {name: value for name, value in values.items() if name not in (*_START, *_LIMITS)}
        floors = len(bundle.record("biome", setup["biome"])["floors"])
        floor = _within("floor", Domain("integer", 1, floors), values.get("floor", 1))
        kind = values.get("run", RAID)
        self.engine = ModelGame(bundle, model, setup["biome"], floor, tuning, kind)
        limits = {n: _within(n, _LIMITS[n], values[n]) for n in values if n in _LIMITS}
        self._limits = list(limits)
        written = self.engine.record["policies"]
        self._policies = {name: Policy.of(each | limits) for name, each in written.items()}

    def view(self) -> View:
        return DiveView(self.engine)

    def claims(self) -> list[Claim]:
        game = self.engine
        is_cleared = partial(claims.is_cleared, game)
        return [
            Claim(
                "clearable",
                partial(claims.why_unclearable, game),
                partial(claims.search, game, is_cleared),
                is_cleared,
                account=partial(claims.clearing_in_words, game),
            ),
            Claim(
                "always bankable",
                lambda: None,
                partial(claims.find_stranding, game),
                lambda state: claims.is_stranded(state.dive),
                is_of_absence=True,
                account=claims.stranding_in_words,
            ),
        ]

    def policies(self) -> Sequence[str]:
        return list(self._policies)

    def bot(self, policy: str, line: str | None, seed: int) -> Callable[[State], Action]:
        if policy == RANDOM:
            return RandomBot(self.engine, seed)
        return Bot(self.engine, EXTREMES[policy] if policy in EXTREMES else self._policies[policy])

    def tally(self, tally: Tally, state: State, events: list[Json]) -> None:
        counting.count_dive(tally, state)

    def follow_up(self, bot: Any) -> Callable[[Tally, State], None] | None:
        if not isinstance(bot, Bot):
            return None
        bot.picks = []
        return partial(counting.weigh_cards, self.engine, bot)

    def score(self, state: State) -> int:
        return counting.banked(state)

    def summarise(
        self, tally: Tally, games: int, line: str | None
    ) -> tuple[Json, list[Section], list[str]]:
        return counting.summarise(self.engine, tally, games)

    def balance(self) -> Balance | None:
        if self.why_unchecked():
            return None
        rivals = list(self._policies)
        return Balance(rivals[0], never_best=list(EXTREMES), rivals=rivals)

    def why_unchecked(self) -> str | None:
        older = "the older rules hold, and they have no choice between banking and descending"
        if self.engine.kind != RAID:
            return f"in a {self.engine.kind} run {older}"
        return None if self.engine.rules.tuning[ENABLED] else f"with `{ENABLED}` off {older}"

    def ignored_by(self, policy: str) -> Sequence[str]:
        return [] if policy in self._policies else self._limits


def _biomes(bundle: Bundle, _: str) -> list[Setup]:
    return [{"biome": biome} for biome in bundle.records("biome")]


def _dials(bundle: Bundle) -> list[str]:
    return [*_START, *_LIMITS, *bundle.records("tunable")]


def _biome_table(bundle: Bundle, biome: str, setup: Setup) -> DiveTable:
    if not (models := bundle.records("dive")):
        raise BundleError("there is no encounter model: write `dive/model.yaml`")
    return DiveTable(bundle, next(iter(models)), {**setup, "biome": biome})


_POLICIES = [*EXTREMES, RANDOM]
DIVES = Playable("dive", _POLICIES, _biomes, DiveTable, dials=_dials)
BIOMES = Playable(
    "biome", _POLICIES, lambda _, __: [{}], _biome_table, is_a_part=True, dials=_dials
)
