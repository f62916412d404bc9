"""TOML, a statement at a time."""

import re

from lorewright.lsp.sketching.cursor import REACH, STRING, Pen
from lorewright.lsp.sketching.flow import TOML, Flow
from lorewright.reading.text import line_end
from lorewright.values import Value, ValuePath

_NAME = rf"(?:[\w-]++|{STRING})"
_DOTTED = rf"{_NAME}(?:[ \t]*\.[ \t]*{_NAME})*+"
_HEADER = re.compile(rf"[ \t]*(\[\[?)[ \t]*((?:{_NAME}[ \t]*\.[ \t]*)*+{_NAME}?)")
_PAIR = re.compile(rf"[ \t]*({_DOTTED})[ \t]*=")
_LONE_KEY = re.compile(rf"[ \t]*({_DOTTED}\.?|)")
_PARTS = re.compile(rf"{_NAME}|(?<![^.\[\s])\Z")


def document(pen: Pen) -> Value:
    root: dict[str, Value] = {}
    table, path, text, start = root, ValuePath(), pen.text, 0
    while start <= min(len(text), pen.offset + REACH):
        end = line_end(text, start)
        if header := _HEADER.match(text, start, end):
            holder, path, name = _descend(pen, root, (), header.span(2), is_name=True)
            if header[1] == "[[":
                items = holder[name] = holder[name] if type(holder.get(name)) is list else []
                items.append({})
            table, path = _enter(holder, path, name)
        elif pair := _PAIR.match(text, start, end):
            holder, above, name = _descend(pen, table, path, pair.span(1), is_name=True)
            end = _end_of_value(text, pair.end())
            holder[name] = Flow(pen, TOML, pair.end(), end).value((*above, name))
        elif pen.touches(start, end) and (key := _LONE_KEY.match(text, start, end)):
            span = key.span(1) if key[1] or key.end() < end else (pen.offset, pen.offset)
            _descend(pen, table, path, span, is_name=False)
        start = end + 1 + text.startswith("\r\n", end)
    return root


def _descend(
    pen: Pen, table: dict[str, Value], path: ValuePath, span: tuple[int, int], is_name: bool
) -> tuple[dict[str, Value], ValuePath, str]:
    """The table that holds the last part of a dotted key, its path, and that part."""
    name = None
    for part in _PARTS.finditer(pen.text, *span):
        if name is not None:
            table, path = _enter(table, path, name)
        name = pen.word(part.span(), path, "key", is_name)
    return table, path, name or ""


def _enter(
    holder: dict[str, Value], path: ValuePath, name: str
) -> tuple[dict[str, Value], ValuePath]:
    inner = holder.get(name)
    if type(inner) is list and inner and type(inner[-1]) is dict:
        return inner[-1], (*path, name, len(inner) - 1)
    holder[name] = inner if type(inner) is dict else {}
    return holder[name], (*path, name)


def _end_of_value(text: str, start: int) -> int:
    """It goes on over lines while a bracket is open, but not into the next statement."""
    depth, end = 0, line_end(text, start)
    for token in TOML.finditer(text, start):
        if token.start() > end:
            margin = text.rfind("\n", end, token.start()) + 1
            is_header = token[0] == "[" and token.start() == margin
            if depth <= 0 or is_header or _PAIR.match(text, margin):
                return end if depth <= 0 else max(end, margin - 1)
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        end = end if token.end() <= end else line_end(text, token.end())
    return end if depth <= 0 else len(text)
