"""The text that adds one record to a file, in each format. Nothing that is there is changed."""

import csv
import io
import json
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from lorewright.editing.changes import Edit
from lorewright.editing.drafting import Sketch
from lorewright.editing.spelling import TOML_BARE_KEY
from lorewright.faults import RefusalError
from lorewright.reading.layout import Node
from lorewright.reading.source import WORKBOOK, Source
from lorewright.reading.text import LINE_BREAK, line_end, line_start
from lorewright.values import Value, ValuePath, walk
from lorewright.wording import quote
from lorewright.writing import yaml_text

_REMARK = re.compile(
    r"(?P<comma>[ \t]*,)?(?P<comments>(?:[ \t]*(?:/\*[^\r\n]*?\*/|(?://|#)[^\r\n]*))+)"
)


@dataclass(frozen=True)
class Entry:
    """A new record, and where it goes in a document."""

    sketch: Sketch
    # The record as commented YAML.
    yaml: str
    # Its path. A last step that is a number means the end of a list.
    base: ValuePath


def as_yaml(sketch: Sketch) -> str:
    if type(sketch.value) is not dict:
        return yaml_text.flow(sketch.value) + "\n"
    lines = list(sketch.lines(lambda name, value: yaml_text.block({name: value})))
    return "\n".join(lines if sketch.value else [*lines, "{}"]) + "\n"


def new_file(name: str, format: str | None, entry: Entry) -> str:
    if format in ("json", "strict-json"):
        return (
            json.dumps(_nested(entry.base, entry.sketch.value), ensure_ascii=False, indent=2) + "\n"
        )
    if format == "toml":
        return _toml(entry)
    if format in ("csv", "tsv"):
        cells = dict(_cells(entry.sketch.value))
        return "".join(
            _row(list(row), "\t" if format == "tsv" else ",") + "\n"
            for row in (cells, cells.values())
        )
    if format == WORKBOOK:
        raise RefusalError(f"{name} would be a workbook, which cannot be written")
    return _yaml_under(entry.base, entry.yaml)


def insertion(source: Source, document: int, entry: Entry) -> Edit:
    """Raises RefusalError where the file has no place for it."""
    if source.format == WORKBOOK:
        raise RefusalError(
            f"{source.name} is a workbook, which cannot be written: add a row by hand"
        )
    if source.tables:
        edit = _at_the_end(source, _table_row(source, entry) + "\n")
    elif source.format == "toml" and entry.base:
        edit = _at_the_end(source, "\n" + _toml(entry))
    elif not any(each is not None for each in source.documents):
        edit = _at_the_end(source, new_file(source.name, source.format, entry))
    elif entry.base:
        edit = _in_collection(source, document, entry)
    elif source.format == "yaml":
        edit = _at_the_end(source, "---\n" + entry.yaml)
    else:
        raise RefusalError(f"{source.name} holds one record, and has no room for another")
    newline = found[0] if (found := LINE_BREAK.search(source.text)) else "\n"
    return edit._replace(text=edit.text.replace("\n", newline))


def _at_the_end(source: Source, text: str) -> Edit:
    is_open = source.text and not source.text.endswith(("\n", "\r"))
    return Edit(len(source.text), len(source.text), "\n" * bool(is_open) + text)


def _nested(path: ValuePath, value: Value) -> Value:
    for step in reversed(path):
        value = [value] if isinstance(step, int) else {step: value}
    return value


def _yaml_under(path: ValuePath, text: str) -> str:
    """The comments at its top stay above the record's key or dash."""
    for step in reversed(path):
        lines = text.splitlines(keepends=True)
        start = next((n for n, line in enumerate(lines) if not line.startswith("#")), 0)
        if isinstance(step, int):
            body = textwrap.indent("".join(lines[start:]), "  ")
            text = "".join(lines[:start]) + "- " + body[2:]
        else:
            text = f"{yaml_text.flow(step)}:\n{textwrap.indent(text, '  ')}"
    return text


def _in_collection(source: Source, document: int, entry: Entry) -> Edit:
    text, layout = source.text, source.layout()
    for depth in reversed(range(len(entry.base))):
        if (found := layout.find(document, entry.base[:depth])) and found.exact:
            break
    else:
        raise RefusalError(f"cannot find the records in {source.name}")
    node, rest = found.node, entry.base[depth:]
    if node.start == node.end and found.key:
        # A key with nothing under it yet.
        margin = " " * (found.key.start - line_start(text, found.key.start) + 2)
        return _below(source, found.key.end, textwrap.indent(_yaml_under(rest, entry.yaml), margin))
    if found.alias or node.shape != ("list" if isinstance(rest[0], int) else "map"):
        raise RefusalError(
            f"{source.name} has no place for another record: name another file with --into"
        )
    if node.style == "flow":
        return _in_brackets(source, node, _nested(rest, entry.sketch.value))
    margin = " " * (node.start - line_start(text, node.start))
    is_spaced = (
        re.search(r"\n\s*\n", text[node.start : node.end].rstrip()) or len(node.children) < 3
    )
    written = textwrap.indent(_yaml_under(rest, entry.yaml), margin)
    return _below(source, _end_of(text, node, len(margin)), "\n" * bool(is_spaced) + written)


