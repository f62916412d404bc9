"""`count` and `total`."""

from collections.abc import Callable, Iterator
from decimal import Decimal

from lorewright.faults import Fault, Place, Related
from lorewright.pipeline.forms.numbers import number_of
from lorewright.pipeline.forms.trial import Trial
from lorewright.pipeline.selecting import Match, Selection
from lorewright.project.declared_forms import Bounds
from lorewright.records import Record
from lorewright.wording import plural


def count(trial: Trial, bounds: Bounds) -> Iterator[Fault]:
    for start, selection in trial.selections():
        matches = selection.matches
        found = f"found {plural(len(matches), 'match')}"
        if bounds.most is not None and len(matches) > bounds.most:
            detail = f"{found}, and the most allowed is {bounds.most}"
            if bounds.most < 0 or trial.check.at:
                yield trial.fault(_scope(trial, start, selection), detail)
            elif bounds.most == 0:
                yield from _forbidden(trial, matches)
            else:
                excess = matches[int(bounds.most)]
                first = Related(matches[0].place, "the first match")
                yield trial.fault(excess.place, detail, excess, [first])
        for detail in _other_breaches(trial, start, selection, bounds, _number):
            yield trial.fault(_scope(trial, start, selection), f"{found}, {detail}")


def total(trial: Trial, bounds: Bounds) -> Iterator[Fault]:
    for start, selection in trial.selections():
        if odd := [each for each in selection.items if _addend(each) is None]:
            detail = "this is not a number, so it cannot be added up"
            yield from (trial.fault(match.place, detail, match) for match in odd)
            continue
        amount = _sum(selection)
        details = list(_other_breaches(trial, start, selection, bounds, _sum))
        if bounds.most is not None and amount > _as_written(bounds.most):
            details.insert(0, f"and the most allowed is {bounds.most}")
        for detail in details:
            place = _scope(trial, start, selection)
            yield trial.fault(place, f"found a total of {amount}, {detail}")


def _other_breaches(
    trial: Trial,
    start: Record | None,
    selection: Selection,
    bounds: Bounds,
    measure: Callable[[Selection], Decimal],
) -> Iterator[str]:
    amount = measure(selection)
    if bounds.least is not None and amount < _as_written(bounds.least) and selection.is_complete:
        yield f"and the least allowed is {bounds.least}"
    if bounds.below:
        other = trial.select(start, bounds.below)
        if other.is_complete and other.matches and amount >= (limit := measure(other)):
            yield f"which must be less than {limit}"


def _scope(trial: Trial, start: Record | None, selection: Selection) -> Place:
    chosen = trial.select(start, trial.check.at).matches if trial.check.at else []
    return chosen[0].place if chosen else selection.scope or trial.check.place


def _forbidden(trial: Trial, matches: list[Match]) -> Iterator[Fault]:
    for match in matches:
        if match.path or not match.via:
            yield trial.fault(match.place, "remove or change this", match)
        # A forbidden record is not at fault for existing. Whatever names it is.
        for reference in match.via if not match.path else ():
            yield trial.fault(reference.place, "remove or change this")


def _addend(match: Match) -> float | None:
    """Outside a table, a number is text only because its author put it in quotes."""
    is_quoted = type(match.value) is str and not match.record.writer(match.path)[0].source.tables
    return None if is_quoted else number_of(match)


def _number(selection: Selection) -> Decimal:
    return Decimal(len(selection.matches))


def _sum(selection: Selection) -> Decimal:
    numbers = filter(None, map(_addend, selection.items))
    return sum(map(_as_written, numbers), Decimal())


def _as_written(number: float) -> Decimal:
    """So that 0.7, 0.2 and 0.1 add up to exactly 1."""
    return Decimal(repr(number))
