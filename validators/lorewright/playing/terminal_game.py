"""The loop of a game in the terminal: help, undo, save and quit, around a pack's view."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from lorewright.faults import ProjectError
from lorewright.playing.catalogue import Subject
from lorewright.playing.console import Console
from lorewright.playing.notices import show_notice
from lorewright.playing.profile import Profile
from lorewright.playing.table import BotTable, CommandError, Table
from lorewright.playing.witness import read_witness, replay, witness_of, write_witness
from lorewright.report.columns import aligned
from lorewright.suggest import did_you_mean, near
from lorewright.system import command_line
from lorewright.wording import quote
from lorewright_engine import IllegalActionError
from lorewright_engine.face import Json

_HELP = {
    "undo": "take back your last action",
    "hint": "what a bot would do",
    "look": "show the table again",
    "save [FILE]": "save the game, to go on later with --resume FILE",
    "notice": "show this game's notice again",
    "help": "show this list",
    "quit": "leave, without saving",
}
# Then the player is asked, since the game may be going round in a loop.
_MOST_AUTOMATIC = 200
# Of so many lines at once, only the first and the last few are shown.
_MOST_LINES, _LINES_KEPT = 2_000, 20


class TerminalGame:
    def __init__(
        self, console: Console, subject: Subject, table: Table, policy: str | None
    ) -> None:
        self._console = console
        self._subject = subject
        self._table = table
        self._policy = policy
        self._view = table.view()
        self._seed = 0
        self._actions: list[Any] = []
        self._state: Any = None
        # How many actions had been taken before each of the player's own.
        self._undo_points: list[int] = []

    def run(self, profile: Profile, seed: int, actions: list[Json]) -> None:
        """The end of the input is the same as `quit`."""
        try:
            for notice in self._table.notices():
                if not profile.has_seen(notice.id):
                    if not show_notice(self._console, notice):
                        return
                    profile.mark_seen(notice.id)
            self._begin(seed, actions)
            while self._obey(self._console.read("> ")):
                pass
        except EOFError:
            self._console.say()

    def _begin(self, seed: int, actions: list[Json]) -> None:
        self._seed, self._actions = seed, list(actions)
        title, *rest = self._view.introduction()
        self._console.say()
        self._console.say(f"{title} (seed {seed})" if self._table.uses_seed else title, "strong")
        self._say_all([*rest, 'Type "help" for the commands.'])
        played = replay(self._table, seed, actions)
        self._state = played.state
        self._undo_points = list(range(len(actions)))
        self._show(played.steps[-1][1] + self._run_on())

    def _run_on(self) -> list[Json]:
        events: list[Json] = []
        for _ in range(_MOST_AUTOMATIC):
            if (action := self._view.automatic(self._state)) is None:
                break
            events += self._table.engine.step(self._state, action)
            self._actions.append(action)
        return events

    def _help(self) -> list[str]:
        commands = aligned(list(self._commands().items()), 2)
        return [*commands, "", *self._view.how_to_play()]

    def _commands(self) -> dict[str, str]:
        lacking = ["hint"] * (not self._policy) + ["notice"] * (not self._table.notices())
        return {**self._view.commands(), **{k: v for k, v in _HELP.items() if k not in lacking}}

    def _no_such_command(self, word: str) -> CommandError:
        names = [usage.split()[0] for usage in self._commands() if usage[0].islower()]
        hint = did_you_mean(near(word, names)) or 'type "help" for the list'
        return CommandError(f"there is no command {quote(word)}: {hint}")

    def _obey(self, line: str) -> bool:
        """False when it is time to stop."""
        word, _, rest = line.replace("\t", " ").partition(" ")
        match word.lower():
            case "quit" | "q" | "exit":
                return False
            case "help" | "h" | "?":
                self._say_all(self._help())
            case "look" | "l" | "":
                self._show([])
            case "undo" | "u":
                self._undo()
            case "save":
                self._save(rest.strip())
            case "notice":
                if not self._table.notices():
                    self._console.say("This game has no notice.")
                return all(show_notice(self._console, each) for each in self._table.notices())
            case _ if self._table.engine.outcome(self._state) and not self._view.goes_on(
                self._state
            ):
                self._console.say('The game is over. You can "undo", "save" or "quit".')
            case "hint" if self._policy and isinstance(self._table, BotTable):
                action = self._table.bot(self._policy, None, self._seed)(self._state)
                self._console.say(f"A bot would {self._view.describe(action, self._state)}.")
            case _:
                self._act(word, rest.split())
        return True

    def _act(self, word: str, words: list[str]) -> None:
        def ask(prompt: str) -> str:
            if words:
                return words.pop(0)
            return self._console.read(f"{prompt} ") if prompt else ""

        try:
            action = self._view.parse(word, ask, self._state)
            if action is None:
                raise self._no_such_command(word)
            if isinstance(action, list):
                self._say_all(action)
                return
            if words:
                raise CommandError(
                    f"nothing was done: {quote(' '.join(words))} is more than it needs"
                )
            events = self._table.engine.step(self._state, action)
        except (CommandError, IllegalActionError) as error:
            said = f"{str(error)[:1].upper()}{str(error)[1:]}"
            self._console.say(said + "." * (not said.endswith("?")), "warning")
            return
        self._undo_points.append(len(self._actions))
        self._actions.append(action)
        self._show(events + self._run_on())

    def _undo(self) -> None:
        while self._undo_points:
            actions = self._actions[: self._undo_points.pop()]
            state = replay(self._table, self._seed, actions).state
            if self._view.automatic(state) is None:
                self._actions, self._state = actions, state
                self._console.say("Undone.")
                self._show([])
                return
        self._console.say("There is nothing to undo.")

    def _save(self, name: str) -> None:
        path = Path(name.strip("\"'") or f"{self._subject.file_stem}.{self._seed}.save.json")
        played = replay(self._table, self._seed, self._actions)
        try:
            if path.exists() and not self._is_a_save(path):
                self._console.say(
                    f"{path} is not a save of this game: choose another name.", "warning"
                )
                return
            write_witness(path, witness_of(self._subject, self._table, self._seed, played))
        except (OSError, ValueError) as error:
            self._console.say(f"Not saved: {error}.", "warning")
            return
        self._console.say(f"Saved. To go on: lorewright play --resume {command_line(str(path))}")

    def _is_a_save(self, path: Path) -> bool:
        with suppress(ProjectError):
            return bool(read_witness(path)["record"] == self._subject.record)
        return False

    def _show(self, events: list[Json]) -> None:
        told = (self._view.narrate(event) for event in events if not self._view.is_minor(event))
        lines = [f"  {line}" for text in told for line in text.split("\n")]
        if len(lines) > _MOST_LINES:
            lines[_LINES_KEPT:-_LINES_KEPT] = [f"  ({len(lines) - 2 * _LINES_KEPT:,} more lines)"]
        self._say_all(lines)
        self._console.say()
        for text, style in self._view.board(self._state):
            self._console.say(text, style)

    def _say_all(self, lines: list[str]) -> None:
        for line in lines:
            self._console.say(line)
