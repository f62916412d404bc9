"""Times `lorewright init` on a bare folder beside a `validate` of the same records."""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from generated_project import RECORDS_PER_FILE, write_project
from timing import LOREWRIGHT, measure, prepare, validate

TARGET = 10


def init(bare: Path) -> float:
    (bare / "lorewright.yaml").unlink(missing_ok=True)
    shutil.rmtree(bare / "schemas", ignore_errors=True)
    return measure([LOREWRIGHT, "init", str(bare)]).cpu


def check_what_was_inferred(bare: Path, records: int) -> None:
    """A fast run proves nothing unless the project that it wrote sees faults."""
    if json.loads(measure(validate(bare)).output)["summary"]["records"] != records:
        sys.exit("the project that init wrote does not hold every record")
    last = max((bare / "spells").iterdir())
    text = last.read_text(encoding="utf-8").replace("instant: false", "instant: no", 1)
    last.write_text(text.replace(" spell: spell-", " spell: spel-", 1), encoding="utf-8")
    found = [each["rule"] for each in json.loads(measure(validate(bare), 1).output)["diagnostics"]]
    if sorted(found) != ["schema", "unknown-reference"]:
        sys.exit(f"validate reported {found} for the two planted faults")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=1_000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    prepare()
    with tempfile.TemporaryDirectory() as scratch:
        declared, bare = Path(scratch, "declared"), Path(scratch, "bare")
        write_project(declared, options.files)
        shutil.copytree(declared / "spells", bare / "spells")
        rounds = [
            (init(bare), measure(validate(declared)).cpu, measure(validate(bare)).cpu)
            for _ in range(options.rounds)
        ]
        check_what_was_inferred(bare, options.files * RECORDS_PER_FILE)
    inits, *yardsticks = zip(*rounds, strict=True)
    print(f"init of {options.files * RECORDS_PER_FILE:,} records: {statistics.median(inits):.2f} s")
    for title, times in zip(("the generator's", "init's"), yardsticks, strict=True):
        ratio = statistics.median(mine / theirs for mine, theirs in zip(inits, times, strict=True))
        print(
            f"  validate with {title} project file: {statistics.median(times):.2f} s;"
            f" {ratio:.1f} times; target {TARGET}, {'met' if ratio <= TARGET else 'MISSED'}"
        )


if __name__ == "__main__":
    main()
