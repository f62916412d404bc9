"""Excel workbooks, by python-calamine.

A workbook has no text for spans to point into, so it is given one: a line for each row.
"""

import datetime
import io
import math
import zipfile
import zlib
from functools import lru_cache, partial
from xml.parsers.expat import ExpatError

import python_calamine

from lorewright import limits
from lorewright.reading.grid import Cell, CellSpan, Grid, text_of
from lorewright.reading.problems import Problem, UnreadableError, too_large
from lorewright.reading.text import LINE_BREAK
from lorewright.reading.xlsx_survey import SheetSurvey, survey

_BETWEEN_CELLS = " | "
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, ExpatError, python_calamine.CalamineError),
    *(LookupError, ValueError, OverflowError, EOFError, OSError, RuntimeError),
)
# A spreadsheet shows this many digits. Those after them are the noise of binary fractions.
_DIGITS_KEPT = 15


def read_grids(data: bytes) -> tuple[str, list[Grid]]:
    """The text that stands for the workbook, and its sheets."""
    if data.startswith(_OLD_OR_LOCKED):
        message = "this workbook has a password, or is in the old .xls format"
        raise UnreadableError(Problem("unreadable-file", message, hint="save it as plain .xlsx"))
    try:
        return _read(data)
    except BaseException as error:
        # A panic of native code is not an Exception, and its class cannot be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        message = f"this is not a whole .xlsx workbook: {str(error)[:100] or 'it ends too early'}"
        hint = "open it in a spreadsheet program, and save it again as .xlsx"
        raise UnreadableError(Problem("unreadable-file", message, hint=hint)) from None


def _read(data: bytes) -> tuple[str, list[Grid]]:
    surveys = survey(data)
    workbook = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    # No cell starts at 0, which stands for the file as a whole.
    lines, offset, grids = [""], 1, []
    for about in workbook.sheets_metadata:
        if about.typ != python_calamine.SheetTypeEnum.WorkSheet:
            continue
        found = surveys[about.name]
        rows = _rows(workbook.get_sheet_by_name(about.name), found)
        starts = []
        for row in rows:
            starts.append(offset)
            lines.append(_BETWEEN_CELLS.join(map(text_of, row)).replace("\n", " "))
            offset += len(lines[-1]) + 1
            if offset > limits.WORKBOOK_BYTES:
                raise too_large(f"this workbook holds over {limits.WORKBOOK_BYTES >> 20} MiB")
        hidden = about.visible != python_calamine.SheetVisibleEnum.Visible
        spans_of = lru_cache(4)(partial(_spans, rows, starts))
        grids.append(Grid(rows, starts, spans_of, "", about.name, hidden, found.broken))
    return "\n".join(lines) + "\n", grids


def _rows(sheet: python_calamine.CalamineSheet, found: SheetSurvey) -> list[list[Cell]]:
    rows = [list(map(_cell, row)) for row in sheet.to_python(skip_empty_area=False)]
    rows += [[] for _ in range(found.height - len(rows))]
    for row in rows:
        row += [""] * (max(1, found.width) - len(row))
    for (number, index), whole in found.exact.items():
        rows[number][index] = whole
    for (number, index), digits in found.padded.items():
        if type(rows[number][index]) is int:
            rows[number][index] = str(rows[number][index]).zfill(digits)
    # A cell that is merged down several rows is seen as the value of each.
    room = limits.WORKBOOK_CELLS
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        below = rows[top + 1 : bottom + 1] if left < found.width else []
        if (room := room - len(below)) < 0:
            raise ValueError("its merged cells overlap")
        for row in below:
            if row.count("") < len(row):
                row[left] = rows[top][left]
    return rows


def _cell(value: object) -> Cell:
    if isinstance(value, str):
        return LINE_BREAK.sub("\n", value.strip()) if "\r" in value else value.strip()
    if isinstance(value, float) and math.isfinite(value):
        if not value.is_integer():
            value = float(f"{value:.{_DIGITS_KEPT}g}")
        return int(value) if value.is_integer() and abs(value) <= 2**63 else value
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return _duration(value)
    return value if isinstance(value, int) else str(value)


def _duration(span: datetime.timedelta) -> str:
    """As ISO 8601 has it. A spreadsheet counts on in hours, and so does this."""
    minutes, milliseconds = divmod(round(abs(span.total_seconds()) * 1000), 60_000)
    parts = {"H": minutes // 60, "M": minutes % 60, "S": milliseconds / 1000}
    written = "".join(f"{amount:.15g}{unit}" for unit, amount in parts.items() if amount)
    return f"{'-' * (span.days < 0)}PT{written or '0S'}"


def _spans(rows: list[list[Cell]], starts: list[int], number: int) -> list[CellSpan]:
    spans, offset = [], starts[number]
    for cell in rows[number]:
        spans.append(CellSpan(offset, offset + len(text_of(cell))))
        offset = spans[-1].end + len(_BETWEEN_CELLS)
    return spans
