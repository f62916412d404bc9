"""Whose turn it is, and when a run is over."""

from lorewright_engine.dungeon import moving, planning
from lorewright_engine.dungeon.heroes import decide
from lorewright_engine.dungeon.model import UnsupportedError
from lorewright_engine.dungeon.state import CLEARED, IDLE, RUNNING, UNSUPPORTED, WAITING_ROOM, Run

MOST_ACTIONS = 10_000
_MOVES = {planning.WALK: moving.walk, planning.FIRE: moving.fire, planning.SHOVE: moving.shove}


def is_paused(run: Run) -> bool:
    """It is a sleeper's turn, so nothing happens until a cast wakes them."""
    return (number := run.active) is not None and run.heroes[number].is_asleep


def act(run: Run) -> None:
    """One action. The run is going on, and is not paused."""
    number = run.active or 0
    hero = run.heroes[number]
    run.actions += 1
    try:
        if hero.cell == WAITING_ROOM:
            moving.spawn(run, number)
        elif move := decide(run, hero):
            _MOVES[move.sort](run, number, move.direction)
        else:
            hero.is_stuck = True
            run.tell("HeroStuck", hero=number)
    except UnsupportedError as error:
        run.end(UNSUPPORTED, str(error))
    settle(run)


def settle(run: Run) -> None:
    """After an action or a cast, stuck heroes think again. That is not an action."""
    if run.status != RUNNING:
        return
    if len(run.deaths) == len(run.heroes):
        run.end(CLEARED)
        return
    try:
        for number, hero in enumerate(run.heroes):
            if hero.is_stuck and hero.is_alive and (hero.cell == WAITING_ROOM or decide(run, hero)):
                hero.is_stuck = False
                run.tell("HeroFreed", hero=number)
    except UnsupportedError as error:
        run.end(UNSUPPORTED, str(error))
    if run.active is None:
        run.end(IDLE, "every survivor is stuck")
    elif run.actions >= MOST_ACTIONS:
        run.end(IDLE, f"{MOST_ACTIONS:,} actions have passed")


def play_out(run: Run) -> None:
    """To the end, with no more casts."""
    while run.status == RUNNING and not is_paused(run):
        act(run)
    run.end(IDLE, "a sleeper blocks the way")
