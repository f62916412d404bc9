"""Whether a layout can be won: in every world, and under every condition that is wanted."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from lorewright.api import quote
from lorewright.packs.dungeon.solving.fights import Fights
from lorewright.packs.dungeon.solving.layouts import Layouts
from lorewright_engine.dungeon import Layout, Level, UnsupportedError, conditions
from lorewright_engine.dungeon.board import Ground
from lorewright_engine.dungeon.casting import Casts
from lorewright_engine.face import Json


class Judged(NamedTuple):
    # The casts of each world. None if no win was found.
    casts: list[Casts] | None
    is_complete: bool
    states: int


class Judge:
    def __init__(self, level: Level, bonus: int | None = None) -> None:
        """Raises UnsupportedError for a bonus that cannot be judged."""
        self.level = level
        wanted = [*level.constraints, *([] if bonus is None else [level.bonuses[bonus]])]
        for each in (each for each in wanted if each["kind"] == "Prose"):
            raise UnsupportedError(f"it is only prose: {each['text']}")
        self.layouts = Layouts(level, wanted)
        self._unscored = conditions.unscored_worlds(level)
        scopes = [(each, conditions.worlds_of(level, each)) for each in wanted]
        deaths = [
            (c, scope) for c, scope in scopes if c["kind"] in ("DiesWithGold", "ReverseDeaths")
        ]
        self._fights = [
            Fights(
                world, [c for c, scope in deaths if index in scope and index not in self._unscored]
            )
            for index, world in enumerate(level.worlds)
        ]
        # The worlds that are quickest to settle get the first chance to rule a layout out.
        self._order = sorted(
            range(len(level.worlds)),
            key=lambda n: (n in self._unscored, len(level.worlds[n].spells)),
        )
        counts = [(c["count"], scope) for c, scope in scopes if c["kind"] == "BelowZero"]
        self._tallies = list(_tallies(len(level.worlds), counts))
        # How a lost world ends is not searched, so a count that reads one leaves gaps.
        self._has_gaps = any(self._unscored & set(scope) for _, scope in counts)
        self.why_not = self._contradiction(scopes, deaths)

    def _contradiction(
        self, scopes: Sequence[tuple[Json, list[int]]], deaths: Sequence[tuple[Json, list[int]]]
    ) -> str | None:
        """Why no layout can win, if that can be seen without trying one."""
        for condition, scope in scopes:
            is_solvable = condition["is"] if condition["kind"] == "Solvable" else None
            is_solvable = True if (condition, scope) in deaths else is_solvable
            if is_solvable is not None and any((n in self._unscored) == is_solvable for n in scope):
                text, state = condition["text"], "unsolvable" if is_solvable else "cleared"
                hint = "a prefix such as (M) narrows it"
                return f"{quote(text)} reads a world that must be {state}; {hint}"
        for condition, scope in deaths:
            needed = 1 if condition.get("amount") is None else condition["amount"]
            for world in (
                self.level.worlds[n] for n in scope if condition["kind"] == "DiesWithGold"
            ):
                if sum(Ground(world, 0).piles) < needed:
                    return f"there is too little gold for this: {condition['text']}"
        for index, fights in enumerate(self._fights):
            if index not in self._unscored and (hero := fights.bounds.survivor()) is not None:
                world = self.level.worlds[index]
                where = f" of {world.name}" * (len(self._fights) > 1)
                most = fights.bounds.most_harm(hero)
                return f"{world.heroes[hero]}{where} can lose at most {most:g} HP"
        return None if self._tallies else "the counts of heroes below 0 HP cannot all hold"

    def judge(self, layout: Layout, budget: int) -> Judged:
        states, is_complete = 1, not self._has_gaps
        for tally in self._tallies:
            casts: dict[int, Casts] = {}
            for index in self._order:
                is_lost = index in self._unscored
                outcome = self._fights[index].outcome(
                    layout, budget, None if is_lost else tally[index]
                )
                states += outcome.states
                is_complete &= outcome.is_complete
                if not outcome.is_complete or (outcome.casts is None) != is_lost:
                    break
                casts[index] = outcome.casts or ()
            else:
                return Judged([casts[index] for index in sorted(casts)], is_complete, states)
        return Judged(None, is_complete, states)


def _tallies(worlds: int, counts: Sequence[tuple[int, list[int]]]) -> Iterator[list[range | None]]:
    """Each way to share out, among the worlds, the heroes who end below 0 HP."""
    counted = {index for _, scope in counts for index in scope}
    for shares in product(*((0, 1) if index in counted else (None,) for index in range(worlds))):
        if all(sum(shares[index] or 0 for index in scope) == count for count, scope in counts):
            yield [None if each is None else range(each, each + 1) for each in shares]
