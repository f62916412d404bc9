"""Gives each variable its bit, and reads conditions and effects as guards and changes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lorewright.api import Value
from lorewright.packs.dialogue.search import facts
from lorewright.packs.dialogue.search.facts import (
    ABSENT,
    ALWAYS,
    ENDLESS,
    IN_PARTY,
    IN_RESERVE,
    Change,
    Guard,
    Test,
)
from lorewright_engine.dialogue.story import NPC, Story

FLAG, GAME_FLAG, GOLD, ITEM, HERO = "flag", "game flag", "gold", "item", "hero"
WEAR, BREW, DECLINED = "wear", "brew", "declined"
_PLACES = {
    "PartyHas": (IN_PARTY, IN_PARTY),
    "RosterHas": (IN_RESERVE, IN_PARTY),
    "RosterLacks": (ABSENT, ABSENT),
}


class Doubts(NamedTuple):
    """What is taken as unknown wherever it is read, since some other fault bears on it."""

    flag: Callable[[str], bool] = lambda _: False
    # Given a condition.
    amount: Callable[[Value], bool] = lambda _: False


class Variables:
    def __init__(self, story: Story, heroes: Sequence[str], doubts: Doubts) -> None:
        """`heroes` are those whom some condition names."""
        self.names: dict[int, tuple[str, str]] = {}
        self.flags = self.heroes = 0
        self._bits: dict[tuple[str, str], int] = {}
        self._game_flags = story.game_flags
        can_be_full = not story.classes or len(story.heroes) > story.campaign["partySize"]
        self._newcomer = IN_RESERVE if can_be_full else IN_PARTY
        self._heroes = heroes
        self._doubts = doubts
        self.gold = self.bit(GOLD)
        self.declined = self.bit(DECLINED)

    def bit(self, sort: str, name: str = "") -> int:
        if (sort, name) not in self._bits:
            bit = self._bits[sort, name] = 1 << len(self._bits)
            self.names[bit] = sort, name
            self.flags |= bit if sort in (FLAG, DECLINED) else 0
            self.heroes |= bit if sort == HERO else 0
        return self._bits[sort, name]

    def hero_is(self, name: str, low: int, high: int) -> Guard:
        return facts.testing(Test(self.bit(HERO, name), low, high, IN_PARTY))

    def at_least(self, amount: int, sort: str, name: str = "", most: int = ENDLESS) -> Guard:
        return facts.testing(Test(self.bit(sort, name), amount, most, most))

    def flag_is(self, name: str, is_set: bool) -> Guard:
        if name in self._game_flags:
            return facts.testing(Test(self.bit(GAME_FLAG, name), is_set, is_set, 1))
        if self._doubts.flag(name):
            return facts.UNKNOWN
        bit = self.bit(FLAG, name)
        return Guard(bit * is_set, bit * (not is_set), reads=bit)

    def guard(self, conditions: Sequence[Value]) -> Guard:
        guard = ALWAYS
        for each in conditions:
            guard = self._condition(each) if guard is ALWAYS else guard.also(self._condition(each))
        # A contradiction has a rule of its own, and what follows from it is not reported.
        is_void = guard.on & guard.off or (guard.tests and facts.narrowed((), guard.tests) is None)
        return facts.UNKNOWN if is_void else guard

    def _condition(self, condition: Value) -> Guard:
        if self._doubts.amount(condition):
            return facts.UNKNOWN
        match kind := condition["kind"]:
            case "FlagSet" | "FlagNotSet":
                return self.flag_is(condition["id"], kind == "FlagSet")
            case "NpcJoined":
                return self.flag_is(NPC + condition["id"], True)
            case "GoldAtLeast":
                return self.at_least(condition["amount"], GOLD)
            case "HasItem":
                return self.at_least(max(1, condition["amount"]), ITEM, condition["id"])
            case "Unsupported":
                return facts.UNKNOWN
        return self.hero_is(condition["id"], *_PLACES[kind])

    def change(self, effects: Sequence[Value], first_join: Value, is_imported: bool) -> Change:
        """Only the first JoinHero of a dialogue is sure to leave the class that it names owned."""
        if not effects:
            return facts.NO_CHANGE
        sets = clears = 0
        steps: list[tuple[int, int, int]] = []
        for effect in effects:
            kind, name = effect["kind"], effect.get("id", "")
            if kind in ("SetFlag", "ClearFlag", "JoinNpc"):
                flag = NPC + name if kind == "JoinNpc" else name
                if flag in self._game_flags:
                    steps.append((self.bit(GAME_FLAG, flag), facts.PUT, kind != "ClearFlag"))
                elif kind == "ClearFlag":
                    sets, clears = sets & ~self.bit(FLAG, flag), clears | self.bit(FLAG, flag)
                else:
                    sets, clears = sets | self.bit(FLAG, flag), clears & ~self.bit(FLAG, flag)
            elif kind == "DeclineRecruit":
                sets |= self.declined
            else:
                steps += self._steps(effect, effect is first_join)
        writes = sets | clears | facts.union(step[0] for step in steps)
        # An imported story keeps its gold and items in ways that were not carried over.
        forgets = is_imported and any(e["kind"] in ("HostCommand", "Unsupported") for e in effects)
        return Change(sets, clears, tuple(steps), writes, forgets)

    def _steps(self, effect: Value, is_first_join: bool) -> list[tuple[int, int, int]]:
        match effect["kind"]:
            case "GrantGold":
                return [(self.gold, facts.ADD, effect["amount"])]
            case "GrantItem":
                return [(self.bit(ITEM, effect["id"]), facts.ADD, max(1, effect["amount"]))]
            case "RecruitHero":
                return [(self.bit(HERO, effect["id"]), facts.OWN, self._newcomer)]
            case "JoinHero":
                named = effect.get("id") if is_first_join else None
                return [
                    (
                        self.bit(HERO, name),
                        facts.OWN if name == named else facts.MAYBE_OWN,
                        self._newcomer,
                    )
                    for name in self._heroes
                ]
        # The game may answer a command by changing its own flags.
        return [(self.bit(GAME_FLAG, name), facts.FORGET, 0) for name in sorted(self._game_flags)]
