"""The most HP that a hero can lose. Whatever is not understood here has no bound.

A hero who is left alone makes one walk, and a shortest walk crosses each room at most once. One who
minds their HP loses no more than that walk would take. So the loss is at most one walk's, times
the number of things that can make them start another.
"""

from collections.abc import Iterator
from itertools import accumulate
from math import inf
from typing import NamedTuple

from lorewright.packs.dungeon.solving.traits import MIND_HP, REARRANGING, Traits
from lorewright_engine.dungeon import Piece
from lorewright_engine.dungeon.harm import DECIMALS
from lorewright_engine.dungeon.model import FIRE, ICE, POISON, WATER
from lorewright_engine.dungeon.moving import FIRE_DAMAGE, SHELL_DAMAGE, STALE_POISON
from lorewright_engine.dungeon.state import Run
from lorewright_engine.dungeon.tiles import CELLS

# A walk crosses a usual tile over three of its nine inner cells.
_CROSSING = {FIRE: 3 * FIRE_DAMAGE, POISON: 3 * STALE_POISON}
_INNER_CELLS, _DIRECTIONS = 9, 4
EVERY_ROOM = -1


class _Jump(NamedTuple):
    rooms_back: float
    is_teleport: bool


class Bounds:
    def __init__(self, traits: Traits) -> None:
        self._traits = traits
        self._known: dict[tuple[int, int, int, int], float] = {}

    def most_harm(
        self, hero: int, rooms: int = EVERY_ROOM, spent: int = 0, here: int = -1
    ) -> float:
        """From now on, if they can enter only some rooms, and stand in the room `here`."""
        key = hero, rooms, spent, here
        if key not in self._known:
            traits = self._traits
            left = [each for n, each in enumerate(traits.world.spells) if not spent >> n & 1]
            attacks = sum(max(0, each["damage"]) for each in left if each.type == "Attack")
            shells = SHELL_DAMAGE * sum(traits.shots[n] for n in traits.company(hero))
            walking = _Walker(traits, hero, rooms, left).harm(here) if traits.is_usual else inf
            self._known[key] = round(attacks + shells + walking, DECIMALS)
        return self._known[key]

    def survivor(self, rooms: int = EVERY_ROOM) -> int | None:
        """A hero whom nothing can kill."""
        heroes = enumerate(self._traits.world.heroes)
        return next((n for n, hero in heroes if hero["hp"] > self.most_harm(n, rooms)), None)

    def has_survivor(self, run: Run, rooms: int) -> bool:
        for number, hero in enumerate(run.heroes):
            if hero.hp > 0 and hero.hp > self.most_harm(
                number, rooms, run.spent, hero.cell // CELLS
            ):
                return True
        return False


