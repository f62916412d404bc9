"""Measures how hard a level is."""

from random import Random
from typing import NamedTuple

from lorewright.packs.dungeon.solving.judging import Judge
from lorewright.packs.dungeon.solving.shapes import pick, shapes, shuffled
from lorewright_engine.dungeon import Layout, Level, casting
from lorewright_engine.dungeon.board import Ground
from lorewright_engine.dungeon.casting import Casts

SAMPLE = 400
_A_LAYOUT = 3_000
# Of the layouts that win, so many are searched again for their fewest casts.
_LOOKED_AT = 8


class Difficulty(NamedTuple):
    # Of SAMPLE layouts drawn evenly from all that the gate allows.
    wins: int
    # The win with the fewest casts that was found.
    layout: Layout
    casts: Casts

    @property
    def share(self) -> float:
        return self.wins / SAMPLE


def measure(level: Level, known: Layout, most_wins: int = SAMPLE) -> Difficulty | None:
    """For one world with no condition on deaths. None if it has too many wins, or is unsettled."""
    judge, chance = Judge(level), Random(0)
    size = judge.layouts.size
    winning = [known]
    for _ in range(SAMPLE):
        layout = judge.layouts.checked(
            pick(chance, shapes(size)), shuffled(chance, list(range(size))), known.main
        )
        if layout:
            judged = judge.judge(layout, _A_LAYOUT)
            winning += [layout] * (judged.casts is not None)
            if not judged.is_complete or len(winning) - 1 > most_wins:
                return None
    ground = Ground(level.worlds[0], 0)
    fewest = [
        (each, casting.search(each.run(ground), _A_LAYOUT).casts) for each in winning[:_LOOKED_AT]
    ]
    found = [(layout, casts) for layout, casts in fewest if casts is not None]
    if not found or judge.judge(known, _A_LAYOUT).casts is None:
        return None
    return Difficulty(len(winning) - 1, *min(found, key=lambda each: len(each[1])))
