"""Judges every place of every kind: is it a reference, and to what?"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from lorewright.inferring import namespaces
from lorewright.inferring.asset_links import AssetLinker
from lorewright.inferring.drafts import Draft
from lorewright.inferring.links import Link, Slot, means_nothing
from lorewright.inferring.namespaces import Namespace
from lorewright.inferring.naming import TAG_FIELD, words
from lorewright.inferring.number_links import NumberLinker
from lorewright.inferring.paths import Paths
from lorewright.inferring.profiling import by_place
from lorewright.inferring.shapes import Fields, Shape, every_shape
from lorewright.inferring.text_links import TextLinker

_LONGEST_TUPLE = 4
_FEW_VALUES = 8
_SAY_NOTHING = ((), ("type",), ("kind",))


def find_links(
    drafts: Sequence[Draft],
    of_records: Sequence[Namespace],
    assets: AssetLinker,
    texts: Counter[str],
) -> list[Link]:
    ids = {name for each in of_records if each.is_main for name in each.names}
    inner = [
        each
        for draft in drafts
        for each in namespaces.inside_records(draft, Paths(draft.shape), ids)
    ]
    linker = _Linker([*of_records, *inner], assets, texts)
    judged: dict[Slot, Link | None] = {}
    for draft in drafts:
        for slot, holder in _slots(draft):
            link = linker.link(slot)
            judged |= (holder and linker.link_places(slot, holder, link)) or {slot: link}
    _gather_builtins([link for link in judged.values() if link and link.verdict.is_sure])

    linker.reconsider(judged)
    links = [link for link in judged.values() if link]
    _pair_with_local(links, of_records)
    _spare_open_kinds(links, {name for each in of_records for name in each.names})
    return links


def unlinked(drafts: Sequence[Draft], links: Sequence[Link]) -> list[Slot]:
    """The places that no sure reference covers."""
    linked = {shape for link in links if link.verdict.is_sure for shape in link.slot.shapes}
    slots = (slot for draft in drafts for slot, _ in _slots(draft))
    return [slot for slot in slots if linked.isdisjoint(slot.shapes)]


def _spare_open_kinds(links: Sequence[Link], ids: set[str]) -> None:
    """Where the game's code defines many of a kind, one more unknown name shows nothing."""
    undefined: dict[Namespace, set[str]] = {}
    for link in links:
        if link.is_strong and link.targets and not link.slot.holds_numbers:
            names = {*link.verdict.accepted, *link.targets[0].draft.builtin} - ids
            names = {name for name in names if not (means_nothing(name) or name.isdigit())}
            undefined.setdefault(link.targets[0], set()).update(names - link.targets[0].abstract)
    open_kinds = {t for t, names in undefined.items() if len(names) > 4 + 0.002 * len(t.names)}
    # A mod, or a part of a game, names much that is not here at all.
    named = {word for link in links if link.is_strong for word in link.slot.words}
    is_partial = sum(map(len, undefined.values())) > 20 + 0.15 * len(named)
    for link in links:
        if open_kinds.intersection(link.targets[:1]) or (is_partial and link.targets):
            link.verdict.excuse_all_but_slips()


def _pair_with_local(links: Sequence[Link], of_records: Sequence[Namespace]) -> None:
    """Where a level may define `entities` of its own, whatever names an entity may name those."""
    kinds = {words(each.noun): each for each in of_records if each.is_id}
    pairs = {
        (own, kinds[words(own.noun)]): None
        for link in links
        for own in link.targets
        if own.local and words(own.noun) in kinds
    }
    for own, kind in pairs:
        for link in links:
            if link.slot.draft is own.draft and list(link.targets) in ([own], [kind]):
                link.targets = [own, kind]


def _slots(draft: Draft) -> Iterator[tuple[Slot, Shape | None]]:
    """Each with the shape whose lists it is the items of, if it is only that."""
    declared = _declared_otherwise(draft)
    holders: dict[Shape, Shape] = {}
    for shape in every_shape(draft.shape):
        if shape in declared or shape.name == TAG_FIELD or "//" in shape.name + shape.outer_name:
            declared.update(filter(None, [shape.items]))
            continue
        shapes = [shape]
        if shape.items and shape.texts and shape.items.texts and float not in shape.items.types:
            shapes.append(shape.items)
            declared.add(shape.items)
        elif shape.items:
            holders[shape.items] = shape
        if (shape.texts or shape.numbers) and float not in shape.types:
            yield Slot(draft, shapes), holders.get(shape)


