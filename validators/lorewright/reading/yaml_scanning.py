"""Nodes for YAML whose syntax has been checked.

It keeps no tree. In valid YAML, indentation alone shows where a block ends, so a map or a list
is passed over until its children are asked for, and they are then read one at a time.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise

from lorewright.reading import yaml_scalars
from lorewright.reading.layout import Node, ReadFrom, Shape, Style
from lorewright.reading.problems import Problem, UnreadableError

_Children = Iterator[tuple[int, Node]]

_compile = partial(re.compile, flags=re.ASCII)
_GAP = r"(?:\s++|#[^\n]*+)*+"
_NAME = r"[^\s\[\]{},]*+"
_PROPERTY = rf"!<[^\s>]*+>|[&!]{_NAME}"
_QUOTED = r""""(?:[^"\\]++|\\[\s\S])*+"|'(?:[^']++|'')*+'"""
_WORD = r"(?:[^\s:]++|:(?=\S))++"
_LINE = rf"{_WORD}(?:[ \t]++(?!#){_WORD})*+"
_FLOW_WORD = r"(?:[^\s:\[\]{},]++|:(?=[^\s\[\]{},]))++"
_FLOW_TEXT = rf"{_FLOW_WORD}(?:\s++(?!#){_FLOW_WORD})*+"

_SKIP = _compile(_GAP)
_MARKER = _compile(r"[-.](?<![^\n].)(?:(?<=-)--|(?<=\.)\.\.)(?!\S)")
_DIRECTIVES = _compile(rf"(?:{_GAP}(?<![^\n])%[^\n]*+)*+{_GAP}")
_INDICATOR = _compile(r"[-?:](?!\S)")
_ONE_PROPERTY = _compile(_PROPERTY)
_KEY = _compile(
    rf"(?:(?:{_PROPERTY})[ \t]*+)*+(?:{_QUOTED}|\*{_NAME}|(?![\[{{\"'|>#]){_LINE})?+[ \t]*+:(?!\S)"
)
_COLON = _compile(r"[ \t]*+:(?!\S)")
_WHOLE = {"*": _compile(rf"\*{_NAME}"), '"': _compile(_QUOTED), "'": _compile(_QUOTED)}
_ONE_LINE = _compile(_LINE)
_FLOW_PLAIN = _compile(_FLOW_TEXT)
_FLOW_INDICATOR = _compile(r"[?:](?![^\s\[\]{},])")
_TO_BRACKET = _compile(
    rf"(?:[\s,]++|#[^\n]*+|(?:{_QUOTED})(?:{_GAP}:)?+|{_PROPERTY}|\*{_NAME}"
    rf"|[?:](?![^\s\[\]{{}},])|{_FLOW_TEXT})*+"
)
_BLOCK_HEADER = _compile(
    r"([|>][-+]?([1-9])?[-+]?)[^\n]*+(?:(?:\n[ \r]*+(?=\n))*+\n( *+)(?=[^\r\n]))?"
)
# The end of a longer `[...]` is kept, so that each level of nesting does not seek it again.
_SHORT = 64


def compose(text: str, strict: bool = True) -> list[Node]:
    """A node for each document.

    yaml-rs lets a few lines by that are indented too little. Reading one raises UnreadableError
    or, if not `strict`, ends the map or list that it is in.
    """
    unix = re.sub(r"\r(?!\n)", "\n", text) if "\r" in text else text
    bounds = [0, *(marker.start() for marker in _MARKER.finditer(unix)), len(text)]
    found = (_Scanner(unix, end, strict).document(start) for start, end in pairwise(bounds))
    return [node for node in found if node]


def _leniently(read: ReadFrom, offset: int) -> _Children:
    with suppress(UnreadableError):
        yield from read(offset)


@cache
def _plain_text(parent: int) -> re.Pattern[str]:
    return _compile(rf"{_LINE}(?:(?:[ \t\r]*+\n)++ {{{parent + 1}}}[ \t]*+(?!#){_LINE})*+")


@cache
def _block_text(indent: int) -> re.Pattern[str]:
    return _compile(rf"(?:(?:\n[ \r]*+(?=\n))*+\n {{{indent}}}[^\r\n]++\r?)*+")


@cache
def _block_end(column: int, is_list: bool) -> re.Pattern[str]:
    # A list may sit at its key's own indentation. A closing bracket belongs to the line above.
    within = rf" {{{column}}}(?: |-(?!\S))" if is_list else rf" {{{column}}}"
    return _compile(rf"\n(?!{within})[ \t]*+[^\s#\]}}]")


@cache
def _simple_entry(column: int) -> re.Pattern[str]:
    """Most entries are `key: value`, with the next key on the next line. This is only for speed."""
    word = r"[\w.]++(?:[ -][\w.]++)*+"
    return _compile(rf"({word}): ({word})\r?\n {{{column}}}(?=\w)")


def _word(text: str, start: int) -> Node:
    node = Node("scalar", start, start + len(text))
    node.text = text
    return node


