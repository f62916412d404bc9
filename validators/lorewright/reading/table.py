"""A grid under its header: columns, and a map for each row."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from lorewright import limits
from lorewright.reading import cell_lists, odd_rows
from lorewright.reading.grid import Cell, Grid, column_letters, text_of
from lorewright.reading.headers import LIST_MARK, Header, filled, find_header, name_parts
from lorewright.reading.options import ReadOptions
from lorewright.reading.problems import Problem, Span, UnreadableError, too_deep
from lorewright.values import Value
from lorewright.wording import plural, quote

_SET_THE_ROW = "give the kind a `headerRow`, the number of the row that names the columns"


@dataclass(eq=False)
class Column:
    index: int
    name: str
    path: tuple[str, ...]

    @property
    def is_list(self) -> bool:
        return self.name.endswith(LIST_MARK)


# The columns, nested as their names say.
Columns: TypeAlias = "dict[str, Column | Columns]"


@dataclass(eq=False)
class Table:
    grid: Grid
    options: ReadOptions
    header: int = 0
    columns: list[Column] = field(default_factory=list)
    nested: Columns = field(default_factory=dict)
    # Cells as they were written, without the empty ones, and the grid's row for each.
    rows: list[dict[str, Value]] = field(default_factory=list)
    row_numbers: list[int] = field(default_factory=list)
    # Each of these kept a row from being read, or all of them.
    faults: list[Problem] = field(default_factory=list)
    _separators: dict[Column, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.grid.name

    @property
    def hidden(self) -> bool:
        return self.grid.hidden

    def cells(self, column: Column) -> set[Cell]:
        """The column's different cells, but for the empty one."""
        return self._different_cells[column.index]

    def separator(self, column: Column) -> str:
        """What stands between the items of a list in this column."""
        if column not in self._separators:
            texts = (cell for cell in self.cells(column) if type(cell) is str)
            chosen = self.options.list_separator or cell_lists.likely_separator(texts)
            self._separators[column] = chosen
        return self._separators[column]

    def split(self, column: Column, text: str) -> list[str]:
        return [item.text for item in cell_lists.parse(text, self.separator(column)).children]

    def places(self, columns: Columns, cells: Collection[str]) -> list[str]:
        """The numbered columns that are the places of one row's list, in order."""
        keys = cells if self.options.list_gaps == "close" else columns
        return sorted((key for key in keys if key.isdecimal()), key=int)

    def guessed(self) -> list[Value]:
        """The rows as a kind with no schema gets them."""
        from lorewright.reading.cell_values import Expected, RowReader

        reader, anything = RowReader(self), Expected()
        return [reader.read(row, anything)[0] for row in self.rows]

    @cached_property
    def usual_width(self) -> int:
        widths = Counter(len(row) for row in self.grid.rows[self.header + 1 :] if filled(row))
        return max(widths, key=lambda width: (widths[width], -width))

    @cached_property
    def _different_cells(self) -> list[set[Cell]]:
        found: list[set[Cell]] = [set() for _ in self.grid.rows[self.header]]
        for number in self.row_numbers:
            for cells, cell in zip(found, self.grid.rows[number], strict=False):
                cells.add(cell)
        return [cells - {""} for cells in found]


def make_table(grid: Grid, options: ReadOptions) -> Table:
    table = Table(grid, options)
    try:
        if (header := _header_row(grid, options)) is not None:
            table.header = header
            _name_columns(table)
            _read_rows(table)
    except UnreadableError as error:
        table.rows, table.row_numbers, table.faults = [], [], [error.problem]
    return table


def _problem(message: str, span: Span, hint: str) -> Problem:
    return Problem("table-syntax", message, span, hint)


def _header_row(grid: Grid, options: ReadOptions) -> int | None:
    header = find_header(grid.rows, options.fields)
    if header is None:
        return None
    given = dict(options.header_rows)
    if number := given.get(grid.name, given.get(None)):
        if number > len(grid.rows) or not filled(grid.rows[number - 1]):
            message = f"`headerRow` is {number}, but that row is empty"
            hint = f"the header may be row {header.row + 1}"
            raise UnreadableError(_problem(message, grid.row_span(header.row), hint))
        return number - 1
    _refuse_doubtful(grid, header)
    return header.row


def _refuse_doubtful(grid: Grid, header: Header) -> None:
    """What stands above the header is dropped, so it must be no more than a title."""
    names = [text_of(cell) for cell in grid.rows[header.row] if cell != ""]
    has_numbers = not header.known and any(name.lstrip("-").isdigit() for name in names)
    for number, row in enumerate(grid.rows[: header.row]):
        is_comment = text_of(row[0]).startswith(("#", "//"))
        is_set_apart = filled(row) < len(names) and not filled(grid.rows[header.row - 1])
        is_like_a_record = filled(row) * 2 > max(2, len(names)) and not is_set_apart
        if filled(row) and not is_comment and (has_numbers or is_like_a_record):
            message = f"cannot tell whether the header is this row or row {header.row + 1}"
            raise UnreadableError(_problem(message, grid.row_span(number), _SET_THE_ROW))


