"""Runs the `select` steps of a declared rule."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lorewright.content import Content
from lorewright.faults import Place
from lorewright.jsonpath import Selector
from lorewright.links import Links
from lorewright.project.declared_forms import Find, Gather, Steps, Union
from lorewright.records import Record, Reference
from lorewright.values import Value, ValuePath, as_list, is_within, shared_start, walk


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

    def items(self) -> list["Match"]:
        if not isinstance(self.value, list):
            return [self]
        return [self.within((index,), item) for index, item in enumerate(self.value)]


class Selection:
    def __init__(
        self,
        content: Content,
        start: Record | Match | None,
        steps: Steps,
        used: set[Selector],
        spend: Callable[[int], None],
    ) -> None:
        """Each selector that finds something is added to `used`. `spend` is told of work."""
        self._content = content
        self._links = content.once(Links)
        self._used = used
        self._spend = spend
        first = Match(start, (), start.value) if isinstance(start, Record) else start
        self._start = first.record if first else None
        self.matches = [first] if first else []
        # False when a broken record or reference may have kept matches out.
        self.is_complete = True
        # The first reference that `follow` or `reach` took to each record.
        self.arrivals: dict[Record, Reference] = {}
        self._last_within = self.matches
        self._run(steps, gathered=False)

    @property
    def scope(self) -> Place | None:
        """The narrowest part of the starting record that the steps went through."""
        paths = [match.path for match in self._last_within]
        return self._start.at(*paths[0][: shared_start(paths)]) if self._start else None

    @property
    def items(self) -> list[Match]:
        """The matches, with each list taken as its items."""
        items = [item for match in self.matches for item in match.items()]
        self._spend(len(items))
        return items

    def _run(self, steps: Steps, gathered: bool) -> None:
        for step in steps:
            if isinstance(step, Selector):
                self.matches = list(self._by_id(step) if gathered else self._each(step))
                self._used.update([step] if self.matches else ())
            elif isinstance(step, Find):
                self.matches = list(self._find(step))
            elif isinstance(step, Union):
                self.matches = self._union(step, gathered)
            else:
                self.matches = self._gather(step)
            self._spend(1 + len(self.matches))
            gathered = isinstance(step, Gather)
            if self.matches and all(match.record is self._start for match in self.matches):
                self._last_within = self.matches

    def _union(self, step: Union, gathered: bool) -> list[Match]:
        before, last_within = self.matches, self._last_within
        found: dict[tuple[Record, ValuePath], Match] = {}
        for branch in step.branches:
            self.matches = before
            self._run(branch, gathered)
            for match in self.matches:
                found.setdefault((match.record, match.path), match)
        self._last_within = last_within
        return list(found.values())

    def _each(self, selector: Selector) -> Iterator[Match]:
        # One match may be inside another, and then `..` finds the same values in both.
        seen: set[tuple[Record, ValuePath]] = set()
        may_repeat = len(self.matches) > 1 and ".." in selector.text
        for match in self.matches:
            for path, value in selector.find(match.value):
                if may_repeat:
                    if (place := (match.record, match.path + path)) in seen:
                        continue
                    seen.add(place)
                yield match.within(path, value)

    def _by_id(self, selector: Selector) -> Iterator[Match]:
        """Just after records are gathered, `$` is a map of them by id."""
        # Two kinds may share an id, so each has a map of its own.
        by_kind: dict[str, dict[str, Match]] = {}
        for index, match in enumerate(self.matches):
            by_kind.setdefault(match.record.kind, {})[match.record.id or str(index)] = match
        for members in by_kind.values():
            for path, value in selector.find({name: m.value for name, m in members.items()}):
                if path:
                    yield members[str(path[0])].within(path[1:], value)
                else:
                    yield from members.values()

    def _find(self, step: Find) -> Iterator[Match]:
        for match in self.matches:
            for path, value in walk(match.value):
                self._spend(1)
                if isinstance(value, dict) and all(
                    name in value and _overlap(value[name], wanted)
                    for name, wanted in step.fields.items()
                ):
                    yield match.within(path, value)

    def _gather(self, step: Gather) -> list[Match]:
        if step.how == "all":
            self.is_complete &= all(map(self._content.is_whole, step.kinds))
            records = (each for kind in step.kinds for each in self._content.records(kind))
            return [Match(each, (), each.value) for each in records]
        found = self._users(step) if step.how == "usedBy" else self._named(step)
        return [Match(r, (), r.value, via) for r, via in found.items() if r.kind in step.kinds]

    def _named(self, step: Gather) -> dict[Record, list[Reference]]:
        found: dict[Record, list[Reference]] = {}
        taken: set[int] = set()
        pending = [(match.record, match.path) for match in self.matches]
        for record, path in pending:
            references = self._links.within(record, path)
            self._spend(len(references))
            for reference in references:
                if reference.target.optional or id(reference) in taken:
                    continue
                taken.add(id(reference))
                self.is_complete &= not is_broken(reference)
                if (named := reference.to_record) and named.sound:
                    if named not in found and step.how == "reach":
                        pending.append((named, ()))
                    found.setdefault(named, []).append(reference)
                    self.arrivals.setdefault(named, reference)
        return found

    def _users(self, step: Gather) -> dict[Record, list[Reference]]:
        self.is_complete &= self._content.once(_kinds_in_doubt).isdisjoint(step.kinds)
        found: dict[Record, list[Reference]] = {}
        for record in dict.fromkeys(match.record for match in self.matches):
            for reference in (r for kind in step.kinds for r in self._links.naming(record, kind)):
                self._spend(1)
                if reference.record.sound and self._is_placed(reference, step.within):
                    found.setdefault(reference.record, []).append(reference)
        return found

    def _is_placed(self, reference: Reference, within: Selector | None) -> bool:
        if within is None:
            return True
        found = within.find(reference.record.value)
        self._spend(len(found))
        self._used.update([within] if found else ())
        return any(is_within(reference.path, path) for path, _ in found)


def is_broken(reference: Reference) -> bool:
    """Whether a fault that is already reported hides where the reference was meant to lead."""
    if reference.to_record:
        return not reference.to_record.sound
    target = reference.target
    return not (reference.resolved or target.optional or target.assets)


def _kinds_in_doubt(content: Content) -> set[str]:
    """Those of which some record may have been meant to name what it does not."""
    doubted = {reference.record.kind for reference in content.unresolved if is_broken(reference)}
    return doubted | {kind for kind in content.shelves if not content.is_whole(kind)}


def _overlap(written: Value, wanted: Value) -> bool:
    return any(
        a == b and isinstance(a, bool) == isinstance(b, bool)
        for a in as_list(written)
        for b in as_list(wanted)
    )
