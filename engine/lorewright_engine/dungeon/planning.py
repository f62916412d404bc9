"""How each sort of hero ranks plans. Each gives the first move of the best, if any.

A plan's moves are the letters of one string, so that comparing two settles ties by direction order.
"""

import heapq
from collections.abc import Callable, Iterator
from math import inf
from typing import Any, NamedTuple, TypeAlias

from lorewright_engine.dungeon.board import MOST_PLANNING, Positions, beside, moved
from lorewright_engine.dungeon.foresight import Means, Sight, expect
from lorewright_engine.dungeon.model import ICE, POISON, UnsupportedError
from lorewright_engine.dungeon.moving import NO_IMMUNITIES, immunities, shell
from lorewright_engine.dungeon.state import Hero, Run
from lorewright_engine.dungeon.tiles import CELLS, DOWN, LEFT, RIGHT, UP

WALK, FIRE, SHOVE = "walk", "fire", "shove"
STANDARD_ORDER, MECHANICS_ORDER = (RIGHT, UP, LEFT, DOWN), (UP, RIGHT, DOWN, LEFT)
# The states that one plan may look at.
LARGEST_PLAN = 300_000


class Move(NamedTuple):
    sort: str
    direction: int


# Its first item is the hero's cell.
Spot: TypeAlias = tuple[Any, ...]
# From a spot and the HP there: each move in order, with its spot, HP and unjustified shoves.
Onward: TypeAlias = Callable[[Spot, float], Iterator[tuple[Move, Spot, float, int]]]
# A plan, last move first, with the spot from which each is made.
_Trail: TypeAlias = "tuple[_Trail, Spot, Move] | None"
_WALKS = [Move(WALK, direction) for direction in range(4)]


def quickest(run: Run, hero: Hero, targets: int) -> Move | None:
    return _Walking(run, hero, minds_hp=False).first_move(targets)


def healthiest(run: Run, hero: Hero, targets: int) -> Move | None:
    return _Walking(run, hero, minds_hp=True).first_move(targets)


def useful_shots(
    run: Run, cell: int, cleared: int, disarmed: int
) -> Iterator[tuple[int, int, int]]:
    """Each direction in order, with what is cleared and disarmed afterwards."""
    for direction in _order(run, STANDARD_ORDER):
        if (hit := run.board.memo.get((FIRE, cell, direction))) is None:
            hit = run.board.memo[FIRE, cell, direction] = shell(run, cell, direction)
        if hit[0] & ~cleared or hit[1] & ~disarmed:
            yield direction, cleared | hit[0], disarmed | hit[1]


def best_shot(run: Run, hero: Hero, targets: int) -> Move | None:
    """Of the plans that begin with a shot."""
    return _Walking(run, hero, minds_hp=True).first_move(targets, must_fire=True)


def _order(run: Run, order: tuple[int, ...]) -> list[int]:
    return [(each + run.ground.turns) % 4 for each in order]


def _means(run: Run, hero: Hero, marks: int = 0) -> Means:
    return (len(hero.purse), run.piles, marks) if run.ground.has_tolls else (0, (), marks)


