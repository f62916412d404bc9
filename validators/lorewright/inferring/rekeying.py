"""Settles whether a map's keys define ids, or only use those of another kind."""

from collections.abc import Collection, Sequence

from lorewright.inferring.drafts import Draft
from lorewright.inferring.forms import sort_of
from lorewright.inferring.namespaces import Namespace, of_records
from lorewright.inferring.paths import written_path
from lorewright.inferring.sections import Layout, Section
from lorewright.inferring.shapes import Wild


def as_map_by_id(draft: Draft, mentioned: Collection[str]) -> Draft:
    """`{small: [...], large: [...]}` looks like one record, until others say `loot: small`."""
    if len(draft.values) > 1 or draft.layout not in (Layout.FILE, Layout.SINGLE):
        return draft
    (section,), (entries,) = draft.sections, draft.values
    if len(entries) < 2 or len(set(map(sort_of, entries.values()))) > 1:
        return draft
    if 2 * sum(key in mentioned for key in entries) < len(entries):
        return draft
    selector = written_path((*section.path, Wild.VALUE))
    values, keys = list(entries.values()), list(entries)
    return Draft.of(
        draft.name, [Section(section.source, Layout.MAP, values, section.path, selector, keys)]
    )


def with_keys_as_references(drafts: Sequence[Draft]) -> list[Draft]:
    """Prices by item are no kind with ids of its own. As one map, its keys can be checked."""
    if all(draft.layout is not Layout.MAP for draft in drafts):
        return list(drafts)
    defined = [each for draft in drafts for each in of_records(draft) if each.is_main]
    return [
        _as_one_map(draft) if any(_borrows(draft, each) for each in defined) else draft
        for draft in drafts
    ]


def _borrows(draft: Draft, other: Namespace) -> bool:
    if (
        draft.layout is not Layout.MAP
        or not str(draft.selector).endswith(".*")
        or draft.inheritance
    ):
        return False
    if _standing(other.draft) <= _standing(draft):
        return False
    keys = {key for key in draft.keys if not key.isdigit()}
    if len(keys & other.names) < max(2, 0.6 * len(keys)):
        return False
    return sum(not other.speller.meant(key) for key in keys - other.names) <= 0.1 * len(keys)


def _standing(draft: Draft) -> tuple[bool, int, bool, int]:
    """Of two kinds with the same ids, which is likelier to define them."""
    return bool(draft.usage), len(draft.values), draft.layout is not Layout.MAP, len(draft.usage)


def _as_one_map(draft: Draft) -> Draft:
    sections = [
        Section(
            each.source,
            Layout.SINGLE,
            [dict(zip(each.keys, each.values, strict=True))],
            each.path,
            written_path(each.path) if each.path else None,
        )
        for each in draft.sections
    ]
    return Draft.of(draft.name, sections)
