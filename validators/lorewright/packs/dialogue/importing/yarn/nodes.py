"""Splits a file into nodes: headers, `---`, a body, `===`."""

import re
from collections.abc import Iterator

from lorewright.api import quote
from lorewright.packs.dialogue.importing.yarn.bodies import parse_body
from lorewright.packs.dialogue.importing.yarn.commands import Brackets, parse_guard
from lorewright.packs.dialogue.importing.yarn.expressions import NAME, STRING
from lorewright.packs.dialogue.importing.yarn.script_file import Row, ScriptFile
from lorewright.packs.dialogue.importing.yarn.syntax import Guard, Node, Word

_HEADER = re.compile(rf"({NAME}(?:[-.]{NAME})*+)\s*:")
_BODY_START = re.compile(r"---+\s*(?://.*)?")
_BEFORE_COMMENT = re.compile(rf'(?:{STRING}|[^/"]|/(?!/))*+(?:".*)?')
# With no `---`, only these tell a header from a speaker's line.
_USUAL_HEADERS = ("title", "when", "tags", "position", "color", "colorID", "group", "tracking")


def parse_nodes(file: ScriptFile) -> list[Node]:
    rows = file.rows()
    file_tags: list[str] = []
    first = 0
    while first < len(rows) and (_is_idle(rows[first]) or rows[first].text.startswith("#")):
        file_tags += re.findall(r"#\s*([^\s#]+)", rows[first].text.partition("//")[0])
        first += 1
    nodes = (_node(file, part, end, file_tags) for part, end in _parts(file, rows[first:]))
    return [node for node in nodes if node]


def _parts(file: ScriptFile, rows: list[Row]) -> Iterator[tuple[list[Row], Row | None]]:
    """The rows of each node, and its `===` if it has one."""
    part: list[Row] = []
    in_body = False
    for row in rows:
        if row.text.startswith("==="):
            yield part, row
            part, in_body = [file.row(row.end - len(row.text.lstrip("=")), row.end)], False
            continue
        if _BODY_START.fullmatch(row.text):
            if in_body and (start := _next_headers(part)) is not None:
                yield part[:start], None
                part = part[start:]
            in_body = True
        part.append(row)
    yield part, None


def _next_headers(rows: list[Row]) -> int | None:
    """Where another node's headers start, at the end of a body that lacks its `===`."""
    for index in range(len(rows) - 1, 0, -1):
        if _key(rows[index]) == "title":
            return index
        if not _key(rows[index]) and not _is_idle(rows[index]):
            break
    return None


def _node(file: ScriptFile, rows: list[Row], end: Row | None, file_tags: list[str]) -> Node | None:
    used = [row for row in rows if not _is_idle(row)]
    if not used:
        if end:
            file.fault(file.place(end.start, end.end), "this `===` ends no node", "remove it")
        return None
    divider = next((n for n, row in enumerate(rows) if _BODY_START.fullmatch(row.text)), None)
    if divider is None:
        others = (
            n for n, r in enumerate(rows) if not _is_idle(r) and _key(r) not in _USUAL_HEADERS
        )
        head = rows[: next(others, len(rows))]
    else:
        head = rows[:divider]
    if not any(_key(row) == "title" for row in head):
        _untitled(file, used, has_body=divider is not None)
        return None
    title, headers, when = _headers(file, head)
    if not title.text:
        file.fault(title.place, "this title is blank", "give the node a name", fatal=True)
        return None
    if divider is None:
        message = f"the node {quote(title.text)} has no `---`"
        file.fault(title.place, message, "add that line between its headers and its body")
    elif not end:
        message = f"the node {quote(title.text)} is never closed"
        file.fault(title.place, message, "add a line of `===` after its body")
    body, depth = parse_body(file, rows[len(head) + (divider is not None) :])
    return Node(title, headers, when, file_tags, body, depth)


def _untitled(file: ScriptFile, rows: list[Row], has_body: bool) -> None:
    message = "this node has no title" if has_body else "this text is in no node"
    hint = "a node is `title: Name`, a line of `---`, its body, and a line of `===`"
    if _key(rows[0]).lower() == "title":
        hint = "write `title` in lower case"
    file.fault(file.place(rows[0].start, rows[0].end), message, hint, fatal=True)


def _headers(file: ScriptFile, rows: list[Row]) -> tuple[Word, dict[str, str], list[Guard]]:
    titles: list[Word] = []
    values: dict[str, list[str]] = {}
    when: list[Guard] = []
    strays: list[Row] = []
    for row in rows:
        if found := _HEADER.match(file.text, row.start, row.end):
            code = _BEFORE_COMMENT.match(file.text, found.end(), row.end)
            start, end = file.trim(found.end(), code.end() if code else row.end)
            place = file.place(start, end) if start < end else file.place(*found.span())
            if found[1] == "title":
                titles.append(Word(file.text[start:end], place))
            elif found[1] == "when" and file.text[start:end] == "always":
                when.append(Guard(place))
            elif found[1] == "when":
                when.append(parse_guard(file, Brackets(place, start, end)))
            elif value := file.word(found.end(), row.end).text:
                values.setdefault(found[1], []).append(value)
        elif not _is_idle(row):
            strays.append(row)
    if len(titles) > 1:
        hint = "remove one or, if they are two nodes, give the first its `---` and `===`"
        file.fault(titles[1].place, "this node already has a title", hint, fatal=True)
    elif strays:
        message = "expected a header, such as `tags: inn`"
        hint = "a node's lines go between its `---` and its `===`"
        file.fault(file.place(strays[0].start, strays[0].end), message, hint, fatal=True)
    return titles[-1], {key: " ".join(each) for key, each in values.items()}, when


def _key(row: Row) -> str:
    found = _HEADER.match(row.text)
    return found[1] if found else ""


def _is_idle(row: Row) -> bool:
    return not row.text or row.text.startswith("//")
