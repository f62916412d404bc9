"""Which actions are worth stopping for, and the path that heroes took between them."""

from collections.abc import Sequence

from lorewright_engine.dungeon import scheduler
from lorewright_engine.dungeon.state import RUNNING, Run
from lorewright_engine.dungeon.tiles import CELLS, SIDE
from lorewright_engine.face import Json

# No more than the terminal game takes without asking again.
MOST_STEPS = 200
# These come with most steps through fire or poison.
_ROUTINE = ("HeroMoved", "HpChanged", "TollPaid")


class Trail:
    """Fed the events of one world, in order."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._names = run.ground.room_ids
        self._rooms = {number: hero.cell // CELLS for number, hero in enumerate(run.heroes)}
        # As the engine numbers them, so that a path travels with a room that moves.
        self.cells: set[int] = set()

    def follow(self, events: Sequence[Json]) -> bool:
        """Whether they hold something worth seeing."""
        is_notable = any(event["kind"] not in _ROUTINE for event in events)
        for event in (each for each in events if each["kind"] == "HeroMoved"):
            slot = self._names.index(event["room"]) if event["room"] else -1
            is_notable |= slot != self._rooms[event["hero"]] or event["how"] != "step"
            self._rooms[event["hero"]] = slot
            if event["room"]:
                self.cells.add(CELLS * slot + SIDE * (event["y"] % SIDE) + event["x"] % SIDE)
        return is_notable


def steps_to_next_sight(run: Run) -> int:
    """Found on a copy: nothing is left to chance, so the real run will do the same."""
    ahead, trail = run.copy(), Trail(run)
    for steps in range(1, MOST_STEPS):
        if scheduler.is_paused(ahead):
            return steps
        events = ahead.log = []
        scheduler.act(ahead)
        if trail.follow(events) or ahead.status != RUNNING:
            return steps
    return MOST_STEPS
