"""The encounter model: a designer's assumptions about the host, as dice."""

from functools import lru_cache
from typing import NamedTuple

from lorewright_engine.chance import Chance
from lorewright_engine.dive.arithmetic import ONE, millionths
from lorewright_engine.dive.content import Biome, Rules
from lorewright_engine.face import Json

# However many cards are stacked, a fight still hurts and takes time.
LEAST_SHARE = 0.1
AMOUNTS = ("damage", "seconds", "kills", "gold", "blueprints", "valuable", "gear")


class Encounter(NamedTuple):
    """As rolled, before the player's stats change it. An item of value 0 is no item."""

    damage: int
    seconds: int
    kills: int
    gold: int
    blueprints: int
    valuable: int
    gear: int


class RolledFloor(NamedTuple):
    encounters: list[Encounter]
    guardian: Encounter
    # The way to each pad, and the rival's attack, share one number from 0 to 1, in millionths.
    luck: int


class Scales(NamedTuple):
    """What the biome and the player's stats do to an encounter. Each is in millionths."""

    damage: int
    seconds: int
    loot: int
    heal_per_kill: int


class Dice(NamedTuple):
    least: int = 0
    most: int = 0
    # In millionths. The rest of the time, the amount is 0.
    chance: int = ONE

    @classmethod
    def of(cls, written: int | Json) -> "Dice":
        if not isinstance(written, dict):
            return cls(int(written), int(written))
        return cls(int(written["min"]), int(written["max"]), millionths(written.get("chance", 1)))

    def at(self, luck: int) -> int:
        """The amount for a number from 0 to just under a million. A higher one gives no less."""
        least, most, chance = self
        above = luck + chance - ONE
        return 0 if above < 0 else least + above * (most - least + 1) // chance


class FloorModel(NamedTuple):
    encounters: int
    each: list[Dice]
    guardian: list[Dice]


class Walk(NamedTuple):
    seconds: int = 0
    damage: Dice = Dice()


class Model:
    def __init__(self, rules: Rules, record: Json) -> None:
        self._rules = rules
        self._record = record
        self._floors = [
            FloorModel(int(each["encounters"]), _dice(each["each"]), _dice(each["guardian"]))
            for each in record["floors"]
        ]
        self.walks = {
            pad: Walk(int(each["seconds"]), Dice.of(each["damage"]))
            for pad, each in record["walks"].items()
        }
        self.rival = Dice.of(record["rivalDamage"])
        self.potions = int(record["potions"])
        self.potion_heals = int(record.get("potionHeals", 0))
        # For each scale, the stats that move it, with their weights.
        self.weights: list[list[tuple[str, float]]] = [
            [
                (stat, each[scale])
                for stat, each in record["stats"].items()
                if scale in each and stat in rules.stats
            ]
            for scale in ("damage", "seconds", "loot", "healPerKill")
        ]
        self._weighed = list({stat: 0 for weights in self.weights for stat, _ in weights})
        # Few hands of cards differ in what the model reads.
        self._scales = lru_cache(maxsize=1_024)(self._worked_out)

    def floor(self, number: int) -> FloorModel:
        """The last that is given stands for all below it."""
        return self._floors[min(number, len(self._floors)) - 1]

    def roll(self, seed: int, run: int, number: int) -> RolledFloor:
        """No choice changes a floor's dice, so two ways to play a seed meet the same floors."""
        below = Chance(~(seed + (run << 32) + (number << 56))).below
        count, each, guardian = self.floor(number)
        rolled = [
            Encounter._make([dice.at(below(ONE)) if dice.most else 0 for dice in row])
            for row in (guardian, *[each] * count)
        ]
        return RolledFloor(rolled[1:], rolled[0], below(ONE))

    def scales(self, biome: Biome, stats: dict[str, float]) -> Scales:
        return self._scales(biome.id, *[stats[stat] for stat in self._weighed])

    def _worked_out(self, biome: str, *values: float) -> Scales:
        base, stats = self._rules.base_stats, dict(zip(self._weighed, values, strict=True))
        damage, seconds, loot, heal = [
            sum([weight * (stats[stat] - base[stat]) for stat, weight in weights])
            for weights in self.weights
        ]
        of_biome = self._record["biomes"].get(biome, {})
        return Scales(
            _share(damage, of_biome.get("damage", 1)),
            _share(seconds, 1),
            _share(loot, of_biome.get("loot", 1)),
            millionths(min(1, max(0, heal))),
        )


def _share(change: float, factor: float) -> int:
    """Capped so that, with the schema's limits, no amount outgrows what the engine takes."""
    return millionths(min(1_000, factor * max(LEAST_SHARE, 1 + change)))


def _dice(encounter: Json) -> list[Dice]:
    return [Dice.of(encounter.get(name, 0)) for name in AMOUNTS]
