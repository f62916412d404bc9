"""Chooses what gives the records of a kind their ids."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lorewright.inferring.drafts import Draft
from lorewright.inferring.foreign_keys import joined_fields, named_by
from lorewright.inferring.inheritance import abstract_field, find_inheritance, written_id
from lorewright.inferring.likeness import maps_among
from lorewright.inferring.naming import ID_WORDS, core_words, is_prose_field, says_id, words
from lorewright.inferring.sections import Layout
from lorewright.inferring.slips import Speller
from lorewright.values import Value, as_id
from lorewright.wording import join, plural, quote

_LONGEST_ID = 120
# After the kind's name these say its id, as in `CardNo`.
_NUMBER_WORDS = ("index", "idx", "no", "number")
_UNNAMED = len(ID_WORDS) + 1


class _Candidate(NamedTuple):
    # None for the key, or the file's stem.
    field: str | None
    rank: int
    is_mentioned: bool
    # Why it cannot be the id, if it cannot.
    flaw: str


def id_rank(field: str, kind: str) -> int:
    """How much the field's name sounds like this kind's id. Lower is more."""
    *before, last = words(field) or ("",)
    is_own = set(before) <= {*words(kind), *core_words(kind), "internal", "unique", "string"}
    if is_own and last in ID_WORDS:
        return ID_WORDS.index(last)
    if last in _NUMBER_WORDS and before and tuple(before) == core_words(kind):
        return ID_WORDS.index("code")
    return len(ID_WORDS) if field in ("type", "index", "tag") else _UNNAMED


def identify(draft: Draft, texts: Counter[str]) -> None:
    is_lone_file = draft.layout is Layout.FILE and len(draft.values) == 1
    if is_lone_file or draft.layout in (Layout.SINGLE, Layout.REST):
        return
    candidates = sorted(_candidates(draft, texts), key=_preference)
    best = candidates[0] if candidates else None
    joined = [] if draft.keys else joined_fields(draft)
    if joined and not (best and best.rank == 0 and best.field not in draft.foreign_keys):
        draft.id_note = f"each one joins {join(map(quote, joined))}"
    elif best is None:
        draft.id_note = "no field tells the records apart"
    elif best.flaw:
        draft.id_field, draft.id_note = best.field, best.flaw
    else:
        draft.id_field, draft.has_ids = best.field, True
        draft.inheritance = find_inheritance(draft)
        if best.field and not draft.inheritance and _ids_in_abstract(draft, best.field):
            draft.has_ids, draft.id_note = False, f"abstract records have no {quote(best.field)}"


def _preference(candidate: _Candidate) -> tuple[bool, bool, int]:
    """What other records call it by comes first, but a field named `id` always counts as that."""
    is_surely_id = candidate.rank == 0
    is_used = candidate.is_mentioned or is_surely_id
    rank = -2 if is_surely_id and candidate.is_mentioned else candidate.rank
    return not is_used, bool(candidate.flaw) and not is_surely_id, rank


def _ids_in_abstract(draft: Draft, field: str) -> bool:
    maps = maps_among(draft.values)
    abstract = abstract_field(maps)
    return any(field not in each and abstract in each for each in maps)


def _candidates(draft: Draft, texts: Counter[str]) -> Iterator[_Candidate]:
    maps = maps_among(draft.values)
    if draft.keys:
        yield from _by_key(draft, texts)
    abstract = abstract_field(maps)
    for position, (field, share) in enumerate(draft.usage.items()):
        rank = id_rank(field, draft.name)
        if share < (0.3 if rank == 0 else 0.8) or (rank == _UNNAMED and is_prose_field(field)):
            continue
        if field in draft.foreign_keys and position > 0:
            continue
        written = [written_id(each, field, abstract) for each in maps]
        ids = [name for name in map(as_id, written) if name]
        if not ids or draft.distinctness(field) < (0.3 if rank < len(ID_WORDS) else 0.9):
            continue
        if max(map(len, ids)) > _LONGEST_ID:
            continue
        # What a record says of itself, as a key or in another field, is no mention.
        own = Counter(draft.keys if draft.layout is Layout.MAP else ())
        for name, each in zip(written, maps, strict=True):
            if type(name) is str:
                own[name] += list(each.values()).count(name)
        mentions = sum(texts[name] > own[name] > 0 for name in set(ids))
        is_mentioned = mentions >= max(1, 0.05 * len(ids)) and draft.distinctness(field) > 0.9
        may_repeat = (rank == 0 or (is_mentioned and rank < _UNNAMED)) and not _is_modded(draft)
        may_repeat = may_repeat and not _may_be_borrowed(draft, field)
        flaw = _gaps(draft, field, written) or _repeats(ids, quote(field), may_repeat)
        is_text = all(type(each) is str for each in written)
        is_first = position == 0 and not flaw and len(ids) > 2
        if rank == _UNNAMED and is_first and _leads_with_its_id(draft):
            yield _Candidate(field, ID_WORDS.index("code"), is_mentioned, flaw)
        elif rank < _UNNAMED or (is_first and is_text):
            yield _Candidate(field, rank, is_mentioned, flaw)
        elif is_mentioned and not flaw and len(ids) >= 20:
            yield _Candidate(field, rank + 1, is_mentioned, flaw)


def _leads_with_its_id(draft: Draft) -> bool:
    """As `monsters.csv` does with `MobID`. Two such columns together are likelier a join."""
    first = [says_id(field) for field in list(draft.usage)[:2]]
    return draft.layout is Layout.ROWS and first == [True, False]


def _may_be_borrowed(draft: Draft, field: str) -> bool:
    """Whether it may be the id of what the rows are about, which can have several of them."""
    if field in draft.foreign_keys:
        return True
    said = named_by(field) if says_id(field) else ()
    is_one_of_several = sum(map(says_id, draft.usage)) > 1
    return bool(said) and said[-1:] != core_words(draft.name)[-1:] and is_one_of_several


def _by_key(draft: Draft, texts: Counter[str]) -> Iterator[_Candidate]:
    """A file's stem gives way to a field that says the same."""
    is_key = draft.layout is Layout.MAP
    is_one_folder = len({each.folder for each in draft.sections}) == 1
    flaw = _repeats(draft.keys, "a name", may_repeat=is_key and is_one_folder)
    maps = maps_among(draft.values)
    in_records = Counter(v for each in maps for v in each.values() if type(v) is str)
    if is_key:
        yield _Candidate(None, -3, not flaw, flaw)
    elif sum(key in in_records for key in draft.keys) <= 0.9 * len(draft.keys):
        mentions = sum(texts[key] > in_records[key] for key in draft.keys)
        is_mentioned = mentions >= max(1, 0.05 * len(draft.keys))
        yield _Candidate(None, -1 if is_mentioned else ID_WORDS.index("code"), is_mentioned, flaw)


