"""A table's row, read by the real reader once the cursor's cell has been made whole."""

import re

from lorewright.lsp.sketching.cursor import Cursor, Pen
from lorewright.reading.csv_format import read_grid
from lorewright.reading.headers import name_parts
from lorewright.reading.options import ReadOptions
from lorewright.reading.problems import UnreadableError
from lorewright.reading.table import make_table
from lorewright.reading.text import line_end, line_start
from lorewright.values import Value, ValuePath

# Stands at the cursor, so that an empty cell or row is there to be found.
_MARK = "\ue000"


def document(pen: Pen, options: ReadOptions, usual_delimiter: str) -> Value:
    """A list of one record."""
    text, offset = pen.text, pen.offset
    end = line_end(text, offset)
    closing = '"' * (text.count('"', line_start(text, offset), end) % 2)
    # What is below the cursor's row is left out, with whatever mistakes it has.
    marked = text[:offset] + _MARK + closing + text[offset:end]
    try:
        grid = read_grid(marked, options, usual_delimiter)
    except UnreadableError:
        return None
    row = len(grid.rows) - 1
    header = make_table(grid, options).header
    record: dict[Value, Value] = {}
    for index, span in enumerate(grid.spans_of(row)):
        name = str(grid.rows[header][index]) if index < len(grid.rows[header]) else ""
        path, cell = _path_of(name), str(grid.rows[row][index])
        if span.start <= offset < span.end:
            last = min(end, span.end - len(_MARK))
            if row == header:
                start, last = _piece(pen, span.start, last, ".")
                above = _path_of(text[span.start : start].removesuffix("."))
                pen.cursor = Cursor((0, *above), "key", (start, last), text[start:last], "cell")
            elif path:
                start, last = _piece(pen, span.start, last, options.list_separator or "|;,[]")
                style: Value = "quoted-cell" if span.is_quoted else "cell"
                pen.cursor = Cursor((0, *path), "value", (start, last), text[start:last], style)
        _put(record, path, cell.replace(_MARK, ""))
    return [record]


def _path_of(column: str) -> ValuePath:
    if not column:
        return ()
    names = (column[start:end] for start, end in name_parts(column))
    return tuple(int(name) if name.isdecimal() and len(name) < 9 else name for name in names)


def _piece(pen: Pen, start: int, end: int, separators: str) -> tuple[int, int]:
    """The part of a cell, between separators, that the cursor is in."""
    others = re.escape(separators)
    pieces = re.compile(rf"[^{others}\s][^{others}\r\n]*").finditer(pen.text, start, end)
    touched = (piece.span() for piece in pieces if pen.touches(*piece.span()))
    return next(touched, (pen.offset, pen.offset))


def _put(holder: dict[Value, Value], path: ValuePath, cell: str) -> None:
    for step in path[:-1]:
        if not isinstance(holder.get(step), dict):
            holder[step] = {}
        holder = holder[step]
    if path:
        holder[path[-1]] = cell
