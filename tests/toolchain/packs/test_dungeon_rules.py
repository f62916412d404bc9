"""The dungeon rules, each with faults that it must find and look-alikes that it must not."""

import random
from itertools import permutations

import pytest

from lorewright.packs.dungeon.solving.shapes import shapes
from lorewright.packs.dungeon.starting import Joiner
from lorewright_engine.dungeon import tiles
from lorewright_engine.dungeon.board import beside

ROOMS = "rooms: A, Z, D(1), D(2)\n"
HERO = "heroes: Warrior(1)\n"
LEVEL = ROOMS + HERO
SOLVED = LEVEL + "spells: Swap\nsolution:\n  layout: [A D D:1 Z]\n"
PICKED = "rooms: A, Z, choix(1, {D(1), D(2)})\n" + HERO
ROWS = '"##.##", "#...#", {}, "#...#", "##.##"'
OPEN = ", ".join(['"....."'] * 5)


@pytest.fixture
def level(folder):
    folder.write("lorewright.yaml", "version: 1\npacks: [dungeon]\ncontent: content\n")
    return lambda text: folder.write("content/levels/a.yaml", f"id: a\n{text}\n")


def tile(name, middle):
    return f"{LEVEL}tiles:\n  {name}: [{ROWS.format(middle)}]"


# fmt: off
FAULTS = [
    ("malformed-level", "no `A`", "»rooms: Z, D(1)\n" + HERO),
    ("malformed-level", "no `Z`", "»rooms: A, choix(1, {D(1), O(1)})\n" + HERO),
    ("malformed-level", "no hero", ROOMS + "»heroes: []"),
    ("malformed-level", "more than 64", "»rooms: A, Z, 63*D(1)\n" + HERO),
    ("malformed-level", "only 2", "rooms: A, Z, »choix(3, {D(1), D(2)})\n" + HERO),
    ("malformed-level", "has 2 rooms", f"{PICKED}mirrors:\n  - »rooms: A, Z\n    {HERO}"),
    ("no-layout", "no layout", f"{PICKED}»tiles:\n  A: [{OPEN}]"),
    ("bad-tile", "centre", tile("A", '»"..#.."')),
    ("bad-tile", "5 cells", tile("D:1", '»"..x.."')),
    ("bad-tile", "no room `D:2`", tile("»D:2", '"....."')),
    ("bad-tile", "5 rows", LEVEL + 'tiles:\n  »Z: ["....."]'),
    ("impossible-distance", "at most 3", LEVEL + "constraints:\n  - »dist(A, Z) > 3"),
    ("impossible-distance", "no layout", PICKED + "constraints:\n  - »dist(A, Z) = 0"),
    ("impossible-distance", "no layout", LEVEL + "bonuses:\n  - »dist(A, Z) < dist(Z, A)"),
    ("impossible-distance", "no layout", LEVEL + "bonuses:\n  - »Some two D rooms are 4 apart"),
    ("impossible-distance", "unavailable", LEVEL + "constraints:\n  - dist(A, »D(3)) = 1"),
    ("unused-variable", "`x`", LEVEL + "variables:\n  »x: choix(1, N)"),
    ("bad-solution", "unsolvable", SOLVED + "»unsolvable: true"),
    ("bad-solution", "`D:1`", LEVEL + "solution:\n  layout: [A D »D:2 Z]"),
    ("bad-solution", "twice", LEVEL + "solution:\n  layout: [A D »D Z]"),
    ("bad-solution", "not placed", LEVEL + "solution:\n  »layout: [A D Z]"),
    ("bad-solution", "corner", LEVEL + "solution:\n  »layout: [A D D:1 ., . . . Z]"),
    ("bad-solution", "not an A", SOLVED + "  »main: Z"),
    ("bad-solution", "no spell 1", SOLVED + "  casts: [{after: 1, spell: »1}]"),
    ("bad-solution", "no world", SOLVED + "  casts: [{after: 1, spell: 0, world: »M'}]"),
    ("bad-solution", "no room", SOLVED + "  casts: [{after: 1, spell: 0, room: »E}]"),
    ("bad-solution", "`pick1`", PICKED + "»solution:\n  layout: [A D Z]"),
    ("bad-solution", "from 0", PICKED + "solution:\n  layout: [A D Z]\n  picks: {pick1: »2}"),
    ("unknown-reference", "gold", LEVEL + "contract: »gold"),
]
# fmt: on


