"""Times `diff`, and `validate` with a long baseline, beside a plain `validate`."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from generated_project import RECORDS_PER_FILE, write_project
from timing import LOREWRIGHT, Command, measure, prepare, report, validate


def compare(title: str, ours: Command, yardstick: Command, status: int, rounds: int) -> None:
    pairs = [(measure(ours).cpu, measure(yardstick, status).cpu) for _ in range(rounds)]
    report(f"{title} (CPU time)", pairs)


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
        if len(json.loads(measure(diff).output)["changed"]) != 1:
            sys.exit("diff did not find the one change")
        title = f"diff of one edit among {options.files * RECORDS_PER_FILE:,} records"
        compare(f"{title}, against validate", diff, validate(root), 0, options.rounds)
        for file in files:
            file.write_bytes(file.read_bytes().replace(b"upgradesTo: spell-", b"upgradesTo: x-"))
        said = json.loads(measure([*validate(root), "--write-baseline"]).output)
        title = f"validate with {said['summary']['baselined']:,} in its baseline, against without"
        compare(title, validate(root), [*validate(root), "--no-baseline"], 1, options.rounds)


if __name__ == "__main__":
    main()
