"""Declared rules that look no further than the record they start from, asked once for each."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from lorewright.content import Content
from lorewright.faults import Fault
from lorewright.jsonpath import Selector
from lorewright.pipeline import declared
from lorewright.pipeline.forms import owners
from lorewright.pipeline.forms.trial import Trial
from lorewright.project.declared_forms import Gather, Steps, Union
from lorewright.project.declared_rules import DeclaredCheck
from lorewright.records import Record


class _Verdict(NamedTuple):
    is_faulty: bool
    used: Collection[Selector]
    # For `unique`: the values that no other record may have.
    keys: Sequence[Hashable]


class Verdicts:
    def __init__(self) -> None:
        # By the identity of a check of the project file's. It lives as long as the project does.
        self._verdicts: dict[int, dict[Record, _Verdict]] = {}

    def run_check(
        self, content: Content, check: DeclaredCheck, starts: Sequence[Record | None]
    ) -> Iterator[Fault]:
        """What `declared.run_check` gives. It tries only the records that may be at fault."""
        if not (starts and check.kinds and _stays_within_records(check)):
            yield from declared.run_check(content, check, starts)
            return
        known = self._verdicts.setdefault(id(check), {})
        records = list(filter(None, starts))
        for record in (each for each in records if each not in known):
            known[record] = _verdict(Trial(content, check, [record]))
        verdicts = [known[record] for record in records]
        counts = Counter(chain.from_iterable(verdict.keys for verdict in verdicts))
        repeated = {key for key, count in counts.items() if count > 1}
        suspects = [
            record
            for record, verdict in zip(records, verdicts, strict=True)
            if verdict.is_faulty or not repeated.isdisjoint(verdict.keys)
        ]
        trial = Trial(content, check, suspects)
        yield from declared.breaches(trial)
        trial.used.update(*(verdict.used for verdict in verdicts))
        yield from declared.misspelt_selectors(trial)

    def keep_only(self, settled: Collection[Record]) -> None:
        for known in self._verdicts.values():
            for record in known.keys() - settled:
                del known[record]


def _verdict(trial: Trial) -> _Verdict:
    is_faulty = bool(list(declared.breaches(trial)))
    form = trial.check.unique
    keys = owners.held_keys(trial, form) if form and not form.within_record else ()
    return _Verdict(is_faulty, tuple(trial.used), keys)


def _stays_within_records(check: DeclaredCheck) -> bool:
    if check.exclusive or check.acyclic or check.reachable:
        return False
    parts = [check.when, check.steps, check.at]
    parts += [bounds.below or () for bounds in (check.count, check.total) if bounds]
    parts += [check.compare.field, *check.compare.others.values()] if check.compare else ()
    return not any(map(_leaves_record, parts))


def _leaves_record(steps: Steps) -> bool:
    return any(
        isinstance(step, Gather)
        or (isinstance(step, Union) and any(map(_leaves_record, step.branches)))
        for step in steps
    )
