"""Times whole `lorewright validate` processes beside their yardsticks, and prints the ratios."""

import argparse
import json
import random
import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from generated_project import RECORDS_PER_FILE, schema, write_project
from timing import HERE, LOREWRIGHT, Command, Cost, measure, prepare, report, validate, verdict

CHECK_JSONSCHEMA = Path(sys.executable).with_name("check-jsonschema")
MOST_BYTES = 1_500_000_000


class Slip(NamedTuple):
    rule: str
    right: str
    wrong: str


SCHEMA_SLIP = Slip("schema", "instant: false", "instant: no")
SLIPS = [
    SCHEMA_SLIP,
    Slip("unknown-reference", "upgradesTo: spell-", "upgradesTo: spel-"),
    Slip("too-dear", "cost: ", "cost: 10"),
    Slip("yaml-syntax", "common]", "common"),
    Slip("duplicate-key", "  instant: false\n", "  instant: false\n  instant: true\n"),
]


def floor(root: Path) -> Command:
    return [sys.executable, str(HERE / "floor.py"), str(root)]


def check_jsonschema(root: Path) -> Command:
    """It checks whole files, so its schema is that of a list of records."""
    record = schema()
    listed = root.with_suffix(".schema.json")
    whole = {"$defs": record.pop("$defs"), "type": "array", "items": record}
    listed.write_text(json.dumps(whole), encoding="utf-8")
    return [str(CHECK_JSONSCHEMA), "--schemafile", str(listed), *map(str, files_of(root))]


def files_of(root: Path) -> list[Path]:
    return sorted((root / "spells").iterdir())


def with_slips(clean: Path, slip: Slip, files: int) -> Path:
    """A copy in which each of the last files has the slip, in a record chosen at random."""
    root = Path(shutil.copytree(clean, clean.with_name(f"{clean.name}-{slip.rule}-{files}")))
    chance = random.Random(1)
    for path in files_of(root)[-files:]:
        parts = path.read_text(encoding="utf-8").split(slip.right)
        cut = chance.randrange(1, len(parts))
        text = slip.right.join(parts[:cut]) + slip.wrong + slip.right.join(parts[cut:])
        path.write_text(text, encoding="utf-8")
    return root


def require_found(root: Path, rules: list[str], records: int | None = None) -> None:
    """A fast run proves nothing unless the same tool would have seen a fault."""
    said = json.loads(measure(validate(root), int(bool(rules))).output)
    found = [each["rule"] for each in said["diagnostics"]]
    if found != rules or records not in (None, said["summary"]["records"]):
        sys.exit(f"in {root.name}, validate found {sorted(set(found))}: {said['summary']}")


def by_turns(
    first: Command, second: Command, rounds: int, status: int = 0
) -> list[tuple[Cost, Cost]]:
    return [(measure(first, status), measure(second)) for _ in range(rounds)]


def report_times(title: str, pairs: list[tuple[Cost, Cost]], target: float) -> None:
    report(title, [(first.wall, second.wall) for first, second in pairs], target)


def beside_peers(clean: Path, size: str, rounds: int) -> None:
    faulty = with_slips(clean, SCHEMA_SLIP, 1)
    require_found(faulty, ["schema"])
    measure(floor(faulty), 1)
    report_times(f"{size}, against floor.py", by_turns(validate(clean), floor(clean), rounds), 2)
    if not CHECK_JSONSCHEMA.exists():
        print("check-jsonschema is not installed, so it was NOT MEASURED: run `make bench`")
        return
    if files_of(faulty)[-1].name not in measure(check_jsonschema(faulty), 1).output:
        sys.exit("check-jsonschema did not name the faulty file")
    pairs = by_turns(check_jsonschema(clean), validate(clean), max(1, rounds // 5))
    times = [(theirs.wall, ours.wall) for theirs, ours in pairs]
    report("check-jsonschema, against validate", times, 35, at_least=True)


def with_faults(clean: Path, files: int, rounds: int) -> None:
    for slip in SLIPS:
        faulty = with_slips(clean, slip, files)
        require_found(faulty, [slip.rule] * files)
        pairs = by_turns(validate(faulty), validate(clean), rounds, status=1)
        report_times(f"one `{slip.rule}` in each file, against the clean run", pairs, 5)


def at_ten_times(clean: Path, files: int, rounds: int) -> None:
    large = clean.with_name("large")
    write_project(large, 10 * files, with_rules=True)
    require_found(with_slips(large, SCHEMA_SLIP, 1), ["schema"], 10 * files * RECORDS_PER_FILE)
    pairs = by_turns(validate(large), validate(clean), rounds)
    report_times("ten times the size: time", pairs, 11)
    peaks = [(many.peak_bytes / 1e6, few.peak_bytes / 1e6) for many, few in pairs]
    report("ten times the size: peak memory", peaks, 11, "MB")
    print(f"  under 1.5 GB: {verdict(all(many.peak_bytes < MOST_BYTES for many, _ in pairs))}")


def starting_up(rounds: int) -> None:
    import_click = [sys.executable, "-c", "import click"]
    for title, command, target in (
        ("validate on this repository", validate(HERE.parent), 8),
        ("--help", [LOREWRIGHT, "--help"], 1.5),
    ):
        report_times(
            f"{title}, against `import click`", by_turns(command, import_click, rounds), target
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=1_000)
    parser.add_argument("--rounds", type=int, default=15, help="slow rows take fewer")
    options = parser.parse_args()
    files, rounds = options.files, options.rounds
    prepare()
    with tempfile.TemporaryDirectory() as scratch:
        clean = Path(scratch, "clean")
        write_project(clean, files, with_rules=True)
        require_found(clean, [], files * RECORDS_PER_FILE)
        megabytes = sum(path.stat().st_size for path in files_of(clean)) / 1e6
        size = f"{files:,} files, {files * RECORDS_PER_FILE:,} records, {megabytes:.1f} MB"
        beside_peers(clean, size, rounds)
        with_faults(clean, files, max(1, rounds // 3))
        at_ten_times(clean, files, max(1, rounds // 3))
    starting_up(rounds)


if __name__ == "__main__":
    main()
