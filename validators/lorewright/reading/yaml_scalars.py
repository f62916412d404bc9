"""The text of a YAML scalar, from where it is written."""

import re

import yaml_rs

from lorewright.reading.problems import Problem, UnreadableError
from lorewright.reading.text import LINE_BREAK

_NOT_AS_WRITTEN = re.compile(r"[\\\r\n]|''")
# The last line of a file needs no line break, unless it is empty.
_BLANK_LINES = re.compile(r"[^\r\n]*+(?:\r?\n *+(?=[\r\n]|(?<= )\Z))*+")
# Only a break between two lines that are not indented further is folded.
_FOLD = re.compile(r"^([^ \t\n][^\n]*+)\n(\n*+)(?![ \t])", re.MULTILINE)


def plain(text: str, start: int, end: int) -> str:
    written = text[start:end]
    if "\n" not in written and "\r" not in written:
        return written
    lines = [line.strip(" \t") for line in LINE_BREAK.split(written)]
    return re.sub(r"\n(\n*)", lambda gap: gap[1] or " ", "\n".join(lines))


def quoted(text: str, start: int, end: int) -> str:
    inner = text[start + 1 : end - 1]
    if not _NOT_AS_WRITTEN.search(inner):
        return inner
    try:
        return str(yaml_rs.loads(text[start:end]))
    except ValueError:
        hint = "write it on one line, in double quotes"
        problem = Problem("yaml-syntax", "cannot read this text", (start, start + 1), hint)
        raise UnreadableError(problem) from None


def block(text: str, start: int, end: int, indent: int | None) -> str:
    """A `|` or `>` block. It has no `indent` if all of its lines are blank."""
    blanks = _BLANK_LINES.match(text, end)
    header, *lines = LINE_BREAK.split(text[start : blanks.end() if blanks else end])
    lines = [line[indent:] if indent is not None else "" for line in lines]
    whole = "".join(f"{line}\n" for line in lines)
    body = whole.rstrip("\n")
    ending = whole[len(body) :]
    if header[0] == ">":
        body = _FOLD.sub(lambda found: found[1] + (found[2] or " "), body)
    chomping = header[1:3].partition("#")[0]
    return body + (ending if "+" in chomping else "" if "-" in chomping or not body else "\n")
