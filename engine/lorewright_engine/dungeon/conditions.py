"""Constraints, bonuses and the score."""

import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from lorewright_engine.dungeon import casting
from lorewright_engine.dungeon.board import Ground, Positions
from lorewright_engine.dungeon.layout import Layout
from lorewright_engine.dungeon.model import Level, UnsupportedError, World
from lorewright_engine.dungeon.state import CLEARED, Z_REACHED, Run
from lorewright_engine.face import Json

HELD, FAILED, UNSUPPORTED = "held", "failed", "unsupported"
WIN, LOSS, UNRESOLVED = "win", "loss", "unresolved"
OF_DISTANCE = ("Distance", "Equidistant", "DamagePair")
# The states within which a world must be shown solvable or not.
SOLVABILITY_BUDGET = 50_000
OPERATORS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def worlds_of(level: Level, condition: Json) -> list[int]:
    """Unless it names some, a distance reads the base world, and the rest read all."""
    if not (names := condition.get("worlds")):
        return [0] if condition["kind"] in OF_DISTANCE else list(range(len(level.worlds)))
    known = [world.name for world in level.worlds]
    for name in (each for each in names if each not in known):
        raise UnsupportedError(f"there is no world {name}")
    return [known.index(name) for name in names]


def unscored_worlds(level: Level) -> set[int]:
    """Those that a constraint wants unsolvable."""
    wanted = (each for each in level.constraints if each["kind"] == "Solvable" and not each["is"])
    return {index for each in wanted for index in worlds_of(level, each)}


def distance_test(world: World, condition: Json) -> tuple[list[int], Callable[[Positions], bool]]:
    """The slots that it reads, and the test. Raises UnsupportedError."""

    def apart(positions: Positions, pair: Sequence[int]) -> int:
        (x, y), (other_x, other_y) = positions[pair[0]], positions[pair[1]]
        return abs(x - other_x) + abs(y - other_y)

    slots = range(len(world.rooms))
    if condition["kind"] == "Distance":
        left, right = (
            [_slot(world, ref) for ref in condition[side] or ()] for side in ("left", "right")
        )
        compare, offset = OPERATORS[condition["op"]], condition["offset"]
        return left + right, lambda p: compare(
            apart(p, left), (apart(p, right) if right else 0) + offset
        )
    far = condition["distance"]
    if condition["kind"] == "DamagePair":
        rooms = [slot for slot in slots if world.rooms[slot].type == "D"]
        return rooms, lambda p: any(apart(p, pair) == far for pair in combinations(rooms, 2))
    ends = [_slot(world, {"type": kind}) for kind in "AZ"]
    return list(slots), lambda p: any(
        all(apart(p, (slot, end)) == far for end in ends) for slot in slots
    )


def _slot(world: World, reference: Json) -> int:
    arguments = reference.get("args")
    found = [
        slot
        for slot, room in enumerate(world.rooms)
        if room.type == reference["type"]
        and (not arguments or list(room.values.values()) == arguments)
    ]
    if len(found) != 1:
        raise UnsupportedError(
            f"a distance names {reference['type']}, which matches {len(found)} rooms"
        )
    return found[0]


def holds_in(run: Run, condition: Json) -> bool:
    """For a condition on how each world's heroes die."""
    if condition["kind"] == "ReverseDeaths":
        return run.deaths == tuple(reversed(range(len(run.heroes))))
    amount = condition.get("amount")
    return all(bool(h.died_with) if amount is None else h.died_with == amount for h in run.heroes)


def below_zero(runs: Iterable[Run]) -> int:
    return sum(hero.hp < 0 for run in runs for hero in run.heroes)


def is_solvable(world: World, layout: Layout) -> casting.Outcome:
    return casting.search(layout.run(Ground(world, layout.orientation)), SOLVABILITY_BUDGET)


def verdict(level: Level, layout: Layout, runs: Sequence[Run], condition: Json) -> str:
    try:
        return HELD if _holds(level, layout, runs, condition) else FAILED
    except UnsupportedError:
        return UNSUPPORTED


def _holds(level: Level, layout: Layout, runs: Sequence[Run], condition: Json) -> bool:
    indexes, kind = worlds_of(level, condition), condition["kind"]
    if kind in OF_DISTANCE:
        tests = [distance_test(level.worlds[index], condition)[1] for index in indexes]
        return all(test(layout.positions) for test in tests)
    if kind == "BelowZero":
        return bool(below_zero(runs[index] for index in indexes) == condition["count"])
    if kind in ("DiesWithGold", "ReverseDeaths"):
        return all(holds_in(runs[index], condition) for index in indexes)
    if kind != "Solvable":
        raise UnsupportedError("it is prose")
    outcomes = [
        casting.Outcome((), True, 0)
        if runs[n].status == CLEARED
        else is_solvable(level.worlds[n], layout)
        for n in indexes
    ]
    if any(each.is_complete and (each.casts is not None) != condition["is"] for each in outcomes):
        return False
    if not all(each.is_complete for each in outcomes):
        raise UnsupportedError("the search ran out of budget")
    return True


def score(level: Level, runs: Sequence[Run], constraints: Sequence[str]) -> str:
    unscored = unscored_worlds(level)
    statuses = [run.status for index, run in enumerate(runs) if index not in unscored]
    if Z_REACHED in statuses:
        return LOSS
    is_won = all(each == CLEARED for each in statuses) and all(each == HELD for each in constraints)
    return WIN if is_won else UNRESOLVED
