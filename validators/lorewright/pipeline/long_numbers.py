"""Whole numbers that the bundle holds exactly, and that many JSON loaders would round."""

from collections.abc import Iterator

from lorewright.content import Content
from lorewright.faults import Place
from lorewright.reading.source import Source
from lorewright.values import walk

_LARGEST_SAFE = 2**53 - 1
# The fewest digits of such a number, which are those in hexadecimal.
_DIGITS = b"0" * 14
_AS_ZEROS = bytes.maketrans(b"123456789abcdefABCDEF", b"0" * 21)


def long_numbers(content: Content) -> Iterator[Place]:
    suspects: dict[Source, bool] = {}
    for shelf in content.shelves.values():
        for record in shelf.records:
            if record.source not in suspects:
                digits = record.source.text.encode().translate(_AS_ZEROS, b"_,. ")
                suspects[record.source] = _DIGITS in digits
            for path, value in (
                walk(record.value) if suspects[record.source] or record.parents else ()
            ):
                if type(value) is int and abs(value) > _LARGEST_SAFE:
                    yield record.at(*path)