class _Walking:
    def __init__(
        self, run: Run, hero: Hero, minds_hp: bool, is_careful: bool | None = None
    ) -> None:
        self._run = run
        self._hero = hero
        self._minds_hp = minds_hp
        self._is_careful = minds_hp if is_careful is None else is_careful
        self._immune = immunities(hero)

    def first_move(self, targets: int, must_fire: bool = False) -> Move | None:
        run, hero, ground = self._run, self._hero, self._run.ground
        poison = ground.poison if self._minds_hp and POISON not in self._immune else 0
        start = (
            hero.cell,
            _means(run, hero, run.marks & poison),
            run.cleared,
            run.disarmed,
            hero.shots,
        )
        hp = hero.hp if self._minds_hp and ground.can_drown else 0
        context = self._minds_hp, self._is_careful, self._immune, targets, must_fire, hp
        known: dict[Spot, Move | None] = run.board.memo.setdefault(context, {})
        if start in known:
            return known[start]
        heals = self._minds_hp and any(
            (damage or 0) < 0 and not run.disarmed >> slot & 1
            for slot, damage in enumerate(ground.damage)
        )
        # Those two searches are long, and longest when there is nothing to find.
        if (heals or poison) and not _Walking(run, hero, False, True).first_move(
            targets, must_fire
        ):
            return known.setdefault(start, None)

        def onward(spot: Spot, hp: float) -> Iterator[tuple[Move, Spot, float, int]]:
            return self._onward(spot, hp, only_fires=must_fire and spot is start)

        def fresh(spot: Spot) -> int:
            return int((poison & ~spot[1][2] & ~spot[2]).bit_count())

        if heals:
            trail = _longest(run, start, hp, onward, targets)
        else:
            # Shots multiply the spots, so the search is steered. A slide would beat the bound.
            steps = _steps_to(run, targets) if hero.shots and ICE not in ground.elements else None
            trail = _best(run, start, hp, onward, targets, fresh if poison else None, steps)
        # The rest of a best plan is the best from there, unless HP or its length matters.
        is_whole = not (heals or must_fire or (self._minds_hp and ground.levels_hp))
        return _remember(known, start, trail, is_whole)

    def _onward(
        self, spot: Spot, hp: float, only_fires: bool
    ) -> Iterator[tuple[Move, Spot, float, int]]:
        run = self._run
        cell, means, cleared, disarmed, shots = spot
        strides = Sight.of(run.ground, run.board, self._immune, cleared).strides(cell)
        for direction in () if only_fires else _order(run, STANDARD_ORDER):
            if (stride := strides[direction]) is None:
                continue
            if stride.is_plain:
                yield _WALKS[direction], (stride.end, means, cleared, disarmed, shots), hp, 0
            elif after := expect(run.ground, stride, hp, means, disarmed, self._is_careful):
                left, means_after = after if self._minds_hp else (0, (*after[1][:2], 0))
                yield (
                    _WALKS[direction],
                    (stride.end, means_after, cleared, disarmed, shots),
                    left,
                    0,
                )
        for direction, *after_shot in useful_shots(run, cell, cleared, disarmed) if shots else ():
            yield Move(FIRE, direction), (cell, means, *after_shot, shots - 1), hp, 0


def shoving(run: Run, hero: Hero, targets: int) -> Move | None:
    ground, order = run.ground, _order(run, MECHANICS_ORDER)
    start = hero.cell, _means(run, hero), run.positions, hero.shoves
    known: dict[Spot, Move | None] = run.board.memo.setdefault((SHOVE, targets, run.cleared), {})
    if start in known:
        return known[start]
    sights: dict[Positions, Sight] = {}
    distances: dict[Spot, float] = {}

    def walks(spot: Spot, _: float = 0) -> Iterator[tuple[Move, Spot, float, int]]:
        cell, means, positions, *rest = spot
        if positions not in sights:
            sights[positions] = Sight.of(
                ground, ground.board(positions), NO_IMMUNITIES, run.cleared
            )
        strides = sights[positions].strides(cell)
        for stride in filter(None, (strides[direction] for direction in order)):
            if after := expect(ground, stride, 0, means, 0, False):
                yield (
                    _WALKS[stride.direction],
                    (stride.end, (*after[1][:2], 0), positions, *rest),
                    0,
                    0,
                )

    def distance(spot: Spot) -> float:
        if spot not in distances:
            trail = _best(run, spot, 0, walks, targets, None)
            distances[spot] = len(list(_steps_of(trail))) if trail else inf
        return distances[spot]

    def onward(spot: Spot, _: float) -> Iterator[tuple[Move, Spot, float, int]]:
        cell, means, positions, budgets = spot
        slot = cell // CELLS
        for direction in order if budgets[slot] else ():
            if (to := beside(positions[slot], direction)) not in positions:
                after = cell, means, moved(positions, slot, to)
                left = (*budgets[:slot], budgets[slot] - 1, *budgets[slot + 1 :])
                is_idle = counts_shoves and distance(after) >= distance(spot[:3])
                yield Move(SHOVE, direction), (*after, left), 0, is_idle
        yield from walks(spot)

    # Judging a shove is dear, and matters only if some quickest plan has one. Shoves rank first.
    counts_shoves = False
    trail = _best(run, start, 0, onward, targets, None)
    if any(move.sort == SHOVE for _, move in _steps_of(trail)):
        counts_shoves = True
        trail = _best(run, start, 0, onward, targets, None)
    return _remember(known, start, trail, is_whole=True)


