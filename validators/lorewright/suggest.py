"""Near names, for "did you mean"."""

from collections.abc import Iterable

from lorewright.wording import listing

_MOST_SUGGESTIONS = 3
_LONGEST_NAME = 200
_MOST_LISTED = 12
# Thousands of bad names among thousands of good ones would take minutes. Later ones get no hint.
_MOST_COMPARISONS = 20_000_000


class Names:
    """A set of names to search many times. Case is ignored, and a swap counts as one slip."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(dict.fromkeys(names))
        self._folded = [name.casefold() for name in self.names]
        self._joined = "\n".join(self._folded)
        self._answers: dict[str, list[str]] = {}

    def near(self, word: str) -> list[str]:
        """The nearest names, when they are near enough to be what was meant."""
        if word not in self._answers:
            is_affordable = len(self._answers) * len(self.names) <= _MOST_COMPARISONS
            is_name = 0 < len(word) <= _LONGEST_NAME
            self._answers[word] = self._search(word) if is_name and is_affordable else []
        return self._answers[word]

    def _search(self, word: str) -> list[str]:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        folded = word.casefold()
        matches = process.extract(
            folded,
            self._folded,
            scorer=OSA.distance,
            score_cutoff=max(1, min(3, len(word) // 3), min(5, len(word) // 4)),
            limit=_MOST_SUGGESTIONS + 1,
        )
        matches = [match for match in matches if self.names[match[2]] != word]
        # One letter is "near" every other letter, which tells the reader nothing.
        matches = [match for match in matches if match[1] < len(word)]
        best = [self.names[index] for _, slips, index in matches if slips == matches[0][1]]
        return best[:_MOST_SUGGESTIONS] or self._sharing_an_end(folded)

    def _sharing_an_end(self, folded: str) -> list[str]:
        """`Walker` for `The Walker`, or `door.svg` for `door`, if only one name fits."""
        stem = folded.rpartition(".")[0]
        if stem and stem in self._folded:
            return [self.names[self._folded.index(stem)]]
        if len(folded) < 4 or folded not in self._joined:
            return []
        found = [
            self.names[index]
            for index, name in enumerate(self._folded)
            if len(folded) < len(name) <= 3 * len(folded)
            and (name.startswith(folded) or name.endswith(folded))
        ]
        return found if len(found) == 1 else []


def near(word: str, names: Iterable[str]) -> list[str]:
    return Names(names).near(word)


def did_you_mean(suggestions: list[str]) -> str | None:
    return f"did you mean {listing(suggestions, 'or')}?" if suggestions else None


def choices_hint(word: str, names: Iterable[str], plural_noun: str) -> str | None:
    """The nearest name or, where there are few, all of them."""
    known = Names(names)
    if hint := did_you_mean(known.near(word)):
        return hint
    if 0 < len(known.names) <= _MOST_LISTED:
        return f"the {plural_noun} are {listing(known.names)}"
    return None
