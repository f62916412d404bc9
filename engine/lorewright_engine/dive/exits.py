"""A floor's clock, its safe pads and its portal."""

from math import inf
from typing import NamedTuple

from lorewright_engine.dive.content import PORTAL, Pad
from lorewright_engine.dive.state import Run
from lorewright_engine.dive.tuning import CLOSING_INTERVAL, ROUND_TIME
from lorewright_engine.face import Json


class Exit(NamedTuple):
    id: str
    name: str
    is_open: bool
    # False for a portal that leads down and banks nothing.
    banks: bool
    # In seconds. None if it is shut, or is not due to shut.
    closes_in: float | None


def reset_floor(run: Run) -> None:
    run.has_key = run.has_run_out = False
    run.elapsed = 0
    run.closed = []
    run.portal_opened_at = None if run.plan.guardian else 0


def reopen_reserves(run: Run) -> None:
    """For a raid that new tuning has turned into a dive."""
    reserves = [pad.id for pad in run.plan.pads.values() if pad.closes_at is None]
    run.closed = [pad for pad in run.closed if pad not in reserves]


def time_left_of(run: Run) -> float | None:
    """None on a floor with no clock."""
    return max(0, run.tuning[ROUND_TIME] - run.elapsed) if run.plan.has_clock else None


def portal_banks(run: Run) -> bool:
    return run.plan.is_boss or not run.is_dive


def _closing_time(run: Run, pad: Pad) -> float:
    """On a floor that has a clock. Infinite if it is not due to shut."""
    round_time: float = run.tuning[ROUND_TIME]
    if pad.closes_at is not None:
        return pad.closes_at * round_time
    if run.portal_opened_at is None or run.is_dive:
        return inf
    # The older rules herd the player to the portal, once that is open.
    return min(round_time - 1, run.portal_opened_at + float(run.tuning[CLOSING_INTERVAL]))


def exits_of(run: Run) -> list[Exit]:
    """The safe pads in the content's order, and then the portal."""
    plan, found = run.plan, []
    for pad in plan.pads.values():
        is_open = pad.id not in run.closed
        closing = _closing_time(run, pad) if is_open and plan.has_clock else inf
        closes_in = None if closing == inf else max(0, round(closing - run.elapsed, 6))
        found.append(Exit(pad.id, pad.name, is_open, True, closes_in))
    is_open = run.portal_opened_at is not None
    return [*found, Exit(PORTAL, "Portal", is_open, portal_banks(run), None)]


def advance_clock(run: Run, seconds: float) -> list[Json]:
    run.elapsed += seconds
    plan = run.plan
    if not plan.has_clock:
        return []
    # Sums of frame times drift, and 0.55 * 180 is a little over 99.
    now = run.elapsed + 1e-7
    events: list[Json] = []
    for name, pad in plan.pads.items():
        if name not in run.closed and now >= _closing_time(run, pad):
            run.closed.append(name)
            events.append({"kind": "PadClosed", "pad": name})
    if now >= run.tuning[ROUND_TIME] and not run.has_run_out:
        run.has_run_out = True
        events.append({"kind": "ClockRanOut"})
    return events
