"""Runs the `select` steps of a declared rule."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from lorewright.content import Content
from lorewright.faults import Place
from lorewright.jsonpath import Selector
from lorewright.project.declared_rules import Find, Gather, SelectStep
from lorewright.records import Record, Reference
from lorewright.values import Value, ValuePath, as_list, is_within, walk


class Match(NamedTuple):
    record: Record
    path: ValuePath
    value: Value
    # The references by which the steps came to this record.
    via: Sequence[Reference] = ()

    @property
    def place(self) -> Place:
        return self.record.at(*self.path)

    def at(self, path: ValuePath) -> Place:
        return self.record.at(*self.path, *path)

    def within(self, path: ValuePath, value: Value) -> "Match":
        return Match(self.record, self.path + path, value, self.via)


class Selection:
    def __init__(self, content: Content, start: Record | None, steps: Sequence[SelectStep]) -> None:
        self._content = content
        self.matches = [Match(start, (), start.value)] if start else []
        # False when a broken record or reference may have kept matches out.
        self.is_complete = True
        # The narrowest part of the starting record that the steps went through. A wrong amount
        # is reported there.
        self.scope = self.matches[0].place if start else None
        gathered = False
        for step in steps:
            if isinstance(step, Selector):
                self.matches = list(self._by_id(step) if gathered else self._each(step))
            elif isinstance(step, Find):
                self.matches = list(self._find(step))
            else:
                self.matches = self._gather(step)
            gathered = isinstance(step, Gather)
            if start and self.matches and all(match.record is start for match in self.matches):
                self.scope = start.at(*_common_start([match.path for match in self.matches]))

    def _each(self, selector: Selector) -> Iterator[Match]:
        for match in self.matches:
            for path, value in selector.find(match.value):
                yield match.within(path, value)

    def _by_id(self, selector: Selector) -> Iterator[Match]:
        """Just after records are gathered, `$` is a map of them by id."""
        members = {m.record.id or str(index): m for index, m in enumerate(self.matches)}
        for path, value in selector.find({name: m.value for name, m in members.items()}):
            if path:
                yield members[str(path[0])].within(path[1:], value)
            else:
                yield from self.matches

    def _find(self, step: Find) -> Iterator[Match]:
        for match in self.matches:
            for path, value in walk(match.value):
                if isinstance(value, dict) and all(
                    name in value and _overlap(value[name], wanted)
                    for name, wanted in step.fields.items()
                ):
                    yield match.within(path, value)

    def _gather(self, step: Gather) -> list[Match]:
        if step.how == "all":
            self.is_complete &= self._content.is_whole(step.kind)
            return [Match(each, (), each.value) for each in self._content.records(step.kind)]
        arrivals: dict[Record, list[Reference]] = {}
        pending = [(match.record, match.path) for match in self.matches]
        for record, path in pending:
            for reference in self._content.references(record):
                if reference.target.optional or not is_within(reference.path, path):
                    continue
                named = reference.to_record
                if named is None or not named.sound:
                    self.is_complete &= named is None and (
                        reference.resolved or not reference.target.kinds
                    )
                    continue
                if named not in arrivals and step.how == "reach":
                    pending.append((named, ()))
                if reference not in arrivals.setdefault(named, []):
                    arrivals[named].append(reference)
        return [Match(r, (), r.value, via) for r, via in arrivals.items() if r.kind == step.kind]


def _common_start(paths: list[ValuePath]) -> ValuePath:
    shared = takewhile(lambda steps: len(set(steps)) == 1, zip(*paths, strict=False))
    return tuple(steps[0] for steps in shared)


def _overlap(written: Value, wanted: Value) -> bool:
    return any(
        a == b and isinstance(a, bool) == isinstance(b, bool)
        for a in as_list(written)
        for b in as_list(wanted)
    )