def _is_modded(draft: Draft) -> bool:
    folders = {each.folder for each in draft.sections}
    return len(folders) > 1 and any("mod" in words(folder) for folder in folders)


def _repeats(ids: list[str], what: str, may_repeat: bool) -> str:
    """A few repeats of a true id are faults. Many are how a game adds to a record."""
    repeats = len(ids) - len(set(ids))
    if repeats <= may_repeat * min(3, (len(ids) + 16) // 20):
        return ""
    return f"{what} repeats in {plural(repeats, 'record')}"


def _gaps(draft: Draft, field: str, written: list[Value]) -> str:
    if len(written) < len(draft.values):
        return "not every record is a map"
    if any(type(each) is list for each in written):
        return f"{quote(field)} may be a list"
    speller = Speller([field])
    lacking = [
        value
        for value, name in zip(draft.values, written, strict=True)
        if not as_id(name) and not any(map(speller.meant, value))
    ]
    usual = {name for name, share in draft.usage.items() if share > 0.9} - {field}
    are_otherwise_whole = len(usual) > 1 and all(usual <= value.keys() for value in lacking)
    if not lacking or (len(lacking) <= min(2, len(written) // 30) and are_otherwise_whole):
        return ""
    return f"{quote(field)} is missing from {plural(len(lacking), 'record')}"
