"""What a world has in it, which decides the shortcuts that are sound there."""

from collections.abc import Iterable
from math import inf

from lorewright_engine.dungeon import Piece, World
from lorewright_engine.dungeon.model import ICE, POISON, WATER
from lorewright_engine.dungeon.rooms import ROOMS

MIND_HP = {"Elf", "Gunner", "Princess"}
REARRANGING = {"Move", "Swap"}
_ROOMS = set("AZDEPOT")
_HEROES = MIND_HP | {"Warrior", "Mechanic"}
_SPELLS = REARRANGING | {"Attack", "Teleport", "Banality", "Selection", "Sleep", "Wake"}
# The nine inner cells of a usual tile lie on six lines.
_LINES_OF_FIRE = 6


def mask(flags: Iterable[object]) -> int:
    return sum(1 << index for index, flag in enumerate(flags) if flag)


class Traits:
    def __init__(self, world: World) -> None:
        self.world = world
        rooms = world.rooms
        self.heroes = heroes = {hero.type for hero in world.heroes}
        self.spells = spells = {spell.type for spell in world.spells}
        self.elements = elements = {room.values.get("element") for room in rooms}
        # Nothing is assumed of a tile or a type that this module does not know.
        self.is_usual = (
            all(room.type in _ROOMS and room.tile == ROOMS[room.type].tile for room in rooms)
            and heroes <= _HEROES
            and spells <= _SPELLS
        )
        self.starts = mask(room.type == "A" for room in rooms)
        self.ends = mask(room.type == "Z" for room in rooms)
        self.rearranging = mask(spell.type in REARRANGING for spell in world.spells)
        # By hero. Budgets are then by room.
        self.budgets: list[list[float]] = [
            [hero.values.get("budgets", {}).get(room.type, 0) for room in rooms]
            for hero in world.heroes
        ]
        self.shoves = [sum(each) for each in self.budgets]
        self.shots: list[float] = [
            min(hero.values.get("shots", 0), _LINES_OF_FIRE * len(rooms)) for hero in world.heroes
        ]
        self.princesses = [n for n, hero in enumerate(world.heroes) if hero.type == "Princess"]
        self.pays = self._can_pay()
        # Nobody but the player changes the map.
        self.is_quiet = self.is_usual and not any(self.shoves) and not any(self.shots)
        # No hero's walk or death changes anything for another, and HP changes no walk.
        self.is_each_alone = (
            self.is_quiet
            and not (self.rearranging or self.princesses or self.pays)
            and not (POISON in elements or {ICE, WATER} <= elements)
            and self.starts.bit_count() == 1
            and not spells & {"Selection", "Sleep"}
        )

    def _can_pay(self) -> bool:
        rooms = self.world.rooms
        gold = sum(room.values.get("coins", 0) for room in rooms)
        toll = min((room["toll"] for room in rooms if room.values.get("toll")), default=inf)
        # Crossing costs two tolls. One will do for a hero with a reason to stop inside.
        stops_inside = (
            self.princesses
            or ICE in self.elements
            or any(hero.values.get("budgets", {}).get("T") for hero in self.world.heroes)
        )
        return bool(gold >= (toll if stops_inside else 2 * toll))

    def company(self, number: int) -> list[int]:
        """The other heroes who can be in the dungeon, alive, at the same time as this one."""
        others = (n for n in range(len(self.world.heroes)) if n != number)
        return [n for n in others if self._can_wait(min(n, number))]

    def _can_wait(self, number: int) -> bool:
        """The next hero spawns only when this one is dead or waits."""
        rooms = self.world.rooms
        is_barred = {WATER, ICE} & self.elements or any(room.values.get("toll") for room in rooms)
        can_jump = "Teleport" in self.spells or any(room.type == "P" for room in rooms)
        is_cut_off = self.rearranging or any(self.shoves[: number + can_jump])
        is_drawn = any(n <= number for n in self.princesses)
        return bool(is_barred or is_cut_off or is_drawn or not self.is_usual)

    def is_sought(self, room: Piece) -> bool:
        """Whether someone might go there for its own sake."""
        lures = room.values.get("element") == POISON or room.values.get("damage", 0) < 0
        return (
            (lures and bool(self.heroes & MIND_HP))
            or (self.pays and room.type == "O")
            or any(self.world.heroes[n]["weights"].get(room.type) for n in self.princesses)
            or self._shuns
        )

    @property
    def _shuns(self) -> bool:
        """A hero in a room of negative weight will leave it for any other."""
        princesses = [self.world.heroes[n] for n in self.princesses]
        return any(min([each["pull"], *each["weights"].values()]) < 0 for each in princesses)

    def is_closed(self, room: Piece) -> bool:
        """Whether nobody can cross it, where nobody slides or shoots."""
        if room.values.get("toll") and not self.pays:
            return True
        swims = any(WATER in hero.values.get("elements", ()) for hero in self.world.heroes)
        return room.values.get("element") == WATER and not swims
