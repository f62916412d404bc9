"""Times `validate` on a generated campaign, beside its own read and schema stages."""

import argparse
import json
import sys
import tempfile
import time
from pathlib import Path

from generated_campaign import NODES, plant_faults, write_campaign
from lorewright.cli.memory import values_kept_until_exit
from lorewright.content import Content
from lorewright.pipeline.discover import discover
from lorewright.pipeline.expand import expand
from lorewright.pipeline.read import read
from lorewright.pipeline.run import run_project
from lorewright.pipeline.shape import shape
from lorewright.project.loading import load_project
from timing import LOREWRIGHT, measure, prepare, report, validate

TARGET_RATIO, TARGET_MEGABYTES = 10, 1_000


def time_stages(root: Path) -> None:
    """In a process of its own. Start-up is in neither figure, which would flatter the ratio."""
    with values_kept_until_exit():
        project = load_project(root)
        discovery = discover(project)
        start = time.perf_counter()
        content = Content(project)
        faults = expand(content, discovery, read(project, discovery)) + shape(content)
        middle = time.perf_counter()
        diagnostics = run_project(root).report.diagnostics
        end = time.perf_counter()
    if faults:
        sys.exit("the campaign does not fit its schemas")
    print(json.dumps([middle - start, end - middle, len(diagnostics)]))


def compare(title: str, root: Path, diagnostics: int, rounds: int) -> None:
    command = [sys.executable, __file__, "--stages", str(root)]
    timings = [json.loads(measure(command).output) for _ in range(rounds + 1)][1:]
    if any(found != diagnostics for *_, found in timings):
        sys.exit(f"expected {diagnostics} diagnostics, and got {timings[0][2]}")
    pairs = [(whole, stages) for stages, whole, _ in timings]
    report(f"{title}, against reading and checking schemas", pairs, TARGET_RATIO)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dialogues", type=int, default=500)
    parser.add_argument("--flags", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--stages", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.stages:
        time_stages(options.stages)
        return
    prepare()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        write_campaign(root, options.dialogues, options.flags, options.seed)
        size = f"{options.dialogues * NODES:,} nodes, {options.flags} flags"
        compare(f"{options.dialogues} dialogues, {size}, nothing unknown", root, 0, options.rounds)
        planted = plant_faults(root, options.dialogues)
        cost = measure(validate(root), 1)
        found = {each["rule"]: each["record"] for each in json.loads(cost.output)["diagnostics"]}
        if found != planted:
            sys.exit(f"planted {planted}, and found {found}")
        compare(f"with {' and '.join(planted)} planted, and found", root, 2, options.rounds)
        peak = cost.peak_bytes / 1e6
        print(f"peak memory of a validate: {peak:.0f} MB; target {TARGET_MEGABYTES:,}")
        proof = measure([LOREWRIGHT, "prove", str(root)], 1)
        print(f"prove: {proof.wall:.0f} s. {' '.join(proof.output.splitlines()[-2:])}")


if __name__ == "__main__":
    main()
