"""Tables that hold no records: tile maps, and charts of some things against each other."""

import re
from collections.abc import Iterator

from lorewright.reading.grid import text_of
from lorewright.reading.table import Table

_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_LONGEST_SYMBOL = 2


def is_grid(table: Table) -> bool:
    top = next(_rows(table), [])
    names = [cell for cell in top if cell]
    if len(names) < 2:
        return False
    if table.faults and not top[0]:
        # A chart has an empty corner, and the same names along its top and down its side.
        side = [row[0] for row in _rows(table)]
        if 2 * len(set(side).intersection(names)) > len(side):
            return True
    longest = _LONGEST_SYMBOL if len(set(names)) < len(names) else 0
    cells = (cell for row in _rows(table) for cell in row)
    return all(len(cell) <= longest or _NUMBER.fullmatch(cell) for cell in cells)


def _rows(table: Table) -> Iterator[list[str]]:
    return filter(any, ([text_of(cell).strip() for cell in row] for row in table.grid.rows))
