"""Finds the places that hold one of a few words."""

import re

from lorewright.inferring.naming import is_prose_field
from lorewright.inferring.shapes import Shape
from lorewright.inferring.slips import misspellings

_MOST_CHOICES = 24
_LONGEST_CHOICE = 40
_FILE_NAME = re.compile(r"/|\.\w{2,4}$")


def choices(shape: Shape) -> list[str]:
    """The words, if they repeat so much that a new one is unlikely. Slips are left out."""
    if shape.types.keys() & {int, float, bool} or is_prose_field(shape.name):
        return []
    if not 1 < len(shape.words) <= 2 * _MOST_CHOICES:
        return []
    misspelt = misspellings(shape.words)
    counts = {word: count for word, count in shape.words.items() if word not in misspelt}
    uses = sum(counts.values())
    # The share of values that were seen once estimates the chance that the next is new.
    singles = sum(count == 1 for count in counts.values())
    if len(counts) > _MOST_CHOICES or uses < max(8, 3 * len(counts)) or singles > 0.13 * uses:
        return []
    return sorted(counts) if all(map(_is_short, counts)) and any(map(_is_word, counts)) else []


def _is_short(text: str) -> bool:
    return len(text) <= _LONGEST_CHOICE and text.count(" ") < 3 and not _FILE_NAME.search(text)


def _is_word(text: str) -> bool:
    """Not a symbol, a colour such as `#ff0000`, or an amount such as `5 kg`."""
    return len(text) > 1 and any(map(str.isalpha, text)) and text[0] not in "#0123456789"
