"""Tests with `and`, `or` and `not`, as lists of conditions of which at most one holds."""

from dataclasses import dataclass
from typing import TypeAlias

from lorewright.api import Place
from lorewright.packs.dialogue.importing.drafts import Draft, unsupported

_MOST_CASES = 16
_OPPOSITES = {
    "FlagSet": "FlagNotSet",
    "FlagNotSet": "FlagSet",
    "RosterHas": "RosterLacks",
    "RosterLacks": "RosterHas",
}


@dataclass(frozen=True)
class Not:
    test: "Test"


@dataclass(frozen=True)
class All:
    tests: tuple["Test", ...]


@dataclass(frozen=True)
class AnyOf:
    tests: tuple["Test", ...]


# A Draft is one condition. `All(())` always holds.
Test: TypeAlias = Draft | Not | All | AnyOf
Cases: TypeAlias = list[list[Draft]]


class _TooManyError(Exception):
    pass


def cases(test: Test, place: Place) -> Cases:
    """Never empty: a test that cannot hold gives one list that contradicts itself.

    `place` is the whole test, which is unsupported if it has too many cases.
    """
    try:
        found = _cases(test, True)
    except _TooManyError:
        return [[unsupported(place, f"it has more than {_MOST_CASES} cases")]]
    return found or [[unsupported(place, "it never holds")]]


def _cases(test: Test, wanted: bool) -> Cases:
    if isinstance(test, Not):
        return _cases(test.test, not wanted)
    if isinstance(test, Draft):
        return [[test if wanted else _opposite(test)]]
    if isinstance(test, All) == wanted:
        found: Cases = [[]]
        for part in test.tests:
            found = _both(found, _cases(part, wanted))
        return found
    # One part is enough. Each case says that the parts before it would not do.
    found = []
    earlier: Cases = [[]]
    for index, part in enumerate(test.tests):
        found += _both(earlier, _cases(part, wanted))
        if index + 1 < len(test.tests):
            earlier = _both(earlier, _cases(part, not wanted))
    return _fewest(found)


def _both(first: Cases, second: Cases) -> Cases:
    return _fewest([a + [each for each in b if each not in a] for a in first for b in second])


def _fewest(found: Cases) -> Cases:
    possible = [case for case in found if not _contradicts_itself(case)] or found[:1]
    if len(possible) > _MOST_CASES:
        raise _TooManyError
    return possible


def _contradicts_itself(case: list[Draft]) -> bool:
    return any(each["kind"] in _OPPOSITES and _opposite(each) in case for each in case)


def _opposite(condition: Draft) -> Draft:
    kind, place = condition["kind"], condition.place
    if kind == "Unsupported":
        opposite = Draft(place, **{**condition, "negated": not condition.get("negated")})
    elif kind == "NpcJoined":
        opposite = Draft(place, kind="FlagNotSet", id=f"npc:{condition['id']}")
    elif kind in _OPPOSITES:
        opposite = Draft(place, **{**condition, "kind": _OPPOSITES[kind]})
    else:
        opposite = unsupported(place, f"{kind} has no opposite", negated=True)
    opposite.places = condition.places
    return opposite
