"""Steps of a declared rule that would silently check nothing."""

import re
from collections.abc import Iterator, Sequence

from lorewright.content import Content
from lorewright.faults import Fault
from lorewright.jsonpath import Selector
from lorewright.pipeline import near_misses
from lorewright.pipeline.forms.trial import Trial
from lorewright.pipeline.near_misses import RECORDS_SAMPLED, Miss
from lorewright.project.declared_forms import Gather, Steps, Union
from lorewright.project.declared_rules import DeclaredCheck
from lorewright.records import Record
from lorewright.suggest import near
from lorewright.values import children, walk
from lorewright.wording import quote

_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_DOTTED_NAME = re.compile(r"\.([^\W\d]\w*)")
_TESTED_NAME = re.compile(r"@\.([^\W\d]\w*)")


def misspelt_selectors(trial: Trial) -> Iterator[Fault]:
    """One that matches nothing may just be unused so far. A near miss of a real field is not."""
    check = trial.check
    misses = dict(_astray(trial))
    exempt = {*_meant_to_miss(check), *misses}
    # A filter may match, for the wrong reason.
    doubted = [each for each in check.selectors if each not in trial.used or each.segments is None]
    names = [(n, check.selectors[s]) for s in doubted if s not in exempt for n in _names_in(s)]
    spoken_for = {name for each in trial.used for name in each.names}
    found = [(check.selectors[selector], miss) for selector, miss in misses.items()]
    for name, place in (*names, *check.sought):
        fields = trial.content.once(_Fields)
        if not fields.has(name) and (meant := near(name, sorted(fields.names - spoken_for))):
            found.append((place, near_misses.no_such_field("record", name, meant)))
    return (Fault(place, *miss, rule=check.name, mild=True) for place, miss in found)


def _names_in(selector: Selector) -> list[str]:
    if selector.segments is not None:
        return selector.names
    return _DOTTED_NAME.findall(_QUOTED.sub("", selector.text))


def _meant_to_miss(check: DeclaredCheck) -> Iterator[Selector]:
    """Those that forbid a field, which may be a common slip, and those whose rule fires anyway."""
    bounds = [each for each in (check.count, check.total) if each]
    forbids = bool(check.count and check.count.most == 0)
    if any(each.least for each in bounds):
        yield from _selectors(check.steps)
    elif forbids or (check.schema and check.schema.raw is False):
        names_a_record = any(isinstance(step, Gather) for step in check.steps[-2:])
        last = () if names_a_record else _selectors(check.steps[-1:])
        yield from (each for each in last if each.segments is not None)


def _selectors(steps: Steps) -> Iterator[Selector]:
    for step in steps:
        if isinstance(step, Selector):
            yield step
        elif isinstance(step, Union):
            yield from (each for branch in step.branches for each in _selectors(branch))


def _astray(trial: Trial) -> Iterator[tuple[Selector, Miss]]:
    """First steps that look at the wrong level of their records."""
    check, content = trial.check, trial.content
    exempt = set(_meant_to_miss(check))
    firsts = [*check.when[:1], *check.steps[:1]]
    if check.compare and not check.steps:
        firsts += [side[0] for side in (check.compare.field, *check.compare.others.values())]
    for first in (each for each in firsts if isinstance(each, Selector)):
        is_filter, is_idle = first.text.startswith("$[?"), first not in trial.used
        if not is_filter and (not is_idle or first in exempt):
            continue
        records = [each for kind in check.kinds for each in content.records(kind)]
        records = records or list(filter(None, [check.place.record]))
        if is_filter:
            if miss := _tests_the_record(first, records, is_idle):
                yield first, miss
        # Where `when` lets no record through, the later steps have not been tried.
        elif not any(first.find(record.value) for record in records if check.when):
            kinds = [content.project.kinds[name] for name in {each.kind for each in records}]
            for miss, _, _ in near_misses.skipped_levels(first, kinds, records):
                yield first, miss
                break


def _tests_the_record(selector: Selector, records: Sequence[Record], is_idle: bool) -> Miss | None:
    """`$[?@.rank == 'boss']` reads as a test of the record, but JSONPath tests its fields."""
    maps = [record.value for record in records if type(record.value) is dict]
    for name in _TESTED_NAME.findall(_QUOTED.sub("", selector.text))[:1]:
        if not any(name in each for each in maps):
            return None
        inner = (child for each in maps for child in each.values() if type(child) is dict)
        is_only_outside = not any(name in child for child in inner)
        if is_only_outside or (is_idle and selector.find(maps[:RECORDS_SAMPLED])):
            message = f"`@` is each field of the record here, but {quote(name)} is the record's own"
            return Miss(message, f"to test the record, write `$.{name}` for `@.{name}`, in `when`")
    return None


class _Fields:
    """The names of all fields and records, gathered no further than a question needs."""

    def __init__(self, content: Content) -> None:
        self.names = near_misses.declared_names(content.project.kinds.values())
        self._unread = self._batches(content)

    def has(self, name: str) -> bool:
        while name not in self.names and (batch := next(self._unread, None)) is not None:
            self.names |= batch
        return name in self.names

    def _batches(self, content: Content) -> Iterator[set[str]]:
        for shelf in content.shelves.values():
            yield shelf.ids | shelf.doubtful_words | near_misses.column_names(shelf.records)
        for shelf in content.shelves.values():
            for record in shelf.records:
                maps = (value for _, value in walk(record.value) if type(value) is dict)
                yield {str(key) for value in maps for key, _ in children(value)}
