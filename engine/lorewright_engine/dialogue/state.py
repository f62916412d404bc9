"""All that changes in play."""

from dataclasses import dataclass, field

from lorewright_engine.face import Json

HERO, NEUTRAL, FOE = "hero", "neutral", "foe"
# What a conversation waits for.
ADVANCE, CHOICE, ANSWER, STUCK = "advance", "choice", "answer", "stuck"


@dataclass
class Save:
    flags: set[str] = field(default_factory=set)
    gold: int = 0
    items: dict[str, int] = field(default_factory=dict)
    # Every hero who is owned, with their experience.
    roster: dict[str, int] = field(default_factory=dict)
    party: list[str] = field(default_factory=list)
    # That of the most worn piece of equipped gear, in percent.
    durability: int = 100
    # Read only where the campaign has `brewing: game`.
    can_brew: bool = False
    cleared: set[str] = field(default_factory=set)
    seen_dialogues: set[str] = field(default_factory=set)
    seen_crawls: set[str] = field(default_factory=set)
    # A bot's save shows no story, and plays the beats by itself.
    unattended: bool = False

    @property
    def reserve(self) -> list[str]:
        return [name for name in self.roster if name not in self.party]


@dataclass
class Conversation:
    # The dialogue that was opened. After a jump it is not the one that is running.
    opened: str
    dialogue: str
    node: str = ""
    waits_for: str = ADVANCE
    # The player has advanced past this node's line.
    is_read: bool = False
    # The choices on offer, by their place in the node. Their ids tell if a save still fits.
    visible: list[int] = field(default_factory=list)
    visible_ids: list[str] = field(default_factory=list)
    # What the game has said of this node's unsupported conditions, and the one now asked.
    answers: dict[str, bool] = field(default_factory=dict)
    question: str | None = None
    partner: str | None = None
    # Whom each JoinHero adds, settled when the dialogue opened.
    picks: dict[str, str | None] = field(default_factory=dict)
    # The unit who joins when it ends.
    recruit: str | None = None
    is_declined: bool = False


@dataclass
class Unit:
    team: str
    hero_class: str | None = None
    # Set for one who began as a neutral.
    recruit: str | None = None
    # None until the game has placed it.
    x: int | None = None
    y: int | None = None
    width: int = 1
    height: int = 1
    # The classes of the heroes who have healed it, and of those who made a pincer with it.
    healed_by: set[str] = field(default_factory=set)
    pincered_with: set[str] = field(default_factory=set)

    def is_adjacent_to(self, other: "Unit") -> bool:
        """Some tile of one is a single step, not diagonal, from some tile of the other."""
        if self.x is None or self.y is None or other.x is None or other.y is None:
            return False
        across = max(0, self.x - other.x - other.width + 1, other.x - self.x - self.width + 1)
        down = max(0, self.y - other.y - other.height + 1, other.y - self.y - self.height + 1)
        if across + down == 0:
            return self.width * self.height * other.width * other.height > 1
        return across + down == 1


@dataclass
class Battle:
    units: dict[str, Unit] = field(default_factory=dict)
    guests: list[str] = field(default_factory=list)
    # The classes of the recruits who have joined.
    joined: list[str] = field(default_factory=list)

    @property
    def is_decided(self) -> bool:
        """One side has nobody standing. Neutrals count for neither."""
        return not {HERO, FOE} <= {unit.team for unit in self.units.values()}


@dataclass
class State:
    save: Save
    # The stage that has been launched. None in camp.
    stage: str | None = None
    # The theme whose crawl is showing.
    crawl: str | None = None
    conversation: Conversation | None = None
    battle: Battle | None = None
    # The lines and chosen labels of the latest conversation.
    transcript: list[Json] = field(default_factory=list)

    @property
    def is_in_camp(self) -> bool:
        return self.stage is None and self.conversation is None