def _empty(offset: int) -> Node:
    return Node("scalar", offset, offset)


class _Scanner:
    """One document. A `parent` is the column of the map or list around a node, or -1."""

    def __init__(self, text: str, end: int, strict: bool) -> None:
        self._strict = strict
        self._text = text
        self._end = end
        self._closings: dict[int, int] = {}

    def document(self, start: int) -> Node | None:
        marker = _MARKER.match(self._text, start, self._end)
        is_marked = bool(marker and marker[0] == "---")
        offset = marker.end() if marker else start
        if not is_marked and (offset := self._past(_DIRECTIVES, offset)) == self._end:
            return None
        node = self._block_node(offset, -1, may_open=not is_marked)
        if self._strict and (rest := self._past(_SKIP, node.end)) < self._end:
            raise self._misplaced(rest)
        return _empty(start) if node.end == offset else node

    def _collection(self, shape: Shape, start: int, end: int, style: Style, read: ReadFrom) -> Node:
        read = read if self._strict else partial(_leniently, read)
        return Node.streamed(shape, start, end, style, read)

    def _next_entry(self, previous: Node, column: int, end: int) -> int:
        offset = self._past(_SKIP, previous.end)
        if self._text[end : previous.end].strip():
            raise self._misplaced(self._past(_SKIP, end))
        if offset < end and self._column(offset) != column:
            raise self._misplaced(offset)
        return offset

    def _misplaced(self, offset: int) -> UnreadableError:
        message = "this line's indentation does not fit the lines above it"
        hint = "indent it further, if it belongs to the line above"
        return UnreadableError(Problem("yaml-syntax", message, (offset, offset + 1), hint))

    def _past(self, pattern: re.Pattern[str], offset: int) -> int:
        found = pattern.match(self._text, offset, self._end)
        if found is None:
            raise self._unexpected(offset)
        return found.end()

    def _unexpected(self, offset: int) -> UnreadableError:
        hint = "write it in a plainer way, with quotes around unusual text"
        span = offset, offset + 1
        return UnreadableError(Problem("yaml-syntax", "cannot read this YAML", span, hint))

    def _indicator(self, offset: int) -> str:
        found = _INDICATOR.match(self._text, offset, self._end)
        return found[0] if found else ""

    def _column(self, offset: int) -> int:
        return offset - self._text.rfind("\n", 0, offset) - 1

    def _block_node(
        self, offset: int, parent: int, may_open: bool = False, in_map: bool = False
    ) -> Node:
        """With `may_open`, a map or a list may start on this very line."""
        properties: list[re.Match[str]] = []
        while (start := self._past(_SKIP, offset)) < self._end:
            if self._text.find("\n", offset, start) >= 0:
                may_open = True
                is_flush = in_map and self._indicator(start) == "-"
                if self._column(start) + is_flush <= parent:
                    break
            if may_open and (node := self._block_collection(start)):
                return self._with(properties, node)
            found = _ONE_PROPERTY.match(self._text, start, self._end)
            if found is None:
                if self._text[start] in "|>":
                    return self._with(properties, self._block_scalar(start, parent))
                return self._with(properties, self._flow_content(start, _plain_text(parent)))
            properties.append(found)
            offset, may_open = found.end(), False
        return self._with(properties, _empty(offset))

    def _with(self, properties: list[re.Match[str]], node: Node) -> Node:
        for found in properties:
            if found[0][0] == "&":
                node.anchor = found[0][1:]
            elif node.tag:
                raise self._unexpected(found.start())
            else:
                node.tag, node.tag_span = found[0], found.span()
        return node

    def _block_collection(self, start: int) -> Node | None:
        indicator = self._indicator(start)
        if not (indicator or _KEY.match(self._text, start, self._end)):
            # A list or a map may be a key. Whoever builds the values refuses it.
            opening = start
            while found := _ONE_PROPERTY.match(self._text, opening, self._end):
                opening = self._past(_SKIP, found.end())
            is_flow = self._text.startswith(("[", "{"), opening)
            if not is_flow or self._text.find("\n", start, opening) >= 0:
                return None
            if not _COLON.match(self._text, self._closing(opening), self._end):
                return None
        column, is_list = self._column(start), indicator == "-"
        found = _block_end(column, is_list).search(self._text, start, self._end)
        end = self._before_comments(found.start() if found else self._end, start, column)
        read = partial(self._block_items if is_list else self._block_entries, column, end)
        return self._collection("list" if is_list else "map", start, end, "block", read)

    def _before_comments(self, end: int, start: int, column: int) -> int:
        """Comments at a block's end belong to what follows, unless they are indented further."""
        while (newline := self._text.rfind("\n", start, end)) >= 0:
            line = self._text[newline + 1 : end]
            if line.strip(" \t\r") and not line[: column + 1].lstrip(" ").startswith("#"):
                break
            end = newline
        return end - (self._text[end - 1] == "\r")

    def _block_items(self, column: int, end: int, offset: int) -> _Children:
        while offset < end:
            if self._indicator(offset) != "-":
                raise self._misplaced(offset)
            item = self._block_node(offset + 1, column, may_open=True)
            is_bare = item.end == offset + 1
            yield offset, _empty(offset) if is_bare else item
            offset = self._next_entry(item, column, end)

    def _block_entries(self, column: int, end: int, offset: int) -> _Children:
        simple_entry = _simple_entry(column).match
        while offset < end:
            if found := simple_entry(self._text, offset, end):
                yield offset, _word(found[1], offset)
                yield offset, _word(found[2], found.start(2))
                offset = found.end()
                continue
            if self._indicator(offset) == "?":
                key = self._block_node(offset + 1, column, may_open=True, in_map=True)
                colon = self._past(_SKIP, key.end)
                value = _empty(key.end)
                if self._indicator(colon) == ":" and self._column(colon) == column:
                    value = self._block_node(colon + 1, column, may_open=True, in_map=True)
            else:
                key = self._flow_node(offset, _ONE_LINE, _INDICATOR)
                after = self._past(_COLON, key.end)
                value = self._block_node(after, column, key.end == offset, in_map=True)
            yield offset, key
            yield offset, value
            offset = self._next_entry(value, column, end)

    def _block_scalar(self, start: int, parent: int) -> Node:
        header = _BLOCK_HEADER.match(self._text, start, self._end)
        assert header is not None
        end, indent = header.end(1), None
        if header[2]:
            indent = max(parent, 0) + int(header[2])
        elif header[3] is not None and len(header[3]) > parent:
            indent = len(header[3])
        if indent is not None and (first := self._text.find("\n", start, self._end)) >= 0:
            last = self._past(_block_text(indent), first)
            end = last - (self._text[last - 1] == "\r") if last > first else end
        read = partial(yaml_scalars.block, self._text, start, end, indent)
        return Node("scalar", start, end, "block", read)

    def _flow_node(self, offset: int, plain: re.Pattern[str], stop: re.Pattern[str]) -> Node:
        properties = []
        start = self._past(_SKIP, offset)
        while found := _ONE_PROPERTY.match(self._text, start, self._end):
            properties.append(found)
            offset = found.end()
            start = self._past(_SKIP, offset)
        is_empty = self._text[start : start + 1] in ",]}" or stop.match(self._text, start)
        node = _empty(offset) if is_empty else self._flow_content(start, plain)
        return self._with(properties, node)

    def _flow_content(self, start: int, plain: re.Pattern[str]) -> Node:
        first = self._text[start]
        if first in "[{":
            end = self._closing(start)
            read = partial(self._flow_children, first == "{", end - 1)
            return self._collection("map" if first == "{" else "list", start, end, "flow", read)
        if first in "|>":
            message = f"a value in brackets cannot start with `{first}`"
            hint = "put the whole text in quotes"
            raise UnreadableError(Problem("yaml-syntax", message, (start, start + 1), hint))
        end = self._past(_WHOLE.get(first, plain), start)
        if first == "*":
            return Node("alias", start, end, "plain", partial(str, self._text[start + 1 : end]))
        if first in "\"'":
            return Node(
                "scalar", start, end, "quoted", partial(yaml_scalars.quoted, self._text, start, end)
            )
        return Node(
            "scalar", start, end, "plain", partial(yaml_scalars.plain, self._text, start, end)
        )

    def _closing(self, start: int) -> int:
        """The offset just past the bracket that closes this one."""
        if start in self._closings:
            return self._closings[start]
        opened, offset = [start], start + 1
        while opened:
            offset = self._past(_TO_BRACKET, offset) + 1
            if offset > self._end:
                raise self._unexpected(start)
            if self._text[offset - 1] in "[{":
                opened.append(offset - 1)
            elif offset - (opening := opened.pop()) > _SHORT:
                self._closings[opening] = offset
        return offset

    def _flow_children(self, is_map: bool, end: int, offset: int) -> _Children:
        """`offset` is that of the bracket or the comma before an entry."""
        while offset < end and (start := self._past(_SKIP, offset + 1)) < end:
            is_explicit = self._text[start] == "?" and _FLOW_INDICATOR.match(self._text, start)
            key = self._flow_node(start + bool(is_explicit), _FLOW_PLAIN, _FLOW_INDICATOR)
            after = self._past(_SKIP, key.end)
            has_value = self._text[after] == ":"
            value = _empty(key.end)
            if has_value:
                value = self._flow_node(after + 1, _FLOW_PLAIN, _FLOW_INDICATOR)
                after = self._past(_SKIP, value.end)
            if after != end and self._text[after] != ",":
                raise self._unexpected(after)
            if is_map:
                yield offset, key
                yield offset, value
            elif has_value or is_explicit:
                yield offset, Node("map", start, value.end, "flow", str, [key, value].copy)
            else:
                yield offset, key
            offset = after
