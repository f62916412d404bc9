"""Lists and maps within one cell. The offsets of their nodes are in the cell's own text."""

from collections.abc import Iterable
from functools import partial

from lorewright.reading import yaml_format
from lorewright.reading.layout import Node
from lorewright.reading.problems import UnreadableError

# The comma is last, since text and numbers may hold one.
_SEPARATORS = "|;\n,"


def likely_separator(texts: Iterable[str]) -> str:
    joined = "".join(text for text in texts if not is_bracketed(text))
    return next((mark for mark in _SEPARATORS if mark in joined), _SEPARATORS[0])


def is_bracketed(text: str) -> bool:
    return text[:1] + text[-1:] in ("[]", "{}")


def parse(text: str, separator: str) -> Node:
    """`a|b`, or YAML's and JSON's `[a, b]` and `{a: 1}`. A scalar if its brackets do not parse."""
    if not is_bracketed(text):
        return _split(text, separator, 0, len(text))
    inner = text[1:-1]
    if text[0] == "[" and not any(mark in inner for mark in "[]{}\"'"):
        return _split(text, next((m for m in "|;" if m in inner), ","), 1, len(text) - 1)
    try:
        documents, problems = ([], []) if yaml_format.has_aliases(text) else yaml_format.parse(text)
        if len(documents) == 1 and not problems:
            (node,) = yaml_format.layout(text).documents
            if not any(each.shape == "alias" or each.tag for each in node.walk()):
                return node
    except UnreadableError:
        pass
    return Node("scalar", 0, len(text), "quoted", partial(str, text))


def _split(text: str, separator: str, start: int, end: int) -> Node:
    node = Node("list", 0, len(text), "cell")
    for part in text[start:end].split(separator):
        if item := part.strip():
            first = start + part.index(item)
            node.children.append(
                Node("scalar", first, first + len(item), "cell", partial(str, item))
            )
        start += len(part) + len(separator)
    return node
