"""One world's run, and all that changes in it."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from lorewright_engine.face import Json

if TYPE_CHECKING:
    from lorewright_engine.dungeon.board import Board, Ground, Positions
    from lorewright_engine.dungeon.model import Piece

# How a world stands. `unsupported` is for a run that the rules cannot carry on.
RUNNING, CLEARED, Z_REACHED, IDLE, UNSUPPORTED = (
    "running",
    "cleared",
    "z_reached",
    "idle",
    "unsupported",
)
WAITING_ROOM = -1


class Hero:
    __slots__ = (
        "cell",
        "died_with",
        "entries",
        "hp",
        "is_asleep",
        "is_stuck",
        "piece",
        "purse",
        "shots",
        "shoves",
        "visits",
    )

    def __init__(self, piece: Piece, ground: Ground) -> None:
        self.piece = piece
        self.hp: float = piece["hp"]
        # 25 times the room's slot, plus the cell within it. So all of it travels with its room.
        self.cell = WAITING_ROOM
        # The first cell of each visit, the latest last, as far back as anything can ask.
        self.visits: tuple[int, ...] = ()
        # Each coin as the room that it was taken from, the oldest first.
        self.purse: tuple[int, ...] = ()
        # For each room: how often its portal has been used, and the shoves that are left.
        self.entries = (0,) * len(ground.rooms)
        budgets = piece.values.get("budgets", {})
        self.shoves: tuple[float, ...] = tuple(budgets.get(room.type, 0) for room in ground.rooms)
        self.shots: float = piece.values.get("shots", 0)
        self.is_stuck = self.is_asleep = False
        # The coins that they held. None while they live.
        self.died_with: int | None = None

    @property
    def is_alive(self) -> bool:
        return self.died_with is None

    def copy(self) -> Hero:
        twin = Hero.__new__(Hero)
        twin.piece, twin.hp, twin.cell, twin.visits = self.piece, self.hp, self.cell, self.visits
        twin.purse, twin.entries, twin.shoves = self.purse, self.entries, self.shoves
        twin.shots, twin.is_stuck, twin.is_asleep = self.shots, self.is_stuck, self.is_asleep
        twin.died_with = self.died_with
        return twin


class Run:
    def __init__(self, ground: Ground, positions: Positions, main: int) -> None:
        self.ground = ground
        self.positions = positions
        self.board: Board = ground.board(positions)
        self.main = main
        self.heroes = [Hero(piece, ground) for piece in ground.world.heroes]
        self.piles = ground.piles
        # Masks: poison cells that have been stood on, cells and rooms that a shell has cleared,
        # and spells that are spent.
        self.marks = self.cleared = self.disarmed = self.spent = 0
        self.deaths: tuple[int, ...] = ()
        self.actions = 0
        self.status = RUNNING
        # Why it is idle or unsupported.
        self.reason = ""
        # None while nobody is listening.
        self.log: list[Json] | None = None

    def copy(self) -> Run:
        twin = Run.__new__(Run)
        twin.__dict__.update(self.__dict__)
        twin.heroes = [hero.copy() for hero in self.heroes]
        twin.log = None
        return twin

    def move_rooms(self, positions: Positions) -> None:
        self.positions, self.board = positions, self.ground.board(positions)

    def tell(self, kind: str, **fields: Any) -> None:
        if self.log is not None:
            self.log.append({"kind": kind, **fields})

    def end(self, status: str, reason: str = "") -> None:
        if self.status == RUNNING:
            self.status, self.reason = status, reason

    @property
    def active(self) -> int | None:
        """The first hero who is neither dead nor stuck."""
        for number, hero in enumerate(self.heroes):
            if hero.died_with is None and not hero.is_stuck:
                return number
        return None

    def key(self) -> Hashable:
        """Equal for two runs of one world that can go on in the same ways."""
        return self.positions, self.key_wherever()

    def key_wherever(self) -> Hashable:
        """All of `key` but where the rooms lie."""
        keeps_corpses = self.ground.keeps_corpses
        heroes = [
            (
                h.piece.type,
                h.hp,
                h.cell,
                h.visits,
                h.purse,
                h.entries,
                h.shoves,
                h.shots,
                h.is_stuck,
                h.is_asleep,
            )
            if h.died_with is None
            else (h.hp < 0, h.died_with, keeps_corpses and (h.cell, h.visits))
            for h in self.heroes
        ]
        masks = self.marks, self.cleared, self.disarmed, self.spent
        return self.main, self.piles, self.deaths, *masks, self.actions > 0, *heroes
