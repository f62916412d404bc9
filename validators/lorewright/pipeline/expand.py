"""Turns documents into records, and gives each its id."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from lorewright.content import Content, Shelf
from lorewright.faults import Fault, Place, Related
from lorewright.pipeline.discover import Discovery
from lorewright.project.kind import Kind, most_records
from lorewright.reading.source import FORMATS, WORKBOOK, Source
from lorewright.records import Record
from lorewright.schema.checking import schema_faults
from lorewright.suggest import did_you_mean, near
from lorewright.values import Value, ValuePath, as_id, children, copy_value
from lorewright.wording import quote, subject

if TYPE_CHECKING:
    from lorewright.incremental.kept import Kept

ID_SEPARATOR = "/"


def expand(
    content: Content, discovery: Discovery, sources: dict[str, Source], kept: "Kept | None" = None
) -> list[Fault]:
    faults: list[Fault] = []
    owners: dict[str, list[Kind]] = {}
    found: dict[str, list[Record]] = {name: [] for name in sources}
    kinds = content.project.kinds.values()

    def gather(kind: Kind, shelf: Shelf) -> None:
        for name in discovery.claims[kind.name]:
            owners.setdefault(name, []).append(kind)
            source = sources[name]
            if not source.readable:
                shelf.doubt(f"{name} {source.text}" if source.text else None)
            for index in kind.documents_of(source):
                records = kept.records(source, kind.name, index) if kept else None
                if records is None:
                    faults_before = len(faults)
                    records = _records_of(kind, source, index, shelf, faults)
                    if kept and len(faults) == faults_before:
                        records = kept.take(source, kind.name, index, records)
                found[name] += records
                shelf.records += records
        if "sheet" in kind.reading:
            from lorewright.pipeline.rows import missing_sheets

            claimed = [sources[name] for name in discovery.claims[kind.name]]
            for fault in missing_sheets(kind, claimed):
                shelf.doubt(None)
                faults.append(fault)

    for kind in kinds:
        if kind.sorting:
            from lorewright.pipeline.sort import sort

            gather(kind, mixed := Shelf())
            faults += sort(content, kind.sorting, mixed)
    has_tables = any(source.tables for source in sources.values())
    for kind in kinds:
        shelf = content.shelves[kind.name]
        if not kind.sorting:
            gather(kind, shelf)
        if has_tables:
            from lorewright.pipeline.rows import type_cells

            faults += type_cells(kind, shelf.records)
        if kind.translators:
            faults += _translate(content, kind, [sources[n] for n in discovery.claims[kind.name]])
        _assign_ids(kind, shelf, faults)
    if any(kind.sorting for kind in kinds):
        from lorewright.pipeline.sort import idle_kinds

        faults += idle_kinds(content)
    if any(kind.heredity for kind in kinds):
        from lorewright.pipeline.inherit import inherit

        faults += inherit(content, kept.estates if kept else None)
    for name, source in sources.items():
        if source.readable and source.format in FORMATS:
            left_out = _unclaimed(source, owners[name], found[name])
            faults += kept.leftovers(source, left_out) if kept else left_out
    return faults


def _translate(content: Content, kind: Kind, sources: list[Source]) -> Iterator[Fault]:
    shelf = content.shelves[kind.name]
    foreign = [each for each in sources if each.readable and each.format not in FORMATS]
    for translator in kind.translators:
        if any(each.format == translator.format for each in foreign):
            records, faults = translator.translate(foreign, content)
            for value, spans in records:
                source = spans(()).source
                shelf.records.append(Record(kind.name, None, value, source, 0, (), spans=spans))
            for source in {fault.place.source for fault in faults if fault.fatal}:
                shelf.doubt(source.text)
            yield from faults
    order = {source: position for position, source in enumerate(sources)}
    shelf.records.sort(key=lambda record: order.get(record.source, len(order)))


def _records_of(
    kind: Kind, source: Source, index: int, shelf: Shelf, faults: list[Fault]
) -> list[Record]:
    document = source.documents[index]
    if document is None:
        return []
    if source.tables and (problems := source.tables[index].faults):
        faults += (source.fault(problem, fatal=True) for problem in problems)
        shelf.doubt(source.text)
    sound = True
    if kind.file_schema:
        for fault in schema_faults(
            kind.file_schema, document, "this file", lambda path: Place(source, index, path)
        ):
            faults.append(replace(fault, rule="schema", fatal=True))
            sound = False
        if not sound:
            shelf.doubt(source.text)
            if not isinstance(document, dict):
                return []
    matches = kind.records_in(document, most_records(source))
    if len(matches) > most_records(source):
        message = f"this file has more than {most_records(source):,} records"
        faults.append(Fault(source.whole(), message, "split it", rule="limit", fatal=True))
        source.readable = False
        shelf.doubt(None)
        return []
    header = _header(kind, source, index, faults) if kind.header else {}
    records = [Record(kind.name, None, value, source, index, at) for at, value in matches]
    for record in () if sound else records:
        record.sound = False
    for record in records if kind.from_pack or kind.header else ():
        # Filling in must not change what another kind sees in the same file.
        record.value = copy_value(record.value)
        if isinstance(record.value, dict):
            record.from_header = tuple(name for name in header if name not in record.value)
            record.value = header | record.value
    return records


def _header(kind: Kind, source: Source, index: int, faults: list[Fault]) -> dict[str, Value]:
    document = source.documents[index]
    if not isinstance(document, dict):
        return {}
    header = {name: document[name] for name in kind.header if name in document}
    absent = [name for name in kind.header if name not in document]
    for key in document if absent and not kind.file_schema else ():
        if key not in header and (meant := near(key, absent)):
            place = Place(source, index, (key,), on_key=True)
            message = f"unknown field {quote(key)}"
            faults.append(Fault(place, message, did_you_mean(meant), rule="schema"))
            # The records take it all the same, so that each is not faulted for lacking it.
            header[meant[0]] = document[key]
    return header


def _assign_ids(kind: Kind, shelf: Shelf, faults: list[Fault]) -> None:
    if not kind.has_ids:
        return
    fields = kind.id_fields
    mark = kind.heredity.abstract if kind.heredity else None
    for record in shelf.records:
        if record.is_settled:
            pass
        elif not fields:
            key = record.base[-1] if record.base else None
            record.id = key if isinstance(key, str) else PurePosixPath(record.file).stem
        elif type(record.value) is dict and (name := id_from(record.value, fields)):
            record.id, record.id_field = name, fields[0]
        elif mark and type(record.value) is dict and type(record.get(mark)) is str:
            record.id, record.id_field = record[mark] or None, mark
        if record.id is None:
            shelf.doubt(json.dumps(record.value, ensure_ascii=False))
        elif (first := shelf.by_id.setdefault(record.id, record)) is not record:
            shelf.duplicates.append(record)
            faults.append(_duplicate(kind, record, first))
        elif record.id in kind.builtin:
            message = f"the {kind.name} {quote(record.id)} is also listed as built in"
            hint = "rename this one, or take the id out of `builtin`"
            faults.append(Fault(record.at(), message, hint, rule="duplicate-id"))
    shelf.ids.update(shelf.by_id)


def id_from(value: dict[str, Value], fields: Sequence[str]) -> str | None:
    if len(fields) == 1:
        name = value.get(fields[0])
        return name if type(name) is str else as_id(name)
    parts = [as_id(value.get(field)) or "" for field in fields]
    return ID_SEPARATOR.join(parts) if all(parts) else None


def _duplicate(kind: Kind, record: Record, first: Record) -> Fault:
    message = f"the {kind.name} {quote(record.id)} is defined twice"
    hint = "rename one of them, or remove it"
    by_stem = not kind.id_fields and not (record.base and isinstance(record.base[-1], str))
    if by_stem and record.source is first.source:
        # Every record of the file has the same id, for one reason: it is reported once.
        message = f"every {kind.name} in this file takes its id from the file's name"
        hint = f"give the kind {quote(kind.name)} an `id` field in the project file, or `id: false`"
        return Fault(record.source.whole(), message, hint, rule="duplicate-id", fatal=True)
    related = [Related(first.at(), "first defined here")]
    return Fault(record.at(), message, hint, related, rule="duplicate-id")


def _unclaimed(source: Source, kinds: list[Kind], records: list[Record]) -> Iterator[Fault]:
    if any(table.faults for table in source.tables) and not records:
        return
    if source.format == WORKBOOK:
        from lorewright.pipeline.rows import unclaimed_sheets

        yield from unclaimed_sheets(source, kinds)
    if all(document in (None, [], {}) for document in source.documents) and not records:
        hint = "write a record in it, or delete it"
        yield Fault(source.whole(), "this file holds no records", hint, rule="empty-file")
        return
    # With no selector every document is taken whole, and a file schema answers for the rest.
    if any(kind.records is None or kind.file_schema for kind in kinds):
        return
    taken = {(record.document, record.base) for record in records}
    above = {(index, path[:depth]) for index, path in taken for depth in range(len(path))}
    selectors = " or ".join(quote(kind.records.text) for kind in kinds if kind.records)
    for index in sorted({index for kind in kinds for index in kind.documents_of(source)}):
        for path in _left_out(source.documents[index], index, (), taken, above):
            place = Place(source, index, path, on_key=True)
            if not _holds_only_anchors(place):
                message = f"no kind claims {subject(path, 'this document')}, so it is not checked"
                hint = f"in this file, records are what {selectors} matches"
                yield Fault(place, message, hint, rule="unclaimed-record")


def _left_out(
    value: Value,
    index: int,
    path: ValuePath,
    taken: set[tuple[int, ValuePath]],
    above: set[tuple[int, ValuePath]],
) -> Iterator[ValuePath]:
    """The outermost parts that hold no record, and look as if they were meant to."""
    if (index, path) in taken or value is None:
        return
    if (index, path) in above or (not path and _looks_like_records(value, nested=True)):
        for step, child in children(value):
            yield from _left_out(child, index, (*path, step), taken, above)
    elif _looks_like_records(value, nested=False) or (not path and not _is_empty_shell(value)):
        yield path


def _looks_like_records(value: Value, nested: bool) -> bool:
    if nested:
        return any(_looks_like_records(child, nested=False) for _, child in children(value))
    items = value if isinstance(value, list) else [value]
    return any(isinstance(item, dict) and item for item in items)


def _is_empty_shell(document: Value) -> bool:
    return any(child in ([], {}) for _, child in children(document))


def _holds_only_anchors(place: Place) -> bool:
    """A section of defaults, which is checked wherever it is used."""
    if "&" not in place.source.text or not place.path or place.source.format != "yaml":
        return False
    found = place.source.layout().find(place.document, place.path)
    if found is None:
        return False
    node = found.node
    inner = node.children[1::2] if node.shape == "map" else node.children
    return bool(node.anchor) or all(each.anchor for each in inner)
