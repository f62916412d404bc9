"""Chooses a table's `skipRows`: its types, its totals, and rows that are commented out."""

import re
from collections.abc import Iterator

from lorewright.reading import odd_rows
from lorewright.reading.grid import text_of
from lorewright.reading.headers import filled
from lorewright.reading.source import Source, read_source
from lorewright.reading.table import Table

_COMMENT_MARKS = ("#", "//")
# A colour, a number, or a failed formula.
_NO_COMMENT = re.compile(r"#(?:[0-9A-Fa-f]{6,8}|\d+|N/A|[A-Z/0]+[!?])")


def without_other_rows(source: Source) -> Source:
    """The file read again, if it has such rows, and no record would be passed over with them."""
    wanted: dict[str, set[tuple[Table, int]]] = {}
    for table in source.tables:
        for label, number in _other_rows(table):
            wanted.setdefault(label, set()).add((table, number))
    labels = tuple(label for label, rows in wanted.items() if _matched(source, label) == rows)
    if not labels:
        return source
    options = source.options._replace(skipped_rows=labels)
    return read_source(source.path, source.name, source.format, options)


def _below_header(table: Table) -> list[int]:
    rows = table.grid.rows
    return [number for number in range(table.header + 1, len(rows)) if filled(rows[number])]


def _other_rows(table: Table) -> Iterator[tuple[str, int]]:
    rows, numbers = table.grid.rows, _below_header(table)
    for mark in _COMMENT_MARKS:
        marked = [number for number in numbers if text_of(rows[number][0]).startswith(mark)]
        are_values = any(_NO_COMMENT.fullmatch(text_of(rows[number][0])) for number in marked)
        if marked and 2 * len(marked) <= len(numbers) and not are_values:
            yield from ((f"{mark}*", number) for number in marked)
            numbers = sorted(set(numbers).difference(marked))
    for suspect, _ in odd_rows.suspects(rows, numbers):
        # What stands between the header and the types describes the columns.
        above = numbers[: numbers.index(suspect)] if suspect != numbers[-1] else []
        notes = [each for each in above if not any(text_of(c).isdigit() for c in rows[each])]
        yield from ((odd_rows.label_of(rows[number]), number) for number in (*notes, suspect))


def _matched(source: Source, label: str) -> set[tuple[Table, int]]:
    return {
        (table, number)
        for table in source.tables
        for number in _below_header(table)
        if odd_rows.is_skipped(table.grid.rows[number], [label])
    }
