"""Numbers that are held as text, as a whole column's are when one cell says `TBD`."""

from functools import lru_cache
from typing import TYPE_CHECKING

from lorewright.pipeline.selecting import Match

if TYPE_CHECKING:
    from lorewright.reading.cell_numbers import Numbers
    from lorewright.reading.table import Table


def number_of(match: Match) -> float | None:
    """None where the value is no number, or could be two."""
    if type(match.value) is str:
        return _spelt(match)
    return match.value if type(match.value) in (int, float) else None


def _spelt(match: Match) -> float | None:
    from lorewright.reading.cell_numbers import AmbiguousNumberError, readings

    found = readings(match.value)
    writer, path = match.record.writer(match.path)
    if not found or not path or not writer.source.tables:
        return found.get(".")
    table = writer.source.tables[writer.document]
    for column in (each for each in table.columns if each.path == path[: len(each.path)]):
        try:
            return _numbers_of(table).read(match.value, column)
        except AmbiguousNumberError:
            return None
    return next(iter(found.values())) if len(set(found.values())) == 1 else None


@lru_cache(8)
def _numbers_of(table: "Table") -> "Numbers":
    from lorewright.reading.cell_numbers import Numbers

    return Numbers(table)
