"""Holds the project as it would be after a rename against the project as it is."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest

from lorewright.editing.changes import Change
from lorewright.editing.rewriting import Rewriter, spot_of
from lorewright.faults import Fault, Place, Related
from lorewright.pipeline.run import Run
from lorewright.reading.source import Source
from lorewright.records import Record, Reference
from lorewright.relations import Relations
from lorewright.values import Value, ValuePath, children, is_within
from lorewright.wording import quote

_ANOTHER_ID = "choose another id, or change this by hand"


class Proof:
    def __init__(self, before: Run, after: Run, change: Change, rewriter: Rewriter) -> None:
        self._before, self._after = before, after
        self._change = change
        self._rewriter = rewriter
        self._old, self._new = before.content.once(Relations), after.content.once(Relations)
        later = _by_file(self._new)
        # Each record, and what it has become.
        self.pairs: dict[Record, Record] = {}
        self._lost: list[Record] = []
        for (kind, file), records in _by_file(self._old).items():
            become = later.get((kind, change.name_after(file)), [])
            if len(become) == len(records):
                self.pairs.update(zip(records, become, strict=True))
            else:
                self._lost.append(records[0])

    def faults(self, ids: Mapping[Record, str]) -> list[Fault]:
        """Only the first sort that is found, since the later ones would follow from it."""
        checks = self._unread(), self._stray_changes(), self._ids(ids), self._references(ids)
        return next(filter(None, map(list, checks)), [])

    def _unread(self) -> Iterator[Fault]:
        broken = set()
        for source, edits in self._change.edits.items():
            after = self._source_after(source)
            if after and len(after.faults) > len(source.faults):
                broken.add(source)
                message = f"with the new id, this file would not read: {after.faults[-1].message}"
                yield Fault(Place(source, span=edits[0][:2]), message, _ANOTHER_ID)
        for record in (each for each in self._lost if each.source not in broken):
            name = self._change.name_after(record.file)
            message = (
                f"the kind {quote(record.kind)} would no longer find the same records in {name}"
            )
            yield Fault(record.at(), message, "choose another id, or widen the kind's `files`")

    def _source_after(self, source: Source) -> Source | None:
        if source is self._before.content.project.settings.place.source:
            return self._after.content.project.settings.place.source
        return self._after.sources.get(self._change.name_after(source.name))

    def _stray_changes(self) -> Iterator[Fault]:
        """Values that change with the id, though they are not meant to."""
        for source in self._change.edits:
            after = self._source_after(source)
            if after and not source.tables:
                for path, on_key in _differences(source.documents, after.documents):
                    place = Place(source, int(path[0]) if path else 0, path[1:], on_key)
                    yield from self._stray(place)
        for record, become in self.pairs.items():
            # A table's cells are typed and split as a column, so one edit can reach others.
            if record.source.tables and record.source in self._change.edits:
                for path, on_key in _differences(record.value, become.value, as_text=True):
                    place = record.key_at(*path) if on_key else record.at(*path)
                    if place.source.tables and (
                        not path or spot_of(place) not in self._rewriter.spots
                    ):
                        yield Fault(
                            place, "with the new id, this would be read otherwise", _ANOTHER_ID
                        )

    def _stray(self, place: Place) -> Iterator[Fault]:
        if spot_of(place) in self._rewriter.spots:
            return
        found = self._rewriter.layout(place.source).find(place.document, place.path)
        alias = found and (found.alias or (found.key and found.key.shape == "alias" and found.key))
        message = "this is not a reference to the record, but it would change with the id"
        hint = "it shares its text with one through an anchor: write one of them out"
        if found and alias:
            related = [Related(Place(place.source, span=found.node.span), "the text is here")]
            yield Fault(Place(place.source, span=alias.span), message, hint, related)
        # Outside the records, an anchor is only there to be used by them.
        elif self._is_in_a_record(place):
            yield Fault(place, message, hint if "&" in place.source.text else _ANOTHER_ID)

    def _is_in_a_record(self, place: Place) -> bool:
        if place.source is self._before.content.project.settings.place.source:
            return True
        here = (e for e in self.pairs if (e.source, e.document) == (place.source, place.document))
        parts = (part for each in here for part in (each.base, *zip(each.from_header)))
        return any(is_within(place.path, part) for part in parts)

    def _ids(self, ids: Mapping[Record, str]) -> Iterator[Fault]:
        for record, become in self.pairs.items():
            if become.id != ids.get(record, record.id):
                message = f"the {record.kind} {quote(record.id)} would become {quote(become.id)}"
                hint = _ANOTHER_ID if record in ids else "its id is written with the other's"
                yield Fault(record.at(), message, hint)
            elif record in ids and become in self._after.content.shelves[record.kind].duplicates:
                message = (
                    f"two of the kind {quote(record.kind)} would have the id {quote(become.id)}"
                )
                yield Fault(record.at(), message, _ANOTHER_ID)

    def _references(self, ids: Mapping[Record, str]) -> Iterator[Fault]:
        renamed = {self.pairs[record] for record in ids}
        for record, become in self.pairs.items():
            for old, new in zip_longest(self._old.written_in(record), self._new.written_in(become)):
                if old and new and self._leads_as_before(old, new, renamed):
                    continue
                if old is None:
                    yield Fault(new.place, "the new id would make this a reference", _ANOTHER_ID)
                else:
                    meant = f"the {old.target.noun} {quote(old.name)}"
                    yield Fault(old.place, f"this would no longer name {meant}", _ANOTHER_ID)
                break

    def _leads_as_before(self, old: Reference, new: Reference, renamed: set[Record]) -> bool:
        if old.to_record in self.pairs:
            # A part of a composite id may be a reference, and then the user has redirected it.
            is_asked = new.record in renamed and self._is_a_part_of_the_id(new) and new.resolved
            return is_asked or new.to_record is self.pairs[old.to_record]
        if old.to_file:
            return new.to_file == self._change.name_after(old.to_file)
        # What named nothing may come to name the record: that is how a misspelt id is mended.
        return new.name == old.name and (not old.resolved or new.to_record not in renamed)

    def _is_a_part_of_the_id(self, reference: Reference) -> bool:
        fields = self._after.content.project.kinds[reference.record.kind].id_fields or ()
        return len(reference.path) == 1 and reference.path[0] in fields


def _by_file(relations: Relations) -> dict[tuple[str, str], list[Record]]:
    found: dict[tuple[str, str], list[Record]] = {}
    for record in relations.records:
        found.setdefault((record.kind, record.file), []).append(record)
    return found


def _differences(
    old: Value, new: Value, path: ValuePath = (), as_text: bool = False
) -> Iterator[tuple[ValuePath, bool]]:
    """Each path at which two values differ, with whether it is the key that does."""
    if type(old) in (dict, list) and type(new) is type(old) and len(old) == len(new):
        for (step, child), (new_step, new_child) in zip(children(old), children(new), strict=True):
            if step != new_step:
                yield (*path, step), True
            yield from _differences(child, new_child, (*path, step), as_text)
    elif str(old) != str(new) if as_text else (type(old), old) != (type(new), new):
        yield path, False
