"""Nodes for a file with more lines than tree-sitter can count, read in parts.

In valid YAML, whatever belongs to an entry of a block map or list is indented further than
the entry's first line. So indentation alone shows where a file can be cut.
"""

import re
from itertools import pairwise

from lorewright.reading.layout import Node
from lorewright.reading.text import Lines
from lorewright.reading.yaml_tree import MOST_LINES, compose_part

_CONTENT = re.compile(r"( *)(?:(-)(?=\s|$)|[^\s#])")
_DOCUMENT_START = re.compile(r"---[ \t]*(?:#[^\r\n]*)?(?:[\r\n]|$)")
_OTHER_MARKER = re.compile(r"(?:---|\.\.\.)(?:\s|$)|%")


class _CannotCutError(Exception):
    pass


def compose_in_parts(text: str, most_lines: int = MOST_LINES) -> list[Node] | None:
    """None when the file has no place to cut, as when it is one long `[...]`."""
    try:
        return _Cutter(text, most_lines).documents()
    except _CannotCutError:
        return None


class _Cutter:
    def __init__(self, text: str, most_lines: int) -> None:
        self._text = text
        self._most_lines = most_lines
        self._starts = [*Lines(text).starts, len(text)]

    def documents(self) -> list[Node]:
        count = len(self._starts) - 1
        marked = []
        for line in range(count):
            if _DOCUMENT_START.match(self._text, self._starts[line]):
                marked.append(line)
            elif _OTHER_MARKER.match(self._text, self._starts[line]):
                raise _CannotCutError
        documents = []
        for first, last in pairwise([0, *marked, count]):
            if last - first <= self._most_lines:
                documents += self._compose(first, last)
            else:
                documents.append(self._block(first + (first in marked), last))
        return documents

    def _compose(self, first: int, last: int) -> list[Node]:
        documents = compose_part(self._text, self._starts[first], self._starts[last])
        if documents is None:
            raise _CannotCutError
        return documents

    def _block(self, first: int, last: int) -> Node:
        """The block map or list that fills these lines."""
        bounds = [*self._entry_lines(first, last), last]
        parts = []
        begin = bounds[0]
        for entry, following in pairwise(bounds):
            if following - begin > self._most_lines and entry > begin:
                parts.append(self._part(begin, entry))
                begin = entry
        parts.append(self._part(begin, last))
        if any(part.shape != parts[0].shape for part in parts):
            raise _CannotCutError
        children = [child for part in parts for child in part.children]
        return Node(parts[0].shape, parts[0].start, parts[-1].end, "block", str, lambda: children)

    def _entry_lines(self, first: int, last: int) -> list[int]:
        entries: list[int] = []
        margin = None
        for line in range(first, last):
            if found := _CONTENT.match(self._text, self._starts[line]):
                # A list may sit at its key's own indentation, so the dash counts as well.
                margin = margin or found.groups()
                if found.groups() == margin:
                    entries.append(line)
        if not entries:
            raise _CannotCutError
        return entries

    def _part(self, first: int, last: int) -> Node:
        """Whole entries that fit, or one that does not and has its value on the lines below."""
        fits = last - first <= self._most_lines
        (node,) = self._compose(first, last if fits else first + 1)
        if node.style != "block" or node.shape == "scalar" or node.anchor or node.tag:
            raise _CannotCutError
        if not fits:
            empty = node.children[-1]
            if empty.start != empty.end:
                raise _CannotCutError
            value = node.children[-1] = self._block(first + 1, last)
            value.anchor, value.tag, value.tag_span = empty.anchor, empty.tag, empty.tag_span
            node.end = value.end
        return node
