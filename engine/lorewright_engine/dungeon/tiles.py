"""Tiles and directions. x grows to the right, and y upwards."""

from collections.abc import Sequence
from functools import cache

SIDE = 5
CELLS = SIDE * SIDE
CENTRE = CELLS // 2
WALL, FLOOR, GREEN, DARK, LIGHT = "#.gdl"

# Counter-clockwise, so that a quarter turn adds one.
RIGHT, UP, LEFT, DOWN = range(4)
DIRECTIONS = ("right", "up", "left", "down")
SIDES = ("right", "top", "left", "bottom")
OFFSETS = ((1, 0), (0, 1), (-1, 0), (0, -1))
ORIENTATIONS = (0, 90, 180, 270)


def tile(rows: Sequence[str]) -> str:
    """Rows are written from the top. The cell (i, j) is then at 5j + i."""
    return "".join(reversed(rows))


PLAIN = tile(["##.##", "#...#", ".....", "#...#", "##.##"])
ELEMENTAL = tile(["##.##", "#ggg#", ".ggg.", "#ggg#", "##.##"])
TOLL = tile(["##l##", "#ddd#", "ldddl", "#ddd#", "##l##"])

# For each side, its cells, each with the cell that faces it in the room beyond.
SEAMS = (
    [(SIDE * n + SIDE - 1, SIDE * n) for n in range(SIDE)],
    [(CELLS - SIDE + n, n) for n in range(SIDE)],
    [(SIDE * n, SIDE * n + SIDE - 1) for n in range(SIDE)],
    [(n, CELLS - SIDE + n) for n in range(SIDE)],
)


@cache
def turned(cells: str, orientation: int) -> str:
    for _ in range(orientation // 90):
        cells = "".join(cells[SIDE * (SIDE - 1 - i) + j] for j in range(SIDE) for i in range(SIDE))
    return cells


@cache
def seam_fits(near: str, far: str, side: int) -> bool:
    return all((near[a] == WALL) == (far[b] == WALL) for a, b in SEAMS[side])
