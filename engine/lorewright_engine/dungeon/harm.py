"""Changes of HP, and death."""

from math import isfinite

from lorewright_engine.dungeon.state import Run
from lorewright_engine.dungeon.tiles import CELLS

# HP is rounded, so that five times 0.2 is 1.
DECIMALS = 9


def hurt(run: Run, number: int, amount: float, cause: str) -> None:
    """A negative amount heals. Either wakes a sleeper."""
    hero = run.heroes[number]
    if not amount or hero.died_with is not None:
        return
    # What takes all of an endless HP leaves 0 too.
    hero.hp = 0 if amount == hero.hp else round(hero.hp - amount, DECIMALS)
    hero.is_asleep = False
    if run.log is not None:
        run.tell("HpChanged", hero=number, by=_in_json(-amount), hp=_in_json(hero.hp), cause=cause)
    if hero.hp <= 0:
        hero.died_with = len(hero.purse)
        run.deaths += (number,)
        # One who dies in the waiting room has no room to leave their gold in.
        if hero.purse and hero.cell >= 0:
            add_coins(run, hero.cell // CELLS, len(hero.purse))
            hero.purse = ()
        run.tell("HeroDied", hero=number, hp=_in_json(hero.hp), coins=hero.died_with, cause=cause)


def _in_json(amount: float) -> float | str:
    return amount if isfinite(amount) else str(amount)


def add_coins(run: Run, slot: int, count: int) -> None:
    run.piles = (*run.piles[:slot], run.piles[slot] + count, *run.piles[slot + 1 :])
