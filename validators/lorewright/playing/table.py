"""What a pack provides so that the core can prove, simulate, replay and play its records."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from lorewright_engine import Bundle, Engine
from lorewright_engine.face import Json

# How a record is set up for a game, such as which starter deck it is played with.
Setup: TypeAlias = Mapping[str, str]
# Counts that add up over games, in any order.
Tally: TypeAlias = Counter[tuple[str, ...]]
# Gives the next word of the player's command. If there is none, it asks with the prompt, if any.
Ask: TypeAlias = Callable[[str], str]

WON = "won"
WITNESS_VERSION = 1


def make_witness(
    record: str,
    setup: Setup,
    engine: Engine[Any, Any],
    seed: int,
    state: Any,
    actions: list[Json],
    events: list[Json],
) -> Json:
    return {
        "version": WITNESS_VERSION,
        "record": record,
        "setup": dict(setup),
        "contentHash": engine.content_hash,
        "seed": seed,
        "outcome": engine.outcome(state),
        "actions": actions,
        "events": events,
    }


class Budget:
    """Counted in the engine's steps, so that a verdict is the same on any machine."""

    def __init__(self, steps: int) -> None:
        self.limit = steps
        self.spent = 0
        # How much a search that found nothing has covered, if it can say.
        self.account = ""

    @property
    def is_spent(self) -> bool:
        return self.spent >= self.limit


class Playthrough(NamedTuple):
    seed: int
    actions: Sequence[Any]


class Exhausted(NamedTuple):
    """The search covered everything, and there is no such playthrough."""

    reason: str


class Claim(NamedTuple):
    name: str
    # Why it cannot hold, where that is certain without a search.
    refutation: Callable[[], str | None]
    search: Callable[[Budget], Playthrough | Exhausted | None]
    # Whether the last state of a playthrough shows that it holds.
    is_shown_by: Callable[[Any], bool]
    # The claim is that there is no such playthrough, so one refutes it.
    is_of_absence: bool = False
    # What the author should know, given the last state of its witness.
    warning: Callable[[Any, Budget], str | None] | None = None
    # What its witness shows, given the last state.
    account: Callable[[Any], str] | None = None


class Balance(NamedTuple):
    """What a record's content asks of simulated play."""

    policy: str
    win_rate: tuple[float, float] | None = None
    lines: Sequence[str] = ()
    margin: float = 0.0
    # Policies that another must outscore: one of these, or one of `rivals`.
    never_best: Sequence[str] = ()
    rivals: Sequence[str] = ()


class Section(NamedTuple):
    """One table of a simulation's report. `key` names it in JSON."""

    key: str
    title: str
    rows: Sequence[Json]
    # The column that a sweep follows. Rows are then known by their first column.
    swept: str | None = None


class Notice(NamedTuple):
    id: str
    title: str
    body: str
    # Each with its label and its address.
    links: Sequence[tuple[str, str]] = ()
    footer: str = ""


class CommandError(Exception):
    """What the player typed cannot be understood. The message says what to type."""


class View(ABC):
    """A game in the terminal. What it returns is content, and the core makes it safe to print."""

    @abstractmethod
    def introduction(self) -> list[str]: ...

    @abstractmethod
    def commands(self) -> Mapping[str, str]:
        """The game's own, each as it is typed, with what it does."""

    @abstractmethod
    def how_to_play(self) -> list[str]: ...

    @abstractmethod
    def board(self, state: Any) -> list[tuple[str, str]]:
        """Lines, each with its style: `strong`, `frame`, `good`, `warning`, `error` or none."""

    @abstractmethod
    def narrate(self, event: Json) -> str: ...

    def picture(self, state: Any, events: list[Json]) -> list[str]:
        """What `replay` draws after an action, given its events."""
        return []

    def ending(self, outcome: str) -> str:
        """Completes "The game is"."""
        return outcome

    def goes_on(self, state: Any) -> bool:
        """Whether commands are still taken once the game has an outcome, such as a retry."""
        return False

    def automatic(self, state: Any) -> Any:
        """An action that is taken without asking, such as reading on. None if there is none."""
        return None

    def is_minor(self, event: Json) -> bool:
        """Left out while playing, where the board shows it anyway."""
        return False

    @abstractmethod
    def parse(self, word: str, ask: Ask, state: Any) -> Any:
        """The action for a command's first word, or lines to show. Raises CommandError.

        None if there is no such command.
        """

    def describe(self, action: Any, state: Any) -> str:
        """For a bot's hint."""
        return str(action)


