"""YAML that is long, or has comments.

The library behind `yaml_text` takes seconds over a large schema, and cannot comment a field out.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lorewright.values import Value, children
from lorewright.writing.yaml_quoting import scalar

WIDEST_FLOW = 84
# YAML wants a `?` before a key of more than 1,024 characters.
_LONGEST_KEY = 1_000


@dataclass(frozen=True)
class Commented:
    """A field's value, with a note at the end of its line."""

    value: Value
    note: str
    as_block: bool = False


@dataclass(frozen=True)
class CommentedOut:
    """A field's value that is only suggested: the field is written as a comment."""

    value: Value
    note: str


def document(value: Value) -> str:
    if not value or not isinstance(value, dict | list):
        return f"{_on_a_line(value, 0)}\n"
    return "\n".join(_block_lines(value, 0)) + "\n"


def commented(fields: dict[str, Value], spaced: bool = False) -> str:
    """A map whose values may have comments. `spaced` parts the entries of its maps by a line."""
    lines: list[str] = []
    for line in _field_lines(fields, 0):
        if spaced and re.match(r"  \S", line) and lines[-1].startswith(" "):
            lines.append("")
        lines.append(line)
    return "\n".join(lines) + "\n"


def _field_lines(fields: dict[str, Value], depth: int) -> Iterator[str]:
    for key, entry in fields.items():
        is_noted = isinstance(entry, Commented | CommentedOut)
        value = entry.value if is_noted else entry
        note = f"  # {' '.join(entry.note.split())}" if is_noted and entry.note else ""
        head = f"{scalar(key, in_flow=False)}:"
        is_block = isinstance(entry, Commented) and entry.as_block and value
        line = None if is_block else _on_a_line(value, 2 * depth + len(head))
        inner = [] if line else [f"  {each}" for each in _block_lines(value, depth + 1)]
        lines = [f"{head} {line}{note}" if line else head + note, *inner]
        if len(head) > _LONGEST_KEY:
            lines[:1] = [f"? {head[:-1]}", lines[0][len(head) - 1 :]]
        if isinstance(entry, CommentedOut):
            lines = [f"# {each}" for each in lines]
        yield from lines


def _block_lines(value: Value, depth: int) -> Iterator[str]:
    if isinstance(value, dict):
        yield from _field_lines(value, depth)
    elif any(isinstance(item, dict | list) for item in value):
        for item in value:
            line = _on_a_line(item, 2 * depth + 2)
            first, *rest = [line] if line else _block_lines(item, depth + 1)
            yield from (f"- {first}", *(f"  {each}" for each in rest))
    else:
        yield from _wrapped([scalar(item, in_flow=True) for item in value], WIDEST_FLOW - 2 * depth)


def _wrapped(items: list[str], width: int) -> Iterator[str]:
    line = f"[{items[0]}"
    for item in items[1:]:
        if len(line) + len(item) > width:
            yield f"{line},"
            line = f" {item}"
        else:
            line += f", {item}"
    yield f"{line}]"


def _on_a_line(value: Value, column: int) -> str | None:
    if not isinstance(value, dict | list):
        return scalar(value, in_flow=False)
    line = _flow(value, depth=2)
    return line if line and (not value or column + len(line) <= WIDEST_FLOW + 8) else None


def _flow(value: Value, depth: int) -> str | None:
    """None if it holds a comment, several maps, or maps more than `depth` deep."""
    if isinstance(value, Commented | CommentedOut) or (isinstance(value, dict) and not depth):
        return None
    if not isinstance(value, dict | list):
        return scalar(value, in_flow=True)
    if isinstance(value, dict) and sum(isinstance(each, dict) for each in value.values()) > 1:
        return None
    parts = []
    for key, child in children(value):
        if (part := _flow(child, depth - isinstance(value, dict))) is None:
            return None
        parts.append(f"{scalar(key, in_flow=True)}: {part}" if isinstance(value, dict) else part)
    return ("{%s}" if isinstance(value, dict) else "[%s]") % ", ".join(parts)
