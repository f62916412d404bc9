"""Finds references by number. Small numbers overlap by chance, so the name must say so too."""

from collections import Counter
from collections.abc import Sequence

from lorewright.inferring.foreign_keys import named_by
from lorewright.inferring.links import Link, Slot, Verdict, means_nothing
from lorewright.inferring.namespaces import Namespace
from lorewright.inferring.naming import (
    ITEM_WORDS,
    OWN_KIND_WORDS,
    core_words,
    says_id,
    word_set,
    words,
)

# Before the name of a kind, these make a field an amount: `max_level`, `base_stat`.
_AMOUNT_WORDS = word_set("max min maximum minimum num total base bonus extra avg average")


class NumberLinker:
    def __init__(self, namespaces: Sequence[Namespace]) -> None:
        self._targets = [
            each
            for each in namespaces
            if each.shape is None and 2 * sum(map(str.isdigit, each.names)) > len(each.names)
            if each.id_field not in each.draft.foreign_keys
        ]

    def link(self, slot: Slot, kin: Sequence[Namespace] = ()) -> Link | None:
        """`kin` is what places of the same name are known to name."""
        values = slot.words + Counter({str(n): count for n, count in slot.numbers.items()})
        own = slot.draft.id_field == slot.name and slot.is_at_top
        is_id = says_id(slot.name) or bool(kin)
        best: tuple[tuple[bool, int, float, int], Link] | None = None
        for target in kin or self._targets:
            fit = 2 if kin else _fit(slot, target, is_id)
            is_itself = target.draft is slot.draft and target.id_field == slot.name
            if (is_itself and slot.is_at_top) or (own and (target.draft is slot.draft or not fit)):
                continue
            if not fit and not _is_sparse(values, target):
                continue
            if verdict := _judge(values, target, fit, is_id):
                merit = verdict.is_sure, fit, verdict.found / verdict.total, -len(target.names)
                if best is None or merit > best[0]:
                    best = merit, Link(slot, verdict, [target])
        return best[1] if best else None


def _fit(slot: Slot, target: Namespace, is_id: bool) -> int:
    """How well the field's name says the kind's, from 0 for not at all."""
    # `items` goes before `item_data`, and that before any table whose id is called `item_id`.
    names = [(words(target.noun), 5), (core_words(target.noun), 4)]
    if target.is_id and target.id_field and says_id(target.id_field):
        names.append((named_by(target.id_field), 3))
    return max(min(most, _fit_of(name, slot, target, is_id)) for name, most in names)


def _fit_of(kind: tuple[str, ...], slot: Slot, target: Namespace, is_id: bool) -> int:
    said, owner = slot.meaning, words(slot.draft.name)
    if not said or not kind:
        return 0
    if "".join(said) == "".join(kind):
        return 5
    # `target_id` of a move is a move target, and `color_id` of a pokemon species a pokemon color.
    if is_id and kind[-len(said) :] == said and set(kind[: -len(said)]) <= set(owner):
        return 4
    if said[-len(kind) :] == kind:
        return 3 if is_id or (len(said) == 2 and said[0] not in _AMOUNT_WORDS) else 0
    if is_id and said[-1] == kind[-1]:
        return 2 if len(set(said) & set(kind)) > 1 or set(kind) & set(owner) else 1
    if kind == ("item",) and said[-1] in ITEM_WORDS:
        return 1
    is_own = target.draft is slot.draft and not set(said).isdisjoint(OWN_KIND_WORDS)
    return 1 if is_own and (is_id or len(said) == 1) else 0


def _is_sparse(values: Counter[str], target: Namespace) -> bool:
    """Whether so many would hardly be ids by chance, as 1203 and 4410 may be."""
    named = [int(each) for each in values if each in target.names and each.isdecimal()]
    large = [number for number in named if number >= 1_000]
    if len(large) < 2 or len(named) < 0.75 * len(values):
        return False
    if 2 * sum(number % 5 == 0 for number in named) > len(named):
        return False
    ids = [int(each) for each in target.names if each.isdecimal()]
    if min(ids) > max(999, 5 * len(ids)):
        return True
    return len(large) >= max(5, len(named) / 2) and len(ids) < 0.1 * (max(ids) - min(ids))


def _judge(values: Counter[str], target: Namespace, fit: int, is_id: bool) -> Verdict | None:
    misses = [each for each in values if each not in target.names]
    accepted = sorted(each for each in misses if means_nothing(each))
    faults = [each for each in misses if each not in accepted]
    total = values.total() - sum(values[each] for each in accepted)
    found = total - sum(values[each] for each in faults)
    if found < 0.5 * total or not found:
        return None
    strays = [each for each in faults if each.lstrip("-").isdigit()]
    wrong = sum(values[each] for each in strays)
    if is_id and fit > 1:
        is_sure = wrong <= max(1, 0.2 * total)
    elif is_id or not fit:
        are_large = found > 2 and all(len(each) > 2 for each in values if each not in misses)
        is_sure = wrong <= max(not fit or are_large, 0.05 * total)
    else:
        # `level: 12` is more often an amount than the twelfth of the levels.
        is_sure = wrong <= 0.02 * total and len(values) > 2
        if found < 0.9 * total:
            return None
    repeated = [each for each in strays if values[each] > 2]
    if len(repeated) > 2:
        is_sure = False
    faults = [each for each in faults if each not in repeated]
    return Verdict(is_sure, found, total, accepted + repeated, faults)
