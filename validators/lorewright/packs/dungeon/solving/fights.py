"""Settles one world on one layout, and remembers it for every layout that plays the same."""

from collections.abc import Hashable, Sequence

from lorewright.packs.dungeon.solving.bounds import EVERY_ROOM, Bounds
from lorewright.packs.dungeon.solving.cores import Cores
from lorewright.packs.dungeon.solving.traits import Traits
from lorewright_engine.dungeon import Layout, World, casting, conditions, spells
from lorewright_engine.dungeon.board import Ground, Positions, moved
from lorewright_engine.dungeon.casting import Outcome
from lorewright_engine.dungeon.spells import Cast
from lorewright_engine.dungeon.state import Run
from lorewright_engine.dungeon.tiles import CELLS
from lorewright_engine.face import Json

_NO_WAY = Outcome(None, True, 0)
_MOST_REMEMBERED = 200_000


class Fights:
    def __init__(self, world: World, deaths: Sequence[Json] = ()) -> None:
        """`deaths` are the conditions on how its heroes die."""
        self.traits = Traits(world)
        self.bounds = Bounds(self.traits)
        self._cores = Cores(self.traits)
        # Turning a layout together with its orientation changes nothing, so 0 stands for all four.
        self.ground = Ground(world, 0)
        self._deaths = deaths
        self._known: dict[Hashable, Outcome] = {}
        # Once a room has moved, a run can come to a state that another layout has led to.
        self._lost: set[Hashable] = set()
        attacks = (n for n, s in enumerate(world.spells) if s.type == "Attack" and s["damage"] > 0)
        self._attacks = sum(1 << n for n in attacks)

    def outcome(self, layout: Layout, budget: int, below_zero: range | None = None) -> Outcome:
        """`below_zero` is how many of its heroes may end below 0 HP."""
        core = self._cores.at_start(layout.positions)
        if self.bounds.survivor(core.rooms) is not None:
            return _NO_WAY
        key = core.corridor or core.places, layout.main, below_zero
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
            return self.bounds.has_survivor(run, core.rooms & self._cores.now(run).rooms)

        def key_of(run: Run) -> Hashable:
            return below_zero, self._cores.now(run).places, run.key_wherever()

        def casts_to_try(run: Run) -> list[Cast]:
            casts = [each for each in spells.candidates(run) if _may_matter(run, each)]
            if attacks_first and self._attacks & ~run.spent:
                return [each for each in casts if self._attacks >> each.spell & 1][:1]
            return [each for each in casts if not leads_nowhere(run, each)]

        def leads_nowhere(run: Run, made: Cast) -> bool:
            """Most Moves and Swaps can be ruled out by the map alone, with no run of their own."""
            if not self.traits.rearranging >> made.spell & 1:
                return False
            before = run.positions, run.spent
            run.positions, run.spent = _rearranged(run, made), run.spent | 1 << made.spell
            is_lost = is_hopeless(run) or (not _has_waiters(run) and key_of(run) in self._lost)
            run.positions, run.spent = before
            return is_lost

        if len(self._lost) > _MOST_REMEMBERED:
            self._lost.clear()
        guide = casting.Guide(is_hopeless, casts_to_try, key_of, self._lost)
        found = casting.search(layout.run(self.ground), budget, is_accepted, guide)
        if core.rooms != EVERY_ROOM and len(self._known) < _MOST_REMEMBERED:
            self._known[key] = found
        return found


def _is_spoilt(run: Run, condition: Json) -> bool:
    """Whether the deaths so far have broken a condition on them."""
    if condition["kind"] == "ReverseDeaths":
        return run.deaths != tuple(reversed(range(len(run.heroes))))[: len(run.deaths)]
    held, amount = [run.heroes[number].died_with for number in run.deaths], condition.get("amount")
    return not all(held) if amount is None else any(each != amount for each in held)


def _rearranged(run: Run, made: Cast) -> Positions:
    slot = run.heroes[run.active or 0].cell // CELLS
    if made.room is None:
        return moved(run.positions, slot, made.to[0])
    return moved(
        moved(run.positions, slot, run.positions[made.room]), made.room, run.positions[slot]
    )


def _has_waiters(run: Run) -> bool:
    return any(hero.is_stuck and hero.is_alive for hero in run.heroes)


def _may_matter(run: Run, made: Cast) -> bool:
    kind = run.ground.world.spells[made.spell].type
    if kind == "Sleep":
        # Nobody acts while a sleeper has the turn. All that it can do is give one to a stuck hero.
        return run.heroes[made.heroes[0]].is_stuck
    if kind == "Wake":
        return run.heroes[made.heroes[0]].is_asleep
    return kind != "Banality" or run.heroes[made.heroes[0]].piece.type != "Warrior"
