"""Brackets and commas: JSON, and the inline maps and lists of YAML and TOML."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lorewright.lsp.sketching.cursor import REACH, STRING, Cursor, Pen
from lorewright.reading.problems import Span
from lorewright.reading.tags import VALUE_FIELD, custom_name
from lorewright.values import Value, ValuePath

_YAML_LETTER = r"(?:[^\s,\[\]{}:]|:(?![\s,\[\]{}]|\Z))"
YAML = re.compile(
    rf"(?P<comment>#[^\r\n]*)|(?P<mark>[\[\]{{}},:])|(?P<property>[!&][^\s,\[\]{{}}]*)"
    rf"|(?P<word>{STRING}|{_YAML_LETTER}(?:[ \t]*+(?!(?<=\s)#){_YAML_LETTER})*+)"
)
JSON = re.compile(
    r"(?P<comment>//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z))|(?P<mark>[\[\]{},:])"
    rf"""|(?P<word>{STRING}|[^\s,:\[\]{{}}"']+)"""
)
TOML = re.compile(
    r"""(?P<comment>#[^\r\n]*)|(?P<mark>[\[\]{},=])|(?P<text>"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3})"""
    rf"""|(?P<word>{STRING}|[^\s,=#\[\]{{}}"']+)"""
)
_COLONS = (":", "=")
_ENDS = ("]", "}", "")


class _Token(NamedTuple):
    # A mark itself, or `word`, `text` or `property`. Empty at the end.
    sort: str
    span: Span


class Flow:
    """A bracket or a comma that is missing is no matter."""

    def __init__(self, pen: Pen, dialect: re.Pattern[str], start: int, end: int) -> None:
        self._pen = pen
        tokens = _tokens(pen, dialect, start, min(end, max(start, pen.offset) + REACH))
        self._left = [*[_Token("", (end, end))] * 2, *reversed(list(tokens))]

    def value(self, path: ValuePath) -> Value:
        sort, span = self._left[-1]
        if sort not in ("{", "[", "word", "text", "property"):
            return None
        self._left.pop()
        if sort == "property":
            return tagged(self._pen, span, path, self.value(path))
        if sort in ("{", "["):
            return self._map(path) if sort == "{" else self._list(path)
        return self._pen.scalar(span, path) if sort == "word" else ""

    def _map(self, path: ValuePath) -> dict[str, Value]:
        fields: dict[str, Value] = {}
        # A bracket that opens in place of a key is the next item of a list further out.
        while self._left[-1].sort not in (*_ENDS, "{", "["):
            sort, span = self._left.pop()
            has_colon = self._left[-1].sort in _COLONS
            key = self._pen.word(span, path, "key", has_colon) if sort == "word" else None
            if key is not None and has_colon:
                self._left.pop()
                is_next_key = self._left[-1].sort == "word" and self._left[-2].sort in _COLONS
                fields[key] = None if is_next_key else self.value((*path, key))
            elif key and self._left[-1].sort in ("{", "["):
                fields[key] = self.value((*path, key))
        self._close("}")
        return fields

    def _list(self, path: ValuePath) -> list[Value]:
        items: list[Value] = []
        while self._left[-1].sort not in _ENDS:
            if self._left[-1].sort in (",", *_COLONS):
                self._left.pop()
            else:
                items.append(self.value((*path, len(items))))
        self._close("]")
        return items

    def _close(self, bracket: str) -> None:
        """Another bracket is left for what holds this one."""
        if self._left[-1].sort == bracket:
            self._left.pop()


def tagged(pen: Pen, span: Span, path: ValuePath, value: Value) -> Value:
    """A value with the anchor or tag that is written before it."""
    written = pen.text[span[0] : span[1]]
    if not (pen.tag_field and written.startswith("!")):
        return value
    name = "" if written in ("!", "!type:") else custom_name(written)
    if name is None:
        return value
    name_span = span[1] - len(name), span[1]
    if pen.touches(*name_span):
        pen.cursor = Cursor((*path, pen.tag_field), "value", name_span, name, "bare")
    if isinstance(value, dict):
        return {pen.tag_field: name, **value}
    return {pen.tag_field: name} | ({VALUE_FIELD: value} if value else {})


def _tokens(pen: Pen, dialect: re.Pattern[str], start: int, end: int) -> Iterator[_Token]:
    """Where the cursor touches no word, it is an empty one."""
    here = _Token("word", (pen.offset, pen.offset))
    is_placed = not pen.touches(start, end)
    for found in dialect.finditer(pen.text, start, end):
        sort, (first, last) = found["mark"] or str(found.lastgroup), found.span()
        # A name of several words is being typed.
        is_open = dialect is YAML and sort == "word" and found[0][0] not in "\"'"
        if is_open and pen.offset == last + 1 and pen.text[last] == " ":
            last += 1
        is_inside = first < pen.offset or (first == pen.offset and sort in ("word", "property"))
        if not is_placed and not found["mark"] and is_inside and pen.offset <= last:
            is_placed = True
        elif not is_placed and pen.offset <= first:
            is_placed = True
            yield here
        if sort != "comment":
            yield _Token(sort, (first, last))
    if not is_placed:
        yield here
