"""YAML as a person would write it: blocks, with short inner parts on one line."""

import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from lorewright.values import Value, children

_WIDEST_FLOW = 84
# YAML wants a `?` before a key of more than 1,024 characters.
_LONGEST_KEY = 1_000
_PLAIN_WORD = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z_$][\w$-]*", re.ASCII)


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


def flow(value: Value) -> str:
    """On one line."""
    wrapped = _dump(_styled({"v": value}, depth=0, block_depth=0, one_line=True))
    return wrapped.removeprefix("{v: ").removesuffix("}\n")


def block(value: Value, block_depth: int = 1, spaced: Collection[int] = ()) -> str:
    """Maps above `block_depth` always have a line a field.

    A blank line parts the entries at each indentation in `spaced`.
    """
    lines: list[str] = []
    styled = _styled(value if spaced else _with_paragraphs(value), 0, block_depth)
    for line in _dump(styled).splitlines():
        indent = len(line) - len(line.lstrip(" "))
        is_first = not lines or len(lines[-1]) - len(lines[-1].lstrip(" ")) < indent
        if indent in spaced and not is_first:
            lines.append("")
        lines.append(line)
    return "\n".join(lines) + "\n"


def commented(fields: dict[str, Value], spaced: bool = False) -> str:
    """A map whose values may have comments. `spaced` parts the entries of its maps by a line.

    The library only quotes the scalars: it takes seconds over a large schema, and cannot
    comment a field out.
    """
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
        head = f"{_scalar(key, in_flow=False)}:"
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
        yield from _wrapped(
            [_scalar(item, in_flow=True) for item in value], _WIDEST_FLOW - 2 * depth
        )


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
        return _scalar(value, in_flow=False)
    line = _flow(value, depth=2)
    return line if line and (not value or column + len(line) <= _WIDEST_FLOW + 8) else None


def _flow(value: Value, depth: int) -> str | None:
    """None if it holds a comment, several maps, or maps more than `depth` deep."""
    if isinstance(value, Commented | CommentedOut) or (isinstance(value, dict) and not depth):
        return None
    if not isinstance(value, dict | list):
        return _scalar(value, in_flow=True)
    if isinstance(value, dict) and sum(isinstance(each, dict) for each in value.values()) > 1:
        return None
    parts = []
    for key, child in children(value):
        if (part := _flow(child, depth - isinstance(value, dict))) is None:
            return None
        parts.append(f"{_scalar(key, in_flow=True)}: {part}" if isinstance(value, dict) else part)
    return ("{%s}" if isinstance(value, dict) else "[%s]") % ", ".join(parts)


def _scalar(value: Value, in_flow: bool) -> str:
    if isinstance(value, str) and _PLAIN_WORD.fullmatch(value):
        return value
    return _quoted(value, in_flow)


@lru_cache(maxsize=None, typed=True)
def _quoted(value: Value, in_flow: bool) -> str:
    if in_flow:
        return flow(value)
    return _dump(_styled({"v": value}, 0, 1)).removeprefix("v: ").removesuffix("\n")


def _with_paragraphs(value: Value) -> Value:
    """Text of several lines is written as it reads, where a block can hold it exactly."""
    if isinstance(value, dict):
        return {key: _with_paragraphs(child) for key, child in value.items()}
    if isinstance(value, list):
        return list(map(_with_paragraphs, value))
    if isinstance(value, str) and "\n" in value and value == value.strip():
        lines = value.split("\n")
        if all(line.isprintable() and line == line.rstrip() for line in lines):
            return LiteralScalarString(value)
    return value


def _styled(value: Value, depth: int, block_depth: int, one_line: bool = False) -> Value:
    if isinstance(value, LiteralScalarString) and not one_line:
        return value
    if isinstance(value, str):
        # Quotes keep these safe from readers of YAML 1.1, and from being folded over lines.
        is_risky = value.lower() in ("y", "n", "yes", "no", "on", "off", "<<") or "?" in value
        # The library would leave this bare within brackets, where it is no text.
        is_risky = is_risky or value.startswith(":")
        return DoubleQuotedScalarString(value) if is_risky or not value.isprintable() else value
    if not isinstance(value, dict | list):
        return value
    one_line = one_line or (depth >= block_depth and _fits_on_a_line(value, depth))
    styled: Value
    if isinstance(value, dict):
        styled = CommentedMap(
            (_styled(key, 0, 0), _styled(child, depth + 1, block_depth, one_line))
            for key, child in value.items()
        )
    else:
        styled = CommentedSeq(_styled(item, depth + 1, block_depth, one_line) for item in value)
    if one_line:
        styled.fa.set_flow_style()
    return styled


def _fits_on_a_line(value: Value, depth: int) -> bool:
    def has_list_of_maps(part: Value) -> bool:
        return any(
            (isinstance(part, list) and isinstance(child, dict)) or has_list_of_maps(child)
            for _, child in children(part)
        )

    written = str(value).replace("'", "")
    is_short = len(written) + 2 * depth <= _WIDEST_FLOW and "\\n" not in written
    return is_short and not has_list_of_maps(value)


def _dump(styled: Value) -> str:
    yaml = YAML()
    yaml.width = 2**30
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.representer.add_representer(
        type(None), lambda dumper, _: dumper.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    stream = io.StringIO()
    yaml.dump(styled, stream)
    return stream.getvalue()