def _name_columns(table: Table) -> None:
    grid = table.grid
    if len(grid.rows[table.header]) > limits.TABLE_COLUMNS:
        message = f"this table has more than {limits.TABLE_COLUMNS:,} columns"
        raise UnreadableError(Problem("limit", message, grid.span(table.header, 0), "split it"))
    for index, cell in enumerate(grid.rows[table.header]):
        if name := text_of(cell).strip():
            parts = [(0, len(name))] if name in table.options.fields else name_parts(name)
            if len(parts) > limits.NESTING // 2:
                raise too_deep(grid.span(table.header, index)[0])
            _add_column(table, Column(index, name, tuple(name[a:b] for a, b in parts)))


def _add_column(table: Table, column: Column) -> None:
    holder: Column | Columns = table.nested
    for depth, step in enumerate(column.path, 1):
        if isinstance(holder, dict):
            holder = holder.setdefault(step, column if depth == len(column.path) else {})
    if holder is column:
        table.columns.append(column)
        return
    first = first_column(holder)
    message = f"the column {quote(column.name)} appears twice"
    if first.name != column.name:
        message = f"the columns {quote(first.name)} and {quote(column.name)} fill the same field"
    hint = "rename one; the items of a list are numbered, as in `drops.0` and `drops.1`"
    span, other = (table.grid.span(table.header, each.index) for each in (column, first))
    raise UnreadableError(Problem("duplicate-key", message, span, hint, (other, "first used here")))


def first_column(columns: Column | Columns) -> Column:
    return columns if isinstance(columns, Column) else first_column(next(iter(columns.values())))


def _read_rows(table: Table) -> None:
    grid, columns = table.grid, table.columns
    names = grid.rows[table.header]
    unnamed = {index for index, name in enumerate(names) if name == ""}
    is_flat = not unnamed and all(len(column.path) == 1 for column in columns)
    keys = [column.path[0] for column in columns]
    labels = table.options.skipped_rows
    below = range(table.header + 1, len(grid.rows))
    skipped = {at for at in below if odd_rows.is_skipped(grid.rows[at], labels)} if labels else ()
    broken = {row for row, _ in grid.broken}
    for (number, index), (message, hint) in grid.broken.items():
        if number >= table.header and number not in skipped:
            table.faults.append(_problem(message, grid.span(number, index), hint))
    for number in below:
        row = grid.rows[number]
        if number in skipped:
            continue
        # Files that were joined repeat their header.
        if not filled(row) or number in broken or (row == names and len(names) > 1):
            continue
        if len(row) > len(names) and (problem := _too_long(table, number)):
            table.faults.append(problem)
            continue
        if is_flat:
            value = {key: cell for key, cell in zip(keys, row, strict=False) if cell != ""}
        else:
            value = _nested_row(table, number, unnamed)
        table.rows.append(value)
        table.row_numbers.append(number)
    if len(table.faults) > max(1, len(table.rows)) and not broken:
        raise _no_name(table, table.faults[0].span, len(names))
    if labels != ():
        _refuse_odd_rows(table)


def _refuse_odd_rows(table: Table) -> None:
    grid = table.grid
    suspects = dict(odd_rows.suspects(grid.rows, table.row_numbers))
    labels = [
        *(table.options.skipped_rows or ()),
        *(odd_rows.label_of(grid.rows[n]) for n in suspects),
    ]
    setting = f"`skipRows: {json.dumps(labels, ensure_ascii=False)}`"
    hint = f"give the kind {setting} or, if every row is a record, `skipRows: []`"
    for number, holds in suspects.items():
        position = table.row_numbers.index(number)
        del table.rows[position], table.row_numbers[position]
        table.faults.append(
            _problem(f"this row seems to hold {holds}", grid.row_span(number), hint)
        )


def _nested_row(table: Table, number: int, unnamed: set[int]) -> dict[str, Value]:
    value: dict[str, Value] = {}
    columns = iter(table.columns)
    for index, cell in enumerate(table.grid.rows[number]):
        column = None if index in unnamed else next(columns, None)
        if cell == "":
            continue
        if column is None:
            raise _no_name(table, table.grid.span(number, index), index)
        holder = value
        for step in column.path[:-1]:
            holder = holder.setdefault(step, {})
        holder[column.path[-1]] = cell
    return value


def _too_long(table: Table, number: int) -> Problem | None:
    grid = table.grid
    row, width = grid.rows[number], len(grid.rows[table.header])
    extra = next((index for index in range(width, len(row)) if row[index] != ""), None)
    if not grid.delimiter:
        return None if extra is None else _no_name(table, grid.span(number, extra), extra).problem
    # An empty cell too many may be a shift as well, where the other rows have none.
    if extra is None and (row[width - 1] == "" or table.usual_width != width):
        return None
    message = f"this row has {plural(len(row), 'cell')}, but the header has {width}"
    mark = "a tab" if grid.delimiter == "\t" else quote(grid.delimiter)
    hint = f"put quotes around a cell that holds {mark}, or remove the extra cell"
    return _problem(message, grid.span(number, extra or width), hint)


def _no_name(table: Table, span: Span, index: int) -> UnreadableError:
    message = f"column {column_letters(index)} has values, but no name in the header"
    hint = f"name it in row {table.header + 1} or, if that is not the header, {_SET_THE_ROW}"
    return UnreadableError(_problem(message, span, hint))
