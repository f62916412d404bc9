"""Rows of text as columns in a terminal."""

from collections.abc import Container, Sequence

from lorewright.report.terminal import width


def padded(rows: Sequence[Sequence[str]], to_the_right: Container[int] = ()) -> list[list[str]]:
    """Each cell is made as wide as its column."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]

    def pad(column: int, text: str) -> str:
        gap = " " * (widths[column] - width(text))
        return gap + text if column in to_the_right else text + gap

    return [[pad(column, text) for column, text in enumerate(row)] for row in rows]


def aligned(
    rows: Sequence[Sequence[str]], indent: int, to_the_right: Container[int] = ()
) -> list[str]:
    return [(" " * indent + "  ".join(row)).rstrip() for row in padded(rows, to_the_right)]
