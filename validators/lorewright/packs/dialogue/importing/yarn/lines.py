"""Splits one line of a node's body into its text, commands, tags and comment."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from lorewright.packs.dialogue.importing.yarn.commands import (
    INSERT,
    Brackets,
    Marker,
    is_guard,
    parse_command,
    parse_guard,
)
from lorewright.packs.dialogue.importing.yarn.expressions import STRING, parse_expression
from lorewright.packs.dialogue.importing.yarn.script_file import Row, ScriptFile
from lorewright.packs.dialogue.importing.yarn.syntax import (
    Command,
    Declaration,
    Expression,
    Line,
    OldLink,
    Statement,
    Word,
)

_OLD_LINK = r"\[\[(?P<label>[^\[\]|]*+\|)?(?P<target>\s*+[^\[\]|\s\ufeff][^\[\]|]*+)\]\]"
_LINK = re.compile(_OLD_LINK)
_SPECIAL = re.compile(rf"\\.|<<|//|{_OLD_LINK}|[{{#:\[]")
_TAG = re.compile(r"#\s*+([^\s#<]+)")
_COMMAND = re.compile(rf'<<(?:{STRING}|[^">]|>(?!>))*+>>')
# Escaped square brackets stay so, since the game reads the markup.
_ESCAPE = re.compile(r"\\([\\<>#/:{}])")
_ESCAPE_BESIDE_INSERTS = re.compile(r"(\\[\\{}])|\\([<>#/:])")


class Arrow(NamedTuple):
    sign: str
    line: Line


Piece: TypeAlias = Statement | Marker | Arrow


class _Tail(NamedTuple):
    """What follows a line's text. It is whole if it runs to the end of the line."""

    guard: Brackets | None
    tags: list[Word]
    end: int
    is_whole: bool


