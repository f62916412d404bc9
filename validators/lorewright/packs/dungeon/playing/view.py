"""A level in the terminal."""

from typing import NamedTuple

from lorewright.api import Ask, CommandError, View, quote
from lorewright.packs.dungeon.playing import casts, narration, panels, setting_up
from lorewright.packs.dungeon.playing.briefing import briefing
from lorewright.packs.dungeon.playing.watching import MOST_STEPS, Trail, steps_to_next_sight
from lorewright.packs.dungeon.playing.words import Words
from lorewright_engine.dungeon import DungeonGame, State, scheduler
from lorewright_engine.dungeon.spells import SPELLS
from lorewright_engine.dungeon.state import RUNNING, Run
from lorewright_engine.face import Json

_SHORT = {"p": "place", "s": "step", "n": "next", "f": "finish", "c": "cast"}
_RUNNING = {"step": "step [N]", "next": "next", "finish": "finish", "cast": casts.USAGE}
_COMMANDS = {
    "pick VALUE...": "make the level's next choice: each as it is written, or as #1, #2",
    "place ROOM X Y": "put down or move a room: `place D:0 1 0`, or `place d 1 0` for the next D",
    "remove ROOM": "take a room back",
    "turn [DIR]": "turn every room: a quarter, or to face right, up, left or down",
    "start [ROOM]": "let the heroes in, through that A if there are several",
    "step [N]": "watch one action, or N (short: s)",
    "next": "watch until a room is entered, or something else happens (n)",
    "finish": "watch this world to its end, and cast no more (f)",
    "cast SPELL ...": "cast a spell, by its name or its number (c)",
    "level": "show the level's rooms, heroes, spells and conditions again",
}
_RULES = [
    "Place every room, joined through their sides. x grows to the right, and y upwards.",
    "Heroes appear in A, one at a time, and make for Z. You win if all die first, in every world, "
    "and every constraint holds. Each spell is cast once, between two actions.",
    "Rooms: D(x) takes x HP at each entry. E holds an element. P(n, k) sends a hero k visits back, "
    "n times. O(x) holds x coins. T(x, e) charges x coins at each hatch.",
    "Cells: fire takes 1 HP. Nobody steps into water, but a slide into it kills. Ice starts a "
    "slide. Poison gives 1 HP when fresh, and takes 3 once trodden.",
    "Heroes: a Warrior takes the quickest way, and an Elf the safest. A Gunner shoots elements and "
    "D rooms away. A Mechanic shoves rooms. A Princess has her own goals, and draws the others.",
]


class _Stepping(NamedTuple):
    """A command that takes several actions, and the count at which it is done."""

    run: Run
    until: int


class DungeonView(View):
    def __init__(self, game: DungeonGame) -> None:
        self._game = game
        self._stepping: _Stepping | None = None
        self._trail: Trail | None = None

    def introduction(self) -> list[str]:
        record = self._game.record
        title = record.get("title") or record["id"]
        band = f" (difficulty {record['difficulty']})" if "difficulty" in record else ""
        return [f"{title}{band}", *briefing(record, self._game.start()[0].level)]

    def commands(self) -> dict[str, str]:
        return _COMMANDS

    def how_to_play(self) -> list[str]:
        spells = ", ".join(f"`{casts.usage_of(kind)}`" for kind in SPELLS)
        return [*_RULES, f"Spells: {spells}."]

    def board(self, state: State) -> list[tuple[str, str]]:
        if state.level is None:
            return list(panels.picking(self._game, state))
        if not state.runs:
            return list(panels.building(state.level, state))
        run = state.runs[-1]
        below = (
            panels.score(state.level, state, state.result) if state.result else panels.advice(run)
        )
        return [*panels.running(run), *below]

    def ending(self, outcome: str) -> str:
        return {"win": "won", "loss": "lost"}.get(outcome, outcome)

    def narrate(self, event: Json) -> str:
        return narration.narrate(self._game, event)

    def is_minor(self, event: Json) -> bool:
        is_walking = event["kind"] == "HeroMoved" and event["how"] in ("step", "slide")
        return is_walking or event["kind"] in ("RoomPlaced", "RoomRemoved", "Oriented", "Scored")

    def picture(self, state: State, events: list[Json]) -> list[str]:
        """Each picture marks the path since the one before."""
        if not (state.level and state.runs and events):
            return []
        lines: list[tuple[str, str]] = []
        # The action that ends one world also begins the next, and both are drawn.
        if self._trail and self._trail.follow(events):
            lines += [("", ""), *panels.running(self._trail.run, self._trail.cells)]
            self._trail.cells.clear()
        if events[-1]["kind"] == "WorldStarted":
            self._trail = Trail(state.runs[-1])
            lines += [("", ""), *panels.running(state.runs[-1])]
        if state.result:
            lines += [("", ""), *panels.score(state.level, state, state.result)]
        return [text for text, _ in lines] + [""] * bool(lines)

    def automatic(self, state: State) -> Json | None:
        """Undo plays the game afresh, into another run, so it never sets a command going again."""
        if self._stepping is None or self._stepping.run not in state.runs:
            return None
        run, until = self._stepping
        goes_on = run.status == RUNNING and run.actions < until and not scheduler.is_paused(run)
        return {"kind": "Step"} if goes_on else None

    def parse(self, word: str, ask: Ask, state: State) -> Json | list[str] | None:
        self._stepping = None
        command, rest = _SHORT.get(word.lower(), word.lower()), list(iter(lambda: ask(""), ""))
        usage = {**setting_up.USAGES, **_RUNNING}.get(command)
        if command == "level":
            return list(briefing(self._game.record, state.level))
        if command == "pick":
            if state.level:
                raise CommandError("there is nothing to pick")
            return setting_up.pick(self._game, state, rest)
        if word.title() in SPELLS:
            cast = casts.usage_of(word.title())
            raise CommandError(f"there is no command {quote(word)}: type `{cast}`")
        if usage is None:
            return None
        if state.level is None:
            raise CommandError('something is still to be picked: type "pick", then what you choose')
        if state.runs and command not in _RUNNING:
            raise CommandError('the heroes are already on their way: "undo" goes back')
        if not state.runs and command in _RUNNING:
            raise CommandError('the heroes are not in yet: place every room, then type "start"')
        words = Words(rest, usage)
        if state.runs:
            action: Json | list[str] = self._during_the_run(command, words, state.runs[-1])
        else:
            action = setting_up.build(command, words, state.level.worlds[0], state)
        words.end()
        return action

    def _during_the_run(self, command: str, words: Words, run: Run) -> Json:
        if command == "cast":
            return casts.cast(words, run)
        if command == "finish":
            return {"kind": "Finish"}
        steps = steps_to_next_sight(run) if command == "next" else words.number("N") if words else 1
        if not 1 <= steps <= MOST_STEPS:
            raise CommandError(f'step 1 to {MOST_STEPS} actions at a time, or type "finish"')
        self._stepping = _Stepping(run, run.actions + steps)
        return {"kind": "Step"}
