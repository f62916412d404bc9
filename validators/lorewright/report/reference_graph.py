"""Records and the references between them, drawn for Graphviz or Mermaid. Ids stay text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lorewright.report.terminal import printable

_NOT_PLAIN = re.compile(
    r"[^-_A-Za-z0-9 ,?'\u00a0-\U0010ffff]|(?<![A-Za-z0-9])[-_]|[-_](?![A-Za-z0-9])|(?<=direction) "
)


@dataclass
class Graph:
    # The label of each box, by whatever it stands for.
    boxes: dict[object, str] = field(default_factory=dict)
    marked: set[object] = field(default_factory=set)
    # Between two boxes, the fields that hold the references.
    arrows: dict[tuple[object, object], dict[str, None]] = field(default_factory=dict)

    @property
    def names(self) -> dict[object, str]:
        return {key: f"n{number}" for number, key in enumerate(self.boxes)}


def dot(graph: Graph) -> Iterator[str]:
    names = graph.names
    yield from ("digraph refs {", "  rankdir=LR;", "  node [shape=box];")
    for key, label in graph.boxes.items():
        yield f"  {names[key]} [label={_dot_text(label)}{', style=bold' * (key in graph.marked)}];"
    for (start, end), fields in graph.arrows.items():
        yield f"  {names[start]} -> {names[end]} [label={_dot_text(', '.join(fields))}];"
    yield "}"


def mermaid(graph: Graph) -> Iterator[str]:
    names = graph.names
    yield "flowchart LR"
    yield from (f"  {names[key]}[{_mermaid_text(label)}]" for key, label in graph.boxes.items())
    for (start, end), fields in graph.arrows.items():
        label = f"|{_mermaid_text(', '.join(fields))}|" if fields else ""
        yield f"  {names[start]} -->{label} {names[end]}"
    yield from (f"  style {names[key]} stroke-width:3px" for key in names if key in graph.marked)


def _dot_text(text: str) -> str:
    """Graphviz reads `\\N` and `&lt;` even within quotes."""
    escaped = printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{escaped}"'


def _mermaid_text(text: str) -> str:
    """Mermaid finds markup and settings even within quotes, so they become `#60;` and its like."""
    text = printable(text)
    # A colon is safe but before a `#`, and in the icons that start like `fa:fa-`.
    keeps_colons = not _NOT_PLAIN.search(text.replace(":", "a")) and ":fa-" not in text

    def escaped(found: re.Match[str]) -> str:
        return ":" if found[0] == ":" and keeps_colons else f"#{ord(found[0])};"

    return f'"{_NOT_PLAIN.sub(escaped, text)}"'
