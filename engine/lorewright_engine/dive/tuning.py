"""Tunables: what values they take, and which of them the engine reads."""

from typing import Any, NamedTuple

from lorewright_engine.dive.arithmetic import LARGEST

LIVE, REROLL = "live", "re-roll"

ENABLED = "dive.enabled"
DEPTH_BONUS = "dive.depthBonusPerFloor"
FORCED_HEAL_BELOW = "dive.healCardHpFrac"
CARD_COUNT = "dive.cardCount"
CARD_HEAL = "dive.cardHealFrac"
ROUND_TIME = "map.roundTime"
CLOSING_INTERVAL = "extraction.closingInterval"
BLUEPRINT_VALUE = "loot.blueprintValue"
RIVAL_HAUL = "rival.oppHaul"
RIVAL_HAUL_PER_DESCENT = "rival.oppHaulPerDescent"
RIVAL_HEALTH = "rival.oppHpFrac"
RIVAL_FROM_BIOME = "rival.oppFromBiome"


class TuningError(ValueError):
    """There is no such tunable, or it cannot take that value. No tuning has changed."""


class Domain(NamedTuple):
    type: str
    min: float = 0
    max: float = 1

    def holds(self, value: Any) -> bool:
        if self.type == "boolean" or type(value) not in (int, float):
            return self.type == "boolean" and type(value) is bool
        return self.min <= value <= self.max and (self.type == "number" or value == int(value))

    def normal(self, value: Any) -> Any:
        """Some languages write every number with a point."""
        return int(value) if self.type == "integer" else value

    def __str__(self) -> str:
        if self.type == "boolean":
            return "true or false"
        noun = "a whole number" if self.type == "integer" else "a number"
        return f"{noun} from {self.min:,} to {self.max:,}"


class Tunable(NamedTuple):
    domain: Domain
    value: Any
    mode: str
    blurb: str


# What the engine reads, with all that it can work with. Content gives narrower ranges.
ENGINE_READS = {
    ENABLED: Domain("boolean"),
    DEPTH_BONUS: Domain("number", 0, 1_000),
    FORCED_HEAL_BELOW: Domain("number", 0, 1),
    CARD_COUNT: Domain("integer", 0, 1_000),
    CARD_HEAL: Domain("number", 0, 1),
    ROUND_TIME: Domain("number", 1, LARGEST),
    CLOSING_INTERVAL: Domain("number", 0, LARGEST),
    BLUEPRINT_VALUE: Domain("integer", 0, LARGEST),
    RIVAL_HAUL: Domain("integer", 0, LARGEST),
    RIVAL_HAUL_PER_DESCENT: Domain("integer", 0, LARGEST),
    RIVAL_HEALTH: Domain("number", 0, 1),
    RIVAL_FROM_BIOME: Domain("integer", 0, LARGEST),
}


def domain_of(record: dict[str, Any]) -> Domain:
    return Domain(record["type"], record.get("min", 0), record.get("max", 1))


def require_known(tunables: dict[str, Tunable], name: str) -> None:
    if name not in tunables:
        raise TuningError(f"there is no tunable {name!r}; there are {', '.join(tunables)}")


def accepted(tunables: dict[str, Tunable], changes: dict[str, Any]) -> dict[str, Any]:
    """Raises TuningError."""
    for name, value in changes.items():
        require_known(tunables, name)
        if not tunables[name].domain.holds(value):
            raise TuningError(f"{name} must be {tunables[name].domain}, not {value!r}")
    return {name: tunables[name].domain.normal(value) for name, value in changes.items()}