class _Walker:
    """One hero, among the rooms that they can enter, with the spells that are left."""

    def __init__(self, traits: Traits, number: int, within: int, left: list[Piece]) -> None:
        self._traits = traits
        self._number = number
        self._hero = hero = traits.world.heroes[number]
        self._left = left
        self._rooms = [room for slot, room in enumerate(traits.world.rooms) if within >> slot & 1]
        self._can_turn_banal = hero.type != "Warrior" and "Banality" in traits.spells
        immune = () if self._can_turn_banal else hero.values.get("elements", ())
        self._felt = {room.values.get("element") for room in self._rooms} - set(immune)
        self._minds_hp = hero.type in MIND_HP
        self._tolls = [room for room in self._rooms if room.values.get("toll")]
        self._pays = bool(self._tolls) and traits.pays
        self._portals = [room for room in self._rooms if room.values.get("entries")]

    def harm(self, here: int) -> float:
        traits = self._traits
        if self._has_no_bound():
            return inf
        if self._hero.values.get("shots") == inf and not self._can_turn_banal:
            # Any step that would hurt is a useful shot, which a Gunner takes first.
            return 0
        costs = sorted(map(self._cost, self._rooms), reverse=True)
        poisons = sum(room.values.get("element") == POISON for room in self._rooms)
        poisons *= POISON in self._felt
        # They may spend on the way what fresh poison will give back.
        walk = (sum(costs) + _INNER_CELLS * poisons * self._minds_hp) * self._passes()
        if self._pays:
            # Gold is good only for the one toll, so no pile is fetched across it.
            walk -= self._cost(self._tolls[0]) * (self._passes() - 1)
        if not walk:
            return 0
        is_direct = self._passes() == 1 and not (poisons and self._minds_hp)
        if is_direct and self._keeps_one_route():
            total = walk + sum(self._rewalked(costs))
        else:
            total = walk * self._walks()
        is_unupset = not (self._portals or traits.spells & {"Teleport", "Banality", *REARRANGING})
        if self._number == 0 and is_unupset and self._passes() * self._walks() == 1:
            # Poison is fresh for the first hero.
            total -= _CROSSING[POISON] * poisons
        if is_direct and here >= 0 and not self._walks_by_own_shoves():
            # This walk has already entered the room that they are in.
            damage = traits.world.rooms[here].values.get("damage", 0)
            total -= damage if 0 < damage < inf else 0
        return max(total, 0)

    def _has_no_bound(self) -> bool:
        is_careful = self._minds_hp and not self._can_turn_banal
        if ICE in self._felt and (WATER in self._felt or (self._tolls and not is_careful)):
            return True
        if self._pays:
            # A portal can drop them on a toll, and refunds can lure them from one toll to another.
            is_plain = len(self._tolls) == 1 and not self._portals and ICE not in self._felt
            if not is_plain or self._traits.princesses:
                return True
        return self._minds_hp and any(room.values.get("damage", 0) < 0 for room in self._rooms)

    def _cost(self, room: Piece) -> float:
        if room.values.get("toll") and not self._pays:
            return 0
        return float(max(0, room.values.get("damage", 0)) + self._crossing(room))

    def _crossing(self, room: Piece) -> float:
        element = room.values.get("element", "")
        return _CROSSING.get(element, 0) if element in self._felt else 0

    def _passes(self) -> float:
        """How often one walk can pass through a room."""
        if self._pays:
            # A walk to each pile that they need, which the dead may have left too.
            piles = sum(bool(room.values.get("coins")) for room in self._traits.world.rooms)
            piles += len(self._traits.world.heroes) - 1
            return float(1 + min(piles, 2 * self._tolls[0]["toll"]))
        if ICE in self._felt:
            # Once on foot. Slides that pass it one way all end in one cell, so one of them will do.
            icy = sum(room.values.get("element") == ICE for room in self._rooms)
            return 1 + min(icy, _DIRECTIONS)
        return 1

    def _walks(self) -> float:
        traits, left = self._traits, [spell.type for spell in self._left]
        walks: float = 1 + sum(each in REARRANGING or each == "Teleport" for each in left)
        walks += sum(room["entries"] for room in self._portals)
        if traits.princesses:
            walks += left.count("Banality")
        elif self._can_turn_banal:
            walks += "Banality" in left
        return walks + self._walks_by_own_shoves() + self._walks_by_others()

    def _walks_by_own_shoves(self) -> float:
        budgets = zip(self._traits.budgets[self._number], self._traits.world.rooms, strict=True)
        shoved = [(budget, room) for budget, room in budgets if budget]
        if self._passes() > 1:
            return sum(budget for budget, _ in shoved)
        is_open = all(
            room.values.get("element") != WATER and not room.values.get("toll")
            for _, room in shoved
        )
        # Coming back to a room pays only if a shove in between has freed a position for another
        # room to pass through: where it stops, the first room would have served.
        if is_open and (len(shoved) <= 1 or all(budget == 1 for budget, _ in shoved)):
            return 0
        return sum(budget for budget, _ in shoved)

    def _walks_by_others(self) -> float:
        """Others act in the middle of a walk only if the walker frees them, or stops to wait."""
        traits, number = self._traits, self._number
        company = traits.company(number)
        changes = {n: traits.shoves[n] + traits.shots[n] for n in company}
        leaders = [n for n in company if n in traits.princesses]
        if not leaders and number not in traits.princesses:
            can_free = traits.shoves[number] or self._pays
            return sum(changes[n] for n in company if n < number) if can_free else 0
        if not leaders:
            return sum(changes.values())
        if len(traits.princesses) > 1 or leaders[0] > number:
            return inf
        # She has stopped whenever he moves, unless he frees her. Her death ends her pull.
        can_die = "Attack" in traits.spells or any(traits.shots[n] for n in company)
        return sum(changes.values()) + traits.shoves[number] + can_die

    def _keeps_one_route(self) -> bool:
        """Then a teleport or a portal can only put them back on it."""
        traits = self._traits
        is_plain = self._hero.type in ("Warrior", "Elf") and not self._can_turn_banal
        # A Selection can free a hero who goes on to change the map.
        is_safe = traits.is_quiet or "Selection" not in traits.spells
        is_upset = traits.rearranging or traits.princesses or traits.starts.bit_count() > 1
        is_endless = any(room["entries"] == inf for room in self._portals)
        return is_plain and is_safe and not is_upset and not is_endless

    def _jumps(self, spells: list[Piece]) -> Iterator[_Jump]:
        for spell in (each for each in spells if each.type == "Teleport"):
            yield _Jump(spell["back"] - 1 if spell["back"] >= 1 else inf, True)
        for portal in self._portals:
            slope, offset = portal["back"]
            for entry in range(1, int(portal["entries"]) + 1):
                back = slope * entry + offset
                yield _Jump(back if back >= 1 else inf, False)

    def _rewalked(self, costs: list[float]) -> Iterator[float]:
        """A jump lands no further behind their furthest room than all jumps so far add up to."""
        jumps = sorted(self._jumps(self._left), reverse=True)
        every = sum(jump.rooms_back for jump in self._jumps(list(self._traits.world.spells)))
        # A teleport does not enter the room where it lands, but that room is crossed again.
        crossing = max(map(self._crossing, self._rooms), default=0) * any(
            jump.is_teleport for jump in jumps
        )
        is_start = len(self._left) == len(self._traits.world.spells)
        for behind in accumulate(jump.rooms_back for jump in jumps):
            rooms = int(min(behind if is_start else every, len(costs)))
            yield min(sum(costs[:rooms]) + crossing, sum(costs[: rooms + 1]))
