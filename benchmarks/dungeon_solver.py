"""The solver on random levels and beside plain enumeration, and the generator."""

import argparse
import resource
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import mean, median

from lorewright.packs.dungeon.solving.generating import BANDS, generate
from lorewright.packs.dungeon.solving.solver import Solver
from lorewright_engine.dungeon import casting, conditions
from lorewright_engine.dungeon.board import Ground
from lorewright_engine.dungeon.tiles import ORIENTATIONS
from random_levels import enumerate_plainly, random_level

DEFAULT_BUDGET = 400_000


def solve(size: int, seed: int) -> tuple[bool | None, float]:
    start = time.process_time()
    verdict = Solver(random_level(Random(f"{size}/{seed}"), size), DEFAULT_BUDGET).solve()
    answer = True if verdict.solution else False if verdict.is_complete else None
    return answer, time.process_time() - start


def side_by_side(seed: int) -> tuple[float, float, float] | None:
    """Seconds for the solver, and for enumeration at one orientation and at all four."""
    answer, seconds = solve(5, seed)
    if answer is None:
        return None
    level, start, laps = random_level(Random(f"5/{seed}"), 5), time.process_time(), []
    for orientation in ORIENTATIONS:
        # Where this cap stops it, its time, and so the ratio, is a lower bound.
        plain = enumerate_plainly(level, 2 * DEFAULT_BUDGET, (orientation,))
        laps.append(time.process_time() - start)
        if plain not in (None, answer):
            sys.exit(f"the two disagree on seed {seed}")
        if plain:
            break
    return seconds, laps[0], laps[-1]


def generated(band: int, seed: int) -> tuple[float, int, str]:
    level, difficulty = generate(band, seed)
    run = difficulty.layout.run(Ground(level.worlds[0], 0))
    casting.play(run, difficulty.casts)
    verdicts = [conditions.verdict(level, difficulty.layout, [run], c) for c in level.constraints]
    if conditions.score(level, [run], verdicts) != conditions.WIN:
        sys.exit(f"band {band}, seed {seed} does not replay to a win")
    world = level.worlds[0]
    return (
        difficulty.share,
        len(difficulty.casts),
        str([*map(str, (*world.rooms, *world.heroes, *world.spells))]),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, default=20, help="of each size")
    parser.add_argument("--generated", type=int, default=100, help="of each band")
    # The solver was tuned on seeds below 200.
    parser.add_argument("--first-seed", type=int, default=1_000)
    parser.add_argument("--sizes", type=int, nargs="*", default=range(3, 10))
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.levels)
    with ProcessPoolExecutor(options.jobs) as pool:
        for band in BANDS if options.generated else ():
            made = pool.map(generated, [band] * options.generated, range(1, options.generated + 1))
            shares, casts, levels = zip(*made, strict=True)
            print(
                f"band {band}: all {len(levels)} replay to a win, {len(set(levels))} distinct;"
                f" {mean(shares):.1%} of layouts win, {mean(casts):.1f} casts",
                flush=True,
            )
        for size in options.sizes if seeds else ():
            answers, seconds = zip(*pool.map(solve, [size] * len(seeds), seeds), strict=True)
            counts = Counter(answers)
            print(
                f"{size} rooms: {counts[True]} proved, {counts[False]} refuted,"
                f" {counts[None]} unknown;"
                f" median {median(seconds):.2f} s, longest {max(seconds):.0f} s",
                flush=True,
            )
        times = [each for each in pool.map(side_by_side, seeds) if each]
        for column, name in ((2, "all orientations"), (1, "one orientation")) if times else ():
            total = sum(each[column] for each in times) / sum(each[0] for each in times)
            middle = median(each[column] / each[0] for each in times)
            print(
                f"5 rooms, {len(times)} decided, against plain enumeration of {name}:"
                f" {total:.1f} times as fast in total, {middle:.0f} at the median; target 20"
            )
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
