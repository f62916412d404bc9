"""`unique` and `exclusive`."""

from collections.abc import Collection, Hashable, Iterator
from itertools import product
from typing import NamedTuple

from lorewright.faults import Fault, Place, Related
from lorewright.pipeline.forms.trial import Trial, comparable, name_of
from lorewright.pipeline.selecting import Match, Selection
from lorewright.project.declared_forms import Exclusive, Unique
from lorewright.records import Record, Reference
from lorewright.wording import listing, quote


class _Holding(NamedTuple):
    """A value that is selected, or a reference to a record that is."""

    key: Hashable
    # What a hint calls it.
    words: str
    written: Match | Reference

    @property
    def place(self) -> Place:
        return self.written.place

    @property
    def match(self) -> Match | None:
        return self.written if isinstance(self.written, Match) else None


def repeats(trial: Trial, form: Unique) -> Iterator[Fault]:
    firsts: dict[Hashable, Match | Reference] = {}
    for start, selection in trial.selections():
        for holding in _holdings(trial, selection, form):
            written = holding.written
            scope = (start or written.record) if form.within_record else None
            first = firsts.setdefault((scope, holding.key), written)
            # One value that two records lead to is still one value.
            if (first.record, first.path) != (written.record, written.path):
                others = [Related(first.place, "it is first used here")]
                detail = f"{holding.words} is used twice"
                if first.record is not written.record:
                    detail += f", by {name_of(first.record)} and {name_of(written.record)}"
                yield trial.fault(holding.place, detail, holding.match, others, mutual=True)


def held_keys(trial: Trial, form: Unique) -> list[Hashable]:
    """Where none of these comes twice, `repeats` finds nothing."""
    holdings = (_holdings(trial, selection, form) for _, selection in trial.selections())
    return [holding.key for each in holdings for holding in each]


def trespasses(trial: Trial, form: Exclusive) -> Iterator[Fault]:
    claims: dict[Hashable, dict[Record, _Holding]] = {}
    owned: dict[Record, set[Record]] = {}
    for record in filter(None, trial.starts):
        selection = trial.select(record, form.claims or trial.check.steps)
        owns = trial.select(record, form.owns) if form.claims else selection
        owned[record] = {record, *owns.arrivals, *(match.record for match in owns.matches)}
        for holding in _holdings(trial, selection, Unique()):
            owner, claim = next(iter(claims.setdefault(holding.key, {record: holding}).items()))
            if owner is not record and form.claims:
                claims[holding.key].setdefault(record, holding)
                detail = f"{name_of(owner)} already claims {holding.words}"
                others = [Related(claim.place, "claimed here")]
                yield trial.fault(holding.place, detail, None, others, mutual=True)
    for user, selection in trial.selections():
        for holding in _holdings(trial, selection, Unique()):
            if holding.key in claims and user not in claims[holding.key]:
                owner, claim = next(iter(claims[holding.key].items()))
                blamed = _way_in(selection, user, holding.written, owned[owner])
                others = [
                    Related(claim.place, "claimed here" if form.claims else "it is also here")
                ]
                if form.claims and blamed is not holding.written:
                    others.append(Related(holding.place, "it is written here"))
                detail = f"{holding.words} belongs to {name_of(owner)}"
                yield trial.fault(blamed.place, detail, None, others, mutual=not form.claims)


def _way_in(
    selection: Selection, user: Record | None, written: Match | Reference, owned: Collection[Record]
) -> Match | Reference:
    """What the owner has is blameless. The fault is where another record takes it in."""
    passed = {user}
    while (record := written.record) in owned and record not in passed:
        passed.add(record)
        written = selection.arrivals.get(record, written)
    return written


def _holdings(trial: Trial, selection: Selection, form: Unique) -> Iterator[_Holding]:
    for match in selection.items:
        if form.by:
            columns = [trial.select(match, [selector]).matches for selector in form.by]
            for row in product(*columns):
                trial.spend(1)
                values = [each.value for each in row]
                if None not in values:
                    key = comparable(values, form.ignores_case)
                    yield _Holding(key, listing(values, "with"), row[-1])
        elif match.via and not match.path:
            yield from (_Holding(match.record, name_of(match.record), each) for each in match.via)
        elif match.value not in (None, ""):
            yield _Holding(comparable(match.value, form.ignores_case), quote(match.value), match)
