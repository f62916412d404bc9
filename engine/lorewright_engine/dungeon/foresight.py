"""What a hero expects of a step. They see walls, elements, piles and tolls, and no portals."""

from typing import NamedTuple, TypeAlias

from lorewright_engine.dungeon.board import Board, Ground
from lorewright_engine.dungeon.harm import DECIMALS
from lorewright_engine.dungeon.model import FIRE, ICE, POISON, WATER
from lorewright_engine.dungeon.moving import FIRE_DAMAGE, FRESH_POISON, STALE_POISON
from lorewright_engine.dungeon.tiles import CELLS

# The coins in hand and the piles, both empty where there is no toll, then the poison marks.
Means: TypeAlias = tuple[int, tuple[int, ...], int]


class Stride(NamedTuple):
    """One step, with the slide that it may start."""

    direction: int
    end: int
    # Each cell that is passed, with whether it enters a room there and its element.
    cells: tuple[tuple[int, bool, str | None], ...]
    # Nothing on the way can change HP or coins.
    is_plain: bool


class Sight:
    """A board as one sort of hero sees it."""

    def __init__(self, ground: Ground, board: Board, immune: frozenset[str], cleared: int) -> None:
        self._ground = ground
        self._board = board
        self._immune = immune
        self._cleared = cleared
        self._strides: dict[int, list[Stride | None]] = {}

    @staticmethod
    def of(ground: Ground, board: Board, immune: frozenset[str], cleared: int) -> "Sight":
        if (sight := board.memo.get((immune, cleared))) is None:
            sight = board.memo[immune, cleared] = Sight(ground, board, immune, cleared)
        found: Sight = sight
        return found

    def strides(self, cell: int) -> list[Stride | None]:
        """By direction. None where there is a wall, or water."""
        if (found := self._strides.get(cell)) is None:
            # A shell makes a new sight, so a Gunner's plan does this at nearly every state.
            self._ground.effort += bool(self._cleared)
            found = self._strides[cell] = [self._stride(cell, each) for each in range(4)]
        return found

    def _stride(self, start: int, direction: int) -> Stride | None:
        ground, steps = self._ground, self._board.steps
        cells: list[tuple[int, bool, str | None]] = []
        last, is_plain = start, True
        while (cell := steps[4 * last + direction]) >= 0:
            element = ground.elements[cell]
            if element and (element in self._immune or self._cleared >> cell & 1):
                element = None
            is_entry = cell // CELLS != last // CELLS
            cells.append((cell, is_entry, element))
            last, is_plain = cell, is_plain and not (is_entry or element or ground.tolls[cell])
            if cells[0][2] != ICE or (is_entry and ground.rooms[cell // CELLS].type == "Z"):
                break
        if not cells or cells[0][2] == WATER:
            return None
        return Stride(direction, last, tuple(cells), is_plain)


def expect(
    ground: Ground, stride: Stride, hp: float, means: Means, disarmed: int, is_careful: bool
) -> tuple[float, Means] | None:
    """None if it is barred. Only a careful hero is put off by a toll that a slide cannot pay."""
    coins, piles, marks = means
    if ground.tolls[stride.cells[0][0]] > coins:
        return None
    for cell, is_entry, element in stride.cells:
        if is_entry:
            slot = cell // CELLS
            if piles and piles[slot]:
                coins, piles = coins + piles[slot], (*piles[:slot], 0, *piles[slot + 1 :])
            if not disarmed >> slot & 1:
                hp -= ground.damage[slot] or 0
        if element == FIRE:
            hp -= FIRE_DAMAGE
        elif element == WATER:
            hp = min(hp, 0)
        elif element == POISON:
            hp -= STALE_POISON if marks >> cell & 1 else FRESH_POISON
            marks |= 1 << cell
        if ground.tolls[cell] <= coins:
            coins -= ground.tolls[cell]
        elif is_careful:
            return None
    return round(hp, DECIMALS), (coins, piles, marks)
