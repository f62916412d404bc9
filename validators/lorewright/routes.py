"""One walk through a value that finds every marked place, and skips what leads to none."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from lorewright.values import Step, Trail, Value

Mark = TypeVar("Mark")


class Route(dict[Step, "Route[Mark] | None"], Generic[Mark]):
    """Maps each key or index to the route for that child. Entries are made on first use."""

    __slots__ = ("_step", "choose", "marks")

    def __init__(
        self,
        marks: Sequence[Mark],
        step: Callable[[Step], Route[Mark] | None],
        choose: Callable[[Value], Route[Mark]] | None = None,
    ) -> None:
        self.marks = marks
        self._step = step
        # Set where the way on depends on the value, as in a union.
        self.choose = choose

    def __missing__(self, key: Step) -> Route[Mark] | None:
        route = self[key] = self._step(key)
        return route

    def find(self, value: Value) -> list[tuple[Sequence[Mark], Value, Trail]]:
        found: list[tuple[Sequence[Mark], Value, Trail]] = []
        _follow(self, value, None, found)
        return found


def _follow(
    route: Route[Mark], value: Value, trail: Trail, found: list[tuple[Sequence[Mark], Value, Trail]]
) -> None:
    while route.choose:
        route = route.choose(value)
    if route.marks:
        found.append((route.marks, value, trail))
    children: Value
    if type(value) is dict:
        children = value.items()
    elif type(value) is list:
        children = enumerate(value)
    else:
        return
    for key, child in children:
        onward = route[key]
        if onward is None:
            continue
        # This is the hottest loop of a run, so a scalar is dealt with here, without a call.
        if type(child) is dict or type(child) is list or onward.choose:
            _follow(onward, child, (trail, key), found)
        elif onward.marks:
            found.append((onward.marks, child, (trail, key)))