class LineReader:
    def __init__(self, file: ScriptFile, row: Row) -> None:
        self._file = file
        self._text = file.text
        self._at, self._end = row.start, row.end
        self._has_links = "[nomarkup]" not in row.text
        # A search that fails has run to the end of the line, so it is not made again.
        self._braces_close = self._quotes_close = True

    def pieces(self) -> Iterator[Piece]:
        while not self._is_over(start := self._at):
            if self._starts("<<", start):
                if piece := self._command():
                    yield piece
            elif self._has_links and (link := _LINK.match(self._text, self._at, self._end)):
                target = self._file.word(*link.span("target"))
                yield OldLink(self._file.place(*link.span()), target, bool(link["label"]))
                self._at = self._tags(link.end())[1]
            elif self._starts(("->", "=>"), self._at):
                yield self._arrow()
            elif (line := self._line()).text:
                yield line
            else:
                self._stray_hash(start, fatal=True)
            self._at = self._file.skip_space(self._at, self._end)

    def _command(self) -> Statement | Marker | None:
        brackets, end = self._brackets(self._at)
        piece = parse_command(self._file, brackets)
        tags, self._at = self._tags(end)
        if isinstance(piece, Command):
            piece.tags = tags
        elif isinstance(piece, Declaration) and self._starts("///", self._at):
            piece.note = self._text[self._at + 3 : self._end].strip()
        return piece

    def _brackets(self, start: int) -> tuple[Brackets, int]:
        found = _COMMAND.match(self._text, start, self._end) if self._quotes_close else None
        self._quotes_close = bool(found)
        close = found.end() - 2 if found else self._text.find(">>", start, self._end)
        end = close + 2
        if close < 0:
            message = "this `<<` is never closed"
            hint = "add `>>` or, if it is text, write `\\<\\<`"
            self._file.fault(self._file.place(start, start + 2), message, hint)
            close, end = self._end - (self._text[self._end - 1] == ">"), self._end
        return Brackets(self._file.place(start, end), *self._file.trim(start + 2, close)), end

    def _arrow(self) -> Arrow:
        sign = self._file.word(self._at, self._at + 2)
        self._at = self._file.skip_space(self._at + 2, self._end)
        line = self._line()
        if not line.text:
            line.place = sign.place
            self._file.fault(sign.place, "there is no text after this arrow", "add some")
        return Arrow(sign.text, line)

    def _line(self) -> Line:
        start = at = self._at
        inserts: list[tuple[Word, Expression]] = []
        colon, has_markup, tail = None, False, None
        end = self._end
        while found := _SPECIAL.search(self._text, at, self._end):
            mark, at = found[0], found.end()
            if mark == "{":
                at = self._insert(found.start(), inserts)
            elif mark == ":" and colon is None and not has_markup:
                colon = found.start()
            elif mark == "//" or (found["target"] and self._has_links):
                end = found.start()
                break
            elif mark.startswith("["):
                has_markup = True
            elif mark in ("#", "<<"):
                tail = self._tail(found.start())
                if tail.is_whole or mark == "<<" or self._starts("<<", tail.end):
                    end = found.start()
                    break
                self._stray_hash(found.start())
                at, tail = max(at, tail.end), None
        whole = self._words(start, end, bool(inserts))
        line = Line(whole.place, whole.text, inserts=inserts)
        if colon is not None:
            name, said = (
                self._words(*s, bool(inserts)) for s in ((start, colon), (colon + 1, end))
            )
            line.spoken = (name, said) if name.text and said.text else None
        self._at = end
        if tail:
            self._finish(line, tail)
        return line

    def _finish(self, line: Line, tail: _Tail) -> None:
        if tail.is_whole:
            line.guard = parse_guard(self._file, tail.guard) if tail.guard else None
            line.tags, self._at = tail.tags, tail.end
            return
        line.tags, self._at = self._tags(self._at)
        if self._starts("<<", self._at):
            message = "a command cannot share a line with text"
            hint = "give it a line of its own: only one `<<if>>` or `<<once>>` may end a line"
            self._file.fault(self._brackets(self._at)[0].place, message, hint)

    def _tail(self, at: int) -> _Tail:
        tags, at = self._tags(at)
        guard = None
        if self._starts("<<", at):
            command, end = self._brackets(at)
            if not is_guard(self._file, command):
                return _Tail(None, tags, at, False)
            more, end = self._tags(end)
            if not self._is_over(end):
                return _Tail(None, tags, at, False)
            guard, tags, at = command, tags + more, end
        return _Tail(guard, tags, at, self._is_over(at) and bool(guard or tags))

    def _tags(self, at: int) -> tuple[list[Word], int]:
        tags = []
        while tag := _TAG.match(self._text, at := self._file.skip_space(at, self._end), self._end):
            tags.append(Word(tag[1], self._file.place(*tag.span())))
            at = tag.end()
        return tags, at

    def _insert(self, start: int, inserts: list[tuple[Word, Expression]]) -> int:
        found = INSERT.match(self._text, start, self._end) if self._braces_close else None
        if not found:
            self._braces_close = False
            hint = "add `}` or, if it is text, write `\\{`"
            self._file.fault(self._file.place(start, start + 1), "this `{` is never closed", hint)
            return start + 1
        value = parse_expression(self._file, start + 1, found.end() - 1)
        inserts.append((self._file.word(*found.span()), value))
        return found.end()

    def _stray_hash(self, at: int, fatal: bool = False) -> None:
        message = "a `#` starts a tag, and tags come after a line's text"
        hint = "if it is text, write `\\#`; a comment starts with `//`"
        self._file.fault(self._file.place(at, at + 1), message, hint, fatal)

    def _words(self, start: int, end: int, has_inserts: bool) -> Word:
        text, place = self._file.word(start, end)
        if has_inserts:
            return Word(_ESCAPE_BESIDE_INSERTS.sub(r"\1\2", text), place)
        return Word(_ESCAPE.sub(r"\1", text), place)

    def _starts(self, signs: str | tuple[str, ...], at: int) -> bool:
        return self._text.startswith(signs, at, self._end)

    def _is_over(self, at: int) -> bool:
        return at >= self._end or self._starts("//", at)
