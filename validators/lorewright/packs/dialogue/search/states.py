"""Where a playthrough stands, how it moves, and what a search may spend."""

from enum import IntEnum
from typing import NamedTuple

from lorewright.packs.dialogue.search.facts import Known
from lorewright.packs.dialogue.search.graph import Edge, Launch, Partner

# Where a state is, when it is not at a node. NOWHERE, which is -2, is one more.
CAMP, BEATS, BATTLE = -3, -4, -5
# Moves that take no edge.
LAUNCH, FIGHT, WIN, LOSE = "launch", "fight", "win", "lose"


class Trust(IntEnum):
    """How much of what is unknown a playthrough may count on."""

    NONE = 0
    # Unsupported conditions, which the game can answer either way.
    ANSWERS = 1
    ASIDES = 2


class OutOfBudgetError(Exception):
    pass


class Effort:
    """Counted in moves, so that a verdict is the same on any machine."""

    def __init__(self, moves: int) -> None:
        self.left = moves

    def spend(self, moves: int = 1) -> None:
        self.left -= moves
        if self.left < 0:
            raise OutOfBudgetError


class State(NamedTuple):
    at: int
    known: Known
    # Doors that have been used, and the beats that a cleared stage has made due.
    seen: int = 0
    unlocked: int = 0
    cleared: int = 0
    # The launch under way, by its place in the space's list.
    launch: int = -1
    # Where the end of the dialogue leads, and the recruit's door if it is an offer.
    back: int = CAMP
    offer: int = 0


class Move(NamedTuple):
    way: Edge | str
    # What is known once its guard holds, before its effects.
    known: Known
    to: State
    # The partner of a talk, or the stages of a launch or a win.
    detail: Partner | Launch | None = None
