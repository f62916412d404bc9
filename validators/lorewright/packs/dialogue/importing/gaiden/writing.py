"""Writes YAML directly. `to_yaml` is far too slow for a whole game's dialogue."""

import json
import re
from collections.abc import Iterator

from lorewright.api import Value

_WIDTH = 100
# YAML's limit for a key with no `?` before it is 1,024 characters.
_LONGEST_KEY = 1000
# Well under the size of file that lorewright reads.
_LARGEST_FILE = 4 * 2**20

_WORDS = re.compile(r"[A-Za-z$][\w$.'/ -]*(?<! )")
_SENTENCE = re.compile(r"[A-Za-z][\w$.'/ ,;!?()-]*(?<! )")
# These are not text to YAML 1.2, or to readers of 1.1.
_RESERVED = frozenset(["y", "n", "yes", "no", "on", "off", "true", "false", "null"])


def document(value: Value) -> str:
    if isinstance(value, list):
        return "".join(map(_entry, value)) or "[]\n"
    return "\n".join(_block(value, "")) + "\n"


def in_order(stem: str, records: list[Value]) -> dict[str, str]:
    """One file of records or, if it would be large, several whose names sort in order."""
    files: list[list[str]] = [[]]
    size = 0
    for entry in map(_entry, records):
        length = len(entry.encode())
        if size and size + length > _LARGEST_FILE:
            files.append([])
            size = 0
        files[-1].append(entry)
        size += length
    if len(files) == 1:
        return {f"{stem}.yaml": "\n".join(files[0]) or "[]\n"}
    return {f"{stem}-{n:03}.yaml": "\n".join(entries) for n, entries in enumerate(files, 1)}


def _entry(record: Value) -> str:
    return "\n".join(_block([record], "")) + "\n"


def _block(value: Value, margin: str) -> Iterator[str]:
    inner = margin + "  "
    if isinstance(value, list):
        for item in value:
            if (line := _line(item, _WIDTH - len(inner))) is not None:
                yield f"{margin}- {line}"
            else:
                lines = _block(item, inner)
                yield f"{margin}- {next(lines).removeprefix(inner)}"
                yield from lines
        return
    for key, item in value.items():
        head = margin + _scalar(key, _WORDS)
        if len(head) > _LONGEST_KEY:
            yield f"{margin}? {head.removeprefix(margin)}"
            head = margin
        if (line := _line(item, _WIDTH - len(head) - 2)) is not None:
            yield f"{head}: {line}"
        else:
            yield f"{head}:"
            yield from _block(item, inner)


def _line(value: Value, room: int) -> str | None:
    """The value on one line, unless it reads better as a block."""
    if not isinstance(value, dict | list):
        return _scalar(value, _SENTENCE)
    parts = value.values() if isinstance(value, dict) else value
    if any(isinstance(part, dict | list) for part in parts):
        return None
    if isinstance(value, list):
        line = f"[{', '.join(_scalar(part, _WORDS) for part in value)}]"
    else:
        pairs = (f"{_scalar(key, _WORDS)}: {_scalar(part, _WORDS)}" for key, part in value.items())
        line = f"{{{', '.join(pairs)}}}"
    return line if len(line) <= room or not value else None


def _scalar(value: Value, plain: re.Pattern[str]) -> str:
    if isinstance(value, str) and plain.fullmatch(value) and value.lower() not in _RESERVED:
        return value
    text = json.dumps(value, ensure_ascii=False)
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else _escaped(ord(each)) for each in text)


def _escaped(code: int) -> str:
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
