"""Where the rooms are placed, and the gate that a layout must pass."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lorewright_engine.dungeon.board import Ground, Position, Positions, beside
from lorewright_engine.dungeon.model import World
from lorewright_engine.dungeon.state import Run
from lorewright_engine.dungeon.tiles import ORIENTATIONS, SIDES, seam_fits, turned


class Placement(NamedTuple):
    room: str
    x: float
    y: float
    orientation: int = 0


class PlacementFault(NamedTuple):
    rule: str
    rooms: Sequence[str]
    message: str


class Layout(NamedTuple):
    """One that has passed the gate."""

    positions: Positions
    # The slot of the main A.
    main: int
    orientation: int = 0

    def run(self, ground: Ground) -> Run:
        """In a mirror, the main A may have to be another room."""
        types = [room.type for room in ground.rooms]
        return Run(
            ground, self.positions, self.main if types[self.main] == "A" else types.index("A")
        )


def layout_of(world: World, placements: Sequence[Placement], main: str | None = None) -> Layout:
    """By default, the main A is the first that was placed."""
    names, by_room = world.room_ids, {each.room: each for each in placements}
    main = main or next(each.room for each in placements if each.room.startswith("A:"))
    positions = tuple((int(by_room[name].x), int(by_room[name].y)) for name in names)
    return Layout(positions, names.index(main), placements[0].orientation)


def placement_faults(
    world: World, placements: Sequence[Placement], main: str | None = None
) -> list[PlacementFault]:
    """Every rule that the layout breaks. It may be played if there is none."""
    whole = [p for p in placements if p.x % 1 == 0 and p.y % 1 == 0]
    faults = list(_of_rooms(world, placements, main))
    faults += [
        PlacementFault("off-grid", [p.room], f"{p.room} is at ({p.x}, {p.y}), between positions")
        for p in placements
        if p not in whole
    ]
    at: dict[Position, Placement] = {}
    for each in whole:
        position = int(each.x), int(each.y)
        if (other := at.setdefault(position, each)) is not each:
            message = f"{other.room} and {each.room} are both at {position}"
            faults.append(PlacementFault("overlap", [other.room, each.room], message))
    return [*faults, *_of_groups(at), *_of_orientations(placements), *_of_seams(world, at)]


def _of_rooms(
    world: World, placements: Sequence[Placement], main: str | None
) -> Iterator[PlacementFault]:
    names, counts = world.room_ids, Counter(each.room for each in placements)
    for name in (each for each in names if not counts[each]):
        yield PlacementFault("missing-room", [name], f"{name} is not placed")
    for name, count in counts.items():
        if name not in names:
            yield PlacementFault("extra-room", [name], f"the level has no room {name}")
        elif count > 1:
            yield PlacementFault("placed-twice", [name], f"{name} is placed {count} times")
    for kind in ("A", "Z"):
        if f"{kind}:0" not in names:
            yield PlacementFault(f"no-{kind.lower()}", [], f"the level has no {kind} room")
    if main is not None and not (main in names and main.startswith("A:")):
        yield PlacementFault(
            "main-not-a", [main], f"the main room, {main}, is not an A of this level"
        )


def _of_groups(at: dict[Position, Placement]) -> Iterator[PlacementFault]:
    groups: list[list[Position]] = []
    for start in at:
        if not any(start in group for group in groups):
            groups.append(group := [start])
            for here in group:
                group += [p for d in range(4) if (p := beside(here, d)) in at and p not in group]
    largest = max(groups, key=len, default=[])
    for group in (each for each in groups if each is not largest):
        rooms = [at[position].room for position in group]
        corners = ((x + i, y + j) for x, y in group for i in (-1, 1) for j in (-1, 1))
        if touched := [each for each in corners if each in at and each not in group]:
            message = f"{', '.join(rooms)} meets {at[touched[0]].room} only at a corner"
            yield PlacementFault("corner-contact", rooms, message)
        else:
            message = f"no side joins {', '.join(rooms)}, at {group[0]}, to the rest"
            yield PlacementFault("disconnected", rooms, message)


def _of_orientations(placements: Sequence[Placement]) -> Iterator[PlacementFault]:
    anchor = min(placements, key=lambda each: not each.room.startswith("A:"), default=None)
    for each in placements if anchor else ():
        if each.orientation not in ORIENTATIONS:
            message = f"{each.room} is turned by {each.orientation}, which is not 0, 90, 180 or 270"
            yield PlacementFault("orientation", [each.room], message)
        elif anchor and each.orientation != anchor.orientation:
            message = f"{each.room} is turned by {each.orientation}, unlike {anchor.room}"
            yield PlacementFault("orientation", [each.room, anchor.room], message)


def _of_seams(world: World, at: dict[Position, Placement]) -> Iterator[PlacementFault]:
    tile_of = dict(zip(world.room_ids, (room.tile for room in world.rooms), strict=True))
    cells = {
        position: turned(tile_of[each.room], each.orientation)
        for position, each in at.items()
        if each.room in tile_of and each.orientation in ORIENTATIONS
    }
    for position, near in cells.items():
        for side in (0, 1):
            if (other := beside(position, side)) in cells and not seam_fits(
                near, cells[other], side
            ):
                rooms = [at[position].room, at[other].room]
                message = f"wall faces floor on the {SIDES[side]} of {rooms[0]}, against {rooms[1]}"
                yield PlacementFault("seam", rooms, message)