def _end_of(text: str, node: Node, margin: int) -> int:
    """The end of its last entry, with the comments that are indented under that."""
    while node.style == "block" and node.children:
        node = node.children[-1]
    end = line_end(text, node.start + len(text[node.start : node.end].rstrip()))
    comments = re.compile(rf"(?:(?:\r\n?|\n) {{{margin + 1},}}#[^\r\n]*)*").match(text, end)
    return comments.end() if comments else end


def _below(source: Source, offset: int, lines: str) -> Edit:
    found = LINE_BREAK.search(source.text, offset)
    return Edit(found.end(), found.end(), lines) if found else _at_the_end(source, lines)


def _in_brackets(source: Source, node: Node, collection: Value) -> Edit:
    """Adds the one item or field of `collection`, laid out as the last one is."""
    text = source.text
    last = node.children[-1 if node.shape == "list" else -2] if node.children else None
    margin = text[line_start(text, last.start) : last.start] if last else ""
    has_own_line = last is not None and not margin.strip()
    if source.format == "yaml":
        written = yaml_text.flow(collection)[1:-1]
    elif last and has_own_line and line_end(text, last.start) < node.children[-1].end:
        inner = text[line_end(text, last.start) : node.end].lstrip("\r\n")
        step = inner[: len(inner) - len(inner.lstrip(" \t"))].removeprefix(margin) or "  "
        lines = json.dumps(collection, ensure_ascii=False, indent=step).split("\n")[1:-1]
        written = f"\n{margin}".join(line.removeprefix(step) for line in lines)
    else:
        written = json.dumps(collection, ensure_ascii=False)[1:-1]
    if last is None:
        return Edit(node.start + 1, node.start + 1, written)
    end = node.children[-1].end
    if remark := _REMARK.match(text, end):
        # A comment stays with the entry that it follows.
        indent = margin[: len(margin) - len(margin.lstrip())]
        comma = "," * bool(remark["comma"])
        return Edit(end, remark.end(), f",{remark['comments']}\n{indent}{written}{comma}")
    return Edit(end, end, f",\n{margin}{written}" if has_own_line else f", {written}")


def _toml(entry: Entry) -> str:
    names = ".".join(_toml_key(step) for step in entry.base if isinstance(step, str))
    header = [f"[[{names}]]" if isinstance(entry.base[-1], int) else f"[{names}]"] if names else []
    if type(entry.sketch.value) is not dict:
        raise RefusalError("only a record that is a map can be added to a TOML file")
    fields = entry.sketch.lines(lambda name, value: f"{_toml_key(name)} = {_toml_value(value)}")
    return "\n".join([*header, *fields]) + "\n"


def _toml_key(name: str) -> str:
    return name if TOML_BARE_KEY.fullmatch(name) else json.dumps(name, ensure_ascii=False)


def _toml_value(value: Value) -> str:
    if type(value) is dict:
        fields = (f"{_toml_key(name)} = {_toml_value(each)}" for name, each in value.items())
        return f"{{{', '.join(fields)}}}"
    if type(value) is list:
        return f"[{', '.join(map(_toml_value, value))}]"
    return json.dumps("" if value is None else value, ensure_ascii=False)


def _cells(value: Value) -> Iterator[tuple[str, str]]:
    for path, each in walk(value):
        if type(each) not in (dict, list):
            yield ".".join(map(str, path)), _cell(each, "|")


def _cell(value: Value, separator: str) -> str:
    if type(value) is list:
        return separator.join(_cell(each, separator) for each in value) or "[]"
    text = value if type(value) is str else "" if value is None else json.dumps(value)
    if text.startswith(("=", "+", "@")):
        raise RefusalError(f"a spreadsheet would run {quote(text)} as a formula")
    return text


def _table_row(source: Source, entry: Entry) -> str:
    (table,) = source.tables
    values = {tuple(map(str, path)): each for path, each in walk(entry.sketch.value)}
    row = [""] * len(table.grid.rows[table.header]) if table.columns else []
    for column in table.columns:
        value = values.get(column.path)
        row[column.index] = _cell(value, table.separator(column))
        if type(value) is float and any(
            re.fullmatch(r"-?\d+,\d+", str(c)) for c in table.cells(column)
        ):
            row[column.index] = row[column.index].replace(".", ",")
    return _row(row, table.grid.delimiter)


def _row(cells: list[str], delimiter: str) -> str:
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter, lineterminator="\n").writerow(cells)
    return stream.getvalue().removesuffix("\n")
