"""Finds names that are written in another style than their records have them.

`megadrain` for `Mega Drain` is no reference, which must match exactly. It becomes an enum.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lorewright.inferring.hints import is_hinted, is_own_name
from lorewright.inferring.links import Slot
from lorewright.inferring.namespaces import Namespace
from lorewright.inferring.slips import Speller

_PART = re.compile(r"[^\W_]+")
_STYLES: tuple[Callable[[list[str]], str], ...] = (
    lambda parts: "".join(parts).lower(),
    lambda parts: "_".join(parts).lower(),
    lambda parts: "-".join(parts).lower(),
    lambda parts: " ".join(parts).lower(),
    lambda parts: "_".join(parts).upper(),
    lambda parts: " ".join(map(str.capitalize, parts)),
    lambda parts: "".join(map(str.capitalize, parts)),
)
_FEWEST_NAMES = 3
_MOST_NAMES = 2_000


class Respelling(NamedTuple):
    slot: Slot
    target: Namespace
    # What the place may hold: each name of the target, and the other words that seem meant.
    choices: list[str]


def respellings(slots: Sequence[Slot], namespaces: Sequence[Namespace]) -> Iterator[Respelling]:
    """Only a place that is named for its target, since a label may spell any id by chance."""
    for slot in slots:
        if len(slot.words) < _FEWEST_NAMES or is_own_name(slot) or slot.draft.own_schema:
            continue
        if slot.holds_numbers or any(each.flags or each.numbers for each in slot.shapes):
            continue
        for target in namespaces:
            is_apt = target.draft is not slot.draft and len(target.names) <= _MOST_NAMES
            if is_apt and is_hinted(slot, target) and (found := _choices(slot.words, target)):
                yield Respelling(slot, target, found)
                break


def _choices(used: Counter[str], target: Namespace) -> list[str]:
    names = {_folded(name): name for name in sorted(target.names)}
    hits = [word for word in used if _folded(word) in names]
    exact = target.names.intersection(used)
    if len(hits) < _FEWEST_NAMES or 2 * len(exact) > len(hits):
        return []
    speller = Speller(names)
    misses = used.keys() - hits
    slips = {word for word in misses if used[word] < 3 and speller.meant(_folded(word))}
    if len(hits) + len(slips) < 0.9 * len(used):
        return []
    styled = ({style(_PART.findall(name)) for name in names.values()} for style in _STYLES)
    likeliest = max(styled, key=lambda each: len(each.intersection(hits)))
    # Of two spellings of one name, the one in the usual style is right.
    usual = {_folded(word) for word in likeliest.intersection(hits)}
    own = {
        word for word in hits if word in likeliest or _folded(word) not in usual or used[word] > 2
    }
    return sorted((likeliest | own | misses) - slips)


def _folded(name: str) -> str:
    return "".join(_PART.findall(name)).casefold()
