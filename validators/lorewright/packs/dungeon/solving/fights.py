"""Settles one world on one layout, and remembers it for every layout that plays the same."""

from collections.abc import Hashable, Sequence

from lorewright.packs.dungeon.solving.bounds import Traits
from lorewright_engine.dungeon import Layout, World, casting, conditions, spells
from lorewright_engine.dungeon.board import Ground, Positions
from lorewright_engine.dungeon.casting import Outcome
from lorewright_engine.dungeon.spells import Cast
from lorewright_engine.dungeon.state import Run
from lorewright_engine.face import Json

_NO_WAY = Outcome(None, True, 0)
_MOST_REMEMBERED = 200_000


class Fights:
    def __init__(self, world: World, deaths: Sequence[Json] = ()) -> None:
        """`deaths` are the conditions on how its heroes die."""
        self.traits = Traits(world)
        # Turning a layout together with its orientation changes nothing, so 0 stands for all four.
        self.ground = Ground(world, 0)
        self._deaths = deaths
        self._known: dict[Hashable, Outcome] = {}
        attacks = (n for n, s in enumerate(world.spells) if s.type == "Attack" and s["damage"] > 0)
        self._attacks = sum(1 << n for n in attacks)

    def outcome(self, layout: Layout, budget: int, below_zero: range | None = None) -> Outcome:
        """`below_zero` is how many of its heroes may end below 0 HP."""
        rooms, places = _core(layout.positions, self.traits.inert)
        if self.traits.survivor(rooms) is not None:
            return _NO_WAY
        key = places, layout.main, below_zero
        if (known := self._known.get(key)) and (known.is_complete or known.states > budget):
            return known._replace(states=0)
        # Then an Attack is never worse for being cast at the first chance.
        attacks_first = self.traits.is_each_alone and below_zero is None and not self._deaths

        def is_accepted(run: Run) -> bool:
            is_counted = below_zero is None or conditions.below_zero([run]) in below_zero
            return is_counted and all(conditions.holds_in(run, each) for each in self._deaths)

        def is_hopeless(run: Run) -> bool:
            if attacks_first and run.actions > 1 and self._attacks & ~run.spent:
                return True
            if run.deaths and any(_is_spoilt(run, each) for each in self._deaths):
                return True
            if below_zero is not None and conditions.below_zero([run]) >= below_zero.stop:
                return True
            return self.traits.is_bounded and self.traits.has_survivor(run, rooms)

        def casts_to_try(run: Run) -> list[Cast]:
            casts = [each for each in spells.candidates(run) if _may_matter(run, each)]
            if attacks_first and self._attacks & ~run.spent:
                return [each for each in casts if self._attacks >> each.spell & 1][:1]
            return casts

        found = casting.search(
            layout.run(self.ground), budget, is_accepted, is_hopeless, casts_to_try
        )
        if self.traits.inert and len(self._known) < _MOST_REMEMBERED:
            self._known[key] = found
        return found


def _is_spoilt(run: Run, condition: Json) -> bool:
    """Whether the deaths so far have broken a condition on them."""
    if condition["kind"] == "ReverseDeaths":
        return run.deaths != tuple(reversed(range(len(run.heroes))))[: len(run.deaths)]
    held, amount = [run.heroes[number].died_with for number in run.deaths], condition.get("amount")
    return not all(held) if amount is None else any(each != amount for each in held)


def _may_matter(run: Run, made: Cast) -> bool:
    kind = run.ground.world.spells[made.spell].type
    if kind == "Sleep":
        # Nobody acts while a sleeper has the turn. All that it can do is give one to a stuck hero.
        return run.heroes[made.heroes[0]].is_stuck
    if kind == "Wake":
        return run.heroes[made.heroes[0]].is_asleep
    return kind != "Banality" or run.heroes[made.heroes[0]].piece.type != "Warrior"


def _core(positions: Positions, inert: int) -> tuple[int, Hashable]:
    """The rooms that are left when inert dead ends are cut off, and where those lie."""
    if not inert:
        return -1, positions
    slots = {position: slot for slot, position in enumerate(positions)}
    pending = list(slots)
    for x, y in pending:
        if inert >> slots.get((x, y), len(positions)) & 1:
            beside = [p for p in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)) if p in slots]
            if len(beside) == 1:
                del slots[x, y]
                pending += beside
    left, bottom = min(slots)
    places = tuple([(slot, x - left, y - bottom) for (x, y), slot in slots.items()])
    return sum([1 << slot for slot in slots.values()]), places
