"""Seeded levels that were not built to be solvable, and a solver with nothing clever in it."""

from collections.abc import Iterator
from itertools import permutations, product
from random import Random
from typing import Any

from lorewright.packs.dungeon.solving.shapes import every_shape
from lorewright_engine.dungeon import Layout, Level, casting, conditions
from lorewright_engine.dungeon.board import Ground
from lorewright_engine.dungeon.loading import load_level
from lorewright_engine.dungeon.state import Run

Json = dict[str, Any]
_ELEMENTS = ["fire", "fire", "water", "ice", "poison"]


def random_level(chance: Random, size: int, most_spells: int = 4) -> Json:
    rooms = [_item("A"), _item("Z"), *(_room(chance) for _ in range(size - 2))]
    worlds = [_world(chance, "M", rooms, most_spells)]
    if chance.random() < 0.1:
        changed = [*rooms[:2], *(_room(chance) if chance.random() < 0.5 else r for r in rooms[2:])]
        worlds.append(_world(chance, "M'", changed, most_spells))
    constraints: list[Json] = []
    if chance.random() < 0.4:
        ends = {"left": [_item("A"), _item("Z")], "right": None}
        far = {"op": chance.choice(["=", "<=", ">="]), "offset": chance.randint(1, size - 1)}
        constraints.append({"kind": "Distance", **ends, **far})
    if chance.random() < 0.15:
        constraints.append(
            chance.choice(
                [
                    {"kind": "BelowZero", "count": 0},
                    {"kind": "BelowZero", "count": 1},
                    {"kind": "ReverseDeaths"},
                    {"kind": "DiesWithGold", "amount": None},
                ]
            )
        )
    return {
        "id": "random",
        "worlds": worlds,
        "constraints": [{"text": "", **c} for c in constraints],
    }


def _item(kind: str, *arguments: Any) -> Json:
    return {"type": kind, "args": list(arguments)}


def _world(chance: Random, name: str, rooms: list[Json], most_spells: int) -> Json:
    heroes = [_hero(chance, len(rooms)) for _ in range(chance.choice([1, 1, 1, 2, 2, 3]))]
    count = min(most_spells, chance.choice([0, 0, 0, 1, 1, 2, 2, 3, 4]))
    return {
        "name": name,
        "rooms": rooms,
        "heroes": heroes,
        "spells": [_spell(chance) for _ in range(count)],
    }


def _room(chance: Random) -> Json:
    damage, element = _item("D", chance.randint(1, 3)), _item("E", chance.choice(_ELEMENTS))
    portal, gold = (
        _item("P", chance.randint(1, 2), chance.randint(1, 3)),
        _item("O", chance.randint(1, 3)),
    )
    return chance.choice([*[damage] * 5, *[element] * 3, portal, gold, _item("T", 1, "fire")])


def _hero(chance: Random, size: int) -> Json:
    hp = chance.randint(2, 3 * size - 4)
    return chance.choice(
        [
            *[_item("Warrior", hp)] * 5,
            *[_item("Elf", hp, [chance.choice(_ELEMENTS)])] * 2,
            _item("Gunner", hp, 1),
            _item("Mechanic", hp, {"table": {"D": 1}}),
            _item("Princess", hp, {"table": {chance.choice("DO"): 2}}, 2),
        ]
    )


def _spell(chance: Random) -> Json:
    attack, teleport = (
        _item("Attack", chance.randint(1, 3)),
        _item("Teleport", chance.randint(1, 3)),
    )
    others = [_item(kind) for kind in ("Move", "Swap", "Sleep", "Wake", "Banality")]
    return chance.choice([*[attack] * 3, *[teleport] * 2, *others, _item("Selection", False)])


def enumerate_plainly(
    record: Json, budget: int, orientations: tuple[int, ...] = (0,)
) -> bool | None:
    """Every shape, every order of the rooms and every cast. None if the budget ran out."""
    level = load_level(record, {})
    is_complete = True
    for orientation in orientations:
        grounds = [Ground(world, orientation) for world in level.worlds]
        for layout in _layouts(level, orientation):
            is_won, states = _wins(level, grounds, layout, budget)
            is_complete &= is_won is not None
            if is_won or (budget := budget - states) < 0:
                return is_won or None
    return False if is_complete else None


def _layouts(level: Level, orientation: int) -> Iterator[Layout]:
    for shape in every_shape(len(level.worlds[0].rooms)):
        for positions in permutations(shape):
            layout = Layout(positions, 0, orientation)
            distances = (each for each in level.constraints if each["kind"] == "Distance")
            if all(conditions.verdict(level, layout, [], c) == conditions.HELD for c in distances):
                yield layout


def _wins(
    level: Level, grounds: list[Ground], layout: Layout, budget: int
) -> tuple[bool | None, int]:
    has_deaths = any(each["kind"] != "Distance" for each in level.constraints)
    endings: list[list[Run]] = []
    states = 0
    for ground in grounds:
        cleared: list[Run] = []

        def keep(run: Run, cleared: list[Run] = cleared) -> bool:
            cleared.append(run)
            return not has_deaths

        outcome = casting.search(layout.run(ground), budget, keep)
        states += outcome.states
        if not outcome.is_complete or not cleared:
            return (False if outcome.is_complete else None), states
        endings.append(cleared)
    wins = (
        all(
            conditions.verdict(level, layout, runs, c) == conditions.HELD for c in level.constraints
        )
        for runs in product(*endings)
    )
    return any(wins), states
