"""The types of room. A new one is one entry of ROOMS."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lorewright_engine.dungeon import tiles
from lorewright_engine.dungeon.harm import hurt
from lorewright_engine.dungeon.model import Parameter, Piece
from lorewright_engine.dungeon.state import WAITING_ROOM, Z_REACHED

if TYPE_CHECKING:
    from lorewright_engine.dungeon.state import Run


@dataclass(frozen=True)
class RoomType:
    """A parameter named `element` fills green and dark cells, and one named `toll` light ones."""

    parameters: Sequence[Parameter] = ()
    tile: str = tiles.PLAIN
    # Given the run, the hero and the room's slot. It gives a cell if it sends the hero there.
    on_entry: Callable[[Run, int, int], int | None] | None = None
    # What heroes expect each entry to cost. A shell stops a room that has one.
    damage: Callable[[Piece], float | None] = lambda _: None
    pile: Callable[[Piece], int] = lambda _: 0
    # How many visits back it can look.
    memory: Callable[[Piece], float] = lambda _: 0


def _become_main(run: Run, _: int, slot: int) -> None:
    run.main = slot


def _reach_zorg(run: Run, number: int, _: int) -> None:
    run.tell("ZorgReached", hero=number)
    run.end(Z_REACHED)


def _damage(run: Run, number: int, slot: int) -> None:
    if not run.disarmed >> slot & 1:
        hurt(run, number, run.ground.rooms[slot]["damage"], "room")


def _send_back(run: Run, number: int, slot: int) -> int | None:
    hero, portal = run.heroes[number], run.ground.rooms[slot]
    entry = hero.entries[slot] + 1
    if entry > portal["entries"]:
        return None
    slope, offset = portal["back"]
    # A portal that always does the same need not be counted, which lets a loop be seen as one.
    if slope or portal["entries"] != float("inf"):
        hero.entries = (*hero.entries[:slot], entry, *hero.entries[slot + 1 :])
    back = slope * entry + offset
    return hero.visits[-back - 1] if 1 <= back < len(hero.visits) else WAITING_ROOM


def _portal_memory(portal: Piece) -> float:
    slope, offset = portal["back"]
    return float(1 + offset + (slope * portal["entries"] if slope > 0 else slope))


_ELEMENT = Parameter("element", "element")
ROOMS = {
    "A": RoomType(on_entry=_become_main),
    "Z": RoomType(on_entry=_reach_zorg),
    "D": RoomType([Parameter("damage", "number")], on_entry=_damage, damage=lambda d: d["damage"]),
    "E": RoomType([_ELEMENT], tiles.ELEMENTAL),
    "P": RoomType(
        [Parameter("entries", "limit"), Parameter("back", "formula")],
        on_entry=_send_back,
        memory=_portal_memory,
    ),
    "O": RoomType([Parameter("coins", "count")], pile=lambda room: room["coins"]),
    "T": RoomType([Parameter("toll", "count"), _ELEMENT], tiles.TOLL),
}
