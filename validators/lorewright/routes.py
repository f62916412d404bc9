"""One walk through a value that finds every marked place, and skips what leads to none."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from lorewright.values import Step, Trail, Value

Mark = TypeVar("Mark")


class Route(Generic[Mark]):
    """Maps each key or index to the route for that child. Entries are made on first use."""

    __slots__ = ("by_tag", "choose", "known", "marks", "step", "tag")

    def __init__(
        self, marks: Sequence[Mark], step: Callable[[Step], Route[Mark] | None] | None
    ) -> None:
        self.marks = marks
        # None when no child leads to a mark.
        self.step = step
        self.known: dict[Step, Route[Mark] | None] = {}
        # Set where the way on depends on the value, as in a union.
        self.choose: Callable[[Value], Route[Mark]] | None = None
        # Choices already made for a map, by the value of the field that decides them.
        self.tag: str | None = None
        self.by_tag: dict[str, Route[Mark]] = {}

    def __getitem__(self, key: Step) -> Route[Mark] | None:
        if key not in self.known:
            self.known[key] = self.step(key) if self.step else None
        return self.known[key]

    def find(self, value: Value) -> list[tuple[Sequence[Mark], Value, Trail]]:
        found: list[tuple[Sequence[Mark], Value, Trail]] = []
        route = self
        while route.choose:
            route = route.choose(value)
        if route.marks:
            found.append((route.marks, value, None))
        if type(value) is dict or type(value) is list:
            _follow(route, value, None, found)
        return found


def _follow(
    route: Route[Mark], value: Value, trail: Trail, found: list[tuple[Sequence[Mark], Value, Trail]]
) -> None:
    # The hottest loop of a run: it makes a call only for a child that has more to find.
    known = route.known
    for key, child in value.items() if type(value) is dict else enumerate(value):
        try:
            onward = known[key]
        except KeyError:
            onward = route[key]
        if onward is None:
            continue
        while choose := onward.choose:
            try:
                onward = onward.by_tag[child[onward.tag]]
            except (KeyError, TypeError):
                onward = choose(child)
        if onward.marks:
            found.append((onward.marks, child, (trail, key)))
        if onward.step and (type(child) is dict or type(child) is list):
            _follow(onward, child, (trail, key), found)
