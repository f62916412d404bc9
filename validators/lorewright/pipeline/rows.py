"""Rows of tables as records: which sheets a kind takes, and the types of their cells."""

from collections.abc import Iterable, Iterator

from lorewright.faults import Fault, Place
from lorewright.project.kind import Kind
from lorewright.reading.cell_values import RowReader, as_boolean
from lorewright.reading.source import Source
from lorewright.reading.table import Table
from lorewright.records import Record
from lorewright.schema.expecting import BySchema
from lorewright.suggest import choices_hint
from lorewright.values import ValuePath
from lorewright.wording import quote


def type_cells(kind: Kind, records: Iterable[Record]) -> Iterator[Fault]:
    expected = BySchema(kind.schemas)
    lists, names = _lists_and_names(kind)
    mark = kind.heredity and kind.heredity.abstract
    readers: dict[Table, RowReader] = {}
    for record in records:
        if record.is_settled or not record.source.tables or len(record.base) != 1:
            continue
        table = record.source.tables[record.document]
        if table not in readers:
            readers[table] = RowReader(table, lists, names)
        record.value, doubts = readers[table].read(record.value, expected)
        if mark and mark in record.value:
            flag = as_boolean(str(record.value[mark]))
            record.value[mark] = record.value[mark] if flag is None else flag
        for path, message, hint in doubts:
            record.sound, record.is_partial = False, True
            yield Fault(record.at(*path), message, hint, rule="table-syntax", fatal=True)


def _lists_and_names(kind: Kind) -> tuple[set[ValuePath], set[ValuePath]]:
    """What the kind's other settings say of columns that no schema types."""
    lists: set[ValuePath] = set()
    names: set[ValuePath] = {(field,) for field in kind.id_fields or ()}
    for selector in filter(None, (target.selector for target in kind.targets)):
        path = tuple(selector.names)
        if selector.segments:
            names.add(path)
            if not selector.ends_in_name:
                lists.add(path)
    if heredity := kind.heredity:
        lists.update(tuple(at.names) for at, merge in heredity.merges if merge.how == "append")
        lists.add((heredity.parent,))
        names.add((heredity.parent,))
    return lists, names


def missing_sheets(kind: Kind, sources: list[Source]) -> Iterator[Fault]:
    if not sources or not all(source.readable for source in sources):
        return
    known = [table.name for source in sources for table in source.tables if table.name]
    for setting in kind.reading["sheet"].each():
        if str(setting.value) not in known:
            message = f"no workbook of the kind {quote(kind.name)} has this sheet"
            hint = choices_hint(str(setting.value), known, "sheets") or "only .xlsx has sheets"
            yield Fault(setting.place, message, hint, rule="empty-kind", fatal=True)


def unclaimed_sheets(source: Source, kinds: list[Kind]) -> Iterator[Fault]:
    """A sheet of one column is taken for notes, or for the choices of a drop-down list."""
    taken = {index for kind in kinds for index in kind.documents_of(source)}
    for index, table in enumerate(source.tables):
        has_columns = len(table.columns) > 1 and table.rows
        if index not in taken and (has_columns or table.faults):
            sheet = f"the {'hidden ' * table.hidden}sheet {quote(table.name)}"
            message = f"no kind claims {sheet}, so it is not checked"
            hint = "name it in a kind's `sheet`, or waive this for the file"
            yield Fault(Place(source, index), message, hint, rule="unclaimed-record")
