"""How often each text is written in the whole of a game's data."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from lorewright.reading.source import Source


class Texts(NamedTuple):
    as_value: Counter[str]
    # As a value or as a key.
    anywhere: Counter[str]


def count_texts(sources: Iterable[Source]) -> Texts:
    values: list[str] = []
    keys: list[str] = []
    pending = [document for source in sources for document in source.documents]
    while pending:
        value = pending.pop()
        if type(value) is str:
            values.append(value)
        elif type(value) is dict:
            keys += value
            pending += value.values()
        elif type(value) is list:
            pending += value
    anywhere, as_value = Counter(keys), Counter(values)
    anywhere.update(as_value)
    return Texts(as_value, anywhere)
