"""Runs `validate` on a project past each limit, and on others just under one, in 1 GB of memory.

Usage: python benchmarks/limits.py [WORDS]. With WORDS, only the cases whose name has them.
It needs a system that can cap a process's memory, such as Linux.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from limit_cases import AWKWARD, PAST, UNDER, Files

# As `ulimit -v 1000000`.
_MEMORY = 1_000_000 * 1024
_MOST_SECONDS = 60


def _cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (_MOST_SECONDS, _MOST_SECONDS))


def _write(root: Path, files: Files) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_bytes(text.encode())


def _validate(root: Path) -> tuple[str, Counter[str] | None]:
    """The figures of the run, and its rules. A run that died has none."""
    command = [sys.executable, "-m", "lorewright", "validate", "--format", "json"]
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, preexec_fn=_cap)
    assert process.stdout is not None
    with process.stdout:
        output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    figures = (
        f"{time.perf_counter() - started:6.2f} {usage.ru_utime + usage.ru_stime:6.2f}"
        f" {usage.ru_maxrss // 1024:5} {process.returncode:5}"
    )
    if not output:
        return figures, None
    return figures, Counter(each["rule"] for each in json.loads(output)["diagnostics"])


def main() -> None:
    wanted = " ".join(sys.argv[1:])
    misses = 0
    for title, cases in {"Past a limit": PAST, "Awkward": AWKWARD, "Just under": UNDER}.items():
        print(f"\n{title:<40} wall s  CPU s   MiB  exit  rules")
        for name, make in cases.items():
            if wanted not in f"{title}: {name}":
                continue
            with tempfile.TemporaryDirectory() as folder:
                # A child's peak starts at its parent's, so the files are made in another child.
                if (writer := os.fork()) == 0:
                    _write(Path(folder), make())
                    os._exit(0)
                os.waitpid(writer, 0)
                figures, rules = _validate(Path(folder))
            is_miss = rules is None or ("limit" in rules) != (cases is PAST)
            misses += is_miss
            said = ", ".join(f"{n} {rule}" for rule, n in (rules or {}).items()) or "none"
            print(f"{name:<40} {figures}  {said}{'  UNEXPECTED' * is_miss}", flush=True)
    sys.exit(1 if misses else 0)


if __name__ == "__main__":
    main()
