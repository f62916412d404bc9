"""Searches picks, layouts and casts for a win."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product
from random import Random
from typing import NamedTuple

from lorewright.api import plural
from lorewright.packs.dungeon.solving.judging import Judge
from lorewright.packs.dungeon.solving.shapes import LARGEST_LISTED, every_shape, shapes
from lorewright.packs.dungeon.solving.witnessing import Solution
from lorewright_engine.dungeon import Layout, UnsupportedError
from lorewright_engine.dungeon.loading import (
    ENDLESS_SETS,
    MalformedError,
    Picks,
    load_level,
    ways_to_pick,
)
from lorewright_engine.face import Json

# The share of the budget that goes on drawn layouts, before all are tried in order.
_DRAWING = 0.3
# A first look at a layout gets this many states. Later ones get more.
_FIRST_LOOK, _GROWTH = 300, 6
_A_SET_OF_PICKS = 50
_MOST_PICKS = 2_000
_SOME_NUMBERS = {
    "N": (1, 2, 3, 0, 4, 5, 6, 8, 10, 20, 100),
    "R": (1, 2, 0.5, 3, 0, -1, 5, 1.5, 10, 100),
}


class Verdict(NamedTuple):
    solution: Solution | None
    # The whole space was covered, so that no solution means that there is none.
    is_complete: bool
    # Why there is none, or how much was covered.
    reason: str
    states: int


class _SpentError(Exception):
    pass


class Solver:
    def __init__(
        self,
        record: Json,
        budget: int,
        bonus: int | None = None,
        confirm: Callable[[Solution], bool] = lambda _: True,
    ) -> None:
        """`confirm` has the last word on a solution."""
        self._record = record
        self._budget = budget
        self._bonus = bonus
        self._confirm = confirm
        self._states = self._layouts = self._shapes = self._shapes_in_all = 0
        # Why the search cannot be complete, whatever the budget.
        self._gap: str | None = None
        self._why_not: str | None = None

    def solve(self) -> Verdict:
        try:
            judges = list(self._judges())
            solution = self._draw(judges) or self._try_all(judges)
        except _SpentError:
            layouts = plural(self._layouts, "layout")
            covered = (
                f"{self._shapes:,} of {self._shapes_in_all:,} shapes"
                if self._shapes_in_all
                else "no shape"
            )
            reason = f"{self._states:,} states covered {covered}, and {layouts}"
            return Verdict(None, False, reason + f"; {self._gap}" * bool(self._gap), self._states)
        if solution:
            return Verdict(solution, True, "", self._states)
        reason = f"none of its {self._layouts:,} distinct layouts wins, whatever is cast"
        if not self._layouts:
            reason = (
                "no layout meets its distances and seams"
                if judges
                else self._why_not or "no pick makes a level"
            )
        if self._gap:
            reason = f"no win was found, but {self._gap}"
        return Verdict(None, not self._gap, reason, self._states)

    def _spend(self, states: int) -> None:
        self._states += states
        if self._states > self._budget:
            raise _SpentError

    def _judges(self) -> Iterator[tuple[Picks, Judge]]:
        picks = self._record.get("picks", ())
        if any(each["from"] in ENDLESS_SETS for each in picks):
            self._gap = "a pick from an endless set cannot be covered"
        every = product(*(islice(_values(each), _MOST_PICKS + 1) for each in picks))
        for number, values in enumerate(every):
            if number >= min(_MOST_PICKS, self._budget // (4 * _A_SET_OF_PICKS) + 1):
                self._gap = self._gap or f"only {number:,} ways to pick were tried"
                return
            self._spend(_A_SET_OF_PICKS * bool(picks))
            made = {each["name"]: list(way) for each, way in zip(picks, values, strict=True)}
            try:
                judge = Judge(load_level(self._record, made), self._bonus)
            except MalformedError:
                continue
            except UnsupportedError as error:
                self._gap = self._gap or f"part of it is unsupported: {error}"
                continue
            if judge.why_not is None:
                yield made, judge
            self._why_not = self._why_not or (
                judge.why_not and judge.why_not + ", with any pick" * bool(picks)
            )

    def _draw(self, judges: list[tuple[Picks, Judge]]) -> Solution | None:
        """Long walks win most often. Looks grow longer in turn, for wins that take many casts."""
        chance, tried = Random(0), set[tuple[int, Layout]]()
        size = max((judge.layouts.size for _, judge in judges), default=0)
        for number in range(len(judges) * min(4**size // 8, 10**6)):
            if self._states > self._budget * _DRAWING:
                break
            picks, judge = judges[index := number % len(judges)]
            layout = judge.layouts.promising(chance)
            self._spend(1)
            if layout and (index, layout) not in tried:
                tried.add((index, layout))
                look = _FIRST_LOOK * _GROWTH ** ((len(tried) % 4 == 0) + (len(tried) % 16 == 0))
                if solution := self._look(picks, judge, layout, look)[0]:
                    return solution
        return None

    def _try_all(self, judges: list[tuple[Picks, Judge]]) -> Solution | None:
        sizes = [judge.layouts.size for _, judge in judges]
        if all(size <= LARGEST_LISTED for size in sizes):
            self._shapes_in_all = sum(len(shapes(size)) for size in sizes)
        for (picks, judge), size in zip(judges, sizes, strict=True):
            for shape in shapes(size) if size <= LARGEST_LISTED else every_shape(size):
                for layout in judge.layouts.of_shape(shape):
                    if layout is None:
                        self._spend(1)
                        continue
                    # One layout with no end to its states must not starve all the others.
                    solution, is_complete = self._look(picks, judge, layout, self._budget // 8)
                    if solution:
                        return solution
                    self._layouts += is_complete
                    if not is_complete:
                        self._gap = self._gap or "some layouts could not be searched to their end"
                self._shapes += 1
        return None

    def _look(
        self, picks: Picks, judge: Judge, layout: Layout, budget: int
    ) -> tuple[Solution | None, bool]:
        casts, is_complete, states = judge.judge(
            layout, min(budget, self._budget - self._states + 1)
        )
        if casts is not None and self._confirm(
            solution := Solution(picks, judge.level, layout, casts)
        ):
            self._states += states
            return solution, True
        self._spend(states)
        return None, is_complete and casts is None


def _values(pick: Json) -> Iterable[tuple[float, ...]]:
    if pick["from"] in ENDLESS_SETS:
        return product(_SOME_NUMBERS[pick["from"]], repeat=pick["count"])
    ways: Iterable[tuple[float, ...]] = ways_to_pick(pick)
    return ways
