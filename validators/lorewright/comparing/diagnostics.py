"""Matches the diagnostics of two revisions."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from lorewright.baseline.identity import Identity
from lorewright.comparing.fields import canonical
from lorewright.pipeline.run import Run
from lorewright.reading.source import Source
from lorewright.records import Record

Thing = TypeVar("Thing")


def without(
    things: Iterable[Thing], known: Iterable[object], key: Callable[[Thing], object]
) -> list[Thing]:
    """Each of the known keys takes away one thing."""
    room = Counter(known)
    left = []
    for thing in things:
        room[name := key(thing)] -= 1
        if room[name] < 0:
            left.append(thing)
    return left


def renamed_files(base: Run, head: Run) -> dict[str, str]:
    """The new name of each file that is gone: a new file with its values, or with its records."""
    old, new = _only_in(base, head), _only_in(head, base)
    if not (old and new):
        return {}
    bodies = {_body(each): each.name for each in new}
    homes = {record.label: record.file for record in _records(head) if record.source in new}
    renames = {
        record.file: homes[record.label]
        for record in _records(base)
        if record.source in old and record.label and record.label in homes
    }
    return renames | {each.name: bodies[body] for each in old if (body := _body(each)) in bodies}


def _records(run: Run) -> Iterator[Record]:
    return (record for shelf in run.content.shelves.values() for record in shelf.records)


def _only_in(run: Run, other: Run) -> dict[Source, None]:
    names = run.files_read - other.files_read
    faulty = (each.fault.place.source for each in (*run.report.diagnostics, *run.report.baselined))
    sources = (*(record.source for record in _records(run)), *faulty)
    return dict.fromkeys(each for each in sources if each.name in names)


def _body(source: Source) -> str:
    return canonical(source.documents or source.text)


def after_renames(identity: Identity, renames: Mapping[str, str]) -> Identity:
    return replace(identity, file=renames.get(identity.file, identity.file))
