"""The cells of a CSV file or of one sheet, before any row is taken for the header."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from lorewright.reading.problems import Span

# Text in CSV; a workbook has numbers and booleans too. An empty cell is "".
Cell: TypeAlias = str | int | float | bool


class CellSpan(NamedTuple):
    """Where a cell's content is, without its quotes or the spaces around it."""

    start: int
    end: int
    is_quoted: bool = False


@dataclass(eq=False)
class Grid:
    rows: list[list[Cell]]
    # Where each row starts in the file's text.
    starts: list[int]
    spans_of: Callable[[int], list[CellSpan]]
    # Empty for a sheet of a workbook, which alone has a name.
    delimiter: str = ""
    name: str = ""
    hidden: bool = False
    # By row and column: cells that have no value to give, each with a message and a hint.
    broken: dict[tuple[int, int], tuple[str, str]] = field(default_factory=dict)

    def span(self, row: int, column: int) -> Span:
        return self.spans_of(row)[column][:2]

    def row_span(self, row: int) -> Span:
        first, last = self.spans_of(row)[0], self.spans_of(row)[-1]
        return first.start - first.is_quoted, last.end + last.is_quoted


def text_of(cell: Cell) -> str:
    return str(cell).upper() if type(cell) is bool else str(cell)


def column_letters(index: int) -> str:
    """`A` for 0, and `AA` for 26."""
    higher, letter = divmod(index, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + letter)
