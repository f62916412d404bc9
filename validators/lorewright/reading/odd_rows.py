"""Rows below the header that are no records: notes, the columns' types, and totals."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase

from lorewright.reading.grid import Cell, text_of

_TYPE = re.compile(
    r"(?:str|string|text|u?int(?:eger|8|16|32|64)?|long|float|double|number|bool(?:ean)?)(?:\[\])?"
    r"|(?:list|array|enum|map)(?:[<(:].*)?",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"(?:(?:grand )?totals?|sum|summe|gesamt|somme|totale|suma):?", re.IGNORECASE)
# A row of descriptions may stand between the header and the types.
_ROWS_NEAR_HEADER = 3


def label_of(row: Sequence[Cell]) -> str:
    return next((text_of(cell) for cell in row if cell != ""), "")


def is_skipped(row: Sequence[Cell], labels: Collection[str]) -> bool:
    """Only `*` is wild, since a label may well hold brackets."""
    label = label_of(row)
    return any(fnmatchcase(label, re.sub(r"[\[?]", r"[\g<0>]", each)) for each in labels)


def suspects(rows: Sequence[Sequence[Cell]], numbers: Sequence[int]) -> Iterator[tuple[int, str]]:
    """Of the rows with these numbers, each that is plainly no record, and what it holds."""
    near_header = [number for number in numbers[:_ROWS_NEAR_HEADER] if _names_types(rows[number])]
    if len(near_header) == 1:
        yield near_header[0], "the types of the columns"
    if len(numbers) > 2 and _TOTAL.fullmatch(label_of(last := rows[numbers[-1]])):
        above = [rows[number] for number in numbers[:-1]]
        if any(_is_sum(cell, index, above) for index, cell in enumerate(last)):
            yield numbers[-1], "the totals of the rows above"


def _names_types(row: Sequence[Cell]) -> bool:
    cells = [text_of(cell) for cell in row if cell != ""]
    types = sum(bool(_TYPE.fullmatch(cell)) for cell in cells)
    # A few may be the game's own types.
    return types > 1 and types * 4 >= len(cells) * 3 and bool(_TYPE.fullmatch(cells[0]))


def _is_sum(total: Cell, index: int, rows: Sequence[Sequence[Cell]]) -> bool:
    from lorewright.reading.cell_numbers import readings

    claimed = readings(text_of(total))
    cells = [readings(text_of(row[index])) for row in rows if claimed and index < len(row)]
    try:
        return any(
            amount and math.isclose(amount, sum(cell.get(mark, 0) for cell in cells))
            for mark, amount in claimed.items()
        )
    except OverflowError:
        return False
