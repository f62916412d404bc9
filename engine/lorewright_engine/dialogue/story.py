"""The content of a campaign, indexed for play."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from lorewright_engine.bundle import Bundle, BundleError
from lorewright_engine.face import Json, hash_of

RULES_VERSION = 1
KINDS = (
    "campaign",
    "theme",
    "stage",
    "class",
    "role",
    "item",
    "recipe",
    "npc",
    "recruit",
    "dialogue",
)
BEAT_TRIGGERS = ("ThemeStart", "StageCleared", "GearWorn", "CanBrew")
NPC = "npc:"
PARTY = "party"

USUAL_ROLES = ("Healer", "Tank", "Mage", "Support", "Striker", "Ranged")
_USUAL_CAMPAIGN = {
    "id": "campaign",
    "partySize": 5,
    "permanentRecruits": True,
    "brewing": "recipes",
}


class Stage(NamedTuple):
    id: str
    name: str
    theme: str | None
    # The stage that must be cleared first.
    after: str | None = None
    guests: Sequence[str] = ()


class Story:
    def __init__(self, bundle: Bundle) -> None:
        if bundle.packs.get("dialogue") != RULES_VERSION:
            raise BundleError(
                f"this engine plays version {RULES_VERSION} of the dialogue rules, and the bundle"
                f" has {bundle.packs.get('dialogue', 'none')}"
            )
        self._kinds: dict[str, dict[str, Json]] = {k: bundle.kinds.get(k, {}) for k in KINDS}
        self.campaign: Json = next(iter(self._kinds["campaign"].values()), _USUAL_CAMPAIGN)
        self.dialogues = self._kinds["dialogue"]
        self.themes = self._kinds["theme"]
        self.classes = self._kinds["class"]
        self.items = self._kinds["item"]
        self.npcs = self._kinds["npc"]
        self.recruits = self._kinds["recruit"]
        self.roles = list(self._kinds["role"] or USUAL_ROLES)
        self.heroes = [name for name, each in self.classes.items() if each["hero"]]
        self.beats = [each for each in self.dialogues.values() if trigger_of(each) in BEAT_TRIGGERS]
        self.talks: dict[str, list[Json]] = {}
        for dialogue in self.dialogues.values():
            if trigger_of(dialogue) == "Talk":
                self.talks.setdefault(dialogue["trigger"]["id"], []).append(dialogue)
        self.stages = self._stages()
        self._theme_order = {name: index for index, name in enumerate(self.themes)}
        self._nodes: dict[str, dict[str, Json]] = {}
        self._joins: dict[str, list[tuple[str, Json]]] = {}
        self._beats_by_theme: dict[str | None, list[Json]] = {}

    @cached_property
    def content_hash(self) -> str:
        # Order matters between records, so they are listed and not sorted.
        listed = [list(records.values()) for records in self._kinds.values()]
        return hash_of([RULES_VERSION, listed])

    @cached_property
    def game_flags(self) -> set[str]:
        """The flags that the game's own code may set and clear."""
        owners = (self.campaign, *self.dialogues.values())
        return {flag for owner in owners for flag in owner.get("setByGame", ())}

    @cached_property
    def opened_by_game(self) -> dict[str, Json]:
        """The dialogues that have no trigger, and are no recruit's."""
        taken = {r.get(f) for r in self.recruits.values() for f in ("dialogue", "unmetDialogue")}
        return {n: d for n, d in self.dialogues.items() if "trigger" not in d and n not in taken}

    @cached_property
    def first_brews(self) -> list[dict[str, int]]:
        """The looted inputs of each bottle of the first tier."""
        return [
            {
                item: count
                for item, count in recipe["inputs"].items()
                if self.items.get(item, {}).get("looted", True)
            }
            for recipe in self._kinds["recipe"].values()
            if recipe["bottle"] and recipe["tier"] == 1
        ]

    def node(self, dialogue: str, name: str) -> Json | None:
        if dialogue not in self._nodes:
            self._nodes[dialogue] = {each["id"]: each for each in self.dialogues[dialogue]["nodes"]}
        return self._nodes[dialogue].get(name)

    def joins(self, dialogue: Json) -> list[tuple[str, Json]]:
        """Its JoinHero effects, in order, each with its key."""
        if (name := dialogue["id"]) not in self._joins:
            self._joins[name] = [(k, e) for k, e in effects_of(dialogue) if e["kind"] == "JoinHero"]
        return self._joins[name]

    def beats_for(self, stage: Stage) -> list[Json]:
        """Those that may be due at its launch, in order."""
        if stage.theme not in self._beats_by_theme:
            self._beats_by_theme[stage.theme] = [
                beat
                for beat in self.beats
                if trigger_of(beat) != "ThemeStart" or beat["trigger"]["id"] == stage.theme
            ]
        return self._beats_by_theme[stage.theme]

    def is_hero(self, name: str) -> bool:
        """A project that defines no classes leaves them to the game."""
        return name in self.heroes or not self.classes

    def class_name(self, name: str) -> str:
        return str(self.classes.get(name, {}).get("name", name))

    def has_reached(self, stage: Stage, theme: str | None) -> bool:
        """Whether a stage is in a theme, or in a later one."""
        order = self._theme_order
        if stage.theme in order and theme in order:
            return order[stage.theme] >= order[theme]
        return theme is not None and stage.theme == theme

    def _stages(self) -> dict[str, Stage]:
        stages: dict[str, Stage] = {}
        for theme, record in self.themes.items():
            for name in record["stages"]:
                written, last = self._kinds["stage"][name], next(reversed(stages), None)
                stages[name] = Stage(
                    name, written.get("name", name), theme, last, written["guests"]
                )
        # What is named and not defined has no place in the order, so it is always open.
        named = [(each["trigger"]["kind"], each["trigger"].get("id")) for each in self.beats]
        for kind, name in named:
            if kind != "StageCleared" and name is not None and name not in self.themes:
                stages.setdefault(name, Stage(name, name, name))
        cleared = [name for kind, name in named if kind == "StageCleared"]
        for name in (*cleared, *(each["stage"] for each in self.recruits.values())):
            stages.setdefault(name, Stage(name, name, None))
        if self.beats and not stages:
            stages["battle"] = Stage("battle", "A battle", None)
        return stages


def trigger_of(dialogue: Json) -> str | None:
    return dialogue["trigger"]["kind"] if "trigger" in dialogue else None


def effects_of(dialogue: Json) -> Iterator[tuple[str, Json]]:
    """Each effect in order, with a key that names its place in the dialogue."""
    for node in dialogue["nodes"]:
        for choice, holder in enumerate((node, *node.get("choices", ())), -1):
            for index, effect in enumerate(holder["effects"]):
                yield effect_key(node, choice, index), effect


def effect_key(node: Json, choice: int, index: int) -> str:
    return f"{node['id']}/{choice}/{index}"