def _declared_otherwise(draft: Draft) -> set[Shape]:
    names = [draft.mixed_in.kind_from if draft.mixed_in else None, "abstract", "$schema"]
    names += [draft.inheritance.parent] if draft.inheritance else []
    form = draft.shape.form
    return (
        {shape for name, shape in form.edges() if name in names}
        if isinstance(form, Fields)
        else set()
    )


class _Linker:
    def __init__(
        self, targets: Sequence[Namespace], assets: AssetLinker, texts: Counter[str]
    ) -> None:
        self._targets = targets
        self._texts = TextLinker(targets, texts)
        self._numbers = NumberLinker(targets)
        self._assets = assets

    def link(self, slot: Slot) -> Link | None:
        if slot.holds_numbers:
            return self._numbers.link(slot)
        links = filter(None, [self._texts.link(slot), self._assets.link(slot)])
        return max(links, key=lambda each: (each.verdict.is_sure, each.verdict.found), default=None)

    def reconsider(self, judged: dict[Slot, Link | None]) -> None:
        """What is sure of one `sound` or `item` is evidence about the others."""
        kin: dict[object, dict[Namespace, None]] = {}
        for slot, link in judged.items():
            if link and link.is_strong and slot.meaning not in _SAY_NOTHING and not link.options:
                kin.setdefault(_family(slot), {}).update(dict.fromkeys(link.targets))
        with_builtins = [each for each in self._targets if each.is_main and each.draft.builtin]
        for slot, link in judged.items():
            if link and link.verdict.is_sure:
                continue
            targets = list(kin.get(_family(slot), ()))
            if slot.holds_numbers:
                judged[slot] = (self._numbers.link(slot, targets) if targets else None) or link
                continue
            again = self._texts.link(slot, targets) if targets else None
            if not (again and again.verdict.is_sure) and len(slot.words) <= _FEW_VALUES:
                targets += [t for t in with_builtins if slot.words.keys() & t.draft.builtin]
                again = self._texts.link_by_name(slot, targets) or again
            judged[slot] = again or link or self._texts.link_by_spelling(slot)

    def link_places(
        self, slot: Slot, holder: Shape, whole: Link | None
    ) -> Mapping[Slot, Link | None]:
        """`[grass, tree]` may be a terrain and then an entity. Empty unless places do better."""
        lengths = {len(each) for each, _ in holder.lists} - {0}
        is_sure = bool(whole and whole.verdict.is_sure)
        items = slot.shapes[0]
        if not 1 < max(lengths) <= _LONGEST_TUPLE or len(holder.lists) < 3 or not items.texts:
            return {}
        if items.form or items.lists or (whole and is_sure and _is_settled(whole)):
            return {}
        places = by_place(holder)
        slots = [Slot(slot.draft, [place]) for place in places]
        judged = {each: self.link(each) if each.words else None for each in slots}
        first, second = (
            link if link and link.verdict.is_sure else None for link in list(judged.values())[:2]
        )
        if first and second:
            are_apart = not set(first.targets) & set(second.targets)
        else:
            are_apart = not is_sure and len(lengths) == 1 and bool(first or second)
            are_apart = are_apart and not places[0].words.keys() & places[1].words.keys()
        if not are_apart:
            return {}
        holder.items, holder.places = None, places
        return judged


def _family(slot: Slot) -> object:
    """Numbers are evidence only about the columns beside them, as `drop1` is about `drop2`."""
    if not slot.holds_numbers:
        return slot.meaning
    return slot.draft, slot.shapes[0].outer_name, slot.name.rstrip("0123456789")


def _is_settled(link: Link) -> bool:
    return len(link.targets) < 2 and len(link.verdict.accepted) + len(link.verdict.faults) == 0


def _gather_builtins(links: Sequence[Link]) -> None:
    """A name that is often used, and never defined, is one that the game's code knows."""
    uses: Counter[tuple[Draft, str]] = Counter()
    for link in links:
        kinds = [each for each in link.targets if not each.local]
        if (
            link.is_strong
            and len(kinds) == 1
            and kinds[0].is_main
            and len(link.verdict.accepted) < 4
        ):
            for name in (*link.verdict.accepted, *link.verdict.faults):
                is_new = name not in kinds[0].abstract and not kinds[0].speller.meant(name)
                if is_new and not means_nothing(name) and not name.isdigit():
                    uses[kinds[0].draft, name] += link.slot.words[name]
    for (draft, name), count in uses.items():
        if count > 2:
            draft.builtin.append(name)
    for link in links:
        builtin = {name for each in link.targets if not each.local for name in each.draft.builtin}
        verdict = link.verdict
        verdict.found += sum(link.slot.words[name] for name in builtin)
        verdict.accepted = [name for name in verdict.accepted if name not in builtin]
        verdict.faults = [name for name in verdict.faults if name not in builtin]
