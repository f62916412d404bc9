"""Settles the many claims of a tour. Each is believed only when a replay shows it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from lorewright.playing.catalogue import Catalogue, Subject
from lorewright.playing.progress import progress
from lorewright.playing.proving import PROVED, REFUTED, UNKNOWN
from lorewright.playing.table import Sight, Tour
from lorewright.playing.witness import cut_short, replay, witness_of
from lorewright.wording import plural
from lorewright_engine.face import Json

# Writes a tour's witnesses, given the stem of their names.
Keep = Callable[[str, list[Json]], list[Path]]


class _Showing(NamedTuple):
    witness: int
    actions: int
    events: int
    assumption: str | None


@dataclass(frozen=True)
class Seen:
    sight: Sight
    verdict: str
    reason: str
    file: Path | None = None
    # The whole of that file's witness, and how much of it is needed.
    whole: Json | None = None
    actions: int = 0
    events: int = 0

    @property
    def witness(self) -> Json | None:
        if self.whole is None or self.actions == len(self.whole["actions"]):
            return self.whole
        actions, events = self.whole["actions"][: self.actions], self.whole["events"][: self.events]
        return {**self.whole, "outcome": None, "actions": actions, "events": events}


def _keep_none(stem: str, witnesses: list[Json]) -> list[Path]:
    return [Path(stem)] * len(witnesses)


def take_tours(
    catalogue: Catalogue, subjects: list[Subject], steps: int, keep: Keep = _keep_none
) -> Iterator[Seen]:
    for subject in subjects:
        if plan := catalogue.playables[subject.kind].tour:
            tour = plan(catalogue.bundle, subject.id, steps)
            with progress(subject.record, len(tour.sights)) as advance:
                witnesses, showings = _replayed(catalogue, tour, advance)
            files = keep(f"{subject.file_stem}.tour", witnesses)
            for sight in tour.sights:
                yield _seen(sight, showings.get(sight.key), witnesses, files)


def _replayed(
    catalogue: Catalogue, tour: Tour, advance: Callable[[int], None]
) -> tuple[list[Json], dict[str, _Showing]]:
    """A playthrough is kept as far as the last new thing that it shows."""
    game = Subject(*tour.game, ())
    table = catalogue.table(game)
    wanted = {sight.key for sight in tour.sights}
    witnesses: list[Json] = []
    showings: dict[str, _Showing] = {}
    for playthrough, assumption in tour.playthroughs:
        played, last, known = replay(table, *playthrough), None, len(showings)
        totals = accumulate(len(events) for _, events in played.steps)
        for number, ((_, events), total) in enumerate(zip(played.steps, totals, strict=True)):
            for key in (key for event in events for key in tour.shows(event)):
                if key in wanted and key not in showings:
                    showings[key], last = (
                        _Showing(len(witnesses), number, total, assumption),
                        number,
                    )
        if last is not None:
            advance(len(showings) - known)
            whole = witness_of(game, table, playthrough.seed, played)
            witnesses.append(cut_short(whole, played, last))
    return witnesses, showings


def _seen(sight: Sight, showing: _Showing | None, witnesses: list[Json], files: list[Path]) -> Seen:
    if showing is None and sight.refutation:
        return Seen(sight, REFUTED, sight.refutation)
    if showing is None:
        reason = "no witness was found: it lies past a fault, something unsupported, or the budget"
        return Seen(sight, UNKNOWN, reason)
    index, actions, events, assumption = showing
    verdict, reason = PROVED, plural(actions, "action")
    if assumption := assumption or sight.assumption:
        verdict, reason = UNKNOWN, f"its witness assumes {assumption}"
    return Seen(sight, verdict, reason, files[index], witnesses[index], actions, events)
