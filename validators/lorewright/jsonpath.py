"""JSONPath (RFC 9535). Common paths are compiled to a route; the rest go to the library."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Generic, NamedTuple

from lorewright import limits
from lorewright.faults import Fault, Place, ProjectError
from lorewright.routes import Mark, Route
from lorewright.values import Step, Trail, Value, ValuePath, path_of

_SEGMENT = re.compile(
    r"""(?P<descend>\.(?=\.)(?:\.(?=\[))?)?
    (?: \.\* | \[\*\]
      | \.(?P<name>[^\W\d][\w-]*)
      | \[(?P<index>0|[1-9][0-9]{0,8})\]
      | \[(?P<mark>['"])(?P<quoted>[^'"\\]*)(?P=mark)\] )""",
    re.VERBOSE,
)


class SelectorError(ValueError):
    pass


class _Segment(NamedTuple):
    descends: bool
    # None matches every child.
    step: Step | None


class Selector:
    def __init__(self, text: str, place: Place | None = None) -> None:
        """`place` is where a project wrote it."""
        if place and len(text) > limits.SELECTOR_CHARACTERS:
            message = f"this selector has more than {limits.SELECTOR_CHARACTERS:,} characters"
            raise ProjectError([Fault(place, message, "split it into steps", rule="limit")])
        self.text = text
        self._place = place
        self.segments = _simple_segments(text)
        self._route = None if self.segments is None else _route_for([(self.segments, None)])
        self._query: Value = _compile(text) if self.segments is None else None

    @property
    def names(self) -> list[str]:
        """The fields that a simple selector goes through."""
        return [each.step for each in self.segments or () if isinstance(each.step, str)]

    @property
    def ends_in_name(self) -> bool:
        return self.segments is not None and all(
            isinstance(last.step, str) for last in self.segments[-1:]
        )

    @property
    def ends_in_wildcard(self) -> bool:
        return self.text.endswith((".*", "[*]"))

    def find(self, value: Value) -> list[tuple[ValuePath, Value]]:
        if self._route is not None:
            return [(path_of(trail), found) for _, found, trail in self._route.find(value)]
        from lorewright import jsonpath_library, pacing, patterns

        try:
            return jsonpath_library.find(self._query, value)
        except (TimeoutError, patterns.PatternTooLargeError) as error:
            if self._place is None:
                raise
            hint = str(error) or "simplify it: filters and `..` within one another multiply"
            raise pacing.TooSlowError(self._place, "this selector", hint, value) from None


class SelectorSet(Generic[Mark]):
    """Many selectors, each with its mark, matched in one walk."""

    def __init__(self, marked: Sequence[tuple[Selector, Mark]]) -> None:
        simple = [(each.segments, mark) for each, mark in marked if each.segments is not None]
        self._route = _route_for(simple) if simple else None
        self._others = [(each, mark) for each, mark in marked if each.segments is None]

    def find(self, value: Value) -> list[tuple[Sequence[Mark], Value, Trail]]:
        found = [] if self._route is None else self._route.find(value)
        for selector, mark in self._others:
            for path, match in selector.find(value):
                trail: Trail = None
                for step in path:
                    trail = (trail, step)
                found.append(((mark,), match, trail))
        return found


def simple_route(marked: Sequence[tuple[Selector, Mark]]) -> Route[Mark]:
    """For selectors that have `segments`."""
    return _route_for([(selector.segments or [], mark) for selector, mark in marked])


def _simple_segments(text: str) -> list[_Segment] | None:
    if not text.startswith("$"):
        return None
    segments = []
    offset = 1
    while offset < len(text):
        found = _SEGMENT.match(text, offset)
        if found is None:
            return None
        step = int(found["index"]) if found["index"] else found["name"] or found["quoted"]
        segments.append(_Segment(bool(found["descend"]), step))
        offset = found.end()
    return segments


def _route_for(marked: Sequence[tuple[list[_Segment], Mark]]) -> Route[Mark]:
    """A route stands for a set of (selector, how many of its segments have matched)."""

    @cache
    def route(states: frozenset[tuple[int, int]]) -> Route[Mark]:
        def step(key: Step) -> Route[Mark] | None:
            onward = set()
            for which, matched in states:
                for segment in marked[which][0][matched : matched + 1]:
                    if segment.descends:
                        onward.add((which, matched))
                    if segment.step is None or segment.step == key:
                        onward.add((which, matched + 1))
            return route(frozenset(onward)) if onward else None

        done = sorted(which for which, matched in states if matched == len(marked[which][0]))
        return Route([marked[which][1] for which in done], step)

    return route(frozenset((which, 0) for which in range(len(marked))))


def _compile(text: str) -> Value:
    from lorewright.jsonpath_library import compile_query

    try:
        return compile_query(text)
    except ValueError as error:
        raise SelectorError(str(error)) from None
