"""How two values differ, field by field."""

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal, NamedTuple

from lorewright.baseline.identity import NAMING_FIELDS
from lorewright.values import Value, ValuePath, as_id

# Lining up two lists takes time in the product of their lengths. Past this, items go by position.
_MOST_PAIRS = 1_000_000


class FieldChange(NamedTuple):
    change: Literal["added", "removed", "changed", "reordered"]
    # In the new value or, for what was removed, in the old.
    path: ValuePath
    # The same, for people: an item of a list goes by its name if it has one.
    field: str
    before: Value = None
    after: Value = None


def canonical(value: Value) -> str:
    """The same text for values that differ only in how they were written."""
    return json.dumps(_plain(value), sort_keys=True)


def _plain(value: Value) -> Value:
    if isinstance(value, dict):
        return {str(key): _plain(child) for key, child in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(child) for child in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value.replace("\r\n", "\n") if isinstance(value, str) else value


def is_same(before: Value, after: Value) -> bool:
    # Python takes `true` for 1, so `==` will not do. Most values pass the quick test.
    return repr(before) == repr(after) or canonical(before) == canonical(after)


def field_changes(
    before: Value, after: Value, path: ValuePath = (), field: str = ""
) -> Iterator[FieldChange]:
    if is_same(before, after):
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**after, **before}:
            where = (*path, key), f"{field}.{key}" if field else str(key)
            if key not in after:
                yield FieldChange("removed", *where, before=before[key])
            elif key not in before:
                yield FieldChange("added", *where, after=after[key])
            else:
                yield from field_changes(before[key], after[key], *where)
    elif isinstance(before, list) and isinstance(after, list):
        yield from _item_changes(before, after, path, field)
    else:
        yield FieldChange("changed", path, field, before, after)


def _item_changes(
    before: list[Value], after: list[Value], path: ValuePath, field: str
) -> Iterator[FieldChange]:
    naming = next(
        (n for n in NAMING_FIELDS if _names_all(before, n) and _names_all(after, n)), None
    )
    old, new = (
        [str(item[naming]) if naming else canonical(item) for item in items]
        for items in (before, after)
    )
    if naming:
        old_at, new_at = ({name: at for at, name in enumerate(names)} for names in (old, new))
        pairs = [(old_at.get(name), new_at.get(name)) for name in {**new_at, **old_at}]
        kept = [name for name in old if name in new_at], [name for name in new if name in old_at]
        if kept[0] != kept[1]:
            yield FieldChange("reordered", path, field, *kept)
    elif sorted(old) == sorted(new):
        yield FieldChange("reordered", path, field, before, after)
        return
    else:
        pairs = list(_lined_up(old, new))
    for was, now in pairs:
        if now is not None:
            where = (*path, now), f"{field}[{new[now] if naming else now}]"
            if was is None:
                yield FieldChange("added", *where, after=after[now])
            else:
                yield from field_changes(before[was], after[now], *where)
        elif was is not None:
            where = (*path, was), f"{field}[{old[was] if naming else was}]"
            yield FieldChange("removed", *where, before=before[was])


def _names_all(items: list[Value], naming: str) -> bool:
    names = {as_id(item.get(naming)) if isinstance(item, dict) else None for item in items}
    return None not in names and len(names) == len(items)


def _lined_up(old: list[str], new: list[str]) -> Iterator[tuple[int | None, int | None]]:
    """The positions of the items that differ, in pairs where one took the other's place."""
    start, old_end, new_end = 0, len(old), len(new)
    while start < min(old_end, new_end) and old[start] == new[start]:
        start += 1
    while start < min(old_end, new_end) and old[old_end - 1] == new[new_end - 1]:
        old_end, new_end = old_end - 1, new_end - 1
    was, now = range(start, old_end), range(start, new_end)
    if len(was) * len(now) > _MOST_PAIRS:
        yield from zip_longest(was, now)
        return
    matcher = SequenceMatcher(None, old[start:old_end], new[start:new_end])
    for tag, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if tag != "equal":
            yield from zip_longest(was[old_from:old_to], now[new_from:new_to])
