"""The part of a layout that heroes can have a reason to enter, once no room will move again."""

from collections.abc import Hashable
from typing import NamedTuple

from lorewright.packs.dungeon.solving.bounds import EVERY_ROOM
from lorewright.packs.dungeon.solving.traits import Traits, mask
from lorewright_engine.dungeon.board import Positions
from lorewright_engine.dungeon.model import ICE
from lorewright_engine.dungeon.state import Run
from lorewright_engine.dungeon.tiles import CELLS

_MOST_REMEMBERED = 100_000


class Core(NamedTuple):
    rooms: int
    # Where those rooms lie, wherever the whole is.
    places: Hashable
    # Their order from A to Z, if they make one corridor whose bends change nothing.
    corridor: tuple[int, ...] | None = None


class Cores:
    def __init__(self, traits: Traits) -> None:
        self._traits = traits
        rooms = traits.world.rooms
        # A Princess may plan a way through Z, or into a room that cannot be crossed.
        self._stops = 0 if traits.princesses else traits.ends
        can_open = traits.princesses or any(traits.shots)
        self._closed = 0 if can_open else mask(map(traits.is_closed, rooms))
        sought = mask(map(traits.is_sought, rooms))
        self._inert = ~(sought | traits.ends)
        self._icy = [slot for slot, room in enumerate(rooms) if room.values.get("element") == ICE]
        self._ignores_bends = (
            not (traits.princesses or sought or self._icy)
            and traits.starts.bit_count() == traits.ends.bit_count() == 1
        )
        self._can_return = any(room.type == "P" for room in rooms) or "Teleport" in traits.spells
        self._known: dict[tuple[Positions, int], Core] = {}

    def at_start(self, positions: Positions) -> Core:
        if self._traits.rearranging or not self._traits.is_quiet:
            return _whole(positions)
        return self._around(positions, self._traits.starts)

    def now(self, run: Run) -> Core:
        key = run.positions, self._sources(run)
        if (core := self._known.get(key)) is None:
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            core = self._known[key] = self._around(*key) if key[1] else _whole(run.positions)
        return core

    def _sources(self, run: Run) -> int:
        """The rooms where heroes are, or may be put. None of them while the map can change."""
        traits = self._traits
        # Gold can be dropped, or given back, anywhere that anyone has been.
        if traits.rearranging & ~run.spent or traits.pays or not traits.is_usual:
            return 0
        sources = traits.starts if self._can_return else 0
        for hero in run.heroes:
            if hero.died_with is None:
                if hero.shots or any(hero.shoves):
                    return 0
                sources |= traits.starts if hero.cell < 0 else 1 << hero.cell // CELLS
                for cell in hero.visits:
                    sources |= 1 << cell // CELLS
        return sources

    def _around(self, positions: Positions, sources: int) -> Core:
        """What can be reached from some rooms, less the dead ends that nobody seeks."""
        slots = {position: slot for slot, position in enumerate(positions)}
        kept = sources
        for x, y in (positions[slot] for slot in self._icy):
            # A slide runs on through any room that is in line with the ice.
            kept |= mask(x == i or y == j for i, j in positions)
        closed, inert = self._closed & ~kept, self._inert & ~kept
        reached = [slot for slot in range(len(positions)) if sources >> slot & 1]
        beside: dict[int, set[int]] = {slot: set() for slot in reached}
        for slot in reached:
            if self._stops >> slot & 1:
                continue
            x, y = positions[slot]
            for position in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
                other = slots.get(position)
                if other is None or closed >> other & 1:
                    continue
                if other not in beside:
                    beside[other] = set()
                    reached.append(other)
                beside[slot].add(other)
                beside[other].add(slot)
        for slot in reached:
            if inert >> slot & 1 and len(beside.get(slot, ())) == 1:
                (other,) = beside.pop(slot)
                beside[other].remove(slot)
                reached.append(other)
        rooms = sorted(beside)
        left, bottom = positions[rooms[0]]
        places = tuple([(n, positions[n][0] - left, positions[n][1] - bottom) for n in rooms])
        corridor = _corridor(beside, reached[0]) if self._ignores_bends else None
        return Core(sum([1 << slot for slot in rooms]), places, corridor)


def _whole(positions: Positions) -> Core:
    left, bottom = positions[0]
    return Core(EVERY_ROOM, tuple([(x - left, y - bottom) for x, y in positions]))


def _corridor(beside: dict[int, set[int]], start: int) -> tuple[int, ...] | None:
    order = [start]
    while len(onward := beside[order[-1]].difference(order)) == 1:
        order += onward
    return tuple(order) if len(order) == len(beside) else None
