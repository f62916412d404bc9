"""What a sketch is made of."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from lorewright.reading.problems import Span
from lorewright.values import Value, ValuePath

# A bare word on a line of its own is `either`: it may yet get a colon.
Role: TypeAlias = Literal["key", "value", "either"]

# What lies further from the cursor than this is left out, so that a huge file is quick too.
REACH = 100_000
STRING = r""""(?:[^"\\\r\n]|\\.)*+"?|'(?:[^'\r\n]|'')*+'?"""
_CLOSED = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'""")
_LITERAL = re.compile(r"true|false|null|-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]+)?")


class Cursor(NamedTuple):
    # Of the value or, on a key, of the map that it is in.
    path: ValuePath
    role: Role
    # What a completion replaces, with its quotes; and the text that this stands for.
    span: Span
    word: str
    # A `name` is a key that needs no colon: it has one, or is a header. A `bare` word is never
    # quoted, as in a tag. A `cell` may hold a list.
    style: Literal["usual", "name", "bare", "cell", "quoted-cell"] = "usual"


class Sketch(NamedTuple):
    # The document that the cursor is in.
    document: Value
    cursor: Cursor


@dataclass
class Pen:
    """What the sketchers of one file share."""

    text: str
    offset: int
    tag_field: str | None
    cursor: Cursor | None = None

    def touches(self, start: int, end: int) -> bool:
        return start <= self.offset <= end

    def word(self, span: Span, path: ValuePath, role: Role, is_name: bool = False) -> str:
        """The text of a scalar. The first that the cursor touches is noted."""
        start, end = span
        if self.cursor is None and self.touches(start, end):
            if self.text.startswith(('"', "'"), start, end) and not _CLOSED.fullmatch(
                self.text, start, end
            ):
                end = self.offset
            word = _unquoted(self.text[start:end])
            self.cursor = Cursor(path, role, (start, end), word, "name" if is_name else "usual")
        return _unquoted(self.text[start:end])

    def scalar(self, span: Span, path: ValuePath, role: Role = "value") -> Value:
        word = self.word(span, path, role)
        is_literal = _LITERAL.fullmatch(self.text, *span) and not self.touches(*span)
        return json.loads(word) if is_literal else word


def _unquoted(written: str) -> str:
    if written.startswith("'"):
        return written[1:].removesuffix("'").replace("''", "'")
    if written.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(written))
        return written[1:].removesuffix('"')
    return written
