"""CSV whose text stays text in a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from lorewright.report.terminal import printable
from lorewright.values import Value


def csv_bytes(rows: Iterable[Iterable[Value]], bom: bool = False) -> bytes:
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return stream.getvalue().encode("utf-8-sig" if bom else "utf-8")


def _inert(value: Value) -> Value:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(value, str):
        return value
    text = "\n".join(map(printable, value.replace("\r\n", "\n").split("\n")))
    return "'" * value.lstrip().startswith(("=", "+", "-", "@")) + text
