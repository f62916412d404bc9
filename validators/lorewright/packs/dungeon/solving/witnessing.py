"""Turns a solution into the actions of a game."""

from collections.abc import Sequence
from typing import NamedTuple

from lorewright_engine import IllegalActionError
from lorewright_engine.dungeon import DungeonGame, Layout, Level, State
from lorewright_engine.dungeon.casting import Casts
from lorewright_engine.dungeon.conditions import HELD, WIN
from lorewright_engine.dungeon.game import cast_as_json
from lorewright_engine.dungeon.loading import Picks
from lorewright_engine.face import Json

_LONGEST_WATCHED = 500


class Solution(NamedTuple):
    picks: Picks
    level: Level
    layout: Layout
    casts: Sequence[Casts]

    def as_json(self) -> Json:
        """As a level's record holds its author's."""
        names = self.level.worlds[0].room_ids
        return {
            "picks": {name: list(values) for name, values in self.picks.items()},
            "layout": {n: list(at) for n, at in zip(names, self.layout.positions, strict=True)},
            "orientation": self.layout.orientation,
            "main": names[self.layout.main],
            "casts": [
                {"world": world.name, "after": after, **cast_as_json(world, made)}
                for world, casts in zip(self.level.worlds, self.casts, strict=True)
                for after, made in casts
            ],
        }


def play(game: DungeonGame, solution: Json) -> State:
    """One action at a time, so that a replay can draw each. Raises IllegalActionError."""
    state, _ = game.start()
    for name in game.picks:
        values = (solution.get("picks") or {}).get(name, [])
        game.step(state, {"kind": "Pick", "name": name, "values": values})
    if solution.get("orientation"):
        game.step(state, {"kind": "Orient", "degrees": solution["orientation"]})
    for room, (x, y) in solution["layout"].items():
        game.step(state, {"kind": "Place", "room": room, "x": x, "y": y})
    game.step(
        state, {"kind": "Start", **({"main": solution["main"]} if solution.get("main") else {})}
    )
    pending = list(solution.get("casts") or ())
    while not state.result:
        run = state.runs[-1]
        due = (
            c for c in pending if (c["world"], c["after"]) == (run.ground.world.name, run.actions)
        )
        if made := next(due, None):
            pending.remove(made)
            fields = {
                n: v for n, v in made.items() if n not in ("world", "after") and v is not None
            }
            game.step(state, {**fields, "kind": "Cast"})
        else:
            is_paused = run.active is not None and run.heroes[run.active].is_asleep
            is_long = run.actions > _LONGEST_WATCHED and all(
                c["world"] != run.ground.world.name for c in pending
            )
            game.step(state, {"kind": "Finish" if is_paused or is_long else "Step"})
    if pending:
        raise IllegalActionError(f"its world is over before action {pending[0]['after']}")
    return state


def is_won(state: State, bonus: int | None = None) -> bool:
    result = state.result
    return bool(
        result and result["score"] == WIN and (bonus is None or result["bonuses"][bonus] == HELD)
    )
