"""The Dive's records, as the engine uses them."""

from typing import Any, NamedTuple

from lorewright_engine.bundle import Bundle, BundleError
from lorewright_engine.dive.arithmetic import LARGEST, ONE, millionths
from lorewright_engine.dive.tuning import ENGINE_READS, Tunable, domain_of
from lorewright_engine.face import Json

RULES_VERSION = 1
PORTAL = "portal"
# What a stat can be to the engine. Content says which stat is which.
MAX_HEALTH, DEPTH_BONUS_ADDED, POCKET_SLOTS = "maxHealth", "depthBonus", "pocketSlots"
# The least value of those that are whole numbers.
_LEAST = {MAX_HEALTH: 1, POCKET_SLOTS: 0}


class Stat(NamedTuple):
    base: float
    is_whole: bool
    least: float = -LARGEST

    def settled(self, value: float) -> float:
        """Rounded, halves up, and kept within bounds."""
        exact = millionths(min(LARGEST, max(self.least, value)))
        return (exact + ONE // 2) // ONE if self.is_whole else exact / ONE


class Card(NamedTuple):
    id: str
    category: str
    name: str
    text: str
    icon: str
    effects: list[Json]

    @property
    def heals(self) -> bool:
        return any(effect["kind"] == "Heal" for effect in self.effects)


class Pad(NamedTuple):
    id: str
    name: str
    # The share of the clock that has run when it shuts. None for a reserve pad.
    closes_at: float | None


class Floor(NamedTuple):
    number: int
    pads: dict[str, Pad]
    has_clock: bool
    # What must die before the portal opens.
    guardian: str | None
    is_boss: bool


class Biome(NamedTuple):
    id: str
    name: str
    # From 0.
    position: int
    floors: list[Floor]
    next: str | None


class Rules:
    """Read once, and shared by any number of games. Raises BundleError."""

    def __init__(self, bundle: Bundle) -> None:
        if not isinstance(bundle, Bundle):
            raise TypeError(f"the Dive needs what `load_bundle(folder)` gives, not {bundle!r:.60}")
        if (version := bundle.packs.get("dive", RULES_VERSION)) > RULES_VERSION:
            raise BundleError(f"version {version} of the Dive's rules needs a newer engine")
        self.tunables = _tunables(bundle)
        self.tuning: dict[str, Any] = {name: each.value for name, each in self.tunables.items()}
        stats = bundle.records("stat")
        self.stats = {name: stat_of(each) for name, each in stats.items()}
        # The stat that the engine reads for each purpose.
        self.stat_for: dict[str, str] = {
            each["readByEngineAs"]: name for name, each in stats.items() if "readByEngineAs" in each
        }
        self.base_stats = {name: stat.settled(stat.base) for name, stat in self.stats.items()}
        self.cards = {name: _card(name, each) for name, each in bundle.records("upgrade").items()}
        categories = bundle.records("upgradeCategory")
        self.category_names: dict[str, str] = {n: each["name"] for n, each in categories.items()}
        self.categories: dict[str, list[Card]] = {name: [] for name in categories}
        for card in self.cards.values():
            self.category_names.setdefault(card.category, card.category)
            self.categories.setdefault(card.category, []).append(card)
        self.pads = {
            name: Pad(name, each["name"], each.get("closesAt"))
            for name, each in bundle.records("pad").items()
        }
        self.biomes = _biomes(bundle, self.pads)
        if MAX_HEALTH not in self.stat_for or not self.biomes:
            raise BundleError(f"the Dive needs a biome, and a stat that is read as {MAX_HEALTH}")
        self.first_biome = next(iter(self.biomes))


def _tunables(bundle: Bundle) -> dict[str, Tunable]:
    tunables = {}
    for name, record in bundle.records("tunable").items():
        domain, value = domain_of(record), record["value"]
        if not (domain.holds(value) and ENGINE_READS.get(name, domain).holds(value)):
            raise BundleError(f"the tunable {name} cannot be {value!r}")
        tunables[name] = Tunable(domain, domain.normal(value), record["mode"], record["blurb"])
    if missing := [name for name in ENGINE_READS if name not in tunables]:
        raise BundleError(f"the Dive needs these tunables: {', '.join(missing)}")
    return tunables


def stat_of(record: Json) -> Stat:
    purpose = record.get("readByEngineAs", "")
    return Stat(record["base"], record["whole"] or purpose in _LEAST, _LEAST.get(purpose, -LARGEST))


def _card(name: str, record: Json) -> Card:
    words = record["name"], record["text"], record.get("icon", "")
    return Card(name, record["category"], *words, record["effects"])


def _biomes(bundle: Bundle, pads: dict[str, Pad]) -> dict[str, Biome]:
    records = bundle.records("biome")
    following = [*list(records)[1:], None]
    biomes = {}
    for position, (name, record) in enumerate(records.items()):
        floors = [
            Floor(
                number,
                {pad: pads[pad] for pad in floor["pads"] if pad in pads},
                floor["clock"],
                floor.get("guardian"),
                number == len(record["floors"]),
            )
            for number, floor in enumerate(record["floors"], 1)
        ]
        biomes[name] = Biome(name, record["name"], position, floors, following[position])
    return biomes
