"""Finds the spells that a level can be won without."""

from dataclasses import replace
from random import Random

from lorewright.packs.dungeon.solving.judging import Judge
from lorewright_engine.dungeon import Layout, Level, Piece, State, conditions

# Each spell gets this share of the claim's budget, so not finding a way proves nothing.
_SHARE = 0.01
_A_LAYOUT = 600


def spare_spells(won: State, budget: int) -> list[str]:
    level, found = won.level, []
    assert level is not None and won.layout is not None
    unscored = conditions.unscored_worlds(level)
    for index, (world, run) in enumerate(zip(level.worlds, won.runs, strict=True)):
        unused = {each for n, each in enumerate(world.spells) if not run.spent >> n & 1}
        for spell in dict.fromkeys(world.spells) if index not in unscored else ():
            if spell in unused or can_do_without(
                level, index, spell, won.layout, int(budget * _SHARE)
            ):
                found.append(str(spell) + f" in {world.name}" * (len(level.worlds) > 1))
    return found


def can_do_without(level: Level, world: int, spell: Piece, known: Layout, budget: int) -> bool:
    """It tries a layout that is known to win, and then drawn ones."""
    others, worlds = list(level.worlds[world].spells), list(level.worlds)
    others.remove(spell)
    worlds[world] = replace(worlds[world], spells=others)
    judge, chance = Judge(replace(level, worlds=worlds)), Random(0)
    layout = known if not known.orientation else None
    while budget > 0 and judge.why_not is None:
        judged = judge.judge(layout, _A_LAYOUT) if layout else None
        if judged and judged.casts is not None and judged.is_complete:
            return True
        budget -= judged.states if judged else 1
        layout = judge.layouts.promising(chance)
    return False
