"""The rows of a table, typed as they will be once they have a schema."""

import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from lorewright.editing.spelling import WHOLE_NUMBER
from lorewright.inferring.slips import Speller, is_broken_number
from lorewright.reading.table import Column, Table
from lorewright.values import Value, value_at

_SEPARATOR = re.compile(r"[|;,\n]")
_LONGEST_ITEM = 60


def typed_rows(table: Table, alone: Collection[str]) -> list[Value]:
    """`alone` is every text that stands by itself somewhere. The items of a list cell tend to."""
    rows: list[Value] = table.guessed()
    for column in table.columns:
        texts = _texts(rows, column)
        cells = [holder[column.path[-1]] for holder in texts]
        typed: list[Value] = cells
        if _holds_lists(table, column, cells, alone):
            lists = [table.split(column, cell) for cell in cells]
            as_numbers = _are_numbers([item for items in lists for item in items])
            typed = [list(map(_number, items)) for items in lists] if as_numbers else lists
        elif _are_numbers(cells):
            typed = list(map(_number, cells))
        for holder, value in zip(texts, typed, strict=True):
            holder[column.path[-1]] = value
    return rows


def _texts(rows: list[Value], column: Column) -> list[Value]:
    """The maps or lists that hold this column's cells, where those are text."""
    holders = []
    for row in rows:
        with suppress(LookupError, TypeError):
            holder = value_at(row, column.path[:-1])
            if type(holder[column.path[-1]]) is not str:
                break
            holders.append(holder)
    return holders


def _are_numbers(cells: list[str]) -> bool:
    """One `1O` makes a column text. It is better shown as the slip that it is."""
    odd = [cell for cell in cells if not WHOLE_NUMBER.fullmatch(cell)]
    return len(odd) <= 0.1 * len(cells) and all(is_broken_number(c) or len(c) == 1 for c in odd)


def _number(cell: str) -> Value:
    return int(cell) if WHOLE_NUMBER.fullmatch(cell) else cell


def _holds_lists(table: Table, column: Column, cells: list[str], alone: Collection[str]) -> bool:
    several = {cell for cell in cells if _SEPARATOR.search(cell)}
    items = Counter(item for cell in several for item in table.split(column, cell))
    if not items or max(map(len, items)) > _LONGEST_ITEM or several & items.keys():
        return False
    if any("|" in cell for cell in several):
        return True
    strangers = [item for item, count in items.items() if count == 1 and item not in alone]
    if len(strangers) == 1 and len(items) == 2:
        # The only list may have a typo in it.
        return bool(Speller(alone).meant(strangers[0]))
    return len(strangers) <= 0.4 * len(items)
