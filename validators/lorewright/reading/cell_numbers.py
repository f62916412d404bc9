"""Numbers as spreadsheets write them in any country, and the ones that could be two numbers."""

import math
import re
from collections.abc import Iterable
from functools import cached_property

from lorewright import limits
from lorewright.reading.grid import Cell
from lorewright.reading.table import Column, Table

Number = int | float
_OTHER_MARK = {".": ",", ",": "."}
_GROUP_MARKS = " \u00a0\u202f'\u2019"
_NUMBER = {
    mark: re.compile(
        rf"(?P<sign>[-+\u2212]?)(?=[{mark}]?[0-9])"
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?:[{other}{_GROUP_MARKS}][0-9]{{3}})+)"
        rf"(?:[{mark}](?P<fraction>[0-9]+))?(?P<power>[eE][-+]?[0-9]+)?"
    )
    for mark, other in _OTHER_MARK.items()
}


class AmbiguousNumberError(Exception):
    def __init__(self, readings: Iterable[Number]) -> None:
        self.readings = sorted(readings)


def readings(text: str) -> dict[str, Number]:
    """The number that the text is, under each decimal mark that makes it one."""
    found: dict[str, Number] = {}
    for mark, pattern in _NUMBER.items() if len(text) <= limits.NUMBER_DIGITS else ():
        if parts := pattern.fullmatch(text):
            digits = ("-" if parts["sign"] not in "+" else "") + re.sub(r"\D", "", parts["whole"])
            if not parts["fraction"] and not parts["power"]:
                found[mark] = int(digits)
                continue
            number = float(f"{digits}.{parts['fraction'] or 0}{parts['power'] or ''}")
            if math.isfinite(number):
                found[mark] = number
    return found


class Numbers:
    """Reads the numbers of one table."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._marks: dict[Column, set[str]] = {}

    def read(self, text: str, column: Column) -> Number | None:
        """Raises AmbiguousNumberError for the likes of `1.250`, when nothing else settles it."""
        if text.isascii() and text.isdigit() and len(text) <= limits.NUMBER_DIGITS:
            return int(text)
        found = readings(text)
        if self._table.options.decimal:
            return found.get(self._table.options.decimal)
        if len(set(found.values())) < 2:
            return next(iter(found.values()), None)
        if mark := self._likely_mark(column, "." if "." in text else ","):
            return found[mark]
        raise AmbiguousNumberError(found.values())

    def has_decimal_commas(self, column: Column) -> bool:
        if decimal := self._table.options.decimal:
            return decimal == ","
        return self._table.grid.delimiter != "," and "." not in self._marks_in(column)

    def _likely_mark(self, column: Column, written: str) -> str | None:
        if own := self._marks_in(column):
            return next(iter(own)) if len(own) == 1 else None
        delimiter, elsewhere = self._table.grid.delimiter, self._marks_elsewhere
        if delimiter == ",":
            return "." if written == "." or elsewhere == {"."} else None
        if elsewhere:
            return next(iter(elsewhere)) if len(elsewhere) == 1 else None
        # Spreadsheets put semicolons between cells where the comma is the decimal mark.
        usual = "," if delimiter == ";" else "."
        return usual if written == usual else None

    def _marks_in(self, column: Column) -> set[str]:
        if column not in self._marks:
            self._marks[column] = _certain_marks(self._table.cells(column))
        return self._marks[column]

    @cached_property
    def _marks_elsewhere(self) -> set[str]:
        table = self._table
        numeric = (c for c in table.columns if all(readings(str(x)) for x in table.cells(c)))
        return {mark for column in numeric for mark in self._marks_in(column)}


def _certain_marks(cells: Iterable[Cell]) -> set[str]:
    each = (readings(cell) for cell in cells if type(cell) is str and not cell.isdigit())
    return {mark for found in each if len(found) == 1 for mark in found}