class Table(ABC):
    """One record with one set-up, ready to be played."""

    engine: Engine[Any, Any]
    # False where nothing is left to chance.
    uses_seed = True
    # Fields of events that may be rewritten without spoiling a saved game.
    wording: frozenset[str] = frozenset()

    @abstractmethod
    def view(self) -> View: ...

    def claims(self) -> list[Claim]:
        """The main one first."""
        return []

    def notices(self) -> list[Notice]:
        return []


class BotTable(Table):
    """One that bots can play, and so that can be simulated."""

    # What a report calls a game that is won, and what `score` measures.
    won_word = "Won"
    score_noun = "wins"

    def policies(self) -> Sequence[str]:
        """Those that its content defines. They come before its kind's own."""
        return ()

    @abstractmethod
    def bot(self, policy: str, line: str | None, seed: int) -> Callable[[Any], Any]:
        """A player for one game: it takes a state, and gives an action."""

    @abstractmethod
    def tally(self, tally: Tally, state: Any, events: list[Json]) -> None:
        """Adds one game, from its last state and all of its events."""

    def follow_up(self, bot: Any) -> Callable[[Tally, Any], None] | None:
        """Asked before a sample of games. What it gives is called with the game's last state.

        That may play the bot's game again in other ways, and add what those show to the tally.
        """
        return None

    def score(self, state: Any) -> int:
        """What policies are ranked by."""
        return int(self.engine.outcome(state) == WON)

    @abstractmethod
    def summarise(
        self, tally: Tally, games: int, line: str | None
    ) -> tuple[Json, list[Section], list[str]]:
        """Single figures, tables, and remarks for the designer."""

    def balance(self) -> Balance | None:
        return None

    def why_unchecked(self) -> str | None:
        """Why there is no `balance`, where the cause is not that the record declares none."""
        return None

    def ignored_by(self, policy: str) -> Sequence[str]:
        """The settings of this set-up that make no difference to a policy."""
        return ()


class Sight(NamedTuple):
    """Something that some playthrough should show, such as a line. It is a claim of a record."""

    kind: str
    id: str
    claim: str
    # What coverage counts it as. None for the record's main claim.
    noun: str | None
    # It is shown by an event for which `Tour.shows` gives this.
    key: str
    text: str = ""
    # Why it is never shown, where that is certain.
    refutation: str | None = None
    # What any playthrough that shows it takes on trust.
    assumption: str | None = None


class Tour(NamedTuple):
    """Many claims, which a few playthroughs of one game settle between them."""

    game: tuple[str, str]
    sights: Sequence[Sight]
    # Each with what it takes on trust, if anything. Those that take nothing come first.
    playthroughs: Iterable[tuple[Playthrough, str | None]]
    shows: Callable[[Json], Iterable[str]]


class Playable(NamedTuple):
    """A kind whose records can be played."""

    kind: str
    # The default first. With none, its tables have no bots.
    policies: Sequence[str]
    # The default first. None if its tables take any set-up, and refuse what they do not know.
    setups: Callable[[Bundle, str], Sequence[Setup]] | None
    table: Callable[[Bundle, str, Setup], Table]
    # By default, those of the kind's records.
    ids: Callable[[Bundle], Sequence[str]] | None = None
    # It is played only when named, since another kind's game holds it.
    is_a_part: bool = False
    # Why a record cannot be played. It is then listed, and makes no claim.
    unavailable: Callable[[Bundle, str], str | None] = lambda _, __: None
    # For one of its ids, within a budget of steps.
    tour: Callable[[Bundle, str, int], Tour] | None = None
    # Names that `--set` and `--sweep` may add to any of its set-ups. Its table judges the values.
    dials: Callable[[Bundle], Sequence[str]] = lambda _: ()
