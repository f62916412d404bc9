"""What is shown at each stage of a level: picking, building, the run, and the score."""

from collections.abc import Collection, Iterator
from typing import TypeAlias

from lorewright.api import plural
from lorewright.packs.dungeon.playing.briefing import CONDITIONS, pick_in_words, room_in_words
from lorewright.packs.dungeon.playing.drawing import ARROWS, draw
from lorewright.packs.dungeon.playing.narration import ending_in_words
from lorewright_engine.dungeon import DungeonGame, Level, State, World, conditions, scheduler
from lorewright_engine.dungeon.board import Ground
from lorewright_engine.dungeon.layout import layout_of, placement_faults
from lorewright_engine.dungeon.model import in_notation
from lorewright_engine.dungeon.planning import MECHANICS_ORDER, STANDARD_ORDER
from lorewright_engine.dungeon.state import CLEARED, RUNNING, WAITING_ROOM, Run
from lorewright_engine.dungeon.tiles import CELLS, DIRECTIONS
from lorewright_engine.face import Json

# Each with its style.
Lines: TypeAlias = Iterator[tuple[str, str]]

_SCORES = {
    conditions.WIN: ("You win: Zorg is safe.", "good"),
    conditions.LOSS: ("You lose: a hero reached Zorg.", "error"),
    conditions.UNRESOLVED: ("Unresolved: a hero lives, or a constraint did not hold.", "warning"),
}


def picking(game: DungeonGame, state: State) -> Lines:
    for name, pick in game.picks.items():
        if name not in state.picks:
            yield f"Pick {name}: {pick_in_words(pick)}", "strong"
    yield 'Type "pick", then what you choose.', ""


def building(level: Level, state: State) -> Lines:
    world = level.worlds[0]
    names = world.room_ids
    shown = {names.index(room): at for room, at in state.placed.items()}
    main = next((slot for slot in shown if world.rooms[slot].type == "A"), -1)
    # Only the cells of this run are read, so any positions will do.
    run = Run(Ground(world, state.orientation), tuple((n, 0) for n in range(len(names))), main)
    yield _orientation(world, run.ground.turns), "frame"
    yield from ((line, "") for line in draw(run, shown))
    if left := [room_in_words(world, slot) for slot in range(len(names)) if slot not in shown]:
        yield f"To place: {', '.join(left)}", "strong"
        yield from [('Type "place ROOM X Y", such as "place a 0 0".', "")] * (not shown)
    elif faults := gate_faults(world, state):
        yield from ((line, "warning") for line in faults)
    else:
        layout = layout_of(world, state.placements)
        for name, noun in CONDITIONS.items():
            for each in getattr(level, name):
                if each["kind"] in conditions.OF_DISTANCE:
                    yield _verdict(noun, each, conditions.verdict(level, layout, (), each))
        yield 'Every room is placed. Type "start" to let the heroes in.', "strong"


def gate_faults(world: World, state: State, main: str | None = None) -> list[str]:
    faults = [f"  - {each.message}" for each in placement_faults(world, state.placements, main)]
    return ["The heroes cannot be let in yet:", *faults] if faults else []


def running(run: Run, path: Collection[int] = ()) -> Lines:
    world = run.ground.world
    yield f"World {world.name}, after {plural(run.actions, 'action')}", "strong"
    yield _orientation(world, run.ground.turns), "frame"
    yield from ((line, "") for line in draw(run, dict(enumerate(run.positions)), path))
    yield from ((hero_in_words(run, number), "") for number in range(len(run.heroes)))
    if world.spells:
        left = [f"[{n}] {spell}" for n, spell in enumerate(world.spells) if not run.spent >> n & 1]
        yield f"Spells left: {', '.join(left) or 'none'}", ""


def advice(run: Run) -> Lines:
    if scheduler.is_paused(run):
        yield f'Hero {run.active} sleeps, and holds up the rest: cast, or type "finish".', "warning"
    elif not run.actions:
        yield 'Type "step", "next" or "finish".', ""


def score(level: Level, state: State, result: Json) -> Lines:
    unscored = conditions.unscored_worlds(level)
    for index, run in enumerate(state.runs):
        told = f"World {run.ground.world.name}: {ending_in_words(run.status, run.reason)}"
        if index in unscored:
            yield f"{told} (it is not scored)", ""
        else:
            yield told, "good" if run.status == CLEARED else "warning"
    for name, noun in CONDITIONS.items():
        for each, verdict in zip(getattr(level, name), result[name], strict=True):
            yield _verdict(noun, each, verdict)
    yield _SCORES[result["score"]]


def _verdict(noun: str, condition: Json, verdict: str) -> tuple[str, str]:
    style = "good" if verdict == conditions.HELD else "warning"
    return f"{noun} {verdict}: {condition['text']}", style


def _orientation(world: World, turns: int) -> str:
    def order(directions: tuple[int, ...]) -> str:
        return ", ".join(DIRECTIONS[(each + turns) % 4] for each in directions)

    has_mechanic = any(hero.type == "Mechanic" for hero in world.heroes)
    mechanics = f" (Mechanics: {order(MECHANICS_ORDER)})" * has_mechanic
    return (
        f"Orientation {90 * turns} ({ARROWS[turns]}). Ties go {order(STANDARD_ORDER)}{mechanics}."
    )


def hero_in_words(run: Run, number: int) -> str:
    hero, names = run.heroes[number], run.ground.room_ids
    where = "the waiting room" if hero.cell == WAITING_ROOM else names[hero.cell // CELLS]
    facts = [f"{in_notation(hero.hp)} HP", f"{'dead ' * (not hero.is_alive)}in {where}"]
    if hero.is_alive:
        shoves = [f"{names[slot]} x{in_notation(n)}" for slot, n in enumerate(hero.shoves) if n]
        notes = {
            plural(len(hero.purse), "coin"): hero.purse,
            f"{plural(hero.shots, 'shot')} left": "shots" in hero.piece.values,
            f"can shove {' '.join(shoves)}": shoves,
            "asleep": hero.is_asleep,
            "stuck": hero.is_stuck,
            "active": number == run.active and run.status == RUNNING,
        }
        facts += [note for note, applies in notes.items() if applies]
    return f"Hero {number}, {hero.piece}: {', '.join(facts)}"
