"""Rooms, cell by cell, in ASCII that fits 80 columns wherever the rooms are."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from lorewright_engine.dungeon.board import Position
from lorewright_engine.dungeon.state import Run
from lorewright_engine.dungeon.tiles import CELLS, CENTRE, OFFSETS, SIDE, WALL

ARROWS = ">^<v"
_WIDEST = 79
# A cell is two characters wide, which makes it about square, and two more part the rooms.
_PITCH = 2 * SIDE + 2
_FLOOR, _TOLL, _TRODDEN_POISON, _PATH = ".", "$", "!", "*"
_ELEMENTS = {"fire": "f", "water": "~", "ice": "=", "poison": "p"}
_MEANINGS = {
    **{mark: element for element, mark in _ELEMENTS.items()},
    _TRODDEN_POISON: "trodden poison",
    _TOLL: "toll",
    _PATH: "path",
    "@": "hero",
    "z": "asleep",
    "x": "dead",
}
# Stands for two or more empty rows or columns, so that a far-off room costs no space.
_GAP = None


class _Drawn(NamedTuple):
    label: str
    # From the top.
    rows: list[str]


def draw(run: Run, shown: Mapping[int, Position], path: Collection[int] = ()) -> list[str]:
    """`shown` has the position of each slot to draw, and `path` the cells to mark."""
    if not shown:
        return []
    rooms = {
        at: _Drawn(room_label(run, slot), _rows(run, slot, path)) for slot, at in shown.items()
    }
    margin = max(len(f"y={y}") for _, y in rooms) + 1
    across = (_WIDEST - margin) // _PITCH
    columns = _with_gaps({x for x, _ in rooms})
    lines: list[str] = []
    for first in range(0, len(columns), across):
        band = columns[first : first + across]
        if part := {at: room for at, room in rooms.items() if at[0] in band}:
            lines += ["Further right:"] * bool(lines)
            lines += [line.rstrip() for line in _band(part, band, margin)]
    cells = "".join(row for room in rooms.values() for row in room.rows)
    key = [f"{mark} {meaning}" for mark, meaning in _MEANINGS.items() if mark in cells]
    return [*lines, "  ".join(["Key:", f"{ARROWS[run.ground.turns]} marker hatch", *key])]


def _with_gaps(taken: set[int]) -> list[int | None]:
    listed: list[int | None] = []
    for each in sorted(taken):
        if listed and each - 1 not in taken:
            listed.append(each - 1 if each - 2 in taken else _GAP)
        listed.append(each)
    return listed


def _band(
    rooms: Mapping[Position, _Drawn], columns: Sequence[int | None], margin: int
) -> Iterator[str]:
    def line(start: str, parts: list[str]) -> str:
        widths = (5 if x is _GAP else _PITCH for x in columns)
        return start.ljust(margin) + "".join(map(str.ljust, parts, widths))

    yield line("", ["..." if x is _GAP else f"x={x}".center(2 * SIDE) for x in columns])
    for y in reversed(_with_gaps({y for _, y in rooms})):
        if y is _GAP:
            yield "..."
            continue
        found = [None if x is _GAP else rooms.get((x, y)) for x in columns]
        yield line("", [room.label if room else "" for room in found])
        for n in range(SIDE):
            start = f"y={y}" if n == SIDE // 2 else ""
            yield line(start, [room.rows[n] if room else "" for room in found])


def room_label(run: Run, slot: int) -> str:
    room, name = run.ground.rooms[slot], run.ground.room_ids[slot]
    if (damage := run.ground.damage[slot]) is not None:
        note = "off" if run.disarmed >> slot & 1 else f"{0 - damage:+g}HP"
    elif "toll" in room.values:
        note = f"toll {room['toll']}"
    elif slot == run.main and room.type == "A":
        note = "main"
    else:
        note = {"Z": "Zorg", "P": "portal"}.get(room.type) or room.values.get("element", "")
    pile = f"${run.piles[slot]}" * bool(run.piles[slot])
    # The note gives way first, since the list of rooms has it too.
    ways = (" ".join(filter(None, parts)) for parts in ((name, note, pile), (name, pile)))
    return next((each for each in ways if len(each) < _PITCH), f"{name} $")


def _rows(run: Run, slot: int, path: Collection[int]) -> list[str]:
    across, up = OFFSETS[run.ground.turns]
    marker = CELLS * slot + CENTRE + SIDE // 2 * (across + SIDE * up)
    cells = []
    for cell in range(CELLS * slot, CELLS * (slot + 1)):
        under = ground_mark(run, cell)
        over = ARROWS[run.ground.turns] if cell == marker else _PATH if cell in path else ""
        cells.append(_figure(run, cell) or under + (over or under.replace(_FLOOR, " ")))
    return ["".join(cells[SIDE * j : SIDE * (j + 1)]) for j in reversed(range(SIDE))]


def ground_mark(run: Run, cell: int) -> str:
    if run.ground.tiles[cell // CELLS][cell % CELLS] == WALL:
        return WALL
    if run.ground.tolls[cell]:
        return _TOLL
    if not (element := run.ground.elements[cell]) or run.cleared >> cell & 1:
        return _FLOOR
    return _TRODDEN_POISON if run.marks >> cell & 1 else _ELEMENTS[element]


def _figure(run: Run, cell: int) -> str:
    """Of several on one cell, the one who matters most: active, then living, then dead."""
    here = [number for number, hero in enumerate(run.heroes) if hero.cell == cell]
    if not here:
        return ""
    number = min(here, key=lambda n: (n != run.active, not run.heroes[n].is_alive))
    hero = run.heroes[number]
    mark = "x" if not hero.is_alive else "z" if hero.is_asleep else "@"
    return mark + (str(number) if number < 10 else "+")
