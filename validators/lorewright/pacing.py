"""One time limit for all that a project may make slow: its schemas, selectors and patterns.

Each check has time in proportion to the value that it is given. What checks take beyond that
comes out of one reserve, so many slow checks run out as surely as a single endless one.
"""

from __future__ import annotations

import json
from time import perf_counter, thread_time

from lorewright import limits
from lorewright.faults import Fault, Place, ProjectError
from lorewright.values import Value

# What any check may take, so that a quick one need not have its value measured.
_FREE_SECONDS = 0.001
# The most that `_slowness` measures, under load, on the machine for which the limits were set.
_USUAL_SECONDS = 0.00015
# JSON escapes this character in text, so counting it counts values.
_BETWEEN_VALUES = "\x01"


class TooSlowError(ProjectError):
    """It ends the run: the same check would be as slow over the next record."""

    def __init__(self, place: Place, what: str, hint: str, value: Value, excess: str = "") -> None:
        excess = excess or f"takes too long, by more than {limits.SLOW_SECONDS:g} s"
        super().__init__([Fault(place, f"{what} {excess}", hint, rule="limit", fatal=True)])
        # What was being checked, and the part of it that the check had come to.
        self.value = self.part = value


def size_of(value: Value) -> tuple[int, int]:
    """About how many values and characters there are in it."""
    text = json.dumps(value, ensure_ascii=False, separators=(_BETWEEN_VALUES, ":"))
    return text.count(_BETWEEN_VALUES) + 1, len(text)


def _slowness() -> float:
    """How many times as long Python takes here: on a slow machine, or under a tracer."""

    def step(number: int) -> int:
        return number + 1

    def once() -> float:
        started, number = perf_counter(), 0
        while number < 2_000:
            number = step(number)
        return perf_counter() - started

    # The quickest is one that no other program interrupted.
    return max(1, min(once() for _ in range(5)) / _USUAL_SECONDS)


class Stopwatch:
    """Times one check, in processor time, which other programs do not lengthen."""

    _reserve = limits.SLOW_SECONDS
    # Seconds count for less by this factor. It is measured when time first runs short.
    _slowness: float | None = None

    def __init__(self, value: Value, seconds_per_value: float) -> None:
        self._value = value
        self._seconds_per_value = seconds_per_value
        self._allowed = _FREE_SECONDS
        self._is_measured = False
        self._started = thread_time()
        self._next_look = self._free_until = perf_counter() + _FREE_SECONDS

    @staticmethod
    def refill() -> None:
        """Each run compiles its schemas, so many runs of one process would empty the reserve."""
        Stopwatch._reserve = limits.SLOW_SECONDS

    def left(self) -> float:
        """Raises TimeoutError when no time is left."""
        spent = thread_time() - self._started
        # Not by `spent`: where that clock is coarse, most checks would seem to need no allowance,
        # and the few that meet a tick would pay for all.
        if not self._is_measured and perf_counter() > self._free_until:
            values, characters = size_of(self._value)
            self._allowed += values * self._seconds_per_value
            self._allowed += characters * limits.SECONDS_PER_CHARACTER
            self._is_measured = True
            self._started = thread_time() - spent
        available = Stopwatch._reserve + self._allowed
        if Stopwatch._slowness is None and available - spent < limits.SLOW_SECONDS / 2:
            Stopwatch._slowness = _slowness()
        if (left := available * (Stopwatch._slowness or 1) - spent) <= 0:
            raise TimeoutError
        self._next_look = perf_counter() + left
        return left

    def check(self) -> None:
        """Like `left`, and cheap enough for an inner loop."""
        if perf_counter() > self._next_look:
            self.left()

    def __enter__(self) -> Stopwatch:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        # After a refusal the reserve is whole again: a slow pattern does not end the run.
        left = limits.SLOW_SECONDS
        try:
            left = left if error_type else self.left() / (Stopwatch._slowness or 1)
        finally:
            Stopwatch._reserve = min(left, limits.SLOW_SECONDS)
