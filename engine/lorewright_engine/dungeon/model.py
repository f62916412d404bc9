"""A level once its picks are made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from lorewright_engine.face import Json

FIRE, WATER, ICE, POISON = ELEMENTS = ("fire", "water", "ice", "poison")
BASE_WORLD = "M"


class UnsupportedError(Exception):
    """The rules leave this undefined, so it is not played. The message says what."""


class Parameter(NamedTuple):
    name: str
    # `number`, `hp`, `count`, `limit` (a count or inf), `element`, `elements`, `formula`,
    # `budgets`, `weights` or `truth`.
    sort: str
    # None if it must be given.
    default: Any = None


@dataclass(frozen=True)
class Piece:
    """A room, a hero or a spell."""

    type: str
    values: Mapping[str, Any] = field(default_factory=dict)
    # A room's cells, at orientation 0.
    tile: str = ""

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def __hash__(self) -> int:
        return hash((str(self), self.tile))

    def __str__(self) -> str:
        written = ", ".join(map(in_notation, self.values.values()))
        return f"{self.type}({written})" if written else self.type


class Formula(NamedTuple):
    """How far back a portal sends a hero on their i-th entry."""

    slope: int
    offset: int


def in_notation(value: Any) -> str:
    if isinstance(value, Formula):
        term = f"i -> {value.slope if value.slope != 1 else ''}i" + f"{value.offset:+}" * bool(
            value.offset
        )
        return term if value.slope else str(value.offset)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}:{in_notation(each)}" for key, each in value.items()) + "}"
    if isinstance(value, frozenset):
        return "{" + ", ".join(sorted(value)) + "}"
    return "inf" if value == inf else str(value).lower()


@dataclass(frozen=True, eq=False)
class World:
    name: str
    rooms: Sequence[Piece]
    heroes: Sequence[Piece]
    spells: Sequence[Piece]

    def room_id(self, slot: int) -> str:
        """Its type, and its rank among the rooms of that type."""
        kind = self.rooms[slot].type
        return f"{kind}:{sum(room.type == kind for room in self.rooms[:slot])}"

    @property
    def room_ids(self) -> list[str]:
        return [self.room_id(slot) for slot in range(len(self.rooms))]


@dataclass(frozen=True, eq=False)
class Level:
    # The base world first.
    worlds: Sequence[World]
    # Each as the bundle has it, with its picks filled in.
    constraints: Sequence[Json] = ()
    bonuses: Sequence[Json] = ()
    variants: Sequence[Json] = ()
