"""`compare`."""

import operator
from collections.abc import Iterator
from functools import cached_property

from lorewright.faults import Fault, Related
from lorewright.pipeline.forms.numbers import number_of
from lorewright.pipeline.forms.trial import Trial, comparable
from lorewright.pipeline.selecting import Match, Selection
from lorewright.project.declared_forms import Compare
from lorewright.values import Value
from lorewright.wording import listing, quote

_ORDERS = {
    "below": (operator.lt, "less than"),
    "atMost": (operator.le, "at most"),
    "above": (operator.gt, "more than"),
    "atLeast": (operator.ge, "at least"),
}


class _Side:
    """What a field is compared with. One that starts at `all` serves every record."""

    def __init__(self, how: str, matches: list[Match], is_complete: bool) -> None:
        self.matches = matches
        self.is_complete = is_complete
        self.compared = _compared(how, matches)

    @cached_property
    def by_value(self) -> dict[str, Match]:
        return {comparable(each.value): each for each in reversed(self.compared)}


def mismatches(trial: Trial, form: Compare) -> Iterator[Fault]:
    sides: dict[str, _Side] = {}
    for _, selection in trial.selections():
        for subject in selection.items:
            field = trial.select(subject, form.field)
            for how, steps in form.others.items():
                found = trial.select(subject, steps)
                if how not in sides or sides[how].matches is not found.matches:
                    sides[how] = _Side(how, found.matches, found.is_complete)
                    trial.spend(len(sides[how].compared))
                for match, detail, other in _breaches(trial, how, field, sides[how]):
                    related = [Related(other.place, "it is compared with this")]
                    yield trial.fault(match.place, detail, match, related)
            for how, value in form.constants.items():
                constant = _Side(how, [Match(subject.record, (), value)], is_complete=True)
                for match, detail, _ in _breaches(trial, how, field, constant):
                    yield trial.fault(match.place, detail, match)


def _compared(how: str, matches: list[Match]) -> list[Match]:
    return [
        each
        for match in matches
        for each in ([match] if how == "equals" else match.items())
        if each.value is not None
    ]


def _breaches(
    trial: Trial, how: str, field: Selection, side: _Side
) -> Iterator[tuple[Match, str, Match]]:
    """Each value that fails, why, and the first value that it fails against."""
    ours, theirs, others = _compared(how, field.matches), side.compared, side.matches
    trial.spend(len(ours) * (len(theirs) if how in _ORDERS else 1))
    if how in _ORDERS:
        yield from _out_of_order(how, ours, theirs)
        return
    by_value = side.by_value
    for match in ours if others else ():
        key, said = comparable(match.value), quote(match.value)
        if how == "differsFrom" and key in by_value:
            yield match, f"both are {said}", by_value[key]
        elif how == "equals" and (odd := next((m for k, m in by_value.items() if k != key), None)):
            yield match, f"{said} must be the same as {quote(odd.value)}", odd
        elif how == "among" and key not in by_value and side.is_complete:
            choices = listing((each.value for each in theirs), "or") or "an empty list's items"
            yield match, f"{said} must be one of {choices}", others[0]


def _out_of_order(
    how: str, ours: list[Match], theirs: list[Match]
) -> Iterator[tuple[Match, str, Match]]:
    holds, words = _ORDERS[how]
    for match in ours:
        for other in theirs:
            pair: tuple[Value, Value] = number_of(match), number_of(other)
            if pair == (None, None) and type(match.value) is type(other.value) is str:
                pair = match.value, other.value
            if None in pair:
                said = listing([match.value, other.value])
                why = "both must be numbers, or both text that is no number"
                yield match, f"{said} cannot be compared: {why}", other
                break
            if not holds(*pair):
                yield match, f"{quote(match.value)} must be {words} {quote(other.value)}", other
                break
