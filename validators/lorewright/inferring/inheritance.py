"""Finds the field by which records take their values from others."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from lorewright.inferring.drafts import Draft, Inheritance
from lorewright.inferring.likeness import likeness, maps_among, sample, usage
from lorewright.inferring.naming import TAG_NAMES, words
from lorewright.inferring.slips import Speller
from lorewright.values import Value, as_id, as_list

_SURELY_PARENT = ("copyfrom", "extend", "inherit", "inheritfrom", "basedon", "derivefrom")
# These may as well be the branch of a tree that a record hangs from.
_PERHAPS_PARENT = ("parent", "base", "template", "prototype")


def abstract_field(maps: Sequence[Value]) -> str | None:
    names = ("abstract", "isAbstract", "is_abstract", "Abstract")
    for name in names:
        sorts = {type(each[name]) for each in maps if name in each}
        if sorts and sorts <= {bool, str}:
            return name
    return None


def written_id(record: Value, field: str, abstract: str | None) -> Value:
    """An abstract record may have its id in the field that marks it."""
    return record.get(field, record.get(abstract))


def families(by_tag: Mapping[str, list[Value]], homes: Mapping[str, str]) -> list[list[str]]:
    """Tags whose records inherit from one another are one kind. The commonest comes first.

    So is a tag whose records are like theirs, and lie in the same folder, which `homes` gives.
    """
    ids = {tag: set(_ids(maps)) for tag, maps in by_tag.items()}
    usages = {tag: usage(maps) for tag, maps in by_tag.items()}
    family = {tag: {tag} for tag in by_tag}

    def join(tag: str, other: str, least: float) -> None:
        are_distinct = len(ids[tag] & ids[other]) <= 0.02 * len(ids[tag])
        if are_distinct and likeness(usages[tag], usages[other], ("id", *TAG_NAMES)) >= least:
            joined = family[tag] | family[other]
            family.update(dict.fromkeys(joined, joined))

    named = [tag for tag, maps in by_tag.items() if len(ids[tag]) >= 0.8 * len(maps)]
    for tag in named:
        for field in _parent_fields(by_tag[tag])[:1]:
            foreign = set(_parents(by_tag[tag], field)) - ids[tag]
            for other in sorted(named, key=lambda other: -len(foreign & ids[other])):
                if foreign & ids[other]:
                    join(tag, other, least=0.2)
                    foreign -= ids[other]
    for tag in [tag for tag in named if len(family[tag]) > 1 and homes[tag]]:
        for other in named:
            if homes[other] == homes[tag]:
                join(other, tag, least=0.6)
    groups = {frozenset(tags) for tags in family.values()}
    return [sorted(tags, key=lambda tag: (-len(by_tag[tag]), tag)) for tags in groups]


def _ids(maps: Sequence[Value]) -> Iterator[str]:
    for each in maps:
        yield from filter(None, map(as_id, as_list(each.get("id", each.get("abstract")))))


def find_inheritance(draft: Draft) -> Inheritance | None:
    """None also where declaring it would raise errors that are not the data's fault."""
    maps = maps_among(draft.values)
    fields = _parent_fields(maps) if draft.has_ids and len(maps) == len(draft.values) else []
    abstract = abstract_field(maps) if fields else None
    for field in fields:
        ids = draft.keys
        if draft.id_field:
            ids = [as_id(written_id(each, draft.id_field, abstract)) or "" for each in maps]
        by_id = dict(zip(ids, maps, strict=True))
        names = Counter(_parents(maps, field))
        speller = Speller(by_id)
        # A parent that is defined outside the folder would be an error in each of its heirs.
        unknown = sum(names[name] for name in names.keys() - by_id if not speller.meant(name))
        if unknown > min(2, len(names) // 20) or names.keys().isdisjoint(by_id):
            continue
        if any(name in _parents([each], field) for name, each in zip(ids, maps, strict=True)):
            continue
        if abstract or _plainly(field) in _SURELY_PARENT or _heirs_are_sparse(maps, field, by_id):
            return Inheritance(field, abstract, _merged_lists(maps))
    return None


def _plainly(field: str) -> str:
    return "".join(words(field))


def _parent_fields(maps: Sequence[Value]) -> list[str]:
    """The commonest first."""
    counts = Counter(name for each in maps for name in each)
    return [
        name
        for name, _ in counts.most_common()
        if _plainly(name) in (*_SURELY_PARENT, *_PERHAPS_PARENT)
        and all(
            as_id(item)
            for each in maps
            if each.get(name) is not None
            for item in as_list(each[name])
        )
    ]


def _parents(maps: Sequence[Value], field: str) -> list[str]:
    return [name for each in maps for item in as_list(each.get(field)) if (name := as_id(item))]


def _heirs_are_sparse(maps: Sequence[Value], field: str, by_id: Mapping[str, Value]) -> bool:
    """Whether they leave out much of what their parents say."""
    said = left_out = 0
    for each in sample([each for each in maps if field in each]):
        for name in _parents([each], field):
            said += len(by_id.get(name, ()))
            left_out += sum(key not in each for key in by_id.get(name, ()))
    return left_out >= 0.25 * said > 0


def _merged_lists(maps: Sequence[Value]) -> dict[str, str]:
    """An heir changes a component of its parent's, and keeps the rest."""
    found = {}
    for field in {name for each in maps for name in each if _plainly(name) == "component"}:
        items = [item for each in maps for item in as_list(each.get(field) or [])]
        for tag in TAG_NAMES:
            if items and sum(tag in item for item in maps_among(items)) >= 0.99 * len(items):
                found[field] = tag
    return found
