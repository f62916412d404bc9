"""Gathers the sections of many files into kinds."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence

from lorewright.inferring.drafts import Draft
from lorewright.inferring.likeness import likeness, maps_among, pooled, sample
from lorewright.inferring.naming import UNIVERSAL, is_vague, kind_name, singular, words
from lorewright.inferring.sections import Layout, Section
from lorewright.project.files import join
from lorewright.reading.source import Source, known_format
from lorewright.values import as_id

_Group = list[Section]
# A folder with this many files of one shape holds one kind, whatever it is called.
_MANY_FILES = 8


def group(sections: Sequence[Section], root_name: str, taken: Sequence[str]) -> list[Draft]:
    """Sections can share a kind only if the same settings read them."""
    by_settings: dict[object, _Group] = {}
    for each in sections:
        odd_format = None if known_format(each.source.name) else each.source.format
        apart = each if each.layout is Layout.REST else each.layout is Layout.ROWS
        settings = each.selector, each.sheet, odd_format, apart
        by_settings.setdefault(settings, []).append(each)
    groups: list[_Group] = []
    for alike in by_settings.values():
        if alike[0].title:
            groups += _clusters(alike, 0.15)
        else:
            recurring = list(_by_file_name(alike))
            named = {each for members in recurring for each in members}
            rest = [each for each in alike if each not in named]
            groups += _with_namesakes([*recurring, *(_by_folder("", rest) if rest else ())])
    drafts: list[Draft] = []
    for members in sorted(groups, key=lambda each: -sum(len(s.values) for s in each)):
        members.sort(key=lambda each: each.source.name)
        qualifier = posixpath.basename(members[0].folder) or members[0].stem
        wanted = singular(_title(members) or root_name)
        if members[0].layout is Layout.REST:
            wanted += "-setting"
        name = kind_name(_in_lower_case(wanted), [*taken, *(d.name for d in drafts)], qualifier)
        drafts.append(Draft.of(name, members))
    return sorted(drafts, key=lambda draft: draft.name.lower())


def place_broken(drafts: list[Draft], broken: Sequence[Source]) -> None:
    """A file that does not parse is a fault to show, so some kind must claim it."""
    owners: dict[str, list[Draft]] = {}
    for draft in drafts:
        if len(draft.sources) > 1 and not draft.mixed_in:
            for folder in {each.folder for each in draft.sections}:
                owners.setdefault(folder, []).append(draft)
    for source in broken:
        folder, base = posixpath.split(source.name)
        beside = [d for d in owners.get(folder, ()) if _is_read_like(d.sources[0], source)]
        if not beside:
            wanted = _in_lower_case(singular(base.partition(".")[0]))
            beside = [Draft(kind_name(wanted, [draft.name for draft in drafts]), [], [])]
            drafts += beside
            owners.setdefault(folder, []).extend(beside)
        max(beside, key=lambda draft: len(draft.sections)).broken.append(source)


def _is_read_like(one: Source, other: Source) -> bool:
    return posixpath.splitext(one.name)[1] == posixpath.splitext(other.name)[1]


def _by_file_name(sections: _Group) -> Iterator[_Group]:
    """Where each map or mod has a folder with the same few files, a file's name says its kind."""
    by_stem: dict[str, _Group] = {}
    for each in sections:
        by_stem.setdefault(each.stem, []).append(each)
    in_folder = Counter(each.folder for each in sections)
    recurring = Counter(each.folder for each in sections if len(by_stem[each.stem]) > 2)
    for members in by_stem.values():
        members = [s for s in members if recurring[s.folder] > 0.6 * in_folder[s.folder]]
        if len(members) > 2:
            yield from _clusters(members, 0.3)


def _by_folder(folder: str, sections: _Group) -> Iterator[_Group]:
    if _is_one_kind(folder, sections):
        yield sections
        return
    below: dict[str, _Group] = {}
    for each in sections:
        inner = each.folder.removeprefix(folder).lstrip("/").partition("/")[0]
        below.setdefault(inner, []).append(each)
    own = below.pop("", [])
    yield from _clusters([each for each in own if each.layout is Layout.FILE], 0.45)
    yield from ([each] for each in own if each.layout is not Layout.FILE)
    for inner, members in below.items():
        yield from _by_folder(join(folder, inner), members)


