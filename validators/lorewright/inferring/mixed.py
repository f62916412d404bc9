"""Finds records of several kinds that share files, and are told apart by a field."""

import posixpath
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from lorewright.inferring.drafts import Draft
from lorewright.inferring.inheritance import families
from lorewright.inferring.likeness import likeness, maps_among, usage
from lorewright.inferring.naming import TAG_NAMES, UNIVERSAL, is_vague, kind_name, singular
from lorewright.inferring.sections import Layout, Section
from lorewright.inferring.slips import misspellings
from lorewright.reading.source import known_format
from lorewright.values import Value

_ByTag = dict[str, list[Value]]


def mixed_kinds(sections: Sequence[Section]) -> list[Draft]:
    """The draft that claims the files, then its kinds. Empty if nothing is mixed."""
    selectors = Counter(each.selector for each in sections if not each.title)
    for selector, _ in selectors.most_common(2):
        eligible = [
            each
            for each in sections
            if each.selector == selector
            and each.layout not in (Layout.ROWS, Layout.REST)
            and not each.title
        ]
        for field in (*TAG_NAMES, "category", "table", "entity", "record"):
            if pool := _pool([each for each in eligible if _is_tagged(each, field)], field):
                return _drafts(pool, field)
    return []


def _is_tagged(section: Section, field: str) -> bool:
    if section.layout is Layout.MAP or section.usage.get(field, 0) < 0.6:
        return False
    tagged = sum(type(each.get(field)) is str for each in maps_among(section.values))
    return tagged >= len(section.values) - 1 - len(section.values) // 100 and tagged > 0


def _by_tag(sections: Sequence[Section], field: str) -> _ByTag:
    found: _ByTag = {}
    for section in sections:
        for value in maps_among(section.values):
            if type(value.get(field)) is str:
                found.setdefault(value[field], []).append(value)
    return found


def _pool(sections: list[Section], field: str) -> list[Section]:
    """The sections that the field sorts. In `terrains.json`, a `type` is only a property."""
    units: dict[object, list[Section]] = {}
    for each in sections:
        units.setdefault(each.folder if each.layout is Layout.FILE else each, []).append(each)
    tagged = [(unit, _by_tag(unit, field)) for unit in units.values()]
    records = sum(len(each.values) for each in sections)
    if len({tag for _, by_tag in tagged for tag in by_tag}) > 0.7 * records:
        return []
    labelled = [
        by_tag
        for unit, by_tag in tagged
        if len(by_tag) == 1 and unit[0].layout is Layout.LIST and len(unit[0].values) > 2
    ]
    tags = {tag for _, by_tag in tagged if _differ(by_tag, field) for tag in by_tag}
    if len(labelled) >= 0.6 * len(tagged) and _differ(_by_tag(sections, field), field):
        tags.update(tag for by_tag in labelled for tag in by_tag)
    pool = [each for unit, by_tag in tagged if not tags.isdisjoint(by_tag) for each in unit]
    if len(pool) > max(3, len(sections) // 2) or (pool and len(labelled) >= 0.4 * len(tagged)):
        pool = sections
    formats = {None if known_format(s.source.name) else s.source.format for s in pool}
    return pool if len(formats) == 1 else []


def _differ(by_tag: _ByTag, field: str) -> bool:
    largest = sorted(by_tag.values(), key=len, reverse=True)[:6]
    alike = total = 0.0
    for one, other in combinations(largest, 2):
        alike += len(other) * likeness(usage(one), usage(other), (field, *UNIVERSAL))
        total += len(other)
    return alike < 0.25 * total and len(largest[0]) > 1


def _drafts(sections: list[Section], field: str) -> list[Draft]:
    by_tag = _by_tag(sections, field)
    for misspelt in misspellings({tag: len(values) for tag, values in by_tag.items()}):
        del by_tag[misspelt]
    whole = Draft("", sections, [], kind_from=field)
    holders: dict[str, list[Section]] = {}
    for section in sections:
        for tag in _by_tag([section], field):
            holders.setdefault(tag, []).append(section)
    top = posixpath.commonpath([each.folder for each in sections])
    homes = {tag: _home(members, top) for tag, members in holders.items()}
    drafts: list[Draft] = []
    for tags in sorted(families(by_tag, homes), key=lambda tags: (len(tags), tags[0])):
        members = list(dict.fromkeys(section for tag in tags for section in holders[tag]))
        wanted = singular(_home(members, top) or posixpath.basename(top)).lower()
        if len(tags) == 1 or is_vague(wanted) or (wanted in by_tag and wanted not in tags):
            wanted = tags[0]
        values = [value for tag in tags for value in by_tag[tag]]
        name = kind_name(wanted, [draft.name for draft in drafts])
        drafts.append(Draft(name, members, values, mixed_in=whole, tags=tags))
    folder = posixpath.basename(top)
    wanted = "record" if is_vague(folder) else singular(folder).lower()
    whole.name = kind_name(wanted, [*(draft.name for draft in drafts), *by_tag], "any")
    return [whole, *sorted(drafts, key=lambda draft: draft.name.lower())]


def _home(sections: list[Section], top: str) -> str:
    """The folder just below the top that holds most of them, such as `items`, if one does."""
    folders = Counter(s.folder.removeprefix(top).lstrip("/").partition("/")[0] for s in sections)
    folder, count = folders.most_common(1)[0]
    return folder if 2 * count > len(sections) else ""
