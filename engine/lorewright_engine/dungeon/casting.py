"""Searches the casts of one world, on one layout, for a way to kill every hero."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeAlias

from lorewright_engine.dungeon import scheduler, spells
from lorewright_engine.dungeon.spells import Cast
from lorewright_engine.dungeon.state import CLEARED, RUNNING, UNSUPPORTED, Run
from lorewright_engine.face import IllegalActionError

# Each cast, with the number of actions that come before it.
Casts: TypeAlias = tuple[tuple[int, Cast], ...]
# Planning is charged at this many of its own states to one of the search's.
_PLANNING_A_STATE = 4
# Casts wait in memory until they are tried, so each this many that are listed count as a state.
_CASTS_A_STATE = 100


class Outcome(NamedTuple):
    # None if no way was found.
    casts: Casts | None
    # Every sequence of casts was covered, so that None means that there is no way.
    is_complete: bool
    states: int


class Guide(NamedTuple):
    """What a solver knows that makes the search shorter."""

    is_hopeless: Callable[[Run], bool] = lambda _: False
    casts_to_try: Callable[[Run], list[Cast]] = lambda run: list(spells.candidates(run))
    key: Callable[[Run], Hashable] = Run.key
    # The keys of runs that cannot be won. A search that covers everything in vain adds its own.
    lost: set[Hashable] | None = None


_UNGUIDED = Guide()


def search(
    start: Run,
    budget: int,
    is_accepted: Callable[[Run], bool] = lambda _: True,
    guide: Guide = _UNGUIDED,
) -> Outcome:
    """Ways with fewer casts come first. Each run is played on to its end before any is branched."""
    start.ground.most_effort = start.ground.effort + _PLANNING_A_STATE * (budget + 1)
    try:
        return _search(start, budget, is_accepted, guide)
    finally:
        start.ground.most_effort = float("inf")


def _search(
    start: Run,
    budget: int,
    is_accepted: Callable[[Run], bool],
    guide: Guide,
) -> Outcome:
    is_hopeless, casts_to_try, key_of, lost = guide
    ground, seen = start.ground, set[Hashable]()
    effort, states, is_complete = ground.effort, 0, True
    all_spent = (1 << len(ground.world.spells)) - 1
    pending: deque[tuple[Run, Casts, list[Cast] | None]] = deque([(start, (), None)])
    while pending:
        origin, casts, options = pending.popleft()
        for made in [None] if options is None else options:
            run, states = origin.copy(), states + 1
            if states > budget + len(options or ()):
                return Outcome(None, False, states)
            try:
                sequence = casts if made is None else (*casts, (run.actions, made))
                if made is not None:
                    spells.cast(run, made)
            except IllegalActionError:
                continue
            while run.status == RUNNING and not is_hopeless(run):
                if (key := key_of(run)) in seen or (lost and key in lost):
                    break
                seen.add(key)
                states += 1
                if (spent := states + (ground.effort - effort) // _PLANNING_A_STATE) > budget:
                    return Outcome(None, False, spent)
                if run.spent != all_spent and (later := casts_to_try(run)):
                    pending.append((run.copy(), sequence, later))
                    states += len(later) // _CASTS_A_STATE
                if scheduler.is_paused(run):
                    break
                scheduler.act(run)
            if run.status == CLEARED and is_accepted(run):
                return Outcome(
                    sequence, True, states + (ground.effort - effort) // _PLANNING_A_STATE
                )
            # A run that only the cap on actions ended may have been reached sooner by another way.
            is_complete &= run.status != UNSUPPORTED and run.actions < scheduler.MOST_ACTIONS
    is_complete &= not ground.has_unlisted_casts
    if is_complete and lost is not None:
        lost |= seen
    return Outcome(None, is_complete, states + (ground.effort - effort) // _PLANNING_A_STATE)


def play(run: Run, casts: Casts) -> None:
    """To the end of the run, with the casts that a search found."""
    for after, made in casts:
        while run.actions < after and run.status == RUNNING:
            scheduler.act(run)
        spells.cast(run, made)
    scheduler.play_out(run)