def _is_one_kind(folder: str, sections: _Group) -> bool:
    by_folder: dict[str, _Group] = {}
    for each in sections:
        by_folder.setdefault(each.folder, []).append(each)
    if folder not in by_folder and len(by_folder) == 1:
        return False
    is_named = not is_vague(posixpath.basename(folder))
    if any(each.layout is not Layout.FILE for each in sections):
        least = 0.45 if is_named and sections[0].layout is not Layout.ROWS else 0.85
        usages = [each.usage for each in sections]
    elif len(by_folder) > 1:
        # Folders of a file a record are told apart more surely than single records are.
        least = 0.55 if is_named else 0.85
        usages = [pooled([each.usage for each in sample(some)]) for some in by_folder.values()]
    else:
        # Where every other field is optional, an id and a name are all that records share.
        usual = pooled([each.usage for each in sample(sections)])
        alike = sum(likeness(each.usage, usual) >= 0.3 for each in sections)
        return is_named and alike >= 0.85 * len(sections)
    if not is_named and len(usages) < _MANY_FILES:
        return False
    # One odd file is an exception. One odd folder is another kind.
    needed = 1 if sections[0].layout is Layout.FILE else 0.8
    return _share_alike(sample(usages), least) >= needed and not _ids_collide(sections)


def _share_alike(usages: Sequence[dict[str, float]], least: float) -> float:
    """The share of them that are each like the others together."""
    total = pooled(usages)
    alike = 0
    for each in usages:
        others = {name: share - each.get(name, 0) / len(usages) for name, share in total.items()}
        others = {name: share for name, share in others.items() if share > 1e-9}
        alike += likeness(each, others, UNIVERSAL) >= least
    return alike / len(usages)


def _ids_collide(sections: _Group) -> bool:
    """Tables that each count from 1 are different kinds, however alike their columns."""
    seen: Counter[str | None] = Counter()
    for each in sections:
        first = next(iter(each.usage), "")
        field = "id" if "id" in each.usage else first if each.layout is Layout.ROWS else None
        if field:
            seen.update({as_id(value.get(field)) for value in maps_among(each.values)} - {None})
        elif each.layout is Layout.MAP:
            seen.update(each.keys)
    return seen.total() - len(seen) > 0.1 * seen.total() + 1


def _clusters(sections: _Group, least: float) -> list[_Group]:
    clusters: list[_Group] = []
    usages: list[dict[str, float]] = []
    for each in sections:
        scores = [likeness(each.usage, usual) for usual in usages]
        if max(scores, default=0) < least:
            clusters.append([each])
            usages.append(each.usage)
            continue
        best = scores.index(max(scores))
        clusters[best].append(each)
        if len(clusters[best]) <= 20:
            usages[best] = pooled([member.usage for member in clusters[best]])
    return clusters


def _with_namesakes(groups: list[_Group]) -> list[_Group]:
    """`base/units.json` with `extra/units.json`, and `units_a.json` with `units_b.json`."""
    merged: list[tuple[_Group, tuple[str, ...], dict[str, float]]] = []
    for members in groups:
        title = words(_title(members))
        usual = pooled([each.usage for each in sample(members)])
        for kept, kept_title, kept_usual in merged:
            is_same = title == kept_title or _are_lone_files_of_one_name(kept, members)
            is_akin = title[:1] == kept_title[:1] or title[-1:] == kept_title[-1:]
            least = 0.4 if is_same else 0.95 if members[0].layout is Layout.ROWS else 0.8
            if (
                not (is_same or (is_akin and usual.keys() - UNIVERSAL))
                or likeness(usual, kept_usual, () if is_same else UNIVERSAL) < least
            ):
                continue
            if is_same or not _ids_collide([*sample(kept, 20), *sample(members, 20)]):
                kept += members
                break
        else:
            merged.append((list(members), title, usual))
    return [members for members, _, _ in merged]


def _are_lone_files_of_one_name(kept: _Group, members: _Group) -> bool:
    return len(members) == 1 and members[0].stem == kept[0].stem == kept[-1].stem


def _title(members: _Group) -> str:
    first = members[0]
    if first.title:
        return first.title
    stems = {each.stem for each in members}
    if len(stems) == 1 and not is_vague(first.stem):
        return first.stem
    parts = [words(stem) for stem in stems]
    if first.layout is not Layout.FILE and all(parts):
        for end in (0, -1):
            if len({each[end] for each in parts}) == 1 and not is_vague(parts[0][end]):
                return parts[0][end]
    own_names = Counter(posixpath.basename(each.folder) for each in members)
    folders = posixpath.commonpath([each.folder for each in members]).split("/")
    if len(own_names) == 1:
        folders += own_names
    fallback = first.stem if len(stems) == 1 else ""
    return next((name for name in reversed(folders) if not is_vague(name)), fallback)


def _in_lower_case(name: str) -> str:
    return name.lower() if name.isupper() else name[:1].lower() + name[1:]
