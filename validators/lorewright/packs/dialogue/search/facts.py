"""What is known of a save, and how conditions and effects narrow and change it.

Each variable is one bit. A flag is on, off or unknown. Whatever play outside dialogue can change,
such as gold or a hero's place, is an amount, and is known as a range.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

ENDLESS = 1 << 62
EVERYTHING = -1
# A hero's amount.
ABSENT, IN_RESERVE, IN_PARTY = 0, 1, 2
# What an effect does to an amount.
ADD, PUT, FORGET, OWN, MAYBE_OWN = range(5)

# A variable with its least and greatest value.
Range: TypeAlias = tuple[int, int, int]
Ranges: TypeAlias = tuple[Range, ...]
# The flags that are on, those that are off, and the amounts that have been narrowed.
Known: TypeAlias = tuple[int, int, Ranges]
NOTHING: Known = (0, 0, ())


class Test(NamedTuple):
    """An amount lies in a range. `most` is the greatest that it can ever be."""

    bit: int
    low: int
    high: int
    most: int = ENDLESS


class Guard(NamedTuple):
    on: int = 0
    off: int = 0
    tests: tuple[Test, ...] = ()
    # Part of it is unsupported, or is a fault that another rule reports.
    is_unknown: bool = False
    reads: int = 0

    def also(self, other: "Guard") -> "Guard":
        return Guard(
            self.on | other.on,
            self.off | other.off,
            self.tests + other.tests,
            self.is_unknown or other.is_unknown,
            self.reads | other.reads,
        )


class Change(NamedTuple):
    sets: int = 0
    clears: int = 0
    # Each is a variable, what is done to it, and by how much.
    steps: tuple[tuple[int, int, int], ...] = ()
    writes: int = 0
    # The game may change any amount here.
    forgets: bool = False


ALWAYS = Guard()
UNKNOWN = Guard(is_unknown=True)
NO_CHANGE = Change()


def testing(*tests: Test) -> Guard:
    return Guard(tests=tests, reads=union(each.bit for each in tests))


def union(masks: Iterable[int]) -> int:
    found = 0
    for mask in masks:
        found |= mask
    return found


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


def range_of(ranges: Ranges, bit: int) -> tuple[int, int]:
    for each, low, high in ranges:
        if each == bit:
            return low, high
    return 0, ENDLESS


def with_range(ranges: Ranges, bit: int, low: int, high: int) -> Ranges:
    others = [each for each in ranges if each[0] != bit]
    return tuple(sorted([*others, (bit, low, high)] if low or high < ENDLESS else others))


def narrowed(ranges: Ranges, to: Iterable[Range | Test]) -> Ranges | None:
    for each in to:
        low, high = range_of(ranges, each[0])
        low, high = max(low, each[1]), min(high, each[2])
        if low > high:
            return None
        ranges = with_range(ranges, each[0], low, high)
    return ranges


def assume(guard: Guard, known: Known, tracked: int) -> Known | None:
    """What is known if the guard holds. None if it cannot."""
    on, off, ranges = known
    if guard.on & off or guard.off & on:
        return None
    if guard.tests:
        fitted = narrowed(ranges, (each for each in guard.tests if each.bit & tracked))
        if fitted is None:
            return None
        ranges = fitted
    return on | guard.on & tracked, off | guard.off & tracked, ranges


def deny(guard: Guard, known: Known, tracked: int, is_sure: bool) -> list[Known]:
    """The separate cases in which the guard fails. With `is_sure`, no unknown part may fail."""
    on, off, ranges = known
    if guard.on & off or guard.off & on or guard.reads & ~tracked:
        return [known]
    if guard.is_unknown and not is_sure:
        return [known]
    cases: list[Known] = []
    for bit in bits(guard.on & ~on):
        cases.append((on, off | bit, ranges))
        on |= bit
    for bit in bits(guard.off & ~off):
        cases.append((on | bit, off, ranges))
        off |= bit
    for bit, low, high, most in guard.tests:
        outside = [(bit, 0, low - 1)] * (low > 0) + [(bit, high + 1, most)] * (high < most)
        cases += [(on, off, r) for each in outside if (r := narrowed(ranges, [each])) is not None]
        if (inside := narrowed(ranges, [(bit, low, high)])) is None:
            break
        ranges = inside
    return cases


def against(guard: Guard, known: Known) -> int:
    """The variables that are known to fail the guard."""
    failed = (test.bit for test in guard.tests if narrowed(known[2], [test]) is None)
    return guard.on & known[1] | guard.off & known[0] | union(failed)


def changed(change: Change, known: Known, tracked: int, ceiling: int = ENDLESS) -> Known:
    """An amount past the ceiling is only known to be past it, so that a loop has an end."""
    on, off, ranges = known
    for bit, what, amount in change.steps:
        if bit & tracked:
            low, high = stepped(*range_of(ranges, bit), what, amount)
            ranges = with_range(ranges, bit, min(low, ceiling), high if high < ceiling else ENDLESS)
    return (
        on & ~change.clears | change.sets & tracked,
        off & ~change.sets | change.clears & tracked,
        () if change.forgets else ranges,
    )


def stepped(low: int, high: int, what: int, amount: int) -> tuple[int, int]:
    if what == ADD:
        return max(0, low + amount), high if high == ENDLESS else max(0, high + amount)
    if what in (PUT, FORGET):
        return (amount, amount) if what == PUT else (0, ENDLESS)
    if low > ABSENT:
        return low, high
    # For a hero, the amount is the lowest place that a newcomer can get.
    return (ABSENT if what == MAYBE_OWN else IN_RESERVE if high else amount), IN_PARTY


def total(changes: Sequence[Change], bit: int) -> int:
    return sum(by for each in changes for to, what, by in each.steps if to == bit and what == ADD)
