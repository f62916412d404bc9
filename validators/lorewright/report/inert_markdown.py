"""Text that stays text in a comment.

A backslash does not stop GitHub from making a mention, a link or an emoji. A code span does, so
all but plain words go into one.
"""

import re
from itertools import groupby

from lorewright.report.terminal import printable
from lorewright.wording import clipped, pieces, ticked

_LONGEST = 400
_WORD = re.compile("( +)|[^ ]+")
_PLAIN = re.compile(r"\(?(?:[A-Za-z]+(?:['-][A-Za-z]+)*|[-+]?\d[\d,.]{0,5}%?)?\)?[,.:;?]?")
# It could be taken for a commit.
_HEXADECIMAL = re.compile(r"[0-9a-fA-F]{7}")


def _code(text: str) -> str:
    # Markdown drops one space from each end of a span that has both.
    return ticked(f" {text} " if "`" not in text and " " in (text[0], text[-1]) else text)


def prose(text: str) -> str:
    """One line, for the middle of a line."""
    parts = []
    for piece, is_quoted in pieces(clipped(printable(text), _LONGEST).strip()):
        words = [] if is_quoted else _WORD.finditer(piece)
        parts += [(False, piece)] * is_quoted + [(_is_plain(each), each[0]) for each in words]
    # Two code spans that touch would be read as one with a longer fence.
    runs = groupby(parts, key=lambda part: part[0])
    joined = [(is_plain, "".join(words for _, words in run)) for is_plain, run in runs]
    return "".join(words if is_plain else _code(words) for is_plain, words in joined)


def _is_plain(word: re.Match[str]) -> bool:
    return bool(word[1] or (_PLAIN.fullmatch(word[0]) and not _HEXADECIMAL.search(word[0])))
