"""Matches the diagnostics of two revisions."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from lorewright.baseline.identity import Identity
from lorewright.comparing.fields import canonical
from lorewright.pipeline.run import Run
from lorewright.reading.source import Source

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
    """The new name of each file that is gone, where a new file has the same values."""
    gone = {
        _body(each): name for name, each in _sources(base).items() if name not in head.files_read
    }
    new = (each for name, each in _sources(head).items() if name not in base.files_read)
    return {
        gone[body]: each.name for each in (new if gone else ()) if (body := _body(each)) in gone
    }


def _sources(run: Run) -> dict[str, Source]:
    records = (record for shelf in run.content.shelves.values() for record in shelf.records)
    faulty = (each.fault.place for each in (*run.report.diagnostics, *run.report.baselined))
    sources = [*(each.source for each in records), *(each.source for each in faulty)]
    return {each.name: each for each in sources if each.name in run.files_read}


def _body(source: Source) -> str:
    return canonical(source.documents or source.text)


def after_renames(identity: Identity, renames: Mapping[str, str]) -> Identity:
    return replace(identity, file=renames.get(identity.file, identity.file))
