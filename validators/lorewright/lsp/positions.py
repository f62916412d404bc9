"""The protocol's positions, whose columns are in the units that were agreed with the editor."""

from lsprotocol import types

from lorewright.diagnostics import Location
from lorewright.reading.problems import Span
from lorewright.reading.text import Lines

BOM = "\ufeff"
# Each with the bytes in one of its units.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Columns:
    def __init__(self, encoding: str = "utf-16", has_bom: bool = False) -> None:
        self._codec, self._size = _CODECS[encoding]
        # An editor may count a byte order mark, which a file's text never holds.
        self._lead = self._units(BOM) if has_bom else 0

    def position(self, line: int, before: str) -> types.Position:
        return types.Position(line, self._units(before) + (0 if line else self._lead))

    def index(self, position: types.Position, line: str) -> int:
        """Of a character. Within one, or past the end of the line, it is the nearest before."""
        size = max(0, position.character - (0 if position.line else self._lead)) * self._size
        return len(line.encode(self._codec, "replace")[:size].decode(self._codec, "ignore"))

    def range(self, where: Location) -> types.Range:
        if where.sheet or where.source_line is None:
            return types.Range(types.Position(0, 0), types.Position(0, 0))
        ends = (where.source_line[: column - 1] for column in (where.column, where.end_column))
        return types.Range(*(self.position(where.line - 1, before) for before in ends))

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "replace")) // self._size


class Positions:
    """Between offsets in one text, and positions."""

    def __init__(self, text: str, columns: Columns) -> None:
        self._lines = Lines(text)
        self._columns = columns

    def offset(self, position: types.Position) -> int:
        lines = self._lines
        if position.line >= len(lines.starts):
            return len(lines.text)
        index = self._columns.index(position, lines.line(position.line + 1))
        return lines.starts[position.line] + index

    def range(self, span: Span) -> types.Range:
        return types.Range(*map(self._position, span))

    def _position(self, offset: int) -> types.Position:
        line, column = self._lines.position(offset)
        return self._columns.position(line - 1, self._lines.text[offset - column + 1 : offset])