def _steps_to(run: Run, targets: int) -> dict[int, int]:
    """From each cell that walls do not cut off, the fewest steps into a target."""
    cells = [n for n in range(CELLS * len(run.positions)) if targets >> n // CELLS & 1]
    steps = dict.fromkeys(cells, 0)
    for cell in cells:
        for other in run.board.steps[4 * cell : 4 * cell + 4]:
            if other >= 0 and other not in steps:
                steps[other] = steps[cell] + 1
                cells.append(other)
    return steps


def _best(
    run: Run,
    start: Spot,
    hp: float,
    onward: Onward,
    targets: int,
    hope: Callable[[Spot], int] | None,
    steps: dict[int, int] | None = None,
) -> _Trail:
    """By most HP, fewest actions, fewest unjustified shoves.

    `hope` bounds the HP to be gained, and `steps` the actions that are left from each cell.
    """
    if steps is not None and start[0] not in steps:
        return None
    pending: list[tuple[float, int, int, str, bool, float, Spot, _Trail]]
    pending = [(0, 0, 0, "", False, hp, start, None)]
    done: dict[Spot, tuple[int, int, str]] = {}
    ground, limit = run.ground, run.ground.effort + LARGEST_PLAN
    levels_hp = ground.levels_hp
    while pending:
        _, _, idle, letters, has_arrived, hp, spot, trail = heapq.heappop(pending)
        actions = len(letters)
        if has_arrived:
            return trail
        if spot in done and not (levels_hp and (actions, idle, letters) < done[spot]):
            continue
        if actions >= ground.longest_plan:
            continue
        done[spot] = actions, idle, letters
        _spend(run, limit)
        for letter, (move, to, left, is_idle) in zip("abcdefgh", onward(spot, hp), strict=False):
            if to not in done or (levels_hp and actions < done[to][0]):
                arrives = bool(targets >> to[0] // CELLS & 1)
                rank = -left - (hope(to) if hope and not arrives else 0)
                path = letters + letter
                heapq.heappush(
                    pending,
                    (
                        rank,
                        actions + 1 + (steps[to[0]] if steps else 0),
                        idle + is_idle,
                        path,
                        arrives,
                        left,
                        to,
                        (trail, spot, move),
                    ),
                )
    return None


def _longest(run: Run, start: Spot, hp: float, onward: Onward, targets: int) -> _Trail:
    """Where a room heals, going round can pay for ever. So every length is tried, up to the cap."""
    layer: dict[Spot, tuple[Spot, float, Move | None]] = {start: (start, hp, None)}
    most = {start: hp}
    best: tuple[float, Move] | None = None
    limit = run.ground.effort + LARGEST_PLAN
    for _ in range(run.ground.longest_plan):
        # A layer is kept in the order of its plans, so the first to reach a spot wins a tie.
        earlier, layer = layer, {}
        for spot, hp, first in earlier.values():
            _spend(run, limit)
            for move, to, left, _ in onward(spot, hp):
                if targets >> to[0] // CELLS & 1:
                    best = (left, first or move) if best is None or left > best[0] else best
                elif to not in most or left > most[to]:
                    key = (to, left) if run.ground.levels_hp else to
                    layer.pop(key, None)
                    most[to], layer[key] = left, (to, left, first or move)
    return (None, start, best[1]) if best else None


def _spend(run: Run, limit: int) -> None:
    run.ground.effort += 1
    if run.ground.effort > limit:
        raise UnsupportedError(f"a hero's plan needs more than {LARGEST_PLAN:,} states")
    if run.ground.effort > run.ground.most_effort:
        raise UnsupportedError(f"the heroes' plans need more than {MOST_PLANNING:,} states in all")


def _steps_of(trail: _Trail) -> Iterator[tuple[Spot, Move]]:
    while trail:
        trail, spot, move = trail
        yield spot, move


def _remember(
    known: dict[Spot, Move | None], start: Spot, trail: _Trail, is_whole: bool
) -> Move | None:
    steps = list(_steps_of(trail))
    known.update(steps if is_whole else steps[-1:])
    return known.setdefault(start, None)
