"""What a world's cells are made of, and which lead to which."""

from collections.abc import Hashable, Iterator
from functools import cache
from math import inf
from typing import Any, TypeAlias

from lorewright_engine.dungeon import tiles
from lorewright_engine.dungeon.model import ICE, POISON, WATER, World
from lorewright_engine.dungeon.rooms import ROOMS
from lorewright_engine.dungeon.tiles import CELLS, OFFSETS, SIDE, WALL

Position: TypeAlias = tuple[int, int]
# By slot.
Positions: TypeAlias = tuple[Position, ...]
NOWHERE = -1
_MOST_BOARDS = 2_000
# The states that all the plans of one run may look at.
MOST_PLANNING = 1_000_000


class Ground:
    """A world at one orientation, wherever its rooms may be."""

    def __init__(self, world: World, orientation: int) -> None:
        self.world = world
        self.rooms = world.rooms
        self.room_ids = world.room_ids
        self.turns = orientation // 90
        self.tiles = [tiles.turned(room.tile, orientation) for room in self.rooms]
        types = [ROOMS[room.type] for room in self.rooms]
        self.on_entry = [each.on_entry for each in types]
        self.damage = [each.damage(room) for each, room in zip(types, self.rooms, strict=True)]
        self.piles = tuple(each.pile(room) for each, room in zip(types, self.rooms, strict=True))
        cells = [(r, mark) for r, tile in zip(self.rooms, self.tiles, strict=True) for mark in tile]
        self.elements = [
            r.values.get("element") if m in (tiles.GREEN, tiles.DARK) else None for r, m in cells
        ]
        self.tolls = [r.values.get("toll", 0) if m == tiles.LIGHT else 0 for r, m in cells]
        self.zorg = sum(1 << slot for slot, room in enumerate(self.rooms) if room.type == "Z")
        self.has_tolls = any(self.tolls)
        self.can_drown = ICE in self.elements and WATER in self.elements
        # Plans that differ in HP can come to the same HP, and then be ranked by what is left.
        self.levels_hp = self.can_drown or inf in self.damage
        self.poison = sum(1 << cell for cell, each in enumerate(self.elements) if each == POISON)
        self.longest_plan = 4 * sum(mark != WALL for _, mark in cells)
        self.memory = _memory(world)
        self.keeps_corpses = any(spell.values.get("corpses") for spell in world.spells)
        self.inner = [
            step if step == NOWHERE else step + CELLS * slot
            for slot, tile in enumerate(self.tiles)
            for step in _steps_within(tile)
        ]
        # What planning has cost so far, in states.
        self.effort = 0
        # A search, which makes many runs on one ground, sets its own.
        self.most_effort: float = MOST_PLANNING
        # There were once too many casts to list, so no search on it has covered everything.
        self.has_unlisted_casts = False
        self._boards: dict[tuple[int, ...], Board] = {}

    def board(self, positions: Positions) -> "Board":
        """Layouts in which the same rooms touch in the same way share a board, and its plans."""
        slots = {position: slot for slot, position in enumerate(positions)}
        key = tuple([slots.get(p, NOWHERE) for x, y in positions for p in ((x + 1, y), (x, y + 1))])
        if (board := self._boards.get(key)) is None:
            if len(self._boards) >= _MOST_BOARDS:
                self._boards.clear()
            board = self._boards[key] = Board(self, key)
        return board


class Board:
    def __init__(self, ground: Ground, neighbours: tuple[int, ...]) -> None:
        """`neighbours` has the room to the right of each, and the one above."""
        # At 4 times a cell plus a direction, the cell that is one step that way.
        self.steps = steps = ground.inner.copy()
        # Each room and side whose seam is mismatched.
        self.bad_seams: list[tuple[int, int, int]] = []
        self.memo: dict[Hashable, Any] = {}
        for index, other in enumerate(neighbours):
            if other == NOWHERE:
                continue
            slot, side = divmod(index, 2)
            near, far = ground.tiles[slot], ground.tiles[other]
            if not tiles.seam_fits(near, far, side):
                self.bad_seams.append((slot, other, side))
            for a, b in tiles.SEAMS[side]:
                if near[a] != WALL and far[b] != WALL:
                    here, there = CELLS * slot + a, CELLS * other + b
                    steps[4 * here + side], steps[4 * there + side + 2] = there, here

    def line(self, cell: int, direction: int) -> Iterator[int]:
        """The cells beyond one, as far as a wall or the edge."""
        while (cell := self.steps[4 * cell + direction]) != NOWHERE:
            yield cell


def beside(position: Position, direction: int) -> Position:
    return position[0] + OFFSETS[direction][0], position[1] + OFFSETS[direction][1]


def moved(positions: Positions, slot: int, to: Position) -> Positions:
    return (*positions[:slot], to, *positions[slot + 1 :])


@cache
def _steps_within(tile: str) -> list[int]:
    steps = []
    for cell in range(CELLS):
        for i, j in (beside((cell % SIDE, cell // SIDE), each) for each in range(4)):
            is_open = (
                0 <= i < SIDE and 0 <= j < SIDE and WALL not in (tile[cell], tile[SIDE * j + i])
            )
            steps.append(SIDE * j + i if is_open else NOWHERE)
    return steps


def _memory(world: World) -> int:
    """How many visits back a spell or a portal can look."""
    depths = [spell.values.get("back", 0) for spell in world.spells]
    depths += [ROOMS[room.type].memory(room) for room in world.rooms]
    return int(min(max(depths, default=0), 10**6))
