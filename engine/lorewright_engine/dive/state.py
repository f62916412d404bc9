"""What lasts for one run, and what lasts for good."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lorewright_engine.dive.content import MAX_HEALTH, POCKET_SLOTS, Floor, Rules
from lorewright_engine.dive.tuning import ENABLED

RAID, TUTORIAL, SANDBOX = "raid", "tutorial", "sandbox"
RUN_KINDS = (RAID, TUTORIAL, SANDBOX)
BANKED, CLEARED, DIED = "banked", "cleared", "died"


class Item(NamedTuple):
    # No two items of one save ever share it.
    id: int
    name: str
    value: int
    # Where gear is worn. None for a valuable, which is sold.
    slot: str | None = None


@dataclass(slots=True)
class Progress:
    """The save. Nothing of a run is in it until that run ends."""

    # Where the next run starts, unless the host says otherwise.
    biome: str
    # For each unlocked biome, the deepest floor that a run may start on.
    checkpoints: dict[str, int]
    cleared: list[str] = field(default_factory=list)
    gold: int = 0
    blueprints: int = 0
    stash: list[Item] = field(default_factory=list)
    loadout: dict[str, Item] = field(default_factory=dict)
    # How many runs have ended, and how many of those were dives.
    runs: int = 0
    dives: int = 0
    last_item: int = 0


@dataclass(slots=True)
class Run:
    """The run in hand. A host reads it, and changes it only through `Dive`."""

    rules: Rules = field(repr=False, compare=False)
    kind: str
    biome: str
    floor: int
    # The values in force, which can lag behind the latest ones.
    tuning: dict[str, Any]
    # The generator's state.
    chance: int
    last_item: int
    # Each card has been applied to them once, when it was picked.
    stats: dict[str, float]
    health: float
    consumables: dict[str, int]
    # Those that it began with, for a retry.
    supplies: dict[str, int]
    descents: int = 0
    cards: list[str] = field(default_factory=list)
    # While there is one, the run is paused between floors.
    offer: list[str] = field(default_factory=list)
    gold: int = 0
    blueprints: int = 0
    bag: list[Item] = field(default_factory=list)
    pocket: list[Item] = field(default_factory=list)
    # Gear that was found and put on during this run, by slot.
    equipped: dict[str, Item] = field(default_factory=dict)
    kills: int = 0
    chests: int = 0
    # The rest belongs to the floor.
    has_key: bool = False
    elapsed: float = 0
    closed: list[str] = field(default_factory=list)
    portal_opened_at: float | None = None
    has_run_out: bool = False

    @property
    def is_dive(self) -> bool:
        """False where the older rules hold."""
        return self.kind == RAID and bool(self.tuning[ENABLED])

    @property
    def plan(self) -> Floor:
        return self.rules.biomes[self.biome].floors[self.floor - 1]

    @property
    def max_health(self) -> int:
        return int(self.stats[self.rules.stat_for[MAX_HEALTH]])

    @property
    def pocket_slots(self) -> int:
        stat = self.rules.stat_for.get(POCKET_SLOTS)
        return 1 if stat is None else int(self.stats[stat])


class Result(NamedTuple):
    """How a run ended."""

    outcome: str
    # The exit that was taken, or what killed: `damage`, `clock` or `abandoned`.
    cause: str
    kind: str
    was_dive: bool
    biome: str
    floor: int
    descents: int
    multiplier: float
    kills: int
    # What reached the save: after a death, the safe pocket alone. `gold` includes sales.
    items: int
    value: int
    gold: int
    blueprints: int
    lost_items: int
    lost_value: int
    checkpoint: int
    # The biome that this run opened.
    unlocked: str | None
    # Where `Dive.retry` starts, and with what.
    retry_biome: str
    retry_floor: int
    supplies: dict[str, int]
