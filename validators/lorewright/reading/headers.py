"""Finds the header of a table below any title, and the path that each of its names stands for."""

import re
from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from lorewright.reading.grid import Cell, text_of

ROWS_SAMPLED = 40
_PART = re.compile(r"[^.\[\]]+")
# `Max. speed` and `No.` are plain names.
_NESTED = re.compile(r"[^.\[\]]+(?:(?<!\s)\.(?!\s)[^.\[\]]+|\[\d{1,9}\])*+(?:\[\])?")
LIST_MARK = "[]"


class Header(NamedTuple):
    row: int
    # How many of its cells are named in the kind's schema or id.
    known: int


def name_parts(name: str) -> list[tuple[int, int]]:
    """Where each step of a name such as `drops[0].item` is, within it."""
    if _NESTED.fullmatch(name):
        return [part.span() for part in _PART.finditer(name)]
    return [(0, len(name))]


def filled(row: Sequence[Cell]) -> int:
    return len(row) - row.count("")


def find_header(rows: Sequence[Sequence[Cell]], fields: Collection[str]) -> Header | None:
    """None when every row is blank."""
    sample = list(islice((at for at, row in enumerate(rows) if filled(row)), ROWS_SAMPLED))
    if not sample:
        return None
    folded = {name.casefold() for name in fields}
    known = [_known_names(rows[at], folded) if folded else 0 for at in sample]
    if max(known):
        return Header(sample[known.index(max(known))], max(known))
    widths = [filled(rows[at]) for at in sample]
    for position, at in enumerate(sample):
        below = sorted(width for width in widths[position + 1 :] if width > 1)
        # One wide row among single cells is a slip in a table of one column, not its header.
        if not below or (len(below) == 1 and len(widths) > position + 2):
            break
        usual = below[len(below) // 2]
        stands_apart = not filled(rows[at + 1]) and widths[position] < widths[position + 1]
        if widths[position] * 2 > usual and not stands_apart:
            break
    return Header(at, 0)


def _known_names(row: Sequence[Cell], folded: set[str]) -> int:
    names = {text_of(cell).casefold() for cell in row}
    return sum(name in folded or re.split(r"[.\[]", name)[0] in folded for name in names)
