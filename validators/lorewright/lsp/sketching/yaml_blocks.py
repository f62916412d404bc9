"""YAML by its indentation alone, so that a mistake spoils only the entry that it is in."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lorewright.lsp.sketching.cursor import REACH, STRING, Pen, Role
from lorewright.lsp.sketching.flow import YAML, Flow, tagged
from lorewright.reading.text import line_end, line_start
from lorewright.values import Value, ValuePath

_DOCUMENT_MARK = re.compile(r"^(?:---|\.\.\.)(?=\s|\Z)", re.MULTILINE)
_LINE = re.compile(r"(?<![^\r\n])[ \t]*+([^#\r\n][^\r\n]*)")
_DASH = re.compile(r"-(?:[ \t]+|\Z)")
_PLAIN_KEY = r"""[^\s\[{"'#!&](?:[ \t]*+(?!(?<=\s)#).)*?"""
_KEY = re.compile(rf"({STRING}|{_PLAIN_KEY})[ \t]*+:(?:[ \t]+|\Z)")
_PROPERTY = re.compile(r"([!&]\S*)[ \t]*")
_SCALAR = re.compile(rf"{STRING}|(?:[ \t]*+(?!(?<!\S)#)\S)*+")


class _Row(NamedTuple):
    """A line, or the rest of one."""

    start: int
    end: int
    column: int


def document(pen: Pen) -> Value:
    text, offset = pen.text, pen.offset
    marks = [found.span() for found in _DOCUMENT_MARK.finditer(text)]
    start = max((last for _, last in marks if last <= offset), default=0)
    end = min((first for first, last in marks if last > offset), default=len(text))
    lines = _LINE.finditer(text, start, min(end, line_end(text, offset + REACH)))
    rows = [_Row(*line.span(1), line.start(1) - line.start()) for line in lines]
    margin = line_start(text, offset)
    if not text[margin : line_end(text, offset)].strip():
        rows = sorted([*rows, _Row(offset, offset, offset - margin)])
    return _block(pen, rows, ())


def _block(pen: Pen, rows: list[_Row], path: ValuePath) -> Value:
    if not rows:
        return None
    first = rows[0]
    if not first.start - REACH < pen.offset < rows[-1].end + REACH:
        return None
    if _match(_DASH, pen, first):
        return _list(pen, rows, path)
    is_inline = pen.text.startswith(("[", "{", "!", "&"), first.start, first.end)
    if not is_inline and any(_match(_KEY, pen, row) for row in rows if row.column <= first.column):
        return _map(pen, rows, path)
    return _inline(pen, rows, path, "either")


def _list(pen: Pen, rows: list[_Row], path: ValuePath) -> list[Value]:
    items: list[Value] = []
    for head, *below in _entries(pen, rows, is_map=False):
        if dash := _match(_DASH, pen, head):
            items.append(_block(pen, [*_rest(pen, head, dash), *below], (*path, len(items))))
    return items


def _map(pen: Pen, rows: list[_Row], path: ValuePath) -> dict[str, Value]:
    fields: dict[str, Value] = {}
    for head, *below in _entries(pen, rows, is_map=True):
        if found := _match(_KEY, pen, head):
            key = pen.word(found.span(1), path, "key", is_name=True)
            fields[key] = _after(pen, head, found, below, (*path, key))
        else:
            pen.word(_scalar_span(pen, head), path, "key")
    return fields


def _after(
    pen: Pen, head: _Row, opener: re.Match[str], below: list[_Row], path: ValuePath
) -> Value:
    """The value that follows a key or a tag, on its line or below it."""
    rest = _rest(pen, head, opener)
    return _inline(pen, [*rest, *below], path, "value") if rest else _block(pen, below, path)


def _inline(pen: Pen, rows: list[_Row], path: ValuePath, role: Role) -> Value:
    head, *below = rows
    if found := _match(_PROPERTY, pen, head):
        # `- &name key: value` opens a map.
        rest = [row._replace(column=head.column) for row in _rest(pen, head, found)]
        if role == "either" and rest and _match(_KEY, pen, rest[0]):
            return _block(pen, [*rest, *below], path)
        return tagged(pen, found.span(1), path, _after(pen, head, found, below, path))
    if pen.text.startswith(("[", "{"), head.start, head.end):
        return Flow(pen, YAML, head.start, rows[-1].end).value(path)
    if pen.text.startswith(("|", ">", "*"), head.start, head.end):
        return None
    return pen.scalar(_scalar_span(pen, head), path, role)


def _entries(pen: Pen, rows: list[_Row], is_map: bool) -> Iterator[list[_Row]]:
    column, start = rows[0].column, 0
    for index, row in enumerate(rows):
        if index and row.column <= column:
            is_closing = pen.text.startswith(("]", "}"), row.start, row.end)
            # A list may stand at the same depth as its key.
            if not (is_closing or (is_map and _match(_DASH, pen, row))):
                yield rows[start:index]
                start = index
    yield rows[start:]


def _rest(pen: Pen, row: _Row, opener: re.Match[str]) -> list[_Row]:
    """What follows on the line, if anything does, or if the cursor is there."""
    start, end = opener.end(), row.end
    if start == end or pen.text[start] == "#":
        if not pen.touches(opener.start() + len(opener[0].rstrip()), start):
            return []
        start = end = pen.offset
    return [_Row(start, end, row.column + start - row.start)]


def _scalar_span(pen: Pen, row: _Row) -> tuple[int, int]:
    found = _match(_SCALAR, pen, row)
    end = found.end() if found else row.start
    # A name of several words is being typed.
    is_open = pen.offset == end + 1 <= row.end and not pen.text.startswith(('"', "'"), row.start)
    return row.start, end + is_open


def _match(pattern: re.Pattern[str], pen: Pen, row: _Row) -> re.Match[str] | None:
    return pattern.match(pen.text, row.start, row.end)
