"""Makes a level of a given difficulty. It is built round a win, and then measured."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from lorewright.api import to_yaml
from lorewright.packs.dungeon.solving.difficulty import SAMPLE, Difficulty, measure
from lorewright.packs.dungeon.solving.judging import Judge
from lorewright.packs.dungeon.solving.shapes import pick
from lorewright.packs.dungeon.solving.spare_spells import can_do_without
from lorewright_engine import IllegalActionError
from lorewright_engine.dungeon import Layout, Level, Piece, World, scheduler, spells
from lorewright_engine.dungeon.board import Ground
from lorewright_engine.dungeon.game import cast_as_json
from lorewright_engine.dungeon.model import FIRE, WATER, Formula
from lorewright_engine.dungeon.rooms import ROOMS
from lorewright_engine.dungeon.state import RUNNING
from lorewright_engine.face import Json


class Band(NamedTuple):
    rooms: list[int]
    heroes: list[int]
    # Each is needed, as far as a search can tell.
    spells: int
    # The layouts that win, of SAMPLE.
    wins: range


BANDS = {
    1: Band([4], [1], 0, range(40, SAMPLE + 1)),
    2: Band([4, 5], [1, 2], 0, range(12, 40)),
    3: Band([5, 6], [1, 2], 1, range(4, 12)),
    4: Band([6, 7], [2, 3], 2, range(4)),
}
_UNKILLABLE = 1_000
_LONGEST_REHEARSAL = 400
_SPARE_CHECK = 1_500
_PLACES = ["Cellar", "Gallery", "Larder", "Vestry", "Cloister", "Scullery", "Landing", "Undercroft"]
_MOODS = ["Crooked", "Damp", "Patient", "Hollow", "Spiteful", "Low", "Forgotten", "Second"]


class Generated(NamedTuple):
    level: Level
    difficulty: Difficulty


def generate(band: int, seed: int) -> Generated:
    chance, wanted = Random(f"{band}/{seed}"), BANDS[band]
    while True:
        if (draft := _draft(chance, wanted)) is None:
            continue
        level, layout = draft
        found = measure(level, layout, wanted.wins[-1])
        if found and found.wins in wanted.wins and len(found.casts) == wanted.spells:
            given = level.worlds[0].spells
            if not any(
                can_do_without(level, 0, each, found.layout, _SPARE_CHECK) for each in given
            ):
                return Generated(level, found)


def _draft(chance: Random, band: Band) -> tuple[Level, Layout] | None:
    size = pick(chance, band.rooms)
    rooms = sorted((_room_of(chance) for _ in range(size - 2)), key=str)
    heroes = [_hero(chance) for _ in range(pick(chance, band.heroes))]
    world = World(
        "M", [_room("A"), _room("Z"), *rooms], heroes, [_spell(chance) for _ in range(band.spells)]
    )
    layout = Judge(Level([world])).layouts.promising(chance)
    if layout is None or (hps := _rehearse(chance, world, layout)) is None:
        return None
    heroes = [
        replace(hero, values={**hero.values, "hp": hp})
        for hero, hp in zip(heroes, hps, strict=True)
    ]
    constraints = [_distance(layout)] if chance.random() < 0.5 else []
    return Level([replace(world, heroes=heroes)], constraints), layout


def _rehearse(chance: Random, world: World, layout: Layout) -> list[int] | None:
    """The HP that each hero loses on the way to Z, with the spells that can hurt them."""
    lost = []
    for number, hero in enumerate(world.heroes):
        # A spell that is aimed can serve only one of them.
        own = [s for s in world.spells if s.type == "Attack" or number == 0]
        run = layout.run(Ground(replace(world, heroes=[hero], spells=own), 0))
        moments = sorted(1 + int(chance.random() * 5 * (len(world.rooms) - 1)) for _ in own)
        while run.status == RUNNING and run.actions < _LONGEST_REHEARSAL:
            scheduler.act(run)
            while moments and run.actions >= moments[0] and run.status == RUNNING:
                moments.pop(0)
                try:
                    spells.cast(run, pick(chance, list(spells.candidates(run))))
                except IllegalActionError:
                    return None
        harm = int(_UNKILLABLE - run.heroes[0].hp)
        if moments or not 1 < harm < _UNKILLABLE:
            return None
        lost.append(harm - (number > 0 and chance.random() < 0.5))
    return lost


def _room(kind: str, **values: object) -> Piece:
    return Piece(kind, values, ROOMS[kind].tile)


def _room_of(chance: Random) -> Piece:
    damage = _room("D", damage=pick(chance, [1, 2, 2, 3, 4]))
    portal = _room("P", entries=1, back=Formula(0, pick(chance, [1, 2])))
    elements = [_room("E", element=each) for each in (FIRE, FIRE, WATER)]
    return pick(chance, [*[damage] * 6, *elements, portal])


def _hero(chance: Random) -> Piece:
    elf = Piece("Elf", {"hp": _UNKILLABLE, "elements": frozenset([pick(chance, [FIRE, WATER])])})
    return pick(chance, [elf, *[Piece("Warrior", {"hp": _UNKILLABLE})] * 2])


def _spell(chance: Random) -> Piece:
    attack = Piece("Attack", {"damage": pick(chance, [1, 2, 3])})
    teleport = Piece("Teleport", {"back": pick(chance, [2, 3])})
    return pick(chance, [attack, attack, teleport, teleport, Piece("Banality")])


def _distance(layout: Layout) -> Json:
    (x, y), (end_x, end_y) = layout.positions[:2]
    far = abs(x - end_x) + abs(y - end_y)
    ends = {"left": [{"type": "A"}, {"type": "Z"}], "right": None}
    return {"kind": "Distance", "text": f"dist(A, Z) = {far}", **ends, "op": "=", "offset": far}


def as_yaml(band: int, seed: int) -> str:
    level, difficulty = generate(band, seed)
    world, chance = level.worlds[0], Random(f"title/{band}/{seed}")
    written: Json = {
        "id": f"generated-{band}-{seed}",
        "title": f"The {pick(chance, _MOODS)} {pick(chance, _PLACES)}",
        "difficulty": band,
        "rooms": ", ".join(map(str, world.rooms)),
        "heroes": ", ".join(map(str, world.heroes)),
        "spells": ", ".join(map(str, world.spells)),
        "constraints": [each["text"] for each in level.constraints],
    }
    casts = [{"after": after, **cast_as_json(world, made)} for after, made in difficulty.casts]
    casts = [{name: value for name, value in each.items() if name != "kind"} for each in casts]
    lines = [
        f"# Measured: {difficulty.wins} of {SAMPLE} drawn layouts win; casts needed: {len(casts)}.",
        to_yaml({name: value for name, value in written.items() if value}, 2) + "solution:",
        "  layout:",
        *(f"    - {row}" for row in _rows(world, difficulty.layout)),
        *(f"  {line}" for line in to_yaml({"casts": casts}, 2).splitlines() if casts),
    ]
    return "\n".join(lines) + "\n"


def _rows(world: World, layout: Layout) -> list[str]:
    names = dict(zip(layout.positions, world.room_ids, strict=True))
    xs, ys = (range(min(each), max(each) + 1) for each in zip(*layout.positions, strict=True))
    return [" ".join(names.get((x, y), ".").ljust(3) for x in xs).rstrip() for y in reversed(ys)]
