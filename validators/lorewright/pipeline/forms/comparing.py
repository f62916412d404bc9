"""`compare`."""

import operator
from collections.abc import Iterator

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


def mismatches(trial: Trial, form: Compare) -> Iterator[Fault]:
    for _, selection in trial.selections():
        for subject in selection.items:
            field = trial.select(subject, form.field)
            for how, steps in form.others.items():
                side = trial.select(subject, steps)
                for match, detail, other in _breaches(how, field, side.matches, side.is_complete):
                    related = [Related(other.place, "it is compared with this")]
                    yield trial.fault(match.place, detail, match, related)
            for how, value in form.constants.items():
                constant = Match(subject.record, (), value)
                for match, detail, _ in _breaches(how, field, [constant], is_complete=True):
                    yield trial.fault(match.place, detail, match)


def _breaches(
    how: str, field: Selection, others: list[Match], is_complete: bool
) -> Iterator[tuple[Match, str, Match]]:
    """Each value that fails, why, and the first value that it fails against."""
    ours, theirs = (
        [
            each
            for match in side
            for each in ([match] if how == "equals" else match.items())
            if each.value is not None
        ]
        for side in (field.matches, others)
    )
    if how in _ORDERS:
        yield from _out_of_order(how, ours, theirs)
        return
    by_value = {comparable(each.value): each for each in reversed(theirs)}
    for match in ours if others else ():
        key, said = comparable(match.value), quote(match.value)
        if how == "differsFrom" and key in by_value:
            yield match, f"both are {said}", by_value[key]
        elif how == "equals" and (odd := next((m for k, m in by_value.items() if k != key), None)):
            yield match, f"{said} must be the same as {quote(odd.value)}", odd
        elif how == "among" and key not in by_value and is_complete:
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
