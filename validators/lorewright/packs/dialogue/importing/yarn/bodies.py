"""Nests a body's statements: options by their indentation, and blocks by their commands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from lorewright.api import Place
from lorewright.packs.dialogue.importing.yarn.commands import Brackets, Marker, host_command
from lorewright.packs.dialogue.importing.yarn.lines import Arrow, LineReader, Piece
from lorewright.packs.dialogue.importing.yarn.script_file import Row, ScriptFile
from lorewright.packs.dialogue.importing.yarn.syntax import (
    DEEPEST,
    Block,
    Clause,
    Declaration,
    Enum,
    Group,
    Option,
    Statement,
    written,
)

_OPENERS = {"elseif": ("if",), "else": ("if", "once"), "endif": ("if",), "endonce": ("once",)}


@dataclass
class _Open:
    """The node, or an option or block in it, while statements are still being added."""

    word: str
    indent: int
    body: list[Statement]
    block: Block | None = None
    # The indentation of its first statement.
    inner: int | None = None
    # How many statements it had when the indentation fell back, which is where it seems to end.
    seeming_end: int | None = None
    # That of the option that it last held. A blank line indented as far is in that option.
    option_inner: int | None = None


class _TooDeepError(Exception):
    pass


def parse_body(file: ScriptFile, rows: Sequence[Row]) -> tuple[list[Statement], int]:
    """The statements, and how deeply they nest."""
    body = _Body(file)
    try:
        for row in rows:
            body.read(row)
        body.finish()
    except _TooDeepError:
        message = f"options and blocks are nested more than {DEEPEST} deep here"
        hint = "move the inner ones to a node of their own"
        file.fault(file.place(row.start, row.end), message, hint, fatal=True, rule="limit")
    return body.statements, body.depth


class _Body:
    def __init__(self, file: ScriptFile) -> None:
        self.statements: list[Statement] = []
        self.depth = 0
        self._file = file
        self._open = [_Open("node", -1, self.statements)]
        self._blank_indents: list[int] = []
        self._notes: list[str] = []
        self._enum: list[Place] = []
        # Blocks that were reported as unclosed, whose late ends are then no news.
        self._cut_short: Counter[str] = Counter()

    def read(self, row: Row) -> None:
        if not row.text:
            self._blank_indents.append(row.indent)
        elif row.text.startswith("///"):
            self._notes.append(row.text[3:].strip())
            return
        indent = row.indent
        for piece in LineReader(self._file, row).pieces():
            self._add(piece, indent)
            indent += isinstance(piece, Arrow)
            self._blank_indents, self._notes = [], []

    def finish(self) -> None:
        self._end_enum(is_closed=False)
        self._close_from(1)

    def _add(self, piece: Piece, indent: int) -> None:
        if isinstance(piece, Marker) and self._enum and piece.word in ("case", "endenum"):
            self._enum.append(piece.place)
            if piece.word == "endenum":
                self._end_enum(is_closed=True)
            return
        self._end_enum(is_closed=False)
        for level, each in enumerate(self._open):
            if each.word == "option" and each.indent >= indent:
                self._close_from(level)
                break
        top = self._open[-1]
        if top.inner is None:
            top.inner = indent
        elif top.seeming_end is None and indent <= top.indent < top.inner:
            top.seeming_end = len(top.body)
        if isinstance(piece, Arrow):
            self._option(piece, indent)
        elif isinstance(piece, Marker):
            self._marker(piece, indent)
        else:
            if isinstance(piece, Declaration):
                piece.note = piece.note or " ".join(self._notes).strip()
            top.body.append(piece)

    def _option(self, arrow: Arrow, indent: int) -> None:
        top = self._open[-1]
        group = top.body[-1] if top.body else None
        is_parted = any(
            top.option_inner is None or blank < top.option_inner for blank in self._blank_indents
        )
        if not isinstance(group, Group) or group.arrow != arrow.sign or is_parted:
            top.body.append(group := Group(arrow.sign))
        group.options.append(option := Option(arrow.line))
        self._push(_Open("option", indent, option.body))

    def _marker(self, marker: Marker, indent: int) -> None:
        body = self._open[-1].body
        if marker.word in ("if", "once"):
            body.append(block := Block([Clause(marker.place, marker.guard)]))
            self._push(_Open(marker.word, indent, block.clauses[0].body, block))
        elif marker.word == "enum":
            self._enum = [marker.place]
        elif marker.word == "case":
            # Outside an enum it is the game's own command, as it was before Yarn had enums.
            start, end = marker.place.span or (0, 0)
            inside = start + 2, end - 2 * written(marker.place).endswith(">>")
            body.append(host_command(self._file, Brackets(marker.place, *self._file.trim(*inside))))
        else:
            self._go_on(marker)

    def _go_on(self, marker: Marker) -> None:
        """Starts the next clause of the innermost block that can take the marker, or ends it."""
        openers = _OPENERS.get(marker.word, ("enum",))
        is_end = marker.word.startswith("end")
        levels = [level for level, each in enumerate(self._open) if each.word in openers]
        if not levels:
            if late := next((word for word in openers if self._cut_short[word]), None):
                self._cut_short[late] -= is_end
                return
            message = f"this `<<{marker.word}>>` has no `<<{openers[0]}>>`"
            self._file.fault(marker.place, message, "add one above, or remove this")
            self._cut_short[openers[0]] += not is_end
            return
        self._close_from(levels[-1] + 1)
        top = self._open.pop()
        if top.block and not is_end:
            clauses = top.block.clauses
            if clauses[-1].guard is None:
                message = f"this `<<{marker.word}>>` comes after the block's `<<else>>`"
                self._file.fault(marker.place, message, "a block has one `<<else>>`, which is last")
            clauses.append(Clause(marker.place, marker.guard))
            self._open.append(_Open(top.word, top.indent, clauses[-1].body, top.block))

    def _push(self, opened: _Open) -> None:
        if len(self._open) > DEEPEST:
            raise _TooDeepError
        self.depth = max(self.depth, len(self._open))
        self._open.append(opened)

    def _close_from(self, level: int) -> None:
        while len(self._open) > level:
            top = self._open.pop()
            self._open[-1].option_inner = top.inner
            if top.block:
                self._unclosed(top.word, top.block.clauses[0].place)
                if top.seeming_end is not None:
                    self._open[-1].body += top.body[top.seeming_end :]
                    del top.body[top.seeming_end :]

    def _end_enum(self, is_closed: bool) -> None:
        if self._enum:
            self._open[-1].body.append(Enum(self._enum[0], " ".join(map(written, self._enum))))
            if not is_closed:
                self._unclosed("enum", self._enum[0])
            self._enum = []

    def _unclosed(self, word: str, place: Place) -> None:
        hint = f"add `<<end{word}>>`"
        if any(each.word == "option" for each in self._open):
            hint += ", indented so that it is within the same option"
        self._file.fault(place, f"this `<<{word}>>` is never closed", hint)
        self._cut_short[word] += 1
