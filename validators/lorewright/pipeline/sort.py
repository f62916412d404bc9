"""Puts the mixed records of a `kindFrom` entry on the shelves of their kinds."""

import json
from collections.abc import Iterator

from lorewright.content import Content, Shelf
from lorewright.faults import Fault
from lorewright.project.sorting import Sorting
from lorewright.records import Record
from lorewright.suggest import choices_hint, did_you_mean, near
from lorewright.values import copy_value
from lorewright.wording import quote


def sort(content: Content, sorting: Sorting, mixed: Shelf) -> Iterator[Fault]:
    kinds = content.project.kinds
    for record in mixed.records:
        if record.is_settled:
            content.shelves[record.kind].records.append(record)
            continue
        name = sorting.kinds.get(sorting.tag_of(record.value) or "")
        if name is None:
            record.is_partial = True
            mixed.doubt(f"{record.base} {json.dumps(record.value, ensure_ascii=False)}")
            fault = _unsorted(content, sorting, record)
            fault.rule, fault.fatal = "unknown-kind", True
            yield fault
            continue
        record.kind = name
        if kinds[name].from_pack:
            record.value = copy_value(record.value)
        content.shelves[name].records.append(record)
    for shelf in content.shelves.values() if mixed.in_doubt else ():
        shelf.share_doubts(mixed)


def _unsorted(content: Content, sorting: Sorting, record: Record) -> Fault:
    field, tag = sorting.tag_field, sorting.tag_of(record.value)
    if not isinstance(record.value, dict):
        return Fault(record.whole(), f"a record must be a map, with its kind in {quote(field)}")
    if field not in record.value:
        message = f"this record has no {quote(field)}, which says its kind"
        for key in record.value:
            if near(key, [field]):
                return Fault(record.key_at(key), message, did_you_mean([field]))
        return Fault(record.missing(field), message, f"add {quote(field)}")
    hint: str | None
    if not tag:
        hint = "write the name of one kind"
    elif tag in sorting.meant:
        hint = did_you_mean([sorting.meant[tag]])
        if tag.casefold() != sorting.meant[tag].casefold():
            hint = f"{hint} If it is a kind of its own, add `{tag}: {{}}` to `kinds`"
        else:
            hint = f"{hint} If both spellings are meant, give that kind `tags: [{tag}]`"
    elif sorting.is_closed:
        known = [tag for kind in content.project.kinds.values() for tag in kind.tags]
        hint = choices_hint(tag, known, "kinds") or "add it to `kinds`"
    else:
        hint = "this cannot be a kind's name: list it under the `tags` of a kind"
    return Fault(record.at(field), f"unknown kind {quote(record[field])}", hint)


def idle_kinds(content: Content) -> Iterator[Fault]:
    """An entry with no `files` that no record belongs to is probably misspelt."""
    kinds = content.project.kinds.values()
    tags = [tag for kind in kinds if kind.sorting for tag in kind.sorting.kinds]
    for kind in kinds:
        shelf = content.shelves[kind.name]
        is_idle = not (kind.globs or shelf.records or shelf.ids or shelf.in_doubt)
        if is_idle and kind.entry and not kind.external and "builtin" not in kind.entry.value:
            message = f"no record is of the kind {quote(kind.name)}"
            hint = did_you_mean(near(kind.name, tags)) or "give it `files`, or remove it"
            yield Fault(kind.entry.key.place, message, hint, rule="empty-kind")
