"""Times `diff`, and `validate` with a long baseline, beside a plain `validate`."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from generated_project import RECORDS_PER_FILE, write_project
from validate_speed import LOREWRIGHT, Command, cpu_seconds, prepare, run, validate


def compare(title: str, ours: Command, yardstick: Command, status: int, rounds: int) -> None:
    pairs = [(cpu_seconds(ours, 0), cpu_seconds(yardstick, status)) for _ in range(rounds)]
    mine, theirs = (statistics.median(column) for column in zip(*pairs, strict=True))
    ratio = statistics.median(mine / theirs for mine, theirs in pairs)
    print(f"{title}\n  {mine:.2f} s against {theirs:.2f} s of CPU: {ratio:.1f} times")


def commit(root: Path) -> None:
    git = ["git", "-C", str(root), "-c", "user.name=a", "-c", "user.email=a@example.com"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "base"]):
        subprocess.run([*git, *arguments], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=1_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    prepare()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "project")
        write_project(root, options.files)
        commit(root)
        files = sorted((root / "spells").iterdir())
        files[0].write_bytes(files[0].read_bytes().replace(b"instant: false", b"instant: true", 1))
        diff = [LOREWRIGHT, "diff", str(root), "--base", "HEAD", "--format", "json"]
        if len(json.loads(run(diff, 0)[1])["changed"]) != 1:
            sys.exit("diff did not find the one change")
        title = f"diff of one edit among {options.files * RECORDS_PER_FILE:,} records"
        compare(f"{title}, against validate", diff, validate(root), 0, options.rounds)
        for file in files:
            file.write_bytes(file.read_bytes().replace(b"upgradesTo: spell-", b"upgradesTo: x-"))
        report = json.loads(run([*validate(root), "--write-baseline"], 0)[1])
        title = f"validate with {report['summary']['baselined']:,} in its baseline, against without"
        compare(title, validate(root), [*validate(root), "--no-baseline"], 1, options.rounds)


if __name__ == "__main__":
    main()
