"""Which records were added, removed and changed, wherever their files are."""

import re
from bisect import bisect_left
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from lorewright.baseline.identity import NAMING_FIELDS
from lorewright.comparing.fields import FieldChange, canonical, field_changes, is_same
from lorewright.content import Content, Shelf
from lorewright.project.kind import Kind
from lorewright.reading.source import Source
from lorewright.records import Record
from lorewright.values import Value, as_id, copy_value, value_at

_POSITION = re.compile(r".+:\d+")


@dataclass
class Changed:
    before: Record
    after: Record
    fields: list[FieldChange]


@dataclass
class RecordChanges:
    added: list[Record] = field(default_factory=list)
    removed: list[Record] = field(default_factory=list)
    changed: list[Changed] = field(default_factory=list)
    # For each kind whose order matters and is new, the records that have moved.
    reordered: dict[str, list[Record]] = field(default_factory=dict)
    # A removed record, and the added one that is the same but for its id.
    renamed: dict[Record, Record] = field(default_factory=dict)
    # The base's records that are now only parents.
    abstracted: list[Record] = field(default_factory=list)
    # Those that one side has, and that may be in a file which the other could not read.
    in_doubt: int = 0


def name_of(record: Record) -> str:
    return record.label or f"{record.kind} in {record.file}"


def compare_records(base: Content | None, head: Content) -> RecordChanges:
    changes = RecordChanges()
    for name in {**head.shelves, **(base.shelves if base else {})}:
        before = base.shelves.get(name, Shelf()) if base else Shelf()
        after = head.shelves.get(name, Shelf())
        pairs, removed, added = _matched(before, after)
        changes.removed += [each for each in removed if not _may_hold(after, each)]
        changes.added += [each for each in added if not _may_hold(before, each)]
        changes.in_doubt += len(removed) + len(added)
        if base is None or not pairs:
            continue
        kinds = base.project.kinds[name], head.project.kinds[name]
        changes.abstracted += [old for old, new in pairs if new.is_abstract and not old.is_abstract]
        for old, new in pairs:
            if fields := _fields(old, new, *kinds):
                changes.changed.append(Changed(old, new, fields))
        is_ordered = _is_ordered(base, kinds[0]) or _is_ordered(head, kinds[1])
        if is_ordered and (moved := _moved(before, after, pairs)):
            changes.reordered[name] = moved
    changes.in_doubt -= len(changes.removed) + len(changes.added)
    changes.renamed = _renames(changes.removed, changes.added)
    _written_in.cache_clear()
    return changes


def _may_hold(shelf: Shelf, record: Record) -> bool:
    return shelf.in_doubt if record.id is None else shelf.may_hide(record.id)


def _is_ordered(content: Content, kind: Kind) -> bool:
    usual = not kind.has_ids or any(kind.name in each.ordered for each in content.project.packs)
    entries = (each.entry for each in (kind, kind.sorted_from) if each and each.entry)
    return bool(next((e.value["ordered"] for e in entries if "ordered" in e.value), usual))


def _matched(
    before: Shelf, after: Shelf
) -> tuple[list[tuple[Record, Record]], list[Record], list[Record]]:
    """The pairs, and what is left of each side. With no id, the likest record is the same one."""
    old, new = ([*shelf.records, *shelf.abstract.values()] for shelf in (before, after))
    pairs: list[tuple[Record, Record]] = []
    for key in (_by_id, _by_value, _by_name, _by_file):
        waiting: defaultdict[object, deque[Record]] = defaultdict(deque)
        for record in old:
            waiting[key(record)].append(record)
        waiting.pop(None, None)
        pairs += [(found.popleft(), each) for each in new if (found := waiting.get(key(each)))]
        paired = {record for pair in pairs for record in pair}
        old, new = ([each for each in side if each not in paired] for side in (old, new))
    return pairs, old, new


def _by_value(record: Record) -> object:
    return canonical(record.value) if record.id is None else None


def _by_id(record: Record) -> object:
    return record.id


