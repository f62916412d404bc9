"""The text of one file, and the faults found in it."""

import re
from bisect import bisect_right
from typing import NamedTuple

from lorewright.api import Fault, Lines, Place, Source
from lorewright.packs.dialogue.importing.drafts import span
from lorewright.packs.dialogue.importing.yarn.syntax import Word

# A byte order mark turns up inside a file that was made by joining others.
_SPACE = re.compile(r"[\s\ufeff]*")
# As Yarn Spinner counts it.
_TAB_WIDTH = 8


class Row(NamedTuple):
    """A line of the file, less the space around it."""

    start: int
    end: int
    indent: int
    text: str


class ScriptFile:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self._starts = Lines(source.text).starts
        self._faults: dict[int, Fault] = {}

    @property
    def faults(self) -> list[Fault]:
        return [self._faults[line] for line in sorted(self._faults)]

    def rows(self) -> list[Row]:
        ends = [*self._starts[1:], len(self.text)]
        return [self.row(start, end) for start, end in zip(self._starts, ends, strict=True)]

    def row(self, start: int, end: int) -> Row:
        first, last = self.trim(start, end)
        margin = self.text[start:first].rstrip("\r\n").replace("\ufeff", "")
        indent = len(margin) + margin.count("\t") * (_TAB_WIDTH - 1)
        return Row(first, last, indent, self.text[first:last])

    def skip_space(self, start: int, end: int) -> int:
        found = _SPACE.match(self.text, start, end)
        return found.end() if found else start

    def trim(self, start: int, end: int) -> tuple[int, int]:
        start = self.skip_space(start, end)
        while end > start and (self.text[end - 1].isspace() or self.text[end - 1] == "\ufeff"):
            end -= 1
        return start, end

    def place(self, start: int, end: int) -> Place:
        return span(self.source, start, end)

    def word(self, start: int, end: int) -> Word:
        start, end = self.trim(start, end)
        return Word(self.text[start:end], self.place(start, end))

    def fault(
        self, place: Place, message: str, hint: str, fatal: bool = False, rule: str = "story-syntax"
    ) -> None:
        """A line gets one fault, since the later ones mostly follow from the first."""
        line = bisect_right(self._starts, place.span[0] if place.span else 0)
        if line not in self._faults or (fatal and not self._faults[line].fatal):
            self._faults[line] = Fault(place, message, hint, rule=rule, fatal=fatal)
