"""Sets results beside the tests in the source, since a report seldom says all of a case's ids.

A failure counts against whatever it may be about. A pass counts only for what it is surely about.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from lorewright.packs.ledger.outcomes import Result
from lorewright.packs.ledger.scanning.code import NamedTest
from lorewright.packs.ledger.scanning.languages import LANGUAGE_OF

# unittest's runners report a broken fixture as a case of its own, and its tests not at all.
_FIXTURE = re.compile(r"(?:setUp|tearDown)(?:Class|Module)(?: \((.*)\))?")


class _Holder(NamedTuple):
    """A folder, a file, a class or a function, with a test that it holds or is."""

    path: list[str]
    is_within_a_file: bool
    test: NamedTest


def matched(
    results: Sequence[Result], tests: Sequence[NamedTest], known: Collection[str]
) -> list[Result]:
    """The results that bear on an id, each with all of its ids."""
    sources = _Sources(tests)
    found = []
    for result in results:
        hinted = [name for name in result.hinted if name in known]
        if result.outcome == "passed":
            more = [name for name in hinted if sources.confirm(result, name)]
            if sources.is_off(result):
                result = result._replace(outcome="skipped")
        else:
            lost = () if result.ids else sources.lost_with(result)
            more = hinted + [each.id for test in lost for each in test.mentions]
        if ids := list(dict.fromkeys([*result.ids, *more])):
            found.append(result._replace(ids=ids))
    return found


class _Sources:
    def __init__(self, tests: Sequence[NamedTest]) -> None:
        self._off = {_plain(test.name) for test in tests if test.is_off}
        self._off -= {_plain(test.name) for test in tests if not test.is_off}
        # By an id and the title of a suite: whether each test of that name, within it, runs.
        self._suites: dict[tuple[str, str], dict[str, bool]] = {}
        self._functions: set[tuple[str, str]] = set()
        # By the last part of its path.
        self._holders: dict[str, list[_Holder]] = {}
        for test in tests:
            self._add(test)

    def _add(self, test: NamedTest) -> None:
        *suites, own = (" ".join(each.split()) for each in re.split(" > |::", test.name))
        for mention in test.mentions:
            self._functions.add((mention.id, own))
            for title in suites:
                runs = self._suites.setdefault((mention.id, title), {})
                runs[own] = runs.get(own, False) or not test.is_off
        file = _parts(test.file)
        path = [*file, *suites, own] if test.file.endswith(".py") else file
        for size in range(1, len(path) + 1):
            holder = _Holder(path[:size], size > len(file), test)
            self._holders.setdefault(path[size - 1], []).append(holder)

    def is_off(self, result: Result) -> bool:
        """Jest reports a `test.todo` as passed, and so does pytest an `xfail` that passes."""
        return _plain(result.name) in self._off

    def confirm(self, result: Result, name: str) -> bool:
        """Whether the source puts the id on this case: a file's name or a value names nothing."""
        own = _plain(result.name)
        if result.name.endswith("]") and (name, own) in self._functions:
            return True
        titles = [result.suite, *result.within]
        titles += [part for title in titles for part in re.split(r" > |\.", title)]
        suites = (self._suites.get((name, " ".join(title.split()))) for title in titles)
        # A title that is built at run time is not in the source.
        return any(runs.get(own, any(runs.values())) for runs in suites if runs)

    def lost_with(self, result: Result) -> Iterator[NamedTest]:
        """The tests of a file that did not load, or of a case that crashed without its marks."""
        path, is_a_file = _path_of(result)
        for holder in self._holders.get(path[-1], ()) if path else ():
            size = min(len(path), len(holder.path))
            # The runner may have started in a folder above the project's, or below it.
            is_alike = path[-size:] == holder.path[-size:]
            if is_alike and is_a_file != holder.is_within_a_file:
                yield holder.test


def _path_of(result: Result) -> tuple[list[str], bool]:
    """What a case is called in full, and whether that is a file or a folder."""
    name = result.name
    if fixture := _FIXTURE.fullmatch(name):
        return _parts(fixture[1] or result.suite), "Module" in name.partition(" ")[0]
    # Go reports a package that does not build as its `TestMain`.
    if name == "TestMain" and result.within:
        return _parts(result.within[-1]), True
    if not result.suite or name.rpartition(".")[2] in LANGUAGE_OF:
        return _parts(name), True
    return [*_parts(result.suite), name], False


def _parts(path: str) -> list[str]:
    """The same for `tests/test_a.py`, `tests\\test_a.py` and `tests.test_a`."""
    return re.findall(r"[^/\\.]+", path.removesuffix(".py"))


def _plain(name: str) -> str:
    return " ".join(name.rpartition("::")[2].partition("[")[0].replace(" > ", " ").split())
