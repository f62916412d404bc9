"""What can be seen to be wrong with a level without a search.

The checks are imported only when there is a level, since they load the engine.
"""

from collections.abc import Iterator
from inspect import cleandoc

from lorewright.api import Content, Example, Fault, Rule, did_you_mean, rule

_FIRST = "content/levels/first-steps.yaml"
_SECOND = "content/levels/fire-or-blade.yaml"
_PICKED = "content/levels/picked.yaml"
_WITH_A_PICK = "id: picked\nvariables:\n  x: choix(1, N)\nrooms: A, Z, D(x)\nheroes: Warrior(2)\n"
_OWN_TILE = "content/levels/own-tile.yaml"
_DOOR = 'D: ["##.##", "#####", "#####", "#####", "#####"]'
_WIDE_DOOR = _DOOR.replace("##.##", "#...#")
_WITH_A_TILE = f"""\
id: own-tile
rooms: A, Z, D(2)
heroes: Warrior(2)
tiles:
  {_DOOR}
"""
_ROOMS = "rooms: A, Z, D(2), D(1)"
_WALLED = 'tiles:\n  A: ["##.##", "#...#", "..#..", "#...#", "##.##"]'

# These three are found as the notation is read, and leave no level to check further.
bad_notation = Rule(
    "bad-notation",
    "error",
    cleandoc("""A room, hero, spell, pick or distance that the notation cannot read.

    Nothing is guessed: a name must be a known type or a declared variable, and each argument must
    be of the sort that its type takes. What is well formed but undefined, such as room C, is no
    fault. It makes the level unavailable."""),
    Example(_FIRST, "heroes: Warior(3)", "heroes: Warrior(3)"),
    adjustable=False,
)
malformed_level = Rule(
    "malformed-level",
    "error",
    cleandoc("""A world with no A, Z or hero, a mirror of another size, or too few options to pick.

    No game could be set up from it. A mirror keeps the layout, so it needs one room for each room
    of the base world. A level with picks needs some way to pick that makes a level."""),
    Example(_FIRST, "rooms: A, D(2), D(1)", _ROOMS),
    adjustable=False,
)
bad_tile = Rule(
    "bad-tile",
    "error",
    cleandoc("""A tile that is not five rows of five cells, is for no room, or walls up a spawn.

    Rows go from the top, in `#` for wall, `.` for floor, and `g`, `d` and `l` for green, dark and
    light cells. Heroes spawn at the centre of an A, so that cell cannot be a wall."""),
    Example(_FIRST, f"{_ROOMS}\n{_WALLED}", _ROOMS),
    adjustable=False,
)


@rule("impossible-distance", "error", Example(_FIRST, "dist(A, Z) = 4", "dist(A, Z) = 3"))
def impossible_distance(content: Content) -> Iterator[Fault]:
    """A distance that no layout of the level's rooms can have, or that names none of them.

    Rooms are joined through their sides, so two of n rooms are 1 to n - 1 apart. It is an error in
    a constraint, which could never be met, unless the level is marked `unsolvable`. It is a warning
    in a bonus or a variant, and where it names no room, which only makes the level unavailable.
    """
    for level in content.records("level"):
        from lorewright.packs.dungeon.checks import distance_faults

        yield from distance_faults(level)


@rule("no-layout", "error", Example(_OWN_TILE, _WIDE_DOOR, _DOOR, {_OWN_TILE: _WITH_A_TILE}))
def no_layout(content: Content) -> Iterator[Fault]:
    """Tiles with which the rooms cannot be joined into one dungeon.

    Wall must face wall, and floor must face floor, wherever two rooms touch. With no such layout
    the heroes can never start. Where there are too many layouts to try, it is a warning, which a
    `solution` settles.
    """
    for level in content.records("level"):
        if level["worlds"][0]["tiles"] and not ("solution" in level or level["unavailable"]):
            from lorewright.packs.dungeon.starting import seam_faults

            yield from seam_faults(level)


@rule(
    "misworded-condition",
    "warning",
    Example(_FIRST, "distance(A, Z) = 3", "dist(A, Z) = 3"),
)
def misworded_condition(content: Content) -> Iterator[Fault]:
    """A constraint or a bonus that is read as prose, and is nearly one that can be judged.

    Prose in a constraint makes the level unavailable, and in a bonus can never be earned.
    """
    for level in content.records("level"):
        from lorewright.packs.dungeon.notation.sentences import nearest_sentence

        for field in ("constraints", "bonuses"):
            for index, condition in enumerate(level.get(field, ())):
                if condition["kind"] == "Prose":
                    text = condition["text"]
                    meant = nearest_sentence(text) or text.replace("distance(", "dist(")
                    if meant != text:
                        message = "this is read as prose, so it cannot be judged"
                        yield Fault(level.at(field, index), message, did_you_mean([meant]))


@rule(
    "unused-variable",
    "warning",
    Example(_PICKED, "rooms: A, Z, D(2)", "rooms: A, Z, D(x)", {_PICKED: _WITH_A_PICK}),
)
def unused_variable(content: Content) -> Iterator[Fault]:
    """A `choix` under a level's `variables` that nothing in the level names.

    The player would be asked for a pick that changes nothing. Use it, or remove it.
    """
    for level in content.records("level"):
        from lorewright.packs.dungeon.checks import unused_picks

        yield from unused_picks(level)


@rule("bad-solution", "error", Example(_SECOND, "A E . Z", "A E Z"))
def bad_solution(content: Content) -> Iterator[Fault]:
    """An author's solution that cannot be set up, or that is on a level marked `unsolvable`.

    Its picks must be legal, its layout must pass the placement gate, and its casts must name
    worlds, spells, heroes and rooms that exist. Whether it then wins is for `lorewright prove`.
    """
    for level in content.records("level"):
        from lorewright.packs.dungeon.checks import solution_faults

        yield from solution_faults(level)


RULES = (
    bad_notation,
    malformed_level,
    bad_tile,
    impossible_distance,
    no_layout,
    misworded_condition,
    unused_variable,
    bad_solution,
)
