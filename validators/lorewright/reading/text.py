"""Bytes to text, however the file was saved, and offsets in that text to lines and columns."""

import codecs
import io
import os
import re
import stat
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

from lorewright import limits, unsaved
from lorewright.reading.problems import Problem, UnreadableError

LINE_BREAK = re.compile(r"\r\n?|\n")

# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# With no mark, the zero bytes around an ASCII first character tell (YAML 1.2, section 5.2).
_UNMARKED = (
    (rb"\0\0\0[\t-~]", "utf-32-be"),
    (rb"[\t-~]\0\0\0", "utf-32-le"),
    (rb"\0[\t-~]", "utf-16-be"),
    (rb"[\t-~]\0", "utf-16-le"),
)
# Any bytes decode as Windows-1252, so these signs of another encoding are looked for first.
_NOT_WESTERN = (
    # UTF-8, with a stray byte elsewhere.
    rb"[\xc2\xc3\xc5][\x80-\xbf]|[\xd0\xd1][\x80-\xbf][\xd0\xd1]|[\xe2\xe3\xf0][\x80-\xbf]{2}"
    # Whole words of other scripts.
    rb"|[\xc0-\xff]{4}|[\x80-\x9f][\xa0-\xff][\x80-\x9f][\xa0-\xff]|(?:\x83[\x40-\x96]){2}"
    rb"|[\xa1-\xff]{6}"
    # A symbol within a word: a letter of DOS, of the old Mac OS, or of Central Europe.
    rb"|[A-Za-z][\x80-\x84\x86-\x89\x8b\x9b\x9f\xa3-\xa7\xb3\xb9\xbc-\xbf][a-z]|[a-z]\x8a[a-z]"
)


class Encoding(NamedTuple):
    name: str = "utf-8"
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.name)


UTF_8 = Encoding()


def read_bytes(path: Path) -> bytes:
    if isinstance(found := unsaved.stand_in(path), bytes):
        return found
    path = found
    try:
        name = os.fspath(path)
        status = os.stat(name)  # noqa: PTH116 - this runs for every file, and pathlib is slower
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError(Problem("unreadable-file", "this is not a regular file"))
        size = status.st_size
        if size <= limits.FILE_BYTES:
            with io.FileIO(name) as stream:
                return stream.readall()
    except OSError as error:
        message = f"cannot read this file: {error.strerror}"
        raise UnreadableError(Problem("unreadable-file", message)) from None
    message = f"this file has {size:,} bytes, over the limit of {limits.FILE_BYTES >> 20} MiB"
    raise UnreadableError(Problem("limit", message, hint="split it into several files"))


def decode(data: bytes, named: str | None = None) -> tuple[str, Encoding]:
    """`named` is the encoding of a file that is not Unicode. By default it is Windows-1252."""
    encoding = _detect(data)
    body = data[len(encoding.mark) :]
    try:
        text = body.decode(encoding.name)
    except UnicodeDecodeError as error:
        if b"\0" in body and not encoding.mark:
            raise _binary() from None
        if encoding != UTF_8 or (not named and re.search(_NOT_WESTERN, body)):
            raise _undecodable(body, encoding.name, error) from None
        encoding = Encoding(named or "cp1252")
        try:
            text = body.decode(encoding.name)
        except UnicodeDecodeError as second:
            raise _undecodable(body, named or "utf-8", second if named else error) from None
    if "\0" in text:
        if text.count("\0") * 20 > len(text):
            raise _binary()
        offset = text.index("\0")
        message = "there is a NUL byte here, which text never holds"
        problem = Problem("unreadable-file", message, (offset, offset + 1), "delete it")
        raise UnreadableError(problem, text)
    return text, encoding


def _undecodable(body: bytes, name: str, error: UnicodeDecodeError) -> UnreadableError:
    offset = len(body[: error.start].decode(name, "replace"))
    message = f"byte 0x{body[error.start]:02X} is not valid {name.upper()}"
    hint = "save the file as UTF-8"
    if name == "utf-8":
        hint = f"nor does the file look like Windows-1252: {hint}, or give its kind an `encoding`"
    problem = Problem("unreadable-file", message, (offset, offset + 1), hint)
    return UnreadableError(problem, body.decode(name, "replace"))


def _detect(data: bytes) -> Encoding:
    if data[:2].isascii() and b"\0" not in data[:2]:
        return UTF_8
    for mark, name in _MARKS:
        if data.startswith(mark):
            return Encoding(name, mark)
    if b"\0" in data[:2]:
        for pattern, name in _UNMARKED:
            if re.match(pattern, data):
                return Encoding(name)
    return UTF_8


def _binary() -> UnreadableError:
    hint = "save it as UTF-8 text, or move it away from the content"
    return UnreadableError(Problem("unreadable-file", "this is a binary file, not text", hint=hint))


class Lines:
    """Lines and columns start at 1, and columns count characters."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.starts = [0, *map(re.Match.end, LINE_BREAK.finditer(text))]
        # A minified file is one line, which all of its diagnostics share.
        self._cut: dict[int, str] = {}

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.starts, offset)
        return line, offset - self.starts[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        if line > len(self.starts):
            return len(self.text)
        return min(self.starts[line - 1] + column - 1, len(self.text))

    def line(self, number: int) -> str:
        if number not in self._cut:
            end = self.starts[number] if number < len(self.starts) else len(self.text)
            self._cut[number] = self.text[self.starts[number - 1] : end].rstrip("\r\n")
        return self._cut[number]

    def end(self, offset: int) -> int:
        """As `line_end`, but quick however long the line is."""
        number = bisect_right(self.starts, offset)
        return max(offset, self.starts[number - 1] + len(self.line(number)))


def line_start(text: str, offset: int) -> int:
    newline = text.rfind("\n", 0, offset)
    return max(newline, text.rfind("\r", newline + 1, offset)) + 1


def line_end(text: str, offset: int) -> int:
    found = LINE_BREAK.search(text, offset)
    return found.start() if found else len(text)
