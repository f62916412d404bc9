"""Bots. They see what a player would, and none knows a card's name or a roll to come."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from lorewright_engine.chance import Chance
from lorewright_engine.dive import Run
from lorewright_engine.dive.arithmetic import is_below
from lorewright_engine.dive.exits import portal_banks
from lorewright_engine.dive.model_game import (
    DESCEND,
    DRINK,
    EXPLORE,
    FIGHT,
    POTIONS,
    Action,
    ModelGame,
    State,
)
from lorewright_engine.dive.tuning import FORCED_HEAL_BELOW
from lorewright_engine.face import Json

ALWAYS_BANK, ALWAYS_DESCEND, RANDOM = "always-bank", "always-descend", "random"
_value = attrgetter("value")


class Policy(NamedTuple):
    """It banks as soon as any of its limits is reached."""

    below_health: float = 0
    at_value: int | None = None
    at_depth: int | None = None
    # False to make straight for the guardian.
    explores: bool = True

    @classmethod
    def of(cls, written: Json) -> "Policy":
        limits = written.get("bankAtValue"), written.get("bankAtDepth")
        return cls(written.get("bankBelowHealth", 0), *limits)


EXTREMES = {ALWAYS_BANK: Policy(at_depth=0), ALWAYS_DESCEND: Policy()}


class Bot:
    """Its choice follows from the state alone, so it can play on from any copy of one."""

    def __init__(self, game: ModelGame, policy: Policy) -> None:
        self._game = game
        self._policy = policy
        # If this is made a list: each card that it picks, with the state just before.
        self.picks: list[tuple[str, State]] | None = None
        # The run, with its counts of items and cards, when its pocket was last found to be right.
        self._packed: tuple[Run | None, int, int] = (None, 0, 0)

    def __call__(self, state: State) -> Action:
        action = self.choose(state)
        if self.picks is not None and action.kind == "PickCard":
            self.picks.append((action.target, state.copy()))
        return action

    def play_on(self, state: State) -> Iterator[Action]:
        """Takes each action after giving it, to the end of the run."""
        while state.dive.run:
            yield (action := self.choose(state))
            self._game.step(state, action)

    def choose(self, state: State) -> Action:
        run, policy = state.dive.run, self._policy
        if run is None:
            return Action("Again")
        if run.offer:
            return Action("PickCard", self._card(state, run))
        packed, items, cards = self._packed
        if run is not packed or items != run.last_item or cards != len(run.cards):
            if run.bag and (action := _best_for_the_pocket(run)):
                return action
            self._packed = run, run.last_item, len(run.cards)
        full = run.max_health
        is_hurt = is_below(run.health, full, policy.below_health)
        wastes_nothing = full - run.health >= self._game.model.potion_heals
        if run.consumables[POTIONS] and (is_hurt or wastes_nothing):
            return DRINK
        is_open = run.portal_opened_at is not None
        can_explore = policy.explores and state.encounters_left
        has_more = can_explore or (policy.explores and not is_open)
        is_deep = policy.at_depth is not None and run.descents >= policy.at_depth and not has_more
        is_rich = policy.at_value is not None and state.dive.bank_value() >= policy.at_value
        if is_hurt or is_deep or is_rich:
            if is_open and portal_banks(run):
                return DESCEND
            if pads := self._game.pads_in_reach(state):
                return Action("Board", min((pad.id for pad in pads), key=self._cost_of_walk))
        elif can_explore:
            return EXPLORE
        return DESCEND if is_open else FIGHT

    def _cost_of_walk(self, pad: str) -> tuple[int, int]:
        seconds, damage = self._game.walk(pad)
        return (damage.least + damage.most) * damage.chance, seconds

    def _card(self, state: State, run: Run) -> str:
        """A heal that is forced, or else any card: so every card gets its trial."""
        first = run.rules.cards[run.offer[0]]
        if first.heals and is_below(run.health, run.max_health, run.tuning[FORCED_HEAL_BELOW]):
            return first.id
        return run.offer[Chance(run.chance + run.floor).below(len(run.offer))]


def _best_for_the_pocket(run: Run) -> Action | None:
    best = max(run.bag, key=_value)
    pocket = run.pocket
    if len(pocket) < run.pocket_slots or (pocket and min(map(_value, pocket)) < best.value):
        return Action("Pocket", best.id)
    return None


class RandomBot:
    """Finds crashes, and says nothing of balance."""

    def __init__(self, game: ModelGame, seed: int) -> None:
        self._game = game
        self._chance = Chance(seed + 2**62)

    def __call__(self, state: State) -> Action:
        actions = list(self._game.legal_actions(state))
        return actions[self._chance.below(len(actions))]
