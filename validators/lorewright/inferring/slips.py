"""Tells a slip of the finger from a name that is only similar."""

import re
from collections.abc import Iterable, Mapping

from rapidfuzz import process
from rapidfuzz.distance import OSA

from lorewright.values import shared_start

_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+|.")
_SEPARATORS = re.compile(r"[\s_.-]")
_BROKEN_NUMBER = re.compile(r"\d+[A-Za-z]\d*|[A-Za-z]\d+")
# How much commoner than its misspelling a word must be.
_COMMONER = 5


class Speller:
    """Finds the name that a word misses by one character, or only by case."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_length: dict[int, list[str]] = {}
        self._by_folded: dict[str, str] = {}
        for name in names:
            self._by_length.setdefault(len(name), []).append(name)
            self._by_folded.setdefault(name.casefold(), name)

    def meant(self, word: str) -> list[str]:
        found = [
            name
            for length in (len(word), len(word) + 1, len(word) - 1)
            for name, _, _ in process.extract(
                word, self._by_length.get(length, []), scorer=OSA.distance, score_cutoff=1
            )
        ]
        if folded := self._by_folded.get(word.casefold()):
            found.insert(0, folded)
        return [name for name in found if name and name != word]


def is_variant(one: str, other: str) -> bool:
    """`tier1` and `tier2`, or `sizeX` and `sizeY`: people name different things in this way."""
    parts, others = _PART.findall(one), _PART.findall(other)
    start = shared_start([parts, others])
    end = shared_start([parts[start:][::-1], others[start:][::-1]])
    differing = ["".join(each[start : len(each) - end]) for each in (parts, others)]
    return all(len(part) < 3 or part.isdigit() for part in differing)


def is_restyled(one: str, other: str) -> bool:
    """The same words in another case, number or spacing, as a label may have them."""
    first, second = (_SEPARATORS.sub("", each).casefold() for each in (one, other))
    return first.removesuffix("s") == second.removesuffix("s")


def is_broken_number(word: str) -> bool:
    return bool(_BROKEN_NUMBER.fullmatch(word))


def misspellings(counts: Mapping[str, int], commoner: int = _COMMONER) -> dict[str, str]:
    """Each rare word that is spelt nearly like a common one, with that one."""
    speller = Speller(word for word, count in counts.items() if count >= commoner)
    found = {}
    for word, count in counts.items():
        for meant in speller.meant(word) if count <= 2 else ():
            if counts[meant] >= commoner * count**2 and is_hardly_a_word(word, meant):
                found[word] = meant
                break
    return found


def _without_capitals(word: str) -> str:
    """Among small letters, a capital stands for a word: `FxLBlast` and `FxSBlast`."""
    return re.sub("[A-Z]", "", word)


def is_hardly_a_word(word: str, meant: str) -> bool:
    """With no list of ids to go by, `cold` beside `gold` is no evidence of a mistake."""
    if len(meant) < 4 or is_variant(word, meant):
        return False
    if word.casefold() == meant.casefold():
        return word[1:] == meant[1:]
    if sorted(word) == sorted(meant):
        return True
    if not meant.isupper() and _without_capitals(word) == _without_capitals(meant):
        return False
    if word[1:] == meant[1:] or word[1:] == meant or word == meant[1:]:
        return len(meant) > 7
    return len(meant) > 4 or len(word) != len(meant)
