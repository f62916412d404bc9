"""Times whole `lorewright validate` processes beside their yardsticks, and prints the ratios."""

import argparse
import compileall
import json
import os
import platform
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from generated_project import RECORDS_PER_FILE, write_project

HERE = Path(__file__).resolve().parent
LOREWRIGHT = str(Path(sys.executable).with_name("lorewright"))
Command = list[str]


def validate(root: Path) -> Command:
    return [LOREWRIGHT, "validate", str(root), "--strict", "--format", "json"]


def floor(root: Path) -> Command:
    return [sys.executable, str(HERE / "floor.py"), str(root)]


def run(command: Command, expected_status: int) -> tuple[float, bytes]:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=False)
    elapsed = time.perf_counter() - start
    if done.returncode != expected_status:
        sys.exit(f"{' '.join(command)} gave status {done.returncode}:\n{done.stderr.decode()}")
    return elapsed, done.stdout


def cpu_seconds(command: Command, expected_status: int = 0) -> float:
    """Unlike the clock's, it does not count the time spent waiting for other programs."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(command, expected_status)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(title: str, ours: Command, yardstick: Command, target: float, rounds: int) -> None:
    """The two take turns, so that a busy moment on the machine slows both."""
    pairs = [(run(ours, 0)[0], run(yardstick, 0)[0]) for _ in range(rounds + 1)][1:]
    ratios = sorted(mine / theirs for mine, theirs in pairs)
    mine, theirs = (statistics.median(column) for column in zip(*pairs, strict=True))
    ratio = statistics.median(ratios)
    print(
        f"{title}\n  {mine:.3f} s against {theirs:.3f} s: {ratio:.2f} times"
        f" (from {ratios[0]:.2f} to {ratios[-1]:.2f}); target {target:g},"
        f" {'met' if ratio <= target else 'MISSED'}"
    )


def check_that_faults_are_found(clean: Path, faulty: Path, files: int) -> None:
    """A fast run proves nothing unless the same tools would have seen a fault."""
    summary = json.loads(run(validate(clean), 0)[1])["summary"]
    if summary["records"] != files * RECORDS_PER_FILE:
        sys.exit(f"validate read {summary['records']} records")
    shutil.copytree(clean, faulty)
    last = max((faulty / "spells").iterdir())
    text = last.read_text(encoding="utf-8").replace("instant: false", "instant: no", 1)
    last.write_text(text.replace("upgradesTo: spell-", "upgradesTo: spel-", 1), encoding="utf-8")
    run(floor(faulty), 1)
    found = [each["rule"] for each in json.loads(run(validate(faulty), 1)[1])["diagnostics"]]
    if found != ["schema", "unknown-reference"]:
        sys.exit(f"validate reported {found} for the two planted faults")


def prepare() -> None:
    # pip compiles what it installs, so the yardsticks have bytecode. A checkout may have none.
    for folder in ("validators", "engine"):
        compileall.compile_dir(HERE.parent / folder, quiet=1)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=1_000)
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    prepare()
    with tempfile.TemporaryDirectory() as scratch:
        clean = Path(scratch, "clean")
        write_project(clean, options.files)
        check_that_faults_are_found(clean, Path(scratch, "faulty"), options.files)
        size = sum(path.stat().st_size for path in (clean / "spells").iterdir())
        title = (
            f"{options.files:,} files, {options.files * RECORDS_PER_FILE:,} records,"
            f" {size / 1e6:.1f} MB, against benchmarks/floor.py"
        )
        compare(title, validate(clean), floor(clean), 3, options.rounds)
    import_click = [sys.executable, "-c", "import click"]
    title = 'content/, against python -c "import click"'
    compare(title, validate(HERE.parent), import_click, 10, options.rounds)


if __name__ == "__main__":
    main()
