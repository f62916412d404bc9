"""Nodes for YAML that is known to be valid, from tree-sitter. Children are read on demand."""

import re
from functools import cache, partial

import tree_sitter
import tree_sitter_yaml
import yaml_rs

from lorewright.reading.layout import Node
from lorewright.reading.problems import Problem, UnreadableError
from lorewright.reading.text import LINE_BREAK, line_start
from lorewright.values import Value

# tree-sitter-yaml counts lines in 16 bits.
MOST_LINES = 30_000

_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_LONE_CR = re.compile(r"\r(?!\n)")
_FOLD = re.compile(r"[ \t]*(?:(?:\r\n?|\n)[ \t]*)+")
_BLANK_LINES = re.compile(r"[ \t]*(?:(?:\r\n?|\n)[ \t]*)*")
_CONTENT = {"block_node", "flow_node"}


def compose(text: str) -> list[Node]:
    """A node for each document."""
    if max(text.count("\n"), text.count("\r")) < MOST_LINES:
        documents = compose_part(text, 0, len(text))
    else:
        from lorewright.reading.yaml_long import compose_in_parts

        documents = compose_in_parts(text)
    if documents is None:
        from lorewright.reading.yaml_events import compose_from_events

        return compose_from_events(text)
    return documents


def compose_part(text: str, start: int, end: int) -> list[Node] | None:
    """The documents in some whole lines of the text, or None if tree-sitter cannot tell."""
    # With one byte for each character, tree-sitter's offsets are offsets in the text.
    part = _LONE_CR.sub("\n", text[start:end])
    root = _parser().parse((part if part.isascii() else _NOT_ASCII.sub("x", part)).encode())
    if root.root_node.has_error:
        return None
    reader = _Reader(text, start)
    return [reader.held_by(node) for node in root.root_node.children if _is_document(node)]


def _is_document(node: tree_sitter.Node) -> bool:
    # A `...` with nothing before it ends no document.
    return node.type == "document" and node.children[0].type != "..."


@cache
def _parser() -> tree_sitter.Parser:
    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_yaml.language()))


class _Reader:
    def __init__(self, text: str, shift: int) -> None:
        self._text = text
        self._shift = shift

    def held_by(self, holder: tree_sitter.Node) -> Node:
        """The value of a document, or of an item in a block list."""
        for child in holder.children:
            if child.type in _CONTENT:
                return self._node(child)
        start = holder.start_byte + self._shift
        return Node("scalar", start, start)

    def _span(self, node: tree_sitter.Node) -> tuple[int, int]:
        return node.start_byte + self._shift, node.end_byte + self._shift

    def _node(self, wrapper: tree_sitter.Node) -> Node:
        if wrapper.type == "flow_pair":
            return Node("map", *self._span(wrapper), "flow", str, partial(self._pair, wrapper))
        anchor = tag = node = None
        for child in wrapper.children:
            if child.type == "anchor":
                anchor = self._span(child)
            elif child.type == "tag":
                tag = self._span(child)
            elif child.type != "comment":
                node = self._content(child)
        if node is None:
            end = wrapper.end_byte + self._shift
            node = Node("scalar", end, end)
        if anchor:
            node.anchor = self._text[anchor[0] + 1 : anchor[1]]
        if tag:
            node.tag, node.tag_span = self._text[tag[0] : tag[1]], tag
        return node

    def _content(self, node: tree_sitter.Node) -> Node:
        start, end = self._span(node)
        match node.type:
            case "plain_scalar":
                return Node("scalar", start, end, "plain", partial(self._plain, start, end))
            case "block_mapping":
                return Node("map", start, end, "block", str, partial(self._entries, node))
            case "flow_mapping":
                return Node("map", start, end, "flow", str, partial(self._entries, node))
            case "block_sequence":
                return Node("list", start, end, "block", str, partial(self._items, node))
            case "flow_sequence":
                return Node("list", start, end, "flow", str, partial(self._items, node))
            case "alias":
                return Node("alias", start, end, "plain", lambda: self._text[start + 1 : end])
            case "block_scalar":
                return Node("scalar", start, end, "block", partial(self._block, node))
        return Node("scalar", start, end, "quoted", partial(self._quoted, start, end))

    def _items(self, sequence: tree_sitter.Node) -> list[Node]:
        return [
            self.held_by(item) if item.type == "block_sequence_item" else self._node(item)
            for item in sequence.named_children
            if item.type != "comment"
        ]

    def _entries(self, mapping: tree_sitter.Node) -> list[Node]:
        nodes = []
        for entry in mapping.named_children:
            if entry.type == "flow_node":
                key = self._node(entry)
                nodes += [key, Node("scalar", key.end, key.end)]
            elif entry.type != "comment":
                nodes += self._pair(entry)
        return nodes

    def _pair(self, pair: tree_sitter.Node) -> list[Node]:
        key, value = pair.child_by_field_name("key"), pair.child_by_field_name("value")
        start, end = self._span(pair)
        return [
            self._node(key) if key else Node("scalar", start, start),
            self._node(value) if value else Node("scalar", end, end),
        ]

    def _plain(self, start: int, end: int) -> str:
        text = self._text[start:end]
        if "\n" not in text and "\r" not in text:
            return text
        return _FOLD.sub(lambda gap: "\n" * (len(LINE_BREAK.findall(gap[0])) - 1) or " ", text)

    def _quoted(self, start: int, end: int) -> str:
        return str(_read_alone(self._text[start:end], start))

    def _block(self, node: tree_sitter.Node) -> str:
        """Has yaml-rs read a `|` or `>` block alone, at the indentation that it has here."""
        start, end = self._span(node)
        blanks = _BLANK_LINES.match(self._text, end)
        following = blanks.end() if blanks else end
        is_last = following == len(self._text)
        end = following if is_last else max(end, line_start(self._text, following))
        holder = node.parent and node.parent.parent
        if holder is None or holder.type == "document":
            return str(_read_alone("--- " + self._text[start:end], start))
        dash = " " * holder.start_point[1] + "- "
        return str(_read_alone(dash + self._text[start:end] + ("" if is_last else dash), start)[0])


def _read_alone(snippet: str, offset: int) -> Value:
    try:
        return yaml_rs.loads(snippet, parse_datetime=False)
    except ValueError:
        hint = "write it on one line, in double quotes"
        problem = Problem("yaml-syntax", "cannot read this text", (offset, offset + 1), hint)
        raise UnreadableError(problem) from None
