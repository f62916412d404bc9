"""Text that stays text in a comment.

A backslash does not stop GitHub from making a mention, a link or an emoji. A code span does, so
all but plain words go into one.
"""

import re
from itertools import groupby

from lorewright.report.terminal import printable

_LONGEST = 400
# Messages quote content between backticks. All else is taken word by word.
_PIECE = re.compile(r"`([^`]+)`|( +)|[^ `]+|`")
_PLAIN = re.compile(r"\(?(?:[A-Za-z]+(?:['-][A-Za-z]+)*|[-+]?\d[\d,.]{0,5}%?)?\)?[,.:;?]?")
# It could be taken for a commit.
_HEXADECIMAL = re.compile(r"[0-9a-fA-F]{7}")


def code(text: str) -> str:
    text = _clipped(printable(text))
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * (not text or text[0] in "` " or text[-1] in "` ")
    return f"{fence}{padding}{text}{padding}{fence}"


def prose(text: str) -> str:
    """One line, for the middle of a line."""
    pieces = []
    for piece in _PIECE.finditer(_clipped(printable(text)).strip()):
        is_plain = piece[2] or (_PLAIN.fullmatch(piece[0]) and not _HEXADECIMAL.search(piece[0]))
        pieces.append((bool(is_plain), piece[1] or piece[0]))
    # Two code spans that touch would be read as one with a longer fence.
    runs = groupby(pieces, key=lambda piece: piece[0])
    joined = [(is_plain, "".join(words for _, words in run)) for is_plain, run in runs]
    return "".join(words if is_plain else code(words) for is_plain, words in joined)


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST else text[: _LONGEST - 3] + "..."
