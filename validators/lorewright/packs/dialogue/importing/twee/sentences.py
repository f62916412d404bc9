"""Tells a link that is part of a sentence from one that is an item of a menu."""

import re
from collections.abc import Iterator

from lorewright.packs.dialogue.importing.twee.syntax import Link, Node, Text, bodies, walk

# Bullets, arrows, emphasis and separators say nothing without the links between them.
_SAYS_SOMETHING = re.compile(r"[^\s*#>|/\\'\"=~^_+.,:;!?()\[\]<\-\u2013\u2014•·→►▶»]")


def sort_links(nodes: list[Node], starts_in_sentence: bool = False) -> None:
    """Takes the labels of menu items out of the text, with their bullets."""
    kept: list[Node] = []
    for number, (line, line_break) in enumerate(_lines(nodes)):
        is_sentence = (starts_in_sentence and number == 0) or any(map(_speaks, line))
        for node in line:
            if isinstance(node, Link):
                node.in_text &= is_sentence
            for body in bodies(node):
                sort_links(body, is_sentence)
        if not is_sentence and _is_menu(line):
            line = [node for node in line if not isinstance(node, Text)]
        kept += line + line_break
    nodes[:] = kept


def _lines(nodes: list[Node]) -> Iterator[tuple[list[Node], list[Node]]]:
    line: list[Node] = []
    for node in nodes:
        if isinstance(node, Text) and node.kind == "words" and "\n" in node.text:
            yield line, [node]
            line = []
        else:
            line.append(node)
    yield line, []


def _speaks(node: Node) -> bool:
    if not isinstance(node, Text):
        return False
    return node.kind == "markup" or bool(_SAYS_SOMETHING.search(node.text))


def _is_menu(line: list[Node]) -> bool:
    if any(isinstance(node, Link) for node in line):
        return True
    within = list(walk(line, into_links=False))
    return any(isinstance(node, Link) for node in within) and not any(map(_speaks, within))
