"""A sweep of 9 values at 2,000 dives each, beside `validate` on one project, and its memory."""

import argparse
import csv
import statistics
import sys
from pathlib import Path

from timing import HERE, LOREWRIGHT, Cost, measure, prepare, report, validate

SWEEP = "dive.depthBonusPerFloor=0.1:0.5:0.05"
VALUES, DIVES, TARGET = 9, 2_000, 20
# A `validate` is short, so several are timed on each side of a sweep.
VALIDATES = 3


def sweep(project: Path, dives: int, jobs: int) -> Cost:
    options = ["--sweep", SWEEP, "--games", str(dives), "--jobs", str(jobs), "--format", "csv"]
    cost = measure([LOREWRIGHT, "simulate", str(project), *options])
    rows = list(csv.DictReader(cost.output.splitlines()))
    means = [float(row["meanBanked"]) for row in rows]
    if [int(row["games"]) for row in rows] != [dives] * VALUES or means != sorted(set(means)):
        sys.exit("the sweep did not play every dive, or the bonus did not raise what they banked")
    return cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", nargs="?", type=Path, default=HERE.parent)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    prepare()
    project = options.project
    print(f"{VALUES} values at {DIVES:,} dives each, against `validate`; target {TARGET} times")
    for jobs, title, clock in (
        (1, "one process, CPU time", "cpu"),
        (0, "all cores, wall time", "wall"),
    ):
        pairs = []
        for _ in range(options.rounds):
            beside = [measure(validate(project)) for _ in range(VALIDATES)]
            cost = sweep(project, DIVES, jobs)
            beside += [measure(validate(project)) for _ in range(VALIDATES)]
            pairs.append(
                (getattr(cost, clock), statistics.median(getattr(c, clock) for c in beside))
            )
        report(title, pairs, TARGET)
    few, many = (sweep(project, dives, 1).peak_bytes for dives in (DIVES // 10, DIVES * 2))
    print(
        f"Peak memory at {DIVES * 2:,} dives a value against {DIVES // 10}: {many / few:.2f} times"
    )


if __name__ == "__main__":
    main()