@pytest.mark.parametrize(("rule", "phrase", "text"), FAULTS)
def test_a_fault_is_reported_once_at_its_place(level, rule, phrase, text):
    level(text).expect_one(rule, phrase)


@pytest.mark.parametrize(
    "text",
    [
        SOLVED + "  casts: [{after: 1, spell: 0, room: D:1}]",
        PICKED + "solution:\n  layout: [A D Z]\n  picks: {pick1: 1}",
        tile("Z", '"..#.."'),
        tile("Z", '"#####"'),
        f"rooms: A, Z\n{HERO}tiles:\n  A: [{OPEN}]\n  Z: [{OPEN}]",
        f"rooms: A, Z, choix(1, {{D(1), O(1)}})\n{HERO}tiles:\n  D: [{OPEN}]",
        "rooms: A, Z, choix(1, {O(1001), O(1000)})\n" + HERO,
        "rooms: A, choix(1, {Z, D(1)})\n" + HERO,
        "rooms: A, Z\nheroes: Warrior(99)",
        "rooms: A, Z, C\nheroes: Gunner(1, 1, 1)\nconstraints: [Win by night]",
        LEVEL + "constraints:\n  - dist(A, D) = 1",
        LEVEL + "constraints:\n  - dist(A, Z) = dist(A, D(1)) + 2",
        LEVEL + "constraints:\n  - dist(A, Z) = 9\nunsolvable: true",
        PICKED + "constraints:\n  - dist(A, D(2)) = 2",
        "rooms: A, Z, choix(1, N)*D(1)\n" + HERO + "constraints:\n  - dist(A, Z) = 9",
        LEVEL + "variables:\n  x: choix(1, N)\nbonuses: [Win in x actions]",
    ],
)
def test_a_look_alike_is_left_alone(level, text):
    assert level(text).rules() == []


@pytest.mark.parametrize(
    ("line", "severity"),
    [
        ("constraints:\n  - »dist(A, Z) = 4", "error"),
        ("bonuses:\n  - »dist(A, Z) = 4", "warning"),
        ("constraints:\n  - dist(A, »E) = 1", "warning"),
    ],
)
def test_only_a_constraint_that_cannot_be_met_is_an_error(level, line, severity):
    assert level(LEVEL + line).expect_one("impossible-distance").severity == severity


def test_rooms_can_be_joined_just_when_some_shape_and_order_of_them_fits():
    def fits(at):
        pairs = ((at[p], at.get(beside(p, side)), side) for p in at for side in (0, 1))
        return all(tiles.seam_fits(*pair) for pair in pairs if pair[1])

    chance, verdicts = random.Random(1), []
    for _ in range(150):
        # Each side has a door, a wide door or none.
        edges = [chance.choices(["#.#", "...", "###"], k=4) for _ in range(4)]
        rooms = [
            tiles.tile(
                [f"#{up}#", *(f"{a}...{b}" for a, b in zip(left, right, strict=True)), f"#{down}#"]
            )
            for up, down, left, right in edges
        ]
        layouts = (zip(s, order, strict=True) for s in shapes(4) for order in permutations(rooms))
        verdicts.append(any(fits(dict(each)) for each in layouts))
        assert Joiner().can_join(rooms) == verdicts[-1]
    assert set(verdicts) == {True, False}


def test_too_many_layouts_to_try_is_only_a_warning(level, monkeypatch):
    monkeypatch.setattr("lorewright.packs.dungeon.starting._MOST_LAYOUTS_TRIED", 1)
    found = level(tile("Z", '"#####"').replace("tiles", "»tiles")).expect_one("no-layout", "tried")
    assert found.severity == "warning"
