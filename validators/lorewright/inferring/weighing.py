"""Weighs the values that name something against those that do not."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from lorewright.inferring.links import Verdict, means_nothing
from lorewright.inferring.naming import is_distinctive
from lorewright.inferring.slips import Speller, is_restyled, is_variant

# Evidence is counted in plain words that are ids. A field named for its target is worth this many.
BY_NAME = 2
# A name that is missed this often is taken to be defined in the game's code.
_REPEATED = 3
_ALWAYS_WEIGHED = 60
_MOST_ACCEPTED = 1_000


class _Tally(NamedTuple):
    """Numbers of different values."""

    hits: int
    typos: int
    # The misses that are near no name.
    rare: int
    repeated: int
    evidence: float

    @property
    def share(self) -> float:
        likely = self.hits + self.typos
        return likely / (likely + self.rare + self.repeated) if likely else 0


def weigh(
    hits: Mapping[str, int],
    misses: Mapping[str, int],
    meant: Callable[[str], list[str]],
    support: float,
    is_common: Callable[[str], bool] = lambda word: False,
    is_large: bool = False,
) -> Verdict | None:
    """None if the values are not references. Each mapping counts the uses of each value.

    `support` is the evidence beyond the values, and `is_common` knows those in use elsewhere.
    """
    odd = {word: count for word, count in misses.items() if not means_nothing(word)}
    if len(odd) > 4 * len(hits) + _ALWAYS_WEIGHED:
        return None
    found = sum(hits.values())
    total = found + sum(odd.values())
    repeated = {word for word, count in odd.items() if count >= _REPEATED or is_common(word)}
    typos = _typos(odd.keys() - repeated, repeated, meant)
    if len(hits) < 5 and support < BY_NAME:
        typos = {word: name for word, name in typos.items() if odd[word] == 1}
    if 3 * sum(is_variant(*pair) for pair in typos.items()) > 2 * len(typos) > 2 * max(2, found):
        typos = {}  # A series of its own, such as `icon7` beside the ids `icon1` to `icon5`.
    rare = [word for word in odd if word not in typos and word not in repeated]
    evidence = support + sum(1 + is_distinctive(word) for word in hits)
    evidence += sum(0.5 + 0.5 * is_distinctive(word) for word in typos if len(word) > 3)
    tally = _Tally(len(hits), len(typos), len(rare), len(repeated), evidence)

    is_closed = _is_closed(tally, support >= BY_NAME, total)
    is_mostly_found = 2 * found >= total or support >= BY_NAME
    is_sure = is_closed or (is_mostly_found and _is_open(tally, support >= BY_NAME))
    if not is_sure and (tally.share < 0.5 or evidence < 2 or 2 * found < total):
        return None
    slips = [word for word, name in typos.items() if not _may_be_meant(word, name)]
    # Beside one name that the code defines, others are likely, the more so in a large game.
    dangling = [word for word in rare if not repeated or (odd[word] == 1 and not is_large)]
    faults = [*typos, *dangling] if is_closed else list(slips)
    return Verdict(is_sure, found, total, sorted(misses.keys() - faults), faults, slips)


def _is_closed(tally: _Tally, is_named: bool, uses: int) -> bool:
    """Whether the data defines nearly all the names, so that a rare miss is a fault."""
    if not tally.rare and not tally.repeated:
        return tally.evidence >= 2 and tally.share > 0
    if tally.hits >= 10 and tally.share >= 0.9:
        return tally.repeated <= 2 and tally.rare <= max(2, 0.05 * tally.hits)
    if tally.repeated > 1 or tally.rare > (2 if is_named or tally.hits >= 8 else 1):
        return False
    if is_named:
        return tally.share >= 0.5 and tally.hits > 0
    return tally.evidence >= 3 and tally.share >= 0.65 and tally.rare <= 0.25 * uses


def _is_open(tally: _Tally, is_named: bool) -> bool:
    """Whether they are surely references, though the game's code defines some of the names."""
    if tally.evidence < 6 or tally.hits < 3:
        return False
    if tally.rare + tally.repeated > _MOST_ACCEPTED:
        return tally.share >= 0.9
    # Plain words are often ids by chance, where `iron_sword` is not.
    are_distinctive = tally.evidence >= 1.6 * tally.hits + BY_NAME * is_named
    return tally.share >= (0.75, 0.5, 0.35)[is_named + are_distinctive]


def _may_be_meant(word: str, name: str) -> bool:
    """Where many names are defined elsewhere, `tier4` is likelier one of them than a slip."""
    return len(word) < 4 or (is_variant(word, name) and word[-2:] != name[-2:])


def _typos(
    rare: Collection[str], common: Collection[str], meant: Callable[[str], list[str]]
) -> dict[str, str]:
    """The rare misses that are one slip from a name, or from a common miss, each with that one."""
    speller = Speller(sorted(common))
    near = {word: meant(word) or speller.meant(word) for word in sorted(rare)}
    typos = {word: names[0] for word, names in near.items() if names}
    restyled = {word for word, name in typos.items() if is_restyled(word, name)}
    if len(restyled) > max(2, len(typos) // 2):
        # So many are a habit, which the game must allow.
        return {word: name for word, name in typos.items() if word not in restyled}
    return typos