def _by_name(record: Record) -> object:
    value = record.value if record.id is None and isinstance(record.value, dict) else {}
    return next(filter(None, (as_id(value.get(name)) for name in NAMING_FIELDS)), None)


def _by_file(record: Record) -> object:
    return record.file if record.id is None and _by_name(record) is None else None


def _moved(before: Shelf, after: Shelf, pairs: list[tuple[Record, Record]]) -> list[Record]:
    """The fewest records whose moves explain the new order."""
    was_at = {record: at for at, record in enumerate(before.records)}
    places = {new: was_at[old] for old, new in pairs if old in was_at}
    kept = [record for record in after.records if record in places]
    # The longest run that is still in its old order stays, as in patience sorting.
    tops: list[Record] = []
    previous: dict[Record, Record | None] = {}
    for record in kept:
        pile = bisect_left(tops, places[record], key=places.__getitem__)
        previous[record] = tops[pile - 1] if pile else None
        tops[pile : pile + 1] = [record]
    stayed, last = set(), tops[-1] if tops else None
    while last is not None:
        stayed.add(last)
        last = previous[last]
    return [record for record in kept if record not in stayed]


def _fields(old: Record, new: Record, old_kind: Kind, new_kind: Kind) -> list[FieldChange]:
    """What is built decides whether there is a change. What was written may tell it better."""
    before, after = _built(old, old_kind), _built(new, new_kind)
    if is_same(before, after):
        return []
    built = list(field_changes(before, after))
    is_expanded = new_kind.from_pack and (new_kind.from_pack.expand or new_kind.from_pack.finish)
    if not is_expanded or old.parents or new.parents:
        return built
    written = list(field_changes(_written(old), _written(new)))
    is_built_alike = old.sound and new.sound
    return written if written and (len(written) <= len(built) or not is_built_alike) else built


def _built(record: Record, kind: Kind) -> Value:
    if record.sound:
        finish = kind.from_pack and kind.from_pack.finish
        value = finish(record) if finish and not record.is_abstract else record.value
        return _without_positions(value) if record.spans else value
    value = copy_value(record.value)
    if kind.defaults and isinstance(value, dict):
        # The other side has its defaults, and they are no change.
        with suppress(TypeError, AttributeError):
            kind.defaults.fill(value)
    return value


def _without_positions(value: Value) -> Value:
    """A record that was made from another format may say where it and each part came from."""
    if isinstance(value, dict):
        if isinstance(origin := value.get("origin"), dict):
            value = {**value, "origin": {k: v for k, v in origin.items() if k != "file"}}
        return {
            name: _without_positions(child)
            for name, child in value.items()
            if not (name == "source" and isinstance(child, str) and _POSITION.fullmatch(child))
        }
    return list(map(_without_positions, value)) if isinstance(value, list) else value


@lru_cache(4)
def _written_in(source: Source) -> list[Value]:
    """Defaults and shorthand are filled in in place, so the text is read again."""
    return source.with_text(source.text).documents


def _written(record: Record) -> Value:
    if record.spans or record.source.tables:
        return _without_positions(record.value) if record.spans else record.value
    value = value_at(_written_in(record.source)[record.document], record.base)
    header = {name: record.value[name] for name in record.from_header if name in record.value}
    return {**header, **value} if header else value


def _renames(removed: list[Record], added: list[Record]) -> dict[Record, Record]:
    gone, new = _by_body(removed), _by_body(added if removed else [])
    return {
        olds[0]: new[body][0]
        for body, olds in gone.items()
        if len(olds) == len(new.get(body, ())) == 1
    }


def _by_body(records: list[Record]) -> dict[tuple[str, str], list[Record]]:
    found: dict[tuple[str, str], list[Record]] = {}
    for record in records:
        fields = record.value if record.id is not None and isinstance(record.value, dict) else {}
        if body := {name: each for name, each in fields.items() if as_id(each) != record.id}:
            found.setdefault((record.kind, canonical(body)), []).append(record)
    return found
