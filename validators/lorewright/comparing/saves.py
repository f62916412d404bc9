"""What a change takes away that players' saves can hold."""

from lorewright.comparing.records import RecordChanges
from lorewright.content import Content
from lorewright.pack import LostToSaves
from lorewright.records import Record
from lorewright.wording import quote


def lost_to_saves(base: Content, head: Content, changes: RecordChanges) -> list[LostToSaves]:
    packs = base.project.packs
    unsaved = {kind.name for pack in packs if not pack.is_in_saves for kind in pack.kinds}

    def is_held(record: Record) -> bool:
        # An abstract record is not built, so no game has seen its id.
        return record.id is not None and not record.is_abstract and record.kind not in unsaved

    lost = []
    for record in filter(is_held, changes.removed):
        # Of two with one id, the other may be left.
        if not _is_built(head, record):
            new = changes.renamed.get(record)
            lost.append(_lost(record, f", which seems to be {quote(new.label)} now" if new else ""))
    lost += [_lost(each, ", which is abstract now") for each in changes.abstracted if is_held(each)]
    kept = {pack.name for pack in head.project.packs}
    for pack in packs:
        if pack.lost_to_saves and pack.name in kept:
            lost += pack.lost_to_saves(base, head)
    return lost


def _is_built(content: Content, record: Record) -> bool:
    shelf = content.shelves.get(record.kind)
    return shelf is not None and record.id in shelf.by_id


def _lost(record: Record, remark: str) -> LostToSaves:
    return LostToSaves([str(record.label)], quote(record.label) + remark)
