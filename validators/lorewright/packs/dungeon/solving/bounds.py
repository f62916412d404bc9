"""What can be said of a world without playing it. Whatever is not understood here has no bound.

A hero who is left alone makes one walk, and a shortest walk crosses each room at most once. So they
can lose no more than one walk takes, times the number of things that can make them start another.
"""

from math import inf

from lorewright_engine.dungeon import Piece, World
from lorewright_engine.dungeon.harm import DECIMALS
from lorewright_engine.dungeon.model import FIRE, ICE, POISON, WATER
from lorewright_engine.dungeon.moving import FIRE_DAMAGE, SHELL_DAMAGE, STALE_POISON
from lorewright_engine.dungeon.rooms import ROOMS
from lorewright_engine.dungeon.state import Run

_ROOMS = set("AZDEPOT")
_MIND_HP = {"Elf", "Gunner", "Princess"}
_HEROES = _MIND_HP | {"Warrior", "Mechanic"}
_UPSETTING = {"Teleport", "Move", "Swap", "Banality"}
_SPELLS = _UPSETTING | {"Attack", "Selection", "Sleep", "Wake"}
# A walk crosses a usual tile over three of its nine inner cells, which lie on six lines.
_CROSSING = {FIRE: 3 * FIRE_DAMAGE, POISON: 3 * STALE_POISON}
_INNER_CELLS, _LINES_OF_FIRE = 9, 6


class Traits:
    def __init__(self, world: World) -> None:
        self.world = world
        rooms, heroes = world.rooms, {hero.type for hero in world.heroes}
        self._spells = spells = {spell.type for spell in world.spells}
        self._elements = elements = {room.values.get("element") for room in rooms}
        self._is_usual = (
            all(room.type in _ROOMS and room.tile == ROOMS[room.type].tile for room in rooms)
            and heroes <= _HEROES
            and spells <= _SPELLS
        )
        budgets = [hero.values.get("budgets", {}) for hero in world.heroes]
        self._shoves = sum(each.get(room.type, 0) for each in budgets for room in rooms)
        self._shots = [
            min(h.values.get("shots", 0), _LINES_OF_FIRE * len(rooms)) for h in world.heroes
        ]
        self._jumps = sum(room.values.get("entries", 0) for room in rooms)
        gold = sum(room.values.get("coins", 0) for room in rooms)
        toll = min((room["toll"] for room in rooms if room.values.get("toll")), default=inf)
        # Crossing costs two tolls. One will do for a hero with a reason to stop inside.
        stops_inside = "Princess" in heroes or ICE in elements or any(b.get("T") for b in budgets)
        self._pays = gold >= (toll if stops_inside else 2 * toll)
        is_quiet = self._is_usual and not (
            self._shoves or any(self._shots) or spells & {"Move", "Swap"} or "Princess" in heroes
        )
        # The rooms that make no difference at a dead end, since nobody would go there.
        dull = (slot for slot, room in enumerate(rooms) if self._is_dull(room, heroes))
        self.inert = sum(1 << slot for slot in dull) if is_quiet and ICE not in elements else 0
        # No hero's walk or death changes anything for another, and HP changes no walk.
        self.is_each_alone = (
            is_quiet
            and not (self._pays or POISON in elements or {ICE, WATER} <= elements)
            and sum(room.type == "A" for room in rooms) == 1
            and not spells & {"Selection", "Sleep"}
        )
        self._harms: dict[tuple[int, int, int], float] = {}
        self.is_bounded = any(self.most_harm(n) < inf for n in range(len(world.heroes)))

    def _is_dull(self, room: Piece, heroes: set[str]) -> bool:
        lures = room.values.get("element") == POISON or room.values.get("damage", 0) < 0
        is_sought = (lures and bool(heroes & _MIND_HP)) or (self._pays and room.type == "O")
        return not is_sought and room.type not in ("A", "Z")

    def most_harm(self, hero: int, rooms: int = -1, spent: int = 0) -> float:
        """The most HP that a hero can still lose, if they can enter only some rooms."""
        if (hero, rooms, spent) not in self._harms:
            left = [each for n, each in enumerate(self.world.spells) if not spent >> n & 1]
            attacks = sum(max(0, each["damage"]) for each in left if each.type == "Attack")
            shells = SHELL_DAMAGE * (sum(self._shots) - self._shots[hero])
            walks = 1 + self._jumps + self._shoves + sum(each.type in _UPSETTING for each in left)
            walking = self._walking(hero, rooms, walks) if self._is_usual else inf
            self._harms[hero, rooms, spent] = round(attacks + shells + walking, DECIMALS)
        return self._harms[hero, rooms, spent]

    def _walking(self, number: int, within: int, walks: float) -> float:
        hero = self.world.heroes[number]
        rooms = [room for slot, room in enumerate(self.world.rooms) if within >> slot & 1]
        immune = () if "Banality" in self._spells else hero.values.get("elements", ())
        felt = {each for each in self._elements if each not in immune}
        has_toll = any(room.values.get("toll") for room in rooms)
        if has_toll and (self._pays or ICE in felt):
            return inf
        crossed = [room for room in rooms if not room.values.get("toll")]
        elements = [each for room in crossed if (each := room.values.get("element", "")) in felt]
        walk = sum(max(0, room.values.get("damage", 0)) for room in crossed)
        walk += sum(_CROSSING.get(each, 0) for each in elements)
        if ICE in felt:
            # Slides double back, and can end in water.
            return inf if walk or WATER in felt else 0
        if hero.type in _MIND_HP and any(room.values.get("damage", 0) < 0 for room in crossed):
            return inf
        princesses = [n for n, each in enumerate(self.world.heroes) if each.type == "Princess"]
        if leaders := [n for n in princesses if n != number]:
            # One who goes before him has stopped whenever he moves. Her death is one more upset.
            walks = walks + 1 if len(princesses) == 1 and leaders[0] < number else inf
        if hero.type in _MIND_HP:
            # They may spend on the way what fresh poison will give back.
            walk += _INNER_CELLS * elements.count(POISON)
        elif (
            number == 0
            and not self._shoves + self._jumps + sum(self._shots)
            and not self._spells & _UPSETTING
            and not leaders
        ):
            walk -= _CROSSING[POISON] * elements.count(POISON)
        return walks * walk if walk else 0

    def survivor(self, rooms: int = -1) -> int | None:
        """A hero whom nothing can kill."""
        heroes = enumerate(self.world.heroes)
        return next((n for n, hero in heroes if hero["hp"] > self.most_harm(n, rooms)), None)

    def has_survivor(self, run: Run, rooms: int) -> bool:
        for number, hero in enumerate(run.heroes):
            if hero.hp > self.most_harm(number, rooms, run.spent):
                return True
        return False
