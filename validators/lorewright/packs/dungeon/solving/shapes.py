"""The shapes that a dungeon can have, and layouts drawn at random."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import TypeAlias, TypeVar

from lorewright_engine.dungeon.board import Position, beside

Shape: TypeAlias = tuple[Position, ...]
Item = TypeVar("Item")
# Beyond this there are too many to list, let alone to search.
LARGEST_LISTED = 9


def sides(position: Position) -> list[Position]:
    return [beside(position, direction) for direction in range(4)]


def every_shape(size: int) -> Iterator[Shape]:
    """Each connected group of positions once, wherever it lies. Turned copies are different."""

    def grown(shape: Shape, untried: list[Position], met: set[Position]) -> Iterator[Shape]:
        for index, position in enumerate(untried):
            if len(shape) + 1 == size:
                yield (*shape, position)
                continue
            # Nothing may lie before the origin, so that the origin is always the shape's first.
            fresh = [p for p in sides(position) if p not in met and (p[1], p[0]) > (0, 0)]
            yield from grown((*shape, position), untried[index + 1 :] + fresh, met | set(fresh))

    return grown((), [(0, 0)], {(0, 0)})


@cache
def shapes(size: int) -> list[Shape]:
    """Those with the fewest contacts first, since they make the longest walks."""
    return sorted(every_shape(size), key=lambda s: sum(p in s for each in s for p in sides(each)))


def pick(chance: Random, items: list[Item]) -> Item:
    # Only `random()` gives the same numbers in every version of Python.
    return items[int(chance.random() * len(items))]


def shuffled(chance: Random, items: list[Item]) -> list[Item]:
    return sorted(items, key=lambda _: chance.random())


def winding(chance: Random, size: int, length: int) -> Shape:
    """Its first `length` positions are a path, as far as one fits. The rest lie beside it."""
    shape = [(0, 0)]
    while len(shape) < size:
        onward = [p for p in sides(shape[-1]) if sum(each in shape for each in sides(p)) == 1]
        onward = [p for p in onward if p not in shape] if len(shape) < length else []
        anywhere = onward or [p for each in shape for p in sides(each) if p not in shape]
        shape.append(pick(chance, anywhere))
    return tuple(shape)
