"""Rooms in SVG, a unit to a cell. A board has the same colours in light and dark."""

from collections.abc import Iterable

from lorewright.packs.dungeon.playing.drawing import ground_mark, room_label
from lorewright_engine.dungeon import World
from lorewright_engine.dungeon.board import Ground
from lorewright_engine.dungeon.model import Piece
from lorewright_engine.dungeon.state import Run
from lorewright_engine.dungeon.tiles import CELLS, ELEMENTAL, PLAIN, SIDE, TOLL, WALL
from lorewright_site.markup import Html, html, tag

_WALL = "#3a3f52"
_FLOOR = "#e4ddcc"
_FLOORS = {"A": "#c4e0b4", "Z": "#d5bdf0", "D": "#eec3ba", "P": "#bcd6f2", "O": "#f3e1a0"}
# By the marks of the terminal's board.
GROUNDS = {
    "f": ("fire", "#f08a3c"),
    "~": ("water", "#4a90d9"),
    "=": ("ice", "#bdeef5"),
    "p": ("poison", "#8cc653"),
    "!": ("trodden poison", "#55772e"),
    "$": ("toll", "#e8bb2e"),
}


def at_rest(world: World) -> Run:
    """For drawing its rooms one by one. Only the cells are read, so any positions will do."""
    return Run(Ground(world, 0), tuple((n, 0) for n in range(len(world.rooms))), -1)


def marks(run: Run, slot: int) -> str:
    return "".join(ground_mark(run, CELLS * slot + cell) for cell in range(CELLS))


def room(run: Run, slot: int) -> Html:
    floor = _FLOORS.get(run.ground.rooms[slot].type, _FLOOR)
    fills: dict[str, str] = {}
    for cell, mark in enumerate(marks(run, slot)):
        if mark != WALL:
            fill = GROUNDS[mark][1] if mark in GROUNDS else floor
            x, y = cell % SIDE, SIDE - 1 - cell // SIDE
            fills[fill] = fills.get(fill, "") + f"M{x}.03 {y}.03h.94v.94h-.94z"
    name, _, note = room_label(run, slot).partition(" ")
    return html(
        tag("rect", x=0.03, y=0.03, width=SIDE - 0.06, height=SIDE - 0.06, rx=0.2, fill=_WALL),
        (tag("path", d=path, fill=fill) for fill, path in fills.items()),
        _label(name, 0.68),
        _label(note, 4.72) if note else None,
    )


def _label(text: str, y: float) -> Html:
    size = 0.56 if len(text) <= 6 else 0.42
    style = f"font:700 {size}px sans-serif;stroke-width:.14;paint-order:stroke"
    return tag("text", text, x=0.2, y=y, fill="#fff", stroke=_WALL, style=style)


def lone_room(run: Run, slot: int) -> Html:
    return tag("svg", room(run, slot), viewBox=f"0 0 {SIDE} {SIDE}", aria_hidden="true")


def legend(used: Iterable[str]) -> Html:
    present = set(used)
    keys = (
        tag("span", tag("i", style=f"background:{colour}"), name)
        for mark, (name, colour) in GROUNDS.items()
        if mark in present
    )
    return tag("span.lw-legend", keys)


def emblem() -> str:
    """A few rooms, for the home page."""
    rooms = [
        Piece("A", tile=PLAIN),
        Piece("E", {"element": "fire"}, ELEMENTAL),
        Piece("O", {"coins": 2}, PLAIN),
        Piece("E", {"element": "water"}, ELEMENTAL),
        Piece("T", {"toll": 1, "element": "ice"}, TOLL),
        Piece("Z", tile=PLAIN),
    ]
    run = at_rest(World("", rooms, (), ()))
    placed = (
        tag("g", room(run, n), transform=f"translate({n % 3 * SIDE} {n // 3 * SIDE})")
        for n in range(len(rooms))
    )
    ground = tag("rect", x=-7, y=-1, width=29, height=12, fill="#22252f")
    return tag("svg", ground, placed, xmlns="http://www.w3.org/2000/svg", viewBox="-7 -1 29 12")
