"""The solver's bounds, cores and memory, on worlds that are odder than the benchmark's."""

from dataclasses import replace
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lorewright.packs.dungeon.solving.bounds import Bounds
from lorewright.packs.dungeon.solving.cores import Cores
from lorewright.packs.dungeon.solving.fights import Fights
from lorewright.packs.dungeon.solving.judging import Judge
from lorewright.packs.dungeon.solving.shapes import shapes
from lorewright.packs.dungeon.solving.traits import Traits
from lorewright_engine import IllegalActionError
from lorewright_engine.dungeon import Layout, Level, Piece, World, casting, scheduler, spells
from lorewright_engine.dungeon.board import Ground
from lorewright_engine.dungeon.model import ELEMENTS, Formula
from lorewright_engine.dungeon.rooms import ROOMS
from lorewright_engine.dungeon.tiles import CELLS

chances = st.randoms(use_true_random=True)


def room(kind, **values):
    return Piece(kind, values, ROOMS[kind].tile)


def odd_room(chance):
    back = Formula(*chance.choice([(0, 1), (0, 2), (0, 3), (1, 0), (-1, 2)]))
    return chance.choice(
        [
            *[room("D", damage=chance.choice([1, 2, 3, 5]))] * 6,
            *[room("E", element=chance.choice(["fire", "fire", "ice", "ice", "water"]))] * 3,
            room("E", element=chance.choice(["fire", "poison"])),
            room("P", entries=chance.randint(1, 2), back=back),
            room("O", coins=chance.randint(1, 4)),
            room("T", toll=1, element=chance.choice(["fire", "fire", "ice", "water"])),
            room(chance.choice("AZO"), coins=2) if chance.random() < 0.3 else room("O", coins=2),
        ]
    )


def odd_hero(chance):
    budgets = {chance.choice("ADDDEO"): chance.choice([1, 1, 2]), chance.choice("DT"): 1}
    weights = {chance.choice("ADEOT"): chance.choice([2, 2, 1, -1])}
    kind, values = chance.choice(
        [
            *[("Warrior", {})] * 3,
            *[("Elf", {"elements": frozenset([chance.choice(ELEMENTS)])})] * 2,
            ("Gunner", {"shots": chance.choice([1, 1, 2])}),
            ("Mechanic", {"budgets": dict([*budgets.items()][: chance.randint(1, 2)])}),
            ("Princess", {"weights": weights, "pull": chance.choice([3, 3, 1, -1])}),
        ]
    )
    return Piece(kind, {"hp": chance.randint(1, 7), **values})


def odd_spell(chance):
    return chance.choice(
        [
            Piece("Attack", {"damage": chance.randint(1, 2)}),
            *[Piece("Teleport", {"back": chance.randint(1, 4)})] * 3,
            *map(Piece, ("Move", "Swap", "Sleep", "Wake", "Banality")),
            Piece("Selection", {"corpses": chance.random() < 0.3}),
        ]
    )


def odd_world(chance, most_rooms, most_spells):
    rooms = [odd_room(chance) for _ in range(chance.randint(1, most_rooms - 2))]
    rooms = [room(each.type) if each.type in "AZ" else each for each in rooms]
    heroes = [odd_hero(chance) for _ in range(chance.choice([1, 1, 2, 2, 3]))]
    given = [odd_spell(chance) for _ in range(chance.randint(0, most_spells))]
    return World("M", [room("A"), room("Z"), *rooms], heroes, given)


def odd_layout(chance, world):
    if chance.random() < 0.6:
        return Judge(Level([world])).layouts.promising(chance)
    shape = chance.choice(shapes(len(world.rooms)))
    return Layout(tuple(chance.sample(shape, len(shape))), 0)


def check_bounds(chance):
    world = odd_world(chance, 6, 3)
    heroes = [
        replace(hero, values={**hero.values, "hp": 500}) if chance.random() < 0.7 else hero
        for hero in world.heroes
    ]
    world = replace(world, heroes=heroes)
    traits, ground = Traits(world), Ground(world, 0)
    bounds, cores = Bounds(traits), Cores(traits)
    ground.most_effort = 5_000
    for _ in range(4):
        layout = odd_layout(chance, world)
        run, rooms = layout.run(ground), cores.at_start(layout.positions).rooms
        floors = [-inf] * len(heroes)
        while run.status == "running" and run.actions < 150 and not scheduler.is_paused(run):
            within = rooms & cores.now(run).rooms
            for n, hero in enumerate(run.heroes):
                most = bounds.most_harm(n, within, run.spent, hero.cell // CELLS)
                floors[n] = max(floors[n], hero.hp - most)
            if chance.random() < 0.12 and (casts := list(spells.candidates(run))):
                try:
                    spells.cast(run, chance.choice(casts))
                except IllegalActionError:
                    continue
            else:
                scheduler.act(run)
            assert all(hero.hp >= low for hero, low in zip(run.heroes, floors, strict=True))


def check_outcomes(chance):
    world = odd_world(chance, 5, 2)
    fights, ground = Fights(world), Ground(world, 0)
    for _ in range(12):
        layout = odd_layout(chance, world)
        plain = casting.search(layout.run(ground), 1_500)
        if not plain.is_complete:
            return
        found = fights.outcome(layout, 10**6)
        assert (found.casts is None) == (plain.casts is None)
        if found.casts is not None:
            run = layout.run(ground)
            casting.play(run, found.casts)
            assert run.status == "cleared"


@settings(max_examples=150)
@given(chances)
def test_at_no_moment_can_a_hero_lose_more_than_the_bound(chance):
    check_bounds(chance)


@settings(max_examples=40)
@given(chances)
def test_shortcuts_and_memory_never_change_what_a_layout_gives(chance):
    check_outcomes(chance)


def hero(kind, **values):
    return Piece(kind, {"hp": 99, **values})


WARRIOR, GUNNER = hero("Warrior"), hero("Gunner", shots=1)
MECHANIC = hero("Mechanic", budgets={"D": 1})
ICE, GOLD, TOLL = room("E", element="ice"), room("O", coins=2), room("T", toll=1, element="fire")


@pytest.mark.parametrize(
    ("rooms", "heroes", "given", "most"),
    [
        ([], [WARRIOR], [], 6),
        ([], [WARRIOR], [Piece("Teleport", {"back": 1})], 6),
        ([], [WARRIOR], [Piece("Teleport", {"back": 2})], 9),
        ([], [WARRIOR], [Piece("Swap"), Piece("Banality")], 12),
        ([room("P", entries=1, back=Formula(0, 2))], [WARRIOR], [], 11),
        ([ICE], [WARRIOR], [], 12),
        ([ICE, room("E", element="water")], [WARRIOR], [], inf),
        ([TOLL], [WARRIOR], [], 6),
        ([TOLL, GOLD], [WARRIOR], [], 15),
        ([], [MECHANIC], [], 6),
        ([], [hero("Gunner", shots=inf)], [], 0),
        ([], [GUNNER, MECHANIC, WARRIOR], [], 6),
        ([TOLL], [GUNNER, WARRIOR], [], 8),
    ],
)
def test_the_bound_for_the_last_hero(rooms, heroes, given, most):
    damage = [room("D", damage=each) for each in (1, 2, 3)]
    world = World("M", [room("A"), room("Z"), *damage, *rooms], heroes, given)
    assert Bounds(Traits(world)).most_harm(len(heroes) - 1) == most
