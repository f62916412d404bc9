"""Finds which names a place's texts are, if they are names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from lorewright.inferring.covering import Cover, cover, may_name
from lorewright.inferring.hints import is_hinted, is_own_name, leads_on, sounds_like_an_id
from lorewright.inferring.links import Link, Slot, Use, Verdict, means_nothing
from lorewright.inferring.namespaces import Namespace
from lorewright.inferring.naming import is_distinctive, is_prose_field
from lorewright.inferring.slips import is_hardly_a_word, is_restyled
from lorewright.inferring.weighing import BY_NAME, weigh

_PREFIX = re.compile(r"\w+[:./]|[#@$]")
# A name with an amount: `wood:2`, `wood x2`, `2 wood`.
_WITH_AMOUNT = (r"^(.+?)(?: *[:=*] *| x)[\d.]+$", r"^\d+x? +(.+)$")
# The first of those patterns is slow on long text.
_LONGEST_WITH_AMOUNT = 200
_FIRST_WORD = re.compile(r"[^\W_]*[_.:# -]")
_MANY_ALIKE = 12
_TEXTS_TRIED = 50
# Among this few ids, even one plain word is unlikely to match by chance.
_FEW_IDS = 1_000
# A shorter id is one slip from too many plain words.
_LONG_ID = 7
# Engines mark their own names so: `_empty`, `$player`.
_RESERVED = ("_", "$", "@")


class TextLinker:
    def __init__(self, namespaces: Sequence[Namespace], texts: Counter[str]) -> None:
        """`texts` counts every text in the project."""
        self._texts = texts
        self._kinds = [each for each in namespaces if each.is_main]
        self._index: dict[str, list[Namespace]] = {}
        for each in namespaces:
            for name in each.names:
                self._index.setdefault(name, []).append(each)
        self._abstract = {name for each in namespaces for name in each.abstract}
        self._is_small = sum(len(each.names) for each in self._kinds) < _FEW_IDS

    def link(self, slot: Slot, kin: Sequence[Namespace] = ()) -> Link | None:
        """`kin` is what places of the same name are known to name."""
        for options, uses in _readings(slot):
            distinct = {word for word, _ in uses if not word.isdigit()}
            tally = Counter(each for word in distinct for each in self._index.get(word, ()))
            if not tally or len(distinct) > 60 + 6 * max(tally.values()):
                continue
            found = cover(slot, uses, list(tally), kin)
            if not options and (foreign := _foreign_starts(found)):
                options = {"pattern": f"^(?!{'|'.join(map(_escaped, foreign))}).+"}
                for word in [word for word in found.misses if word.startswith(foreign)]:
                    del found.misses[word]
            if found.targets and (verdict := self._verdict(slot, found, kin)):
                local_first = sorted(found.targets, key=lambda each: not each.local)
                return Link(slot, verdict, local_first, options=options)
        return None

    def link_by_name(self, slot: Slot, kin: Sequence[Namespace]) -> Link | None:
        """For a place with so few values that all may be misspelt, or built in."""
        for target in (*kin, *(each for each in self._kinds if is_hinted(slot, each))):
            if target.local or is_own_name(slot) or not may_name(slot, slot.uses, target):
                continue
            known = {*target.draft.builtin, *target.names.intersection(slot.words)}
            hits = {word: count for word, count in slot.words.items() if word in known}
            misses = {word: count for word, count in slot.words.items() if word not in known}
            verdict = weigh(hits, misses, target.speller.meant, BY_NAME)
            if not verdict or not verdict.is_sure or not all(map(means_nothing, verdict.accepted)):
                continue
            # `Sword` may well be a label for `sword`.
            folded = {name.casefold() for word in misses for name in target.speller.meant(word)}
            if all(w in verdict.slips and w.casefold() not in folded for w in verdict.faults):
                return Link(slot, verdict, [target])
        return None

    def link_by_spelling(self, slot: Slot) -> Link | None:
        """For a place whose only value is all but a long id, whatever the place is called."""
        if not self._is_small or len(slot.uses) != 1 or is_own_name(slot):
            return None
        word, owner = slot.uses[0]
        if self._texts[word] > 1 or word in self._index:
            return None
        for target in self._kinds:
            own = target.by_record[owner] if target.draft is slot.draft else ()
            for name in target.speller.meant(word):
                is_slip = is_hardly_a_word(word, name) and not is_restyled(word, name)
                if is_slip and len(name) >= _LONG_ID and name not in own:
                    return Link(slot, Verdict(True, 0, 1, faults=[word], slips=[word]), [target])
        return None

    def _verdict(self, slot: Slot, found: Cover, kin: Sequence[Namespace]) -> Verdict | None:
        main = found.targets[0]
        abstract = [name for name in found.misses if name in self._abstract]
        amounts = [name for name in found.misses if name.isdigit()]
        for name in abstract:
            found.hits[name] += found.misses[name]
        for name in (*abstract, *amounts):
            del found.misses[name]
        hinted = is_hinted(slot, main)
        is_lone = self._is_small and len(found.hits) == 1 and (main.is_id or bool(main.local))
        verdict = weigh(
            found.hits,
            found.misses,
            found.meant,
            support=BY_NAME if hinted or main in kin else int(is_lone),
            is_common=lambda word: self._is_common(word, slot, found),
            is_large=not self._is_small,
        )
        if verdict is None:
            return None
        if (is_own_name(slot) and not hinted) or (main.local and sounds_like_an_id(slot)):
            strangers = found.misses.keys() - verdict.slips
            if len(found.hits) < (1 if main.local else 5) or len(strangers) > 0.02 * len(
                found.hits
            ):
                return None
            verdict.excuse_all_but_slips()
        if not hinted and not leads_on(slot):
            # Each building may have parts named for the tiers, without a tier being a part.
            is_vague = any(each.local and _is_vocabulary(each) for each in found.targets)
            verdict.is_sure &= not is_vague or found.misses.keys() <= set(verdict.slips)
        verdict.is_sure &= not _are_labels(verdict, main)
        verdict.accepted += sorted({*abstract, *amounts})
        return verdict

    def _is_common(self, word: str, slot: Slot, found: Cover) -> bool:
        """Whether a text that names nothing here is too much in use elsewhere to be a mistake."""
        owners = [each for each in self._index.get(word, ()) if each.shape not in slot.shapes]
        if any(each.draft is not slot.draft or each.id_field != slot.name for each in owners):
            # In a small game, the id of another kind is likelier a mistake than a custom.
            return not self._is_small and (is_distinctive(word) or not found.meant(word))
        uses = self._texts[word]
        if uses > 1 and word.startswith(_RESERVED) and not found.meant(word):
            return not any(hit.startswith(word[0]) for hit in found.hits) or uses > 2
        return uses > 2 and (uses > 4 or not self._is_small or not found.meant(word))


def _readings(slot: Slot) -> Iterator[tuple[dict[str, str], list[Use]]]:
    """The texts whole, and then with what they all have around the name taken off."""
    yield {}, slot.uses
    tried = [word for word in list(slot.words)[:_TEXTS_TRIED] if not means_nothing(word)]
    prefixes = Counter(found[0] for word in tried if (found := _PREFIX.match(word)))
    for prefix, count in prefixes.most_common(1):
        if count >= max(2, 0.8 * len(tried)):
            yield {"prefix": prefix}, [(word.removeprefix(prefix), at) for word, at in slot.uses]
    for pattern in map(re.compile, _WITH_AMOUNT):
        fitting = sum(bool(pattern.match(word[:_LONGEST_WITH_AMOUNT])) for word in tried)
        if fitting > 0.8 * len(tried):
            short = (use for use in slot.uses if len(use[0]) <= _LONGEST_WITH_AMOUNT)
            uses = [(found[1], at) for word, at in short if (found := pattern.match(word))]
            yield {"pattern": pattern.pattern}, uses


def _foreign_starts(found: Cover) -> tuple[str, ...]:
    """Such as `camp_`, where many misses and no hits start so: those are another sort of name."""
    if len(found.hits) < 20:
        return ()
    starts = Counter(start[0] for word in found.misses if (start := _FIRST_WORD.match(word)))
    many = [start for start, count in starts.most_common(3) if count >= _MANY_ALIKE]
    return tuple(each for each in many if not any(hit.startswith(each) for hit in found.hits))


def _escaped(start: str) -> str:
    return start.replace(".", r"\.")


def _are_labels(verdict: Verdict, target: Namespace) -> bool:
    """`Vay` and `Ruk` for `Captain Vay` and `General Ruk`: people read these, and no code does."""
    if target.is_main or not is_prose_field(target.id_field or ""):
        return False
    shortened = [
        word for word in verdict.faults if any(f" {word} " in f" {name} " for name in target.names)
    ]
    return len(shortened) > max(1, len(verdict.faults) / 2)


def _is_vocabulary(local: Namespace) -> bool:
    return sum(map(len, local.by_record)) > 3 * len(local.names)
