"""TOML 1.0, by the standard library. Positions come from a second, lazy pass."""

import datetime
import math
import re
import tomllib
from functools import partial

from lorewright import limits
from lorewright.reading.layout import Layout, Node
from lorewright.reading.plain import are_plain
from lorewright.reading.problems import (
    Problem,
    UnreadableError,
    not_json,
    too_deep,
    too_many_digits,
)
from lorewright.reading.text import Lines, line_end, line_start
from lorewright.values import Value, ValuePath, walk
from lorewright.wording import quote

# Each closing quote is optional, so that broken text is scanned in one pass too.
_STRING = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\r\n]|\\.)*+"?'
    r"|'[^'\r\n]*+'?"
)
STRING_OR_COMMENT = rf"{_STRING}|#[^\r\n]*"
_GAP = re.compile(r"(?:[\s,=]|#[^\r\n]*)*+")
_KEY = re.compile(rf"[ \t]*({_STRING}|[\w-]+)[ \t]*(\.?)")
_SCALAR = re.compile(rf"{_STRING}|[^\s,\]}}#]+(?: \d[^\s,\]}}#]*)?")
_DEEP_KEY = re.compile(rf"\.(?:[ \t\w-]*+\.){{{limits.NESTING}}}")
_LONG_NUMBER = re.compile(rf"(?<!\w)\d[\da-fA-F_xo]{{{limits.NUMBER_DIGITS}}}")
_WHERE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")
_REDEFINED = ("Cannot overwrite", "Cannot declare", "Cannot redefine", "Cannot mutate", "Duplicate")


def parse(text: str) -> tuple[list[Value], list[Problem]]:
    _refuse_unsafe(text)
    try:
        document = tomllib.loads(re.sub(r"\r(?!\n)", "\n", text))
    except tomllib.TOMLDecodeError as error:
        raise UnreadableError(_syntax_problem(text, str(error))) from None
    if not are_plain([document]):
        _make_plain(document, text)
    return [document], []


def layout(text: str) -> Layout:
    """Only for text that `parse` has read."""
    return Layout(text, [_Scanner(text).document()])


def _refuse_unsafe(text: str) -> None:
    """The library recurses into brackets, and takes quadratic time over a dotted key."""
    bare = re.sub(STRING_OR_COMMENT, lambda found: "_" * len(found[0]), text)
    if found := _DEEP_KEY.search(bare):
        raise too_deep(found.end() - 1)
    if found := _LONG_NUMBER.search(bare):
        raise too_many_digits(found.span())
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > limits.NESTING:
            raise too_deep(bracket.start())


def _make_plain(document: dict[str, Value], text: str) -> None:
    """Dates become text, as written. Whatever else JSON cannot hold is refused."""
    positions = layout(text)

    def span(path: ValuePath) -> tuple[int, int]:
        found = positions.find(0, path)
        return found.node.span if found else (0, 0)

    for path, value in walk(document):
        if isinstance(value, float) and not math.isfinite(value):
            start, end = span(path)
            message = f"{quote(text[start:end])} is not a number that JSON can hold"
            raise not_json(message, (start, end), "use a finite number")
        if isinstance(value, dict | list):
            if len(path) >= limits.NESTING:
                raise too_deep(span(path)[0])
            holder: Value = value
            for step in value if isinstance(value, dict) else range(len(value)):
                if isinstance(holder[step], datetime.date | datetime.time):
                    start, end = span((*path, step))
                    holder[step] = text[start:end].upper().replace(" ", "T")


def _syntax_problem(text: str, error: str) -> Problem:
    where = _WHERE.search(error)
    message = _WHERE.sub("", error)
    offset = max(0, len(text.rstrip()) - 1)
    if where and where[1]:
        offset = Lines(text).offset(int(where[1]), int(where[2]))
    if message.startswith(_REDEFINED):
        start, end = line_start(text, offset), line_end(text, offset)
        start += len(text[start:end]) - len(text[start:end].lstrip())
        hint = "remove one, or rename it; each record of a list starts with `[[name]]`"
        return Problem("duplicate-key", "this key is already defined", (start, end), hint)
    is_bare_word = message == "Invalid value" and text[offset : offset + 1].isalpha()
    advice = "text needs quotes; booleans are `true` and `false`" if is_bare_word else None
    return Problem("toml-syntax", message[0].lower() + message[1:], (offset, offset + 1), advice)


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = 0
        self._entries: dict[tuple[Node, str], tuple[Node, Node]] = {}

    def document(self) -> Node:
        self._next()
        root = table = Node("map", self._offset, self._offset, "block")
        while character := self._next():
            if character == "[":
                table = self._header(root)
            else:
                self._pair(table)
        return root

    def _next(self) -> str:
        self._take(_GAP)
        return self._text[self._offset : self._offset + 1]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        found = pattern.match(self._text, self._offset)
        assert found is not None
        self._offset = found.end()
        return found

    def _header(self, root: Node) -> Node:
        start = self._offset
        brackets = 2 if self._text.startswith("[[", start) else 1
        self._offset += brackets
        *outer, last = self._keys()
        self._offset += brackets
        holder = self._enter(root, outer)
        table = Node("map", start, self._offset, "block")
        if brackets == 1:
            return self._entry(holder, last, table)
        self._entry(holder, last, Node("list", start, self._offset, "block")).children.append(table)
        return table

    def _pair(self, table: Node) -> None:
        *outer, last = self._keys()
        self._entry(self._enter(table, outer), last, self._value())

    def _enter(self, table: Node, keys: list[Node]) -> Node:
        for key in keys:
            table = self._entry(table, key, Node("map", key.start, key.end, "block"))
            if table.shape == "list":
                table = table.children[-1]
        return table

    def _entry(self, table: Node, key: Node, value: Node) -> Node:
        """The value that the key has: this one, unless it was named before."""
        first, known = self._entries.setdefault((table, key.text), (key, value))
        if first is key:
            table.children += [key, value]
            key.repeats = []
        elif isinstance(first.repeats, list):
            first.repeats.append(key.span)
        return known

    def _keys(self) -> list[Node]:
        keys = []
        while True:
            found = self._take(_KEY)
            keys.append(_scalar(found[1], *found.span(1)))
            if not found[2]:
                return keys

    def _value(self) -> Node:
        opener = self._next()
        if opener not in "[{":
            found = self._take(_SCALAR)
            return _scalar(found[0], *found.span())
        node = Node("list" if opener == "[" else "map", self._offset, 0, "flow")
        self._offset += 1
        while self._next() not in "]}":
            if opener == "[":
                node.children.append(self._value())
            else:
                self._pair(node)
        node.end = self._offset = self._offset + 1
        return node


def _scalar(written: str, start: int, end: int) -> Node:
    if written[0] not in "\"'":
        return Node("scalar", start, end, "plain", partial(str, written))
    return Node("scalar", start, end, "quoted", partial(_unquoted, written))


def _unquoted(written: str) -> str:
    return str(tomllib.loads("text = " + re.sub(r"\r\n?", "\n", written))["text"])
