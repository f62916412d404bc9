"""CSV and TSV, as RFC 4180 has them and as spreadsheets save them.

The standard library's reader gives no positions, and does not say which cells were quoted.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice

from lorewright import limits
from lorewright.reading.grid import Cell, CellSpan, Grid
from lorewright.reading.headers import ROWS_SAMPLED, filled, find_header
from lorewright.reading.options import ReadOptions
from lorewright.reading.problems import Problem, UnreadableError, too_large
from lorewright.reading.text import LINE_BREAK

_DELIMITERS = ",;\t|"
_ROWS_SEARCHED = 5_000
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
# Excel's own way to name the delimiter.
_DECLARED = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
# What stays around a table that was copied from Markdown.
_FENCE = re.compile(r"\s*```+\w*\s*")
# What a spreadsheet saves for a formula that failed, in its several languages.
_FAILED = re.compile(
    r"#(?:N/A|N/D|NV|(?:REF|DIV/0|VALUE|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|VALEUR|NOMBRE)!"
    r"|(?:NAME|NOM)\?|¡(?:REF|DIV/0|VALOR|NUM)!)"
)


def read_grid(text: str, options: ReadOptions, usual: str) -> Grid:
    declared = _DECLARED.match(text)
    start = declared.end() if declared else 0
    delimiter = options.delimiter or (declared and declared[1])
    if not delimiter:
        choices = dict.fromkeys(usual + _DELIMITERS)
        delimiter = max(choices, key=lambda choice: _fitness(text, choice, options))
    rows: list[list[Cell]] = []
    starts = []
    for offset, row in _rows(text, delimiter, start):
        if len(rows) == limits.TABLE_ROWS:
            raise too_large(f"this table has more than {limits.TABLE_ROWS:,} rows")
        rows.append(row)
        starts.append(offset)
    spans_of = lru_cache(4)(lambda row: _scan(text, delimiter, starts[row])[0])
    grid = Grid(rows, starts, spans_of, delimiter)
    for number in {bisect_right(starts, found.start()) - 1 for found in _FAILED.finditer(text)}:
        _note_failed_formulas(grid, number)
    return grid


def _note_failed_formulas(grid: Grid, number: int) -> None:
    for index, cell in enumerate(grid.rows[number]):
        if _FAILED.fullmatch(str(cell)) and not grid.spans_of(number)[index].is_quoted:
            hint = "mend its formula and save the table again, or put it in quotes if it is text"
            grid.broken[number, index] = f"this cell holds the error `{cell}`", hint


def _fitness(text: str, delimiter: str, options: ReadOptions) -> tuple[int, ...]:
    """How much like a table the first rows look, when they are cut at this delimiter."""
    rows = []
    with suppress(UnreadableError):
        first = (row for _, row in islice(_rows(text, delimiter, 0), _ROWS_SEARCHED))
        for row in islice(filter(filled, first), ROWS_SAMPLED):
            rows.append(row)
    header = find_header(rows, options.fields)
    if header is None:
        return ()
    names = rows[header.row]
    even = sum(len(row) == len(names) for row in rows[header.row :])
    is_first = header.row == 0
    return header.known, filled(names) > 1, even, is_first, filled(names)


def _rows(text: str, delimiter: str, offset: int) -> Iterator[tuple[int, list[Cell]]]:
    while offset < len(text) and (line := _LINE.match(text, offset)):
        row: list[Cell]
        if '"' in line[1]:
            spans, end = _scan(text, delimiter, offset)
            row = [_content(text, span) for span in spans]
        elif "```" in line[1] and _FENCE.fullmatch(line[1]):
            row, end = [""], line.end()
        else:
            row, end = list(map(str.strip, line[1].split(delimiter))), line.end()
        yield offset, row
        offset = end


def _content(text: str, span: CellSpan) -> str:
    written = text[span.start : span.end]
    if span.is_quoted:
        return "" if written.isspace() else LINE_BREAK.sub("\n", written.replace('""', '"'))
    return written


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    mark = re.escape(delimiter)
    space = rf"[^\S{mark}\r\n]*+"
    quoted = rf'"(?P<quoted>(?:[^"]++|"")*+)(?P<closed>"?){space}'
    return re.compile(rf"{space}(?:{quoted}|(?P<plain>[^{mark}\r\n]*+))")


def _scan(text: str, delimiter: str, offset: int) -> tuple[list[CellSpan], int]:
    """The cells of the row that starts here, and where the next row starts."""
    pattern = _cell_pattern(delimiter)
    spans = []
    while cell := pattern.match(text, offset):
        offset = cell.end()
        if cell["plain"] is not None:
            start = cell.start("plain")
            spans.append(CellSpan(start, start + len(cell["plain"].rstrip())))
        elif cell["closed"] and text[offset : offset + 1] in (delimiter, "\r", "\n", ""):
            spans.append(CellSpan(*cell.span("quoted"), is_quoted=True))
        else:
            raise _bad_quote(cell)
        if not text.startswith(delimiter, offset):
            break
        offset += 1
    return spans, offset + 1 + text.startswith("\r\n", offset)


def _bad_quote(cell: re.Match[str]) -> UnreadableError:
    message = "this quote is never closed"
    if cell["closed"] and not LINE_BREAK.search(cell["quoted"]):
        message = "this cell goes on after its closing quote"
    hint = 'put quotes around the whole cell, and write a quote inside it as `""`'
    start = cell.start("quoted")
    return UnreadableError(Problem("table-syntax", message, (start - 1, start), hint))
