"""Replays a witness in the engine, and keeps a frame for each action."""

from collections.abc import Iterable

from lorewright.packs.dungeon.playing import panels
from lorewright.packs.dungeon.playing.narration import narrate
from lorewright_engine.dungeon import DungeonGame, State
from lorewright_engine.dungeon.model import in_notation
from lorewright_engine.dungeon.state import RUNNING, WAITING_ROOM, Run
from lorewright_engine.dungeon.tiles import CELLS, SIDE
from lorewright_engine.face import Json
from lorewright_site.packs.dungeon import boards

MOST_FRAMES = 600
_MOST_SAID = 12


class Replay:
    def __init__(self, game: DungeonGame, actions: Iterable[Json]) -> None:
        self._game = game
        self._pictures: dict[str, int] = {}
        self.frames: list[Json] = []
        # The sorts of ground that some frame has.
        self.marks: set[str] = set()
        # Actions that the engine took, and that have no frame.
        self.skipped = 0
        state, _ = game.start()
        untold: list[Json] = []
        for action in actions:
            run, before = (state.runs[-1], state.runs[-1].actions) if state.runs else (None, 0)
            events = game.step(state, action)
            if run is None:
                # The rooms are shown once they are all placed.
                untold += [each for each in events if each["kind"] in ("Picked", "Oriented")]
                if state.runs:
                    self._add(state, state.runs[-1], untold, "The dungeon is built.")
            elif len(self.frames) >= MOST_FRAMES and run.status == RUNNING:
                self.skipped += 1
            else:
                self.skipped += max(0, run.actions - before - 1)
                self._add(state, run, [e for e in events if e["kind"] != "WorldStarted"])
                if state.runs[-1] is not run:
                    self._add(state, state.runs[-1], events[-1:])

    def _add(self, state: State, run: Run, events: list[Json], *more: str) -> None:
        said = [narrate(self._game, e) for e in events[-_MOST_SAID:] if e["kind"] != "Scored"]
        if state.result and state.level:
            said += [line for line, _ in panels.score(state.level, state, state.result)]
        world = run.ground.world
        rooms = []
        for slot, (x, y) in enumerate(run.positions):
            self.marks.update(boards.marks(run, slot))
            picture = self._pictures.setdefault(boards.room(run, slot), len(self._pictures))
            rooms.append([picture, x, y])
        spells = [[str(spell), bool(run.spent >> n & 1)] for n, spell in enumerate(world.spells)]
        self.frames.append(
            {
                "world": world.name,
                "said": [*said, *more],
                "rooms": rooms,
                "heroes": [_hero(run, number) for number in range(len(run.heroes))],
                "spells": spells,
            }
        )

    def as_json(self) -> Json:
        """Each room's place is now that of its corner in the drawing, in cells."""
        columns = _closed_up(x for frame in self.frames for _, x, _ in frame["rooms"])
        rows = _closed_up(-y for frame in self.frames for _, _, y in frame["rooms"])
        frames = [
            frame | {"rooms": [[n, columns[x], rows[-y]] for n, x, y in frame["rooms"]]}
            for frame in self.frames
        ]
        size = [max(places.values()) + SIDE for places in (columns, rows)]
        return {"size": size, "pictures": list(self._pictures), "frames": frames}


def _hero(run: Run, number: int) -> Json:
    hero = run.heroes[number]
    slot, cell = divmod(hero.cell, CELLS)
    return {
        # The room, and the cell's place in its picture.
        "at": None if hero.cell == WAITING_ROOM else [slot, cell % SIDE, SIDE - 1 - cell // SIDE],
        "mood": "dead" if not hero.is_alive else "asleep" if hero.is_asleep else "awake",
        "hp": in_notation(hero.hp),
        "words": panels.hero_in_words(run, number),
    }


def _closed_up(positions: Iterable[int]) -> dict[int, int]:
    """Any gap is drawn one room wide, so that a far-off room costs no space."""
    places: dict[int, int] = {}
    edge = 0
    for position in sorted(set(positions)):
        places[position] = edge + SIDE * (bool(places) and position - 1 not in places)
        edge = places[position] + SIDE
    return places
