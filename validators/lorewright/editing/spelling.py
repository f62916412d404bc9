"""The least edit that changes some of a scalar's text, in the way that its format writes it."""

import json
import re
from collections.abc import Mapping

from lorewright.editing.changes import Edit
from lorewright.reading.layout import Node
from lorewright.reading.problems import Span
from lorewright.reading.source import Source
from lorewright.reading.text import line_end
from lorewright.writing.yaml_quoting import ENDS_FLOW_TEXT, may_be_plain

# New text, by the span that it replaces in a scalar's value.
Parts = Mapping[Span, str]

WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")
TOML_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


class UnwritableError(Exception):
    def __init__(self, message: str, hint: str = "change it by hand") -> None:
        self.message, self.hint = message, hint


def spell(source: Source, node: Node, parts: Parts, is_key: bool) -> list[Edit]:
    """Raises UnwritableError."""
    if node.style in ("cell", "quoted-cell"):
        return _in_cell(source, node, parts)
    if node.style == "tag":
        if not all(re.fullmatch(r"[A-Za-z0-9_.-]+", new) for new in parts.values()):
            raise UnwritableError("a YAML tag cannot hold the new id", "choose a plainer id")
        return _in_place(source, node.span, node.text, parts)
    spans = [node.span, *node.repeats]
    return [edit for span in spans for edit in _in_scalar(source, node, span, parts, is_key)]


def _in_scalar(source: Source, node: Node, span: Span, parts: Parts, is_key: bool) -> list[Edit]:
    start, end = span
    new_text = _replaced(node.text, parts)
    opener = re.match(
        r"\"{3}|'{3}|[\"']|" if source.format == "toml" else "[\"']|", source.text[start:end]
    )
    mark = opener[0] if opener else ""
    inner = start + len(mark), end - len(mark)
    whole = [Edit(start, end, json.dumps(new_text, ensure_ascii=False))]
    if node.style == "block":
        return _in_place(source, (line_end(source.text, start), end), node.text, parts)
    if mark.startswith('"'):
        parts = {at: json.dumps(new, ensure_ascii=False)[1:-1] for at, new in parts.items()}
    elif mark and source.format == "yaml":
        parts = {at: new.replace("'", "''") for at, new in parts.items()}
    elif (mark and mark in new_text) or not (mark or _may_be_bare(source, node, new_text, is_key)):
        return whole
    if list(parts) == [(0, len(node.text))]:
        return [Edit(*inner, *parts.values())]
    return _in_place(source, inner, node.text, parts)


def _may_be_bare(source: Source, node: Node, new_text: str, is_key: bool) -> bool:
    if source.format == "toml" and is_key:
        return bool(TOML_BARE_KEY.fullmatch(new_text))
    # A number stays a number, and text stays text.
    if WHOLE_NUMBER.fullmatch(new_text):
        return bool(re.fullmatch(r"[-+]?[0-9][0-9_]*|0[xo][0-9a-fA-F_]+", node.text))
    is_safe_in_flow = ENDS_FLOW_TEXT.isdisjoint(set(new_text) - set(node.text))
    return source.format == "yaml" and is_safe_in_flow and may_be_plain(new_text, in_flow=False)


def _in_cell(source: Source, node: Node, parts: Parts) -> list[Edit]:
    from lorewright.reading.table_layout import cell_at

    found = cell_at(source.tables, node.start)
    assert found is not None
    table, row, column = found
    start, end = table.grid.span(row, column)
    if node.start == start and _replaced(node.text, parts).startswith(("=", "+", "@")):
        raise UnwritableError("a spreadsheet would run the new id as a formula", "choose another")
    escaped = {at: new.replace('"', '""') for at, new in parts.items()}
    edits = _in_place(source, node.span, node.text, escaped)
    needs_quotes = any({'"', table.grid.delimiter} & set(new) for new in parts.values())
    if node.style == "quoted-cell" or not needs_quotes:
        return edits
    return [Edit(start, start, '"'), *edits, Edit(end, end, '"')]


def _in_place(source: Source, span: Span, text: str, parts: Parts) -> list[Edit]:
    """Finds each part among what is written, where lines may be folded and quotes escaped."""
    start, end = span
    if source.text[start:end] == text:
        return [Edit(start + a, start + b, new) for (a, b), new in parts.items()]
    edits = []
    for (first, last), new in parts.items():
        pattern = loosely(text[first:last])
        meant = [found.start() for found in pattern.finditer(text)]
        written = list(pattern.finditer(source.text, start, end))
        if len(written) != len(meant) or first not in meant:
            raise UnwritableError("the id is written with escapes in this text")
        edits.append(Edit(*written[meant.index(first)].span(), new))
    return edits


def loosely(words: str) -> re.Pattern[str]:
    """Matches the words as a quoted or wrapped scalar may write them."""
    ways = {" ": r"\s+", "'": "''?", '"': r'(?:""|\\?")', "\\": r"\\\\?", "/": r"\\?/"}
    letters = re.sub(" +", " ", words)
    return re.compile("".join(ways.get(each) or _as_is_or_escaped(each) for each in letters))


def _as_is_or_escaped(letter: str) -> str:
    if letter.isascii():
        return re.escape(letter)
    return f"(?:{re.escape(letter)}|(?i:{re.escape(json.dumps(letter)[1:-1])}))"


def _replaced(text: str, parts: Parts) -> str:
    for (start, end), new in sorted(parts.items(), reverse=True):
        text = text[:start] + new + text[end:]
    return text
