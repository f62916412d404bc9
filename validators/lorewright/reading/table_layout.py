"""Where each value of a table is written: in a cell, or in a part of one."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache, partial
from typing import Literal

from lorewright.reading import cell_lists
from lorewright.reading.grid import CellSpan, text_of
from lorewright.reading.headers import name_parts
from lorewright.reading.layout import Found, Layout, Node
from lorewright.reading.table import Column, Columns, Table, first_column
from lorewright.values import Value, ValuePath

_CELLS_KEPT = 64


class TableLayout(Layout):
    """A document is a table, and a path starts with the position of a row in it."""

    def __init__(self, text: str, tables: list[Table]) -> None:
        super().__init__(text, [])
        self._tables = tables
        # A cell may hold thousands of items, each with a fault.
        self._inner_layout = lru_cache(_CELLS_KEPT)(_inner_layout)
        self._doubled = lru_cache(_CELLS_KEPT)(partial(_doubled, text))
        # So may a row, in numbered columns.
        self._places: dict[tuple[int, ValuePath], list[str]] = {}

    def find(self, document: int, path: ValuePath) -> Found | None:
        table = self._tables[document]
        if not table.grid.rows:
            return None
        header = Found(Node("map", *table.grid.row_span(table.header), "flow"))
        if not path or not isinstance(path[0], int):
            return header
        number = table.row_numbers[path[0]]
        found = Found(Node("map", *table.grid.row_span(number), "flow"))
        cells: Value = table.rows[path[0]]
        columns: Column | Columns = table.nested
        for depth, step in enumerate(path[1:]):
            if isinstance(columns, Column):
                return self._within(table, number, columns, found, path[1 + depth :])
            if isinstance(step, int):
                key = document, path[: 1 + depth]
                if key not in self._places:
                    self._places[key] = table.places(columns, cells)
                numbered = self._places[key]
                step = numbered[step] if step < len(numbered) else ""
            if step not in columns:
                # It is the header that lacks it, for every row alike.
                return header._replace(exact=False)
            columns, cells = columns[step], cells.get(step, {})
            column = _first_filled(columns, cells)
            node = self._cell(table, number, column)
            found = Found(node, self._key(table, column, depth), exact=cells != {})
        return found

    def _cell(self, table: Table, number: int, column: Column) -> Node:
        spans, row = table.grid.spans_of(number), table.grid.rows[number]
        if column.index >= len(row):
            return Node("scalar", spans[-1].end, spans[-1].end, "cell")
        span = spans[column.index]
        return Node("scalar", *span[:2], _style(span), partial(text_of, row[column.index]))

    def _key(self, table: Table, column: Column, depth: int) -> Node:
        cell = self._cell(table, table.header, column)
        start = name_parts(column.name)[depth][0]
        name = column.path[depth]
        start += cell.text.index(column.name)
        return self._part(cell, start, start + len(name), name)

    def _within(
        self, table: Table, number: int, column: Column, cell: Found, path: ValuePath
    ) -> Found:
        inner = self._inner_layout(cell.node.text, table.separator(column)).find(0, path)
        if inner is None or not inner.exact:
            return cell._replace(exact=False)

        def placed(node: Node) -> Node:
            quotes = node.style == "quoted"
            return self._part(cell.node, node.start + quotes, node.end - quotes, node.text)

        return Found(placed(inner.node), inner.key and placed(inner.key))

    def _part(self, cell: Node, start: int, end: int, text: str) -> Node:
        """From offsets in a cell's value to those in the file, where `""` and CRLF are longer."""
        doubled = self._doubled(*cell.span) if cell.style == "quoted-cell" else []
        start, end = (cell.start + at + bisect_left(doubled, at) for at in (start, end))
        return Node("scalar", start, end, cell.style, partial(str, text))

    def is_in_scalar(self, offset: int) -> bool:
        return True


def _inner_layout(text: str, separator: str) -> Layout:
    return Layout(text, [cell_lists.parse(text, separator)])


def _doubled(text: str, start: int, end: int) -> list[int]:
    """The offsets, in a quoted cell's value, of the characters that are written as two."""
    pairs = re.finditer(r'""|\r\n', text[start:end])
    return [pair.start() - earlier for earlier, pair in enumerate(pairs)]


def cell_at(tables: list[Table], offset: int) -> tuple[Table, int, int] | None:
    """The table, row and column that an offset falls in."""
    for table in reversed(tables):
        if row := bisect_right(table.grid.starts, offset):
            starts = [span.start for span in table.grid.spans_of(row - 1)]
            return table, row - 1, max(0, bisect_right(starts, offset) - 1)
    return None


def _style(span: CellSpan) -> Literal["cell", "quoted-cell"]:
    return "quoted-cell" if span.is_quoted else "cell"


def _first_filled(columns: Column | Columns, cells: Value) -> Column:
    while not isinstance(columns, Column) and cells:
        key = next(iter(cells))
        columns, cells = columns[key], cells[key]
    return first_column(columns)
