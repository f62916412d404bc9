"""A source file with its comments and strings masked, so that patterns see only its code."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from lorewright.api import Lines, Place, Source
from lorewright.packs.ledger.ids import Families, Mention

# A masked string: a quote, and a filler for each of its other characters.
STRING = r'"\0*+'
_COMMENT_STARTS = ("#", "//", "/*", "--", "=")


class Code:
    def __init__(self, source: Source, tokens: str, families: Families) -> None:
        self.source = source
        self.families = families
        parts = re.split(f"({tokens})", re.sub(r"\r(?!\n)", "\n", source.text))
        parts[1::2] = [
            " " * len(token) if token.startswith(_COMMENT_STARTS) else '"'.ljust(len(token), "\0")
            for token in parts[1::2]
        ]
        # As long as the source's text, so that offsets hold for both.
        self.masked = "".join(parts)

    def mentions(self, span: tuple[int, int]) -> list[Mention]:
        return self.families.in_name(self.source.text[span[0] : span[1]], span[0])

    def words(self, span: tuple[int, int]) -> str:
        """A name, or a string without its quotes."""
        return self.source.text[span[0] : span[1]].strip("\"'`")

    def strings(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        return (each.span() for each in re.compile(STRING).finditer(self.masked, start, end))

    def past(self, opener: int) -> int:
        """The offset just after the bracket that closes the one at an offset."""
        return self._closers.get(opener, len(self.masked))

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.source.text)

    @cached_property
    def _closers(self) -> dict[int, int]:
        closers: dict[int, int] = {}
        opened: list[int] = []
        for bracket in re.finditer(r"[][(){}]", self.masked):
            if bracket[0] in "([{":
                opened.append(bracket.start())
            elif opened:
                closers[opened.pop()] = bracket.end()
        return closers


class NamedTest(NamedTuple):
    """A test in source code, with the ids that it names."""

    name: str
    code: Code
    span: tuple[int, int]
    mentions: Sequence[Mention]
    # It is always skipped, or expected to fail.
    is_off: bool

    @property
    def file(self) -> str:
        return self.code.source.name

    @property
    def line(self) -> int:
        return self.code.lines.position(self.span[0])[0]

    @property
    def place(self) -> Place:
        return Place(self.code.source, span=self.span)
