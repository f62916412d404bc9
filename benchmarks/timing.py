"""Runs whole processes for the benchmarks, and compares what they cost."""

import compileall
import os
import platform
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
LOREWRIGHT = str(Path(sys.executable).with_name("lorewright"))
Command = list[str]


class Cost(NamedTuple):
    wall: float
    # With that of its workers. It does not count the time spent waiting for other programs.
    cpu: float
    peak_bytes: int
    output: str


class Cap(NamedTuple):
    """What `ulimit -v` and `timeout` would set, without the time that it takes to start them."""

    memory_bytes: int = 4 << 30
    seconds: int = 600

    def impose(self) -> None:
        resource.setrlimit(resource.RLIMIT_AS, (self.memory_bytes, self.memory_bytes))
        signal.alarm(self.seconds)


def validate(root: Path) -> Command:
    return [LOREWRIGHT, "validate", str(root), "--strict", "--format", "json"]


def measure(command: Command, expected_status: int = 0, cap: Cap | None = None) -> Cost:
    """Ends the benchmark if the command gives another status."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        impose = (cap or Cap()).impose
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, stderr=errors, preexec_fn=impose)
        _, ending, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(ending)
        output.seek(0)
        errors.seek(0)
        if child.returncode != expected_status:
            said = (output.read(2_000) + errors.read(2_000)).decode(errors="replace")
            sys.exit(f"{' '.join(command[:5])} gave status {child.returncode}:\n{said}")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Cost(wall, usage.ru_utime + usage.ru_stime, peak, output.read().decode())


def report(
    title: str,
    pairs: Sequence[tuple[float, float]],
    target: float | None = None,
    unit: str = "s",
    at_least: bool = False,
) -> None:
    """The median of the ratios. Take each pair by turns, so that a busy moment slows both."""
    ratios = sorted(first / second for first, second in pairs)
    first, second = (statistics.median(column) for column in zip(*pairs, strict=True))
    ratio = statistics.median(ratios)
    line = f"{first:.3g} {unit} against {second:.3g} {unit}: {ratio:.2f} times"
    line += f" (from {ratios[0]:.2f} to {ratios[-1]:.2f})"
    if target is not None:
        is_met = ratio >= target if at_least else ratio <= target
        line += f"; target {'at least' if at_least else 'at most'} {target:g}, {verdict(is_met)}"
    print(f"{title}\n  {line}", flush=True)


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def prepare() -> None:
    # pip compiles what it installs, so the yardsticks have bytecode. A checkout may have none.
    for folder in ("validators", "engine", "site"):
        compileall.compile_dir(HERE.parent / folder, quiet=1)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
