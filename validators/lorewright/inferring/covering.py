"""Chooses the few sets of names that, between them, hold the most of a place's texts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lorewright.inferring.drafts import Draft
from lorewright.inferring.hints import is_hinted, is_own_name, sounds_like_an_id
from lorewright.inferring.likeness import likeness
from lorewright.inferring.links import Slot, Use, means_nothing
from lorewright.inferring.namespaces import Namespace
from lorewright.inferring.naming import is_distinctive

_MOST_TARGETS = 12


@dataclass
class Cover:
    targets: list[Namespace] = field(default_factory=list)
    # The uses of each text.
    hits: Counter[str] = field(default_factory=Counter)
    misses: Counter[str] = field(default_factory=Counter)

    def meant(self, word: str) -> list[str]:
        return [name for each in self.targets for name in each.speller.meant(word)]


def cover(
    slot: Slot, uses: list[Use], candidates: Sequence[Namespace], kin: Sequence[Namespace]
) -> Cover:
    """`kin` is what places of the same name are known to name."""
    candidates = [each for each in candidates if may_name(slot, uses, each)]
    by_owner = any(each.local for each in candidates)
    remaining = Counter(uses if by_owner else ((word, 0) for word, _ in uses))
    found = Cover()
    while len(found.targets) < (1 if is_own_name(slot) else _MOST_TARGETS):
        gains = {t: _named(remaining, t) for t in candidates if _go_together([*found.targets, t])}
        best = _best(slot, gains, kin)
        if best is None or (found.targets and not _is_worth_adding(best, gains[best], found)):
            break
        found.targets.append(best)
        for use in gains[best]:
            found.hits[use[0]] += remaining.pop(use)
    for (word, _), count in remaining.items():
        found.misses[word] += count
    return found


def may_name(slot: Slot, uses: list[Use], target: Namespace) -> bool:
    if target.shape:
        is_in_reach = target.draft is slot.draft or not target.local
        is_apt = is_hinted(slot, target) or not sounds_like_an_id(slot)
        return is_in_reach and is_apt and target.shape not in slot.shapes and not is_own_name(slot)
    if target.draft is slot.draft:
        return not is_own_name(slot) and not _is_echo(uses, target)
    if not is_own_name(slot) or is_hinted(slot, target):
        return True
    is_senior = _seniority(target.draft) > _seniority(slot.draft)
    return is_senior and target.is_main and not slot.draft.mixed_in


def _seniority(draft: Draft) -> tuple[int, int, str]:
    """Of two tables with the same ids, the larger or more plainly named one defines them."""
    return len(draft.values), -len(draft.name), draft.name


def _is_echo(uses: list[Use], target: Namespace) -> bool:
    """Whether the texts mostly repeat their own record's name."""
    named = [(word, owner) for word, owner in uses if word in target.names]
    return sum(word in target.by_record[owner] for word, owner in named) > 0.6 * len(named)


def _named(uses: Counter[Use], target: Namespace) -> list[Use]:
    found = [use for use in uses if use[0] in target.names]
    return [use for use in found if use[0] in target.by_record[use[1]]] if target.local else found


def _go_together(targets: list[Namespace]) -> bool:
    """One reference has one `field`, for all of its kinds."""
    kinds = [each for each in targets if not each.local]
    return all(each.is_id for each in kinds) or len({each.id_field for each in kinds}) == 1


def _best(
    slot: Slot, gains: Mapping[Namespace, list[Use]], kin: Sequence[Namespace]
) -> Namespace | None:
    at_home = {each.shape: len(gain) for each, gain in gains.items() if each.local}
    counts = {
        # One stray value must not outweigh the field's name.
        each: len({word for word, _ in gain}) * (1.1 if is_hinted(slot, each) else 1)
        for each, gain in gains.items()
        if gain and (each.local or at_home.get(each.shape, 0) < 0.8 * len(gain))
    }
    if is_own_name(slot) and counts:
        near_best = (each for each in counts if counts[each] >= 0.95 * max(counts.values()))
        return max(near_best, key=lambda each: (is_hinted(slot, each), _seniority(each.draft)))

    def merit(each: Namespace) -> tuple[float, bool, bool, bool, int, str]:
        return counts[each], each in kin, not each.shape, each.is_main, -len(each.noun), each.noun

    return max(counts, key=merit, default=None)


def _is_worth_adding(other: Namespace, gain: list[Use], found: Cover) -> bool:
    """A further target must be more than an excuse for one stray value."""
    names = {word for word, _ in gain if not means_nothing(word)}
    distinctive = sum(map(is_distinctive, names))
    if (other.local and names) or distinctive > 1 or len(names) > 3:
        return True
    if all(map(found.targets[0].speller.meant, names)):
        return False
    are_alike = any(likeness(each.draft.usage, other.draft.usage) > 0.5 for each in found.targets)
    is_fair_share = len(names) > 1 and len(found.hits) < 8
    return (are_alike and other.is_main) or distinctive > 0 or is_fair_share
