"""Games a second for each policy, the cost of copying a state, scaling over cores, and memory."""

import argparse
import copy
import statistics
import sys
import time
import timeit
from pathlib import Path

from lorewright.pipeline.emit import compiled
from lorewright.pipeline.run import run_project
from lorewright.playing.catalogue import Catalogue, Subject, first_setups
from lorewright.playing.simulating import Player, simulate
from lorewright.playing.workers import Workers
from timing import HERE, LOREWRIGHT, Command, measure, prepare

GAMES = {"random": 3_000, "heuristic": 1_000, "lookahead": 200}


def policies(catalogue: Catalogue, subjects: list[Subject]) -> None:
    print("In one process, with every action checked and every event counted:")
    with Workers(catalogue, 1) as workers:
        for policy, games in GAMES.items():
            for subject in subjects:
                start = time.perf_counter()
                result = simulate(workers, Player(subject, policy), range(1, games + 1))
                rate = games / (time.perf_counter() - start)
                low, high = result.interval
                print(
                    f"  {policy:<10} {subject.id:<16} {rate:>6,.0f} games a second; won"
                    f" {result.wins / games:.1%} of {games:,} ({low:.1%} to {high:.1%})"
                )


def copying(catalogue: Catalogue, subject: Subject) -> None:
    """Content is shared by both sorts of copy, so `deepcopy` is not charged for it."""
    state, _ = catalogue.table(subject).engine.start(1)
    ours = min(timeit.repeat(state.copy, number=20_000, repeat=5)) / 20_000
    theirs = min(timeit.repeat(lambda: copy.deepcopy(state), number=200, repeat=5)) / 200
    print(
        f"Copying a state: {ours * 1e6:.1f} microseconds against deepcopy's {theirs * 1e6:.0f}:"
        f" {theirs / ours:.0f} times as fast; target 30"
    )


def scaling(command: Command) -> None:
    ratios = []
    for _ in range(3):
        alone, shared = (measure([*command, "--games", "4000", "--jobs", jobs]) for jobs in "12")
        if alone.output != shared.output:
            sys.exit("--jobs changed the result")
        ratios.append(alone.wall / shared.wall)
    spread = f"from {min(ratios):.2f} to {max(ratios):.2f}"
    print(f"--jobs 2 against 1: {statistics.median(ratios):.2f} ({spread}); target 1.7")


def memory(command: Command) -> None:
    peaks = []
    for games in ("2000", "40000"):
        arguments = [*command, "--policy", "random", "--games", games, "--jobs", "1"]
        peaks.append(measure(arguments).peak_bytes)
    print(f"Peak memory at 40,000 games against 2,000: {peaks[1] / peaks[0]:.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", nargs="?", type=Path, default=HERE.parent)
    parser.add_argument("--policies-only", action="store_true")
    options = parser.parse_args()
    prepare()
    catalogue = Catalogue(compiled(run_project(options.project)))
    subjects = [each for each in first_setups(catalogue.subjects()) if each.kind == "world"]
    command = [LOREWRIGHT, "simulate", str(options.project), "--only", subjects[0].record]
    if not options.policies_only:
        # First, since a child's peak memory starts from the size of this process.
        memory(command)
        scaling(command)
        copying(catalogue, subjects[0])
    policies(catalogue, subjects)


if __name__ == "__main__":
    main()
